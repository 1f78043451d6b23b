//! The JSON objects that answer one puzzle, for the commands that solve and make puzzles.
//!
//! `pearl_formats::batch` writes the objects of [`solved`] and [`counted`] too, for bare lines.

use pearl_formats::Puzzle;
use serde_json::{Value, json};

/// An answer about `puzzle`, with its clue lines if a line of cells does not say all its rules.
pub fn with_clues(mut answer: Value, puzzle: &Puzzle) -> Value {
    let lines = puzzle.clue_lines();
    if !lines.is_empty() {
        answer["clues"] = lines.into();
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

/// A puzzle from `generate` or `reduce`.
pub fn made(puzzle: &Puzzle, is_minimal: bool) -> Value {
    let givens = puzzle.cells.iter().filter(|cell| cell.len() == 1).count();
    json!({"puzzle": puzzle.one_line(), "givens": givens, "minimal": is_minimal})
}

pub fn converted(puzzle: &Puzzle) -> Value {
    json!({"puzzle": puzzle.one_line()})
}
