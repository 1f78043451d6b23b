//! The last rung: Bird's matrix, with each cell holding the choices of many puzzles at once.
//!
//! Pruning is the same bit operations whatever the puzzle, so one vector instruction does a step of it
//! for all its *lanes*: 32 with AVX-512, and otherwise 16.
//! It is for classic 9x9 puzzles, many at a time.
//!
//! `triads` is the prune, written once for any `word`: one puzzle's choices, or a vector of them.
//! `search` is the search of one puzzle, and the specification of what each lane does. The
//! `scheduler` runs that search in every lane of the `vectors`, and gives a lane the next `job`
//! when it is done. It moves a long search to the `pool`, where all the lanes work on it, and a
//! hopeless one to the `fallback`. `batch` wraps it all as a lazy iterator.

// Each module uses only those in the paragraphs above it.
mod digits;
pub mod word;

pub mod triads;

pub mod search;

pub mod fallback;
pub mod job;
pub mod vectors;

mod pool;

mod scheduler;

pub mod batch;

pub use digits::Packed;

use self::batch::Tallies;
use self::job::Goal;
use crate::outcome::{Outcome, Tally};

/// The outcome of each puzzle, in order, and never [`Outcome::GaveUp`].
///
/// It reads a bounded number of puzzles ahead, so the input may be endless. The solution given for an
/// ambiguous puzzle does not depend on its neighbours.
pub fn solve_lanes(
    puzzles: impl IntoIterator<Item = Packed>,
) -> impl Iterator<Item = Outcome<Packed>> {
    Tallies::new(puzzles.into_iter(), Goal::Solution { limit: 2 }).map(Tally::outcome)
}

/// The number of solutions of each puzzle, in order, counting no further than `limit`.
pub fn count_lanes(
    puzzles: impl IntoIterator<Item = Packed>,
    limit: u64,
) -> impl Iterator<Item = u64> {
    Tallies::new(puzzles.into_iter(), Goal::Count { limit: limit.max(1) })
        .map(move |tally| tally.count.min(limit))
}
