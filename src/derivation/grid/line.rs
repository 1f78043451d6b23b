//! A grid as one line of text: its cells in reading order, with `.` for a blank.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Digit, Filled, Grid, Matrix, Shape, ShapeError};

/// Why a line is not a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseGridError {
    /// The number of cells is not a square.
    Length(usize),
    /// The side has no boxes.
    Shape(ShapeError),
    /// A character is neither a blank nor a digit of this grid.
    Character {
        /// Where it stands.
        cell: Cell,
        /// The character.
        found: char,
    },
}

impl fmt::Display for ParseGridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(cells) => write!(f, "{cells} cells do not make a square grid"),
            Self::Shape(error) => error.fmt(f),
            Self::Character { cell, found } => {
                write!(f, "{cell}: {found:?} is neither a blank nor a digit of this grid")
            }
        }
    }
}

impl std::error::Error for ParseGridError {}

impl From<ShapeError> for ParseGridError {
    fn from(error: ShapeError) -> ParseGridError {
        ParseGridError::Shape(error)
    }
}

/// Reads 1-9 and A-W as digits and `.` or `0` as a blank. White space is ignored, and the boxes
/// are the usual ones for the side.
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Grid, ParseGridError> {
        let symbols = || text.chars().filter(|symbol| !symbol.is_whitespace());
        let length = symbols().count();
        if length.isqrt().pow(2) != length {
            return Err(ParseGridError::Length(length));
        }
        let shape = Shape::for_side(length.isqrt())?;
        let read = |(cell, found)| match Digit::from_label(found) {
            Some(digit) if shape.digits().contains(digit) => Ok(Some(digit)),
            _ if matches!(found, '.' | '0') => Ok(None),
            _ => Err(ParseGridError::Character { cell, found }),
        };
        let cells: Result<Vec<_>, _> = shape.cells().zip(symbols()).map(read).collect();
        Ok(Matrix::from_cells(shape, &cells?))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |cell: &Option<Digit>| cell.map_or('.', Digit::label);
        f.pad(&self.cells().map(label).collect::<String>())
    }
}

impl fmt::Display for Filled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Grid::from(self).fmt(f)
    }
}

impl From<&Filled> for Grid {
    fn from(filled: &Filled) -> Grid {
        filled.map(|&digit| Some(digit))
    }
}

impl Grid {
    /// The grid with no givens.
    pub fn blank(shape: Shape) -> Grid {
        Matrix::from_fn(shape, |_| None)
    }

    /// The filled cells with their digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.entries().filter_map(|(cell, &digit)| Some((cell, digit?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        text.parse::<Grid>().unwrap_err().to_string()
    }

    #[test]
    fn zeros_and_white_space_are_read() {
        let grid: Grid = "1200\n34..\n.... ...4\n".parse().unwrap();
        assert_eq!(grid.to_string(), "12..34.........4");
    }

    #[test]
    fn errors_say_what_is_wrong() {
        assert_eq!(error(&".".repeat(80)), "80 cells do not make a square grid");
        assert!(error("....5...........").starts_with("r2c1: '5' is neither"));
        assert!(error(&".".repeat(49)).contains("7x7 grid has no box shape"));
        assert!(error("").contains("from 1 to 32"));
    }
}
