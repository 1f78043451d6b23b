//! `search` with its two decisions left to the caller: how to prune, and which cell to split.

use crate::grid::{Cell, Choices, Filled, Matrix};
use crate::list::stable;
use crate::search::{blocked, expand_at, extract, smallest_open};
use crate::walk::{Step, Visit, walk};

/// [`search`](crate::search()) with your own prune and your own choice of cell:
/// `search = searchWith prune smallestOpen`.
///
/// At each node `prune` is run until it changes nothing, so it must only ever delete choices.
/// `choose` is asked only while the matrix is not blocked and has an open cell. If it answers `None`,
/// a fixed cell or a cell outside the grid, [`smallest_open`] chooses instead. So no choice can lose
/// a solution or keep the search from ending.
///
/// ```
/// # use pearl_derivation::{Choices, Matrix, choices, prune, search_with};
/// let first_open = |m: &Matrix<Choices>| m.shape().cells().find(|&cell| m[cell].len() > 1);
/// let blank = choices(&"................".parse()?);
/// assert_eq!(search_with(prune, first_open, blank).count(), 288);
/// # Ok::<(), pearl_derivation::ParseGridError>(())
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
pub fn decide_with(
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

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::grid::{Marks, Shape};
    use crate::{Grid, choices, prune, search, search_rec};

    const NEEDS_SEARCH: &str =
        ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8";

    fn marks(text: &str) -> Marks {
        choices(&text.parse().unwrap())
    }

    #[test]
    fn search_is_search_with_our_prune_and_choice_and_is_its_own_recursion() {
        for m in [marks("1..............."), marks(NEEDS_SEARCH), marks("11..............")] {
            assert!(search_with(prune, smallest_open, m.clone()).eq(search(m.clone())));
            assert!(search_rec(m.clone()).eq(search(m)));
        }
        let blank = choices(&Grid::blank(Shape::CLASSIC));
        assert_eq!(search_rec(blank.clone()).next(), search(blank).next());
    }

    #[test]
    fn the_prune_and_the_choice_both_shape_the_tree() {
        let m = marks("12..............");
        let last_open = |m: &Marks| m.shape().cells().filter(|&cell| m[cell].len() > 1).last();
        let ours = search(m.clone()).collect_vec();
        let backwards = search_with(prune, last_open, m.clone()).collect_vec();
        assert_ne!(backwards, ours);
        assert!(backwards.iter().sorted().eq(ours.iter().sorted()));
        let nodes = search_nodes(prune, smallest_open, m.clone()).count();
        assert!(ours.len() < nodes && nodes < search_nodes(Marks::clone, smallest_open, m).count());
    }

    #[test]
    fn a_bad_choice_of_cell_gives_way_to_the_smallest_open_one() {
        let m = marks("1...............");
        for bad in
            [None, Some(Cell::new(0, 0)), Some(Cell::new(4, 0)), Some(Cell::new(0, usize::MAX))]
        {
            let nodes = search_nodes(prune, |_| bad, m.clone()).take(10_000);
            assert!(nodes.eq(search_nodes(prune, smallest_open, m.clone())), "{bad:?}");
        }
    }
}
