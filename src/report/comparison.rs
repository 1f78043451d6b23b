//! Several rungs on one puzzle.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Matrix};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Unsupported};
use serde_json::Value;

use super::measure::{Clock, Limit, Measurement, Quantity, measure};
use super::numbers::{amount, counted, grouped};

/// What some rungs did on one puzzle. It prints as the table of `pearl compare`.
#[derive(Clone, Debug)]
pub struct Comparison {
    #[doc(hidden)]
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

    /// Whether two or more rungs finished, and all found the same solutions, in any order.
    pub fn agree(&self) -> bool {
        self.agreement() == Some(true)
    }

    /// `None` if no rung is known to be wrong, but too few finished to compare.
    fn agreement(&self) -> Option<bool> {
        if !self.faults().is_empty() {
            return Some(false);
        }
        (self.finished().count() >= 2).then_some(true)
    }

    fn finished(&self) -> impl Iterator<Item = &Measurement> {
        self.rows.iter().filter(|row| row.solutions().is_some())
    }

    /// The name of each rung that is wrong or that disagrees with the others, and how.
    pub fn faults(&self) -> Vec<(&str, String)> {
        self.rows.iter().filter_map(|row| Some((row.name(), self.fault(row)?))).collect()
    }

    fn fault(&self, row: &Measurement) -> Option<String> {
        if let Some(fault) = row.fault() {
            return Some(format!("is wrong: {fault}"));
        }
        let count = row.solutions()?;
        let own = counted(count as usize, "solution");
        // Each grid of a rung that gave up is a solution too, so to find fewer is to have lost some.
        let sound = self.rows.iter().filter(|other| other.fault().is_none());
        let most = sound.min_by_key(|other| Reverse(other.run.found.count))?;
        if most.run.found.count > count {
            let more = if most.gave_up() { " before it gave up" } else { "" };
            let (name, found) = (most.name(), grouped(most.run.found.count));
            return Some(format!("disagrees: it found {own}, and {name} found {found}{more}"));
        }
        let first = self.finished().find(|other| other.solutions() == Some(count))?;
        (first.run.found != row.run.found)
            .then(|| format!("disagrees: it found {own}, but not the same as {}", first.name()))
    }

    /// What may be said of their solutions, with a line for each fault.
    pub fn conclusion(&self) -> String {
        match self.agreement() {
            Some(false) => {
                self.faults().iter().map(|(name, fault)| format!("`{name}` {fault}.")).join("\n")
            }
            Some(true) if self.finished().all(|row| row.is_own) => {
                "Only your own rungs finished. They found the same solutions, but may all have lost some.".into()
            }
            Some(true) => format!(
                "The {} rungs that finished found the same solutions.",
                self.finished().count()
            ),
            None => "Too few rungs finished to compare their solutions.".into(),
        }
    }

    /// One object a rung, each of which starts with the fields of `puzzle`.
    #[doc(hidden)]
    pub fn json(&self, puzzle: &Value) -> Vec<Value> {
        let object = |row: &Measurement| {
            let mut object = puzzle.clone();
            object["solver"] = row.name().into();
            object["solutions"] = row.solutions().into();
            object["gave_up"] = row.gave_up().into();
            object["log10_space"] = row.log10_space().into();
            object["visited"] = row.visited().into();
            object["seconds"] = row.seconds().into();
            object["log10_estimated_seconds"] = row.log10_estimate(Quantity::Time).into();
            // A rung that gave up has agreed with nothing.
            object["agree"] = self.agreement().filter(|&agree| !agree || !row.gave_up()).into();
            object["fault"] = self.fault(row).into();
            object
        };
        self.rows.iter().map(object).collect()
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
    let found = match row.solutions() {
        Some(count) => grouped(count),
        None if row.gave_up() => "gave up".into(),
        None => "wrong".into(),
    };
    let time = match row.log10_estimate(Quantity::Time) {
        Some(_) => row.written(Quantity::Time) + " (estimate)",
        None if row.fault().is_some() => "-".into(),
        None => row.written(Quantity::Time),
    };
    let (space, visited) = (row.log10_space().map_or("?".into(), amount), grouped(row.visited()));
    [row.name().into(), space, visited, found, time]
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
