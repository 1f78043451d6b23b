//! One puzzle to answer, and the ways of answering it.

use std::fmt::Display;

use pearl_formats::setters::plain::summary;
use pearl_formats::{Layout, Puzzle};
use pearl_report::answers;
use pearl_report::unsolved::why_none;
use pearl_solvers::engine::Rules;
use serde_json::Value;

use super::console::{Reply, Status, on_terminal};
use super::input::{Input, SourceName};
use super::output::{FormatOptions, warn_of_lost_regions, write_grid};

pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle's own rules, with those of `--rules`.
    pub rules: Rules,
    pub source: &'a SourceName,
    pub json: bool,
    /// The answer so far.
    pub reply: Reply,
    input: &'a Input,
}

impl<'a> Task<'a> {
    /// Its reply starts with what its owner should know of how the puzzle was read.
    pub fn new(
        input: &'a Input,
        source: &'a SourceName,
        puzzle: &'a Puzzle,
        json: bool,
    ) -> Task<'a> {
        let rules = input.rules.of(puzzle);
        let mut task = Task { puzzle, rules, source, json, reply: Reply::default(), input };
        // A setter's own words may add to the rules or change them, which only a person can see.
        if puzzle.states_rules && on_terminal() {
            task.say(format!("read {}", summary(puzzle)));
        }
        if let Some(notice) = puzzle.notice() {
            task.say(notice);
        }
        task
    }

    /// A message about this puzzle, on standard error.
    pub fn say(&mut self, cause: impl Display) {
        self.reply.say(self.source.about(self.puzzle, &cause));
    }

    /// Answers in JSON, with the puzzle's clues.
    pub fn object(&mut self, answer: Value) {
        self.reply.line(answers::with_clues(answer, self.puzzle));
    }

    /// Answers `invalid`, because the command cannot take this puzzle.
    pub fn refuse(&mut self, cause: impl Display) {
        self.reply.append(invalid(self.json, &self.source.about(self.puzzle, &cause)));
    }

    /// Answers with a word such as `none`, where a grid was hoped for.
    pub fn fail(&mut self, outcome: &str) {
        if self.json {
            self.object(answers::solved(self.puzzle, outcome, None));
        } else {
            self.reply.line(outcome);
        }
        self.reply.raise_status(Status::Unsolved);
    }

    /// Prints the reply so far, for an answer too long to hold. Only for a driver with one thread.
    pub fn flush(&mut self) {
        self.reply.status = std::mem::take(&mut self.reply).print();
    }

    /// Says why the puzzle has no solution, where there is a plain reason.
    pub fn explain_none(&mut self) {
        for reason in why_none(self.puzzle, &self.rules, &self.input.rules.variants) {
            self.say(reason);
        }
    }

    /// Says how to lift the budget.
    pub fn explain_budget(&mut self, visits: u64) {
        self.say(format!(
            "gave up after {visits} grids or nodes; a larger --budget N goes further"
        ));
    }

    /// Writes a grid that answers the puzzle, with a remark after it.
    pub fn write_answer(&mut self, grid: Puzzle, format: &FormatOptions, remark: Option<&str>) {
        self.write(&format.as_answer(grid), format.layout(), remark);
    }

    /// Writes what is itself a puzzle, and so keeps its clues in every layout.
    pub fn write_puzzle(&mut self, puzzle: &Puzzle, layout: Layout) {
        self.write(puzzle, layout, None);
    }

    fn write(&mut self, grid: &Puzzle, layout: Layout, remark: Option<&str>) {
        let grid = &self.input.rules.in_layout(grid, layout);
        if layout == Layout::Iss
            && let Err(refusal) = grid.to_iss()
        {
            return self.refuse(refusal);
        }
        if !self.puzzle.states_rules {
            warn_of_lost_regions(&mut self.reply, grid, layout, self.input.rules.shape);
        }
        write_grid(&mut self.reply, self.puzzle, grid, layout, remark);
    }
}

/// The answer `invalid`, and the message that says why.
pub(super) fn invalid(json: bool, message: &str) -> Reply {
    let mut reply = Reply { status: Status::Invalid, ..Reply::default() };
    if json {
        reply.line(answers::invalid(message));
    } else {
        reply.line("invalid");
    }
    reply.say(message);
    reply
}
