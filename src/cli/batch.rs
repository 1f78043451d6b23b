//! Answering every puzzle of the input, in order. Every command that takes puzzles comes here.
//!
//! The input arrives in [`Batch`]es, which are cut into jobs for the thread pool. A job is one
//! puzzle or, for a [`LaneCommand`], a run of classic puzzles that go through the lanes together.

use std::num::NonZeroUsize;

use pearl_formats::Puzzle;
use pearl_formats::read::PlainRun;
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::search::{Cells, narrowed};
use pearl_solvers::solve::Solver;

use super::console::{Reply, Status, complain, refuse};
use super::input::Input;
use super::pool::{Job, print_in_order};
use super::source::{Batch, Item, SourceName};
use super::task::{Task, invalid, stand_in};

/// A batch shorter than this may be the whole input, so one job would leave the other threads idle.
const SHORT_BATCH: usize = 512;

/// A short batch of slow puzzles is cut into this many jobs a thread, to even out their times.
const JOBS_PER_THREAD: usize = 4;

/// A command that can answer many classic 9x9 puzzles at once.
pub(super) trait LaneCommand: Sync {
    /// Whether its flags allow the lanes.
    fn may_use_lanes(&self) -> bool;

    /// Whether a few puzzles may take long enough to be worth sharing among the threads.
    fn is_slow(&self) -> bool;

    /// Answers each task. `puzzles` has their cells, in the same order.
    fn answer_classic(&self, tasks: &mut [Task], puzzles: &[Cells]);

    /// The fast path, for bare lines: it makes no [`Task`]. `None` if the output's format needs them.
    fn answer_lines(&self, puzzles: &[Packed]) -> Option<LineAnswers>;
}

/// The answers to a run of bare lines.
pub(super) struct LineAnswers {
    pub text: Vec<u8>,
    pub status: Status,
    /// The indices of the puzzles that have no solution. The driver says why.
    pub unsolvable: Vec<usize>,
}

/// Reads the puzzles, has a command answer them, and prints the answers.
#[derive(Clone, Copy)]
pub(super) struct Driver<'a> {
    input: &'a Input,
    json: bool,
    threads: NonZeroUsize,
    lanes: Option<&'a dyn LaneCommand>,
    writes_invalid: bool,
    /// Whether the command itself refuses a puzzle that has lost a rule, as it counts the solutions.
    checks_rules: bool,
}

/// What one job answers.
enum Work<'a> {
    One(Item),
    Classic(&'a dyn LaneCommand, Vec<Puzzle>),
    Lines(&'a dyn LaneCommand, PlainRun),
}

impl<'a> Driver<'a> {
    /// On one thread, a puzzle at a time.
    pub fn new(input: &'a Input, json: bool) -> Driver<'a> {
        let threads = NonZeroUsize::MIN;
        Driver { input, json, threads, lanes: None, writes_invalid: true, checks_rules: false }
    }

    /// For output in which a damaged puzzle has no line of its own.
    pub fn with_messages_only(self) -> Driver<'a> {
        Driver { writes_invalid: false, ..self }
    }

    /// For a command that calls [`Task::refuse_if_a_rule_was_missed`], and so spares a second search.
    pub fn with_own_check_of_rules(self) -> Driver<'a> {
        Driver { checks_rules: true, ..self }
    }

    pub fn with_threads(self, threads: NonZeroUsize) -> Driver<'a> {
        Driver { threads, ..self }
    }

    /// The same, with classic puzzles going to `command` many at a time.
    pub fn with_lanes(self, command: &'a dyn LaneCommand) -> Driver<'a> {
        Driver { lanes: command.may_use_lanes().then_some(command), ..self }
    }

    /// Calls `answer` for each puzzle that the lanes do not take. A damaged one is `invalid`.
    pub fn each_puzzle(self, answer: &(dyn Fn(&mut Task) + Sync)) -> Status {
        if let Err(message) = self.input.check_is_not_output() {
            return refuse(message);
        }
        let works = self.input.batches().flat_map(|(source, batch)| {
            self.divide(batch).into_iter().map(move |work| (source.clone(), work))
        });
        let mut jobs = works.map(|(source, work)| -> Job {
            Box::new(move || match work {
                Work::One(item) => self.answer_one(&source, &item, &mut &answer),
                Work::Classic(command, puzzles) => self.answer_classic(&source, command, &puzzles),
                Work::Lines(command, run) => self.answer_lines(&source, command, &run),
            })
        });
        print_in_order(self.threads, &mut jobs)
    }

    /// Calls `answer` for the first puzzle alone, for a command that makes one file.
    pub fn first_puzzle(self, answer: &mut dyn FnMut(&mut Task)) -> Status {
        if let Err(message) = self.input.check_is_not_output() {
            return refuse(message);
        }
        let mut batches = self.input.batches();
        let Some((source, batch)) = batches.next() else { return Status::Success };
        let items = batch.into_items();
        let status = self.answer_one(&source, &items[0], answer).print();
        if !self.input.is_typed() && (items.len() > 1 || batches.next().is_some()) {
            complain("pearl: only the first puzzle was used");
        }
        status
    }

    /// The lanes want many puzzles at once. Any other puzzle is a job by itself, to spread the load.
    fn divide(&self, batch: Batch) -> Vec<Work<'a>> {
        let longest = self.longest_run(batch.len());
        let items = match batch {
            Batch::Plain(run) => match self.lanes_for(&run.puzzle(0)) {
                Some(command) => {
                    let runs = run.cut(longest).into_iter();
                    return runs.map(|run| Work::Lines(command, run)).collect();
                }
                None => Batch::Plain(run).into_items(),
            },
            Batch::Mixed(items) => items,
        };
        let mut works = Vec::new();
        for item in items {
            let Item::Puzzle(puzzle) = item else {
                works.push(Work::One(item));
                continue;
            };
            match (self.lanes_for(&puzzle), works.last_mut()) {
                (None, _) => works.push(Work::One(Item::Puzzle(puzzle))),
                (Some(_), Some(Work::Classic(_, run))) if run.len() < longest => run.push(puzzle),
                (Some(command), _) => works.push(Work::Classic(command, vec![puzzle])),
            }
        }
        works
    }

    /// The most puzzles for one job, in a batch of this many.
    fn longest_run(&self, puzzles: usize) -> usize {
        let is_slow = self.lanes.is_some_and(LaneCommand::is_slow);
        if is_slow && puzzles < SHORT_BATCH && self.threads.get() > 1 {
            puzzles.div_ceil(JOBS_PER_THREAD * self.threads.get())
        } else {
            puzzles
        }
    }

    /// The command, if the lanes can take this puzzle.
    fn lanes_for(&self, puzzle: &Puzzle) -> Option<&'a dyn LaneCommand> {
        // Regions and clues are prepared afresh for each puzzle, which costs too much only to ask.
        self.lanes.filter(|_| {
            puzzle.has_only_boxes()
                && !puzzle.may_lack_a_rule()
                && Solver::auto(&self.input.rules.of(puzzle)) == Solver::Lanes
        })
    }

    fn answer_one(
        &self,
        source: &SourceName,
        item: &Item,
        answer: &mut dyn FnMut(&mut Task),
    ) -> Reply {
        let mut reply = match item {
            Item::Heading(line) => Reply { out: format!("{line}\n").into(), ..Reply::default() },
            Item::Invalid { message, table_row } => {
                invalid(self.json, message, stand_in(self.input.layout, table_row.clone()))
            }
            Item::Puzzle(puzzle) => {
                let mut task = Task::new(self.input, source, puzzle, self.json);
                if self.checks_rules || !task.refuse_if_a_rule_was_missed(None) {
                    answer(&mut task);
                    return task.reply;
                }
                task.reply
            }
        };
        if !self.writes_invalid {
            reply.out.clear();
        }
        reply
    }

    fn answer_classic(
        &self,
        source: &SourceName,
        command: &dyn LaneCommand,
        puzzles: &[Puzzle],
    ) -> Reply {
        let (mut tasks, mut cells) = (Vec::new(), Vec::new());
        for puzzle in puzzles {
            tasks.push(Task::new(self.input, source, puzzle, self.json));
            cells.push(narrowed(&puzzle.cells));
        }
        command.answer_classic(&mut tasks, &cells);
        let mut reply = Reply::default();
        for task in tasks {
            reply.append(task.reply);
        }
        reply
    }

    fn answer_lines(
        &self,
        source: &SourceName,
        command: &dyn LaneCommand,
        run: &PlainRun,
    ) -> Reply {
        let Some(answers) = command.answer_lines(&run.grids) else {
            return self.answer_classic(source, command, &run.puzzles());
        };
        let mut reply = Reply { out: answers.text, status: answers.status, ..Reply::default() };
        for index in answers.unsolvable {
            let puzzle = run.puzzle(index);
            let mut task = Task::new(self.input, source, &puzzle, self.json);
            task.explain_none();
            reply.append(task.reply);
        }
        reply
    }
}
