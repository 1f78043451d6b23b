//! Rung 5: `search` for any rules, with a stronger prune and a better split.
//!
//! Bird's rungs know one kind of *need*: a cell needs a digit. A group with a cell for every digit
//! gives a second kind: a digit needs a place in it. Either way a need is a small set of candidates,
//! its *options*, of which exactly one is true. This rung treats all needs alike.
//!
//! [`Rules`] prepares a constraint as a [`Plan`]. A [`Board`] holds the options that are left.
//! `prune` narrows a board, with `watch` for the rules that no table holds. `search` walks the
//! boards, splitting where `blame` says, and `restart` gets it out of a barren corner. Setters' clues
//! have a faster walk, in `sliced`.

mod blame;
mod board;
mod plan;
mod prune;
mod restart;
mod rules;
mod search;
mod sight;
pub mod sliced;
mod watch;

pub use rules::{Rules, RulesError};
pub use search::solve_groups;

pub(crate) use board::Board;
pub use plan::{Candidate, Need};
pub use search::{Branch, hasty, nodes, pruned, restless, settled, solutions, steered, visits};
