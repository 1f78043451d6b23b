//! Testing the equations of `calc`: the built-in ones, and your own.

pub(super) mod arguments;
mod data;

pub(super) mod testing;

pub(crate) mod built_in;

mod checking;

pub use checking::{Finding, Standing, check_equations};
