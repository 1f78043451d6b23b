//! What one rung did on one puzzle, and what may be said of that.

use pearl_derivation::grid::{Choices, Matrix};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Unsupported};

use super::numbers::{amount, duration, grouped, rough_duration};
pub use super::timing::{Clock, Limit};
use super::timing::{End, Run, timed};

/// What a sweep's table or plot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Quantity {
    /// The time to find every solution
    Time,
    /// The grids or nodes visited, which are the same on any machine
    Visits,
}

/// What one rung did on one puzzle.
#[derive(Clone, Debug)]
pub struct Measurement {
    name: String,
    log10_space: Option<f64>,
    pub(super) enumerates: bool,
    pub(super) is_own: bool,
    pub(super) run: Run,
}

/// Runs a rung until it has found every solution or reached the limit.
pub fn measure(
    rung: &Rung,
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
    clock: Clock,
) -> Result<Measurement, Unsupported> {
    let run = timed(rung, rules, marks, limit, clock)?;
    let (name, log10_space) = (rung.name().into(), rung.log10_space(rules, marks));
    Ok(Measurement { name, log10_space, enumerates: rung.enumerates(), is_own: rung.is_own(), run })
}

/// A rate from fewer grids than this is mostly the cost of starting.
const FEWEST_FOR_A_RATE: u64 = 1000;

impl Measurement {
    /// The name of the rung.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The [search space](pearl_derivation::log10_space) once it had pruned without a guess, if that is known.
    pub fn log10_space(&self) -> Option<f64> {
        self.log10_space
    }

    /// The grids or nodes that it visited.
    pub fn visited(&self) -> u64 {
        self.run.visited
    }

    /// How long it ran.
    pub fn seconds(&self) -> f64 {
        self.run.seconds
    }

    /// How many solutions it found, unless it gave up or was [wrong](Measurement::fault).
    pub fn solutions(&self) -> Option<u64> {
        (self.run.end == End::Finished).then_some(self.run.found.count)
    }

    /// Whether it reached the limit.
    pub fn gave_up(&self) -> bool {
        self.run.end == End::GaveUp
    }

    /// What was wrong, if a rung of your own gave a grid that is no solution, or gave one twice.
    pub fn fault(&self) -> Option<&str> {
        if let End::Wrong(fault) = &self.run.end { Some(fault) } else { None }
    }

    pub(super) fn log10_spent(&self, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Time => self.seconds().log10(),
            Quantity::Visits => (self.visited() as f64).log10(),
        }
    }

    /// What a rung that gave up would need to finish, which may be too large for a float.
    ///
    /// Only a rung that enumerates has an estimate, since the length of its list is known. The part
    /// of a tree that a search has seen says little of the rest, and can be wrong by millions of times.
    pub(super) fn log10_estimate(&self, quantity: Quantity) -> Option<f64> {
        let has_rate = quantity == Quantity::Visits || self.visited() >= FEWEST_FOR_A_RATE;
        let log10_space =
            self.log10_space.filter(|_| self.gave_up() && self.enumerates && has_rate)?;
        let log10_each = self.log10_spent(quantity) - self.log10_spent(Quantity::Visits);
        Some(log10_each + log10_space).filter(|log10| log10.is_finite())
    }

    /// The quantity as a table shows it: after `~` if it is an estimate, and `>` if it is a lower bound.
    pub(super) fn written(&self, quantity: Quantity) -> String {
        let spent = match quantity {
            Quantity::Time => duration(self.log10_spent(quantity)),
            Quantity::Visits => grouped(self.visited()),
        };
        match (&self.run.end, self.log10_estimate(quantity)) {
            (End::Finished, _) => spent,
            (End::Wrong(_), _) => "wrong".into(),
            (End::GaveUp, None) => format!(">{spent}"),
            (End::GaveUp, Some(log10)) if quantity == Quantity::Time => {
                format!("~{}", rough_duration(log10))
            }
            (End::GaveUp, Some(log10)) => format!("~{}", amount(log10)),
        }
    }
}
