//! What a frame of a trace is called, the equation at work in it, and why it happens.

use pearl_derivation::grid::{Cell, Digit, log10_space};
use pearl_formats::Labels;
use pearl_solvers::solve::dead_end::DeadEnd;
use pearl_solvers::solve::trace::{Cut, Event, Frame, Summary};
use pearl_solvers::techniques::Technique;

use super::numbers::{amount, counted, grouped};

pub(super) struct Caption {
    pub heading: String,
    pub equation: String,
    /// A sentence with no capital and no full stop.
    pub why: String,
}

const SPLIT: &str = "search m = concat (map search (expand1 m))";
const KEEPS: &str = "filter complete . expand . prune = filter complete . expand";
const FILTER: &str = "filter complete . expand";
const SUPPORT: &str = "support ok = map nub . transpose . filter ok . cp";
const NEEDS: &str = "whatever conflicts with every option of a need is false";

/// How many digits or solutions a sentence names.
const NAMED: usize = 6;

pub(super) fn caption(frame: &Frame, labels: Labels) -> Caption {
    let space = amount(log10_space(&frame.before));
    let new = |heading: &str, equation: &str, why: &str| Caption {
        heading: heading.into(),
        equation: equation.into(),
        why: why.into(),
    };
    let guess = |cell: &Cell, sign, digit: &Digit| {
        let why = match frame.back_to {
            Some(node) => format!(
                "that branch is finished, so go back to node {} and take its next",
                node + 1
            ),
            None => "pruning has stalled, so make a guess and prune again".into(),
        };
        new(&format!("try {cell} {sign} {}", labels.label(*digit)), SPLIT, &why)
    };
    match &frame.event {
        Event::Choices => new(
            "choices",
            "choices = map (map choice)",
            "a given cell has one choice, and a blank has them all",
        ),
        Event::PruneBy { pass, view } => {
            let group = match *view {
                "rows" => "row",
                "cols" => "column",
                _ => "box",
            };
            new(
                &format!("pass {pass}: pruneBy {view}"),
                &format!("pruneBy {view} = {view} . map pruneRow . {view}"),
                &format!("each fixed digit is removed from the open cells of its {group}"),
            )
        }
        Event::Pass(pass) => new(
            &format!("pass {pass}: prune"),
            KEEPS,
            "a prune removes choices that no solution has",
        ),
        Event::Stable => new(
            "stable: another pass would change nothing",
            "prune m == m",
            "this matrix is a fixed point of the prune",
        ),
        Event::Guess(cell, digit) => guess(cell, "=", digit),
        Event::Exclude(cell, digit) => guess(cell, "<>", digit),
        Event::Fixed(fixed) => {
            let each = fixed.iter().map(|&(cell, digit)| format!("{cell}={}", labels.label(digit)));
            let why = match fixed[..] {
                [] => "whatever the rules forbid outright is removed".into(),
                _ => format!(
                    "whatever conflicts with a fixed digit is removed: {}",
                    listed(each.collect())
                ),
            };
            new("fixed digits", NEEDS, &why)
        }
        Event::Deduced(step) => {
            let equation = if step.technique() == Technique::Clue { SUPPORT } else { NEEDS };
            let why = step.clone().with_labels(&|digit| labels.label(digit)).to_string();
            new(step.technique().name(), equation, &why)
        }
        Event::Remainder => new(
            "the rules together",
            NEEDS,
            "no one group or clue rules these out, but the rules do as a whole",
        ),
        Event::Settled { fails } => {
            let why = if *fails {
                "the prune stops, since the rules can no longer be kept"
            } else {
                "no reason is left to remove a choice"
            };
            new("singles and locked candidates", NEEDS, why)
        }
        Event::Blocked(causes) => new(
            "blocked: no solution here",
            "search m | blocked m = []",
            &dead_ends(causes, labels),
        ),
        Event::Split(ways, cell) => {
            let place = cell.map_or("a cell".into(), |cell| cell.to_string());
            let why =
                format!("{place} is still open, so split there and search each branch in turn");
            new(&format!("still open: split {ways} ways"), SPLIT, &why)
        }
        Event::Solution => {
            new("a solution", "complete g", "every cell has one digit, and no rule is broken")
        }
        Event::Exhausted => new(
            &format!("done: tested every grid, {space} in all"),
            FILTER,
            "every grid that the matrix holds has been made and tested",
        ),
        Event::GaveUp(gave_up) => new(
            &format!("gave up after {} of {space} grids", grouped(gave_up.visited)),
            FILTER,
            "the budget is spent, and grids are left untested",
        ),
        Event::End(summary) => new(&result(summary), "", &findings(summary)),
    }
}

fn dead_ends(causes: &[DeadEnd], labels: Labels) -> String {
    let in_words = |cause: &DeadEnd| match cause {
        DeadEnd::NoChoice(cell) => format!("{cell} has no choice left"),
        DeadEnd::Clash(clash) => clash.told(|digit| labels.label(digit)),
        DeadEnd::NoPlace(group, digit) => {
            format!("{} has no place left in {}", labels.label(*digit), group.name())
        }
    };
    let each: Vec<String> = causes.iter().map(in_words).collect();
    match each.len() {
        0 => "the rules cannot all be kept".into(),
        1..=3 => each.join("; "),
        count => format!("{}; and {} more like these", each[..2].join("; "), count - 2),
    }
}

fn result(Summary { solutions, cut, .. }: &Summary) -> String {
    match (solutions.len(), cut) {
        (0, None) => "result: no solution".into(),
        (0, Some(_)) => "cut short: there may still be a solution".into(),
        (count, None) => format!("result: {}", counted(count, "solution")),
        (count, Some(_)) => format!("cut short: {} so far", counted(count, "solution")),
    }
}

fn findings(Summary { solutions, steps, nodes, dead_ends, cut }: &Summary) -> String {
    let place = |(step, node): &(usize, usize)| match nodes {
        0 | 1 => format!("step {}", step + 1),
        _ => format!("node {} (step {})", node + 1, step + 1),
    };
    let mut findings = vec![];
    if !solutions.is_empty() {
        findings.push(format!("found at {}", listed(solutions.iter().map(place).collect())));
    }
    if *nodes > 1 {
        findings.push(format!("the search visited {nodes} nodes, of which {dead_ends} failed"));
    }
    match cut {
        Some(Cut::Grids) => {
            findings.push("the solver gave up before it had tested every grid".into())
        }
        Some(_) => findings.push(format!("the trace is cut after {}", counted(*steps, "step"))),
        None if solutions.is_empty() => findings.push("no possibility is left untried".into()),
        None => {}
    }
    findings.join("; ")
}

/// `a, b and c`, or the first few and how many more.
fn listed(items: Vec<String>) -> String {
    match &items[..] {
        _ if items.len() > NAMED => {
            format!("{} and {} more", items[..NAMED].join(", "), items.len() - NAMED)
        }
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
