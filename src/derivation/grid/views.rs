//! Three ways to lay a matrix out so that its groups are rows. Each is its own inverse.

use itertools::Itertools;

use super::{Matrix, Row};

/// [`rows`], [`cols`] or [`boxs`].
pub type View<T> = fn(&Matrix<T>) -> Matrix<T>;

/// The rows as rows: `rows = id`.
pub fn rows<T: Clone>(matrix: &Matrix<T>) -> Matrix<T> {
    matrix.clone()
}

/// The columns as rows: `cols = transpose`.
pub fn cols<T: Clone>(matrix: &Matrix<T>) -> Matrix<T> {
    let (side, cells) = (matrix.shape().side(), matrix.cells().collect_vec());
    let rows = group(side, &cells);
    Matrix::from_rows(
        matrix.shape(),
        transpose(&rows).map(|column| column.copied().cloned().collect()),
    )
}

/// The boxes as rows, in reading order:
/// `boxs = map ungroup . ungroup . map cols . group . map group`.
pub fn boxs<T: Clone>(matrix: &Matrix<T>) -> Matrix<T> {
    let (shape, cells) = (matrix.shape(), matrix.cells().collect_vec());
    let strips = group(shape.width(), &cells);
    let rows = group(shape.height(), &strips);
    let bands = group(shape.height(), &rows);
    let boxes = bands.into_iter().flat_map(transpose);
    Matrix::from_rows(shape, boxes.map(ungroup))
}

/// Cuts a list into runs of `n`. Only the empty matrix has `n = 0`, and it has nothing to cut.
fn group<T>(n: usize, list: &[T]) -> Vec<&[T]> {
    list.chunks(n.max(1)).collect()
}

fn ungroup<'a, T: Clone + 'a>(runs: impl Iterator<Item = &'a &'a [&'a T]>) -> Row<T> {
    runs.copied().flatten().copied().cloned().collect()
}

fn transpose<'a, T>(rows: &'a [&'a [T]]) -> impl Iterator<Item = impl Iterator<Item = &'a T>> {
    let width = rows.first().map_or(0, |row| row.len());
    (0..width).map(move |i| rows.iter().map(move |row| &row[i]))
}
