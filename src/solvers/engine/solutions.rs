//! Solving by whichever search is fastest for the rules.

use pearl_derivation::grid::{Choices, Digit, Filled, Grid, Matrix};
use pearl_derivation::naive::choices;
use pearl_derivation::walk::Visit;

use super::rules::{Rules, RulesError};
use super::search::visits;
use super::sliced::{HybridSearch, Round};

impl Rules {
    /// The solutions, lazily, by the `groups` rung. To set a budget, use [`Solver`](crate::solve::Solver).
    pub fn solve(&self, grid: &Grid) -> Result<impl Iterator<Item = Filled> + use<>, RulesError> {
        self.fit(grid.shape())?;
        Ok(solutions(self, &choices(grid)))
    }
}

/// The solutions under the classic rules, lazily.
///
/// Law `groups-search`: the same grids as [`solve_search`](pearl_derivation::solve_search). It prepares the
/// rules at each call; for many puzzles, or for other rules, use [`Rules::solve`].
pub fn solve_groups(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    solutions(&Rules::classic(grid.shape()), &choices(grid))
}

/// The solutions within `marks`, which has the rules' shape.
pub fn solutions(rules: &Rules, marks: &Matrix<Choices>) -> impl Iterator<Item = Filled> + use<> {
    let shape = rules.shape();
    let found = nodes(rules, marks.cells().copied().collect()).filter_map(Visit::answer);
    found.map(move |digits| Matrix::from_cells(shape, &digits))
}

/// Each node of the fastest search for these rules, with a solution's digits in reading order.
pub fn nodes(
    rules: &Rules,
    cells: Vec<Choices>,
) -> Box<dyn Iterator<Item = Visit<Vec<Digit>>> + Send + Sync> {
    if let Some(search) = HybridSearch::new(rules, &cells) {
        return Box::new(search.flat_map(Round::visits));
    }
    let area = cells.len();
    Box::new(visits(rules, cells).map(move |visit| visit.map(|board| board.digits(area))))
}
