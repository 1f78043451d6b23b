//! A flat copy of a matrix, on which a technique is quick enough to call a hundred thousand times.

use sudoku_pearl::prune;
use sudoku_pearl::{Choices, Digit, Matrix, Shape};

/// A cell, by its position in reading order, and the digits that it should lose.
pub type Removal = (usize, Choices);

/// The cells of a row, a column or a box.
pub type Group = Vec<usize>;

pub struct Board {
    pub shape: Shape,
    pub cells: Vec<Choices>,
}

/// `technique (prune m)`, where the technique looks once and all that it finds is removed together.
pub fn after_prune(
    matrix: &Matrix<Choices>,
    technique: impl Fn(&Board) -> Vec<Removal>,
) -> Matrix<Choices> {
    let pruned = prune(matrix);
    let mut board = Board { shape: pruned.shape(), cells: pruned.cells().copied().collect() };
    for (cell, digits) in technique(&board) {
        board.cells[cell] = board.cells[cell] - digits;
    }
    board.matrix()
}

impl Board {
    pub fn matrix(&self) -> Matrix<Choices> {
        Matrix::from_fn(self.shape, |cell| self.cells[cell.row * self.side() + cell.col])
    }

    pub fn side(&self) -> usize {
        self.shape.side()
    }

    pub fn rows(&self) -> Vec<Group> {
        self.tiles(self.side(), 1)
    }

    pub fn cols(&self) -> Vec<Group> {
        self.tiles(1, self.side())
    }

    pub fn boxes(&self) -> Vec<Group> {
        self.tiles(self.shape.width(), self.shape.height())
    }

    pub fn lines(&self) -> Vec<Group> {
        self.rows().into_iter().chain(self.cols()).collect()
    }

    pub fn groups(&self) -> Vec<Group> {
        self.lines().into_iter().chain(self.boxes()).collect()
    }

    /// As many rectangles of this size as fit, in reading order.
    pub fn tiles(&self, width: usize, height: usize) -> Vec<Group> {
        let (side, across) = (self.side(), self.side() / width);
        let tile = |n: usize| {
            let corner = n / across * height * side + n % across * width;
            (0..width * height).map(|i| corner + i / width * side + i % width).collect()
        };
        (0..across * (side / height)).map(tile).collect()
    }

    /// Whether two different cells share a group.
    pub fn sees(&self, a: usize, b: usize) -> bool {
        let (side, width, height) = (self.side(), self.shape.width(), self.shape.height());
        let ((r, c), (s, d)) = ((a / side, a % side), (b / side, b % side));
        a != b && (r == s || c == d || (r / height == s / height && c / width == d / width))
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.cells[cell].len() > 1
    }

    /// The cells that have `count` choices.
    pub fn with(&self, count: usize) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].len() == count).collect()
    }

    /// The cells of a group that may hold `digit`.
    pub fn holders(&self, group: &[usize], digit: Digit) -> impl Iterator<Item = usize> {
        group.iter().copied().filter(move |&cell| self.cells[cell].contains(digit))
    }

    /// Removes `digits` from every cell that sees all of `watchers`.
    pub fn seen_by(&self, watchers: &[usize], digits: Choices) -> Vec<Removal> {
        let holders = (0..self.cells.len()).filter(|&cell| digits.is_subset(self.cells[cell]));
        let seen = holders.filter(|&cell| watchers.iter().all(|&it| self.sees(cell, it)));
        seen.map(|cell| (cell, digits)).collect()
    }
}

/// Positions in a list. A group has as many cells as there are digits, so `Choices` serves.
pub type Places = Choices;

/// Just the position `index`, from 0.
pub fn place(index: usize) -> Places {
    Choices::only(Digit::new(index + 1).expect("a group has at most 32 cells"))
}

/// The positions of the cells of `group` that pass `test`.
pub fn places(group: &[usize], test: impl Fn(usize) -> bool) -> Places {
    let passing = (0..group.len()).filter(|&index| test(group[index]));
    passing.fold(Places::NONE, |all, index| all | place(index))
}

/// The items of `list` at these positions.
pub fn at<T>(list: &[T], places: Places) -> impl Iterator<Item = &T> {
    places.into_iter().map(|place| &list[place.get() - 1])
}

/// Each way to pick `count` of the sets with two or more members so that they have `size` members
/// between them: which were picked, and their union. Subsets and fish are all this.
pub fn confined(sets: &[Choices], count: usize, size: usize) -> Vec<(Places, Choices)> {
    let mut picks = vec![(Places::NONE, Choices::NONE)];
    for (index, &set) in sets.iter().enumerate().filter(|(_, set)| set.len() > 1) {
        for earlier in 0..picks.len() {
            let (picked, union) = picks[earlier];
            if picked.len() < count && (union | set).len() <= size {
                picks.push((picked | place(index), union | set));
            }
        }
    }
    picks.retain(|(picked, union)| picked.len() == count && union.len() == size);
    picks
}
