//! Sets of small numbers, one bit each. All the sets that meet in a function have the same length.

use std::ops::{Index, IndexMut};

use crate::bits::bits;

pub(super) type Set = [u64];

/// Many sets, laid end to end.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Table {
    words: usize,
    bits: Vec<u64>,
}

impl Table {
    /// `rows` empty sets of numbers below `bound`.
    pub fn new(rows: usize, bound: usize) -> Table {
        Table { words: bound.div_ceil(64), bits: vec![0; rows * bound.div_ceil(64)] }
    }

    /// Adds some rows of another table to this row.
    #[inline]
    pub fn gather(&mut self, row: usize, rows: &[usize], other: &Table) {
        for (at, word) in self[row].iter_mut().enumerate() {
            *word = rows.iter().fold(*word, |all, it| all | other.bits[it * other.words + at]);
        }
    }

    /// Adds to each of these rows all the rest of them, as another table has them.
    #[inline]
    pub fn give_each_the_others(&mut self, rows: &[usize], other: &Table) {
        for at in 0..self.words {
            let theirs = rows.iter().map(|row| other.bits[row * other.words + at]);
            let (once, twice) =
                theirs.fold((0, 0), |(once, twice), it| (once | it, twice | once & it));
            for index in rows.iter().map(|row| row * other.words + at) {
                self.bits[index] |= twice | once & !other.bits[index];
            }
        }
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

#[inline]
pub(super) fn take_first(set: &mut Set) -> Option<usize> {
    let at = set.iter().position(|&word| word != 0)?;
    let bit = set[at].trailing_zeros() as usize;
    set[at] &= set[at] - 1;
    Some(64 * at + bit)
}
