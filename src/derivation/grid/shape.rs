use std::fmt;
use std::str::FromStr;

use super::{Cell, Choices};

/// The width and height of a box. Their product is the side of the grid, at most 32.
///
/// It parses from and prints as `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    width: u8,
    height: u8,
}

/// Why there is no such box shape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// The grid would be empty or too large.
    Side,
    /// This side has no two factors above 1.
    Prime(usize),
    /// The text is not `WxH`.
    Syntax,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side => write!(f, "a grid's side must be from 1 to {}", Shape::MAX_SIDE),
            Self::Prime(n) => {
                write!(f, "a {n}x{n} grid has no box shape, so it needs drawn regions")
            }
            Self::Syntax => write!(f, "a box shape is WIDTHxHEIGHT, such as 3x2"),
        }
    }
}

impl std::error::Error for ShapeError {}

impl Shape {
    /// The longest side: a cell's choices fit in 32 bits.
    pub const MAX_SIDE: usize = 32;

    /// The boxes of a 9x9 grid.
    pub const CLASSIC: Shape = Shape { width: 3, height: 3 };

    /// The shape of the matrix with no rows, which only the laws have a use for.
    #[doc(hidden)]
    pub const EMPTY: Shape = Shape { width: 0, height: 0 };

    /// Boxes `width` cells wide and `height` cells high.
    pub fn new(width: usize, height: usize) -> Result<Shape, ShapeError> {
        match width.checked_mul(height) {
            Some(1..=Shape::MAX_SIDE) => Ok(Shape { width: width as u8, height: height as u8 }),
            _ => Err(ShapeError::Side),
        }
    }

    /// The usual boxes for a side: the squarest that are no taller than wide and at least 2 high.
    pub fn for_side(side: usize) -> Result<Shape, ShapeError> {
        Shape::new(side, 1)?;
        let height = (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height));
        let height = height.ok_or(ShapeError::Prime(side))?;
        Shape::new(side / height, height)
    }

    /// The width of a box.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The height of a box.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of rows, of columns, of boxes and of digits.
    pub fn side(self) -> usize {
        self.width() * self.height()
    }

    /// Every digit: `[1..9]`.
    pub fn digits(self) -> Choices {
        Choices::from_bits(((1u64 << self.side()) - 1) as u32)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// Whether the grid has this cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row.max(cell.col) < self.side()
    }

    /// The same boxes, turned on their side.
    pub fn turned(self) -> Shape {
        Shape { width: self.height, height: self.width }
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.side() * self.side()
    }

    /// A cell's position in reading order.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.side() + cell.col
    }

    /// The cell at a position in reading order.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// The number of a cell's box, counting boxes in reading order.
    #[inline]
    pub fn box_of(self, cell: Cell) -> usize {
        cell.row / self.height() * self.height() + cell.col / self.width()
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let (width, height) = text.split_once(['x', 'X']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Shape::new(number(width)?, number(height)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_box_is_the_squarest_wide_one() {
        let usual = |side| Shape::for_side(side).map(|shape| shape.to_string());
        for (side, shape) in [(4, "2x2"), (6, "3x2"), (12, "4x3"), (22, "11x2"), (32, "8x4")] {
            assert_eq!(usual(side).as_deref(), Ok(shape));
        }
        assert_eq!(usual(7), Err(ShapeError::Prime(7)));
        assert_eq!(usual(36), Err(ShapeError::Side));
    }

    #[test]
    fn impossible_shapes_are_refused() {
        assert_eq!("0x3".parse::<Shape>(), Err(ShapeError::Side));
        assert_eq!("3".parse::<Shape>(), Err(ShapeError::Syntax));
        assert_eq!(Shape::new(usize::MAX, 2), Err(ShapeError::Side));
    }
}
