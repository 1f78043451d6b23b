//! Exact cover: choose actions so that each requirement is met just as often as it asks.
//!
//! The specification is `filter exact . subsets` ([`Problem::solutions_naive`]), and its refinement
//! is Knuth's Algorithm X ([`Problem::solutions`]), with no mutable links and nothing to undo.

mod builder;
pub mod dense;
pub mod models;
pub mod naive;
mod problem;
pub mod search;
pub mod sparse;
pub mod table;

pub use builder::{BuildError, Builder, Use};
pub use problem::{ParsePartError, Part, Problem};

pub use problem::count_at_depth;
