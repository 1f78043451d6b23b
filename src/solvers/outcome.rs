//! What a solver found.

use pearl_derivation::grid::Filled;

use crate::budget::GaveUp;

/// What a puzzle turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Solution = Filled> {
    /// It has no solution.
    None,
    /// It has this solution and no other.
    Unique(Solution),
    /// It has this solution and at least one more.
    Multiple(Solution),
    /// The budget ran out before it was known which.
    GaveUp,
}

/// The solutions of a puzzle, counted up to a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally<Solution> {
    pub count: u64,
    pub first: Option<Solution>,
    pub gave_up: bool,
}

impl<Solution> Tally<Solution> {
    pub fn of(
        found: impl Iterator<Item = Result<Solution, GaveUp>>,
        limit: u64,
    ) -> Tally<Solution> {
        let none = Tally { count: 0, first: None, gave_up: false };
        let found = found.take(limit.try_into().unwrap_or(usize::MAX));
        found.fold(none, |tally, next| Tally {
            count: tally.count + u64::from(next.is_ok()),
            gave_up: next.is_err(),
            first: tally.first.or(next.ok()),
        })
    }

    pub fn map<Other>(self, f: impl FnOnce(Solution) -> Other) -> Tally<Other> {
        Tally { count: self.count, first: self.first.map(f), gave_up: self.gave_up }
    }

    pub fn outcome(self) -> Outcome<Solution> {
        match self.first {
            _ if self.gave_up => Outcome::GaveUp,
            None => Outcome::None,
            Some(solution) if self.count == 1 => Outcome::Unique(solution),
            Some(solution) => Outcome::Multiple(solution),
        }
    }
}
