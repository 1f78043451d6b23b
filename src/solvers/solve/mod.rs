//! The ladder as a whole: our rungs by name, rungs of your own, and what any of them does.

mod candidates;
pub mod causes;
pub mod classic;
pub mod dead_end;
pub mod ending;
pub mod generate;
mod killer;
mod part;
mod rung;
mod solver;
pub mod trace;

pub use rung::Rung;
pub use solver::{ParseSolverError, Solver, Unsupported};

pub use solver::{Flat, Visits};
