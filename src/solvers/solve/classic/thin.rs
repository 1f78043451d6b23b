//! Taking away every given that the others imply.

use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::Cells;
use crate::lanes::triads::ALL_DIGITS;

/// A puzzle with one solution, partway through being reduced.
pub(in crate::solve) struct Thinning<'a> {
    pub cells: Cells,
    /// The sets of cells that are still to be tried, the next last.
    pub untried: Vec<&'a [usize]>,
}

/// Tries each set once. It can go if no solution without it has another digit in one of its cells.
pub(in crate::solve) fn thin(puzzles: &mut [Thinning]) {
    let mut questions = Vec::new();
    while puzzles.iter().any(|puzzle| !puzzle.untried.is_empty()) {
        questions.clear();
        puzzles.iter().for_each(|puzzle| puzzle.ask(&mut questions));
        let rivals = Tallies::new(questions.iter().copied(), Goal::Count { limit: 1 });
        let mut rivals = rivals.map(|tally| tally.count);
        for puzzle in puzzles.iter_mut() {
            if rivals.by_ref().take(puzzle.next_givens().count()).sum::<u64>() == 0 {
                puzzle.cells = puzzle.without_next();
            }
            puzzle.untried.pop();
        }
    }
}

impl Thinning<'_> {
    /// Pencil marks stay as they are.
    fn next_givens(&self) -> impl Iterator<Item = usize> {
        let set = self.untried.last().copied().unwrap_or_default();
        set.iter().copied().filter(|&cell| self.cells[cell].is_power_of_two())
    }

    fn without_next(&self) -> Cells {
        let mut fewer = self.cells;
        self.next_givens().for_each(|cell| fewer[cell] = ALL_DIGITS);
        fewer
    }

    /// For each of the next givens, the puzzle without them all and with that one's digit barred.
    fn ask(&self, questions: &mut Vec<Cells>) {
        questions.extend(self.next_givens().map(|cell| {
            let mut fewer = self.without_next();
            fewer[cell] ^= self.cells[cell];
            fewer
        }));
    }
}
