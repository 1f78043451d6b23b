//! The checks for a student's own code: they must pass what is right, and catch what is wrong.
#![cfg(feature = "laws")]

mod propagators;
mod wrong;
mod zoo;
