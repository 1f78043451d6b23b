//! The slides of a page: one for each frame of a trace, or for each step of an explanation.

use super::frames::{caption, removed};
use super::numbers::amount;
use super::page::{Fate, Slide, page};
use crate::budget::Budget;
use crate::grid::{Choices, Matrix, log10_space};
use crate::rules::Rules;
use crate::solve::trace::{Event, Frame};
use crate::solve::{Rung, Unsupported};
use crate::techniques::{Deduction, Position};
use crate::text::{Labels, Puzzle};

/// As many slides as a page takes before it is slow to open.
pub(crate) const MOST_SLIDES: usize = 1500;

/// The page of `pearl trace --html`: one self-contained file that steps through what `rung` does.
///
/// It ends, with a notice, once the budget of grids or nodes is spent or after 1,500 steps.
pub fn trace_page(
    rung: &Rung,
    rules: &Rules,
    marks: &Matrix<Choices>,
    budget: Budget,
) -> Result<String, Unsupported> {
    let puzzle = Puzzle::from(marks);
    let mut frames = rung.frames(rules, marks, budget)?.enumerate().peekable();
    // The first node is always shown, since a page needs a slide.
    let is_shown = |(index, frame): &(usize, Frame)| {
        *index < MOST_SLIDES && (frame.node as u64) < budget.most().max(1)
    };
    let shown = std::iter::from_fn(|| frames.next_if(is_shown));
    let slides: Vec<Slide> = shown.map(|(_, frame)| of_frame(&frame, puzzle.labels)).collect();
    let notice = frames.peek().map(|(steps, _)| format!("the trace is cut after {steps} steps"));
    Ok(page(rung.name(), &puzzle, &slides, notice.as_deref()))
}

pub(crate) fn of_frame(frame: &Frame, labels: Labels) -> Slide {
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

/// `positions` has one more than `steps`: where each starts, and the end.
pub(crate) fn of_steps(steps: &[Deduction], positions: &[&Position], summary: &str) -> Vec<Slide> {
    let still = |heading: &str, equation: &str, at: &Position| Slide {
        heading: heading.into(),
        equation: equation.into(),
        detail: String::new(),
        before: at.marks(),
        after: at.marks(),
        unfilled: at.by_fewest_candidates().into_iter().map(|(cell, _)| cell).collect(),
        pattern: vec![],
        node: None,
        fate: None,
    };
    let moving = steps.iter().zip(positions.windows(2)).map(|(step, ends)| Slide {
        detail: format!("Rated {}.", step.rating()),
        after: ends[1].marks(),
        pattern: step.pattern().into(),
        ..still(step.technique().name(), &step.to_string(), ends[0])
    });
    let first = still(
        "the pencil marks",
        "Each open cell lists the digits that it may hold.",
        positions[0],
    );
    [first]
        .into_iter()
        .chain(moving)
        .chain([still("the end", summary, positions[steps.len()])])
        .collect()
}
