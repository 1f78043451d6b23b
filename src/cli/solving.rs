//! Counting each puzzle's solutions for `solve` and `count`, in the lanes wherever they can take it.

use pearl_solvers::budget::GaveUp;
use pearl_solvers::engine::sliced::Hunt;
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::batch::Tallies;
use pearl_solvers::lanes::job::Goal;
use pearl_solvers::lanes::search::Start;
use pearl_solvers::outcome::Tally;
use pearl_solvers::solve::{Flat, Solver};

use super::batch::Task;
use super::console::{Reply, Status};
use super::input::Input;
use super::options::{SolverOptions, Threads};
use super::spread;
use super::together::{Together, each_together};

/// How a command writes a tally.
pub(super) trait Answers: Sync {
    fn answer(&self, task: &mut Task, tally: Tally<Flat>);

    /// The same for a plain line that has a solution, without making a puzzle of it. False if it cannot.
    fn answer_plain(&self, reply: &mut Reply, puzzle: &Packed, tally: &Tally<Packed>) -> bool;
}

pub(super) fn each_tally(
    input: &Input,
    solving: &SolverOptions,
    threads: Threads,
    json: bool,
    goal: Goal,
    answers: &impl Answers,
) -> Status {
    each_together(input, threads.count(), json, &Tallying { solving, threads, goal, answers })
}

struct Tallying<'a, A> {
    solving: &'a SolverOptions,
    threads: Threads,
    goal: Goal,
    answers: &'a A,
}

impl<A> Tallying<'_, A> {
    /// The tally of a puzzle with clues, on all the threads that are free. A budget needs the walk.
    fn spread(&self, task: &Task) -> Option<Tally<Flat>> {
        let is_free = self.solving.solver() == Solver::Groups && self.solving.budget.is_none();
        let start = || Hunt::new(&task.rules, &task.puzzle.cells);
        is_free.then(|| spread::tally(&start, self.goal, self.threads.count()))?
    }
}

impl<A: Answers> Together for Tallying<'_, A> {
    type Found = Tally<Packed>;

    fn may_use_lanes(&self) -> bool {
        self.solving.allow_lanes()
    }

    /// One count can take a second.
    fn is_slow(&self) -> bool {
        matches!(self.goal, Goal::Count { .. })
    }

    fn find<P: Start>(&self, puzzles: &[P]) -> impl Iterator<Item = Tally<Packed>> {
        Tallies::new(puzzles.iter().copied(), self.goal)
    }

    fn answer(&self, task: &mut Task, found: Option<Tally<Packed>>) {
        let found = found.map(|tally| tally.map(|grid| grid.flat())).or_else(|| self.spread(task));
        let by_itself = || Some(Tally::of(solutions(task, self.solving)?, self.goal.limit()));
        if let Some(tally) = found.or_else(by_itself) {
            explain(task, self.solving, &tally);
            self.answers.answer(task, tally);
        }
    }

    fn answer_plain(&self, reply: &mut Reply, puzzle: &Packed, tally: &Tally<Packed>) -> bool {
        tally.count > 0 && self.answers.answer_plain(reply, puzzle, tally)
    }
}

/// The solutions within the budget, or `None` once the task has been refused.
pub(super) fn solutions(
    task: &mut Task,
    solving: &SolverOptions,
) -> Option<impl Iterator<Item = Result<Flat, GaveUp>> + use<>> {
    let visits = solving.solver().visits(&task.rules, &task.puzzle.marks());
    let visits = visits.map_err(|unsupported| task.refuse(unsupported)).ok()?;
    // The enumerating rungs would spend their budget on givens that clash, and never say so.
    let clashes =
        solving.solver() != Solver::Groups && task.rules.clash(&task.puzzle.grid()).is_some();
    let visits = visits.take(if clashes { 0 } else { usize::MAX });
    Some(solving.budget(task.puzzle.shape()).spend(visits))
}

/// Says why there is no answer, if there is none.
pub(super) fn explain(task: &mut Task, solving: &SolverOptions, tally: &Tally<Flat>) {
    if let Some(visits) = solving.most_visits(task.puzzle.shape()).filter(|_| tally.gave_up) {
        task.explain_budget(visits);
    } else if tally.count == 0 {
        task.explain_none();
    }
}
