//! The clues that setters use, as plain data.
//!
//! `meaning` gives each kind its specification, and `facts` lists what the solver may prune by.

mod facts;
mod meaning;
mod names;

use pearl_derivation::grid::{Cell, Digit, Shape};

/// A setter's clue: some [`cells`](Clue::cells), and a test [`ok`](Clue::ok) on their digits.
///
/// Digits may repeat within a clue unless it says otherwise, and its cells need not touch.
///
/// ```
/// # use pearl_solvers::rules::{Classic, Clue};
/// # use pearl_solvers::engine::Rules;
/// # use pearl_derivation::{Cell, Grid, Shape};
/// let shape = Shape::new(2, 2)?;
/// let cage = Clue::Cage(3, vec![Cell::new(0, 0), Cell::new(0, 1)]);
/// let rules = Rules::new(shape, (Classic, cage))?;
/// assert_eq!(rules.solve(&Grid::blank(shape))?.count(), 48); // Those that start 12 or 21.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    /// No repeats, and this total. A cell listed twice counts twice, and is no repeat.
    Cage(usize, Vec<Cell>),
    /// No repeats: an extra region, or a cage with no total.
    Region(Vec<Cell>),
    /// This total.
    Sum(usize, Vec<Cell>),
    /// This total along a diagonal, listed from the clue inwards.
    LittleKiller(usize, Vec<Cell>),
    /// The shaft totals the bulb.
    Arrow {
        /// One cell, or a pill of several that is read as a decimal number.
        bulb: Vec<Cell>,
        /// Without the bulb.
        shaft: Vec<Cell>,
    },
    /// Strictly increasing from the first cell.
    Thermo(Vec<Cell>),
    /// Successive cells differ by at least this much.
    Whisper(usize, Vec<Cell>),
    /// Consecutive digits, in any order.
    Renban(Vec<Cell>),
    /// The same from both ends.
    Palindrome(Vec<Cell>),
    /// Cells equally far from the two ends have one total, which is the middle digit if there is one.
    Zipper(Vec<Cell>),
    /// Every inner cell is strictly between the two ends.
    Between(Vec<Cell>),
    /// The pieces of a line, cut wherever it changes region, have one total.
    RegionSum(Vec<Vec<Cell>>),
    /// Any three successive cells come from different thirds of the digits.
    Entropic(Vec<Cell>),
    /// Two cells bear this mark.
    Marked(Mark, [Cell; 2]),
    /// A negative rule: no neighbours could bear this mark, apart from the listed pairs.
    Unmarked(Mark, Vec<[Cell; 2]>),
    /// The 2x2 with this top left cell has these digits, each at least as often as it is listed.
    Quadruple(Cell, Vec<Digit>),
    /// The cells are equal.
    Clones(Vec<Cell>),
    /// The digits between the lowest digit and the highest have this total.
    Sandwich(usize, Edge),
    /// With X the digit nearest the edge, the first X digits have this total.
    XSum(usize, Edge),
    /// This many digits exceed all those nearer the edge.
    Skyscraper(usize, Edge),
    /// If the cell in row r and column c holds v, the one in row r and column v holds c.
    ColumnIndex(Cell),
    /// If the cell in row r and column c holds v, the one in row v and column c holds r.
    RowIndex(Cell),
    /// The cell is odd.
    Odd(Cell),
    /// The cell is even.
    Even(Cell),
    /// No repeats on the diagonal from the top left.
    FallingDiagonal,
    /// No repeats on the diagonal to the top right.
    RisingDiagonal,
    /// Cells at the same place in boxes of this shape differ.
    Disjoint(Shape),
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
}

/// What a sign between two cells says of their digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A white dot: they differ by this, usually 1.
    White(usize),
    /// A black dot: one is this many times the other, usually 2.
    Black(usize),
    /// They have this total: 10 for an X, and 5 for a V.
    Total(usize),
    /// The first is the greater.
    Greater,
}

/// Where a clue stands outside the grid, and so which line it reads, from which end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Left of this row, from 0.
    Left(usize),
    /// Right of this row.
    Right(usize),
    /// Above this column.
    Top(usize),
    /// Below this column.
    Bottom(usize),
}

impl Mark {
    /// Whether two digits could bear it.
    pub fn fits(self, first: Digit, second: Digit) -> bool {
        let (a, b) = (first.get(), second.get());
        match self {
            Mark::White(difference) => a.abs_diff(b) == difference,
            Mark::Black(ratio) => a.min(b).checked_mul(ratio) == Some(a.max(b)),
            Mark::Total(total) => a + b == total,
            Mark::Greater => a > b,
        }
    }
}

impl Edge {
    /// The cells of its line, nearest first.
    pub fn line(self, shape: Shape) -> Vec<Cell> {
        let last = shape.side() - 1;
        let cell = |step| match self {
            Edge::Left(row) => Cell::new(row, step),
            Edge::Right(row) => Cell::new(row, last - step),
            Edge::Top(col) => Cell::new(step, col),
            Edge::Bottom(col) => Cell::new(last - step, col),
        };
        (0..=last).map(cell).collect()
    }
}
