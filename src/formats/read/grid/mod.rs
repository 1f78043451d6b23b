//! From the text of a grid's cells to a puzzle with no clues.

// Each module uses only those above it.
pub mod row;

mod walls;
pub mod words;

mod symbols;

pub mod cells;
pub mod triples;

pub use walls::is_rule;
