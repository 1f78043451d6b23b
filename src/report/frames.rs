//! The frames of a trace in words: as text and as JSON.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Matrix, log10_space};
use pearl_formats::Puzzle;
use pearl_solvers::solve::trace::{Event, Frame};
use serde_json::json;

use super::captions::{Caption, caption};
use super::numbers::amount;

/// Colours a cell's text without changing its width.
pub(crate) type Highlight = fn(&str) -> String;

/// The choices that each cell lost in this frame.
pub(super) fn losses(frame: &Frame) -> Vec<(Cell, Choices)> {
    let lost = frame.before.entries().map(|(cell, &before)| (cell, before - frame.after[cell]));
    lost.filter(|(_, lost)| !lost.is_empty()).collect()
}

pub(super) fn removed(frame: &Frame) -> usize {
    losses(frame).iter().map(|(_, lost)| lost.len()).sum()
}

pub fn as_text(frame: &Frame, puzzle: &Puzzle, highlight: Highlight) -> String {
    let Caption { heading, why, .. } = caption(frame, puzzle.labels);
    let space = amount(log10_space(&frame.after));
    let is_fixed = |cell| frame.after[cell].len() == 1;
    let drawing = || marks_drawn(puzzle, &frame.after, is_fixed, highlight) + "\n";
    match frame.event {
        Event::Choices => {
            format!("{heading}: search space {space}\n{}\n", choices_drawn(puzzle, &frame.after))
        }
        Event::PruneBy { .. } | Event::Pass(_) | Event::Because(_) => {
            let told = losses(frame)
                .into_iter()
                .map(|(cell, lost)| format!("{cell}<>{}", puzzle.labels.list(lost)));
            let lines =
                told.collect_vec().chunks(5).map(|run| format!("    {}\n", run.join(" "))).join("");
            let ends_pass =
                matches!(frame.event, Event::PruneBy { view: "boxs", .. } | Event::Pass(_));
            let matrix = if ends_pass { drawing() } else { String::new() };
            let removed = removed(frame);
            match frame.event {
                Event::Because(_) => {
                    format!("{heading}: {why}\n  removes {removed}: search space {space}\n{lines}")
                }
                _ => format!("{heading} removes {removed}: search space {space}\n{lines}{matrix}"),
            }
        }
        Event::Settled { .. } => {
            format!("{heading} leave this: search space {space}\n{}", drawing())
        }
        Event::Guess(..) | Event::Exclude(..) => {
            let back = frame.back_to.map(|node| format!("\nbacktrack to node {}", node + 1));
            let (node, depth) = (frame.node + 1, frame.depth);
            format!("{}\n== node {node}, depth {depth}: {heading} ==\n", back.unwrap_or_default())
        }
        Event::Blocked(_) => format!("{heading}: {why}\n"),
        Event::Split(_, Some(cell)) => format!("{heading} at {cell}\n"),
        Event::End(_) => format!("\n{heading}\n    {why}\n"),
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
pub fn marks_drawn(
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

pub fn as_json(frame: &Frame, puzzle: &Puzzle) -> serde_json::Value {
    let Caption { heading: step, equation, why } = caption(frame, puzzle.labels);
    let triples = |(cell, lost): (Cell, Choices)| {
        lost.into_iter().map(move |d| [cell.row + 1, cell.col + 1, d.get()])
    };
    let mut object = json!({
        "node": frame.node + 1,
        "depth": frame.depth,
        "step": step,
        "equation": equation,
        "remove": losses(frame).into_iter().flat_map(triples).collect_vec(),
        "log10_space": log10_space(&frame.after),
        "marks": puzzle.with_cells(frame.after.cells().copied()).all_marks(),
        "why": why,
    });
    if let Event::End(ending) = &frame.event {
        let place = |(step, node): &(usize, usize)| json!({"step": step + 1, "node": node + 1});
        object["solutions"] = ending.solutions.iter().map(place).collect();
        object["gave_up"] = ending.cut.is_some().into();
    }
    object
}
