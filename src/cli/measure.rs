//! Timing one rung on one puzzle, and writing very large and very small numbers.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use crate::grid::log10_space;
use crate::rules::Rules;
use crate::walk::with_share_done;
use crate::{Choices, Matrix, Solver, Unsupported};

/// When a rung is stopped.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Visits(u64),
    Time(Duration),
}

#[derive(Clone, Copy)]
pub(super) struct Measurement {
    pub solver: Solver,
    pub log10_space: f64,
    pub visited: u64,
    pub seconds: f64,
    pub end: End,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// The fingerprint is the same for the same solutions in any order.
    Finished { solutions: u64, fingerprint: u64 },
    /// With the extrapolated time to finish, which may be too large for a float.
    GaveUp { log10_seconds: Option<f64> },
}

/// The best of a few runs, if they are quick enough for a cold cache to matter.
pub(super) fn measure(
    solver: Solver,
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
) -> Result<Measurement, Unsupported> {
    let first = run(solver, rules, marks, limit)?;
    let again = if first.seconds < 0.005 { 9 } else { 0 };
    (0..again).try_fold(first, |best, _| {
        let next = run(solver, rules, marks, limit)?;
        Ok(if next.seconds < best.seconds { next } else { best })
    })
}

fn run(
    solver: Solver,
    rules: &Rules,
    marks: &Matrix<Choices>,
    limit: Limit,
) -> Result<Measurement, Unsupported> {
    let start = Instant::now();
    let (mut visited, mut solutions, mut fingerprint) = (0u64, 0, 0u64);
    let (mut share, mut stopped) = (0.0, false);
    for (visit, done) in with_share_done(solver.visits(rules, marks)?) {
        stopped = match limit {
            Limit::Visits(most) => visited >= most,
            Limit::Time(most) => visited % 32 == 31 && start.elapsed() > most,
        };
        if stopped {
            break;
        }
        (visited, share) = (visited + 1, done);
        if let Some(digits) = visit.answer() {
            let mut hasher = DefaultHasher::new();
            digits.hash(&mut hasher);
            (solutions, fingerprint) = (solutions + 1, fingerprint.wrapping_add(hasher.finish()));
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    let log10_space = log10_space(&solver.leaves(rules, marks));
    let log10_share = match solver.enumerates() {
        true => (visited as f64).log10() - log10_space,
        false => share.log10(),
    };
    let log10_seconds = Some(seconds.log10() - log10_share).filter(|it| it.is_finite());
    let end = if stopped {
        End::GaveUp { log10_seconds }
    } else {
        End::Finished { solutions, fingerprint }
    };
    Ok(Measurement { solver, log10_space, visited, seconds, end })
}

/// A count from its logarithm: exact while it is small.
pub(super) fn amount(log10: f64) -> String {
    match log10 < 7.0 {
        true => grouped(10f64.powf(log10).round() as u64),
        false => format!("10^{log10:.1}"),
    }
}

/// `1234567` as `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A time, from the logarithm of its seconds, in a unit that suits it.
pub(super) fn duration(log10_seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    const UNITS: [(f64, &str); 6] = [
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "min"),
        (1.0, "s"),
        (1e-3, "ms"),
    ];
    let fitting = UNITS.into_iter().find(|(size, _)| log10_seconds >= size.log10());
    let (size, unit) = fitting.unwrap_or((1e-6, "µs"));
    match log10_seconds - size.log10() {
        log10 if log10 < 1.0 => format!("{:.1} {unit}", 10f64.powf(log10)),
        log10 => format!("{} {unit}", amount(log10)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!(amount(59_049f64.log10()), "59,049");
        assert_eq!(amount(f64::NEG_INFINITY), "0");
        assert_eq!(amount(44.85), "10^44.9");
        assert_eq!(duration(0.0025f64.log10()), "2.5 ms");
        assert_eq!(duration(900.0), "10^892.5 years");
    }
}
