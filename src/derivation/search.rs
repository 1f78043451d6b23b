//! Rung 4: when pruning stalls, expand one cell instead of all of them, and prune again.

use std::iter::{empty, once};

use crate::grid::{Cell, Choices, Filled, Grid, Matrix, View, boxs, cols, rows};
use crate::list::{nodups, stable};
use crate::naive::choices;
use crate::pruned::{fixed, prune};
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

/// [`search`] as the recursion that it quotes: the same grids, in the same order, as lazily.
///
/// An exhibit. It takes a stack frame for each guess, and shows only its solutions, so nothing can
/// count its nodes, trace it or give it a budget.
pub fn search_rec(matrix: Matrix<Choices>) -> Box<dyn Iterator<Item = Filled>> {
    let pruned = stable(prune, matrix);
    if blocked(&pruned) {
        Box::new(empty())
    } else if let Some(grid) = extract(&pruned) {
        Box::new(once(grid))
    } else {
        Box::new(expand1(&pruned).into_iter().flat_map(search_rec))
    }
}

/// One call of `search`, with the recursion left to [`walk`].
pub fn step(matrix: Matrix<Choices>) -> Step<Filled, Vec<Matrix<Choices>>> {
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

/// Whether the matrix plainly holds no solution: `blocked m = void m || not (safe m)`.
pub fn blocked(matrix: &Matrix<Choices>) -> bool {
    void(matrix) || !safe(matrix)
}

/// Whether some cell has none of the grid's digits left: `void = any (any null)`.
fn void(matrix: &Matrix<Choices>) -> bool {
    matrix.cells().any(|&cell| (cell & matrix.shape().digits()).is_empty())
}

/// Whether no group has the same digit fixed twice:
/// `safe m = all consistent (rows m) && all consistent (cols m) && all consistent (boxs m)`.
fn safe(matrix: &Matrix<Choices>) -> bool {
    let all_consistent = |view: View<Choices>| view(matrix).iter().map(fixed).all(nodups);
    all_consistent(rows) && all_consistent(cols) && all_consistent(boxs)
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
