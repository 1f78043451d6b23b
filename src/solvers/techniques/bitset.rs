//! Sets of small numbers, one bit each. All the sets that meet in a function have the same length.

use std::ops::{Index, IndexMut};

use crate::bits::{Bits, bits};

pub(super) type BitSet = [u64];

/// A set for each row, laid end to end.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct BitMatrix {
    row_length: usize,
    words: Vec<u64>,
}

impl BitMatrix {
    /// `rows` empty sets of numbers below `bound`.
    pub fn new(rows: usize, bound: usize) -> BitMatrix {
        BitMatrix { row_length: bound.div_ceil(64), words: vec![0; rows * bound.div_ceil(64)] }
    }

    /// Adds some rows of `source` to one row of this matrix.
    #[inline]
    pub(crate) fn add_rows(&mut self, target: usize, rows: &[usize], source: &BitMatrix) {
        for (at, word) in self[target].iter_mut().enumerate() {
            let of_row = |row: &usize| source.words[row * source.row_length + at];
            *word = rows.iter().fold(*word, |union, row| union | of_row(row));
        }
    }

    /// Adds to each of these rows all the others among them, as `source` has them.
    #[inline]
    pub(crate) fn add_to_each_the_others(&mut self, rows: &[usize], source: &BitMatrix) {
        for at in 0..self.row_length {
            let (mut once, mut twice) = (0, 0);
            for row in rows {
                let word = source.words[row * source.row_length + at];
                (once, twice) = (once | word, twice | once & word);
            }
            for index in rows.iter().map(|row| row * source.row_length + at) {
                self.words[index] |= twice | once & !source.words[index];
            }
        }
    }
}

impl Index<usize> for BitMatrix {
    type Output = BitSet;

    #[inline]
    fn index(&self, row: usize) -> &BitSet {
        &self.words[row * self.row_length..][..self.row_length]
    }
}

impl IndexMut<usize> for BitMatrix {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut BitSet {
        &mut self.words[row * self.row_length..][..self.row_length]
    }
}

/// These numbers, which are below `bound`.
pub(super) fn set_of(bound: usize, numbers: &[usize]) -> Vec<u64> {
    let mut set = vec![0; bound.div_ceil(64)];
    insert_all(&mut set, numbers);
    set
}

/// All the numbers below `bound`.
pub(super) fn full_set(bound: usize) -> Vec<u64> {
    let mut set = vec![u64::MAX; bound.div_ceil(64)];
    if let Some(last) = set.last_mut() {
        *last >>= bound.next_multiple_of(64) - bound;
    }
    set
}

#[inline]
pub(super) fn has(set: &BitSet, number: usize) -> bool {
    set[number / 64] >> (number % 64) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut BitSet, number: usize) {
    set[number / 64] |= 1 << (number % 64);
}

#[inline]
pub(super) fn insert_all(set: &mut BitSet, numbers: &[usize]) {
    for &number in numbers {
        insert(set, number);
    }
}

#[inline]
pub(super) fn remove(set: &mut BitSet, number: usize) {
    set[number / 64] &= !(1 << (number % 64));
}

#[inline]
pub(super) fn unite(set: &mut BitSet, other: &BitSet) {
    for (word, other) in set.iter_mut().zip(other) {
        *word |= other;
    }
}

#[inline]
pub(super) fn intersect(set: &mut BitSet, other: &BitSet) {
    for (word, other) in set.iter_mut().zip(other) {
        *word &= other;
    }
}

#[inline]
pub(super) fn subtract(set: &mut BitSet, other: &BitSet) {
    for (word, other) in set.iter_mut().zip(other) {
        *word &= !other;
    }
}

#[inline]
pub(super) fn overlap(set: &BitSet, other: &BitSet) -> bool {
    set.iter().zip(other).any(|(a, b)| a & b != 0)
}

/// Removes the least member, and returns it.
#[inline]
pub(super) fn take_first(set: &mut BitSet) -> Option<usize> {
    let at = set.iter().position(|&word| word != 0)?;
    let bit = set[at].trailing_zeros() as usize;
    set[at] &= set[at] - 1;
    Some(64 * at + bit)
}

#[inline]
pub(super) fn members(set: &BitSet) -> Intersection<'_> {
    intersection(set, set)
}

#[inline]
pub(super) fn intersection<'a>(set: &'a BitSet, other: &'a BitSet) -> Intersection<'a> {
    Intersection { set, other, words_read: 0, bits: bits(0u64) }
}

/// The numbers that are in both of two sets, from the least.
pub(super) struct Intersection<'a> {
    set: &'a BitSet,
    other: &'a BitSet,
    words_read: usize,
    /// What is left of the last word that was read.
    bits: Bits,
}

impl Iterator for Intersection<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        loop {
            if let Some(bit) = self.bits.next() {
                return Some(64 * (self.words_read - 1) + bit);
            }
            self.bits = bits(self.set.get(self.words_read)? & self.other[self.words_read]);
            self.words_read += 1;
        }
    }
}
