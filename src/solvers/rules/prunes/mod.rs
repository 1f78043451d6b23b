//! Quick stand-ins for `support ok`.
//!
//! A [`Machine`] says `ok` one digit at a time, and a [`Linear`] equation is one such machine.
//! Unrolled as a [`Diagram`], it prunes exactly. An equation too long for that has its
//! [`TotalBounds`].

mod bounds;
mod diagram;
mod linear;
mod machine;

pub use bounds::TotalBounds;
pub(crate) use diagram::{Diagram, NodeFlags, Truth};
pub(crate) use linear::Linear;
pub(crate) use machine::{Machine, MoveLimits};
