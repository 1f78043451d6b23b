//! The check for a constraint of your own.

mod constraint;
mod propagators;

pub use constraint::{ConstraintReport, check_constraint};
