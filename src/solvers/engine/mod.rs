//! Rung 5, `groups`: `search` for any rules, with a stronger prune and a better split.
//!
//! Bird's rungs know one kind of *need*: a cell needs a digit. A group with a cell for every digit
//! gives a second kind: a digit needs a place in it. Either way a need is a small set of candidates,
//! its *options*, of which exactly one is true. This rung treats all needs alike.
//!
//! [`Rules`] prepares a constraint once: its groups and pairs as the tables of a `Plan`, and the
//! rest as `Watchers`. A `Board` holds the options that are left. At each node `prune` narrows
//! the board to a fixed point, and `search` then places one option of a need or removes it. `blame`
//! chooses the need, and `restart` takes back guesses that lead nowhere.
//!
//! That is the *plain search*, of one board at a time. Setters' clues have a faster one in `sliced`,
//! and `solutions` picks between the two.

// Each module uses only those in the paragraphs above it.
mod candidate;
mod neighbours;
mod peers;

mod locks;

mod plan;

mod board;

mod watch;

mod rules;

mod blame;
mod prune;
mod restart;

mod search;

pub mod sliced;

mod solutions;

pub(crate) use board::Board;
pub use candidate::Candidate;
pub use restart::RestartPolicy;
pub use rules::{Rules, RulesError};
pub use search::{Decision, pruned, settled, visits, visits_with};
pub use search::{visits_with_early_restarts, visits_without_restarts};
pub use solutions::{nodes, solutions, solve_groups};
