//! Running one rung against the clock, again if the first timing cannot be trusted.

use std::time::Duration;

use pearl_derivation::grid::Marks;
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Unsupported};

use super::solutions::{Digest, Referee};

/// When a rung is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After this many grids or nodes.
    Visits(u64),
    /// Soon after the clock has gone this far.
    Time(Duration),
}

/// The time since some fixed moment.
#[derive(Clone, Copy)]
pub enum Clock<'a> {
    Fine(&'a dyn Fn() -> Duration),
    /// A browser's, which ticks only every tenth of a millisecond, or every millisecond.
    Coarse(&'a dyn Fn() -> Duration),
}

/// What came of one run.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub visited: u64,
    pub seconds: f64,
    /// The solutions so far.
    pub found: Digest,
    pub end: End,
    /// The longest time between two readings of the clock.
    longest_gap: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    Finished,
    GaveUp,
    /// It gave what is no solution, for this reason.
    Wrong(String),
}

/// A run of fewer seconds than this is always repeated, since the cache was cold.
const QUICK: f64 = 0.005;

/// A run of more seconds than this is never repeated. A disturbance is a small part of it.
const SLOW: f64 = 2.0;

/// How many visits go by between readings of the clock, which can cost more than a visit.
const CLOCK_EVERY: u64 = 32;

/// The best of as many runs as it takes to trust the time.
pub(super) fn timed(
    rung: &Rung,
    rules: &Rules,
    marks: &Marks,
    limit: Limit,
    clock: Clock,
) -> Result<Run, Unsupported> {
    let (Clock::Fine(now) | Clock::Coarse(now)) = clock;
    let once = || run(rung, rules, marks, limit, now);
    let first = once()?;
    match (clock, &first.end) {
        (_, End::Wrong(_)) => Ok(first),
        (Clock::Coarse(_), End::Finished) if first.seconds < 10.0 * QUICK => {
            Ok(Run { seconds: best_batch(&once, now)?, ..first })
        }
        _ => retaken(first, &once),
    }
}

type Once<'a> = &'a dyn Fn() -> Result<Run, Unsupported>;

/// Runs again until the two best runs agree within a fifth, at least five times if they are quick.
fn retaken(first: Run, once: Once) -> Result<Run, Unsupported> {
    // A run that gave up is long, and so shows within itself whether it was held up.
    let is_steady = |run: &Run| run.end == End::GaveUp && 4.0 * run.longest_gap <= run.seconds;
    if first.seconds > SLOW || (is_steady(&first) && first.seconds >= QUICK) {
        return Ok(first);
    }
    let (mut best, mut second) = (first, f64::INFINITY);
    for runs in 2..=10 {
        let next = once()?;
        let [old, new] = [&best, &next].map(|run| run.seconds / run.visited.max(1) as f64);
        second = second.min(old.max(new));
        if next.end == End::Finished && best.end != End::Finished
            || new < old && next.end == best.end
        {
            best = next;
        }
        let is_confirmed = second <= 1.2 * old.min(new) || is_steady(&best);
        let (least, most) = if best.seconds < QUICK { (5, 10) } else { (2, 4) };
        if runs >= most || (runs >= least && is_confirmed) {
            break;
        }
    }
    Ok(best)
}

/// The mean time of a run, in the best of three batches that are each long enough for a coarse clock.
fn best_batch(once: Once, now: &dyn Fn() -> Duration) -> Result<f64, Unsupported> {
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let (start, mut runs, mut seconds) = (now(), 0.0, 0.0);
        while seconds < QUICK {
            once()?;
            runs += 1.0;
            seconds = now().saturating_sub(start).as_secs_f64();
        }
        best = best.min(seconds / runs);
    }
    Ok(best)
}

fn run(
    rung: &Rung,
    rules: &Rules,
    marks: &Marks,
    limit: Limit,
    clock: &dyn Fn() -> Duration,
) -> Result<Run, Unsupported> {
    // Our own rungs have laws, and checking each of their solutions would double some of their times.
    let mut referee = rung.is_own().then(|| Referee::new(marks));
    let found = Digest::default();
    let mut run = Run { visited: 0, seconds: 0.0, found, end: End::Finished, longest_gap: 0.0 };
    let start = clock();
    let read_clock = |run: &mut Run| {
        let seconds = clock().saturating_sub(start).as_secs_f64();
        run.longest_gap = run.longest_gap.max(seconds - run.seconds);
        run.seconds = seconds;
    };
    for visit in rung.visits(rules, marks)? {
        if (run.visited + 1).is_multiple_of(CLOCK_EVERY) {
            read_clock(&mut run);
        }
        let is_over = match limit {
            Limit::Visits(most) => run.visited >= most,
            Limit::Time(most) => run.seconds > most.as_secs_f64(),
        };
        if is_over {
            run.end = End::GaveUp;
            break;
        }
        run.visited += 1;
        let Some(grid) = visit.answer() else { continue };
        if let Some(Err(fault)) = referee.as_mut().map(|referee| referee.check(&grid)) {
            run.end = End::Wrong(fault);
            break;
        }
        run.found = run.found.with(&grid);
    }
    read_clock(&mut run);
    Ok(run)
}
