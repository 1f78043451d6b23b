//! The text of Interactive Sudoku Solver: `.Shape~6x6.Cage~7~R1C1~R1C2.~R3C3_5`.

mod items;
mod lines;
mod read;
mod write;

pub use lines::{Lines, continues, starts};
pub use read::read;
pub use write::{IssError, write};
