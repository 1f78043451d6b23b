//! What can be wrong with a puzzle's text.

use std::fmt;

use pearl_derivation::grid::{Cell, Shape, ShapeError};
use pearl_solvers::rules::RegionsError;

use super::span::Span;
use crate::setters::Fault;

/// A damaged puzzle. It prints as `LINE:COLUMN: cause`, with no column if the whole line is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: usize,
    column: Option<usize>,
    cause: Box<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("this is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    NotText,
    #[error("the line is longer than 16 MiB")]
    LongLine,
    #[error("the line has not ended after 128 MiB, so the rest of the input is not read")]
    EndlessLine,
    #[error("this is not JSON ({0}), so {1} could not be read")]
    Json(String, Lines),
    #[error(
        "rows are missing or spare, and nothing parts the grids of {0}, so they could not be told apart"
    )]
    LostRow(Lines),
    #[error("this record has no puzzle")]
    NoPuzzle,
    #[error("{0}")]
    Format(&'static str),
    #[error("this puzzle has {0}, which cannot be read from this format")]
    Rule(&'static str),
    #[error("this is a Samurai puzzle of five grids, and only single grids can be solved")]
    Samurai,
    #[error("the puzzle that starts here has not ended after 16 MiB")]
    LongPuzzle,
    #[error("brackets are nested more than 64 deep")]
    Nesting,
    #[error("the list that opens here is never closed")]
    Unclosed,
    #[error("more cells than the largest grid has, which is 32x32")]
    TooLarge,
    #[error("{found} cells, where {needed} are needed")]
    CellCount { found: usize, needed: usize },
    #[error("this row has {found} cells, where the others have {needed}")]
    RowWidth { found: usize, needed: usize },
    #[error(
        "the grid that starts here has {rows} of the {width} rows that {width} cells a row call for"
    )]
    TooFewRows { rows: usize, width: usize },
    #[error("the grid that starts here has {rows} rows of {width} cells")]
    TooManyRows { rows: usize, width: usize },
    #[error(
        "the rows that start here differ in width; if a blank is a space, or numbers are run together, the cells cannot be told apart"
    )]
    Ragged,
    #[error(
        "empty lines cut the grid that starts here into uneven parts, which may belong to different puzzles"
    )]
    UnevenBands,
    #[error(
        "an empty row here may be a row of blanks or a separator; remove the separators, or give --form rows"
    )]
    BlankOrSeparator,
    #[error("these columns are not in reading order, so the puzzles below would be misread")]
    ColumnOrder,
    #[error("this value should be a puzzle, and is not")]
    NotAPuzzle,
    #[error("the line holds two puzzles, or one with a gap in it")]
    TwoPuzzles,
    #[error("this field may be a damaged puzzle, and the full grid beside it only its solution")]
    DamagedField,
    #[error(
        "a spreadsheet has rounded the puzzle to a number like 2.0E+80, and its digits are lost"
    )]
    Scientific,
    #[error("{found:?} is neither a blank nor a digit of a {side}x{side} grid")]
    Symbol { found: String, side: usize },
    #[error(
        "{found:?} is too large for a {side}x{side} grid; if it is pencil marks, give --form marks"
    )]
    NumberOrMarks { found: String, side: usize },
    #[error("a blank, 0 and {top} are all in use, which makes one label too many")]
    TooManyLabels { top: String },
    #[error("in a line of pencil marks, this place can only hold {0} or a blank")]
    MisplacedMark(String),
    #[error("this line is not x,y,v like those around it")]
    NotATriple,
    #[error("{0} is given twice")]
    GivenTwice(Cell),
    #[error("the grid has side {side}, but {shape} boxes make side {}", shape.side())]
    BoxSize { side: usize, shape: Shape },
    #[error("the puzzle's own boxes are not the {0} that --box asks for")]
    BoxConflict(Shape),
    #[error("the walls do not make regions: {0}")]
    Walls(RegionsError),
    #[error(transparent)]
    Setter(Fault),
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

/// The first and the last of some lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lines(pub usize, pub usize);

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Lines(first, last) if first < last => write!(f, "lines {first} to {last}"),
            Lines(only, _) => write!(f, "a record of line {only}"),
        }
    }
}

impl Cause {
    /// At the start of `span`.
    pub fn at(self, span: Span) -> ReadError {
        ReadError { line: span.line, column: Some(span.column), cause: self.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> ReadError {
        ReadError { line, column: None, cause: self.into() }
    }

    /// On the line of `span`.
    pub fn on(self, span: Span) -> ReadError {
        ReadError { column: None, ..self.at(span) }
    }
}

impl ReadError {
    /// The error in a text that starts at `start` of a larger one.
    pub(super) fn inside(self, start: Span) -> ReadError {
        let column = self.column.map(|it| if self.line == 1 { start.column + it - 1 } else { it });
        ReadError { line: start.line + self.line - 1, column, ..self }
    }

    /// Rows in place of boxes, if all that is wrong is that the side has none.
    pub(super) fn boxless(&self) -> Option<Shape> {
        let Cause::Shape(ShapeError::Prime(side)) = *self.cause else { return None };
        Shape::new(side, 1).ok()
    }

    pub(super) fn into_cause(self) -> Cause {
        *self.cause
    }

    pub(super) fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            Some(column) => write!(f, "{}:{column}: {}", self.line, self.cause),
            None => write!(f, "{}: {}", self.line, self.cause),
        }
    }
}

impl std::error::Error for ReadError {}
