//! The number of a candidate.

use pearl_derivation::grid::{Digit, Shape};

/// A digit in a cell: the cell's index, then five bits for the digit's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

impl Candidate {
    pub fn new(cell: usize, digit: Digit) -> Candidate {
        Candidate((cell * Shape::MAX_SIDE + digit.index()) as u16)
    }

    /// Its cell's index in reading order, which is also the number of that cell's need.
    pub fn cell(self) -> usize {
        self.index() / Shape::MAX_SIDE
    }

    pub fn digit(self) -> Digit {
        Digit::at(self.index() % Shape::MAX_SIDE)
    }

    /// Its bit among its cell's choices.
    pub fn bit(self) -> u32 {
        1 << (self.index() % Shape::MAX_SIDE)
    }

    /// Its place in a table of all candidates.
    pub fn index(self) -> usize {
        self.0.into()
    }
}
