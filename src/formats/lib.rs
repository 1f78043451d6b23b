//! Reading and writing puzzles as text, and drawing them.
//!
//! `sudoku_pearl::text` re-exports what is meant for users.

pub mod areas;
pub mod batch;
pub mod cover;
pub mod draw;
pub mod examples;
pub mod labels;
pub mod matrix;
pub mod puzzle;
pub mod read;
pub mod setters;
pub mod svg;
mod table_row;
pub mod variant;
mod write;

pub use labels::Labels;
pub use puzzle::Puzzle;
pub use read::{Form, ReadError, ReadOptions, read, read_chunks};
pub use setters::iss::IssError;
pub use write::Layout;
