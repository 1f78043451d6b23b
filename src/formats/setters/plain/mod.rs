//! The form that a person types under a grid, one clue a line: `cage 10 r1c1 r1c2`.

mod names;
mod words;

mod read;
mod recognise;
mod write;

pub use names::is_nearly_a_name;
pub use read::read;
pub use recognise::{has_layout, is_clue, is_rest_of, may_go_on, starts_with_a_name};
pub use write::{lines, summary};
