//! The formats that hold setters' clues. Each works on a whole text, which `read` finds for it.

// Each module uses only those above it.
mod fault;
pub mod geometry;
mod lz;

pub mod fpuzzles;
pub mod iss;
pub mod plain;

pub mod link;

pub use fault::{Fault, short};
