//! Human techniques, as prunes that say why.
//!
//! A [`Technique`] finds [`Deduction`]s in a [`Position`]. Each keeps every solution, so applying the
//! easiest until there is none is `stable` with a record: [`Position::path`].
//!
//! ```
//! use sudoku_pearl::rules::Rules;
//! use sudoku_pearl::techniques::{Level, Position, Technique};
//! use sudoku_pearl::{Grid, choices};
//!
//! let grid: Grid = "1..4.41.2..3.3.1".parse()?;
//! let position = Position::new(&Rules::classic(grid.shape()), &choices(&grid))?;
//! let steps: Vec<_> = position.path(Technique::ALL).map(|(step, _)| step).collect();
//! assert_eq!(steps[0].to_string(), "r2c4=2: it is the last empty cell of column 4");
//! assert_eq!(position.difficulty().level, Level::Easy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod basics;
mod chains;
mod check;
mod cited;
mod clues;
mod deduction;
mod forcing;
mod graph;
mod ladder;
mod layout;
mod links;
mod marks;
mod nested;
mod path;
mod position;
mod queries;
mod reason;
mod sentence;
mod sets;
mod shapes;
mod subsets;
mod survey;
mod technique;
mod told;
mod totals;
mod trial;
mod uniqueness;

pub use check::Unjustified;
pub use deduction::Deduction;
pub use path::{Difficulty, Limit};
pub use position::Position;
pub use queries::WhatIf;
pub use reason::{Branch, Candidate, Inference, Link, Need, Owner, Reason};
pub use technique::{Level, ParseTechniqueError, Rating, Technique};
