//! The list of laws that `pearl laws` and `cargo test` run, and the laws of the later solvers.
//!
//! `sudoku_pearl::laws` re-exports what is meant for users.

// Each module uses only those above it.
mod cases;

pub mod own;

mod proofs;

pub mod chapters;
