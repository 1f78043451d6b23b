//! The ladder as a whole: our rungs by name, rungs of your own, and what any of them does.

// Each module uses only those in the paragraphs above it.
pub mod classic;
pub mod dead_end;
mod solver;

mod candidates;
pub mod generate;
pub mod trace;

pub mod ending;
mod rung;

pub use rung::Rung;
pub use solver::{Flat, ParseSolverError, Solver, Unsupported, Visits};
