use std::sync::Arc;

use itertools::iproduct;
use pearl_derivation::grid::{Cell, Digit, Grid, Shape};

use super::{Constraint, Pair, Relation};

/// Forbids a relation, equality by default, between each cell and the cells at some offsets from it.
///
/// Offsets do not wrap round the edge. An offset given one way is checked from both its ends.
///
/// ```
/// # use pearl_solvers::rules::{Constraint, Relative};
/// // No digit is one less than its right-hand neighbour.
/// let rule = Relative::new("no-steps-up", [(0, 1)]).forbidding(|a, b| a.get() + 1 == b.get());
/// assert!(!rule.check(&"12..............".parse()?));
/// assert!(rule.check(&"21..............".parse()?));
/// # Ok::<(), pearl_derivation::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Relative {
    name: Arc<str>,
    offsets: Vec<(isize, isize)>,
    relation: Relation,
}

impl Relative {
    /// Forbids equal digits at these offsets, each `(rows down, columns right)`. `(0, 0)` is ignored.
    pub fn new(name: &str, offsets: impl IntoIterator<Item = (isize, isize)>) -> Relative {
        let reaches = |&(down, right): &(isize, isize)| {
            (1..Shape::MAX_SIDE).contains(&down.unsigned_abs().max(right.unsigned_abs()))
        };
        Relative {
            name: name.into(),
            offsets: offsets.into_iter().filter(reaches).collect(),
            relation: Relation::default(),
        }
    }

    /// Forbids this instead: `forbids(digit in a cell, digit at the offset from it)`.
    pub fn forbidding(self, forbids: impl Fn(Digit, Digit) -> bool) -> Relative {
        let relation = Relation::new(forbids);
        Relative { relation, ..self }
    }

    /// No equal digits a knight's move apart.
    pub fn knights_move() -> Relative {
        Relative::new("anti-knight", [(1, 2), (1, -2), (2, 1), (2, -1)])
    }

    /// No equal digits a king's move apart.
    pub fn kings_move() -> Relative {
        Relative::new("anti-king", [(0, 1), (1, -1), (1, 0), (1, 1)])
    }

    /// No equal digits corner to corner. With rows and columns, this is the king's move.
    pub fn diagonally_adjacent() -> Relative {
        Relative::new("diagonally-adjacent", [(1, -1), (1, 1)])
    }

    /// No consecutive digits in cells that share an edge.
    pub fn non_consecutive() -> Relative {
        Relative::new("non-consecutive", [(0, 1), (1, 0)])
            .forbidding(|a, b| a.get().abs_diff(b.get()) == 1)
    }
}

fn moved(shape: Shape, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let (row, col) = (cell.row.checked_add_signed(down)?, cell.col.checked_add_signed(right)?);
    Some(Cell::new(row, col)).filter(|&cell| shape.contains(cell))
}

impl Constraint for Relative {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let at = |offset| grid[moved(grid.shape(), cell, offset)?];
        self.offsets.iter().all(|&(down, right)| {
            let ahead = at((down, right)).is_some_and(|to| self.relation.forbids(digit, to));
            let behind = at((-down, -right)).is_some_and(|from| self.relation.forbids(from, digit));
            !ahead && !behind
        })
    }

    fn pairs(&self, shape: Shape) -> Vec<Pair> {
        let pair = |(cell, &offset)| {
            let other = moved(shape, cell, offset)?;
            Some(Pair::new(self.name.clone(), cell, other, self.relation.clone()))
        };
        iproduct!(shape.cells(), &self.offsets).filter_map(pair).collect()
    }

    fn is_listed(&self) -> bool {
        true
    }
}
