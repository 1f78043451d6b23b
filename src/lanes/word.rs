//! What a cell holds on this rung: one puzzle's choices, or many puzzles' side by side.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, prelude::*};

/// Sets of digits, a bit each, with the few operations that act on every lane alike.
///
/// Everything here and in the prune is always inlined. It has to end up inside the function that was
/// compiled for this processor's vector instructions.
pub(crate) trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// These bits in every lane.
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

/// As many lanes as this processor's widest vector has.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(pub S::u16s);

impl<S: Simd> Word for Vector<S> {
    #[inline(always)]
    fn all(self, bits: u16) -> Self {
        Vector(S::u16s::splat(self.0.token(), bits))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Vector(self.0 + other.0)
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Vector(self.0.min(other.0))
    }

    #[inline(always)]
    fn if_empty(self, value: Self) -> Self {
        Vector(self.0.simd_eq(0).select(value.0, self.all(0).0))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident($($other:ident)?)),*) => {$(
        impl<S: Simd> $operator for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Vector(self.0.$method($($other.0)?))
            }
        }
    )*};
}

lane_by_lane!(BitAnd::bitand(other), BitOr::bitor(other), BitXor::bitxor(other), Not::not());
