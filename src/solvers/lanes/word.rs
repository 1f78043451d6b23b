//! What a cell holds on this rung: one puzzle's choices, or many puzzles' side by side.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, prelude::*, u16x16, u16x32};

/// Sets of digits, a bit each, with the few operations that act on every lane alike.
///
/// Everything here and in the prune is always inlined. It has to end up inside the function that was
/// compiled for this processor's vector instructions.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// These bits in every lane. `self` is there only to say what kind of word is wanted.
    fn all(self, bits: u16) -> Self;

    /// The sum as numbers, wrapping round.
    fn plus(self, other: Self) -> Self;

    /// The smaller as numbers, which is empty if either is.
    fn least(self, other: Self) -> Self;

    /// `value` in the lanes where this is empty, and nothing in the others.
    fn if_empty(self, value: Self) -> Self;

    /// All but the lowest digit.
    #[inline(always)]
    fn rest(self) -> Self {
        self & self.plus(self.all(u16::MAX))
    }

    /// Only the lowest digit.
    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.rest()
    }

    /// The digit of a fixed cell, and nothing for an open one.
    #[inline(always)]
    fn single(self) -> Self {
        self.rest().if_empty(self)
    }
}

impl Word for u16 {
    #[inline(always)]
    fn all(self, bits: u16) -> u16 {
        bits
    }

    #[inline(always)]
    fn plus(self, other: u16) -> u16 {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn least(self, other: u16) -> u16 {
        Ord::min(self, other)
    }

    #[inline(always)]
    fn if_empty(self, value: u16) -> u16 {
        if self == 0 { value } else { 0 }
    }
}

/// A vector of lanes, for one level of vector instructions.
pub(super) trait Vector: SimdInt<Self::Level, Element = u16> {
    type Level: Simd;

    /// A bit for each lane.
    const EVERY_LANE: u32 = u32::MAX >> (32 - Self::LEN);
}

impl<S: Simd> Vector for u16x16<S> {
    type Level = S;
}

impl<S: Simd> Vector for u16x32<S> {
    type Level = S;
}

impl<V: Vector> Word for V {
    #[inline(always)]
    fn all(self, bits: u16) -> Self {
        V::splat(self.token(), bits)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn if_empty(self, value: Self) -> Self {
        self.simd_eq(0).select(value, self.all(0))
    }
}
