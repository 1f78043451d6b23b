//! The ladder as a whole: our rungs by name, rungs of your own, and what any of them does.

mod candidates;
pub(crate) mod causes;
pub(crate) mod classic;
pub(crate) mod dead_end;
pub(crate) mod ending;
pub(crate) mod generate;
mod killer;
mod own;
mod part;
mod rung;
mod solver;
pub(crate) mod trace;

pub use own::{search_nodes, search_with};
pub use rung::Rung;
pub use solver::{ParseSolverError, Solver, Unsupported};

pub(crate) use solver::{Flat, Visits};
