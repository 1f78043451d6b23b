//! Choosing a rung by name, and running it within a budget.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Digit, Filled, Marks, Matrix, Shape};
use pearl_derivation::list::stable;
use pearl_derivation::naive::{complete, expand};
use pearl_derivation::pruned::prune;
use pearl_derivation::search;
use pearl_derivation::walk::{Step, Visit, walk};

use crate::budget::{Budget, GaveUp};
use crate::cover::models::sudoku::sudoku;
use crate::engine::{self, Rules, RulesError};
use crate::lanes::fallback;
use crate::lanes::search::{self as lanes, narrowed, widened};
use crate::outcome::{Outcome, Tally};

/// A rung of the ladder.
///
/// ```
/// # use pearl_solvers::engine::Rules;
/// # use pearl_solvers::budget::Budget;
/// # use pearl_derivation::{Grid, Shape, choices};
/// # use pearl_solvers::outcome::Outcome;
/// # use pearl_solvers::solve::Solver;
/// let rules = Rules::classic(Shape::CLASSIC);
/// let blank = choices(&Grid::blank(Shape::CLASSIC));
/// let budget = Budget::visits(1000);
/// assert!(matches!(Solver::Naive.outcome(&rules, &blank, budget)?, Outcome::GaveUp));
/// assert!(matches!(Solver::Search.outcome(&rules, &blank, budget)?, Outcome::Multiple(_)));
/// # Ok::<(), pearl_solvers::solve::Unsupported>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// `filter complete . expand . choices`
    Naive,
    /// `filter complete . expand . prune . choices`
    Prune,
    /// `filter complete . expand . stable prune . choices`
    Stable,
    /// Prune, split the smallest open cell, and repeat.
    Search,
    /// `search` for any rules, with hidden singles and locked candidates.
    Groups,
    /// The triad prune. It is fastest on many puzzles at once: see [`lanes`](crate::lanes).
    Lanes,
    /// Algorithm X, on the puzzle as an exact cover problem.
    Cover,
}

/// A solver cannot take this puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// The rung knows only rows, columns and boxes.
    #[error("the {0} solver knows only rows, columns and boxes; the groups solver takes any rules")]
    Rules(Solver),
    /// The lanes are nine bits by 81 cells.
    #[error("the lanes solver takes only 9x9 puzzles with 3x3 boxes")]
    Size,
    /// Exact cover needs the rules as groups and pairs, and not too many of them.
    #[error(
        "the cover solver takes only groups and pairs of cells, and not too many; the groups solver takes any rules"
    )]
    Unlisted,
    /// The rung has no matrix of choices to show at each step.
    #[error("the {0} solver cannot be traced; the first five rungs can")]
    Trace(Solver),
    /// The [`Rung`](super::Rung) of this name knows only rows, columns and boxes.
    #[error("the {0} rung knows only rows, columns and boxes")]
    OwnRules(String),
    /// The [`Rung`](super::Rung) of this name has no matrix of choices to show at each step.
    #[error("the {0} rung cannot be traced")]
    OwnTrace(String),
    /// The puzzle does not fit the rules.
    #[error(transparent)]
    Fit(#[from] RulesError),
}

/// No solver has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solvers are {}", Solver::ALL.iter().join(", "))]
#[non_exhaustive]
pub struct ParseSolverError;

/// A solution's digits in reading order: much cheaper to make than a persistent matrix.
pub type Flat = Vec<Digit>;

/// Each grid or node that a solver visits.
pub type Visits = Box<dyn Iterator<Item = Visit<Flat>>>;

/// What a search in Bird's manner makes of one matrix.
pub(super) type SearchStep = Box<dyn Fn(Marks) -> Step<Filled, Vec<Marks>>>;

impl Solver {
    /// Every rung, from the lowest.
    pub const ALL: &[Solver] = &[
        Solver::Naive,
        Solver::Prune,
        Solver::Stable,
        Solver::Search,
        Solver::Groups,
        Solver::Cover,
        Solver::Lanes,
    ];

    /// The fastest rung that can take these rules, which is what `--solver auto` means.
    ///
    /// ```
    /// # use pearl_derivation::Shape;
    /// # use pearl_solvers::solve::Solver;
    /// # use pearl_solvers::engine::Rules;
    /// assert_eq!(Solver::auto(&Rules::classic(Shape::CLASSIC)), Solver::Lanes);
    /// assert_eq!(Solver::auto(&Rules::classic(Shape::new(3, 2)?)), Solver::Groups);
    /// # Ok::<(), pearl_derivation::ShapeError>(())
    /// ```
    pub fn auto(rules: &Rules) -> Solver {
        if Solver::Lanes.accepts(rules).is_ok() { Solver::Lanes } else { Solver::Groups }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Solver::Naive => "naive",
            Solver::Prune => "prune",
            Solver::Stable => "stable",
            Solver::Search => "search",
            Solver::Groups => "groups",
            Solver::Cover => "cover",
            Solver::Lanes => "lanes",
        }
    }

    /// The solutions within `marks`, lazily, and then [`GaveUp`] if the budget ends them early.
    pub fn solutions(
        self,
        rules: &Rules,
        marks: &Matrix<Choices>,
        budget: Budget,
    ) -> Result<impl Iterator<Item = Result<Filled, GaveUp>> + use<>, Unsupported> {
        Ok(solutions_among(self.visits(rules, marks)?, marks.shape(), budget))
    }

    /// Whether `marks` hold no solution, one or several.
    pub fn outcome(
        self,
        rules: &Rules,
        marks: &Matrix<Choices>,
        budget: Budget,
    ) -> Result<Outcome, Unsupported> {
        Ok(Tally::of(self.solutions(rules, marks, budget)?, 2).outcome())
    }

    /// Whether it tests whole grids, one after another, instead of searching.
    #[doc(hidden)]
    pub fn enumerates(self) -> bool {
        matches!(self, Solver::Naive | Solver::Prune | Solver::Stable)
    }

    pub(super) fn accepts(self, rules: &Rules) -> Result<(), Unsupported> {
        match self {
            Solver::Groups => Ok(()),
            Solver::Cover if rules.unlisted().is_some() => Err(Unsupported::Unlisted),
            Solver::Cover => Ok(()),
            Solver::Lanes if rules.shape() != Shape::CLASSIC => Err(Unsupported::Size),
            _ if rules.is_classic() => Ok(()),
            _ => Err(Unsupported::Rules(self)),
        }
    }

    #[doc(hidden)]
    pub fn visits(self, rules: &Rules, marks: &Matrix<Choices>) -> Result<Visits, Unsupported> {
        rules.fit(marks.shape())?;
        self.accepts(rules)?;
        Ok(match self {
            Solver::Naive | Solver::Prune | Solver::Stable => {
                tested_grids(self.pruned(rules, marks))
            }
            Solver::Search => search_visits(marks, Box::new(search::step)),
            Solver::Groups => groups_visits(rules, flat_choices(marks)),
            Solver::Lanes => {
                let visits = fallback::visits(narrowed(&flat_choices(marks)));
                Box::new(visits.map(|visit| visit.map(|grid| grid.flat())))
            }
            Solver::Cover => {
                let problem = sudoku(rules, marks).map_err(|_| Unsupported::Unlisted)?;
                let visits = problem.visits();
                // The actions are numbered in reading order.
                let digits = move |mut chosen: Vec<usize>| {
                    chosen.sort_unstable();
                    chosen.iter().map(|&action| problem.actions[action].1).collect()
                };
                Box::new(visits.map(move |visit| visit.map(&digits)))
            }
        })
    }

    /// The choices that are left once the rung has pruned all that it can without a guess.
    pub(super) fn pruned(self, rules: &Rules, marks: &Matrix<Choices>) -> Matrix<Choices> {
        match self {
            Solver::Naive | Solver::Cover => marks.clone(),
            Solver::Prune => prune(marks),
            Solver::Stable | Solver::Search => stable(prune, marks.clone()),
            Solver::Groups => engine::pruned(rules, marks),
            Solver::Lanes => {
                let (cells, swept) = lanes::settled(narrowed(&flat_choices(marks)));
                let cells = if swept.blocked == 0 { cells } else { [0; 81] };
                Matrix::from_cells(Shape::CLASSIC, &widened(&cells))
            }
        }
    }
}

/// `filter complete . expand`, with a visit for each grid.
pub(super) fn tested_grids(marks: Matrix<Choices>) -> Visits {
    let test = |grid| if complete(&grid) { Step::Done(flat(grid)) } else { Step::Fail };
    Box::new(expand(marks).map(move |grid| Visit { depth: 0, step: test(grid), note: () }))
}

pub(super) fn search_visits(marks: &Marks, step: SearchStep) -> Visits {
    Box::new(walk(marks.clone(), step).map(|visit| visit.map(flat)))
}

pub(super) fn groups_visits(rules: &Rules, cells: Vec<Choices>) -> Visits {
    Box::new(engine::nodes(rules, cells))
}

fn flat(grid: Filled) -> Flat {
    grid.cells().copied().collect()
}

/// The choices of each cell, in reading order.
pub(super) fn flat_choices(marks: &Marks) -> Vec<Choices> {
    marks.cells().copied().collect()
}

pub(super) fn solutions_among(
    visits: Visits,
    shape: Shape,
    budget: Budget,
) -> impl Iterator<Item = Result<Filled, GaveUp>> {
    budget.spend(visits).map_ok(move |digits| Matrix::from_cells(shape, &digits))
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Solver {
    type Err = ParseSolverError;

    fn from_str(name: &str) -> Result<Solver, ParseSolverError> {
        let named = Solver::ALL.iter().find(|solver| solver.name() == name);
        named.copied().ok_or(ParseSolverError)
    }
}
