//! Sets of small numbers, one bit each. All the sets that meet in a function have the same length.

use std::ops::{Index, IndexMut};

use crate::grid::bits;

pub(super) type Set = [u64];

/// Many sets, laid end to end.
#[derive(Clone)]
pub(super) struct Table {
    words: usize,
    bits: Vec<u64>,
}

impl Table {
    /// `rows` empty sets of numbers below `bound`.
    pub fn new(rows: usize, bound: usize) -> Table {
        Table { words: bound.div_ceil(64), bits: vec![0; rows * bound.div_ceil(64)] }
    }

    pub fn same(&self, other: &Table) -> bool {
        self.bits == other.bits
    }
}

impl Index<usize> for Table {
    type Output = Set;

    #[inline]
    fn index(&self, row: usize) -> &Set {
        &self.bits[row * self.words..][..self.words]
    }
}

impl IndexMut<usize> for Table {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut Set {
        &mut self.bits[row * self.words..][..self.words]
    }
}

/// These numbers, which are below `bound`.
pub(super) fn set_of(bound: usize, numbers: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut set = vec![0; bound.div_ceil(64)];
    numbers.into_iter().for_each(|it| insert(&mut set, it));
    set
}

#[inline]
pub(super) fn has(set: &Set, number: usize) -> bool {
    set[number / 64] >> (number % 64) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut Set, number: usize) {
    set[number / 64] |= 1 << (number % 64);
}

#[inline]
pub(super) fn remove(set: &mut Set, number: usize) {
    set[number / 64] &= !(1 << (number % 64));
}

#[inline]
pub(super) fn unite(set: &mut Set, other: &Set) {
    set.iter_mut().zip(other).for_each(|(own, other)| *own |= other);
}

#[inline]
pub(super) fn intersect(set: &mut Set, other: &Set) {
    set.iter_mut().zip(other).for_each(|(own, other)| *own &= other);
}

#[inline]
pub(super) fn subtract(set: &mut Set, other: &Set) {
    set.iter_mut().zip(other).for_each(|(own, other)| *own &= !other);
}

#[inline]
pub(super) fn meet(set: &Set, other: &Set) -> bool {
    set.iter().zip(other).any(|(a, b)| a & b != 0)
}

#[inline]
pub(super) fn members(set: &Set) -> impl Iterator<Item = usize> + Clone {
    common(set, set)
}

#[inline]
pub(super) fn common<'a>(set: &'a Set, other: &'a Set) -> impl Iterator<Item = usize> + Clone {
    let words = set.iter().zip(other).enumerate();
    words.flat_map(|(at, (a, b))| bits(a & b).map(move |bit| 64 * at + bit))
}
