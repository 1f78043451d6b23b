//! The nouns: digits, sets of them, box shapes, cells, and the persistent matrix.

mod cell;
mod choices;
mod digit;
pub mod draw;
mod line;
mod matrix;
mod shape;
mod space;
mod views;

pub use cell::Cell;
pub use choices::Choices;
pub use digit::Digit;
pub use line::ParseGridError;
pub(crate) use matrix::shared_row;
pub use matrix::{Matrix, Row};
pub use shape::{Shape, ShapeError};
pub use space::log10_space;
pub use views::{View, boxs, cols, rows};

/// A puzzle: each cell is a given digit or blank. It parses from and prints as one line.
///
/// ```
/// # use pearl_derivation::Grid;
/// let grid: Grid = "12..34..........".parse()?;
/// assert_eq!(grid.shape().side(), 4);
/// assert_eq!(grid.to_string(), "12..34..........");
/// # Ok::<(), pearl_derivation::ParseGridError>(())
/// ```
pub type Grid = Matrix<Option<Digit>>;

/// A grid with a digit in every cell, whether or not it keeps the rules.
pub type Filled = Matrix<Digit>;

/// The digits that each cell may still take, as pencil marks show them.
pub type Marks = Matrix<Choices>;
