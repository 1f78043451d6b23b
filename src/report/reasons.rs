//! The slides of an explanation: each step, with its reason drawn on the grid.

use pearl_formats::svg::{Board, Scene};
use pearl_formats::{Labels, Puzzle};
use pearl_solvers::engine::Rules;
use pearl_solvers::techniques::{Branch, Candidate, Deduction, Owner, Position, Reason, Technique};
use serde_json::Value;

use super::explanation::{Explanation, SEVERAL};
use super::page::{Slide, deck};
use super::signs::{branch_signs, deduction_signs};
use super::slides::sentence;

pub fn explanation_deck(
    title: &str,
    puzzle: &Puzzle,
    rules: &Rules,
    Explanation { steps, positions, summary, outcome, .. }: &Explanation,
) -> Value {
    let (start, end) = (&positions[0], &positions[steps.len()]);
    let detail = "each open cell lists the digits that it may hold";
    let mut slides = vec![slide("the pencil marks", detail, scene(start, start))];
    if *outcome == "multiple" {
        slides.insert(0, slide("several solutions", SEVERAL, scene(start, start)));
    }
    for (index, step) in steps.iter().enumerate() {
        let aside = format!("Deduction {} of {}, rated {}.", index + 1, steps.len(), step.rating());
        for slide in step_slides(step, &positions[index], &positions[index + 1], puzzle.labels) {
            slides.push(Slide { aside: aside.clone(), ..slide });
        }
    }
    slides.push(slide("the end", summary, scene(end, end)));
    deck(title, &Board::new(puzzle, rules).numbered(), &slides)
}

/// The steps as far as the next digit, for someone who is solving. `None` if there is no step.
pub fn hint_deck(puzzle: &Puzzle, rules: &Rules, start: &Position) -> Option<Value> {
    let (mut slides, mut before) = (vec![], start.clone());
    for (step, after) in start.path(Technique::ALL) {
        slides.extend(step_slides(&step, &before, &after, puzzle.labels));
        if !step.placed().is_empty() {
            break;
        }
        before = after;
    }
    let board = Board::new(puzzle, rules).numbered();
    (!slides.is_empty()).then(|| deck("towards the next digit", &board, &slides))
}

/// One slide, after one for each case if the step argues by cases.
fn step_slides(
    step: &Deduction,
    before: &Position,
    after: &Position,
    labels: Labels,
) -> Vec<Slide> {
    let (name, marks, mut slides) = (step.technique().name(), before.marks(), vec![]);
    if let Reason::Cases { branches, .. } = step.reason() {
        for (branch, number) in branches.iter().zip(1..) {
            let heading = format!("{name}: suppose {}", written(branch.assumed, "=", labels));
            let (effect, cases) = (step.effect(), branches.len());
            let detail = consequences(branch, &effect, labels);
            let detail = format!("to show {effect}, case {number} of {cases}: {detail}");
            let scene = scene(before, before).with(branch_signs(branch, &marks));
            slides.push(slide(&heading, &detail, scene));
        }
    }
    let scene = scene(before, after).with(deduction_signs(step, &marks));
    slides.push(slide(name, &step.to_string(), scene));
    slides
}

fn slide(heading: &str, detail: &str, scene: Scene) -> Slide {
    let (heading, detail) = (heading.into(), sentence(detail));
    let (equation, aside, refers_to) = Default::default();
    Slide { heading, detail, scene, node: None, equation, aside, refers_to }
}

fn scene(before: &Position, after: &Position) -> Scene {
    let unfilled = before.by_fewest_candidates().iter().map(|&(cell, _)| cell).collect();
    Scene { unfilled, ..Scene::change(&before.marks(), &after.marks()) }
}

fn written((cell, digit): Candidate, relation: &str, labels: Labels) -> String {
    format!("{cell}{relation}{}", labels.label(digit))
}

/// What follows from an assumption, with the numbers that the grid has for it.
fn consequences(Branch { steps, unmet, .. }: &Branch, effect: &str, labels: Labels) -> String {
    let mut text = String::new();
    for (index, step) in steps.iter().enumerate() {
        text += &format!("({})", index + 1);
        for (candidates, relation) in [(step.placed.as_slice(), "="), (&step.removed, "<>")] {
            for &candidate in candidates {
                text += &format!(" {}", written(candidate, relation, labels));
            }
        }
        text += ", ";
    }
    match unmet {
        Some(Owner::Cell(cell)) => format!("{text}{cell} has no digit left"),
        Some(Owner::Group(group, digit)) => {
            format!("{text}{} has no place in {}", labels.label(*digit), group.name())
        }
        None => format!("{text}so {effect}"),
    }
}
