//! Bird's matrix with a vector in each cell, and how one puzzle gets into a lane of it and out again.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::search::{Cells, Start};
use super::triads::{Swept, sweep};
use super::word::Vector;

pub(crate) struct Vectors<S: Simd>(pub [Vector<S>; 81]);

/// How many lanes there are at this level of vector instructions: 8, 16 or 32.
pub(crate) fn width(level: Level) -> usize {
    fn of<S: Simd>(_: S) -> usize {
        S::u16s::LEN
    }
    dispatch!(level, simd => of(simd))
}

impl<S: Simd> Vectors<S> {
    /// With no choices in any lane.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Vectors([Vector(S::u16s::splat(simd, 0)); 81])
    }

    /// The sweep is slow to compile, so each level of vector instructions has just this copy.
    #[inline(never)]
    pub fn sweep(&mut self) -> Swept<Vector<S>> {
        self.0[0].0.token().vectorize(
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
                vector.0[lane % S::u16s::LEN] = puzzle.cell(9 * row + col);
            }
        }
    }

    /// One lane's cells, and then empty ones if `LENGTH` is above 81.
    #[inline(always)]
    pub fn get<const LENGTH: usize>(&self, lane: usize) -> [u16; LENGTH] {
        let mut own = [0; LENGTH];
        for (own, vector) in own.iter_mut().zip(&self.0) {
            *own = vector.0[lane % S::u16s::LEN];
        }
        own
    }
}

/// `map (stable sweep)`. A puzzle that is blocked is left with no choices at all.
pub(crate) fn settle(puzzles: &mut [Cells]) {
    dispatch!(Level::new(), simd => settle_with(simd, puzzles));
}

#[inline(always)]
fn settle_with<S: Simd>(simd: S, puzzles: &mut [Cells]) {
    let mut vectors = Vectors::new(simd);
    for together in puzzles.chunks_mut(S::u16s::LEN) {
        for (lane, cells) in together.iter().enumerate() {
            vectors.put(lane, cells);
        }
        let (mut before, mut blocked) = (S::u16s::splat(simd, 0), 0);
        let mut moving = (1u64 << together.len()) - 1;
        while moving != 0 {
            let swept = vectors.sweep();
            blocked |= swept.blocked.0.simd_ne(0).to_bitmask();
            moving &= swept.measure.0.simd_ne(before).to_bitmask() & !blocked;
            before = swept.measure.0;
        }
        for (lane, cells) in together.iter_mut().enumerate() {
            *cells = if blocked >> lane & 1 == 1 { [0; 81] } else { vectors.get(lane) };
        }
    }
}
