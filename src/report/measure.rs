//! Timing one rung on one puzzle.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use pearl_derivation::grid::{Choices, Matrix};
use pearl_derivation::walk::Step;
use pearl_solvers::budget::with_share_done;
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Unsupported};

use super::numbers::{amount, duration, grouped};

/// When a rung is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After this many grids or nodes.
    Visits(u64),
    /// Soon after the clock has gone this far.
    Time(Duration),
}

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
    run: Run,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    visited: u64,
    seconds: f64,
    progress: Progress,
}

/// How far a run got.
#[derive(Clone, Copy, Debug)]
enum Progress {
    Finished(Digest),
    /// Partway through a tree, of which about this share is done.
    InTree(f64),
    /// Partway through a list of grids, which is as long as the search space.
    InList,
}

/// A digest of some solutions, which is the same whatever their order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Digest {
    count: u64,
    fingerprint: u64,
}

impl Digest {
    fn with(self, solution: impl Hash) -> Digest {
        let mut hasher = DefaultHasher::new();
        solution.hash(&mut hasher);
        Digest {
            count: self.count + 1,
            fingerprint: self.fingerprint.wrapping_add(hasher.finish()),
        }
    }
}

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

    /// How many solutions it found, unless it gave up.
    pub fn solutions(&self) -> Option<u64> {
        self.found().map(|found| found.count)
    }

    pub(super) fn found(&self) -> Option<Digest> {
        match self.run.progress {
            Progress::Finished(found) => Some(found),
            Progress::InTree(_) | Progress::InList => None,
        }
    }

    pub(super) fn log10_spent(&self, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Time => self.seconds().log10(),
            Quantity::Visits => (self.visited() as f64).log10(),
        }
    }

    /// What a rung that gave up would need to finish, which may be too large for a float.
    pub(super) fn log10_estimate(&self, quantity: Quantity) -> Option<f64> {
        let log10_share = match self.run.progress {
            Progress::Finished(_) => return None,
            Progress::InTree(share) => share.log10(),
            Progress::InList => self.log10_spent(Quantity::Visits) - self.log10_space?,
        };
        Some(self.log10_spent(quantity) - log10_share).filter(|log10| log10.is_finite())
    }

    /// The quantity as a table shows it, after a `~` if it is an estimate.
    pub(super) fn written(&self, quantity: Quantity) -> String {
        match (self.found(), self.log10_estimate(quantity), quantity) {
            (Some(_), _, Quantity::Time) => duration(self.log10_spent(quantity)),
            (Some(_), _, Quantity::Visits) => grouped(self.visited()),
            (None, Some(log10), Quantity::Time) => format!("~{}", duration(log10)),
            (None, Some(log10), Quantity::Visits) => format!("~{}", amount(log10)),
            (None, None, _) => "~?".into(),
        }
    }
}

/// The time since some fixed moment.
#[derive(Clone, Copy)]
pub enum Clock<'a> {
    Fine(&'a dyn Fn() -> Duration),
    /// A browser's, which ticks only every tenth of a millisecond, or every millisecond.
    Coarse(&'a dyn Fn() -> Duration),
}

/// A run of fewer seconds than this is repeated, since the cache was cold.
const QUICK: f64 = 0.005;

/// How many visits go by between readings of the clock, which can cost more than a visit.
const CLOCK_EVERY: u64 = 32;

/// The best of ten runs, if they are quick. By a coarse clock it is the best of three batches.
pub fn measure(
    rung: &Rung,
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
    clock: Clock,
) -> Result<Measurement, Unsupported> {
    let (Clock::Fine(now) | Clock::Coarse(now)) = clock;
    let once = || run(rung, rules, marks, limit, now);
    let mut best = once()?;
    match clock {
        Clock::Fine(_) if best.seconds < QUICK => {
            for _ in 1..10 {
                let next = once()?;
                if next.seconds < best.seconds {
                    best = next;
                }
            }
        }
        // A browser also compiles each function when it is first called, so the first run is dropped.
        Clock::Coarse(_) if best.seconds < 10.0 * QUICK => {
            best.seconds = f64::INFINITY;
            for _ in 0..3 {
                let (start, mut runs, mut seconds) = (now(), 0.0, 0.0);
                while seconds < QUICK {
                    once()?;
                    runs += 1.0;
                    seconds = now().saturating_sub(start).as_secs_f64();
                }
                best.seconds = best.seconds.min(seconds / runs);
            }
        }
        _ => {}
    }
    Ok(Measurement {
        name: rung.name().into(),
        log10_space: rung.log10_space(rules, marks),
        run: best,
    })
}

fn run(
    rung: &Rung,
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
    clock: &dyn Fn() -> Duration,
) -> Result<Run, Unsupported> {
    let start = clock();
    let elapsed = || clock().saturating_sub(start);
    let (mut visited, mut found, mut progress) = (0u64, Digest::default(), Progress::InList);
    for (visit, done) in with_share_done(rung.visits(rules, marks)?) {
        let stopped = match limit {
            Limit::Visits(most) => visited >= most,
            Limit::Time(most) => (visited + 1) % CLOCK_EVERY == 0 && elapsed() > most,
        };
        if stopped {
            return Ok(Run { visited, seconds: elapsed().as_secs_f64(), progress });
        }
        visited += 1;
        if visit.depth > 0 || matches!(visit.step, Step::Split(_)) {
            progress = Progress::InTree(done);
        }
        if let Some(solution) = visit.answer() {
            found = found.with(solution);
        }
    }
    Ok(Run { visited, seconds: elapsed().as_secs_f64(), progress: Progress::Finished(found) })
}
