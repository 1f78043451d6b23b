//! Runs a law on random cases, shrinks the first that refutes it, and draws that.
//!
//! It knows the derivation, and no other solver. `sudoku_pearl::laws` is its public face.

// Each module uses only those above it.
pub mod blocks;
pub mod show;
pub mod verdict;

pub mod runner;

mod inputs;

pub mod prune;
pub mod schedule;
pub mod search;
