//! The solvers beyond Bird's four, and what is built on them. None of them reads or writes text.
//!
//! `sudoku_pearl` re-exports what is meant for users.

// Each module uses only those in the paragraphs above it.
pub mod bits;
pub mod budget;
pub mod lists;
pub mod outcome;
pub mod random;

pub mod rules;

pub mod engine;

pub mod cover;
pub mod lanes;
pub mod techniques;

pub mod solve;

pub mod batch;
