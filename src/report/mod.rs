//! Rungs side by side: a table, a sweep with its plots, and a page that steps through a trace.
//!
//! Values go in and text comes out. Even the clock is an argument: any function that gives the time
//! since some fixed moment. `docs/ladder.md` shows each of them with a rung of your own.
//!
//! ```
//! use sudoku_pearl::report::{Limit, compare};
//! use sudoku_pearl::rules::Rules;
//! use sudoku_pearl::{Rung, Solver, choices, prune_by, rows};
//!
//! let marks = choices(&"1..4.41.2..3.3.1".parse()?);
//! let rungs = [Solver::Prune.into(), Rung::expanding("rows only", |m| prune_by(rows, m))];
//! let (rules, start) = (Rules::classic(marks.shape()), std::time::Instant::now());
//! let table = compare(&rungs, &rules, &marks, Limit::Visits(1000), || start.elapsed())?;
//! println!("{table}");
//! assert!(table.agree());
//! assert_eq!(table.rows()[1].visited(), 256);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
pub(crate) mod answers;
mod captions;
pub(crate) mod comparison;
#[cfg(feature = "laws")]
pub(crate) mod equations;
pub(crate) mod explanation;
pub(crate) mod frames;
#[cfg(feature = "cli")]
pub(crate) mod laws;
pub(crate) mod measure;
pub(crate) mod numbers;
pub(crate) mod page;
mod plot;
#[cfg(feature = "laws")]
pub(crate) mod race;
pub(crate) mod reasons;
pub(crate) mod slides;
pub(crate) mod steps;
pub(crate) mod sweep;
pub(crate) mod unsolved;

pub use comparison::{Comparison, compare};
pub use measure::{Limit, Measurement, Quantity};
pub use slides::trace_page;
pub use sweep::{Sweep, SweepError, sweep};
