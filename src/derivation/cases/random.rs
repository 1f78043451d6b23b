//! Random parts of cases. No solver is used here, so a wrong solver cannot bias its own tests.

use std::iter::successors;

use itertools::{Itertools, iproduct};
use quickcheck::Gen;

use crate::grid::{Cell, Choices, Digit, Filled, Matrix, Shape};

/// A number in `0..n`, where `n` is at most the area of the largest grid.
pub fn below(g: &mut Gen, n: usize) -> usize {
    // QuickCheck's own integers favour 0 and the extremes, but its choice from a slice is fair.
    static NUMBERS: [u16; 1024] = {
        let (mut numbers, mut n) = ([0; 1024], 0);
        while n < numbers.len() {
            numbers[n] = n as u16;
            n += 1;
        }
        numbers
    };
    g.choose(&NUMBERS[..n]).copied().expect("there is a number below n").into()
}

/// One of the items, of which there must be some.
pub fn pick<T: Clone>(g: &mut Gen, items: impl IntoIterator<Item = T>) -> T {
    let items = items.into_iter().collect_vec();
    g.choose(&items).expect("there is something to pick").clone()
}

/// True once in `n` times.
pub fn one_in(g: &mut Gen, n: usize) -> bool {
    below(g, n) == 0
}

/// The items in a random order.
pub fn shuffled<T>(g: &mut Gen, items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().sorted_by_cached_key(|_| seed(g)).collect()
}

/// 30 random bits.
pub fn seed(g: &mut Gen) -> u64 {
    (0..3).fold(0, |seed, _| seed << 10 | below(g, 1024) as u64)
}

/// One of these box shapes that is no larger than the generator's size, or else the first.
pub fn shape_among(g: &mut Gen, boxes: &[(usize, usize)]) -> Shape {
    let most = g.size().max(boxes[0].0 * boxes[0].1);
    let shapes = boxes.iter().filter_map(|&(w, h)| Shape::new(w, h).ok());
    pick(g, shapes.filter(|shape| shape.side() <= most))
}

/// Any box shape up to side 9, and most often the classic one.
pub fn usual_shape(g: &mut Gen) -> Shape {
    let others = [(2, 2), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4)];
    shape_among(g, &[&others[..], &[(3, 3); 5]].concat())
}

/// Any box shape up to side 16. Those above 9 are slow, so they are one in twelve.
pub fn shape(g: &mut Gen) -> Shape {
    let large = iproduct!(2..=8, 2..=8).filter(|(w, h)| (10..=16).contains(&(w * h)));
    match g.size() >= 10 && one_in(g, 12) {
        true => shape_among(g, &large.sorted_by_key(|(w, h)| w * h).collect_vec()),
        false => usual_shape(g),
    }
}

/// By arithmetic, so that the laws do not lean on the views that they test.
pub fn share_a_group(shape: Shape, a: Cell, b: Cell) -> bool {
    a.row == b.row || a.col == b.col || shape.box_of(a) == shape.box_of(b)
}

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

    fn traded(self, g: &mut Gen) -> Origin {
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
