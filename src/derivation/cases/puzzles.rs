//! Random puzzles: grids of givens and blanks.

use std::fmt;

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

use super::kinds;
use super::random::{self, pick};
use super::shrink::smaller;
use super::size::{Size, Work};
use crate::grid::draw::boxed_grid;
use crate::grid::{Choices, Grid, Matrix, Shape};

/// A random puzzle with so few blanks that [`solve_naive`](crate::solve_naive) can finish it.
#[derive(Clone)]
pub struct FewBlanks(pub Grid);

/// A random puzzle with at most 16 solutions, which may need many passes or a search.
#[derive(Clone)]
pub struct ManyBlanks(pub Grid);

impl FewBlanks {
    /// The choices of such a puzzle, with boxes of this shape.
    pub fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        // Three solutions take seven blanks of a 4x4.
        let most = pick(g, [256, 256, 256, 1024, 1024, 1024, 4096, 16_384]);
        kinds::puzzle(g, shape, Size::grids(if shape.side() == 4 { most } else { most.min(1296) }))
    }
}

impl ManyBlanks {
    fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        kinds::puzzle(g, shape, Size { work: Work::Solutions, most: 16 })
    }
}

/// The puzzle whose givens are the fixed cells.
pub fn givens(m: Matrix<Choices>) -> Grid {
    m.map(|cell| cell.single())
}

/// Not by `choices`, which is under test.
pub fn marks(grid: &Grid) -> Matrix<Choices> {
    grid.map(|cell| cell.map_or(grid.shape().digits(), Choices::only))
}

macro_rules! grid_input {
    ($($kind:ident),*) => {$(
        impl Arbitrary for $kind {
            fn arbitrary(g: &mut Gen) -> $kind {
                let shape = random::mostly_small_shape(g);
                $kind(givens($kind::of_shape(g, shape)))
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = $kind>> {
                let grid = self.0.clone();
                let grids = smaller(&marks(&grid), $kind::of_shape).map(givens).dedup();
                Box::new(grids.filter(move |it| *it != grid).map($kind))
            }
        }

        /// A drawing, since this is what QuickCheck prints.
        impl fmt::Debug for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "\n{}", boxed_grid(&self.0))
            }
        }

    )*};
}

grid_input!(FewBlanks, ManyBlanks);
