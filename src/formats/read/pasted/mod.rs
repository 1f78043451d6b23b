//! The lenient reader, for grids that were typed, drawn or pasted among prose.
//!
//! `classify` says what each line is, and `gather` collects rows into grids. Bracketed `lists` are
//! read by their brackets instead.

mod fields;
mod laid_out;
mod prose;

pub mod classify;

pub mod lists;
mod rows;

mod stack;

pub mod gather;
