//! The symmetries that a puzzle may be made with.

use pearl_derivation::grid::{Cell, Shape};

/// The pattern that the givens make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern
    #[default]
    None,
    /// The same after a half turn
    Rotational,
    /// The same after a quarter turn
    Quarter,
    /// The same from left to right as from right to left
    Mirror,
    /// The same with rows and columns exchanged
    Diagonal,
}

impl Symmetry {
    /// The sets of cells that it maps onto one another, by the indices of the cells.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let mut orbits = vec![];
        for cell in shape.cells() {
            let (mut orbit, mut image) = (vec![shape.index(cell)], self.image(shape, cell));
            while image > cell {
                orbit.push(shape.index(image));
                image = self.image(shape, image);
            }
            // Only the first cell of an orbit comes round to itself without meeting an earlier one.
            if image == cell {
                orbits.push(orbit);
            }
        }
        orbits
    }

    /// The cell that it maps a cell onto.
    #[doc(hidden)]
    pub fn image(self, shape: Shape, Cell { row, col }: Cell) -> Cell {
        let last = shape.side() - 1;
        match self {
            Symmetry::None => Cell::new(row, col),
            Symmetry::Rotational => Cell::new(last - row, last - col),
            Symmetry::Quarter => Cell::new(col, last - row),
            Symmetry::Mirror => Cell::new(row, last - col),
            Symmetry::Diagonal => Cell::new(col, row),
        }
    }
}
