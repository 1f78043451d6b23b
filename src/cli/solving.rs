//! `--solver` and `--budget`, and the search of one puzzle that they ask for.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pearl_derivation::grid::Shape;
use pearl_solvers::batch::tally_visits;
use pearl_solvers::budget::Budget;
use pearl_solvers::outcome::Tally;
use pearl_solvers::solve::{Flat, Solver, Visits};

use super::task::Task;

/// A value of `--solver`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SolverChoice {
    Auto,
    Named(Solver),
}

/// Takes `auto` or any rung. The help lists only those that are `offered`.
pub(super) fn solver_parser(
    offered: &[Solver],
) -> impl TypedValueParser<Value = SolverChoice> + use<> {
    let mut names = vec![PossibleValue::new("auto")];
    for solver in Solver::ALL {
        names.push(PossibleValue::new(solver.name()).hide(!offered.contains(solver)));
    }
    PossibleValuesParser::new(names)
        .map(|name| name.parse().map_or(SolverChoice::Auto, SolverChoice::Named))
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Solving")]
pub(super) struct SolverOptions {
    /// The rung to solve with
    #[arg(long = "solver", value_name = "NAME", default_value = "auto")]
    #[arg(value_parser = solver_parser(Solver::ALL))]
    pub rung: SolverChoice,
    /// Give up after visiting N grids or nodes of one puzzle [default: a few seconds' worth for
    /// naive, prune and stable, and no limit for the others]
    #[arg(long, value_name = "N")]
    pub budget: Option<u64>,
}

impl SolverOptions {
    /// The rung for what the lanes do not take. A budget and the order of `--all` are those of `groups`.
    pub fn solver(&self) -> Solver {
        match self.rung {
            SolverChoice::Auto => Solver::Groups,
            SolverChoice::Named(solver) => solver,
        }
    }

    /// The lanes count no visits, so they cannot keep to a budget.
    pub fn allow_lanes(&self) -> bool {
        matches!(self.rung, SolverChoice::Auto | SolverChoice::Named(Solver::Lanes))
            && self.budget.is_none()
    }

    /// The budget for a puzzle of this shape.
    pub fn budget_for(&self, shape: Shape) -> Budget {
        // A few seconds' worth, since a rung that enumerates may never end. A larger grid takes
        // longer to make and test.
        let grids = if shape.side() <= 9 { 2_000_000 } else { 100_000 };
        match self.budget {
            Some(visits) => Budget::visits(visits),
            None if self.solver().enumerates() => Budget::visits(grids),
            None => Budget::UNLIMITED,
        }
    }

    /// The grids or nodes of the puzzle's search. `None` if the rung has refused the task.
    pub fn visits(&self, task: &mut Task) -> Option<Visits> {
        let solver = self.solver();
        let visits = solver.visits(&task.rules, &task.puzzle.marks());
        let visits = visits.map_err(|unsupported| task.refuse(unsupported)).ok()?;
        // The enumerating rungs would spend their budget on givens that clash, and never say so.
        if solver != Solver::Groups && task.rules.clash(&task.puzzle.grid()).is_some() {
            return Some(Box::new(std::iter::empty()));
        }
        Some(visits)
    }

    /// Counts the puzzle's solutions up to `limit`. `None` if the rung has refused the task.
    pub fn tally(&self, task: &mut Task, limit: u64) -> Option<Tally<Flat>> {
        Some(tally_visits(self.visits(task)?, self.budget_for(task.puzzle.shape()), limit))
    }

    /// Says why the search gave up or found nothing, if it did.
    pub fn explain_failure(&self, task: &mut Task, tally: &Tally<Flat>) {
        if tally.gave_up {
            task.explain_budget(self.budget_for(task.puzzle.shape()).most());
        } else if tally.count == 0 {
            task.explain_none();
        }
    }
}
