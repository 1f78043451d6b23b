//! Rung 1, the specification: list every way to fill the blanks, and keep those that are right.

use crate::grid::{Choices, Digit, Filled, Grid, Matrix, View, boxs, cols, rows, shared_row};
use crate::list::{cp, nodups};

/// `solve = filter complete . expand . choices`
///
/// Obviously right, and hopeless: `b` blanks make `9^b` grids.
pub fn solve_naive(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    expand(choices(grid)).filter(complete)
}

/// What each cell may hold: a given only itself, a blank any digit. `choices = choicesMap`
pub fn choices(grid: &Grid) -> Matrix<Choices> {
    choices_map(grid)
}

/// [`choices`] as a map: `map (map choice)`, where `choice 0 = [1..9]` and `choice n = [n]`.
///
/// A given that is no digit of this grid, such as a 5 in a 4x4, leaves its cell no choice.
pub fn choices_map(grid: &Grid) -> Matrix<Choices> {
    let digits = grid.shape().digits();
    let choice = |cell: &Option<Digit>| match cell {
        None => digits,
        Some(n) => digits & Choices::only(*n),
    };
    grid.map(choice)
}

/// [`choices`] as a comprehension:
/// `[[[d | d <- [1..9], n == 0 || d == n] | n <- row] | row <- rows]`.
pub fn choices_comp(grid: &Grid) -> Matrix<Choices> {
    let digits = || grid.shape().digits().into_iter();
    grid.map_rows(|row| {
        row.iter().map(|&n| digits().filter(|&d| n.is_none() || n == Some(d)).collect()).collect()
    })
}

/// Every grid that picks one choice for each cell, lazily: `expand = cp . map cp`.
///
/// The inner `cp` turns a row of choices into its possible rows; the outer one picks a row from each.
pub fn expand(matrix: Matrix<Choices>) -> impl Iterator<Item = Filled> {
    let shape = matrix.shape();
    let grids = cp(matrix.into_rows().map(|row| cp(row).map(shared_row)));
    grids.map(move |rows| Matrix::from_shared_rows(shape, rows))
}

/// Whether no row, column or box repeats a digit:
/// `complete g = all nodups (rows g) && all nodups (cols g) && all nodups (boxs g)`.
///
/// Haskell takes for granted that the digits are the grid's own. Here a 4x4 could hold a 5.
pub fn complete(grid: &Filled) -> bool {
    let all_nodups = |view: View<Digit>| view(grid).iter().all(nodups);
    all_nodups(rows) && all_nodups(cols) && all_nodups(boxs) && grid.has_own_digits()
}
