//! Bird's matrix with a vector in each cell, and how one puzzle gets into a lane of it and out again.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16, u16x32};

use super::search::{Cells, Start};
use super::triads::{Swept, sweep};
use super::word::Vector;

/// There are 32 where one instruction takes so many, and 16 elsewhere.
pub const MOST_LANES: usize = 32;

pub struct Vectors<V: Vector>(pub [V; 81]);

/// Work that is written once for any vector. It has to be always inlined, to be compiled with the
/// instructions that go with the vector.
pub trait InLanes {
    fn with<V: Vector>(self, simd: V::Level);
}

/// Does the work with the best vector for this level of instructions.
pub fn in_lanes(level: Level, work: impl InLanes) {
    #[inline(always)]
    fn widest<S: Simd>(simd: S, work: impl InLanes) {
        if const { S::u16s::LEN == MOST_LANES } {
            work.with::<u16x32<S>>(simd);
        } else {
            work.with::<u16x16<S>>(simd);
        }
    }
    dispatch!(level, simd => widest(simd, work));
}

impl<V: Vector> Vectors<V> {
    /// With no choices in any lane.
    #[inline(always)]
    pub fn new(simd: V::Level) -> Self {
        Vectors([V::splat(simd, 0); 81])
    }

    /// The sweep is slow to compile, so each level of vector instructions has just this copy.
    #[inline(never)]
    pub fn sweep(&mut self) -> Swept<V> {
        self.0[0].token().vectorize(
            #[inline(always)]
            || sweep(&mut self.0),
        )
    }

    /// Loads one lane. The `%` spares a bounds check, and nine short loops are unrolled where one
    /// long one is not.
    #[inline(always)]
    pub fn put(&mut self, lane: usize, puzzle: &impl Start) {
        for (row, vectors) in self.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (col, vector) in vectors.iter_mut().enumerate() {
                vector[lane % V::LEN] = puzzle.cell(9 * row + col);
            }
        }
    }

    /// One lane's cells, and then empty ones if `LENGTH` is above 81.
    #[inline(always)]
    pub fn get<const LENGTH: usize>(&self, lane: usize) -> [u16; LENGTH] {
        let mut own = [0; LENGTH];
        for (own, vector) in own.iter_mut().zip(&self.0) {
            *own = vector[lane % V::LEN];
        }
        own
    }
}

/// `map (stable sweep)`. A puzzle that is blocked is left with no choices at all.
pub(crate) fn settle(puzzles: &mut [Cells]) {
    in_lanes(Level::new(), Settle(puzzles));
}

struct Settle<'a>(&'a mut [Cells]);

impl InLanes for Settle<'_> {
    #[inline(always)]
    fn with<V: Vector>(self, simd: V::Level) {
        let mut vectors = Vectors::<V>::new(simd);
        for together in self.0.chunks_mut(V::LEN) {
            for (lane, cells) in together.iter().enumerate() {
                vectors.put(lane, cells);
            }
            let (mut before, mut blocked) = (V::splat(simd, 0), 0);
            let mut moving = (1u64 << together.len()) - 1;
            while moving != 0 {
                let swept = vectors.sweep();
                blocked |= swept.blocked.simd_ne(0).to_bitmask();
                moving &= swept.measure.simd_ne(before).to_bitmask() & !blocked;
                before = swept.measure;
            }
            for (lane, cells) in together.iter_mut().enumerate() {
                *cells = if blocked >> lane & 1 == 1 { [0; 81] } else { vectors.get(lane) };
            }
        }
    }
}
