//! Several rungs on a puzzle with ever more blanks.

use std::time::Duration;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Grid, Matrix};
use pearl_derivation::naive::choices;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::random::Random;
use pearl_solvers::solve::{Rung, Solver, Unsupported};

use super::comparison::Comparison;
use super::measure::{Clock, Limit, Measurement, Quantity, measure};
use super::plot::plot;

/// A comparison at each of several numbers of blanks.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub rows: Vec<(usize, Comparison)>,
}

/// Why there is no sweep.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// There is no full grid to start blanking.
    #[error("a sweep starts from a solution, and none was found")]
    NoSolution,
    /// A rung cannot take the puzzle.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}

/// Compares the rungs on a solution of `marks` with more and more cells blank, ending at the puzzle;
/// or, if the puzzle was nearly full, going on until half its cells are blank.
///
/// A rung that has just given up gets a tenth of a limit in time, which is enough for an estimate.
pub fn sweep(
    rungs: &[Rung],
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
    clock: impl Fn() -> Duration,
) -> Result<Sweep, SweepError> {
    Ok(Sweep { rows: rows(rungs, rules, marks, limit, Clock::Fine(&clock))?.try_collect()? })
}

/// The rows of [`sweep`], each measured on demand.
pub fn rows(
    rungs: &[Rung],
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
    clock: Clock,
) -> Result<impl Iterator<Item = Result<(usize, Comparison), Unsupported>>, SweepError> {
    let mut limits = vec![limit; rungs.len()];
    Ok(series(rules, marks)?.into_iter().map(move |(blanks, marks)| {
        let mut rows = vec![];
        for (rung, own_limit) in rungs.iter().zip(&mut limits) {
            let row = measure(rung, rules, &marks, *own_limit, clock)?;
            *own_limit = limit_after(&row, limit);
            rows.push(row);
        }
        Ok((blanks, Comparison { rows }))
    }))
}

fn limit_after(last: &Measurement, limit: Limit) -> Limit {
    match (last.solutions(), limit) {
        (None, Limit::Time(most)) => Limit::Time(most / 10),
        _ => limit,
    }
}

/// The nodes for finding the solution that a sweep starts from.
const SOLUTION_BUDGET: Budget = Budget::visits(500_000);

/// The puzzles of a sweep, each with its number of blanks.
fn series(
    rules: &Rules,
    marks: &Matrix<Choices>,
) -> Result<Vec<(usize, Matrix<Choices>)>, SweepError> {
    let (puzzle, shape): (Grid, _) = (marks.map(|cell| cell.single()), marks.shape());
    let found = Solver::Groups.solutions(rules, marks, SOLUTION_BUDGET)?.flatten().next();
    let mut grid = Grid::from(&found.ok_or(SweepError::NoSolution)?);
    // The puzzle's own blanks come first, in an order that is the same on every run.
    let shuffled =
        Random::new(0).shuffled(0..shape.area()).into_iter().map(|index| shape.cell(index));
    let (mut order, givens): (Vec<_>, Vec<_>) = shuffled.partition(|&cell| puzzle[cell].is_none());
    let most = order.len().max(shape.area() / 2);
    order.extend(givens);
    // Every count while `naive` can still finish, and then steps of a twentieth of the grid.
    let (stride, mut series) = (shape.area().div_ceil(20), vec![(0, choices(&grid))]);
    for blanks in 1..=most {
        grid = grid.update(order[blanks - 1], None);
        if blanks <= 6 || blanks % stride == 0 || blanks == most {
            series.push((blanks, choices(&grid)));
        }
    }
    Ok(series)
}

impl Sweep {
    /// Each number of blanks, with what the rungs did there.
    pub fn rows(&self) -> &[(usize, Comparison)] {
        &self.rows
    }

    /// The table of `pearl compare --sweep`: a line for each number of blanks, a column for each rung.
    pub fn table(&self, quantity: Quantity) -> String {
        let first = self.rows.iter().take(1).flat_map(|(_, row)| row.rows());
        let table = SweepTable::new(first.map(Measurement::name), quantity);
        let rows = self.rows.iter().map(|(blanks, row)| table.row(*blanks, row)).join("\n");
        [table.heading(), rows, table.footnote()].join("\n")
    }

    /// The quantity against the blanks, on a logarithmic scale, as SVG.
    pub fn plot(&self, quantity: Quantity) -> String {
        plot(&self.rows, quantity, None)
    }

    /// The same, with the puzzle's name in its title.
    pub fn plot_of(&self, puzzle: &str, quantity: Quantity) -> String {
        plot(&self.rows, quantity, Some(puzzle))
    }
}

/// The columns, which depend only on the names, so that a row can be shown before the next is run.
pub struct SweepTable<'a> {
    names: Vec<&'a str>,
    quantity: Quantity,
}

impl<'a> SweepTable<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>, quantity: Quantity) -> SweepTable<'a> {
        SweepTable { names: names.collect(), quantity }
    }

    pub fn heading(&self) -> String {
        self.line("blanks", self.names.iter().map(|&name| name.into()))
    }

    pub fn row(&self, blanks: usize, row: &Comparison) -> String {
        self.line(&blanks.to_string(), row.rows().iter().map(|rung| rung.written(self.quantity)))
    }

    pub fn footnote(&self) -> String {
        let noun = match self.quantity {
            Quantity::Time => "time",
            Quantity::Visits => "count",
        };
        format!(
            "Where a rung gave up, a {noun} after ~ is an estimate, and one after > is how far it got."
        )
    }

    fn line(&self, blanks: &str, cells: impl Iterator<Item = String>) -> String {
        let cell = |(name, text): (&&str, String)| {
            let room = width(name).saturating_sub(text.chars().count());
            format!(" {}{text}", " ".repeat(room))
        };
        format!("{blanks:>6}{}", self.names.iter().zip(cells).map(cell).join(""))
    }
}

/// Our searches never need room for `~10^40 years`, and without it all seven rungs fit a terminal.
fn width(name: &str) -> usize {
    match name.parse::<Solver>() {
        Ok(solver) if !solver.enumerates() => 7,
        _ => name.chars().count().max(12),
    }
}
