//! Random puzzles: grids of givens and blanks.

use std::fmt;

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

use super::knots::around;
use super::midgames::Maker;
use super::oracle;
use super::random::{self, Origin, below, one_in, pick};
use super::shrink::smaller;
use crate::grid::draw::boxed_grid;
use crate::grid::{Choices, Grid, Matrix, Shape};

/// A random puzzle with so few blanks that [`solve_naive`](crate::solve_naive) can finish it.
#[derive(Clone)]
pub struct FewBlanks(pub Grid);

/// A random puzzle with about half its cells blank, which may need a search.
#[derive(Clone)]
pub struct ManyBlanks(pub Grid);

impl FewBlanks {
    /// The choices of such a puzzle, with boxes of this shape.
    pub fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        let blanks = pick(g, [256usize, 256, 729, 1296]).ilog(shape.side());
        let origin = Origin::new(g, shape);
        let m = around(g, &origin, 1 << blanks);
        let blanked = m.entries().filter(|(_, cell)| cell.len() > 1).map(|(cell, _)| cell);
        let grid = blanked.fold(m.clone(), |m, cell| m.update(cell, shape.digits()));
        match one_in(g, 12) {
            true => {
                grid.update(shape.cell(below(g, shape.area())), Choices::only(origin.digits[0]))
            }
            false => grid,
        }
    }
}

impl ManyBlanks {
    fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        let maker = Maker::new(g, shape);
        // A puzzle with hundreds of solutions would take too long to list.
        let tries = (0..8).map(|_| maker.matrix(&maker.fresh(g)));
        let listable = |m: &_| oracle::solutions(m, 17).is_some_and(|found| found.len() <= 16);
        tries.into_iter().find(listable).unwrap_or_else(|| maker.matrix(&maker.origin.cells()))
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
                let shape = random::shape(g);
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
