//! What is proved of a sweep. These claims have to be read and believed. The lemmas do not.

use std::array::from_fn;

use itertools::Itertools;
use pearl_solvers::lanes::triads::{ALL_DIGITS, SOLVED, Swept};
use pearl_solvers::lanes::word::Word;

use super::circuit::{Bit, Circuit};
use super::proof::{Claim, Example};
use super::symbolic::{Symbolic, run_with};

pub(super) type SymbolicCells<'c> = [Symbolic<'c>; 81];

/// The shipped sweep, or in a test a wrong one.
pub(super) type SweepFn = for<'c> fn(&mut SymbolicCells<'c>) -> Swept<Symbolic<'c>>;

/// The indices of the cells of a row, a column or a box.
pub(super) type Group = [usize; 9];

/// A sweep of every matrix at once.
pub(super) struct SymbolicSweep<'c> {
    pub circuit: &'c Circuit,
    /// 729 unknown bits.
    pub before: SymbolicCells<'c>,
    pub after: SymbolicCells<'c>,
    pub swept: Swept<Symbolic<'c>>,
    /// 729 more, for the claims about any solution.
    pub solution: SymbolicCells<'c>,
}

impl<'c> SymbolicSweep<'c> {
    pub fn of(sweep: SweepFn, circuit: &'c Circuit) -> SymbolicSweep<'c> {
        let unknown = || from_fn(|_| Symbolic::unknown(circuit, 9));
        let (before, solution) = (unknown(), unknown());
        let mut after = before;
        let swept = sweep(&mut after);
        SymbolicSweep { circuit, before, after, swept, solution }
    }

    pub fn only_deletes(&self) -> Claim<'c> {
        let then = self.within(&self.after, &self.before, 0..81);
        Claim { given: self.circuit.constant(true), then }
    }

    pub fn keeps_solutions(&self) -> Claim<'c> {
        Claim { given: self.is_solvable(), then: self.within(&self.solution, &self.after, 0..81) }
    }

    pub(crate) fn blocks_no_solution(&self) -> Claim<'c> {
        Claim { given: self.is_solvable(), then: self.swept.blocked.is_empty() }
    }

    pub(crate) fn solves_only_validly(&self) -> Claim<'c> {
        let given = self.swept.blocked.is_empty() & self.swept.measure.is(SOLVED);
        Claim { given, then: self.is_valid(&self.after) }
    }

    /// One solved grid, which should meet every hypothesis above. A counterexample is sought with
    /// all but two of its digits left in place, then all but three, and then with none.
    pub fn example(&self) -> Example<'c> {
        let grid = (0..81).map(|i| 1 << ((i + 3 * (i / 9) + i / 27) % 9));
        let words = self.before.into_iter().chain(self.solution).zip(grid.cycle());
        let surroundings = [2, 3, 9].map(|free| {
            let fixed = ALL_DIGITS << free;
            let same =
                |(word, value): (Symbolic<'c>, u16)| (word & word.all(fixed)).is(value & fixed);
            self.circuit.all(words.clone().map(same))
        });
        Example { values: run_with(self.circuit, words), surroundings: surroundings.into() }
    }

    fn is_solvable(&self) -> Bit<'c> {
        self.is_valid(&self.solution) & self.within(&self.solution, &self.before, 0..81)
    }

    /// Each cell has one digit, and each group has each digit once.
    pub(crate) fn is_valid(&self, grid: &SymbolicCells<'c>) -> Bit<'c> {
        let groups = (0..9).flat_map(|number| [row(number), col(number), box_(number)]);
        self.circuit.all(grid.iter().map(|&cell| self.is_fixed(cell)))
            & self.circuit.all(groups.map(|group| self.has_each_digit_once(grid, group)))
    }

    pub fn is_fixed(&self, cell: Symbolic<'c>) -> Bit<'c> {
        self.exactly_one(&cell.0[..9]) & !self.circuit.any(cell.0[9..].iter().copied())
    }

    pub(crate) fn has_each_digit_once(&self, grid: &SymbolicCells<'c>, group: Group) -> Bit<'c> {
        self.circuit.all((0..9).map(|digit| self.exactly_one(&group.map(|i| grid[i].0[digit]))))
    }

    /// At each of these places, every choice of `small` is one of `large`.
    pub fn within(
        &self,
        small: &SymbolicCells<'c>,
        large: &SymbolicCells<'c>,
        places: impl IntoIterator<Item = usize>,
    ) -> Bit<'c> {
        self.circuit.all(places.into_iter().map(|i| small[i].is_subset_of(large[i])))
    }

    fn exactly_one(&self, bits: &[Bit<'c>]) -> Bit<'c> {
        let pairs = bits.iter().array_combinations().map(|[&a, &b]| a & b);
        self.circuit.any(bits.iter().copied()) & !self.circuit.any(pairs)
    }
}

pub(super) fn row(number: usize) -> Group {
    from_fn(|i| 9 * number + i)
}

pub(super) fn col(number: usize) -> Group {
    from_fn(|i| 9 * i + number)
}

pub(super) fn box_(number: usize) -> Group {
    from_fn(|i| 27 * (number / 3) + 3 * (number % 3) + 9 * (i / 3) + i % 3)
}
