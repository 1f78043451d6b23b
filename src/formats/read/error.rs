//! What can be wrong with a puzzle's text.

use std::fmt;

use pearl_derivation::grid::{Cell, Shape, ShapeError};
use pearl_solvers::rules::RegionsError;

use crate::Puzzle;
use crate::setters::Fault;

pub(super) type Found = Result<Puzzle, ReadError>;

/// A damaged puzzle. It prints as `LINE:COLUMN: cause`, with no column if the whole line is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: usize,
    column: Option<usize>,
    cause: Box<Cause>,
    /// The row of a table that it stands for, for whoever writes the table back.
    #[doc(hidden)]
    pub table_row: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    /// A cause that only one place can find, and so is worded there.
    #[error("{0}")]
    Said(&'static str),
    #[error("this record has no puzzle")]
    NoPuzzle,
    #[error("this record holds two grids; give each a record of its own")]
    TwoGrids,
    #[error("the record that starts here has not ended after 16 MiB")]
    LongRecord,
    #[error("this stands in the place of a puzzle; a title or a remark goes after #")]
    LostRecord,
    #[error("clue lines go under their grid, and these are above it")]
    CluesAbove,
    #[error("a quote here is never closed, so no later line was read")]
    OpenQuote,
    #[error("a quote here has no partner, and has made one record of the lines as far as {0}")]
    StrayQuote(usize),
    #[error("more cells than the largest grid has, which is 32x32")]
    TooLarge,
    #[error("this is not JSON: {0}")]
    Json(String),
    #[error("this is not JSON ({0}), so the rest of the list is not read")]
    JsonList(String),
    #[error(
        "{0:?} may hold a rule, and cannot be read in this form; write its clues as clue lines"
    )]
    UnreadField(String),
    #[error(
        "{0:?} is a second grid beside the puzzle; name it solution if it is one, or remove it"
    )]
    SecondGrid(String),
    #[error(
        "{0:?} names a kind of clue that the puzzle lacks; add its clue lines, or put # before it"
    )]
    NoSuchClue(String),
    #[error("{found} cells, where {needed} are needed")]
    CellCount { found: usize, needed: usize },
    #[error("this row has {found} cells, where the others have {needed}")]
    RowWidth { found: usize, needed: usize },
    #[error("the grid that starts here needs {width} rows of {width} cells, and has {rows}")]
    RowCount { rows: usize, width: usize },
    #[error(
        "lines {0} to {1} have a row too many or too few, and nothing parts their grids; put an empty line or a title above each"
    )]
    LostRow(usize, usize),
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
    #[error("{0} is given twice")]
    GivenTwice(Cell),
    #[error("the cage {0:?} needs both cells in the map and one total, written as {0}=14")]
    CageTotal(String),
    #[error("the grid has side {side}, but {shape} boxes make side {}", shape.side())]
    BoxSize { side: usize, shape: Shape },
    #[error("the puzzle's own boxes are not the {0} that --box asks for")]
    BoxConflict(Shape),
    #[error("the walls do not make regions: {0}")]
    Walls(RegionsError),
    #[error("{0}; a remark goes after #")]
    ClueLine(Fault),
    #[error("{0}; these lines were read as one puzzle, and --form lines takes each by itself")]
    IssLines(Fault),
    #[error(transparent)]
    Setter(#[from] Fault),
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl Cause {
    pub fn on(self, line: usize) -> ReadError {
        ReadError { line, column: None, cause: self.into(), table_row: None }
    }

    pub fn at(self, line: usize, column: usize) -> ReadError {
        ReadError { column: Some(column), ..self.on(line) }
    }
}

impl ReadError {
    /// The same cause on another line, for text that was taken out of a field.
    pub(super) fn moved_to(self, line: usize) -> ReadError {
        ReadError { line, column: None, ..self }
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
