use std::fmt;
use std::sync::Arc;

use super::{Cell, Digit, Shape};

/// One row of a [`Matrix`]: a persistent vector.
pub type Row<T> = im::Vector<T>;

/// A row that many matrices can hold, as Haskell's lists share their parts.
pub(crate) type SharedRow<T> = Arc<Row<T>>;

pub(crate) fn shared_row<T: Clone>(cells: Vec<T>) -> SharedRow<T> {
    Arc::new(Row::from(cells))
}

/// A square of cells that knows its box shape: Bird's `type Matrix a = [[a]]`.
///
/// It is persistent. An update makes a new matrix and leaves the old one as it was, so a search
/// never has anything to undo.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Matrix<T: Clone> {
    shape: Shape,
    rows: im::Vector<SharedRow<T>>,
}

impl<T: Clone> Matrix<T> {
    /// The matrix that holds `f(cell)` at each cell.
    pub fn from_fn(shape: Shape, f: impl Fn(Cell) -> T) -> Matrix<T> {
        let row = |row| (0..shape.side()).map(|col| f(Cell::new(row, col))).collect();
        Matrix::from_rows(shape, (0..shape.side()).map(row))
    }

    /// The caller supplies `side` rows of `side` cells.
    pub(crate) fn from_rows(shape: Shape, rows: impl IntoIterator<Item = Row<T>>) -> Matrix<T> {
        Matrix::from_shared_rows(shape, rows.into_iter().map(Arc::new).collect())
    }

    pub(crate) fn from_shared_rows(shape: Shape, rows: Vec<SharedRow<T>>) -> Matrix<T> {
        Matrix { shape, rows: rows.into() }
    }

    /// The matrix with these cells, in reading order.
    ///
    /// # Panics
    ///
    /// If there are too few of them.
    pub fn from_cells(shape: Shape, cells: &[T]) -> Matrix<T> {
        Matrix::from_fn(shape, |cell| cells[shape.index(cell)].clone())
    }

    /// The shape of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its rows, from the top.
    pub fn iter(&self) -> impl Iterator<Item = &Row<T>> {
        // Indexing a short vector is several times as quick as its iterator.
        (0..self.rows.len()).map(|row| &*self.rows[row])
    }

    pub(crate) fn into_rows(self) -> impl Iterator<Item = Row<T>> {
        self.rows.into_iter().map(Arc::unwrap_or_clone)
    }

    /// What its cells hold, in reading order: `concat`.
    pub fn cells(&self) -> impl Iterator<Item = &T> {
        self.iter().flat_map(|row| row.leaves().flatten())
    }

    /// Each cell with what it holds, in reading order.
    pub fn entries(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.shape.cells().zip(self.cells())
    }

    /// What `cell` holds, if the matrix has such a cell.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.rows.get(cell.row)?.get(cell.col)
    }

    /// A matrix like this one with `value` at `cell`. A cell outside the matrix changes nothing.
    ///
    /// Any value goes in. A [`Digit`] too large for the shape is simply in no solution.
    pub fn update(&self, cell: Cell, value: T) -> Matrix<T> {
        if !self.shape.contains(cell) {
            return self.clone();
        }
        let row = self.rows[cell.row].update(cell.col, value);
        Matrix { shape: self.shape, rows: self.rows.update(cell.row, Arc::new(row)) }
    }

    /// Applies `f` to every cell: `map (map f)`.
    pub fn map<U: Clone>(&self, f: impl Fn(&T) -> U) -> Matrix<U> {
        self.map_rows(|row| row.iter().map(&f).collect())
    }

    /// Applies `f` to every row: `map f`.
    ///
    /// # Panics
    ///
    /// If `f` changes the length of a row, which is a fault in `f` and in no puzzle.
    pub fn map_rows<U: Clone>(&self, f: impl Fn(&Row<T>) -> Row<U>) -> Matrix<U> {
        let rows = self.iter().map(f).inspect(|row| {
            assert_eq!(row.len(), self.shape.side(), "a row must keep its length");
        });
        Matrix::from_rows(self.shape, rows)
    }

    /// The same cells in boxes of another shape, if that shape has the same side.
    pub fn with_shape(&self, shape: Shape) -> Option<Matrix<T>> {
        let rows = self.rows.clone();
        (shape.side() == self.shape.side()).then_some(Matrix { shape, rows })
    }
}

impl Matrix<Digit> {
    /// Whether no digit is too large for its shape.
    pub fn has_own_digits(&self) -> bool {
        self.cells().all(|&digit| self.shape.digits().contains(digit))
    }
}

/// Like a slice, this panics on a cell outside the matrix; [`Matrix::get`] does not.
impl<T: Clone> std::ops::Index<Cell> for Matrix<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.rows[cell.row][cell.col]
    }
}

impl<T: Clone + fmt::Debug> fmt::Debug for Matrix<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.shape, self.rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_changes_one_cell_of_a_new_matrix() {
        let old = Matrix::from_fn(Shape::CLASSIC, |_| 0);
        let new = old.update(Cell::new(2, 6), 7);
        assert_eq!(new[Cell::new(2, 6)], 7);
        assert_eq!(new.cells().sum::<i32>(), 7);
        assert_eq!(old.cells().sum::<i32>(), 0);
        assert_eq!(old.update(Cell::new(9, 0), 7), old);
    }
}
