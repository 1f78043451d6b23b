//! Rules as plain values.
//!
//! A [`Constraint`] says what is allowed. [`Rules`](crate::engine::Rules) is a constraint prepared for one box shape.

mod clash;
mod clue;
mod constraint;
mod custom;
mod fact;
mod parts;
mod propagator;
pub(crate) mod prunes;
mod regions;
mod relative;
mod units;

pub use clash::Clash;
pub use clue::{Clue, Edge, Mark};
pub use constraint::Constraint;
pub use custom::{Custom, support};
pub use parts::{Group, GroupName, Pair, Relation};
pub use propagator::Propagator;
pub use regions::{Regions, RegionsError};
pub use relative::Relative;
pub use units::{Blocks, Classic, Columns, Diagonals, Rows};

pub use constraint::{clues, unlisted_parts};
pub(crate) use fact::PreparedFact;
pub use prunes::TotalBounds;
