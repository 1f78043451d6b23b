//! Reading and writing puzzles as text.

pub(crate) mod areas;
pub(crate) mod cover;
pub(crate) mod draw;
pub(crate) mod examples;
pub(crate) mod labels;
pub(crate) mod matrix;
pub(crate) mod puzzle;
pub(crate) mod read;
pub(crate) mod setters;
pub(crate) mod svg;
pub(crate) mod variant;
mod write;

pub(crate) use labels::Labels;
pub use puzzle::Puzzle;
pub use read::{Form, ReadError, ReadOptions, read, read_chunks};
pub use setters::iss::IssError;
pub use write::Layout;
