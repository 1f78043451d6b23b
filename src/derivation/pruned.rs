//! Rungs 2 and 3: before expanding, delete the choices that `complete` is certain to reject.

use crate::grid::{Choices, Digit, Filled, Grid, Matrix, Row, View, boxs, cols, rows};
use crate::list::stable;
use crate::naive::{choices, complete, expand};

/// `solve = filter complete . expand . prune . choices`
///
/// Law `naive-prune`: the same list as [`solve_naive`](crate::solve_naive).
pub fn solve_prune(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    expand(prune(&choices(grid))).filter(complete)
}

/// `solve = filter complete . expand . stable prune . choices`
///
/// A pass can fix cells that give the next pass work. Law `prune-stable`: the same list as
/// [`solve_prune`].
pub fn solve_stable(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    expand(stable(prune, choices(grid))).filter(complete)
}

/// One pass over every group: `prune = pruneBy boxs . pruneBy cols . pruneBy rows`.
pub fn prune(matrix: &Matrix<Choices>) -> Matrix<Choices> {
    prune_by(boxs, &prune_by(cols, &prune_by(rows, matrix)))
}

/// Prunes the groups that `view` lays out as rows: `pruneBy f = f . map pruneRow . f`.
///
/// Sound for any `view` that is its own inverse and whose rows may not repeat a digit.
pub fn prune_by(view: View<Choices>, matrix: &Matrix<Choices>) -> Matrix<Choices> {
    view(&view(matrix).map_rows(prune_row))
}

/// Removes a row's fixed digits from its open cells: `pruneRow row = map (remove (fixed row)) row`.
///
/// Law `prune-row`: `filter nodups . cp = filter nodups . cp . pruneRow`.
pub fn prune_row(row: &Row<Choices>) -> Row<Choices> {
    let fixed: Choices = fixed(row).collect();
    row.iter().map(|&cell| remove(fixed, cell)).collect()
}

/// The digits of the cells that have one choice: `fixed row = [d | [d] <- row]`.
pub(crate) fn fixed(row: &Row<Choices>) -> impl Iterator<Item = Digit> {
    row.iter().filter_map(|cell| cell.single())
}

/// A fixed cell is among the fixed ones itself, so it is spared:
/// `remove ds [x] = [x]` and `remove ds xs = xs \\ ds`.
fn remove(fixed: Choices, cell: Choices) -> Choices {
    match cell.single() {
        Some(_) => cell,
        None => cell - fixed,
    }
}
