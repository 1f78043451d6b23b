//! What passes between the stages: rows, and the blocks that they are gathered into.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::span::{Span, Text};

/// The pencil marks of the largest grid, and a few more for the fields beside them.
pub(super) const MOST_WORDS: usize = Shape::MAX_SIDE.pow(3) + 64;

/// A line of cells, or a line that could pass for one.
#[derive(Clone, Debug)]
pub(super) struct TextRow {
    pub span: Span,
    pub cells: Vec<Span>,
    pub kind: Kind,
    /// Whether the cells are separate words, so that they may be numbers.
    pub spaced: bool,
    /// The empty lines just above it.
    pub gap: usize,
    /// Where spaces were taken for blanks, its cells if they are only spaces.
    pub words: Option<Vec<Span>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Cells,
    /// Three small numbers: `x,y,v`.
    Triple,
    /// A line of a drawing that has no cells.
    Rule,
    /// Only separators or walls: a row of blanks where a blank is nothing, and otherwise a rule.
    Bare,
    /// Only this character: a row of blanks where it is the blank, and otherwise a rule.
    Dashes(char),
    /// 1, 2, 3 or A, B, C and so on: a row, or the names of the columns.
    Counting,
    /// One or two numbers: a row, or a count or a size.
    Number,
    /// A first row of another width than the rest: a damaged row of their grid, or a stray.
    Odd,
}

impl TextRow {
    pub fn new(span: Span, cells: Vec<Span>, kind: Kind, spaced: bool) -> TextRow {
        TextRow { span, cells, kind, spaced, gap: 0, words: None }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn is_doubtful(&self) -> bool {
        matches!(
            self.kind,
            Kind::Bare | Kind::Dashes(_) | Kind::Counting | Kind::Number | Kind::Odd
        )
    }
}

/// The text of one puzzle.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// All of it, frame and brackets included.
    pub span: Span,
    pub body: Body,
    pub notice: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// Every cell in one row, with the box shape if the text gives it.
    Line(TextRow, Option<Shape>),
    /// A row for each row of the grid, and the rule lines among them.
    Rows(Vec<TextRow>, Vec<Span>),
    Triples(Vec<TextRow>),
}

impl Block {
    pub fn new(span: Span, body: Body) -> Block {
        Block { span, body, notice: None }
    }

    /// A line whose puzzle is one field, a character a cell.
    pub fn field(text: &Text, line: Span, field: Span) -> Block {
        let cells = text.chars(field).map(|(at, _)| at).take(MOST_WORDS).collect();
        Block::line(TextRow::new(line, cells, Kind::Cells, false))
    }

    pub fn line(row: TextRow) -> Block {
        Block::new(row.span, Body::Line(row, None))
    }
}

/// The width of most rows, and the greater of two that tie.
pub(super) fn usual_width(rows: &[TextRow]) -> usize {
    let runs = rows.iter().map(TextRow::width).sorted().dedup_with_count();
    runs.max().map_or(0, |(_, width)| width)
}
