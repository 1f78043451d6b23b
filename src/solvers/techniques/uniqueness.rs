//! Patterns whose solutions come in twos, and which a puzzle with one solution must therefore avoid.
//!
//! These are no prunes: they keep the solution only if it is the only one. So nothing is given until the
//! solver has proved that. A pattern that cannot be the whole truth leaves one of its *extras* true,
//! which is as good as one more need.

use std::ops::RangeInclusive;

use pearl_derivation::grid::{Cell, Choices};

use super::lists::sorted_cells;
use super::pencil_marks::PencilMarks;
use super::position::Position;
use super::reason::{Candidate, Inference, Need, Owner, Reason, all_options, digit_set, in_cell};
use super::subsets::line_sets;
use crate::bits::bits;

/// No more cells of a BUG may have extras. With more, the extras seldom agree on anything.
const MOST_WITH_EXTRAS: usize = 4;

/// The most cells that may join the extras in a naked subset, which bounds the sets to be tried.
const LARGEST_SUBSET: usize = 5;

/// Cells that all hold two digits, with two or none of them in each group. Four make a rectangle.
pub(super) fn loops(position: &Position, sizes: &RangeInclusive<usize>) -> Vec<Inference> {
    let (marks, mut patterns) = (&position.marks, vec![]);
    for first in position.all_open_cells() {
        if marks[first].len() == 2 {
            close_loops(marks, &mut vec![first], sizes, &mut patterns);
        }
    }
    inferences(position, &patterns)
}

/// Adds a pattern for each way to close a loop, by giving a second cell to a group that has one. The
/// loop starts at the first of its cells that has no extra.
fn close_loops(
    marks: &PencilMarks,
    cells: &mut Vec<Cell>,
    sizes: &RangeInclusive<usize>,
    patterns: &mut Vec<Vec<Candidate>>,
) {
    let unpaired = cells.iter().find_map(|&cell| {
        marks.tables.groups_of(cell).find(|group| count_among(cells, group.cells()) == 1)
    });
    match unpaired {
        None if sizes.contains(&cells.len()) => {
            let mut pattern = vec![];
            for cell in sorted_cells(cells.clone()) {
                pattern.extend(in_cell(cell, marks[cells[0]]));
            }
            patterns.push(pattern);
        }
        Some(group) if cells.len() < *sizes.end() => {
            for &cell in group.cells() {
                if may_join(marks, cells, cell) {
                    cells.push(cell);
                    close_loops(marks, cells, sizes, patterns);
                    cells.pop();
                }
            }
        }
        _ => {}
    }
}

fn count_among(cells: &[Cell], group: &[Cell]) -> usize {
    cells.iter().filter(|cell| group.contains(cell)).count()
}

/// Whether a cell can be the next of a loop.
fn may_join(marks: &PencilMarks, cells: &[Cell], cell: Cell) -> bool {
    let (first, digits) = (cells[0], marks[cell]);
    // More than two cells with extras agree on something only if each has the same one.
    let with_extras = || cells.iter().map(|&other| marks[other]).filter(|other| other.len() > 2);
    let extras_agree = || {
        with_extras().count() < 2 || digits.len() == 3 && with_extras().all(|other| other == digits)
    };
    marks[first].is_subset(digits)
        && if digits.len() == 2 { cell > first } else { extras_agree() }
        && !cells.contains(&cell)
        && marks.tables.groups_of(cell).all(|group| count_among(cells, group.cells()) < 2)
}

/// A bivalue universal grave (BUG): all the open cells, less each digit that has three places or more
/// in all of its cell's groups.
pub(super) fn bugs(position: &Position) -> Vec<Inference> {
    let marks = &position.marks;
    if marks.cells.iter().filter(|choices| choices.len() > 2).count() > MOST_WITH_EXTRAS {
        return vec![];
    }
    let is_extra = |&(cell, digit): &Candidate| {
        let places = |cells: &[Cell]| cells.iter().filter(|&&at| marks[at].contains(digit)).count();
        marks[cell].len() > 2 && marks.tables.groups_of(cell).all(|group| places(group.cells()) > 2)
    };
    let mut pattern = position.open_candidates();
    pattern.retain(|candidate| !is_extra(candidate));
    inferences(position, &[pattern])
}

/// The solver is asked last, since it costs the most.
fn inferences(position: &Position, patterns: &[Vec<Candidate>]) -> Vec<Inference> {
    let (marks, mut found) = (&position.marks, vec![]);
    for pattern in patterns {
        let mut extras = vec![];
        for same_cell in pattern.chunk_by(|a, b| a.0 == b.0) {
            let cell = same_cell[0].0;
            extras.extend(in_cell(cell, marks[cell] - digit_set(same_cell)));
        }
        let mut consequences = consequences(marks, pattern, &extras);
        consequences.retain(|(removed, _)| !removed.is_empty());
        if !consequences.is_empty() && marks.can_swap(pattern) {
            for (removed, needs) in consequences {
                let (pattern, extras) = (pattern.clone(), extras.clone());
                found.push(Inference::removing(
                    removed,
                    Reason::Uniqueness { pattern, extras, needs },
                ));
            }
        }
    }
    if found.is_empty() || position.has_one_solution() { found } else { vec![] }
}

/// Some removals, and the needs that they take besides the extras.
type Consequence = (Vec<Candidate>, Vec<Need>);

/// What follows from one of the extras being true. Players call the cells with extras the roof, and
/// number these arguments as types 1 to 4.
fn consequences(
    marks: &PencilMarks,
    pattern: &[Candidate],
    extras: &[Candidate],
) -> Vec<Consequence> {
    let mut roof: Vec<Cell> = extras.iter().map(|&(cell, _)| cell).collect();
    roof.dedup();
    let mut in_roof = pattern.to_vec();
    in_roof.retain(|(cell, _)| roof.contains(cell));
    // Type 1: the one cell with extras holds one of them.
    if roof.len() < 2 {
        return vec![(in_roof, vec![])];
    }
    // Type 2: whatever conflicts with every extra is false.
    let mut found = vec![(marks.common_conflicts(extras), vec![])];
    for group in marks.tables.groups_of(roof[0]) {
        let cells = group.cells();
        if cells.len() != marks.tables.shape.side() || count_among(&roof, cells) < roof.len() {
            continue;
        }
        // Type 4: if a digit must be in one of two cells, the other has to hold the extra.
        for &(cell, digit) in &in_roof {
            if roof.len() == 2 && cell == roof[0] {
                let need = marks.need(Owner::Group(group.clone(), digit));
                if need.options.iter().all(|option| in_roof.contains(option)) {
                    let mut removed = in_roof.clone();
                    removed.retain(|candidate| candidate.1 != digit);
                    found.push((removed, vec![need]));
                }
            }
        }
        let mut others = cells.to_vec();
        others.retain(|cell| !roof.contains(cell));
        add_subsets(marks, extras, &others, &mut found);
    }
    found
}

/// Type 3: the extras act as one cell, which makes a naked subset with some others of its group.
fn add_subsets(
    marks: &PencilMarks,
    extras: &[Candidate],
    others: &[Cell],
    found: &mut Vec<Consequence>,
) {
    let table: Vec<u32> = others.iter().map(|&cell| marks[cell].bits()).collect();
    for set in line_sets(&table, LARGEST_SUBSET, LARGEST_SUBSET + 1, digit_set(extras).bits()) {
        let digits = Choices::from_bits(set.slots);
        if digits.len() != set.size + 1 {
            continue;
        }
        let needs: Vec<Need> =
            bits(set.lines).map(|at| marks.need(Owner::Cell(others[at]))).collect();
        let mut removed = vec![];
        for digit in digits {
            let mut places = all_options(&needs);
            places.extend_from_slice(extras);
            places.retain(|place| place.1 == digit);
            removed.append(&mut marks.common_conflicts(&places));
        }
        found.push((removed, needs));
    }
}
