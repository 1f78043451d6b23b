//! The searches of `groups` that the generator asks for.

use pearl_derivation::grid::Choices;

use crate::budget::{Budget, GaveUp};
use crate::engine::{self, Board, Candidate, Rules};
use crate::outcome::{Outcome, Tally};
use crate::solve::solver::{Flat, groups_visits};

/// The solutions, by the fastest search for the rules.
pub(super) fn solutions(
    rules: &Rules,
    cells: Vec<Choices>,
    budget: Budget,
) -> impl Iterator<Item = Result<Flat, GaveUp>> + use<> {
    budget.spend(groups_visits(rules, cells))
}

pub(super) fn outcome(rules: &Rules, cells: Vec<Choices>, budget: Budget) -> Outcome<Flat> {
    Tally::of(solutions(rules, cells, budget), 2).outcome()
}

/// The first solution of a search whose splits try first the option that `rank` puts lowest.
pub(super) fn first_by_rank(
    rules: &Rules,
    cells: Vec<Choices>,
    budget: Budget,
    rank: &mut dyn FnMut(Candidate) -> u64,
) -> Option<Result<Board, GaveUp>> {
    budget.spend(engine::visits_without_restarts(rules, cells, rank, |_, _| ())).next()
}
