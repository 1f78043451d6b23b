//! `groups` for setters' clues: the same prune, on 512 boards of one search at a time.
//!
//! A clue prunes by "and" and "or" alone, and so does a need. So let each candidate be a [`slice`] with
//! a bit for each of 512 boards, and one instruction does the same step on all of them, with no
//! branch to mispredict. That makes even an exact prune cheap.
//!
//! `glance` tries the plain search first.
//! `circuit` numbers the candidates, and `sweep` prunes. `search` keeps a `pool` of boards, and splits
//! them where `split` says. When that goes on for long, `learn` adds the best of the equations that
//! `derive` finds, and `probe` narrows the root. `aims` turns the search to finding each cell's true candidates.

mod aims;
mod circuit;
mod derive;
mod glance;
mod learn;
mod pool;
mod probe;
mod reader;
mod search;
mod slice;
mod split;
mod sweep;
mod temper;

pub use derive::derived;
pub use glance::{Glance, Hunt};
pub use search::{Round, Search};
