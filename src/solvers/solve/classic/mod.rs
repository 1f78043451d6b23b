//! `candidates`, `generate` and `reduce` for classic 9x9 puzzles, many at a time.
//!
//! Each of them asks a puzzle dozens of small questions, and each question waits for the answer to
//! the last. But different puzzles' questions do not wait for each other, so they share the lanes.
//! The answers are those of the general paths (laws `candidates-lanes` and `generate-triads`).

mod candidates;
mod fill;
mod thin;

pub use candidates::candidates;
pub(super) use candidates::tallies;
pub(super) use fill::random_grids;
pub(super) use thin::thin;
