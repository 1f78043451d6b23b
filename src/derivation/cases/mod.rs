//! The random cases that the laws are tried on.
//!
//! Uniformly random grids are all unsolvable, and every law about solutions holds of them for
//! nothing. So each case starts from a solved grid, and is loosened and sometimes spoiled.

pub mod kinds;
pub mod knots;
mod lists;
pub mod midgames;
pub mod oracle;
pub mod puzzles;
pub mod random;
#[cfg(test)]
pub(crate) mod seeded;
pub mod shrink;
pub mod size;
mod solved;

pub use knots::Case;
pub use lists::Factors;
pub use midgames::Midgame;
pub use puzzles::{FewBlanks, ManyBlanks};
