//! The digits that occur in some solution. With one solution that is the solution.

use crate::lanes::Packed;
use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::{Cells, Start};
use crate::lanes::vectors::{MOST_LANES, settle};
use crate::outcome::Tally;

/// For each puzzle and cell, the digits that it holds in some solution.
pub fn candidates<P: Start>(puzzles: &[P]) -> Vec<Cells> {
    candidates_of_cells(&puzzles.iter().map(Start::cells).collect::<Vec<_>>())
}

/// It is not generic, so that the lanes are compiled here, at full speed, and not by each caller.
fn candidates_of_cells(puzzles: &[Cells]) -> Vec<Cells> {
    let (mut found, mut numbers, mut ambiguous) =
        (Vec::with_capacity(puzzles.len()), vec![], vec![]);
    for (number, tally) in tallies(puzzles, 2).into_iter().enumerate() {
        found.push(tally.first.map_or([0; 81], |solution| solution.cells()));
        if tally.count > 1 {
            numbers.push(number);
            ambiguous.push(puzzles[number]);
        }
    }
    settle(&mut ambiguous);
    let bounds = |(number, possible)| Bounds { number, possible, seen: found[number] };
    let mut open: Vec<Bounds> = numbers.into_iter().zip(ambiguous).map(bounds).collect();
    while !open.is_empty() {
        tighten(&mut open);
        for met in open.extract_if(.., |bounds| bounds.seen == bounds.possible) {
            found[met.number] = met.seen;
        }
    }
    found
}

/// Each puzzle's first solution, and how many it has, up to a limit.
pub(in crate::solve) fn tallies(puzzles: &[Cells], limit: u64) -> Vec<Tally<Packed>> {
    Tallies::new(puzzles.iter().copied(), Goal::Witness { limit }).collect()
}

/// A puzzle whose candidates include all that has been `seen`, and only what is `possible`.
struct Bounds {
    number: usize,
    seen: Cells,
    possible: Cells,
}

/// Asks each puzzle whether a cell can hold a digit that has not been seen there. If there are too
/// few puzzles to fill the lanes, it asks about several cells of each.
fn tighten(open: &mut [Bounds]) {
    let cells_each = MOST_LANES.div_ceil(open.len());
    let (mut asked, mut questions) = (vec![], Vec::with_capacity(cells_each * open.len()));
    for (at, Bounds { seen, possible, .. }) in open.iter().enumerate() {
        for cell in (0..81).filter(|&cell| seen[cell] != possible[cell]).take(cells_each) {
            let mut unseen = *possible;
            unseen[cell] &= !seen[cell];
            asked.push((at, cell));
            questions.push(unseen);
        }
    }
    for ((at, cell), answer) in asked.into_iter().zip(tallies(&questions, 1)) {
        let Bounds { seen, possible, .. } = &mut open[at];
        let Some(solution) = answer.first else {
            possible[cell] = seen[cell];
            continue;
        };
        for (choices, digit) in seen.iter_mut().zip(solution.cells()) {
            *choices |= digit;
        }
    }
}
