//! Random solved grids. No solver is used here, so a wrong solver cannot bias its own tests.

use std::iter::successors;

use itertools::Itertools;
use quickcheck::Gen;

use super::random::{below, share_a_group, shuffled};
use crate::grid::{Cell, Choices, Digit, Filled, Matrix, Shape};

/// A solved grid, with its digits in reading order.
#[derive(Clone)]
pub struct Origin {
    /// Its boxes.
    pub shape: Shape,
    /// What its cells hold.
    pub digits: Vec<Digit>,
}

impl Origin {
    /// A shifted pattern, relabelled, and then stirred by trades that keep it solved.
    pub fn new(g: &mut Gen, shape: Shape) -> Origin {
        let labels = shuffled(g, shape.digits());
        let shift = |row: usize| row % shape.height() * shape.width() + row / shape.height();
        let digit = |cell: Cell| labels[(shift(cell.row) + cell.col) % shape.side()];
        let pattern = Origin { shape, digits: shape.cells().map(digit).collect() };
        (0..4 * shape.side()).fold(pattern, |origin, _| origin.traded(g))
    }

    /// The digits of a solved grid.
    pub fn of(grid: &Filled) -> Origin {
        Origin { shape: grid.shape(), digits: grid.cells().copied().collect() }
    }

    /// The grid as a matrix.
    pub fn filled(&self) -> Filled {
        Matrix::from_cells(self.shape, &self.digits)
    }

    /// Each cell fixed at its digit.
    pub fn cells(&self) -> Vec<Choices> {
        self.digits.iter().copied().map(Choices::only).collect()
    }

    /// A second solution that differs from this in at most `most` cells, if a few tries find one.
    pub fn near_twin(&self, g: &mut Gen, most: usize) -> Option<Origin> {
        let mut twins = (0..12).map(|_| self.clone().traded(g));
        twins.find(|twin| (1..=most).contains(&self.distance(twin)))
    }

    /// In how many cells the two differ.
    pub fn distance(&self, other: &Origin) -> usize {
        self.digits.iter().zip(&other.digits).filter(|(a, b)| a != b).count()
    }

    /// A grid that differs from this in a few cells, and breaks only rows, only columns or only boxes.
    pub(super) fn near_miss(&self, g: &mut Gen) -> Origin {
        let shape = self.shape;
        let (width, height) = (shape.width(), shape.height());
        let next_in_box = |line: usize, run: usize| line - line % run + (line + 1) % run;
        let cell = shape.cell(below(g, shape.area()));
        let other = match below(g, 4) {
            0 => Cell::new(cell.row, next_in_box(cell.col, width)),
            1 => Cell::new(next_in_box(cell.row, height), cell.col),
            _ => return self.latin_square(g),
        };
        let mut miss = self.clone();
        miss.digits.swap(shape.index(cell), shape.index(other));
        miss
    }

    /// A grid that keeps every row and column but not the boxes, from a trade between rows of different
    /// bands. It is the shortest of a few, or else of the two rows whole.
    fn latin_square(&self, g: &mut Gen) -> Origin {
        let (side, height) = (self.shape.side(), self.shape.height());
        let (row, skipped) = (below(g, side), below(g, side - height));
        let far = (row - row % height + height + skipped) % side;
        let trades =
            (0..side).map(|col| self.clone().lines_traded([row, far], col, |r, i| r * side + i));
        let mut whole = self.clone();
        for col in 0..side {
            whole.digits.swap(row * side + col, far * side + col);
        }
        let breaking = trades.filter(|miss| !miss.keeps_boxes());
        breaking.min_by_key(|miss| self.distance(miss)).unwrap_or(whole)
    }

    fn keeps_boxes(&self) -> bool {
        let mut boxes = vec![Choices::NONE; self.shape.side()];
        for (cell, digit) in self.shape.cells().zip(self.cells()) {
            boxes[self.shape.box_of(cell)] = boxes[self.shape.box_of(cell)] | digit;
        }
        boxes.iter().all(|&digits| digits == self.shape.digits())
    }

    /// Another solved grid, which may be the same.
    pub(super) fn traded(self, g: &mut Gen) -> Origin {
        let (side, width, height) = (self.shape.side(), self.shape.width(), self.shape.height());
        let (line, along) = (below(g, side), below(g, side));
        let mate = |g: &mut Gen, run: usize| line - line % run + below(g, run);
        match below(g, 3) {
            0 => self.lines_traded([line, mate(g, height)], along, |row, i| row * side + i),
            1 => self.lines_traded([line, mate(g, width)], along, |col, i| i * side + col),
            _ => self.digits_traded(line * side + along, Digit::at(below(g, side))),
        }
    }

    /// Two lines of the same boxes trade cells, until each has back every digit that it gave.
    fn lines_traded(
        mut self,
        [a, b]: [usize; 2],
        start: usize,
        at: impl Fn(usize, usize) -> usize,
    ) -> Origin {
        let digits = &self.digits;
        let doubled =
            |&i: &usize| (0..self.shape.side()).find(|&j| digits[at(a, j)] == digits[at(b, i)]);
        let cycle = successors(Some(start), |i| doubled(i).filter(|&j| j != start)).collect_vec();
        cycle.into_iter().for_each(|i| self.digits.swap(at(a, i), at(b, i)));
        self
    }

    /// The digit at `start` and `second` change places, along a cycle of peers.
    fn digits_traded(mut self, start: usize, second: Digit) -> Origin {
        let (shape, first) = (self.shape, self.digits[start]);
        let places = self.digits.iter().positions(|&digit| digit == first || digit == second);
        let mut apart = places.filter(|&at| at != start).map(|at| shape.cell(at)).collect_vec();
        let mut reached = vec![shape.cell(start)];
        while let Some(cell) = reached.pop() {
            let digit = &mut self.digits[shape.index(cell)];
            *digit = if *digit == first { second } else { first };
            reached.extend(apart.extract_if(.., |other| share_a_group(shape, cell, *other)));
        }
        self
    }
}
