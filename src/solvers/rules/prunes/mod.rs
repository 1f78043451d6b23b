//! Quick stand-ins for `support ok`.
//!
//! A [`Machine`] says `ok` one digit at a time, and a [`Linear`] equation is one such machine.
//! Unrolled as a [`Diagram`], it prunes exactly. An equation too long for that has its
//! [`TotalBounds`], and an x-sum or a sandwich that is too long is a [`StretchSum`].

mod bounds;
mod diagram;
mod linear;
mod machine;
mod stretch;

pub use bounds::TotalBounds;
pub(crate) use diagram::{Diagram, NodeFlags, Truth};
pub(crate) use linear::Linear;
pub(crate) use machine::{Machine, MoveLimits};
pub(crate) use stretch::StretchSum;
