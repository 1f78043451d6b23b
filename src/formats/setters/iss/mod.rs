//! The text of Interactive Sudoku Solver: `.Shape~6x6.Cage~7~R1C1~R1C2.~R3C3_5`.

mod items;
mod lines;
mod read;
mod write;

pub use lines::{continues, has_givens, has_shape, starts, stops_within_item};
pub use read::read_over;
pub use write::{IssError, write};
