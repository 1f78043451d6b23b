//! The student's answers, as a crate that cannot reach the marker or the real library.

pub mod sheet;

/// All that a sheet sees of the marker.
pub mod marker {
    pub use sudoku_pearl::blank;
}
