//! Richard Bird's derivation of a Sudoku solver, from one obviously right line:
//! `solve = filter complete . expand . choices`.
//!
//! ```
//! use pearl_derivation::{Grid, choices, complete, expand, prune, stable};
//!
//! let grid: Grid = "1..4 .41. 2..3 .3.1".parse()?;
//! let naive = expand(choices(&grid)).filter(complete);
//! let pruned = expand(stable(prune, choices(&grid))).filter(complete);
//! assert!(naive.eq(pruned));
//! # Ok::<(), pearl_derivation::ParseGridError>(())
//! ```
//!
//! Read `naive.rs`, `pruned.rs` and `search.rs` in that order, each from top to bottom. They have no
//! loops and no mutation, and nothing in them bends for speed. Then read `laws.rs`, which ties each
//! to the one before. `NOTES.md`, at the top of the repository, tells the story.
//!
//! | Command | Runs |
//! |---|---|
//! | `cargo test -p pearl-derivation` | the laws |
//! | `cargo bench --bench derivation` | naive against pruned |

#![warn(missing_docs)]

// What the derivation stands on.
pub mod grid;
pub mod list;
pub mod walk;

// The derivation.
pub mod naive;
pub mod pruned;
pub mod search;
pub mod search_with;

// Its laws, and the cases that they are tried on.
#[cfg(any(test, feature = "cases"))]
pub mod cases;
#[cfg(test)]
mod examples;
#[cfg(test)]
mod laws;
#[cfg(feature = "texts")]
pub mod texts;

pub use grid::{
    Cell, Choices, Digit, Filled, Grid, Matrix, ParseGridError, Row, Shape, ShapeError, View, boxs,
    cols, log10_space, rows,
};
pub use list::{cp, cp_fold, cp_rec, nodups, stable};
pub use naive::{choices, choices_comp, choices_map, complete, expand, solve_naive};
pub use pruned::{prune, prune_by, prune_row, solve_prune, solve_stable};
pub use search::{blocked, expand1, search, search_rec, smallest_open, solve_search};
pub use search_with::{search_nodes, search_with};
