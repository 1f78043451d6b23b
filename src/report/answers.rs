//! The JSON objects that answer one puzzle, for the commands that solve and make puzzles.

use std::io::Write;

use pearl_formats::Puzzle;
use pearl_solvers::lanes::Packed;
use serde_json::{Value, json};

/// An answer about `puzzle`, with its clue lines if a line of cells does not say all its rules.
pub fn with_clues(mut answer: Value, puzzle: &Puzzle) -> Value {
    let lines = puzzle.clue_lines();
    if let Some(members) = answer.as_object_mut().filter(|_| !lines.is_empty()) {
        members.insert("clues".into(), lines.into());
    }
    answer
}

pub fn invalid(message: &str) -> Value {
    json!({"puzzle": null, "outcome": "invalid", "grid": null, "error": message})
}

pub fn solved(puzzle: &Puzzle, outcome: &str, grid: Option<&Puzzle>) -> Value {
    json!({"puzzle": puzzle.one_line(), "outcome": outcome, "grid": grid.map(Puzzle::one_line)})
}

pub fn counted(puzzle: &Puzzle, outcome: &str, count: u64) -> Value {
    json!({"puzzle": puzzle.one_line(), "outcome": outcome, "count": count})
}

pub fn candidates(puzzle: &Puzzle, outcome: &str, marks: &Puzzle) -> Value {
    json!({"puzzle": puzzle.one_line(), "outcome": outcome, "candidates": marks.all_marks()})
}

pub fn made(puzzle: &Puzzle, is_minimal: bool) -> Value {
    let givens = puzzle.cells.iter().filter(|cell| cell.len() == 1).count();
    json!({"puzzle": puzzle.one_line(), "givens": givens, "minimal": is_minimal})
}

pub fn converted(puzzle: &Puzzle) -> Value {
    json!({"puzzle": puzzle.one_line()})
}

/// [`solved`] as a line, written directly: this is the bulk path, and nothing in it needs escaping.
pub fn push_solved(out: &mut Vec<u8>, puzzle: &Packed, outcome: &str, grid: &Packed) {
    push_start(out, puzzle, outcome);
    out.extend(br#""grid":""#);
    push_cells(out, grid);
    out.extend(b"\"}\n");
}

/// The same for [`counted`].
pub fn push_counted(out: &mut Vec<u8>, puzzle: &Packed, outcome: &str, count: u64) {
    push_start(out, puzzle, outcome);
    writeln!(out, r#""count":{count}}}"#).expect("a vector takes any bytes");
}

fn push_start(out: &mut Vec<u8>, puzzle: &Packed, outcome: &str) {
    out.extend(br#"{"puzzle":""#);
    push_cells(out, puzzle);
    [r#"","outcome":""#, outcome, "\","].into_iter().for_each(|piece| out.extend(piece.as_bytes()));
}

pub fn push_cells(out: &mut Vec<u8>, grid: &Packed) {
    out.extend(grid.digits().iter().map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }));
}
