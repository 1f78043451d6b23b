//! The form that a person types under a grid, one clue a line: `cage 10 r1c1 r1c2`.

mod names;
mod words;

mod read;
mod recognise;
mod write;

pub use read::read;
pub use recognise::{Likeness, beside_cells, has_a_sign, is_numbered, likeness};
pub use write::{lines, summary};
