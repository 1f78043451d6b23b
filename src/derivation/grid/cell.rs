use std::fmt;

/// A place in a grid. It counts from 0, and prints from 1 as players write it: `r3c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column, both from 0.
    pub const fn new(row: usize, col: usize) -> Cell {
        Cell { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row, col] = [self.row, self.col].map(|index| index.saturating_add(1));
        write!(f, "r{row}c{col}")
    }
}
