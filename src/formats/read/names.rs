//! What headers, keys and labels call a puzzle and its solution.

/// The surest first. Where there is a `puzzle`, a `grid` is its solution.
const PUZZLE: [&str; 14] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "mission", "unsolved", "sudoku",
    "board", "boards", "grid", "grids", "cells",
];

const SOLUTION: [&str; 6] = ["solution", "solutions", "solved", "answer", "answers", "sol"];

/// Lower is surer.
pub(crate) fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE.iter().position(|it| it.eq_ignore_ascii_case(name))
}

/// Also `solved_board` and `puzzleSolution`.
pub(crate) fn is_solution(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("solution") || name.split([' ', '_', '-']).any(|word| SOLUTION.contains(&word))
}
