//! Several rungs on one puzzle.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Matrix};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Unsupported};
use serde_json::{Value, json};

use super::measure::{Clock, Limit, Measurement, Quantity, measure};
use super::numbers::{amount, grouped};

/// What some rungs did on one puzzle. It prints as the table of `pearl compare`.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub rows: Vec<Measurement>,
}

/// Runs each rung in turn, until it has found every solution or reached the limit.
pub fn compare(
    rungs: &[Rung],
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
    clock: impl Fn() -> Duration,
) -> Result<Comparison, Unsupported> {
    let rows = rungs.iter().map(|rung| measure(rung, rules, marks, limit, Clock::Fine(&clock)));
    Ok(Comparison { rows: rows.try_collect()? })
}

impl Comparison {
    /// One for each rung, in the order given.
    pub fn rows(&self) -> &[Measurement] {
        &self.rows
    }

    /// Whether the rungs that finished found the same solutions, in any order.
    pub fn agree(&self) -> bool {
        self.rows.iter().filter_map(Measurement::found).all_equal()
    }

    pub fn conclusion(&self) -> String {
        match self.rows.iter().filter_map(Measurement::found).count() {
            _ if !self.agree() => "The rungs DISAGREE.".into(),
            0 | 1 => "Too few rungs finished to compare their solutions.".into(),
            finished => format!("The {finished} rungs that finished found the same solutions."),
        }
    }

    /// One object a rung.
    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| {
            json!({
                "solver": row.name(),
                "solutions": row.solutions(),
                "gave_up": row.solutions().is_none(),
                "log10_space": row.log10_space(),
                "visited": row.visited(),
                "seconds": row.seconds(),
                "log10_estimated_seconds": row.log10_estimate(Quantity::Time),
                "agree": self.agree(),
            })
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = ComparisonTable::new(self.rows.iter().map(Measurement::name));
        writeln!(f, "{}", table.heading())?;
        for row in &self.rows {
            writeln!(f, "{}", table.row(row))?;
        }
        f.write_str(&self.conclusion())
    }
}

pub const COLUMNS: [&str; 5] = ["rung", "search space", "visited", "solutions", "time"];

/// What a row has in each of the [`COLUMNS`].
pub fn cells(row: &Measurement) -> [String; 5] {
    let (found, note) =
        row.solutions().map_or(("gave up".into(), " (estimate)"), |n| (grouped(n), ""));
    let (space, visited) = (row.log10_space().map_or("?".into(), amount), grouped(row.visited()));
    [row.name().into(), space, visited, found, row.written(Quantity::Time) + note]
}

/// The columns, which depend only on the names, so that a row can be shown before the next is run.
pub struct ComparisonTable {
    name_width: usize,
}

impl ComparisonTable {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> ComparisonTable {
        ComparisonTable { name_width: names.map(|name| name.chars().count()).fold(6, usize::max) }
    }

    pub fn heading(&self) -> String {
        self.line(COLUMNS)
    }

    pub fn row(&self, row: &Measurement) -> String {
        self.line(cells(row).each_ref().map(String::as_str))
    }

    fn line(&self, [rung, space, visited, solutions, time]: [&str; 5]) -> String {
        let room = " ".repeat(self.name_width.saturating_sub(rung.chars().count()));
        format!("{rung}{room} {space:>13}{visited:>12}{solutions:>11}   {time}")
    }
}
