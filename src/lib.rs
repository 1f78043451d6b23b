//! Richard Bird's Sudoku solver, derived from one obviously right line:
//! `solve = filter complete . expand . choices`.
//!
//! ```
//! use sudoku_pearl::{Grid, choices, complete, expand, prune, stable};
//!
//! let grid: Grid = "1..4.41.2..3.3.1".parse()?;
//! let naive = expand(choices(&grid)).filter(complete);
//! let pruned = expand(stable(prune, choices(&grid))).filter(complete);
//! assert!(naive.eq(pruned));
//! # Ok::<(), sudoku_pearl::ParseGridError>(())
//! ```
//!
//! Each rung of the derivation stays runnable, and a law ties it to the one before:
//! [`solve_naive`], [`solve_prune`], [`solve_stable`], [`solve_search`] and [`solve_groups`].
//! `NOTES.md` tells the story, and `docs/ladder.md` shows how to add a [`Rung`] of your own.
//!
//! The library is pure. Its functions take values and return values or lazy iterators, with no
//! I/O, clock, global state or hidden randomness.

#![forbid(unsafe_code)]
// Some crate-private helpers serve only the laws or the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module uses only those in the paragraphs above it. `docs/source.md` is the map.
mod list;
mod packed;
mod random;
mod walk;

mod budget;
mod grid;

mod derivation;
mod outcome;

// `rules` also gives the engine's `Rules` its public path.
pub mod rules;

mod engine;

pub mod cover;
pub mod lanes;
pub mod techniques;

mod solve;

pub mod text;

#[cfg(feature = "laws")]
mod calc;
#[cfg(feature = "laws")]
pub mod laws;
#[cfg(feature = "report")]
pub mod report;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "web")]
mod web;

pub use budget::{Budget, GaveUp};
pub use derivation::naive::{choices, choices_comp, choices_map, complete, expand, solve_naive};
pub use derivation::pruned::{prune, prune_by, prune_row, solve_prune, solve_stable};
pub use derivation::search::{blocked, expand1, search, search_rec, smallest_open, solve_search};
pub use engine::solve_groups;
pub use grid::{
    Cell, Choices, Digit, Filled, Grid, Matrix, ParseGridError, Row, Shape, ShapeError, View, boxs,
    cols, log10_space, rows,
};
pub use list::{cp, cp_fold, cp_rec, nodups, stable};
pub use outcome::Outcome;
pub use solve::generate::{GenerateError, Generator, Reduced, Symmetry};
pub use solve::{ParseSolverError, Rung, Solver, Unsupported, search_nodes, search_with};
pub use text::matrix::{ParseMatrixError, parse_choices};

/// The Rust blocks of the documents run as doctests.
#[cfg(all(doctest, feature = "laws"))]
mod documents {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../NOTES.md")]
    struct Notes;
    #[doc = include_str!("../docs/rules.md")]
    struct Rules;
    #[doc = include_str!("../docs/cover.md")]
    struct Cover;
    #[doc = include_str!("../docs/techniques.md")]
    struct Techniques;
    #[doc = include_str!("../docs/reasons.md")]
    struct Reasons;
    #[cfg(feature = "report")]
    #[doc = include_str!("../docs/ladder.md")]
    struct Ladder;
}
