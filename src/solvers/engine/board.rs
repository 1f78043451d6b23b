//! The state of the plain search.

use pearl_derivation::grid::{Choices, Digit, Filled, Matrix, Shape};

use super::candidate::Candidate;
use super::plan::Plan;
use crate::bits::bits;

/// The options that each need has left. The first needs are the cells, so it starts with Bird's
/// matrix of choices, laid flat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// For each need, a bit for each option that it has left.
    pub(super) open: Box<[u32]>,
}

impl Board {
    /// Every option open.
    pub fn full(plan: &Plan) -> Board {
        Board { open: plan.all_open.clone() }
    }

    pub fn choices(&self, cell: usize) -> Choices {
        Choices::from_bits(self.open[cell])
    }

    /// The choices of all the cells.
    pub fn marks(&self, shape: Shape) -> Matrix<Choices> {
        Matrix::from_fn(shape, |cell| self.choices(shape.index(cell)))
    }

    /// The digits in the `area` cells of a solved board.
    pub fn digits(&self, area: usize) -> Vec<Digit> {
        let digit = |open: &u32| Digit::at(open.trailing_zeros() as usize);
        self.open[..area].iter().map(digit).collect()
    }

    /// The grid of a solved board.
    pub fn filled(&self, shape: Shape) -> Filled {
        Matrix::from_cells(shape, &self.digits(shape.area()))
    }

    #[inline]
    pub fn holds(&self, candidate: Candidate) -> bool {
        self.open[candidate.cell()] & candidate.bit() != 0
    }

    /// A bit for each option that a need has left: a cell's digits, or a digit's places in a group.
    pub fn open(&self, need: usize) -> u32 {
        self.open[need]
    }

    /// The options that a need has left, as candidates.
    pub fn options<'a>(
        &self,
        plan: &'a Plan,
        need: usize,
    ) -> impl Iterator<Item = Candidate> + Clone + use<'a> {
        bits(self.open[need]).map(move |index| plan.option(need, index))
    }
}
