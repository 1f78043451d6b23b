//! The digits that occur in some solution. With one solution that is the solution.

use itertools::Itertools;

use crate::lanes::Packed;
use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::{Cells, Start};
use crate::lanes::vectors::{MOST_LANES, settle};

/// For each puzzle and cell, the digits that it holds in some solution.
pub fn candidates<P: Start>(puzzles: &[P]) -> Vec<Cells> {
    let tallies = Tallies::new(puzzles.iter().copied(), Goal::Witness { limit: 2 });
    let (mut found, mut ambiguous) = (Vec::with_capacity(puzzles.len()), Vec::new());
    for (number, tally) in tallies.enumerate() {
        found.push(tally.first.map_or([0; 81], |solution| solution.cells()));
        ambiguous.extend((tally.count > 1).then_some(number));
    }
    let mut possible = ambiguous.iter().map(|&number| puzzles[number].cells()).collect_vec();
    settle(&mut possible);
    let doubt = |(number, possible)| Doubt { number, possible, seen: found[number] };
    let mut doubts = ambiguous.into_iter().zip(possible).map(doubt).collect_vec();
    while !doubts.is_empty() {
        narrow(&mut doubts);
        for settled in doubts.extract_if(.., |doubt| doubt.seen == doubt.possible) {
            found[settled.number] = settled.seen;
        }
    }
    found
}

/// A puzzle whose candidates include all that has been `seen`, and only what is `possible`.
struct Doubt {
    number: usize,
    seen: Cells,
    possible: Cells,
}

/// Asks each puzzle whether a cell can hold a digit that has not been seen there. If there are too
/// few puzzles to fill the lanes, it asks about several cells of each.
fn narrow(doubts: &mut [Doubt]) {
    let cells_each = MOST_LANES.div_ceil(doubts.len());
    let questions = doubts.iter().enumerate().flat_map(|(at, doubt)| {
        let open = (0..81).filter(|&cell| doubt.seen[cell] != doubt.possible[cell]);
        open.take(cells_each).map(move |cell| (at, cell))
    });
    let questions = questions.collect_vec();
    let asked = questions.iter().map(|&(at, cell)| doubts[at].unseen_at(cell));
    let answers = Tallies::new(asked, Goal::Witness { limit: 1 }).map(|it| it.first).collect_vec();
    for (&(at, cell), answer) in questions.iter().zip(answers) {
        doubts[at].learn(cell, answer);
    }
}

impl Doubt {
    fn unseen_at(&self, cell: usize) -> Cells {
        let mut cells = self.possible;
        cells[cell] &= !self.seen[cell];
        cells
    }

    fn learn(&mut self, cell: usize, solution: Option<Packed>) {
        match solution.map(|solution| solution.cells()) {
            Some(cells) => self.seen.iter_mut().zip(cells).for_each(|(seen, digit)| *seen |= digit),
            None => self.possible[cell] = self.seen[cell],
        }
    }
}
