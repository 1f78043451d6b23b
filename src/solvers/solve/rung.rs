//! A rung as a value, so that yours and ours go into one list.

use std::fmt;
use std::rc::Rc;

use pearl_derivation::grid::{Cell, Choices, Filled, Marks, Matrix, log10_space};
use pearl_derivation::list::stable;
use pearl_derivation::search_with::decide_with;
use pearl_derivation::walk::walk;

use super::solver::{Solver, Unsupported, Visits, flat, solutions_among, tested_grids};
use super::trace::{self, Frames};
use crate::budget::{Budget, GaveUp};
use crate::engine::Rules;

/// A function of the matrix that a rung and its running iterators share.
pub(super) type Shared<T> = Rc<dyn Fn(&Marks) -> T>;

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
    Own(Own),
}

#[derive(Clone)]
struct Own {
    name: String,
    visits: Shared<Visits>,
    log10_space: Shared<Option<f64>>,
    /// A trace has to see inside the visits.
    parts: Option<Parts>,
}

#[derive(Clone)]
enum Parts {
    Expanding(Shared<Marks>),
    Searching(Shared<Marks>, Shared<Option<Cell>>),
}

impl Rung {
    /// `filter complete . expand . prune`, with your `prune` applied once.
    ///
    /// For its fixed point, give `|m| stable(mine, m.clone())`.
    pub fn expanding(
        name: impl Into<String>,
        prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices> + 'static,
    ) -> Rung {
        Rung::of_parts(name.into(), Parts::Expanding(Rc::new(prune)))
    }

    /// [`search_with`](crate::search_with) your `prune` and your choice of cell.
    pub fn searching(
        name: impl Into<String>,
        prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices> + 'static,
        choose: impl Fn(&Matrix<Choices>) -> Option<Cell> + 'static,
    ) -> Rung {
        Rung::of_parts(name.into(), Parts::Searching(Rc::new(prune), Rc::new(choose)))
    }

    fn of_parts(name: String, parts: Parts) -> Rung {
        let (visited, pruned) = (parts.clone(), parts.clone());
        let own = Own::new(
            name,
            move |marks| visited.visits(marks),
            move |marks| Some(log10_space(&pruned.leaves(marks))),
        );
        Rung(Kind::Own(Own { parts: Some(parts), ..own }))
    }

    /// A rung known only by what it visits, and perhaps by its search space. It cannot be traced.
    ///
    /// The visits are either a tree, or whole grids that are all at depth 0.
    #[doc(hidden)]
    pub fn from_visits(
        name: impl Into<String>,
        visits: impl Fn(&Marks) -> Visits + 'static,
        log10_space: impl Fn(&Marks) -> Option<f64> + 'static,
    ) -> Rung {
        Rung(Kind::Own(Own::new(name.into(), visits, log10_space)))
    }

    /// What tables and plots call it.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::Ours(solver) => solver.name(),
            Kind::Own(own) => &own.name,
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
            Kind::Own(_) if rules.is_classic() => Ok(()),
            Kind::Own(own) => Err(Unsupported::OwnRules(own.name.clone())),
        }
    }

    #[doc(hidden)]
    pub fn visits(&self, rules: &Rules, marks: &Marks) -> Result<Visits, Unsupported> {
        rules.fit(marks.shape())?;
        match &self.0 {
            Kind::Ours(solver) => solver.visits(rules, marks),
            Kind::Own(own) => self.accepts(rules).map(|()| (own.visits)(marks)),
        }
    }

    /// The search space once it has pruned all that it can without a guess, if that is known.
    #[doc(hidden)]
    pub fn log10_space(&self, rules: &Rules, marks: &Marks) -> Option<f64> {
        match &self.0 {
            Kind::Ours(solver) => Some(log10_space(&solver.leaves(rules, marks))),
            Kind::Own(own) => (own.log10_space)(marks),
        }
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
            Kind::Own(own) => match own.parts.clone() {
                Some(Parts::Expanding(prune)) => Ok(trace::expanding(prune(marks), marks, budget)),
                Some(Parts::Searching(prune, choose)) => Ok(trace::searching(prune, choose, marks)),
                None => Err(Unsupported::OwnTrace(own.name.clone())),
            },
        }
    }
}

impl Own {
    fn new(
        name: String,
        visits: impl Fn(&Marks) -> Visits + 'static,
        log10_space: impl Fn(&Marks) -> Option<f64> + 'static,
    ) -> Own {
        Own { name, visits: Rc::new(visits), log10_space: Rc::new(log10_space), parts: None }
    }
}

impl Parts {
    fn leaves(&self, marks: &Marks) -> Marks {
        match self {
            Parts::Expanding(prune) => prune(marks),
            Parts::Searching(prune, _) => stable(&**prune, marks.clone()),
        }
    }

    fn visits(&self, marks: &Marks) -> Visits {
        match self.clone() {
            Parts::Expanding(prune) => tested_grids(prune(marks)),
            Parts::Searching(prune, choose) => {
                let step = move |marks| decide_with(&*choose, &stable(&*prune, marks));
                Box::new(walk(marks.clone(), step).map(|visit| visit.map(flat)))
            }
        }
    }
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
