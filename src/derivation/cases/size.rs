//! How large a case may be. What is large depends on the function under test: the empty 4x4 is
//! 4^16 grids to `naive`, and only 288 solutions to `search`.

use super::oracle::Oracle;
use crate::grid::{Choices, Matrix, Shape};
use crate::{prune, stable};

/// What a function has to go through, for a matrix `m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// The grids of `expand m`.
    Grids,
    /// The grids of `expand (prune m)`.
    PrunedGrids,
    /// The grids of `expand (stable prune m)`.
    StableGrids,
    /// The solutions of `m`.
    Solutions,
    /// Nothing that grows with the open cells.
    Constant,
}

/// A bound on the work that a case gives.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// What is counted.
    pub work: Work,
    /// How many of those there may be.
    pub most: usize,
}

impl Size {
    /// For the specification, which tests every grid.
    pub fn grids(most: usize) -> Size {
        Size { work: Work::Grids, most }
    }

    /// Whether the matrix with these cells is within the bound.
    pub fn admits(self, shape: Shape, cells: &[Choices]) -> bool {
        grids(cells.iter()) <= self.most || self.work_in(shape, cells) <= self.most
    }

    /// How much work the matrix with these cells gives. Solutions are counted only just past the bound.
    pub fn work_in(self, shape: Shape, cells: &[Choices]) -> usize {
        let matrix = || Matrix::from_cells(shape, cells);
        match self.work {
            Work::Grids => grids(cells.iter()),
            Work::PrunedGrids => grids(prune(&matrix()).cells()),
            Work::StableGrids => grids(stable(prune, matrix()).cells()),
            Work::Solutions => {
                let found = Oracle::new(shape).solutions(cells, self.most + 1, 0);
                found.map_or(usize::MAX, |found| found.len())
            }
            Work::Constant => 0,
        }
    }
}

/// An empty cell counts as one choice, so that a law may also take the rows one at a time.
fn grids<'a>(cells: impl Iterator<Item = &'a Choices>) -> usize {
    cells.fold(1, |grids, cell| grids.saturating_mul(cell.len().max(1)))
}
