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

#![warn(missing_docs)]

// The derivation, the solvers and the formats are crates of their own. `docs/source.md` is the map.
pub use pearl_derivation::{
    Cell, Choices, Digit, Filled, Grid, Matrix, ParseGridError, Row, Shape, ShapeError, View,
    blocked, boxs, choices, choices_comp, choices_map, cols, complete, cp, cp_fold, cp_rec, expand,
    expand1, log10_space, nodups, prune, prune_by, prune_row, rows, search_nodes, search_rec,
    smallest_open, solve_naive, solve_prune, solve_search, solve_stable, stable,
};
pub use pearl_derivation::{search::search, search_with::search_with};
pub use pearl_formats::matrix::{ParseMatrixError, parse_choices};
pub use pearl_solvers::budget::{Budget, GaveUp};
pub use pearl_solvers::engine::solve_groups;
pub use pearl_solvers::outcome::Outcome;
pub use pearl_solvers::solve::generate::{GenerateError, Generator, Reduced, Symmetry};
pub use pearl_solvers::solve::{ParseSolverError, Rung, Solver, Unsupported};

pub mod rules {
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

    pub use pearl_solvers::engine::{Rules, RulesError};
    pub use pearl_solvers::rules::{
        Blocks, Clash, Classic, Clue, Columns, Constraint, Custom, Diagonals, Edge, Group,
        GroupName, Mark, Pair, Propagator, Regions, RegionsError, Relation, Relative, Rows,
        support,
    };
}

pub mod cover {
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

    pub use pearl_solvers::cover::{BuildError, Builder, ParsePartError, Part, Problem, Use};
}

pub mod lanes {
    //! The last rung: Bird's matrix, with each cell holding the choices of many puzzles at once.
    //!
    //! Pruning is the same bit operations whatever the puzzle, so one vector instruction does a step of it
    //! for all its *lanes*: 32 with AVX-512, and otherwise 16.
    //! Each lane searches by itself, and takes the next puzzle when it is done.
    //! It is for classic 9x9 puzzles, many at a time.
    //!
    //! ```
    //! use sudoku_pearl::Outcome;
    //! use sudoku_pearl::lanes::{Packed, solve_lanes};
    //!
    //! let puzzles = [format!("{:.<81}", "11"), format!("{:.<81}", "12")];
    //! let packed = puzzles.iter().filter_map(|line| Packed::new(&line.parse().ok()?));
    //! let outcomes: Vec<_> = solve_lanes(packed).collect();
    //! assert!(matches!(outcomes[..], [Outcome::None, Outcome::Multiple(_)]));
    //! # Ok::<(), sudoku_pearl::ParseGridError>(())
    //! ```

    pub use pearl_solvers::lanes::{Packed, count_lanes, solve_lanes};
}

pub mod techniques {
    //! Human techniques, as prunes that say why.
    //!
    //! A [`Technique`] finds [`Deduction`]s in a [`Position`]. Each keeps every solution, so applying the
    //! easiest until there is none is `stable` with a record: [`Position::path`]. The why is a [`Reason`],
    //! which [`Position::check`] accepts or rejects without knowing any technique.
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
    //! assert_eq!(position.check(steps[0].inference()), Ok(()));
    //! assert_eq!(position.difficulty().level, Level::Easy);
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use pearl_solvers::techniques::{
        Branch, Candidate, Deduction, Difficulty, Inference, Level, Limit, Link, Need, Owner,
        ParseTechniqueError, Position, Rating, Reason, Technique, Unjustified, WhatIf,
    };
}

/// Reading and writing puzzles as text.
pub mod text {
    pub use pearl_formats::read::read;
    pub use pearl_formats::{Form, IssError, Layout, Puzzle, ReadError, ReadOptions, read_chunks};
}

#[cfg(feature = "laws")]
pub mod laws {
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

    pub use pearl_calc::checking::{Definitions, Finding, Standing, check_equations};
    pub use pearl_check::prune::{PruneReport, check_prune};
    pub use pearl_check::runner::{Config, Evidence, Expect, Law, Mix, Report};
    pub use pearl_check::search::check_search;
    pub use pearl_check::show::Show;
    pub use pearl_check::verdict::{Passed, Verdict, equal, require, same_items, told_if};
    pub use pearl_derivation::cases::{Case, Factors, FewBlanks, ManyBlanks, Midgame};
    pub use pearl_laws::chapters::{Chapter, all};
    pub use pearl_laws::own::{ConstraintReport, check_constraint};
}

#[cfg(feature = "report")]
pub mod report {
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

    pub use pearl_report::comparison::{Comparison, compare};
    pub use pearl_report::measure::{Limit, Measurement, Quantity};
    pub use pearl_report::slides::trace_page;
    pub use pearl_report::sweep::{Sweep, SweepError, sweep};
}

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "web")]
mod web;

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
