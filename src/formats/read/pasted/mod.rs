//! Text as people type and paste it, which alone may mix forms.
//!
//! `line` says what each line is. Rows wait in a `stack` until it can be cut into grids, and other text
//! waits `between` two grids until it is known whose it is. The `gatherer` makes records of both.

// Each module uses only those above it.
mod prose;
mod rows;
mod whole;

mod line;
mod list;
mod packed;

mod bands;
mod between;
mod stack;

mod grids;
mod plain_rows;

mod gatherer;

mod cutter;

pub(super) use cutter::{Cutter, record};
pub(super) use line::{Line, classify, is_fence};

use super::account::Mention;
use super::options::ReadOptions;
use super::record::Givens;

/// Whether a line has clues, however damaged.
pub fn has_clues(line: &str) -> bool {
    match classify(1, line, ReadOptions::default()) {
        Line::Text(_, mention) => matches!(mention, Some(Mention::Clue | Mention::Iss)),
        Line::Whole(record) => {
            let states_rules = matches!(&record.grid, Givens::Read(puzzle) if puzzle.states_rules);
            states_rules || record.notes.iter().any(|note| note.mention == Mention::Clue)
        }
        Line::Empty | Line::Comment | Line::Row(_) => false,
    }
}

/// Whether a text is meant as a puzzle, however damaged, and so is no name of a file.
pub fn is_meant_as_a_puzzle(text: &str, options: ReadOptions) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    let is_meant = |line| match classify(1, line, options) {
        Line::Text(_, Some(Mention::Iss)) => line.contains('~'),
        Line::Text(_, Some(Mention::Clue)) => line.contains(' '),
        Line::Whole(_) => true,
        _ => false,
    };
    (cells >= 15 && 10 * cells >= 9 * text.len())
        || text.contains("://")
        || text.lines().any(is_meant)
        || (!text.contains('/') && super::read_chunks([text], options).any(|found| found.is_ok()))
}
