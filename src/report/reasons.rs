//! The slides of an explanation: each step, with its reason drawn on the grid.

use itertools::Itertools;
use pearl_derivation::grid::Marks;
use pearl_formats::svg::{Board, Scene, Sign};
use pearl_formats::{Labels, Puzzle};
use pearl_solvers::engine::Rules;
use pearl_solvers::techniques::{
    Branch, Candidate, Deduction, Inference, Link, Need, Owner, Position, Reason,
};
use serde_json::Value;

use super::explanation::Explanation;
use super::page::{Slide, deck};
use super::slides::sentence;

pub fn explanation_deck(
    title: &str,
    puzzle: &Puzzle,
    rules: &Rules,
    Explanation { steps, positions, summary, .. }: &Explanation,
) -> Value {
    let still = |heading, detail, at| slide(heading, detail, scene(at, at));
    let first = still(
        "the pencil marks",
        "each open cell lists the digits that it may hold",
        &positions[0],
    );
    let each =
        steps.iter().zip(positions.windows(2)).zip(1..).flat_map(|((step, ends), number)| {
            let aside = format!("Deduction {number} of {}, rated {}.", steps.len(), step.rating());
            let slides = of_step(step, &ends[0], &ends[1], puzzle.labels).into_iter();
            slides.map(move |slide| Slide { aside: aside.clone(), ..slide })
        });
    let last = still("the end", summary, &positions[steps.len()]);
    let slides = [first].into_iter().chain(each).chain([last]).collect_vec();
    deck(title, &Board::new(puzzle, rules).numbered(), &slides)
}

/// One slide, after one for each case if it argues by cases.
fn of_step(step: &Deduction, before: &Position, after: &Position, labels: Labels) -> Vec<Slide> {
    let (name, marks) = (step.technique().name(), before.marks());
    let cases = match step.reason() {
        Reason::Cases { branches, .. } => &branches[..],
        _ => &[],
    };
    let case = |branch: &Branch| {
        let heading = format!("{name}: suppose {}", told(branch.assumed, "=", labels));
        slide(
            &heading,
            &supposition(branch, labels),
            scene(before, before).with(assumption(branch, &marks)),
        )
    };
    let placed = step.placed().iter().copied().map(Sign::Placed);
    let scene = scene(before, after).with(signs(step.reason(), &marks)).with(placed);
    cases.iter().map(case).chain([slide(name, &step.to_string(), scene)]).collect()
}

fn slide(heading: &str, detail: &str, scene: Scene) -> Slide {
    let (heading, detail) = (heading.into(), sentence(detail));
    let (equation, aside, refers_to) = Default::default();
    Slide { heading, detail, scene, node: None, equation, aside, refers_to }
}

fn scene(before: &Position, after: &Position) -> Scene {
    let unfilled = before.by_fewest_candidates().into_iter().map(|(cell, _)| cell).collect();
    Scene { unfilled, ..Scene::change(&before.marks(), &after.marks()) }
}

fn told((cell, digit): Candidate, sign: &str, labels: Labels) -> String {
    format!("{cell}{sign}{}", labels.label(digit))
}

/// What follows from an assumption, with the numbers that the grid has for it.
fn supposition(Branch { steps, unmet, .. }: &Branch, labels: Labels) -> String {
    let step = |(step, number): (&Inference, usize)| {
        let placed = step.placed.iter().map(|&it| told(it, "=", labels));
        let removed = step.removed.iter().map(|&it| told(it, "<>", labels));
        format!("({number}) {}", placed.chain(removed).join(" "))
    };
    let end = match unmet {
        Some(Owner::Cell(cell)) => format!("{cell} has no digit left"),
        Some(Owner::Group(group, digit)) => {
            format!("{} has no place in {}", labels.label(*digit), group.name())
        }
        None => "the conclusion holds".into(),
    };
    format!("then {}", steps.iter().zip(1..).map(step).chain([end]).join(", "))
}

fn signs(reason: &Reason, marks: &Marks) -> Vec<Sign> {
    let each = |all: &[Candidate], sign: fn(Candidate) -> Sign| {
        all.iter().copied().map(sign).collect_vec()
    };
    let met = |needs: &[Need]| {
        let need = |need: &Need| [shaded(&need.owner), each(&need.options, Sign::Ground)];
        needs.iter().flat_map(need).concat()
    };
    match reason {
        Reason::Needs(needs) => met(needs),
        Reason::Cases { need, .. } => met(std::slice::from_ref(need)),
        Reason::Subset { needs, slots, fins } => {
            // A fish has groups on both sides, and shading both would cover the grid.
            let has_cells = needs.iter().all(|it| matches!(it.owner, Owner::Cell(_)));
            let slots = slots.iter().filter(|it| has_cells || matches!(it, Owner::Cell(_)));
            [met(needs), slots.map(shaded).concat(), each(fins, Sign::Extra)].concat()
        }
        Reason::Chain { links, closed } => chain(links, *closed),
        Reason::Clue { cells, .. } => cells.iter().map(|&(cell, _)| Sign::Area(cell)).collect(),
        Reason::Refutation(branch) => assumption(branch, marks),
        Reason::Uniqueness { pattern, extras, needs } => {
            let cells = each(pattern, |(cell, _)| Sign::Focus(cell));
            [met(needs), cells, each(pattern, Sign::Ground), each(extras, Sign::Extra)].concat()
        }
    }
}

fn shaded(owner: &Owner) -> Vec<Sign> {
    match owner {
        Owner::Cell(cell) => vec![Sign::Focus(*cell)],
        Owner::Group(group, _) => group.cells().iter().copied().map(Sign::Area).collect(),
    }
}

/// Read from its start: if that is false the next is true, so the next is false, and so on.
fn chain(links: &[Link], closed: bool) -> Vec<Sign> {
    let ends = links.iter().flat_map(|link| [(&link.from, false), (&link.to, true)]).collect_vec();
    let supposed =
        ends.iter().flat_map(|&(end, truth)| end.iter().map(move |&it| Sign::Supposed(it, truth)));
    let around = ends.iter().chain(ends.first().filter(|_| closed));
    let arrows =
        around.tuple_windows().zip(1..).filter_map(|((&(tail, _), &(head, strong)), number)| {
            let apart = |(a, b): &(&Candidate, &Candidate)| {
                a.0.row.abs_diff(b.0.row) + a.0.col.abs_diff(b.0.col)
            };
            let (&from, &to) = tail.iter().cartesian_product(head).min_by_key(apart)?;
            Some(Sign::Link { from, to, strong, number })
        });
    let sets = links.iter().filter(|link| link.needs.len() > 1).flat_map(|link| &link.needs);
    let cells = sets.flat_map(|need| need.owner.cells()).copied().map(Sign::Area);
    supposed.chain(arrows).chain(cells).collect()
}

/// What is assumed, what follows in order, and where that fails.
fn assumption(Branch { assumed, steps, unmet }: &Branch, marks: &Marks) -> Vec<Sign> {
    let mut signs = vec![Sign::Focus(assumed.0), Sign::Supposed(*assumed, true)];
    for (step, number) in steps.iter().zip(1..) {
        signs.extend(step.placed.map(|it| Sign::Supposed(it, true)));
        signs.extend(step.removed.iter().map(|&it| Sign::Supposed(it, false)));
        signs.extend(
            step.placed.iter().chain(&step.removed).next().map(|&it| Sign::Turn(it, number)),
        );
    }
    let lost: Vec<Candidate> = match unmet {
        None => vec![],
        Some(Owner::Cell(cell)) => marks[*cell].into_iter().map(|digit| (*cell, digit)).collect(),
        Some(owner @ Owner::Group(group, digit)) => {
            signs.extend(shaded(owner));
            let places = group.cells().iter().filter(|&&cell| marks[cell].contains(*digit));
            places.map(|&cell| (cell, *digit)).collect()
        }
    };
    signs.extend(lost.into_iter().flat_map(|it| [Sign::Fault(it.0), Sign::Supposed(it, false)]));
    signs
}
