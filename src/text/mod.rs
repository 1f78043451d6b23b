//! Reading and writing puzzles as text.

pub(crate) mod areas;
pub(crate) mod cover;
pub(crate) mod draw;
pub(crate) mod labels;
pub(crate) mod matrix;
mod puzzle;
pub(crate) mod read;
mod setters;
mod write;

pub(crate) use labels::Labels;
pub use puzzle::Puzzle;
pub use read::{Form, ReadError, ReadOptions, read, read_chunks};
pub use write::Layout;
