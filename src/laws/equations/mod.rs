//! Testing the equations of `calc`: the built-in ones, and your own.

// Each module uses only those above it.
pub(crate) mod built_in;
mod data;

pub(crate) mod finding;

pub(super) mod arguments;

mod chosen;

pub(super) mod testing;

pub(super) mod bird;
mod checking;

pub use checking::check_equations;
pub use finding::{Finding, Standing};
