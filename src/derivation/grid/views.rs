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
    Matrix::from_lists(matrix.shape(), transpose(&lists(matrix)))
}

/// The boxes as rows, in reading order:
/// `boxs = map ungroup . ungroup . map cols . group . map group`.
pub fn boxs<T: Clone>(matrix: &Matrix<T>) -> Matrix<T> {
    let shape = matrix.shape();
    let rows = lists(matrix);
    let strips = rows.iter().map(|row| group(shape.width(), row)).collect_vec();
    let bands = group(shape.height(), &strips);
    let boxes = bands.into_iter().flat_map(transpose);
    Matrix::from_rows(shape, boxes.map(ungroup))
}

fn lists<T: Clone>(matrix: &Matrix<T>) -> Vec<Vec<T>> {
    let list = |row: &Row<T>| row.iter().cloned().collect();
    matrix.iter().map(list).collect()
}

/// Cuts a list into runs of `n`. Only the empty matrix has `n = 0`, and it has nothing to cut.
fn group<T>(n: usize, list: &[T]) -> Vec<&[T]> {
    list.chunks(n.max(1)).collect()
}

fn ungroup<T: Clone>(runs: Vec<&[T]>) -> Row<T> {
    runs.into_iter().flatten().cloned().collect()
}

fn transpose<T: Clone>(rows: &[Vec<T>]) -> Vec<Vec<T>> {
    let column = |i: usize| rows.iter().map(|row| row[i].clone()).collect();
    (0..rows.first().map_or(0, Vec::len)).map(column).collect()
}
