//! What makes a function a search: it finds every solution, once, and nothing else.

use itertools::Itertools;
use pearl_derivation::cases::{Midgame, oracle};
use pearl_derivation::grid::{Choices, Filled, Matrix};

use crate::runner::{Config, Report, run};
use crate::show::Show;
use crate::verdict::{Verdict, require, told_if};

/// A case with more solutions than this is passed over: the search might never finish it.
const MOST_SOLUTIONS: usize = 40;

/// Checks your own search against the law `search ~ filter complete . expand`.
///
/// The cases are [`Midgame`]s. One tells if it has a solution and an open cell.
///
/// ```
/// # use pearl_check::runner::Config;
/// # use pearl_check::search::check_search;
/// # use pearl_derivation::search;
/// assert!(check_search(|m| search(m.clone()), Config::default()).ok());
///
/// let report = check_search(|m| search(m.clone()).take(1), Config::default());
/// assert!(report.to_string().contains("It misses the solution"));
/// ```
pub fn check_search<Found: IntoIterator<Item = Filled>>(
    search: impl Fn(&Matrix<Choices>) -> Found,
    config: Config,
) -> Report {
    run(config.inputs(), |Midgame(m)| is_a_search(&search, m))
}

/// The law of [`check_search`], on one matrix.
pub fn is_a_search<Found: IntoIterator<Item = Filled>>(
    search: impl Fn(&Matrix<Choices>) -> Found,
    m: &Matrix<Choices>,
) -> Verdict {
    let all = oracle::solutions(m, MOST_SOLUTIONS + 1).filter(|all| all.len() <= MOST_SOLUTIONS);
    let Some(all) = all else { return told_if(false) };
    // One too many is enough to convict it, and a wrong search may be endless.
    let found = search(m).into_iter().take(all.len() + 1).collect_vec();
    let none = |culprit: Option<&Filled>, fault: &str| {
        require(culprit.is_none(), || format!("{fault}: {}", culprit.cloned().show()))
    };
    none(found.iter().find(|grid| !all.contains(grid)), "It finds what is no solution of m")?;
    none(found.iter().duplicates().next(), "It finds a solution twice")?;
    none(all.iter().find(|grid| !found.contains(grid)), "It misses the solution")?;
    told_if(!all.is_empty() && m.cells().any(|cell| cell.len() > 1))
}
