//! The laws that tie each rung to the one before, as QuickCheck properties.
//!
//! `cargo test` and `pearl laws` both run the list that [`all`] returns.
//!
//! ```
//! use sudoku_pearl::laws::{self, Config};
//!
//! let law = laws::all().into_iter().find(|law| law.name() == "naive-stable").unwrap();
//! assert!(law.check(Config::default()).ok());
//! ```
//!
//! For your own code there are [`check_prune`], [`check_search`] and [`check_constraint`], and
//! [`Law::new`] states any other law over the generators: [`Case`], [`Midgame`], [`FewBlanks`],
//! [`ManyBlanks`] and [`Factors`]. [`check_equations`] takes laws and calculations as text.

// Each module uses only those above it.
mod show;

mod verdict;

mod runner;

mod cases;

pub(crate) mod equations;
mod own;

mod proofs;

pub(crate) mod chapters;

#[doc(hidden)]
pub mod probes;

pub use cases::{Case, Factors, FewBlanks, ManyBlanks, Midgame};
pub use chapters::{Chapter, all};
pub use equations::{Finding, Standing, check_equations};
pub use own::{ConstraintReport, PruneReport, check_constraint, check_prune, check_search};
pub use runner::{Config, Evidence, Expect, Law, Mix, Report};
pub use show::Show;
pub use verdict::{Passed, Verdict, equal, require, same_items, told_if};
