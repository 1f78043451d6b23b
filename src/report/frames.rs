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
    let removals = || {
        format!(
            "removes {}: search space {space}\n{}",
            removed(frame),
            losses_listed(frame, puzzle)
        )
    };
    match frame.event {
        Event::Choices => {
            format!("{heading}: search space {space}\n{}\n", choices_drawn(puzzle, &frame.after))
        }
        Event::PruneBy { view: "boxs", .. } | Event::Pass(_) => {
            format!("{heading} {}{}", removals(), drawing())
        }
        Event::PruneBy { .. } => format!("{heading} {}", removals()),
        Event::Fixed(_) | Event::Deduced(_) | Event::Remainder => {
            format!("{heading}: {why}\n  {}", removals())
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

/// `r1c2<>14` for each cell that lost choices, five to a line.
fn losses_listed(frame: &Frame, puzzle: &Puzzle) -> String {
    let written = |&(cell, lost): &(Cell, Choices)| format!("{cell}<>{}", puzzle.labels.list(lost));
    let each: Vec<String> = losses(frame).iter().map(written).collect();
    each.chunks(5).map(|line| format!("    {}\n", line.join(" "))).collect()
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
    puzzle.draw(&texts, |cell, text| if coloured(cell) { highlight(text) } else { text.into() })
}

pub fn as_json(frame: &Frame, puzzle: &Puzzle) -> serde_json::Value {
    let Caption { heading: step, equation, why } = caption(frame, puzzle.labels);
    let mut triples = vec![];
    for (cell, lost) in losses(frame) {
        triples.extend(lost.into_iter().map(|digit| [cell.row + 1, cell.col + 1, digit.get()]));
    }
    let mut object = json!({
        "node": frame.node + 1,
        "depth": frame.depth,
        "step": step,
        "equation": equation,
        "remove": triples,
        "log10_space": log10_space(&frame.after),
        "marks": puzzle.with_cells(frame.after.cells().copied()).all_marks(),
        "why": why,
    });
    if let Event::End(summary) = &frame.event {
        let place = |(step, node): &(usize, usize)| json!({"step": step + 1, "node": node + 1});
        object["solutions"] = summary.solutions.iter().map(place).collect();
        object["gave_up"] = summary.cut.is_some().into();
    }
    object
}
