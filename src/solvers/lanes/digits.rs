//! A classic grid in the form that is quickest to read, to solve and to write.

use std::fmt;

use pearl_derivation::grid::{Digit, Grid, Matrix, Shape};

/// A classic 9x9 grid as 81 bytes. Making a persistent [`Grid`] would take longer than solving it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packed(#[doc(hidden)] pub [u8; 81]);

impl Packed {
    /// The same cells, if the grid has 3x3 boxes and no digit above 9. A grid with such a digit
    /// has no solution, so there is nothing for the lanes to find.
    pub fn new(grid: &Grid) -> Option<Packed> {
        if grid.shape() != Shape::CLASSIC {
            return None;
        }
        let mut digits = [0; 81];
        for (digit, cell) in digits.iter_mut().zip(grid.cells()) {
            *digit = cell.map_or(0, |digit| digit.get() as u8);
        }
        Packed::from_digits(digits)
    }

    /// From the digits in reading order, with 0 for a blank, if none is above 9.
    pub fn from_digits(digits: [u8; 81]) -> Option<Packed> {
        digits.iter().all(|&digit| digit <= 9).then_some(Packed(digits))
    }

    /// The digits in reading order, with 0 for a blank.
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The same cells as a matrix.
    pub fn grid(&self) -> Grid {
        Matrix::from_cells(Shape::CLASSIC, &self.0.map(|digit| Digit::new(digit.into())))
    }

    /// The digits of a solved grid.
    #[doc(hidden)]
    pub fn flat(&self) -> Vec<Digit> {
        self.0.iter().filter_map(|&digit| Digit::new(digit.into())).collect()
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.grid(), f)
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
