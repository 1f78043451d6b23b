//! One puzzle to answer, and the ways of answering it.

use std::fmt::Display;

use pearl_formats::setters::plain::summary;
use pearl_formats::{Layout, Puzzle};
use pearl_report::answers;
use pearl_report::unsolved::{missed_rule, search_for_missed_rule, why_none};
use pearl_solvers::engine::Rules;
use serde_json::Value;

use super::console::{Reply, Status, on_terminal};
use super::input::Input;
use super::output::{FormatOptions, warn_of_lost_regions, write_grid};
use super::source::SourceName;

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
        let (message, stand_in) = (self.source.about(self.puzzle, &cause), self.stand_in());
        self.reply.append(invalid(self.json, &message, stand_in));
    }

    /// Whether the puzzle may be answered only if it has one solution.
    pub fn is_in_doubt(&self) -> bool {
        self.puzzle.may_lack_a_rule() && !self.input.as_read
    }

    /// Refuses a puzzle in doubt, unless it has one solution. They are counted here, if `solutions`
    /// is not their number already. True if it was refused.
    pub fn refuse_if_a_rule_was_missed(&mut self, solutions: Option<u64>) -> bool {
        let cause = match solutions {
            _ if !self.is_in_doubt() => None,
            None => search_for_missed_rule(self.puzzle, &self.rules),
            Some(_) => missed_rule(self.puzzle, solutions),
        };
        let Some(cause) = cause else { return false };
        self.refuse(format!("{cause}; --as-read answers it as it is"));
        true
    }

    /// Writes a word such as `none` in the place of a grid, where the layout has room for one.
    pub fn write_word(&mut self, word: &str) {
        match self.stand_in() {
            Some(text) => {
                self.reply.push(&text);
                self.say(word);
            }
            None => self.reply.line(word),
        }
    }

    fn stand_in(&self) -> Option<String> {
        stand_in(self.input.layout, self.puzzle.table_row.as_ref().map(|row| row.unchanged()))
    }

    /// Answers with a word such as `none`, where a grid was hoped for.
    pub fn fail(&mut self, outcome: &str) {
        if self.json {
            self.object(answers::solved(self.puzzle, outcome, None));
        } else {
            self.write_word(outcome);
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
        let has_room = self.stand_in().is_none();
        if let Some(remark) = remark.filter(|_| !has_room) {
            self.say(remark);
        }
        self.write(&format.as_answer(grid), format.layout(), remark.filter(|_| has_room));
    }

    /// Writes what is itself a puzzle, and so states all its rules in every layout. `as_json` makes its
    /// object, if that is what was asked for.
    pub fn write_puzzle(
        &mut self,
        puzzle: Puzzle,
        layout: Layout,
        as_json: &dyn Fn(&Puzzle) -> Value,
    ) {
        let puzzle = self.input.rules.spelled_out(puzzle);
        if self.json {
            self.reply.line(answers::with_clues(as_json(&puzzle), &puzzle));
        } else {
            self.write(&puzzle, layout, None);
        }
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

/// What is written for a puzzle with no answer, in a layout that a word would break: its row of a
/// table as it was, or for a drawing nothing.
pub(super) fn stand_in(layout: Option<Layout>, table_row: Option<String>) -> Option<String> {
    table_row.or((layout == Some(Layout::Svg)).then(String::new))
}

/// The answer `invalid` or its stand-in, and the message that says why.
pub(super) fn invalid(json: bool, message: &str, stand_in: Option<String>) -> Reply {
    let mut reply = Reply { status: Status::Invalid, ..Reply::default() };
    if json {
        reply.line(answers::invalid(message));
    } else {
        reply.push(stand_in.as_deref().unwrap_or("invalid\n"));
    }
    reply.say(message);
    reply
}
