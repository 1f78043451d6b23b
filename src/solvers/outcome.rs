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
    /// Whether the budget ran out, so that there may be more.
    pub gave_up: bool,
}

impl<Solution> Tally<Solution> {
    /// Counts no further than `limit`, and keeps the first solution.
    pub fn of(
        found: impl Iterator<Item = Result<Solution, GaveUp>>,
        limit: u64,
    ) -> Tally<Solution> {
        let mut tally = Tally { count: 0, first: None, gave_up: false };
        for next in found.take(limit.try_into().unwrap_or(usize::MAX)) {
            match next {
                Ok(solution) => {
                    tally.count += 1;
                    tally.first.get_or_insert(solution);
                }
                Err(_) => tally.gave_up = true,
            }
        }
        tally
    }

    pub fn map<Other>(self, f: impl FnOnce(Solution) -> Other) -> Tally<Other> {
        Tally { count: self.count, first: self.first.map(f), gave_up: self.gave_up }
    }

    /// For a tally whose limit was at least 2.
    pub fn outcome(self) -> Outcome<Solution> {
        match self.first {
            _ if self.gave_up => Outcome::GaveUp,
            None => Outcome::None,
            Some(solution) if self.count == 1 => Outcome::Unique(solution),
            Some(solution) => Outcome::Multiple(solution),
        }
    }
}
