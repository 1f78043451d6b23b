//! A rung as a value, so that yours and ours go into one list.

use std::fmt;
use std::rc::Rc;

use pearl_derivation::grid::{Cell, Choices, Filled, Marks, Matrix, log10_space};
use pearl_derivation::list::stable;
use pearl_derivation::search_with::decide_with;

use super::solver::{
    SearchStep, Solver, Unsupported, Visits, search_visits, solutions_among, tested_grids,
};
use super::trace::{self, Frames};
use crate::budget::{Budget, GaveUp};
use crate::engine::Rules;

/// A function of the matrix that a rung and its running iterators share.
type MatrixFn<T> = Rc<dyn Fn(&Marks) -> T>;

/// A named way to solve: one of ours, from a [`Solver`], or one made of your own functions.
///
/// The tables, plots and pages of the `report` module take these. Like Bird's, a rung of your own
/// knows only rows, columns and boxes.
///
/// ```
/// # use pearl_solvers::engine::Rules;
/// # use pearl_solvers::budget::Budget;
/// # use pearl_solvers::solve::{Rung, Solver};
/// # use pearl_derivation::{choices, prune_by, rows, smallest_open};
/// let marks = choices(&"1..4.41.2..3.3.1".parse()?);
/// let mine = Rung::searching("rows only", |m| prune_by(rows, m), smallest_open);
/// for rung in [Solver::Search.into(), mine] {
///     let found = rung.solutions(&Rules::classic(marks.shape()), &marks, Budget::UNLIMITED)?;
///     assert_eq!(found.count(), 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rung(Kind);

#[derive(Clone)]
enum Kind {
    Ours(Solver),
    Own { name: String, parts: Parts },
}

/// The functions that a rung of one's own is made of.
#[derive(Clone)]
enum Parts {
    Expanding {
        prune: MatrixFn<Marks>,
    },
    Searching {
        prune: MatrixFn<Marks>,
        choose: MatrixFn<Option<Cell>>,
    },
    /// Nothing is known of what happens inside its visits.
    Opaque {
        visits: MatrixFn<Visits>,
        log10_space: MatrixFn<Option<f64>>,
        enumerates: bool,
    },
}

impl Rung {
    /// `filter complete . expand . prune`, with your `prune` applied once.
    ///
    /// For its fixed point, give `|m| stable(mine, m.clone())`.
    pub fn expanding(
        name: impl Into<String>,
        prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices> + 'static,
    ) -> Rung {
        Rung(Kind::Own { name: name.into(), parts: Parts::Expanding { prune: Rc::new(prune) } })
    }

    /// [`search_with`](pearl_derivation::search_with::search_with) your `prune` and your choice of cell.
    pub fn searching(
        name: impl Into<String>,
        prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices> + 'static,
        choose: impl Fn(&Matrix<Choices>) -> Option<Cell> + 'static,
    ) -> Rung {
        let parts = Parts::Searching { prune: Rc::new(prune), choose: Rc::new(choose) };
        Rung(Kind::Own { name: name.into(), parts })
    }

    /// A rung known only by what it visits, and perhaps by its search space. It cannot be traced.
    ///
    /// If it `enumerates`, it visits every grid of that space.
    #[doc(hidden)]
    pub fn from_visits(
        name: impl Into<String>,
        visits: impl Fn(&Marks) -> Visits + 'static,
        log10_space: impl Fn(&Marks) -> Option<f64> + 'static,
        enumerates: bool,
    ) -> Rung {
        let parts = Parts::Opaque {
            visits: Rc::new(visits),
            log10_space: Rc::new(log10_space),
            enumerates,
        };
        Rung(Kind::Own { name: name.into(), parts })
    }

    /// What tables and plots call it.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::Ours(solver) => solver.name(),
            Kind::Own { name, .. } => name,
        }
    }

    /// Whether it was made of someone's own functions.
    #[doc(hidden)]
    pub fn is_own(&self) -> bool {
        matches!(self.0, Kind::Own { .. })
    }

    /// Whether it visits every grid of its search space, so that its time can be foretold.
    #[doc(hidden)]
    pub fn enumerates(&self) -> bool {
        match &self.0 {
            Kind::Ours(solver) => solver.enumerates(),
            Kind::Own { parts: Parts::Opaque { enumerates, .. }, .. } => *enumerates,
            Kind::Own { parts, .. } => matches!(parts, Parts::Expanding { .. }),
        }
    }

    /// The solutions within `marks`, lazily, and then [`GaveUp`] if the budget ends them early.
    pub fn solutions(
        &self,
        rules: &Rules,
        marks: &Matrix<Choices>,
        budget: Budget,
    ) -> Result<impl Iterator<Item = Result<Filled, GaveUp>> + use<>, Unsupported> {
        Ok(solutions_among(self.visits(rules, marks)?, marks.shape(), budget))
    }

    #[doc(hidden)]
    pub fn accepts(&self, rules: &Rules) -> Result<(), Unsupported> {
        match &self.0 {
            Kind::Ours(solver) => solver.accepts(rules),
            Kind::Own { .. } if rules.is_classic() => Ok(()),
            Kind::Own { name, .. } => Err(Unsupported::OwnRules(name.clone())),
        }
    }

    #[doc(hidden)]
    pub fn visits(&self, rules: &Rules, marks: &Marks) -> Result<Visits, Unsupported> {
        rules.fit(marks.shape())?;
        self.accepts(rules)?;
        match &self.0 {
            Kind::Ours(solver) => solver.visits(rules, marks),
            Kind::Own { parts, .. } => Ok(match parts {
                Parts::Expanding { prune } => tested_grids(prune(marks)),
                Parts::Searching { prune, choose } => search_visits(marks, step(prune, choose)),
                Parts::Opaque { visits, .. } => visits(marks),
            }),
        }
    }

    /// The search space once it has pruned all that it can without a guess, if that is known.
    #[doc(hidden)]
    pub fn log10_space(&self, rules: &Rules, marks: &Marks) -> Option<f64> {
        let pruned = match &self.0 {
            Kind::Ours(solver) => solver.pruned(rules, marks),
            Kind::Own { parts, .. } => match parts {
                Parts::Expanding { prune } => prune(marks),
                Parts::Searching { prune, .. } => stable(&**prune, marks.clone()),
                Parts::Opaque { log10_space, .. } => return log10_space(marks),
            },
        };
        Some(log10_space(&pruned))
    }

    /// What it does, step by step. The budget is for the grids of a rung that enumerates.
    #[doc(hidden)]
    pub fn frames(
        &self,
        rules: &Rules,
        marks: &Marks,
        budget: Budget,
    ) -> Result<Frames, Unsupported> {
        rules.fit(marks.shape())?;
        self.accepts(rules)?;
        match &self.0 {
            Kind::Ours(solver) => trace::trace(*solver, rules, marks, budget),
            Kind::Own { name, parts } => match parts {
                Parts::Expanding { prune } => Ok(trace::expanding(marks, prune(marks), budget)),
                Parts::Searching { prune, choose } => {
                    Ok(trace::searching(marks, step(prune, choose), prune.clone()))
                }
                Parts::Opaque { .. } => Err(Unsupported::OwnTrace(name.clone())),
            },
        }
    }
}

/// The step of `search_with`.
fn step(prune: &MatrixFn<Marks>, choose: &MatrixFn<Option<Cell>>) -> SearchStep {
    let (prune, choose) = (prune.clone(), choose.clone());
    Box::new(move |marks| decide_with(&*choose, &stable(&*prune, marks)))
}

impl From<Solver> for Rung {
    fn from(solver: Solver) -> Rung {
        Rung(Kind::Ours(solver))
    }
}

impl fmt::Debug for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rung({:?})", self.name())
    }
}
