//! Your answers. Replace each `blank(..)`, in any order, and run `cargo run --example lab`.
//! The questions, with hints, are in `docs/lab.md`.

use sudoku_pearl::{Cell, Choices, Filled, Matrix, Row};

use crate::marker::blank;

/// 1. Every way to pick one item from each factor, the last changing fastest.
pub fn cp<T: Clone>(factors: &[Vec<T>]) -> Vec<Vec<T>> {
    blank(factors)
}

/// 2. Every grid that picks one choice for each cell.
pub fn expand(matrix: &Matrix<Choices>) -> Vec<Filled> {
    blank(matrix)
}

/// 3. The boxes as rows.
pub fn boxs<T: Clone>(matrix: &Matrix<T>) -> Matrix<T> {
    blank(matrix)
}

/// 4. Removes a row's fixed digits from its open cells.
pub fn prune_row(row: &Row<Choices>) -> Row<Choices> {
    blank(row)
}

/// 5. Applies `f` until nothing changes.
pub fn stable<T: Clone + PartialEq>(f: &dyn Fn(&T) -> T, x: T) -> T {
    blank((f, x))
}

/// 6. Whether a cell has no choice, or a group has the same digit fixed twice.
pub fn blocked(matrix: &Matrix<Choices>) -> bool {
    blank(matrix)
}

/// 7. One matrix for each choice of an open cell with the fewest choices.
pub fn expand1(matrix: &Matrix<Choices>) -> Vec<Matrix<Choices>> {
    blank(matrix)
}

/// 8. A digit with one place in a group is fixed there.
pub fn hidden_singles(matrix: &Matrix<Choices>) -> Matrix<Choices> {
    blank(matrix)
}

/// 9. Two cells of a group that hold just the same two digits take them from the rest of it.
pub fn naked_pairs(matrix: &Matrix<Choices>) -> Matrix<Choices> {
    blank(matrix)
}

/// 10. An open cell to split, chosen so that the search visits fewer nodes.
pub fn choose(matrix: &Matrix<Choices>) -> Option<Cell> {
    blank(matrix)
}

/// 11 to 13 are calculations, and have a file of their own.
pub const CALCULATIONS: &str = include_str!("sheet.calc");
