//! For someone who is solving: the grid to type into, and as much help as is asked for.

use std::time::Duration;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Marks};
use pearl_formats::svg::{Board, Scene, Sign};
use pearl_report::explanation::Explainer;
use pearl_report::numbers::{counted, grouped};
use pearl_report::reasons::{explanation_deck, hint_deck};
use pearl_report::slides::{faults, sentence};
use pearl_report::unsolved::{Suspects, why_none};
use pearl_solvers::budget::Budget;
use pearl_solvers::outcome::{Outcome, Tally};
use pearl_solvers::solve::dead_end::dead_ends;
use pearl_solvers::solve::{Flat, Solver};
use pearl_solvers::techniques::Technique;
use serde_json::json;

use super::host::{clock, notice, tell};
use super::request::{Answer, Request, Task};

/// As for `pearl count`.
const MOST_COUNTED: usize = 1_000_000;

/// Says only whether the puzzle is proper.
pub(super) fn check(request: &Request) -> Answer {
    judged(request).map(drop)
}

pub(super) fn nudge(request: &Request) -> Answer {
    let Some((_, start)) = reasoned(request)? else { return Ok(()) };
    match start.position.easiest(Technique::ALL) {
        Some(step) => tell("nudge", json!({"text": step.nudge()})),
        None => no_step(&start),
    }
    Ok(())
}

pub(super) fn hint(request: &Request) -> Answer {
    let Some((Task { puzzle, rules, .. }, start)) = reasoned(request)? else { return Ok(()) };
    match hint_deck(&puzzle, &rules, &start.position) {
        Some(deck) => tell("deck", deck),
        None => no_step(&start),
    }
    Ok(())
}

pub(super) fn explain(request: &Request) -> Answer {
    let Some((Task { name, puzzle, rules, .. }, start)) = reasoned(request)? else { return Ok(()) };
    let found = start.explained(Technique::ALL);
    tell("deck", explanation_deck(&format!("explaining {name}"), &puzzle, &rules, &found));
    Ok(())
}

pub(super) fn solve(request: &Request) -> Answer {
    let (task @ Task { puzzle, rules, .. }, _) = &judged(request)?;
    let found = Solver::auto(rules).solutions(rules, &puzzle.marks(), Budget::UNLIMITED)?;
    let found = found.flatten().take(2).map(|grid| crate::choices(&(&grid).into())).collect_vec();
    match &found[..] {
        [] => {}
        [only] => show(task, ("The solution", "solution"), only, vec![]),
        [one, other, ..] => {
            let differing = one.shape().cells().filter(|&cell| one[cell] != other[cell]);
            let signs = differing.map(Sign::Focus).collect_vec();
            show(task, ("One solution", "solution-1"), one, signs.clone());
            show(task, ("Another, which differs in the yellow cells", "solution-2"), other, signs);
        }
    }
    Ok(())
}

pub(super) fn count(request: &Request) -> Answer {
    let task @ Task { puzzle, rules, .. } = &request.task()?;
    board(task, vec![]);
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
        0 => unsolvable(task),
        _ => verdict(&counted(count, "solution"), true),
    }
    Ok(())
}

/// Shows the grid, and says whether it has one solution.
fn judged(request: &Request) -> Answer<(Task, Outcome<Flat>)> {
    let task = request.task()?;
    board(&task, vec![]);
    let visits = Solver::auto(&task.rules).visits(&task.rules, &task.puzzle.marks())?;
    let outcome = Tally::of(Budget::UNLIMITED.spend(visits), 2).outcome();
    match outcome {
        Outcome::Unique(_) => verdict("A proper puzzle: exactly one solution", true),
        Outcome::Multiple(_) => verdict("More than one solution: is a given missing?", false),
        Outcome::None | Outcome::GaveUp => unsolvable(&task),
    }
    Ok((task, outcome))
}

/// `None` if there is no solution, since anything would follow.
fn reasoned(request: &Request) -> Answer<Option<(Task, Explainer)>> {
    let (task, outcome) = judged(request)?;
    if outcome == Outcome::None {
        return Ok(None);
    }
    let budget = request.parsed("budget")?.map(Budget::visits);
    let start = Explainer::new(&task.puzzle, &task.rules, outcome, budget)?;
    Ok(Some((task, start)))
}

fn no_step(start: &Explainer) {
    notice(sentence(&start.ending(&start.position, start.position.limit(Technique::ALL)).1));
}

fn verdict(text: &str, ok: bool) {
    tell("verdict", json!({"text": text, "ok": ok}));
}

/// Marks the cells that break a rule, or else the givens that could be at fault.
fn unsolvable(task @ Task { puzzle, rules, variants, .. }: &Task) {
    verdict("No solution", false);
    for reason in why_none(puzzle, rules, variants) {
        tell("reason", json!({"text": sentence(&reason)}));
    }
    let signs = match &dead_ends(rules, &puzzle.marks())[..] {
        [] => Suspects::of(puzzle, rules).cells.into_iter().map(Sign::Fault).collect(),
        causes => faults(causes, rules),
    };
    board(task, signs);
}

/// The page puts a field over each cell, so the drawing has no digit but pencil marks.
fn board(Task { puzzle, rules, .. }: &Task, signs: Vec<Sign>) {
    let (all, marks, board) = (puzzle.shape.digits(), puzzle.marks(), Board::new(puzzle, rules));
    let unfilled = marks.map(|&cell| if cell.len() == 1 { all } else { cell });
    let has_marks = marks.cells().any(|&cell| cell != all && cell.len() != 1);
    let written = |cell: Choices| match cell.len() {
        0 => "?".into(),
        _ if cell == all && !has_marks => ".".into(),
        _ => puzzle.labels.list(cell),
    };
    let scene = Scene { has_blanks: true, ..Scene::still(&unfilled) }.with(signs);
    let board = json!({
        "cells": marks.cells().copied().map(written).collect_vec(),
        "blank": written(all),
        "labels": all.into_iter().map(|digit| puzzle.labels.label(digit)).collect_vec(),
        "clues": puzzle.clue_lines(),
        "file": board.file(&marks),
        "rules": board.rules,
        "drawing": board.clone().numbered().svg(&scene),
    });
    tell("board", board);
}

fn show(
    Task { puzzle, rules, .. }: &Task,
    (name, saved_as): (&str, &str),
    marks: &Marks,
    signs: Vec<Sign>,
) {
    let board = Board::new(puzzle, rules);
    let grid = json!({
        "name": name,
        "savedAs": format!("{saved_as}.svg"),
        "line": puzzle.with_cells(marks.cells().copied()).one_line(),
        "file": board.file(marks),
        "drawing": board.numbered().svg(&Scene::printed(marks).with(signs)),
    });
    tell("grid", grid);
}
