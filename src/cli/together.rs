//! Answering every puzzle of the input, with all that the lanes can take worked out in batches.

use std::num::NonZeroUsize;

use itertools::Itertools;
use pearl_derivation::grid::Choices;
use pearl_formats::read::PlainRun;
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::search::{Start, narrowed};
use pearl_solvers::solve::Solver;

use super::alive::Searching;
use super::batch::{Task, replies, with_task};
use super::console::{Reply, Status};
use super::input::{Batch, Input, Item, Name};

/// A command that has a path for many classic puzzles at once.
pub(super) trait Together: Sync {
    /// What that path finds out about one.
    type Found;

    /// Whether its options leave the choice of path to it.
    fn may_use_lanes(&self) -> bool;

    /// Whether a few puzzles may take long enough to be worth sharing among the threads.
    fn is_slow(&self) -> bool;

    fn find<P: Start>(&self, puzzles: &[P]) -> impl Iterator<Item = Self::Found>;

    /// Answers a puzzle. If nothing has been `found`, it was not one for the lanes.
    fn answer(&self, task: &mut Task, found: Option<Self::Found>);

    /// The same for a plain line, without making a puzzle of it. False if it cannot.
    fn answer_plain(&self, _reply: &mut Reply, _puzzle: &Packed, _found: &Self::Found) -> bool {
        false
    }
}

pub(super) fn each_together(
    input: &Input,
    threads: NonZeroUsize,
    json: bool,
    command: &impl Together,
) -> Status {
    let run = Run { input, json, command, threads };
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

struct Run<'a, C> {
    input: &'a Input,
    json: bool,
    command: &'a C,
    threads: NonZeroUsize,
}

impl<C: Together> Run<'_, C> {
    /// The lanes want many puzzles at once. Any other puzzle is a job by itself, to spread the load.
    fn jobs(&self, batch: Batch) -> Vec<Batch> {
        match batch {
            Batch::Plain(plain) if self.for_lanes(&Item::Puzzle(plain.puzzle(0))).is_some() => {
                let most = self.most_together(plain.grids.len());
                plain.cut(most).into_iter().map(Batch::Plain).collect()
            }
            _ => self.in_runs(batch.into_items()).into_iter().map(Batch::Mixed).collect(),
        }
    }

    /// Each run of puzzles for the lanes, and each other item alone.
    fn in_runs(&self, items: Vec<Item>) -> Vec<Vec<Item>> {
        let (most, mut items) = (self.most_together(items.len()), items.into_iter().peekable());
        let is_for_lanes = |item: &Item| self.for_lanes(item).is_some();
        let run = || {
            let first = items.next()?;
            let room = if is_for_lanes(&first) { most - 1 } else { 0 };
            Some(
                [first]
                    .into_iter()
                    .chain(items.peeking_take_while(is_for_lanes).take(room))
                    .collect(),
            )
        };
        std::iter::from_fn(run).collect()
    }

    /// A short batch may be the whole input.
    fn most_together(&self, puzzles: usize) -> usize {
        match self.command.is_slow() && puzzles < 512 && self.threads.get() > 1 {
            true => puzzles.div_ceil(4 * self.threads.get()),
            false => puzzles,
        }
    }

    fn for_lanes<'a>(&self, item: &'a Item) -> Option<&'a [Choices]> {
        let Item::Puzzle(puzzle) = item else { return None };
        // Regions are prepared afresh for each puzzle, which costs too much to do only to ask.
        let is_asked = self.command.may_use_lanes() && puzzle.has_only_boxes();
        (is_asked && Solver::auto(&self.input.rules.of(puzzle)) == Solver::Lanes)
            .then_some(&puzzle.cells)
    }

    fn plain(&self, name: &Name, plain: &PlainRun) -> Reply {
        let mut reply = Reply {
            out: Vec::with_capacity(if self.json { 208 } else { 82 } * plain.grids.len()),
            ..Reply::default()
        };
        for (index, found) in self.command.find(&plain.grids).enumerate() {
            if !self.command.answer_plain(&mut reply, &plain.grids[index], &found) {
                self.answer(name, &Item::Puzzle(plain.puzzle(index)), Some(found), &mut reply);
            }
        }
        reply
    }

    fn mixed(&self, name: &Name, items: &[Item]) -> Reply {
        let mut reply = Reply::default();
        let classic = items.iter().filter_map(|item| self.for_lanes(item)).map(narrowed);
        let classic = classic.collect_vec();
        let mut found = (!classic.is_empty()).then(|| self.command.find(&classic));
        for item in items {
            let found = self.for_lanes(item).and_then(|_| found.as_mut()?.next());
            self.answer(name, item, found, &mut reply);
        }
        reply
    }

    fn answer(&self, name: &Name, item: &Item, found: Option<C::Found>, reply: &mut Reply) {
        with_task(self.input, name, item, self.json, reply, |task| {
            self.command.answer(task, found)
        });
    }
}
