//! In how many ways each primary item can take its next step.
//!
//! That is the options left to it, less those that it still needs, plus one. For an exact item it is
//! just the options left. With one way an item is forced, and with none it is a dead end.

use std::ops::Range;

use fearless_simd::{Simd, i32x16, prelude::*, u32x16};

use crate::bits::bits;

/// How many items are counted at once.
pub(super) const BLOCK: usize = 16;

/// The ways of an item that takes no more options. It is too large for later losses to matter.
const CLOSED: i32 = i32::MAX;

/// For each item of one block, the options of one word that hold it.
pub(super) struct Tile {
    pub block: usize,
    pub holders: [u32; BLOCK],
}

#[derive(Clone)]
pub(super) struct Ways {
    /// By item, and then closed ones to fill the last block.
    counts: Vec<i32>,
    /// A bit for every item with at most one way, and perhaps for some that had.
    tight: Vec<u16>,
    /// The blocks outside these have no such bit.
    tight_blocks: Range<usize>,
    /// No open item comes before this block.
    first_open: usize,
    /// No open item has fewer ways.
    floor: i32,
}

impl Ways {
    /// From each item's options, and how many of them it needs.
    pub fn new(items: impl Iterator<Item = (u32, u32)>) -> Ways {
        let ways = |(options, needed): (u32, u32)| options as i32 + 1 - needed.min(1 << 30) as i32;
        let mut counts = Vec::from_iter(items.map(ways));
        counts.resize(counts.len().next_multiple_of(BLOCK), CLOSED);
        let tight =
            |counts: &[i32]| counts.iter().rfold(0, |it, &ways| it << 1 | u16::from(ways <= 1));
        let tight = Vec::from_iter(counts.chunks(BLOCK).map(tight));
        Ways { counts, tight_blocks: 0..tight.len(), tight, first_open: 0, floor: i32::MIN }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        size_of_val(&self.counts[..]) + size_of_val(&self.tight[..])
    }

    #[inline]
    pub fn of(&self, item: usize) -> i32 {
        self.counts[item]
    }

    #[inline]
    pub fn is_open(&self, item: usize) -> bool {
        is_open(self.counts[item])
    }

    pub(crate) fn open_items(&self) -> impl Iterator<Item = usize> + Clone {
        (BLOCK * self.first_open..self.counts.len()).filter(|&item| self.is_open(item))
    }

    #[inline]
    pub fn close(&mut self, item: usize) {
        self.counts[item] = CLOSED;
    }

    /// The item needs one option fewer.
    #[inline]
    pub(crate) fn gain(&mut self, item: usize) {
        self.counts[item] += 1;
    }

    /// Each of these items loses an option. Gives the fewest ways that any is left with.
    #[inline(always)]
    pub(crate) fn lose(&mut self, items: &[u32]) -> i32 {
        let mut fewest = CLOSED;
        for item in items.iter().map(|&item| item as usize) {
            self.counts[item] -= 1;
            fewest = fewest.min(self.counts[item]);
            if self.counts[item] == 1 {
                self.tight[item / BLOCK] |= 1 << (item % BLOCK);
                self.widen(item / BLOCK..item / BLOCK + 1);
            }
        }
        self.floor = self.floor.min(fewest);
        fewest
    }

    /// The same for all the `options` of a word at once, given that word's tiles in order.
    #[inline(always)]
    pub(crate) fn lose_all<S: Simd>(&mut self, simd: S, options: u32, tiles: &[Tile]) -> i32 {
        let (blocks, tight) = (self.counts.as_chunks_mut::<BLOCK>().0, &mut self.tight[..]);
        let mut fewest = i32x16::splat(simd, CLOSED);
        for Tile { block, holders } in tiles {
            let lost = (u32x16::load_array_ref(simd, holders) & options).count_ones();
            let left = i32x16::load_array_ref(simd, &blocks[*block]) - lost.cast_signed();
            left.store_array(&mut blocks[*block]);
            fewest = fewest.min(left);
            tight[*block] = left.simd_le(1).to_bitmask() as u16;
        }
        if let (Some(first), Some(last)) = (tiles.first(), tiles.last()) {
            self.widen(first.block..last.block + 1);
        }
        let fewest = fewest.reduce_min();
        self.floor = self.floor.min(fewest);
        fewest
    }

    #[inline(always)]
    fn widen(&mut self, blocks: Range<usize>) {
        let Range { start, end } = self.tight_blocks;
        self.tight_blocks = start.min(blocks.start)..end.max(blocks.end);
    }

    pub(crate) fn has_dead_end(&self) -> bool {
        let is_dead =
            |block: usize| bits(self.tight[block]).any(|bit| self.counts[BLOCK * block + bit] <= 0);
        self.floor <= 0 && self.tight_blocks.clone().any(is_dead)
    }

    /// The first item with one way.
    #[inline]
    pub fn forced(&mut self) -> Option<usize> {
        while let Some(skipped) = self.tight.get(self.tight_blocks.clone()).and_then(first_set) {
            self.tight_blocks.start += skipped;
            let block = self.tight_blocks.start;
            for bit in bits(self.tight[block]) {
                if self.counts[BLOCK * block + bit] == 1 {
                    return Some(BLOCK * block + bit);
                }
                self.tight[block] &= !(1 << bit);
            }
        }
        self.tight_blocks = Range { start: usize::MAX, end: 0 };
        None
    }

    /// The first open item with the fewest ways, once none is forced.
    ///
    /// It finds the best stretch of items and then the best in that, since a plain minimum vectorises.
    #[inline(always)]
    pub(crate) fn tightest(&mut self) -> Option<usize> {
        const STRETCH: usize = 256;
        let blocks = &self.counts.as_chunks::<BLOCK>().0[self.first_open..];
        self.first_open += blocks.iter().position(|block| is_open(least(block)))?;
        let (first, mut fewest, mut start) = (BLOCK * self.first_open, CLOSED, 0);
        for (number, stretch) in self.counts[first..].chunks(STRETCH).enumerate() {
            if least(stretch) < fewest {
                (fewest, start) = (least(stretch), first + STRETCH * number);
            }
            if fewest <= self.floor.max(2) {
                break;
            }
        }
        self.floor = fewest;
        Some(start + self.counts[start..].iter().position(|&ways| ways == fewest)?)
    }
}

/// The first word with a bit. There are long gaps, which are passed eight words at a time.
#[inline]
fn first_set(words: &[u16]) -> Option<usize> {
    let gap = 8 * words.as_chunks().0.iter().take_while(|&&eight| eight == [0; 8]).count();
    Some(gap + words[gap..].iter().position(|&word| word != 0)?)
}

#[inline(always)]
fn least(counts: &[i32]) -> i32 {
    counts.iter().copied().fold(CLOSED, i32::min)
}

#[inline(always)]
fn is_open(ways: i32) -> bool {
    ways <= CLOSED / 2
}
