//! What each clue means. Its solutions are `filter ok . cp` of the choices of its cells.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Digit, Shape};
use pearl_derivation::list::nodups;

use super::{Clue, Edge};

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
                Cage(total, _) => nodups(own()) && sum(&ds) == *total,
                Region(_) | FallingDiagonal | RisingDiagonal => nodups(own()),
                Sum(total, _) | LittleKiller(total, _) => sum(&ds) == *total,
                Arrow { bulb, .. } => decimal(&ds[..bulb.len()]) == sum(&ds[bulb.len()..]),
                Thermo(_) => ds.is_sorted_by(|a, b| a < b),
                Whisper(gap, _) => ds.is_sorted_by(|a, b| a.abs_diff(*b) >= *gap),
                Renban(_) => own().into_iter().sorted_unstable().is_sorted_by(|a, b| a + 1 == *b),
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
