//! The formats that hold setters' clues. Each works on a whole text, which `read` finds for it.

// Each module uses only those above it.
mod fault;
mod geometry;

pub mod iss;

pub mod link;

pub use fault::Fault;
