//! Rules as plain values.
//!
//! A [`Constraint`] says what is allowed. [`Rules`] is a constraint prepared for one box shape.
//!
//! ```
//! use sudoku_pearl::rules::{Classic, Relative, Rules};
//! use sudoku_pearl::{Grid, Shape};
//!
//! let miracle = vec![Relative::knights_move(), Relative::kings_move(), Relative::non_consecutive()];
//! let rules = Rules::new(Shape::CLASSIC, (Classic, miracle))?;
//! let grid: Grid = format!("{:.>39}{:.>13}{:.>29}", 1, 2, "").parse()?;
//! assert_eq!(rules.solve(&grid)?.count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clash;
mod clue;
mod constraint;
mod custom;
mod fact;
mod parts;
mod propagator;
pub(crate) mod prunes;
mod regions;
mod relative;
mod units;

pub use clash::Clash;
pub use clue::{Clue, Edge, Mark};
pub use constraint::Constraint;
pub use custom::{Custom, support};
pub use parts::{Group, GroupName, Pair, Relation};
pub use propagator::Propagator;
pub use regions::{Regions, RegionsError};
pub use relative::Relative;
pub use units::{Blocks, Classic, Columns, Diagonals, Rows};

pub(crate) use constraint::{clues, unlisted_parts};
pub(crate) use fact::Prepared;

// Only its public path is here. Nothing in this folder uses the engine.
pub use crate::engine::{Rules, RulesError};
