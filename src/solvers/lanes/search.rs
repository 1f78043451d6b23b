//! The search that each lane makes, written plainly for one puzzle on the shared walk.
//!
//! It sweeps until nothing changes, and then splits a cell: its lowest digit, or the rest.

use std::cmp::Reverse;

use pearl_derivation::grid::Choices;
use pearl_derivation::walk::{Step, Visit, walk};

use super::digits::Packed;
use super::triads::{ALL_DIGITS, SOLVED, Swept, sweep};
use super::word::Word;
use crate::bits::bits;

/// One puzzle's choices, in reading order, with a bit for each digit.
pub type Cells = [u16; 81];

/// What a lane can start from: givens, or any choices.
pub trait Start: Copy {
    /// The choices of one cell.
    fn cell(&self, index: usize) -> u16;

    fn cells(&self) -> Cells {
        std::array::from_fn(|index| self.cell(index))
    }

    fn root(self) -> Root {
        Root::Choices(self.cells())
    }
}

/// A [`Start`] of either kind, so that one compiled scheduler takes both.
#[derive(Clone, Copy)]
pub enum Root {
    /// These become choices only on their way into a lane, which saves a pass over the cells.
    Givens(Packed),
    Choices(Cells),
}

impl Start for Cells {
    #[inline(always)]
    fn cell(&self, index: usize) -> u16 {
        self[index]
    }
}

impl Start for Packed {
    #[inline(always)]
    fn cell(&self, index: usize) -> u16 {
        const CHOICES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        CHOICES[usize::from(self.0[index] % 16)]
    }

    #[inline]
    fn root(self) -> Root {
        Root::Givens(self)
    }
}

/// The 81 cells of a classic grid, at 16 bits each.
pub fn narrowed(cells: &[Choices]) -> Cells {
    std::array::from_fn(|index| (cells[index].bits() & u32::from(ALL_DIGITS)) as u16)
}

/// The inverse of [`narrowed`].
pub fn widened(cells: &Cells) -> Vec<Choices> {
    cells.iter().map(|&cell| Choices::from_bits(cell.into())).collect()
}

/// The digits of a solved grid. Each bit of a digit is read off by a mask, since that vectorises.
#[inline(always)]
pub(crate) fn solution(cells: &Cells) -> Packed {
    let mut digits = [0; 81];
    for (digit, &cell) in digits.iter_mut().zip(cells) {
        let bit = |mask: u16, value: u8| if cell & mask != 0 { value } else { 0 };
        *digit = bit(0b1_0101_0101, 1)
            | bit(0b0_0110_0110, 2)
            | bit(0b0_0111_1000, 4)
            | bit(0b1_1000_0000, 8);
    }
    Packed(digits)
}

/// Bird's `search`, with the triad prune and a split in two.
pub fn visits(cells: Cells) -> impl Iterator<Item = Visit<Packed>> {
    walk(cells, step)
}

pub(super) fn step(cells: Cells) -> Step<Packed, [Cells; 2]> {
    match settled(cells) {
        (_, Swept { blocked: 1.., .. }) => Step::Fail,
        (cells, Swept { measure: SOLVED, .. }) => Step::Done(solution(&cells)),
        (cells, _) => {
            let at = split_cell(&cells);
            let (mut first, mut second) = (cells, cells);
            (first[at], second[at]) = (cells[at].lowest(), cells[at].rest());
            Step::Split([first, second])
        }
    }
}

/// `stable sweep`, which stops early if the cells are blocked or solved.
pub fn settled(mut cells: Cells) -> (Cells, Swept<u16>) {
    let mut before = 0;
    loop {
        let swept = sweep(&mut cells);
        if swept.blocked != 0 || swept.measure == SOLVED || swept.measure == before {
            return (cells, swept);
        }
        before = swept.measure;
    }
}

/// How many pairs are weighed in each word of a set of cells. A loose puzzle has dozens, and
/// weighing them all costs more than it saves.
const PAIRS_WEIGHED: usize = 6;

/// For each cell, a bit for each of its twenty peers.
static PEERS: [u128; 81] = {
    let (mut peers, mut pair) = ([0; 81], 0);
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a != b
            && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3))
        {
            peers[a] |= 1 << b;
        }
        pair += 1;
    }
    peers
};

/// The cell to split. The scheduler finds the same two sets by vector instructions.
fn split_cell(cells: &Cells) -> usize {
    let (mut open, mut pairs) = (0u128, 0u128);
    for (index, cell) in cells.iter().enumerate() {
        open |= u128::from(cell.rest() != 0) << index;
        pairs |= u128::from(cell.rest().rest() == 0) << index;
    }
    best_cell(cells, open, pairs & open)
}

/// Of the cells with the fewest choices, the one with most open peers, where a guess does most.
///
/// `open` has a bit for each cell with two or more choices, and `pairs` for each with just two.
#[inline(always)]
pub(super) fn best_cell(cells: &Cells, open: u128, pairs: u128) -> usize {
    if pairs == 0 {
        return best_wide_cell(cells, open);
    }
    // The number of open peers, and below that the index.
    let mut best = 0;
    for (half, word) in [pairs as u64, (pairs >> 64) as u64].into_iter().enumerate() {
        for index in bits(word).take(PAIRS_WEIGHED) {
            let index = 64 * half + index;
            best = best.max((PEERS[index] & open).count_ones() << 7 | index as u32);
        }
    }
    best as usize % 128
}

/// [`best_cell`] where there is no pair.
#[inline(always)]
fn best_wide_cell(cells: &Cells, open: u128) -> usize {
    let merit =
        |&index: &usize| (Reverse(cells[index].count_ones()), (PEERS[index] & open).count_ones());
    (0..81).filter(|index| open >> index & 1 == 1).max_by_key(merit).unwrap_or(0)
}
