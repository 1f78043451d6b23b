//! The frames of a trace in words: as text and as JSON.

use itertools::Itertools;
use serde_json::json;

use super::numbers::{amount, grouped};
use crate::grid::{Cell, Choices, Matrix, log10_space};
use crate::solve::trace::{Event, Frame};
use crate::text::{Labels, Puzzle};

/// Colours a cell's text without changing its width.
pub(crate) type Highlight = fn(&str) -> String;

/// A heading for the frame, and the equation at work in it.
pub(super) fn caption(frame: &Frame, labels: Labels) -> (String, String) {
    let space = amount(log10_space(&frame.before));
    let (heading, equation) = match frame.event {
        Event::Choices => ("choices".into(), "choices = map (map choice)"),
        Event::PruneBy { pass, view } => {
            let equation = format!("pruneBy {view} = {view} . map pruneRow . {view}");
            return (format!("pass {pass}: pruneBy {view}"), equation);
        }
        Event::Pass(pass) => (format!("pass {pass}: prune"), KEEPS),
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
const KEEPS: &str = "filter complete . expand . prune = filter complete . expand";
const FILTER: &str = "filter complete . expand";

/// The choices that each cell lost in this frame.
fn losses(frame: &Frame) -> Vec<(Cell, Choices)> {
    let lost = frame.before.entries().map(|(cell, &before)| (cell, before - frame.after[cell]));
    lost.filter(|(_, lost)| !lost.is_empty()).collect()
}

pub(super) fn removed(frame: &Frame) -> usize {
    losses(frame).iter().map(|(_, lost)| lost.len()).sum()
}

pub(crate) fn as_text(frame: &Frame, puzzle: &Puzzle, highlight: Highlight) -> String {
    let (heading, _) = caption(frame, puzzle.labels);
    let space = amount(log10_space(&frame.after));
    let is_fixed = |cell| frame.after[cell].len() == 1;
    let drawing = || marks_drawn(puzzle, &frame.after, is_fixed, highlight) + "\n";
    match frame.event {
        Event::Choices => {
            format!("{heading}: search space {space}\n{}\n", choices_drawn(puzzle, &frame.after))
        }
        Event::PruneBy { .. } | Event::Pass(_) => {
            let told = losses(frame)
                .into_iter()
                .map(|(cell, lost)| format!("{cell}<>{}", puzzle.labels.list(lost)));
            let lines =
                told.collect_vec().chunks(5).map(|run| format!("    {}\n", run.join(" "))).join("");
            let ends_pass =
                matches!(frame.event, Event::PruneBy { view: "boxs", .. } | Event::Pass(_));
            let matrix = if ends_pass { drawing() } else { String::new() };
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
pub(crate) fn marks_drawn(
    puzzle: &Puzzle,
    marks: &Matrix<Choices>,
    coloured: impl Fn(Cell) -> bool,
    highlight: Highlight,
) -> String {
    let texts = marks.map(|&cell| puzzle.labels.list(cell));
    puzzle.draw(&texts, |cell, text| match coloured(cell) {
        true => highlight(text),
        false => text.into(),
    })
}

pub(crate) fn as_json(frame: &Frame, puzzle: &Puzzle) -> serde_json::Value {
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
