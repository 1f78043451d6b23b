//! `search` with its two decisions left to the caller: how to prune, and which cell to split.

use crate::derivation::search::{blocked, expand_at, extract, smallest_open};
use crate::grid::{Cell, Choices, Filled, Matrix};
use crate::list::stable;
use crate::walk::{Step, Visit, walk};

/// [`search`](crate::search) with your own prune and your own choice of cell:
/// `search = searchWith prune smallestOpen`.
///
/// At each node `prune` is run until it changes nothing, so it must only ever delete choices.
/// `choose` is asked only while the matrix is not blocked and has an open cell. If it answers `None`,
/// a fixed cell or a cell outside the grid, [`smallest_open`] chooses instead. So no choice can lose
/// a solution or keep the search from ending.
///
/// ```
/// use sudoku_pearl::{Choices, Matrix, choices, prune, search_with};
///
/// let first_open = |m: &Matrix<Choices>| m.shape().cells().find(|&cell| m[cell].len() > 1);
/// let blank = choices(&"................".parse()?);
/// assert_eq!(search_with(prune, first_open, blank).count(), 288);
/// # Ok::<(), sudoku_pearl::ParseGridError>(())
/// ```
pub fn search_with(
    prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices>,
    choose: impl Fn(&Matrix<Choices>) -> Option<Cell>,
    matrix: Matrix<Choices>,
) -> impl Iterator<Item = Filled> {
    search_nodes(prune, choose, matrix).flatten()
}

/// One item for each node that [`search_with`] visits, lazily: the grid, if the node is a solution.
///
/// `count` gives the size of the tree, and `take` bounds the work.
pub fn search_nodes(
    prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices>,
    choose: impl Fn(&Matrix<Choices>) -> Option<Cell>,
    matrix: Matrix<Choices>,
) -> impl Iterator<Item = Option<Filled>> {
    walk(matrix, move |matrix| decide_with(&choose, &stable(&prune, matrix))).map(Visit::answer)
}

/// The three guards of `search`, on a matrix that is already pruned.
pub(super) fn decide_with(
    choose: impl Fn(&Matrix<Choices>) -> Option<Cell>,
    pruned: &Matrix<Choices>,
) -> Step<Filled, Vec<Matrix<Choices>>> {
    if blocked(pruned) {
        Step::Fail
    } else if let Some(grid) = extract(pruned) {
        Step::Done(grid)
    } else {
        let is_open = |&cell: &Cell| pruned.get(cell).is_some_and(|choices| choices.len() > 1);
        let cell = choose(pruned).filter(is_open).or_else(|| smallest_open(pruned));
        Step::Split(expand_at(cell.expect("neither blocked nor solved, so a cell is open"), pruned))
    }
}
