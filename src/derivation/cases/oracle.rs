//! A plain classic solver that shares no code with any rung, to judge them and to aim the cases.

use itertools::Itertools;

use crate::grid::{Choices, Filled, Matrix, Shape};

/// A sparse grid can take any time to refute, so a search ends after this many guesses.
const MOST_GUESSES: usize = 400;

/// The cells of each row, column and box of one shape.
pub struct Oracle {
    shape: Shape,
    groups: Vec<usize>,
}

/// How far to prune.
#[derive(Clone, Copy, PartialEq)]
pub enum Singles {
    /// A fixed digit leaves its peers.
    Naked,
    /// Also, a digit with one place in a group is fixed there.
    Hidden,
}

impl Oracle {
    /// The solver for this shape.
    pub fn new(shape: Shape) -> Oracle {
        let (side, all) = (shape.side(), 0..shape.area());
        let columns = all.clone().map(|at| at % side * side + at / side);
        let boxes = all.clone().sorted_by_cached_key(|&at| shape.box_of(shape.cell(at)));
        Oracle { shape, groups: all.chain(columns).chain(boxes).collect() }
    }

    /// The fixed point of these singles, or `None` at a contradiction.
    pub fn settled(&self, mut cells: Vec<Choices>, singles: Singles) -> Option<Vec<Choices>> {
        loop {
            let mut changed = false;
            for group in self.groups.chunks(self.shape.side()) {
                changed |= self.prune_group(group, &mut cells, singles)?;
            }
            if !changed {
                return Some(cells);
            }
        }
    }

    fn prune_group(
        &self,
        group: &[usize],
        cells: &mut [Choices],
        singles: Singles,
    ) -> Option<bool> {
        let (mut fixed, mut once, mut twice) = (0, 0, 0);
        for cell in group.iter().map(|&at| cells[at].bits()) {
            let own = if is_open(cell) { 0 } else { cell };
            if cell == 0 || fixed & own != 0 {
                return None;
            }
            (fixed, once, twice) = (fixed | own, once | cell, twice | once & cell);
        }
        let alone = if singles == Singles::Hidden { once & !twice } else { 0 };
        let mut changed = false;
        for &at in group {
            let cell = cells[at].bits();
            let left = if cell & alone != 0 { cell & alone } else { cell & !fixed };
            if is_open(cell) && left != cell {
                (cells[at], changed) = (Choices::from_bits(left), true);
            }
        }
        (once == self.shape.digits().bits()).then_some(changed)
    }

    /// Up to `most` solutions, in an order that `salt` varies, or `None` if the guesses ran out.
    pub fn solutions(
        &self,
        cells: &[Choices],
        most: usize,
        salt: u64,
    ) -> Option<Vec<Vec<Choices>>> {
        let (mut found, mut stack) = (Vec::new(), vec![cells.to_vec()]);
        for guess in 0..MOST_GUESSES + 4 * most {
            let Some(cells) = stack.pop().filter(|_| found.len() < most) else {
                return Some(found);
            };
            let Some(cells) = self.settled(cells, Singles::Hidden) else { continue };
            let open = (0..cells.len()).filter(|&at| is_open(cells[at].bits()));
            let Some(at) = open.min_by_key(|&at| cells[at].len()) else {
                found.push(cells);
                continue;
            };
            let turn = salt.rotate_right(guess as u32 % 30) as usize % cells[at].len();
            let digit: Choices = cells[at].into_iter().skip(turn).take(1).collect();
            for part in [cells[at] - digit, digit] {
                stack.push([&cells[..at], &[part], &cells[at + 1..]].concat());
            }
        }
        None
    }

    /// One solution, if it finds one.
    pub fn solution(&self, cells: &[Choices], salt: u64) -> Option<Vec<Choices>> {
        self.solutions(cells, 1, salt)?.pop()
    }
}

fn is_open(bits: u32) -> bool {
    bits & bits.wrapping_sub(1) != 0
}

/// The cells, in reading order.
pub fn flat(m: &Matrix<Choices>) -> Vec<Choices> {
    m.cells().copied().collect()
}

/// Up to `most` solutions of a matrix, or `None` if the guesses ran out.
pub fn solutions(m: &Matrix<Choices>, most: usize) -> Option<Vec<Filled>> {
    let found = Oracle::new(m.shape()).solutions(&flat(m), most, 0)?;
    Some(found.iter().map(|cells| filled(m.shape(), cells)).collect())
}

/// How many solutions a matrix has, counting no further than 2.
pub fn count(m: &Matrix<Choices>) -> Option<usize> {
    Some(Oracle::new(m.shape()).solutions(&flat(m), 2, 0)?.len())
}

/// Whether a solution is found.
pub fn is_solvable(m: &Matrix<Choices>) -> bool {
    Oracle::new(m.shape()).solution(&flat(m), 0).is_some()
}

/// The grid of a solution.
pub fn filled(shape: Shape, cells: &[Choices]) -> Filled {
    Matrix::from_cells(shape, &cells.iter().copied().flatten().collect_vec())
}

#[cfg(test)]
mod tests {
    use quickcheck::{Arbitrary, Gen};

    use super::*;
    use crate::cases::Case;
    use crate::{Grid, choices, complete, expand};

    #[test]
    fn the_oracle_agrees_with_the_specification() {
        for seed in 0..200 {
            let Case(m) = Case::arbitrary(&mut Gen::from_size_and_seed(16, seed));
            let found = solutions(&m, 99).unwrap().into_iter().sorted();
            assert!(found.eq(expand(m.clone()).filter(complete).sorted()), "\n{m}");
        }
        let blank = choices(&Grid::blank(Shape::new(2, 2).unwrap()));
        assert_eq!(solutions(&blank, 999).unwrap().len(), 288);
    }
}
