//! Taking away every given that the others imply.

use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::Cells;
use crate::lanes::triads::ALL_DIGITS;

/// Tries each set of cells once in each puzzle, in that puzzle's own order. The givens of a set can
/// go if no solution without them has another digit in one of their cells.
///
/// Each puzzle must have one solution. Pencil marks stay as they are.
pub(in crate::solve) fn thin(puzzles: &mut [Cells], sets: &[Vec<usize>], orders: &[Vec<usize>]) {
    let mut questions = Vec::new();
    for turn in 0..sets.len() {
        questions.clear();
        for (puzzle, order) in puzzles.iter().zip(orders) {
            let set = &sets[order[turn]];
            for cell in givens(puzzle, set) {
                let mut differing = without(puzzle, set);
                differing[cell] ^= puzzle[cell];
                questions.push(differing);
            }
        }
        let mut answers = Tallies::new(questions.iter().copied(), Goal::Count { limit: 1 });
        for (puzzle, order) in puzzles.iter_mut().zip(orders) {
            let set = &sets[order[turn]];
            let own = answers.by_ref().take(givens(puzzle, set).count());
            if own.map(|tally| tally.count).sum::<u64>() == 0 {
                *puzzle = without(puzzle, set);
            }
        }
    }
}

fn givens(puzzle: &Cells, set: &[usize]) -> impl Iterator<Item = usize> {
    set.iter().copied().filter(|&cell| puzzle[cell].is_power_of_two())
}

fn without(puzzle: &Cells, set: &[usize]) -> Cells {
    let mut fewer = *puzzle;
    for cell in givens(puzzle, set) {
        fewer[cell] = ALL_DIGITS;
    }
    fewer
}
