//! Counting each puzzle's solutions for `solve` and `count`, in the lanes wherever they can take it.

use std::num::NonZeroUsize;

use itertools::Itertools;

use super::alive::Searching;
use super::batch::{Task, replies, with_task};
use super::console::{Reply, Status};
use super::input::{Batch, Input, Item, Name};
use super::options::{SolverOptions, Wanted};
use crate::budget::GaveUp;
use crate::grid::Choices;
use crate::lanes::Packed;
use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::narrowed;
use crate::outcome::Tally;
use crate::solve::{Flat, Solver};
use crate::text::read::PlainRun;

/// How a command writes a tally.
pub(super) trait Answers: Sync {
    fn answer(&self, task: &mut Task, tally: Tally<Flat>);

    /// The same for a plain line that has a solution, without making a puzzle of it. False if it cannot.
    fn answer_plain(&self, reply: &mut Reply, puzzle: &Packed, tally: &Tally<Packed>) -> bool;
}

pub(super) fn each_tally(
    input: &Input,
    solving: &SolverOptions,
    json: bool,
    goal: Goal,
    answers: &impl Answers,
) -> Status {
    // The lanes count no visits, so a budget needs the walk.
    let in_lanes = matches!(solving.rung, Wanted::Auto | Wanted::Named(Solver::Lanes))
        && solving.budget.is_none();
    let threads = solving.threads.count();
    let run = Run { input, solving, json, goal, answers, in_lanes, threads };
    let jobs = input
        .batches()
        .flat_map(|(name, batch)| run.jobs(batch).into_iter().map(move |job| (name.clone(), job)));
    replies(threads, jobs, |(name, job)| {
        let _alive = Searching::start();
        match job {
            Batch::Plain(plain) => run.plain(&name, &plain),
            Batch::Mixed(items) => run.mixed(&name, &items),
        }
    })
}

struct Run<'a, A> {
    input: &'a Input,
    solving: &'a SolverOptions,
    json: bool,
    goal: Goal,
    answers: &'a A,
    in_lanes: bool,
    threads: NonZeroUsize,
}

impl<A: Answers> Run<'_, A> {
    /// The lanes want many puzzles at once. Any other puzzle is a job by itself, to spread the load.
    fn jobs(&self, batch: Batch) -> Vec<Batch> {
        match batch {
            Batch::Plain(plain) if self.for_lanes(&Item::Puzzle(plain.puzzle(0))).is_some() => {
                let most = self.most_together(plain.grids.len());
                plain.cut(most).into_iter().map(Batch::Plain).collect()
            }
            _ => {
                let items = batch.into_items();
                let most = self.most_together(items.len());
                let joins = |job: &[Item], next: &[Item]| {
                    job.len() < most
                        && self.for_lanes(&job[0]).and(self.for_lanes(&next[0])).is_some()
                };
                let together = |mut job: Vec<Item>, next: Vec<Item>| {
                    if !joins(&job, &next) {
                        return Err((job, next));
                    }
                    job.extend(next);
                    Ok(job)
                };
                items
                    .into_iter()
                    .map(|item| vec![item])
                    .coalesce(together)
                    .map(Batch::Mixed)
                    .collect()
            }
        }
    }

    /// One count can take a second, so a short batch, which may be the whole input, is shared out.
    fn most_together(&self, puzzles: usize) -> usize {
        match self.goal {
            Goal::Count { .. } if puzzles < 512 => puzzles.div_ceil(4 * self.threads.get()),
            _ => puzzles,
        }
    }

    fn for_lanes<'a>(&self, item: &'a Item) -> Option<&'a [Choices]> {
        let Item::Puzzle(puzzle) = item else { return None };
        // Regions are prepared afresh for each puzzle, which costs too much to do only to ask.
        let is_asked = self.in_lanes && puzzle.has_only_boxes();
        (is_asked && Solver::auto(&self.input.rules.of(puzzle)) == Solver::Lanes)
            .then_some(&puzzle.cells)
    }

    fn plain(&self, name: &Name, plain: &PlainRun) -> Reply {
        let mut reply = Reply {
            out: Vec::with_capacity(if self.json { 208 } else { 82 } * plain.grids.len()),
            ..Reply::default()
        };
        for (index, tally) in Tallies::new(plain.grids.iter().copied(), self.goal).enumerate() {
            if tally.count == 0
                || !self.answers.answer_plain(&mut reply, &plain.grids[index], &tally)
            {
                self.answer(name, &Item::Puzzle(plain.puzzle(index)), Some(tally), &mut reply);
            }
        }
        reply
    }

    fn mixed(&self, name: &Name, items: &[Item]) -> Reply {
        let mut reply = Reply::default();
        let mut tallies = Tallies::new(
            items.iter().filter_map(|item| self.for_lanes(item)).map(narrowed),
            self.goal,
        );
        for item in items {
            self.answer(name, item, self.for_lanes(item).and_then(|_| tallies.next()), &mut reply);
        }
        reply
    }

    fn answer(&self, name: &Name, item: &Item, known: Option<Tally<Packed>>, reply: &mut Reply) {
        let limit = self.goal.limit();
        with_task(self.input, name, item, self.json, reply, |task| {
            let known = known.map(|tally| tally.map(|grid| grid.flat()));
            if let Some(tally) =
                known.or_else(|| Some(Tally::of(solutions(task, self.solving)?, limit)))
            {
                explain(task, self.solving, &tally);
                self.answers.answer(task, tally);
            }
        });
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
