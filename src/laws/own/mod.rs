//! Checks for a prune, a search or a constraint of your own.

mod constraint;
mod propagators;
pub(super) mod prune;
pub(super) mod search;

pub use constraint::{ConstraintReport, check_constraint};
pub(super) use prune::keeps_each;
pub use prune::{PruneReport, check_prune};
pub use search::check_search;

use std::fmt;

use super::runner::Report;

/// Each part by its name. One fault often fails several, and is drawn only for the first.
fn write_parts(f: &mut fmt::Formatter<'_>, parts: &[(&str, &Report)]) -> fmt::Result {
    parts.iter().enumerate().try_for_each(|(index, (name, report))| {
        let is_same = |(_, other): &(_, &Report)| other.fault() == report.fault();
        match !report.ok() && report.cases > 0 && parts[..index].iter().any(is_same) {
            true => writeln!(f, "{name}: NO, as above"),
            false => write!(f, "{name}: {report}"),
        }
    })
}
