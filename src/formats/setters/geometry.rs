//! Clues that the formats leave to be worked out from the grid.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Digit, Shape};
use pearl_solvers::rules::{Clue, Mark};

use super::fault::Fault;
use crate::Puzzle;

pub(crate) const PILLS: &str = "solvers disagree on what a pill means above 9x9";

/// How many more cells one puzzle's clues may cover. A few words can stand for a great many.
pub struct Room {
    shape: Shape,
    left: usize,
}

impl Room {
    pub fn new(shape: Shape) -> Room {
        Room { shape, left: 100_000 }
    }

    pub fn admit(&mut self, clues: Vec<Clue>) -> Result<Vec<Clue>, Fault> {
        for clue in &clues {
            let spared = if let Clue::Unmarked(_, pairs) = clue { pairs.len() } else { 0 };
            let left = self.left.checked_sub(clue.cells(self.shape).len() + spared);
            self.left =
                left.ok_or(Fault::Said("the clues of one puzzle may cover at most 100,000 cells"))?;
        }
        Ok(clues)
    }
}

/// The usual boxes for a side, or rows if it has none.
pub fn usual_shape(side: usize) -> Result<Shape, Fault> {
    Ok(Shape::for_side(side).or(Shape::new(side, 1))?)
}

/// The cell in this row and column, both from 1. `found` is how it was written.
pub(crate) fn cell_at(shape: Shape, row: usize, col: usize, found: &str) -> Result<Cell, Fault> {
    let cell = Cell::new(row.wrapping_sub(1), col.wrapping_sub(1));
    let outside = || Fault::Outside { found: super::fault::short(found), side: shape.side() };
    shape.contains(cell).then_some(cell).ok_or_else(outside)
}

/// The row and the column of `r3c10`, in either case.
pub fn place(word: &str) -> Option<(usize, usize)> {
    let (row, col) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let index =
        |text: &str| text.parse::<u16>().ok().filter(|_| !text.starts_with('+')).map(usize::from);
    index(row).zip(index(col))
}

/// Decimal digits alone, and few enough that no sum of such numbers overflows.
pub fn number(word: &str) -> Result<usize, Fault> {
    let is_plain = word.len() <= 6 && word.bytes().all(|it| it.is_ascii_digit());
    word.parse()
        .ok()
        .filter(|_| is_plain)
        .ok_or_else(|| Fault::word(word, "a whole number below a million"))
}

pub fn digit(shape: Shape, word: &str) -> Result<Digit, Fault> {
    let digit = number(word).ok().and_then(Digit::new).filter(|&it| shape.digits().contains(it));
    digit.ok_or_else(|| Fault::word(word, "a digit of this grid"))
}

pub(crate) fn are_neighbours([a, b]: [Cell; 2]) -> bool {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1
}

/// From `first` to the edge of the grid, in steps of one row and one column.
pub fn diagonal(shape: Shape, first: Cell, (down, right): (isize, isize)) -> Vec<Cell> {
    let next = |cell: &Cell| {
        Some(Cell::new(cell.row.checked_add_signed(down)?, cell.col.checked_add_signed(right)?))
    };
    std::iter::successors(Some(first), next).take_while(|&cell| shape.contains(cell)).collect()
}

/// A cage with no total, or a total of 0, only forbids repeats.
pub fn cage(total: Option<usize>, cells: Vec<Cell>) -> Clue {
    match total {
        None | Some(0) => Clue::Region(cells),
        Some(total) => Clue::Cage(total, cells),
    }
}

/// Windoku's regions: the shape of a box, one cell apart, and none touching the border.
pub fn windows(boxes: Shape) -> Vec<Clue> {
    let starts = |size: usize| (1..boxes.side().saturating_sub(size)).step_by(size + 1);
    let window = |(top, left): (usize, usize)| {
        let cells = (top..top + boxes.height()).cartesian_product(left..left + boxes.width());
        Clue::Region(cells.map(|(row, col)| Cell::new(row, col)).collect())
    };
    starts(boxes.height()).cartesian_product(starts(boxes.width())).map(window).collect()
}

/// The line, cut wherever it changes region.
pub fn pieces(region: &dyn Fn(Cell) -> Option<usize>, line: &[Cell]) -> Vec<Vec<Cell>> {
    line.chunk_by(|&a, &b| region(a) == region(b)).map(<[_]>::to_vec).collect()
}

/// Maximum or minimum cells. Each is compared with its neighbours that are not among them.
pub(crate) fn extremes(shape: Shape, cells: &[Cell], are_greatest: bool) -> Vec<Clue> {
    let cells = cells.iter().copied().unique().collect_vec();
    let pairs = cells.iter().copied().cartesian_product(shape.cells()).map(|(a, b)| [a, b]);
    let pairs = pairs.filter(|&pair| are_neighbours(pair) && !cells.contains(&pair[1]));
    pairs
        .map(|[a, b]| Clue::Marked(Mark::Greater, if are_greatest { [a, b] } else { [b, a] }))
        .collect()
}

/// A character for each cell, which names its box or region.
pub fn layout(puzzle: &Puzzle) -> String {
    puzzle
        .shape
        .cells()
        .filter_map(|cell| puzzle.region_of(cell))
        .map(|it| Digit::at(it).label())
        .collect()
}

/// The pairs that `mark`'s negative rule spares: a dot of either colour for a dot, and an X or a V
/// for either of those.
pub fn spared(mark: Mark, clues: &[Clue]) -> Vec<[Cell; 2]> {
    let spares = |other: Mark| match (mark, other) {
        (Mark::White(_) | Mark::Black(_), Mark::White(_) | Mark::Black(_)) => true,
        (Mark::Total(_), Mark::Total(_)) => true,
        _ => mark == other,
    };
    let pair = |clue: &Clue| match *clue {
        Clue::Marked(other, pair) if spares(other) => Some(pair),
        _ => None,
    };
    clues.iter().filter_map(pair).collect()
}

/// The negative rule for `mark` among these clues.
pub fn negative(mark: Mark, clues: &[Clue]) -> Clue {
    Clue::Unmarked(mark, spared(mark, clues))
}
