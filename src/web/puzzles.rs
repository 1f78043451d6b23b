//! `pearl trace`, `solve`, `count` and `explain`.

use std::time::Duration;

use itertools::Itertools;
use pearl_derivation::grid::Marks;
use pearl_formats::svg::{Board, Scene, Sign};
use pearl_report::explanation::Explainer;
use pearl_report::numbers::{counted, grouped};
use pearl_report::reasons::explanation_deck;
use pearl_report::slides::{MOST_SLIDES, faults, sentence, trace_deck};
use pearl_report::unsolved::why_none;
use pearl_solvers::budget::Budget;
use pearl_solvers::outcome::{Outcome, Tally};
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::dead_end::dead_ends;
use pearl_solvers::solve::ending::{Extent, closed};
use pearl_solvers::solve::trace::{self, usual_solver};
use pearl_solvers::techniques::Technique;
use serde_json::json;

use super::host::{clock, notice, tell};
use super::request::{Answer, Request, Task};

/// About a second's worth, for the rungs that enumerate.
const GRIDS: Budget = Budget::visits(100_000);

/// As for `pearl count`.
const MOST_COUNTED: usize = 1_000_000;

pub(super) fn trace(request: &Request) -> Answer {
    let Task { name, puzzle, rules, .. } = request.task()?;
    let (solver, marks) =
        (request.parsed("solver")?.unwrap_or(usual_solver(&rules)), puzzle.marks());
    let extent = Extent { steps: MOST_SLIDES, nodes: u64::MAX };
    let frames = closed(trace::trace(solver, &rules, &marks, GRIDS)?, &marks, extent).collect_vec();
    tell("deck", trace_deck(&format!("{solver} on {name}"), &puzzle, &rules, &frames));
    Ok(())
}

pub(super) fn solve(request: &Request) -> Answer {
    let task = request.task()?;
    let Task { puzzle, rules, .. } = &task;
    show(&task, "The puzzle", &puzzle.marks(), vec![]);
    let found = Solver::auto(rules).solutions(rules, &puzzle.marks(), Budget::UNLIMITED)?;
    let found = found.flatten().take(2).map(|grid| crate::choices(&(&grid).into())).collect_vec();
    match &found[..] {
        [] => unsolvable(&task),
        [only] => {
            verdict("Exactly one solution", true);
            show(&task, "The solution", only, vec![]);
        }
        [one, other, ..] => {
            verdict("More than one solution", false);
            let differing = one.shape().cells().filter(|&cell| one[cell] != other[cell]);
            let signs = differing.map(Sign::Focus).collect_vec();
            show(&task, "One solution", one, signs.clone());
            show(&task, "Another, which differs in the yellow cells", other, signs);
        }
    }
    Ok(())
}

pub(super) fn count(request: &Request) -> Answer {
    let task = request.task()?;
    let Task { puzzle, rules, .. } = &task;
    show(&task, "The puzzle", &puzzle.marks(), vec![]);
    let (mut count, mut told) = (0, clock());
    for (visit, number) in Solver::auto(rules).visits(rules, &puzzle.marks())?.zip(1u64..) {
        count += usize::from(visit.answer().is_some());
        if count == MOST_COUNTED {
            verdict(&format!("At least {} solutions", grouped(count as u64)), true);
            return Ok(());
        }
        if number % 1024 == 0 && clock() - told > Duration::from_millis(200) {
            verdict(&format!("{} so far", counted(count, "solution")), true);
            told = clock();
        }
    }
    match count {
        0 => unsolvable(&task),
        _ => verdict(&counted(count, "solution"), true),
    }
    Ok(())
}

pub(super) fn explain(request: &Request) -> Answer {
    let task = request.task()?;
    let Task { name, puzzle, rules, .. } = &task;
    let visits = Solver::auto(rules).visits(rules, &puzzle.marks())?;
    let outcome = Tally::of(Budget::UNLIMITED.spend(visits), 2).outcome();
    if outcome == Outcome::None {
        show(&task, "The puzzle", &puzzle.marks(), vec![]);
        unsolvable(&task);
        return Ok(());
    }
    let found = Explainer::new(puzzle, rules, outcome, None)?.explained(Technique::ALL);
    tell("deck", explanation_deck(&format!("explaining {name}"), puzzle, rules, &found));
    Ok(())
}

fn verdict(text: &str, ok: bool) {
    tell("verdict", json!({"text": text, "ok": ok}));
}

fn unsolvable(task @ Task { puzzle, rules, variants, .. }: &Task) {
    verdict("No solution", false);
    why_none(puzzle, rules, variants).iter().map(|it| sentence(it)).for_each(notice);
    if let causes @ [_, ..] = &dead_ends(rules, &puzzle.marks())[..] {
        show(task, "Where it fails", &puzzle.marks(), faults(causes, rules));
    }
}

fn show(Task { puzzle, rules, .. }: &Task, name: &str, marks: &Marks, signs: Vec<Sign>) {
    let board = Board::new(puzzle, rules);
    let grid = json!({
        "name": name,
        "line": puzzle.with_cells(marks.cells().copied()).one_line(),
        "file": board.file(marks),
        "rules": board.rules,
        "drawing": board.clone().numbered().svg(&Scene::printed(marks).with(signs)),
    });
    tell("grid", grid);
}
