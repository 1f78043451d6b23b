//! Answering every puzzle of the input, in order.

use std::fmt::Display;
use std::num::NonZeroUsize;

use anstyle::AnsiColor;
use pearl_formats::setters::plain::summary;
use pearl_formats::{Layout, Puzzle};
use pearl_report::answers;
use pearl_report::unsolved::why_none;
use pearl_solvers::engine::Rules;
use serde_json::Value;

use super::console::{Reply, Status, complain, on_terminal, paint};
use super::input::{Batch, Input, Item, Name};
use super::lossy::warn_of_loss;
use super::options::FormatOptions;
use super::pool::in_order;

/// One puzzle to answer, and where the answer goes.
pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: Rules,
    input: &'a Input,
    pub name: &'a Name,
    pub json: bool,
    pub reply: &'a mut Reply,
}

/// Calls `answer` for each puzzle, and answers each damaged one with `invalid`.
pub(super) fn each_puzzle(
    input: &Input,
    threads: NonZeroUsize,
    json: bool,
    answer: impl Fn(&mut Task) + Sync,
) -> Status {
    replies(threads, items(input), |(name, item)| {
        let mut reply = Reply::default();
        with_task(input, &name, &item, json, &mut reply, &answer);
        reply
    })
}

/// Calls `answer` for the first puzzle alone, for a command that makes one file.
pub(super) fn first_puzzle(input: &Input, json: bool, answer: impl FnOnce(&mut Task)) -> Status {
    let mut items = items(input);
    let mut reply = Reply::default();
    if let Some((name, item)) = items.next() {
        with_task(input, &name, &item, json, &mut reply, answer);
    }
    let status = reply.print();
    if !input.is_typed() && items.next().is_some() {
        complain("pearl: only the first puzzle was used");
    }
    status
}

fn items(input: &Input) -> impl Iterator<Item = (Name, Item)> + Send {
    let named = |(name, batch): (Name, Batch)| {
        batch.into_items().into_iter().map(move |item| (name.clone(), item))
    };
    input.batches().flat_map(named)
}

pub(super) fn replies<Job>(
    threads: NonZeroUsize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Reply + Sync,
) -> Status {
    let mut status = Status::Success;
    in_order(threads, jobs, work, |reply| status = status.max(reply.print()));
    status
}

pub(super) fn with_task(
    input: &Input,
    name: &Name,
    item: &Item,
    json: bool,
    reply: &mut Reply,
    answer: impl FnOnce(&mut Task),
) {
    match item {
        Item::Invalid(message) => invalid(reply, json, message),
        Item::Heading(row) => reply.line(row),
        Item::Puzzle(puzzle) => {
            let rules = input.rules.of(puzzle);
            let mut task = Task { puzzle, rules, input, name, json, reply };
            // A setter's own words may add to the rules or change them, which only a person can see.
            if puzzle.states_rules && on_terminal() {
                task.say(format!("read {}", summary(puzzle)));
            }
            if let Some(notice) = puzzle.notice() {
                task.say(notice);
            }
            answer(&mut task);
        }
    }
}

fn invalid(reply: &mut Reply, json: bool, message: &str) {
    match json {
        true => reply.line(answers::invalid(message)),
        false => reply.line("invalid"),
    }
    reply.say(message);
    reply.mark(Status::Invalid);
}

impl Task<'_> {
    /// A message about this puzzle, on standard error.
    pub fn say(&mut self, cause: impl Display) {
        self.reply.say(self.name.about(self.puzzle, cause));
    }

    /// Answers in JSON, with the puzzle's clues.
    pub fn object(&mut self, answer: Value) {
        self.reply.line(answers::with_clues(answer, self.puzzle));
    }

    /// Answers `invalid`, because the command cannot take this puzzle.
    pub fn refuse(&mut self, cause: impl Display) {
        invalid(self.reply, self.json, &self.name.about(self.puzzle, cause));
    }

    /// Answers with a word such as `none`, where a grid was hoped for.
    pub fn fail(&mut self, outcome: &str) {
        match self.json {
            true => self.object(answers::solved(self.puzzle, outcome, None)),
            false => self.reply.line(outcome),
        }
        self.reply.mark(Status::Unsolved);
    }

    /// Prints what has been said so far, for an answer too long to hold. Only with one thread.
    pub fn flush(&mut self) {
        let status = std::mem::take(self.reply).print();
        self.reply.mark(status);
    }

    /// Says why the puzzle has no solution, where there is a plain reason.
    pub fn explain_none(&mut self) {
        let reasons = why_none(self.puzzle, &self.rules, &self.input.rules.variants);
        reasons.into_iter().for_each(|reason| self.say(reason));
    }

    /// Says how to lift the budget.
    pub fn explain_budget(&mut self, visits: u64) {
        self.say(format!(
            "gave up after {visits} grids or nodes; a larger --budget N goes further"
        ));
    }

    /// Writes a grid that answers the puzzle, with a remark after it.
    pub fn write(&mut self, grid: &Puzzle, format: &FormatOptions, remark: Option<&str>) {
        self.write_as(&format.answer(grid.clone()), format.layout(), remark);
    }

    /// Writes what is itself a puzzle, and so keeps its clues in every layout.
    pub fn write_puzzle(&mut self, puzzle: &Puzzle, layout: Layout) {
        self.write_as(puzzle, layout, None);
    }

    fn write_as(&mut self, grid: &Puzzle, layout: Layout, remark: Option<&str>) {
        let grid = &self.input.rules.in_layout(grid, layout);
        if let Some(Err(refusal)) = (layout == Layout::Iss).then(|| grid.to_iss()) {
            return self.refuse(refusal);
        }
        if !self.puzzle.states_rules {
            warn_of_loss(self.reply, grid, layout, self.input.rules.shape);
        }
        write_grid(self.reply, self.puzzle, grid, layout, remark);
    }
}

/// A grid of several lines is followed by an empty one. Cells that differ from `before` are coloured.
pub(super) fn write_grid(
    reply: &mut Reply,
    before: &Puzzle,
    grid: &Puzzle,
    layout: Layout,
    remark: Option<&str>,
) {
    let is_new = |index: usize| {
        before.cells[index] != grid.cells[index] && grid.cells[index] != grid.shape.digits()
    };
    let text = match layout {
        Layout::Grid => grid.drawn(|cell, text| match is_new(grid.shape.index(cell)) {
            true => paint(AnsiColor::Cyan.on_default(), text),
            false => text.into(),
        }),
        Layout::Svg => {
            // A drawing is a whole file, so nothing may follow it.
            remark.into_iter().for_each(|it| reply.say(format!("pearl: {it}")));
            return reply.push(&grid.pictured(before));
        }
        _ => grid.write(layout),
    };
    let text = text.strip_suffix('\n').unwrap_or(&text);
    match (text.contains('\n'), remark) {
        (false, None) => reply.line(text),
        (false, Some(remark)) => reply.line(format!("{text}\t{remark}")),
        (true, None) => reply.line(format!("{text}\n")),
        (true, Some(remark)) => reply.line(format!("{text}\n{remark}\n")),
    }
}
