//! `pearl trace`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anstyle::AnsiColor;
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::batch::{Task, each_puzzle, first_puzzle};
use super::console::{Status, paint, save};
use super::input::Input;
use super::measure::{amount, grouped};
use super::options::{Rung, SolverOptions};
use super::page::{Fate, Slide, page};
use crate::text::{Labels, Puzzle};
use crate::trace::{Event, Frame, trace};
use crate::{Cell, Choices, Matrix, Solver, log10_space};

#[derive(Args)]
#[command(after_help = "With --solver auto it traces search, or groups if there are other rules.")]
pub(super) struct Trace {
    /// Write a page to step through in a browser, instead of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Cut the trace after N steps [default: 150, or 1500 on a page]
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroUsize>,
    /// Write one JSON object a step
    #[arg(long, conflicts_with = "html")]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
}

impl Trace {
    pub fn run(&self) -> Status {
        match self.html {
            Some(_) => first_puzzle(&self.input, false, |task| self.answer(task)),
            None => {
                each_puzzle(&self.input, NonZeroUsize::MIN, self.json, |task| self.answer(task))
            }
        }
    }

    fn answer(&self, task: &mut Task) {
        let solver = match self.solving.rung {
            Rung::Named(solver) => solver,
            Rung::Auto if task.rules.is_classic() => Solver::Search,
            Rung::Auto => Solver::Groups,
        };
        let (puzzle, budget) = (task.puzzle, self.solving.budget(task.puzzle.shape()));
        let mut frames = match trace(solver, &task.rules, &puzzle.marks(), budget) {
            Ok(frames) => frames,
            Err(unsupported) => return task.refuse(unsupported),
        };
        let usual = if self.html.is_some() { 1500 } else { 150 };
        let steps = self.steps.map_or(usual, NonZeroUsize::get);
        let nodes = self.solving.budget.filter(|_| !solver.enumerates()).unwrap_or(u64::MAX);
        let mut slides = Vec::new();
        let mut cut = None;
        for (index, frame) in frames.by_ref().enumerate() {
            if index == steps || frame.node as u64 >= nodes {
                let flag = if index == steps { "--steps" } else { "--budget" };
                cut = Some(format!(
                    "the trace is cut after {index} steps; a larger {flag} N shows more"
                ));
                break;
            }
            match self.html {
                Some(_) => slides.push(slide(&frame, puzzle.labels)),
                None if self.json => task.reply.line(as_json(&frame, puzzle)),
                None => task.reply.push(&as_text(&frame, puzzle)),
            }
            task.flush();
        }
        if let Some(path) = &self.html {
            let title = format!("{solver} on {}", task.name);
            task.reply.mark(save(path, &page(&title, puzzle, &slides, cut.as_deref())));
        }
        cut.into_iter().for_each(|notice| task.say(notice));
    }
}

/// A heading for the frame, and the equation at work in it.
fn caption(frame: &Frame, labels: Labels) -> (String, String) {
    let space = amount(log10_space(&frame.before));
    let (heading, equation) = match frame.event {
        Event::Choices => ("choices".into(), "choices = map (map choice)"),
        Event::PruneBy { pass, view } => {
            let equation = format!("pruneBy {view} = {view} . map pruneRow . {view}");
            return (format!("pass {pass}: pruneBy {view}"), equation);
        }
        Event::Stable => ("stable: another pass would change nothing".into(), "prune m == m"),
        Event::Guess(cell, digit) => (format!("try {cell} = {}", labels.label(digit)), SPLIT),
        Event::Exclude(cell, digit) => (format!("try {cell} <> {}", labels.label(digit)), SPLIT),
        Event::Needs => (
            "singles and locked candidates".into(),
            "whatever conflicts with every option of a need is false",
        ),
        Event::Blocked => ("blocked: no solution here".into(), "search m | blocked m = []"),
        Event::Split(ways) => (format!("still open: split {ways} ways"), SPLIT),
        Event::Solution => ("a solution".into(), "complete g"),
        Event::Exhausted => (format!("done: tested every grid, {space} in all"), FILTER),
        Event::GaveUp(it) => {
            (format!("gave up after {} of {space} grids", grouped(it.visited)), FILTER)
        }
    };
    (heading, equation.into())
}

const SPLIT: &str = "search m = concat (map search (expand1 m))";
const FILTER: &str = "filter complete . expand";

/// The choices that each cell lost in this frame.
fn losses(frame: &Frame) -> Vec<(Cell, Choices)> {
    let lost = frame.before.entries().map(|(cell, &before)| (cell, before - frame.after[cell]));
    lost.filter(|(_, lost)| !lost.is_empty()).collect()
}

fn removed(frame: &Frame) -> usize {
    losses(frame).iter().map(|(_, lost)| lost.len()).sum()
}

fn as_text(frame: &Frame, puzzle: &Puzzle) -> String {
    let (heading, _) = caption(frame, puzzle.labels);
    let space = amount(log10_space(&frame.after));
    let drawing = || marks_drawn(puzzle, &frame.after, |cell| frame.after[cell].len() == 1) + "\n";
    match frame.event {
        Event::Choices => {
            format!("{heading}: search space {space}\n{}\n", choices_drawn(puzzle, &frame.after))
        }
        Event::PruneBy { view, .. } => {
            let told = losses(frame)
                .into_iter()
                .map(|(cell, lost)| format!("{cell}<>{}", puzzle.labels.list(lost)));
            let lines =
                told.collect_vec().chunks(5).map(|run| format!("    {}\n", run.join(" "))).join("");
            let matrix = if view == "boxs" { drawing() } else { String::new() };
            format!("{heading} removes {}: search space {space}\n{lines}{matrix}", removed(frame))
        }
        Event::Needs => {
            format!("{heading} remove {}: search space {space}\n{}", removed(frame), drawing())
        }
        Event::Guess(..) | Event::Exclude(..) => {
            format!("\n== node {}, depth {}: {heading} ==\n", frame.node + 1, frame.depth)
        }
        Event::Solution => {
            format!("{heading}: {}\n", puzzle.with_cells(frame.after.cells().copied()).one_line())
        }
        _ => heading + "\n",
    }
}

/// A blank is written `1..9`, so that the first matrix fits a terminal.
fn choices_drawn(puzzle: &Puzzle, marks: &Matrix<Choices>) -> String {
    let (all, label) = (marks.shape().digits(), |digit| puzzle.labels.label(digit));
    let text = |&cell: &Choices| match cell.into_iter().minmax().into_option() {
        Some((first, last)) if cell == all && all.len() > 4 => {
            format!("{}..{}", label(first), label(last))
        }
        _ => puzzle.labels.list(cell),
    };
    puzzle.draw(&marks.map(text), |_, text| text.into())
}

/// The matrix with every choice spelled out, and some cells in colour.
pub(super) fn marks_drawn(
    puzzle: &Puzzle,
    marks: &Matrix<Choices>,
    coloured: impl Fn(Cell) -> bool,
) -> String {
    let texts = marks.map(|&cell| puzzle.labels.list(cell));
    puzzle.draw(&texts, |cell, text| match coloured(cell) {
        true => paint(AnsiColor::Cyan.on_default(), text),
        false => text.into(),
    })
}

fn as_json(frame: &Frame, puzzle: &Puzzle) -> serde_json::Value {
    let (step, equation) = caption(frame, puzzle.labels);
    let triples = |(cell, lost): (Cell, Choices)| {
        lost.into_iter().map(move |d| [cell.row + 1, cell.col + 1, d.get()])
    };
    json!({
        "node": frame.node + 1,
        "depth": frame.depth,
        "step": step,
        "equation": equation,
        "remove": losses(frame).into_iter().flat_map(triples).collect_vec(),
        "log10_space": log10_space(&frame.after),
        "marks": puzzle.with_cells(frame.after.cells().copied()).all_marks(),
    })
}

fn slide(frame: &Frame, labels: Labels) -> Slide {
    let (heading, equation) = caption(frame, labels);
    let space = amount(log10_space(&frame.after));
    Slide {
        detail: format!("Removed: {}. Search space: {space}.", removed(frame)),
        heading,
        equation,
        before: frame.before.clone(),
        after: frame.after.clone(),
        unfilled: vec![],
        pattern: match frame.event {
            Event::Guess(cell, _) | Event::Exclude(cell, _) => vec![cell],
            _ => vec![],
        },
        node: Some((frame.node, frame.depth)),
        fate: match frame.event {
            Event::Blocked => Some(Fate::Blocked),
            Event::Solution => Some(Fate::Solved),
            _ => None,
        },
    }
}
