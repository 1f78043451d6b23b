//! The clues that setters use, as plain data, and what each one means.

use std::fmt;

use itertools::Itertools;

use crate::grid::{Cell, Digit, Shape};
use crate::list::nodups;

/// A setter's clue: some [`cells`](Clue::cells), and a test [`ok`](Clue::ok) on their digits.
///
/// Digits may repeat within a clue unless it says otherwise, and its cells need not touch.
///
/// ```
/// use sudoku_pearl::rules::{Classic, Clue, Rules};
/// use sudoku_pearl::{Cell, Grid, Shape};
///
/// let shape = Shape::new(2, 2)?;
/// let cage = Clue::Cage(3, vec![Cell::new(0, 0), Cell::new(0, 1)]);
/// let rules = Rules::new(shape, (Classic, cage))?;
/// assert_eq!(rules.solve(&Grid::blank(shape))?.count(), 48); // Those that start 12 or 21.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
#[non_exhaustive]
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

impl Clue {
    /// The cells whose digits [`ok`](Clue::ok) reads, in its order. A rule of the whole grid reads all.
    pub fn cells(&self, shape: Shape) -> Vec<Cell> {
        use Clue::*;
        let side = shape.side();
        match self {
            Cage(_, cells) | Sum(_, cells) | LittleKiller(_, cells) | Whisper(_, cells) => {
                cells.clone()
            }
            Region(cells) | Thermo(cells) | Renban(cells) | Palindrome(cells) | Zipper(cells)
            | Between(cells) | Entropic(cells) | Clones(cells) => cells.clone(),
            Arrow { bulb, shaft } => [&bulb[..], shaft].concat(),
            RegionSum(pieces) => pieces.concat(),
            Marked(_, cells) => cells.to_vec(),
            Quadruple(corner, _) => [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| {
                    Cell::new(corner.row.saturating_add(down), corner.col.saturating_add(right))
                })
                .to_vec(),
            Sandwich(_, edge) | XSum(_, edge) | Skyscraper(_, edge) => edge.line(shape),
            ColumnIndex(cell) => [vec![*cell], Edge::Left(cell.row).line(shape)].concat(),
            RowIndex(cell) => [vec![*cell], Edge::Top(cell.col).line(shape)].concat(),
            Odd(cell) | Even(cell) => vec![*cell],
            FallingDiagonal => (0..side).map(|i| Cell::new(i, i)).collect(),
            RisingDiagonal => (0..side).map(|i| Cell::new(i, side - 1 - i)).collect(),
            Unmarked(..) | Disjoint(_) | AntiKnight | AntiKing => shape.cells().collect(),
        }
    }

    /// The specification: whether these digits, one for each of its cells, keep the clue.
    pub fn ok(&self, shape: Shape, digits: &[Digit]) -> bool {
        use Clue::*;
        let (cells, side) = (self.cells(shape), shape.side());
        let ds = digits.iter().map(|digit| digit.get()).collect_vec();
        let placed = || cells.iter().copied().zip(digits.iter().copied());
        let own = || placed().unique().map(|(_, digit)| digit.get()).collect_vec();
        let mirrored = || ds.iter().zip(ds.iter().rev()).take(ds.len() / 2);
        let pairs = || placed().array_combinations();
        let differ = |near: &dyn Fn(Cell, Cell) -> bool| {
            pairs().all(|[(a, x), (b, y)]| x != y || !near(a, b))
        };
        let third = |digit: &usize| (digit - 1) * 3 / side;
        ds.len() == cells.len()
            && match self {
                Cage(total, _) => nodups(&own()) && sum(&ds) == *total,
                Region(_) | FallingDiagonal | RisingDiagonal => nodups(&own()),
                Sum(total, _) | LittleKiller(total, _) => sum(&ds) == *total,
                Arrow { bulb, .. } => decimal(&ds[..bulb.len()]) == sum(&ds[bulb.len()..]),
                Thermo(_) => ds.is_sorted_by(|a, b| a < b),
                Whisper(gap, _) => ds.is_sorted_by(|a, b| a.abs_diff(*b) >= *gap),
                Renban(_) => own().iter().sorted().is_sorted_by(|a, b| *a + 1 == **b),
                Palindrome(_) => mirrored().all(|(a, b)| a == b),
                Zipper(_) => mirrored().map(|(a, b)| a + b).chain(middle(&ds)).all_equal(),
                Between(_) => between(&ds),
                RegionSum(pieces) => totals(&ds, pieces).all_equal(),
                Entropic(_) => {
                    (ds.windows(ds.len().clamp(1, 3))).all(|run| run.iter().map(third).all_unique())
                }
                Marked(mark, _) => mark.fits(digits[0], digits[1]),
                Unmarked(mark, spared) => {
                    pairs().all(|[(a, x), (b, y)]| !is_unmarked([a, b], spared) || !mark.fits(x, y))
                }
                Quadruple(_, listed) => {
                    listed.iter().all(|it| count(it, listed) <= count(it, digits))
                }
                Clones(_) => ds.iter().all_equal(),
                Sandwich(total, _) => nodups(&ds) && filling(&ds).map(sum) == Some(*total),
                XSum(total, _) => nodups(&ds) && ds.get(..ds[0]).map(sum) == Some(*total),
                Skyscraper(seen, _) => nodups(&ds) && records(&ds) == *seen,
                ColumnIndex(cell) => ds.get(ds[0]).is_some_and(|it| it - 1 == cell.col),
                RowIndex(cell) => ds.get(ds[0]).is_some_and(|it| it - 1 == cell.row),
                Odd(_) => ds[0] % 2 == 1,
                Even(_) => ds[0] % 2 == 0,
                Disjoint(boxes) => differ(&|a, b| place(*boxes, a) == place(*boxes, b)),
                AntiKnight => differ(&|a, b| a.row.abs_diff(b.row) * a.col.abs_diff(b.col) == 2),
                AntiKing => differ(&|a, b| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1),
            }
    }
}

fn sum(digits: &[usize]) -> usize {
    digits.iter().sum()
}

fn decimal(digits: &[usize]) -> usize {
    digits.iter().fold(0, |number, &digit| number.saturating_mul(10).saturating_add(digit))
}

fn middle(digits: &[usize]) -> Option<usize> {
    (digits.len() % 2 == 1).then(|| digits[digits.len() / 2])
}

fn between(digits: &[usize]) -> bool {
    let [first, inner @ .., last] = digits else { return true };
    inner.iter().all(|digit| first.min(last) < digit && digit < first.max(last))
}

fn totals(digits: &[usize], pieces: &[Vec<Cell>]) -> impl Iterator<Item = usize> {
    let mut digits = digits.iter();
    pieces.iter().map(move |piece| digits.by_ref().take(piece.len()).sum())
}

/// Whether two cells share an edge, and are not among the `spared` pairs either way round.
pub(super) fn is_unmarked([a, b]: [Cell; 2], spared: &[[Cell; 2]]) -> bool {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1
        && !spared.iter().any(|&pair| pair == [a, b] || pair == [b, a])
}

fn count(digit: &Digit, among: &[Digit]) -> usize {
    among.iter().filter(|&other| other == digit).count()
}

/// What lies between the lowest digit of a whole line and the highest.
fn filling(digits: &[usize]) -> Option<&[usize]> {
    let crusts = digits.iter().positions(|&digit| digit == 1 || digit == digits.len());
    crusts.collect_array().map(|[first, second]| &digits[first + 1..second])
}

/// How many digits exceed all before them.
fn records(digits: &[usize]) -> usize {
    (0..digits.len()).filter(|&at| digits[..at].iter().all(|&it| it < digits[at])).count()
}

/// Where a cell stands within its box.
pub(super) fn place(boxes: Shape, cell: Cell) -> (usize, usize) {
    (cell.row % boxes.height(), cell.col % boxes.width())
}

/// What messages call it, such as `the 10 cage at r1c1`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Clue::*;
        let at = |cells: &[Cell]| cells.first().map_or(String::new(), |cell| format!(" at {cell}"));
        match self {
            Cage(total, cells) => write!(f, "the {total} cage{}", at(cells)),
            Region(cells) => write!(f, "the region{}", at(cells)),
            Sum(total, cells) => write!(f, "the sum of {total}{}", at(cells)),
            LittleKiller(total, cells) => write!(f, "the {total} little killer{}", at(cells)),
            Arrow { bulb, .. } => write!(f, "the arrow{}", at(bulb)),
            Thermo(line) => write!(f, "the thermometer{}", at(line)),
            Whisper(_, line) => write!(f, "the whisper line{}", at(line)),
            Renban(line) => write!(f, "the renban line{}", at(line)),
            Palindrome(line) => write!(f, "the palindrome{}", at(line)),
            Zipper(line) => write!(f, "the zipper line{}", at(line)),
            Between(line) => write!(f, "the between line{}", at(line)),
            RegionSum(pieces) => write!(f, "the region sum line{}", at(&pieces.concat())),
            Entropic(line) => write!(f, "the entropic line{}", at(line)),
            Marked(mark, [a, b]) => write!(f, "the {mark} between {a} and {b}"),
            Unmarked(mark, _) => write!(f, "the rule that every {mark} is given"),
            Quadruple(corner, _) => write!(f, "the quadruple at {corner}"),
            Clones(cells) => write!(f, "the clone{}", at(cells)),
            Sandwich(total, edge) => write!(f, "the {total} sandwich {edge}"),
            XSum(total, edge) => write!(f, "the {total} X-sum {edge}"),
            Skyscraper(seen, edge) => write!(f, "the {seen} skyscraper clue {edge}"),
            ColumnIndex(cell) => write!(f, "the column indexer at {cell}"),
            RowIndex(cell) => write!(f, "the row indexer at {cell}"),
            Odd(cell) => write!(f, "the odd cell {cell}"),
            Even(cell) => write!(f, "the even cell {cell}"),
            FallingDiagonal => f.write_str("the falling diagonal"),
            RisingDiagonal => f.write_str("the rising diagonal"),
            Disjoint(_) => f.write_str("the disjoint groups rule"),
            AntiKnight => f.write_str("the anti-knight rule"),
            AntiKing => f.write_str("the anti-king rule"),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::White(1) => f.write_str("white dot"),
            Mark::White(difference) => write!(f, "white dot of {difference}"),
            Mark::Black(2) => f.write_str("black dot"),
            Mark::Black(ratio) => write!(f, "black dot of {ratio}"),
            Mark::Total(10) => f.write_str("X"),
            Mark::Total(5) => f.write_str("V"),
            Mark::Total(total) => write!(f, "total of {total}"),
            Mark::Greater => f.write_str("inequality"),
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, index) = match *self {
            Edge::Left(row) => ("left of row", row),
            Edge::Right(row) => ("right of row", row),
            Edge::Top(col) => ("above column", col),
            Edge::Bottom(col) => ("below column", col),
        };
        write!(f, "{words} {}", index.saturating_add(1))
    }
}

impl super::Constraint for Clue {
    fn allows(&self, grid: &crate::Grid, cell: Cell, digit: Digit) -> bool {
        let cells = self.cells(grid.shape());
        let held = |&at: &Cell| if at == cell { Some(digit) } else { *grid.get(at)? };
        let digits: Option<Vec<_>> = cells.iter().map(held).collect();
        !cells.contains(&cell) || digits.is_none_or(|digits| self.ok(grid.shape(), &digits))
    }

    fn scope(&self, shape: Shape) -> Option<Vec<Cell>> {
        Some(self.cells(shape))
    }
}
