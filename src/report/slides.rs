//! The slides of a trace: one for each frame.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Matrix, log10_space};
use pearl_formats::svg::{Board, Scene, Sign};
use pearl_formats::{Labels, Puzzle};
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::rules::{Clash, Group};
use pearl_solvers::solve::dead_end::DeadEnd;
use pearl_solvers::solve::ending::{Extent, closed};
use pearl_solvers::solve::trace::{Event, Frame};
use pearl_solvers::solve::{Rung, Unsupported};
use serde_json::Value;

use super::captions::{Caption, caption};
use super::frames::{losses, removed};
use super::numbers::{amount, counted};
use super::page::{Fate, Node, Slide, deck, page};
use super::signs::deduction_signs;

/// As many slides as a page takes before it is slow to open.
pub const MOST_SLIDES: usize = 1500;

/// The page of `pearl trace --html`: one self-contained file that steps through what `rung` does.
///
/// It ends, with a notice, once the budget of grids or nodes is spent or after 1,500 steps.
pub fn trace_page(
    rung: &Rung,
    rules: &Rules,
    marks: &Matrix<Choices>,
    budget: Budget,
) -> Result<String, Unsupported> {
    // The first node is always shown.
    let extent = Extent { steps: MOST_SLIDES, nodes: budget.most().max(1) };
    let frames = closed(rung.frames(rules, marks, budget)?, marks, extent).collect_vec();
    Ok(page(&trace_deck(rung.name(), &Puzzle::from(marks), rules, &frames)))
}

pub fn trace_deck(title: &str, puzzle: &Puzzle, rules: &Rules, frames: &[Frame]) -> Value {
    let slides = frames.iter().map(|frame| slide(frame, puzzle.labels, rules)).collect_vec();
    deck(title, &Board::new(puzzle, rules).numbered(), &slides)
}

fn slide(frame: &Frame, labels: Labels, rules: &Rules) -> Slide {
    let Caption { heading, equation, why } = caption(frame, labels);
    let space = format!("Search space: {}.", amount(log10_space(&frame.after)));
    let (aside, refers_to) = match (&frame.event, removed(frame)) {
        (Event::End(summary), _) => {
            (String::new(), summary.solutions.iter().map(|&(step, _)| step).collect())
        }
        (Event::Blocked(_) | Event::Solution, _) => (String::new(), vec![]),
        (Event::PruneBy { .. } | Event::Pass(_), 0) => {
            (format!("Nothing to remove. {space}"), vec![])
        }
        (_, 0) => (space, vec![]),
        (_, count) => (format!("Removed: {}. {space}", counted(count, "choice")), vec![]),
    };
    let scene = match frame.event {
        Event::Solution => Scene::still(&frame.after),
        Event::End(_) => Scene::printed(&frame.after),
        _ => Scene::change(&frame.before, &frame.after),
    };
    Slide {
        heading: if frame.back_to.is_some() {
            format!("backtrack, and {heading}")
        } else {
            heading
        },
        equation,
        detail: sentence(&why),
        aside,
        scene: scene.with(signs(frame, rules)),
        node: node(frame, labels),
        refers_to,
    }
}

/// With a full stop, and with a capital unless it starts with a cell or a digit's label.
pub fn sentence(words: &str) -> String {
    let first = words.split(' ').next().unwrap_or("");
    let is_a_word = first.chars().all(|letter| letter.is_ascii_lowercase())
        && (first.len() > 1 || first == "a" && words.len() > 1);
    if is_a_word {
        format!("{}{}.", words[..1].to_uppercase(), &words[1..])
    } else {
        format!("{words}.")
    }
}

fn node(frame: &Frame, labels: Labels) -> Option<Node> {
    let (label, fate) = match frame.event {
        Event::End(_) => return None,
        Event::Choices => (Some("start".into()), None),
        Event::Guess(cell, digit) => (Some(format!("{cell}={}", labels.label(digit))), None),
        Event::Exclude(cell, digit) => (Some(format!("{cell}<>{}", labels.label(digit))), None),
        Event::Blocked(_) => (None, Some(Fate::Blocked)),
        Event::Solution => (None, Some(Fate::Solved)),
        _ => (None, None),
    };
    Some(Node { number: frame.node, depth: frame.depth, label, fate })
}

fn signs(frame: &Frame, rules: &Rules) -> Vec<Sign> {
    match &frame.event {
        Event::PruneBy { view, .. } => striking_digits(frame, view),
        &Event::Guess(cell, digit) => vec![Sign::Focus(cell), Sign::Placed((cell, digit))],
        &Event::Exclude(cell, _) | &Event::Split(_, Some(cell)) => vec![Sign::Focus(cell)],
        Event::Fixed(fixed) => fixed.iter().copied().map(Sign::Ground).collect(),
        Event::Deduced(step) => deduction_signs(step, &frame.before),
        Event::Blocked(causes) => faults(causes, rules),
        _ => vec![],
    }
}

/// The fixed digits that struck something from their groups in this view.
fn striking_digits(frame: &Frame, view: &str) -> Vec<Sign> {
    let (shape, lost) = (frame.before.shape(), losses(frame));
    let group = |cell: Cell| match view {
        "rows" => cell.row,
        "cols" => cell.col,
        _ => shape.box_of(cell),
    };
    let fixed =
        frame.before.entries().filter_map(|(cell, choices)| Some((cell, choices.single()?)));
    let struck = |&(from, digit): &_| {
        lost.iter().any(|&(cell, gone)| gone.contains(digit) && group(cell) == group(from))
    };
    fixed.filter(struck).map(Sign::Ground).collect()
}

/// Where a matrix breaks the rules.
pub fn faults(causes: &[DeadEnd], rules: &Rules) -> Vec<Sign> {
    let mut signs = vec![];
    for cause in causes {
        let (area, cells) = fault(cause, rules);
        // Many shaded groups would run together.
        if causes.len() <= 3 {
            signs.extend(area.into_iter().map(Sign::Area));
        }
        signs.extend(cells.into_iter().map(Sign::Fault));
    }
    signs
}

/// The cells of the group or clue that is broken, if it has few enough to shade, and the cells to blame.
fn fault(cause: &DeadEnd, rules: &Rules) -> (Vec<Cell>, Vec<Cell>) {
    match cause {
        &DeadEnd::NoChoice(cell) | &DeadEnd::Clash(Clash::Disallowed(cell, _)) => {
            (vec![], vec![cell])
        }
        DeadEnd::NoPlace(group, _) => (vec![], group.cells().to_vec()),
        DeadEnd::Clash(Clash::Related([a, b], _)) => (vec![], vec![a.0, b.0]),
        DeadEnd::Clash(Clash::Broken(givens, name)) => {
            let clue = rules.clues().into_iter().find(|clue| clue.to_string() == *name);
            let area = clue.map(|clue| clue.cells(rules.shape()));
            let area = area.filter(|cells| cells.len() < rules.shape().area());
            (area.unwrap_or_default(), givens.iter().map(|&(cell, _)| cell).collect())
        }
        DeadEnd::Clash(Clash::Repeat(cells, _, name)) => {
            let is_broken = |group: &&Group| {
                group.name() == name && cells.iter().all(|cell| group.cells().contains(cell))
            };
            let group = rules.groups().iter().find(is_broken);
            (group.map_or(vec![], |group| group.cells().to_vec()), cells.to_vec())
        }
    }
}
