//! A line of cells.

use std::ops::Range;

use itertools::Itertools;

use crate::read::decode::offset_in;
use crate::read::error::{Cause, ReadError};

/// A row of a grid, a line of its drawing, or all the cells of a puzzle that is on one line.
#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// How many characters of its line come before its text. A list has many rows on a line.
    pub indent: usize,
    pub text: String,
    pub cells: Vec<Range<usize>>,
    pub kind: Kind,
    /// Whether the cells are separate words, so that they may be numbers or pencil marks.
    pub is_spaced: bool,
    /// The empty lines just above it.
    pub gap: usize,
    /// Its cells if a space between its walls is a blank, as only the other rows can tell.
    pub by_place: Option<Vec<Range<usize>>>,
    /// The row of a map of cages that stands beside it.
    pub map: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Cells,
    /// Three small numbers: `x,y,v`.
    Triple,
    /// A line of a drawing that has no cells, or a list's brackets.
    Rule,
    /// Only separators or walls: a row of blanks where a blank is nothing, and otherwise a rule.
    Bare,
    /// Only this character: a row of blanks where it is the blank, and otherwise a rule.
    Dashes(char),
    /// 1, 2, 3 or A, B, C and so on: a row, or the names of the columns.
    Counting,
}

impl Row {
    /// `cells` are slices of `text`.
    pub fn new(line: usize, text: &str, cells: &[&str], is_spaced: bool) -> Row {
        let (cells, text, kind) = (ranges(text, cells), text.into(), Kind::Cells);
        Row { line, indent: 0, text, cells, kind, is_spaced, gap: 0, by_place: None, map: None }
    }

    pub fn rule(line: usize, text: &str) -> Row {
        Row { kind: Kind::Rule, ..Row::new(line, text, &[], false) }
    }

    pub fn is_rule(&self) -> bool {
        self.kind == Kind::Rule
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// How many characters of its line come before this cell.
    pub fn column(&self, cell: usize) -> usize {
        self.indent + self.text[..self.cells[cell].start].chars().count()
    }

    pub fn error_at(&self, cell: usize, cause: Cause) -> ReadError {
        cause.at(self.line, self.column(cell) + 1)
    }
}

/// Where in `text` each of its slices is.
pub fn ranges(text: &str, slices: &[&str]) -> Vec<Range<usize>> {
    slices.iter().map(|it| offset_in(text, it)..offset_in(text, it) + it.len()).collect()
}

/// The lines that are no rules.
pub fn rows_of(lines: &[Row]) -> impl Iterator<Item = &Row> + Clone {
    lines.iter().filter(|line| !line.is_rule())
}

/// The width of most rows, and the greater of two that tie.
pub fn usual_width(lines: &[Row]) -> usize {
    let widths = rows_of(lines).map(Row::width);
    let most_common = |_| widths.clone().sorted().dedup_with_count().max().map_or(0, |it| it.1);
    widths.clone().all_equal_value().unwrap_or_else(most_common)
}
