//! Entry points that do the work of a whole run of puzzles, or of a whole search, in one call.
//!
//! Generic code is compiled by its caller, and the command is optimised for size. Nothing here is
//! generic, so these loops are compiled once, in this crate, and optimised for speed.

use pearl_derivation::walk::Visit;

use crate::budget::Budget;
use crate::lanes::Packed;
use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::Cells;
use crate::lanes::triads::ALL_DIGITS;
use crate::outcome::Tally;
use crate::solve::{Flat, Visits, classic};

/// The tally of each puzzle, in order.
pub fn tally_cells(puzzles: &[Cells], goal: Goal) -> Vec<Tally<Packed>> {
    in_lanes(puzzles.iter().copied(), goal)
}

/// `tally_cells . unpack`, without the list in between, which would add 4% on easy puzzles.
pub fn tally_packed(puzzles: &[Packed], goal: Goal) -> Vec<Tally<Packed>> {
    in_lanes(puzzles.iter().map(choices), goal)
}

/// The indices of the puzzles that have no solution.
pub fn unsolvable(tallies: &[Tally<Packed>]) -> Vec<usize> {
    (0..tallies.len()).filter(|&index| tallies[index].count == 0).collect()
}

/// For each puzzle and cell, the digits that it holds in some solution.
pub fn candidates(puzzles: &[Cells]) -> Vec<Cells> {
    classic::candidates(puzzles)
}

/// `map choices`
pub fn unpack(puzzles: &[Packed]) -> Vec<Cells> {
    puzzles.iter().map(choices).collect()
}

/// The solutions that one search finds within the budget, counted up to `limit`.
pub fn tally_visits(visits: Visits, budget: Budget, limit: u64) -> Tally<Flat> {
    Tally::of(budget.spend(visits), limit)
}

/// The number of solutions of an exact cover search, unless the budget runs out first.
pub fn count_covers(
    visits: Box<dyn Iterator<Item = Visit<Vec<usize>>>>,
    budget: Budget,
) -> Option<u64> {
    let tally = Tally::of(budget.spend(visits), u64::MAX);
    (!tally.gave_up).then_some(tally.count)
}

/// The lanes take seconds to compile for each type of puzzle, so they are given only [`Cells`].
fn in_lanes(puzzles: impl ExactSizeIterator<Item = Cells>, goal: Goal) -> Vec<Tally<Packed>> {
    let mut tallies = Vec::with_capacity(puzzles.len());
    tallies.extend(Tallies::new(puzzles, goal));
    tallies
}

/// A shift vectorises, where a table would not. The `%` shows the compiler that it is in range.
#[inline(always)]
fn choices(puzzle: &Packed) -> Cells {
    let mut cells = [0; 81];
    for (cell, &digit) in cells.iter_mut().zip(puzzle.digits()) {
        *cell = if digit == 0 { ALL_DIGITS } else { 1 << ((digit - 1) % 16) };
    }
    cells
}
