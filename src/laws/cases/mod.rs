//! The random cases that the laws are tried on.
//!
//! Uniformly random grids are all unsolvable, and every law about solutions holds of them for
//! nothing. So each case starts from a solved grid, and is loosened and sometimes spoiled.

pub(super) mod clued;
pub(super) mod games;
pub(super) mod knots;
mod lists;
pub(super) mod midgames;
pub(super) mod oracle;
pub(super) mod proper;
pub(super) mod puzzles;
pub(super) mod random;
pub(super) mod ruled;
pub(super) mod shrink;
pub(super) mod sum;

pub use knots::Case;
pub use lists::Factors;
pub use midgames::Midgame;
pub use puzzles::{FewBlanks, ManyBlanks};
