//! Testing the equations of `calc`: the built-in ones, and your own.

// Each module uses only those above it.
pub mod built_in;
mod data;

pub mod finding;

pub mod arguments;

mod chosen;

pub mod testing;

pub mod bird;
mod checking;
pub mod rewriting;

pub use checking::check_equations;
pub use finding::{Finding, Standing};
