//! Tables, plots, slides and JSON. Values go in and text comes out; even the clock is an argument.
//!
//! `sudoku_pearl::report` re-exports what is meant for users.

pub mod answers;
mod captions;
pub mod comparison;
#[cfg(feature = "calc")]
pub mod equations;
pub mod explanation;
pub mod frames;
#[cfg(feature = "calc")]
pub mod marks;
pub mod measure;
pub mod numbers;
pub mod page;
mod plot;
#[cfg(feature = "calc")]
pub mod race;
pub mod reasons;
mod signs;
pub mod slides;
mod solutions;
pub mod spreadsheet;
pub mod steps;
pub mod summary;
pub mod sweep;
mod timing;
pub mod unsolved;
