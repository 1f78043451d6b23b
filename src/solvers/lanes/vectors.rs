//! Bird's matrix with a vector in each cell, and how one puzzle gets into a lane of it and out again.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16, u16x32};

use super::search::{Cells, Start};
use super::triads::{Swept, sweep};
use super::word::Vector;

/// There are 32 lanes with AVX-512, where one instruction takes so many, and 16 elsewhere.
pub const MOST_LANES: usize = 32;

/// The 81 cells, each with a lane for each puzzle.
pub(super) struct Vectors<V: Vector>(pub [V; 81]);

/// Work that is written once for any vector. It has to be always inlined, to be compiled with the
/// instructions that go with the vector.
pub(super) trait VectorWork {
    fn run<V: Vector>(self, simd: V::Level);
}

/// Does the work with the best vector for a level of instructions, such as SSE2, AVX2 or NEON.
pub(super) fn run_at_level(level: Level, work: impl VectorWork) {
    #[inline(always)]
    fn widest<S: Simd>(simd: S, work: impl VectorWork) {
        if const { S::u16s::LEN == MOST_LANES } {
            work.run::<u16x32<S>>(simd);
        } else {
            work.run::<u16x16<S>>(simd);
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

/// `map sweep`, by vectors: the left side of law `lanes-sweep`.
pub fn sweep_each(level: Level, puzzles: &mut [Cells]) -> Vec<Swept<u16>> {
    let mut results = vec![Swept { measure: 0, blocked: 0 }; puzzles.len()];
    run_at_level(level, SweepEach(puzzles, &mut results));
    results
}

struct SweepEach<'a>(&'a mut [Cells], &'a mut [Swept<u16>]);

impl VectorWork for SweepEach<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, simd: V::Level) {
        let mut vectors = Vectors::<V>::new(simd);
        for (together, results) in self.0.chunks_mut(V::LEN).zip(self.1.chunks_mut(V::LEN)) {
            for (lane, cells) in together.iter().enumerate() {
                vectors.put(lane, cells);
            }
            let Swept { measure, blocked } = vectors.sweep();
            for (lane, (cells, result)) in together.iter_mut().zip(results).enumerate() {
                *cells = vectors.get(lane);
                *result = Swept { measure: measure[lane], blocked: blocked[lane] };
            }
        }
    }
}

/// `map (stable sweep)`. A puzzle that is blocked is left with no choices at all.
pub(crate) fn settle(puzzles: &mut [Cells]) {
    run_at_level(Level::new(), Settle(puzzles));
}

struct Settle<'a>(&'a mut [Cells]);

impl VectorWork for Settle<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, simd: V::Level) {
        let mut vectors = Vectors::<V>::new(simd);
        for together in self.0.chunks_mut(V::LEN) {
            for (lane, cells) in together.iter().enumerate() {
                vectors.put(lane, cells);
            }
            let (mut before, mut blocked) = (V::splat(simd, 0), 0);
            let mut changing = (1u64 << together.len()) - 1;
            while changing != 0 {
                let swept = vectors.sweep();
                blocked |= swept.blocked.simd_ne(0).to_bitmask();
                changing &= swept.measure.simd_ne(before).to_bitmask() & !blocked;
                before = swept.measure;
            }
            for (lane, cells) in together.iter_mut().enumerate() {
                *cells = if blocked >> lane & 1 == 1 { [0; 81] } else { vectors.get(lane) };
            }
        }
    }
}
