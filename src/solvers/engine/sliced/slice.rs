//! A slice, which is one bit of each of many boards, and the transposition that makes slices of
//! boards.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::bits::bits;
use crate::rules::prunes::Truth;

/// A slice fills one AVX-512 register, and one cache line.
const WORDS: usize = 8;

/// How many boards are pruned at once.
pub(super) const LANES: usize = 64 * WORDS;

/// A bit for each lane. The compiler makes vector instructions of the loops here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Slice([u64; WORDS]);

impl Truth for Slice {
    const FALSE: Slice = Slice([0; WORDS]);
    const TRUE: Slice = Slice([u64::MAX; WORDS]);

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }
}

/// Lanes are dealt to the words in turn, so that [`transpose`] can work on all the words alike.
impl Slice {
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.0[lane % WORDS] >> (lane / WORDS) & 1 == 1
    }

    #[inline(always)]
    pub fn add(&mut self, lane: usize) {
        self.0[lane % WORDS] |= 1 << (lane / WORDS);
    }

    /// Writes `value` at the index of each of its lanes.
    #[inline(always)]
    pub(crate) fn scatter(self, value: u16, by_lane: &mut [u16]) {
        for (index, &word) in self.0.iter().enumerate() {
            for bit in bits(word) {
                by_lane[bit * WORDS + index] = value;
            }
        }
    }

    #[inline(always)]
    fn zip(mut self, other: Slice, f: impl Fn(u64, u64) -> u64) -> Slice {
        let mut word = 0;
        // Not a `for`, which would cost far more to compile in each of its many copies.
        while word < WORDS {
            self.0[word] = f(self.0[word], other.0[word]);
            word += 1;
        }
        self
    }
}

/// Where [`transpose`] wants, and leaves, the bits from `64 * word` on of the board in a lane.
#[inline(always)]
pub(super) fn word_of(slices: &mut [Slice], lane: usize, word: usize) -> &mut u64 {
    &mut slices[64 * word + lane / WORDS].0[lane % WORDS]
}

/// Turns boards into slices, or back: it transposes each square of 64 bits by 64, by swapping the two
/// off-diagonal quarters, then those of each quarter, and so on.
#[inline(always)]
pub(super) fn transpose(slices: &mut [Slice]) {
    for square in slices.chunks_exact_mut(64) {
        for size in [32, 16, 8, 4, 2, 1] {
            // Runs of `size` ones and `size` zeros in turn.
            let left = u64::MAX / ((1 << size) + 1);
            for halves in square.chunks_exact_mut(2 * size) {
                let (upper, lower) = halves.split_at_mut(size);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let swapped = upper.zip(*lower, |a, b| (a >> size ^ b) & left);
                    *upper = upper.zip(swapped, |a, swapped| a ^ swapped << size);
                    *lower = *lower ^ swapped;
                }
            }
        }
    }
}

impl BitAnd for Slice {
    type Output = Slice;

    #[inline(always)]
    fn bitand(self, other: Slice) -> Slice {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Slice {
    type Output = Slice;

    #[inline(always)]
    fn bitor(self, other: Slice) -> Slice {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Slice {
    type Output = Slice;

    #[inline(always)]
    fn bitxor(self, other: Slice) -> Slice {
        self.zip(other, u64::bitxor)
    }
}

impl Not for Slice {
    type Output = Slice;

    #[inline(always)]
    fn not(self) -> Slice {
        self ^ Slice::TRUE
    }
}
