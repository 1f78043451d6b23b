//! Exact cover: choose actions so that each requirement is met just as often as it asks.
//!
//! The specification is `filter exact . subsets` ([`Problem::solutions_naive`]), and its refinement
//! is Knuth's Algorithm X ([`Problem::solutions`]), with no mutable links and nothing to undo.
//!
//! ```
//! use itertools::iproduct;
//! use sudoku_pearl::cover::Builder;
//!
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! enum Requirement {
//!     CellCovered(u8, u8),
//!     RowCovered(u8, char),
//!     ColumnCovered(u8, char),
//!     BoxCovered(u8, char),
//! }
//! use Requirement::*;
//!
//! let meets = |(row, col, digit)| {
//!     let block = row / 2 * 2 + col / 2;
//!     [CellCovered(row, col), RowCovered(row, digit), ColumnCovered(col, digit), BoxCovered(block, digit)]
//! };
//! let actions = iproduct!(0..4, 0..4, '1'..='4');
//! let sudoku = Builder::new()
//!     .exactly_once(actions.clone().flat_map(meets))
//!     .actions(actions.map(|action| (action, meets(action))))
//!     .build()?;
//!
//! assert_eq!(sudoku.count(), 288);
//! assert!(sudoku.solutions().any(|solution| solution.contains(&&(0, 0, '4'))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
pub(crate) mod dense;
pub(crate) mod models;
pub(crate) mod naive;
mod problem;
pub(crate) mod search;
pub(crate) mod sparse;
pub(crate) mod table;

pub use builder::{BuildError, Builder, Use};
pub use problem::{ParsePartError, Part, Problem};

pub(crate) use problem::tallied;
