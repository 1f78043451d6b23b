//! Long searches: a pool of open branches, which go into the lanes and come out again all together.
//!
//! To move one lane takes a load and a store for each of its 81 cells, which costs more than its share
//! of the sweeps. So the pool is kept as the lanes are, cell by cell. A round takes a vector of
//! branches off the top, sweeps them a few times, splits each whether or not it is stable, and puts
//! the children back. That visits them in no fixed order, which a count or a proof does not need.

use fearless_simd::prelude::*;

use super::search::Cells;
use super::triads::SOLVED;
use super::vectors::{MOST_LANES, Vectors};
use super::word::{Vector, Word};
use crate::bits::bits;

/// The sweeps between two splits. Waiting for stability would save guesses, but no sweeps.
const SWEEPS: usize = 3;

/// Each cell has a column, and this last one holds the tag of each branch's job.
const TAGS: usize = 81;

/// A stack of branches.
#[derive(Default)]
pub(super) struct Pool {
    /// The columns, end to end. Each has an entry for each branch.
    columns: Vec<u16>,
    /// The length of a column, which leaves room for whole vectors above the top.
    room: usize,
    /// The number of branches.
    len: usize,
}

/// Branches that have been taken and swept. Each of the masks has a bit a lane.
pub(super) struct SweptBranches<V: Vector> {
    pub tags: V,
    pub taken: u32,
    pub solved: u32,
    /// Neither solved nor blocked.
    pub open: u32,
}

impl Pool {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, tag: u16, cells: &Cells) {
        self.make_room();
        for (column, &cell) in self.columns.chunks_exact_mut(self.room).zip(cells) {
            column[self.len] = cell;
        }
        self.columns[TAGS * self.room + self.len] = tag;
        self.len += 1;
    }

    /// Drops the top branch if its tag passes the test, and gives that tag.
    #[inline(always)]
    pub fn pop_if(&mut self, test: impl FnOnce(u16) -> bool) -> Option<u16> {
        let tag = self.columns[TAGS * self.room + self.len.checked_sub(1)?];
        if !test(tag) {
            return None;
        }
        self.len -= 1;
        Some(tag)
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.room < self.len + 2 * MOST_LANES {
            self.grow();
        }
    }

    /// An odd number of cache lines to a column keeps the columns from evicting each other.
    #[cold]
    fn grow(&mut self) {
        let room = (2 * self.room).max(6 * MOST_LANES) + MOST_LANES;
        let mut columns = vec![0; (TAGS + 1) * room];
        for (number, column) in columns.chunks_exact_mut(room).enumerate() {
            column[..self.len].copy_from_slice(&self.columns[number * self.room..][..self.len]);
        }
        (self.columns, self.room) = (columns, room);
    }

    /// Takes a branch into each lane, if there are so many, and sweeps them.
    #[inline(always)]
    pub fn take<V: Vector>(&mut self, simd: V::Level, cells: &mut Vectors<V>) -> SweptBranches<V> {
        let count = self.len.min(V::LEN);
        self.len -= count;
        for (vector, column) in cells.0.iter_mut().zip(self.columns.chunks_exact(self.room)) {
            *vector = V::from_slice(simd, &column[self.len..][..V::LEN]);
        }
        let tags = V::from_slice(simd, &self.columns[TAGS * self.room + self.len..][..V::LEN]);
        let taken = ((1u64 << count) - 1) as u32;
        let (mut alive, mut solved) = (taken, 0);
        for _ in 0..SWEEPS {
            let swept = cells.sweep();
            alive &= swept.blocked.simd_eq(0).to_bitmask() as u32;
            solved = swept.measure.simd_eq(SOLVED).to_bitmask() as u32 & alive;
        }
        SweptBranches { tags, taken, solved, open: alive & !solved }
    }

    /// Puts back two copies of each open lane, and divides one cell's choices between them. `sizes`
    /// is only room to work in.
    #[inline(always)]
    pub fn split<V: Vector>(
        &mut self,
        simd: V::Level,
        cells: &Vectors<V>,
        swept: &SweptBranches<V>,
        sizes: &mut Vectors<V>,
    ) {
        self.copy_open_lanes(simd, cells, swept);
        let best = best_cells(cells, sizes);
        for lane in bits(swept.open) {
            let at = usize::from(best[lane]);
            let cell = cells.0[at][lane];
            self.columns[at * self.room + self.len..][..2]
                .copy_from_slice(&[cell.rest(), cell.lowest()]);
            self.len += 2;
        }
    }

    /// Writes each open lane twice, just above the top, by one or two shuffles of each cell.
    #[inline(always)]
    fn copy_open_lanes<V: Vector>(
        &mut self,
        simd: V::Level,
        cells: &Vectors<V>,
        swept: &SweptBranches<V>,
    ) {
        self.make_room();
        let (width, children) = (V::LEN, 2 * swept.open.count_ones() as usize);
        // A shuffle is a list of byte numbers. Lane `n` has bytes `2n` and `2n + 1`.
        let bytes = V::from_fn(simd, |lane| 0x0100 + 0x0202 * lane as u16);
        let open = bytes.compress(V::Mask::from_bitmask(simd, swept.open.into()));
        let (low, high) = open.interleave(open);
        for (top, order) in
            [(self.len, low), (self.len + width, high)].into_iter().take(children.div_ceil(width))
        {
            for (cell, column) in cells.0.iter().zip(self.columns.chunks_exact_mut(self.room)) {
                cell.swizzle_dyn(order.to_bytes()).store_slice(&mut column[top..][..width]);
            }
            let tags = &mut self.columns[TAGS * self.room + top..][..width];
            swept.tags.swizzle_dyn(order.to_bytes()).store_slice(tags);
        }
    }
}

/// Each lane's cell to split. It has the fewest choices but at least two, and then the most choices in
/// its row, column and box, where a guess does most.
#[inline(always)]
fn best_cells<V: Vector>(cells: &Vectors<V>, sizes: &mut Vectors<V>) -> V {
    let none = cells.0[0].all(0);
    // The number of choices in each cell, and in each row, column and box.
    let (mut rows, mut cols, mut boxes) = ([none; 9], [none; 9], [none; 9]);
    for row in 0..9 {
        for stack in 0..3 {
            let mut triad = none;
            for col in [3 * stack, 3 * stack + 1, 3 * stack + 2] {
                let size = cells.0[9 * row + col].count_ones();
                (sizes.0[9 * row + col], triad, cols[col]) = (size, triad + size, cols[col] + size);
            }
            rows[row] += triad;
            boxes[row / 3 * 3 + stack] += triad;
        }
    }
    let (mut best, mut least, mut at) = (none, none + u16::MAX, none);
    for row in 0..9 {
        for stack in 0..3 {
            // A cell's rank is 256 for each choice past the first, less one more than the choices of
            // its three groups. So a fixed cell's wraps round to more than any other.
            let base = rows[row] + boxes[row / 3 * 3 + stack] + 0x101;
            for col in [3 * stack, 3 * stack + 1, 3 * stack + 2] {
                let rank = (sizes.0[9 * row + col] << 8) - base - cols[col];
                (best, least, at) = (rank.simd_lt(least).select(at, best), least.min(rank), at + 1);
            }
        }
    }
    best
}
