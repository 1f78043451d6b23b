//! `pearl solve` and `pearl count`.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};

use clap::Args;
use pearl_formats::Layout;
use pearl_report::answers::{self, push_cells, push_counted, push_solved};
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::job::Goal;
use pearl_solvers::outcome::{Outcome, Tally};
use pearl_solvers::solve::Flat;

use super::alive::Searching;
use super::batch::{Task, each_puzzle};
use super::console::{Reply, Status};
use super::input::Input;
use super::options::{FormatOptions, SolverOptions, Threads};
use super::tally::{Answers, each_tally, explain, solutions};

#[derive(Args)]
pub(super) struct Solve {
    /// Stop at the first solution, without proving it the only one
    #[arg(long)]
    first: bool,
    /// Write every solution, as it is found
    #[arg(long, conflicts_with = "first")]
    all: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: FormatOptions,
}

#[derive(Args)]
pub(super) struct Count {
    /// Stop counting at N, and write N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZeroU64,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
    /// Write one JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Solve {
    pub fn run(&self) -> Status {
        let (input, json) = (&self.input.written_as(self.format.chosen()), self.format.json);
        if self.all {
            return each_puzzle(input, NonZeroUsize::MIN, json, |task| self.stream(task));
        }
        let limit = if self.first { 1 } else { 2 };
        each_tally(input, &self.solving, self.threads, json, Goal::Solution { limit }, self)
    }

    fn stream(&self, task: &mut Task) {
        let _alive = Searching::start();
        let Some(found) = solutions(task, &self.solving) else { return };
        let written = found.inspect(|found| {
            if let Ok(digits) = found {
                self.write(task, Outcome::Unique(digits.clone()));
                task.flush();
            }
        });
        let tally = Tally::of(written, u64::MAX);
        explain(task, &self.solving, &tally);
        if tally.gave_up || tally.count == 0 {
            self.write(task, tally.outcome());
        }
    }

    fn write(&self, task: &mut Task, outcome: Outcome<Flat>) {
        let (word, digits) = match &outcome {
            Outcome::Unique(digits) => ("solved", Some(digits)),
            Outcome::Multiple(digits) => ("multiple", Some(digits)),
            Outcome::None => ("none", None),
            Outcome::GaveUp => ("gave-up", None),
        };
        let solved = matches!(outcome, Outcome::Unique(_));
        task.reply.mark(if solved { Status::Success } else { Status::Unsolved });
        match digits.map(|digits| task.puzzle.solved(digits)) {
            grid if task.json => task.object(answers::solved(task.puzzle, word, grid.as_ref())),
            Some(grid) => task.write(&grid, &self.format, (!solved).then_some(word)),
            None => task.reply.line(word),
        }
    }
}

impl Answers for Solve {
    fn answer(&self, task: &mut Task, tally: Tally<Flat>) {
        self.write(task, tally.outcome());
    }

    fn answer_plain(&self, reply: &mut Reply, puzzle: &Packed, tally: &Tally<Packed>) -> bool {
        let as_line = matches!(self.format.layout(), Layout::Line | Layout::Preserve);
        let Some(grid) = tally.first.as_ref().filter(|_| as_line || self.format.json) else {
            return false;
        };
        let is_unique = tally.count == 1;
        if self.format.json {
            push_solved(
                &mut reply.out,
                puzzle,
                if is_unique { "solved" } else { "multiple" },
                grid,
            );
        } else {
            push_cells(&mut reply.out, grid);
            reply.push(if is_unique { "\n" } else { "\tmultiple\n" });
        }
        reply.mark(if is_unique { Status::Success } else { Status::Unsolved });
        true
    }
}

impl Count {
    pub fn run(&self) -> Status {
        let goal = Goal::Count { limit: self.limit.get() };
        each_tally(&self.input, &self.solving, self.threads, self.json, goal, self)
    }
}

impl Answers for Count {
    fn answer_plain(&self, reply: &mut Reply, puzzle: &Packed, tally: &Tally<Packed>) -> bool {
        let (outcome, plus) =
            if tally.count == self.limit.get() { ("limit", "+") } else { ("counted", "") };
        if !self.json {
            return writeln!(reply.out, "{}{plus}", tally.count).is_ok();
        }
        push_counted(&mut reply.out, puzzle, outcome, tally.count);
        true
    }

    fn answer(&self, task: &mut Task, Tally { count, gave_up, .. }: Tally<Flat>) {
        let (outcome, text) = match count == self.limit.get() {
            _ if gave_up => ("gave-up", "gave-up".into()),
            true => ("limit", format!("{count}+")),
            false => ("counted", count.to_string()),
        };
        task.reply.mark(if gave_up { Status::Unsolved } else { Status::Success });
        match task.json {
            true => task.object(answers::counted(task.puzzle, outcome, count)),
            false => task.reply.line(text),
        }
    }
}
