//! Rung 4: when pruning stalls, expand one cell instead of all of them, and prune again.

use super::naive::choices;
use super::pruned::{fixed, prune};
use crate::grid::{Cell, Choices, Filled, Grid, Matrix, View, boxs, cols, rows};
use crate::list::{nodups, stable};
use crate::walk::{Step, Visit, walk};

/// `solve = search . choices`
///
/// Law `search-stable`: the same grids as [`solve_stable`](crate::solve_stable), in another order.
pub fn solve_search(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    search(choices(grid))
}

/// The solutions within a matrix of choices, lazily.
///
/// ```haskell
/// search m
///   | blocked p          = []
///   | all (all single) p = [map (map head) p]
///   | otherwise          = concat (map search (expand1 p))
///   where p = stable prune m
/// ```
pub fn search(matrix: Matrix<Choices>) -> impl Iterator<Item = Filled> {
    walk(matrix, step).filter_map(Visit::answer)
}

/// One call of `search`, with the recursion left to [`walk`].
pub(crate) fn step(matrix: Matrix<Choices>) -> Step<Filled, Vec<Matrix<Choices>>> {
    decide(&stable(prune, matrix))
}

/// The three guards of `search`. They look at the matrix after pruning, since pruning can fix two
/// cells of a group to the same digit.
pub(crate) fn decide(pruned: &Matrix<Choices>) -> Step<Filled, Vec<Matrix<Choices>>> {
    if blocked(pruned) {
        Step::Fail
    } else if let Some(grid) = extract(pruned) {
        Step::Done(grid)
    } else {
        Step::Split(expand1(pruned))
    }
}

/// Whether the matrix plainly holds no solution: a cell has no choice, or a group has the same
/// digit fixed twice.
pub fn blocked(matrix: &Matrix<Choices>) -> bool {
    let safe = |view: View<Choices>| view(matrix).iter().all(|group| nodups(fixed(group)));
    matrix.cells().any(|cell| cell.is_empty()) || !(safe(rows) && safe(cols) && safe(boxs))
}

/// The one grid of a matrix whose cells are all fixed.
pub(crate) fn extract(matrix: &Matrix<Choices>) -> Option<Filled> {
    let digits: Option<Vec<_>> = matrix.cells().map(|cell| cell.single()).collect();
    Some(Matrix::from_cells(matrix.shape(), &digits?))
}

/// Expands only the open cell with the fewest choices: one matrix for each of them.
///
/// Law `expand1`: `expand = concat . map expand . expand1`, up to order. With no open cell the
/// result is the matrix alone, which keeps the law true.
pub fn expand1(matrix: &Matrix<Choices>) -> Vec<Matrix<Choices>> {
    match smallest_open(matrix) {
        None => vec![matrix.clone()],
        Some(cell) => expand_at(cell, matrix),
    }
}

/// One matrix for each choice of `cell`.
pub(crate) fn expand_at(cell: Cell, matrix: &Matrix<Choices>) -> Vec<Matrix<Choices>> {
    matrix[cell].into_iter().map(|digit| matrix.update(cell, Choices::only(digit))).collect()
}

/// The first of the open cells with the fewest choices.
pub fn smallest_open(matrix: &Matrix<Choices>) -> Option<Cell> {
    matrix
        .entries()
        .filter(|(_, choices)| choices.len() > 1)
        .min_by_key(|(_, choices)| choices.len())
        .map(|(cell, _)| cell)
}
