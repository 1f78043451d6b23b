//! What a frame of a trace is called, the equation at work in it, and why it happens.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Digit, log10_space};
use pearl_formats::Labels;
use pearl_solvers::solve::causes::{Because, Cause, Family};
use pearl_solvers::solve::dead_end::DeadEnd;
use pearl_solvers::solve::ending::{Cut, Ending};
use pearl_solvers::solve::trace::{Event, Frame};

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

/// How many places or singles a sentence names.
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
        Event::Because(because) => {
            let (heading, why) = reason(because, labels);
            let is_a_clue = matches!(because.cause, Cause::Clue(_) | Cause::Needed(_));
            new(&heading, if is_a_clue { SUPPORT } else { NEEDS }, &why)
        }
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
            let place = cell.map_or("a cell".into(), |it| it.to_string());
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
        Event::GaveUp(it) => new(
            &format!("gave up after {} of {space} grids", grouped(it.visited)),
            FILTER,
            "the budget is spent, and grids are left untested",
        ),
        Event::End(ending) => new(&result(ending), "", &findings(ending)),
    }
}

fn reason(Because { cause, grounds, .. }: &Because, labels: Labels) -> (String, String) {
    let each =
        || listed(grounds.iter().map(|&(cell, digit)| format!("{cell}={}", labels.label(digit))));
    let names = |family: &Family| match family {
        Family::Units => {
            ("their groups".into(), "its row, its column and its box or region".into())
        }
        Family::Rows => ("the rows".into(), "its row".into()),
        Family::Columns => ("the columns".into(), "its column".into()),
        Family::Boxes => ("the boxes".into(), "its box".into()),
        Family::Regions => ("the regions".into(), "its region".into()),
        Family::Named(name) => (name.clone(), name.clone()),
    };
    match cause {
        Cause::Fixed(family) => {
            let (all, own): (String, String) = names(family);
            let why = match family {
                Family::Named(_) => format!("{own} forbids these beside {}", each()),
                _ => format!("each fixed digit is removed from the rest of {own}: {}", each()),
            };
            (format!("fixed digits, by {all}"), why)
        }
        Cause::Hidden(family) => {
            let (all, own) = names(family);
            (
                format!("hidden singles in {all}"),
                format!("a digit with one place left in {own} goes there: {}", each()),
            )
        }
        Cause::Locked(group) => {
            let owner = group
                .as_ref()
                .map(ToString::to_string)
                .or(grounds.first().map(|it| it.0.to_string()));
            (
                format!("locked candidates in {}", owner.unwrap_or_default()),
                format!("one of {} is true, and what is removed conflicts with each", each()),
            )
        }
        Cause::Clue(name) => {
            (name.clone(), "no way of keeping it uses the digits that are removed".into())
        }
        Cause::Needed(name) => (
            format!("what {name} needs"),
            format!(
                "each digit that is removed would strike its rivals, and then {name} could not be kept"
            ),
        ),
        Cause::Together => (
            "the rules together".into(),
            "no one group or clue rules these out, but the rules do as a whole".into(),
        ),
    }
}

fn dead_ends(causes: &[DeadEnd], labels: Labels) -> String {
    let told = |cause: &DeadEnd| match cause {
        DeadEnd::NoChoice(cell) => format!("{cell} has no choice left"),
        DeadEnd::Clash(clash) => clash.told(|digit| labels.label(digit)),
        DeadEnd::NoPlace(group, digit) => {
            format!("{} has no place left in {}", labels.label(*digit), group.name())
        }
    };
    match causes.len() {
        0 => "the rules cannot all be kept".into(),
        1..=3 => causes.iter().map(told).join("; "),
        count => format!(
            "{}; and {} more like these",
            causes[..2].iter().map(told).join("; "),
            count - 2
        ),
    }
}

fn result(Ending { solutions, cut, .. }: &Ending) -> String {
    let when = if cut.is_some() { "result so far" } else { "result" };
    match solutions.len() {
        0 => format!("{when}: no solution"),
        count => format!("{when}: {}", counted(count, "solution")),
    }
}

fn findings(Ending { solutions, steps, nodes, dead_ends, cut }: &Ending) -> String {
    let place = |(step, node): &(usize, usize)| match nodes {
        0 | 1 => format!("step {}", step + 1),
        _ => format!("node {} (step {})", node + 1, step + 1),
    };
    let found = (!solutions.is_empty())
        .then(|| format!("found at {}", listed(solutions.iter().map(place))));
    let walked = (*nodes > 1)
        .then(|| format!("the search visited {nodes} nodes, of which {dead_ends} failed"));
    let end = match cut {
        Some(Cut::Grids) => Some("the solver gave up before it had tested every grid".into()),
        Some(_) => Some(format!("the trace is cut after {}", counted(*steps, "step"))),
        None => solutions.is_empty().then(|| "no possibility is left untried".into()),
    };
    [found, walked, end].into_iter().flatten().join("; ")
}

/// `a, b and c`, or the first few and how many more.
fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > NAMED).then(|| format!("{} more", items.len() - NAMED));
    match items.take(NAMED).chain(more).collect_vec().split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        only => only.map(|(last, _)| last.clone()).unwrap_or_default(),
    }
}
