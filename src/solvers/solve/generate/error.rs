//! How the generator can fail.

use crate::budget::GaveUp;
use crate::engine::RulesError;
use crate::techniques::Level;

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The rules admit no grid, or the puzzle to reduce has no solution.
    #[error("no grid keeps these rules")]
    NoSolution,
    /// The puzzle to reduce has several solutions.
    #[error("the puzzle has several solutions")]
    Multiple,
    /// The budget ran out before there was a solution to start from.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// None of this many minimal puzzles had the level that was asked for.
    #[error("none of {1} minimal puzzles under these rules was {0}")]
    Level(Level, usize),
    /// The puzzle to reduce does not fit the rules.
    #[error(transparent)]
    Fit(#[from] RulesError),
}
