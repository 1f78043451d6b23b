//! What a header, a key or a label says that its field holds.

use std::ops::Range;

use itertools::Itertools;

use super::account::{FACTS, rule_named_in};
use super::grid::words::is_square;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The lower the rank, the surer. Where there is a `puzzle`, a `grid` is its solution.
    Puzzle(usize),
    /// A solution, or a fact about the puzzle that may share a word with a rule: a `diagonal` symmetry.
    Harmless,
    Title,
    /// Clue lines.
    Clues,
    /// The rules in words.
    Ruleset,
    /// The field is named after a rule or a kind of clue.
    Rule,
    BoxWidth,
    BoxHeight,
    Other,
}

const PUZZLE: [&str; 14] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "mission", "unsolved", "sudoku",
    "board", "boards", "grid", "grids", "cells",
];

const ROLES: [(Role, &[&str]); 7] = [
    (Role::Harmless, &FACTS),
    (Role::Title, &["id", "title", "name", "author", "source", "file"]),
    (Role::Clues, &["clues", "clue", "rules", "rule", "constraints", "constraint"]),
    (Role::Ruleset, &["ruleset"]),
    (Role::Rule, &["regions", "boxes", "sums", "totals", "isX"]),
    (Role::BoxWidth, &["block_width", "box_width", "blockWidth", "boxWidth"]),
    (Role::BoxHeight, &["block_height", "box_height", "blockHeight", "boxHeight"]),
];

pub fn role(name: &str) -> Role {
    let name = name.trim_start_matches('#').trim();
    let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
    if let Some(rank) = PUZZLE.iter().position(is_it) {
        Role::Puzzle(rank)
    } else if let Some((role, _)) = ROLES.iter().find(|(_, names)| names.iter().any(is_it)) {
        *role
    } else if is_solution(name) {
        Role::Harmless
    } else if rule_named_in(name).is_some() {
        Role::Rule
    } else {
        Role::Other
    }
}

pub fn is_puzzle(name: &str) -> bool {
    matches!(role(name), Role::Puzzle(_))
}

/// Whether a line starts `puzzle:`.
pub fn is_puzzle_label(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, _)| is_puzzle(label))
}

/// Also `solved_board`, `puzzleSolution` and `Solution 12`.
pub fn is_solution(name: &str) -> bool {
    let is_short_for_it = |word: &str| {
        ["solved", "answer", "answers", "sol"].iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    name.as_bytes().windows(8).any(|it| it.eq_ignore_ascii_case(b"solution"))
        || name.split(|c: char| !c.is_ascii_alphabetic()).any(is_short_for_it)
}

/// The run of names such as `R1C1`, `c12` or `cell_3` that has one for each cell of a grid.
pub fn cell_columns(names: &[impl AsRef<str>]) -> Option<Range<usize>> {
    let pattern = |name: &str| {
        let is_numbered = name.starts_with(char::is_alphabetic) && name.ends_with(char::is_numeric);
        (is_numbered && name.len() < 12).then(|| name.replace(char::is_numeric, ""))
    };
    let patterns = names.iter().map(|name| pattern(name.as_ref().trim())).collect_vec();
    let mut start = 0;
    for run in patterns.chunk_by(|a, b| a == b) {
        if run[0].is_some() && run.len() >= 16 && is_square(run.len()) {
            return Some(start..start + run.len());
        }
        start += run.len();
    }
    None
}
