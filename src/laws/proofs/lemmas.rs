//! The steps by which a solver reaches each claim in a moment, where alone it would take minutes.
//!
//! A sweep writes each box once, so what one box sees of those before it is in `after`. Each lemma
//! looks into one box or one addition, and knows the rest only by earlier lemmas. To name a value
//! from inside the sweep, a lemma computes it again in the same way, and so gets the same wires.

use pearl_solvers::lanes::triads::{ALL_DIGITS, ORDER, SOLVED, allowed_by};
use pearl_solvers::lanes::word::Word;

use super::circuit::Bit;
use super::claims::{Group, SymbolicCells, SymbolicSweep, box_, col, row};
use super::proof::Proof;
use super::symbolic::Symbolic;

/// A box only loses choices, whatever the others hold.
pub(super) fn only_deletes(run: &SymbolicSweep, proof: &mut Proof) -> Option<()> {
    for number in ORDER {
        let goal = run.within(&run.after, &run.before, box_(number));
        proof.lemma(goal, &[], &other_boxes(run, number))?;
    }
    Some(())
}

/// Narrowing a box by its neighbours keeps the solution, and then so do its singles.
pub(super) fn keeps_solutions(run: &SymbolicSweep, proof: &mut Proof) -> Option<()> {
    let (mut cells, narrowed) = (run.before, narrowed_by_neighbours(run));
    let once = |group| run.has_each_digit_once(&run.solution, group);
    for number in ORDER {
        let near = (0..9).filter(|n| n / 3 == number / 3 || n % 3 == number % 3).map(box_);
        let rules = run.circuit.all(near.clone().chain(lines(number)).map(once));
        let so_far = run.within(&run.solution, &cells, near.flatten());
        let own = box_(number);
        let allowed = run.within(&run.solution, &narrowed, own);
        proof.lemma(allowed, &[rules, so_far], &other_boxes(run, number))?;

        let kept = run.within(&run.solution, &run.after, own);
        proof.lemma(
            kept,
            &[allowed, is_solved_box(run, number)],
            &bits_of(own.map(|i| narrowed[i])),
        )?;
        for i in own {
            cells[i] = run.after[i];
        }
    }
    Some(())
}

/// A box has the solution before its singles, so no two of them are the same digit. It has it
/// afterwards too, so no cell is empty and no digit is missing.
pub(super) fn blocks_no_solution(run: &SymbolicSweep, proof: &mut Proof) -> Option<()> {
    keeps_solutions(run, proof)?;
    let (narrowed, none) = (narrowed_by_neighbours(run), run.after[0].all(0));
    let singles = narrowed.map(Word::single);
    for number in ORDER {
        let (own, solved) = (box_(number), is_solved_box(run, number));
        let right = run.within(&singles, &run.solution, own);
        let allowed = run.within(&run.solution, &narrowed, own);
        proof.lemma(right, &[solved, allowed], &bits_of(own.map(|i| narrowed[i])))?;

        let (mut fixed, mut sum, mut distinct) = (none, none, run.circuit.constant(true));
        for single in own.map(|i| singles[i]) {
            (fixed, sum) = (fixed | single, sum.plus(single));
            distinct = distinct & (fixed ^ sum).is_empty();
        }
        proof.lemma(distinct, &[solved, right], &bits_of(own.map(|i| singles[i])))?;

        let kept = run.within(&run.solution, &run.after, own);
        let least = own.iter().fold(none.all(ALL_DIGITS), |least, &i| least.least(run.after[i]));
        let rows = own.chunks(3).fold(none, |seen, row| seen | union(&run.after, row));
        let alive = !least.is_empty() & rows.is(ALL_DIGITS);
        proof.lemma(alive, &[solved, kept], &bits_of(own.map(|i| run.after[i])))?;
    }
    Some(())
}

/// No cell is empty and no box lacks a digit. The measure then leaves no room for a digit twice in a
/// box, so each cell has one. The last three boxes have seen all the others, and put the lines right.
pub(super) fn solves_only_validly(run: &SymbolicSweep, proof: &mut Proof) -> Option<()> {
    let (circuit, cells) = (run.circuit, bits_of(run.after));
    let filled = circuit.all(run.after.map(|cell| !cell.is_empty()));
    let covered = circuit.all(ORDER.map(|number| union(&run.after, &box_(number)).is(ALL_DIGITS)));
    proof.lemma(filled & covered, &[run.swept.blocked.is_empty()], &cells)?;

    let disjoint = no_digit_twice(run, proof)?;
    let boxes = circuit.all(ORDER.map(|number| run.has_each_digit_once(&run.after, box_(number))));
    proof.lemma(boxes, &[covered, disjoint], &cells)?;
    for number in ORDER {
        pigeonhole(run, proof, box_(number))?;
    }

    for &number in &ORDER[6..] {
        let goal = circuit.all(lines(number).map(|line| run.has_each_digit_once(&run.after, line)));
        proof.lemma(goal, &[boxes], &other_boxes(run, number))?;
    }
    Some(())
}

/// Follows the measure through its 81 additions. A sum of sets is at least their union, and more if
/// two of them meet. Returns the fact that within a box none do.
fn no_digit_twice<'c>(run: &SymbolicSweep<'c>, proof: &mut Proof) -> Option<Bit<'c>> {
    let (none, truth) = (run.after[0].all(0), run.circuit.constant(true));
    let (mut sum, mut disjoint, mut bounded) = (none, truth, truth);
    for (done, group) in (0..).zip(ORDER.map(box_)) {
        let full = |boxes: u16| none.all(boxes * ALL_DIGITS);
        // The upper bound shows that the sum does not wrap round.
        let bounds = |sum: Symbolic<'c>, floor: Symbolic<'c>, disjoint: Bit<'c>, cells: u16| {
            !sum.is_below(floor) & (disjoint | floor.is_below(sum)) & !full(cells).is_below(sum)
        };
        let mut seen = none;
        for (count, cell) in (1..).zip(group.map(|i| run.after[i])) {
            let opaque = [bits_of([sum, seen, cell]), vec![disjoint]].concat();
            (sum, disjoint, seen) =
                (sum.plus(cell), disjoint & (seen & cell).is_empty(), seen | cell);
            let next = bounds(sum, full(done).plus(seen), disjoint, 9 * done + count);
            proof.lemma(next, &[bounded], &opaque)?;
            bounded = next;
        }
        let next = bounds(sum, full(done + 1), disjoint, 9 * done + 9);
        let opaque = [bits_of([sum, seen]), vec![disjoint]].concat();
        proof.lemma(next, &[bounded, seen.is(ALL_DIGITS)], &opaque)?;
        bounded = next;
    }
    let opaque = [bits_of([sum]), vec![disjoint]].concat();
    proof.lemma(disjoint, &[bounded, run.swept.measure.is(SOLVED)], &opaque)?;
    Some(disjoint)
}

/// If `n` cells are not empty and share nothing, they have `n` digits between them, and more unless
/// each is fixed. Nine cannot have more. A solver is very slow to count without being shown how.
fn pigeonhole(run: &SymbolicSweep, proof: &mut Proof, group: Group) -> Option<()> {
    let truth = run.circuit.constant(true);
    let (mut seen, mut fixed, mut counted) = (run.after[0].all(0), truth, truth);
    for (count, cell) in (1..).zip(group.map(|i| run.after[i])) {
        let facts = [counted, !cell.is_empty(), (seen & cell).is_empty()];
        let opaque = [bits_of([seen, cell]), vec![fixed]].concat();
        (seen, fixed) = (seen | cell, fixed & run.is_fixed(cell));
        counted = seen.has_at_least(count) & (fixed | seen.has_at_least(count + 1));
        proof.lemma(counted, &facts, &opaque)?;
    }
    Some(())
}

/// Each cell when its box has been narrowed by its neighbours, and has yet to look for singles.
fn narrowed_by_neighbours<'c>(run: &SymbolicSweep<'c>) -> SymbolicCells<'c> {
    let (mut cells, mut narrowed) = (run.before, run.before);
    for number in ORDER {
        let (band, stack) = (number / 3, number % 3);
        let triads = |line: fn(usize) -> Group, first: usize, third: usize| {
            [0, 1, 2].map(|i| union(&cells, &line(3 * first + i)[3 * (third % 3)..][..3]))
        };
        let rows = allowed_by(triads(row, band, stack + 1), triads(row, band, stack + 2));
        let cols = allowed_by(triads(col, stack, band + 1), triads(col, stack, band + 2));
        for (place, i) in box_(number).into_iter().enumerate() {
            (narrowed[i], cells[i]) = (cells[i] & rows[place / 3] & cols[place % 3], run.after[i]);
        }
    }
    narrowed
}

/// In the solution, the box has one digit a cell and each digit once.
fn is_solved_box<'c>(run: &SymbolicSweep<'c>, number: usize) -> Bit<'c> {
    let fixed = run.circuit.all(box_(number).map(|i| run.is_fixed(run.solution[i])));
    fixed & run.has_each_digit_once(&run.solution, box_(number))
}

/// The three rows and three columns that cross a box.
fn lines(number: usize) -> impl Iterator<Item = Group> {
    (0..3).flat_map(move |i| [row(number / 3 * 3 + i), col(number % 3 * 3 + i)])
}

fn union<'c>(cells: &SymbolicCells<'c>, places: &[usize]) -> Symbolic<'c> {
    places.iter().fold(cells[0].all(0), |seen, &i| seen | cells[i])
}

/// The bits of the other eight boxes after the sweep, for a lemma to take as unknowns.
fn other_boxes<'c>(run: &SymbolicSweep<'c>, number: usize) -> Vec<Bit<'c>> {
    bits_of((0..9).filter(|&other| other != number).flat_map(box_).map(|i| run.after[i]))
}

fn bits_of<'c>(words: impl IntoIterator<Item = Symbolic<'c>>) -> Vec<Bit<'c>> {
    words.into_iter().flat_map(|word| word.0).collect()
}
