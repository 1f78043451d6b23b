//! Naked subsets, hidden subsets and fish: one argument, on three views of the candidates.
//!
//! Lay some candidates out in a table, so that each *line* of it must hold a true one and each *slot*
//! can hold at most one. If `n` lines keep to `n` slots, they fill them, and no other line can use those.
//! If they do so but for some *fins*, that still goes for whatever conflicts with every fin.
//!
//! | View | Lines | Slots |
//! |---|---|---|
//! | naked | the cells of a group | digits |
//! | hidden | digits | the cells of a group |
//! | fish | for one digit, rows or columns | columns or rows |

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::{Candidate, Inference, Owner, Position, Reason};
use crate::grid::{Cell, Digit, bits};
use crate::rules::Group;

/// Some lines of a table, and the slots that they use between them, one bit for each.
pub(super) type Spread = (u32, u32);

/// Every set of at most `lines` lines that uses at most `slots` slots, counting those `taken` already.
/// A line with one slot is a single, and is left out.
pub(super) fn spreads(table: &[u32], lines: usize, slots: usize, taken: u32) -> Vec<Spread> {
    let mut found = vec![(0u32, taken)];
    for (line, &own) in table.iter().enumerate().filter(|(_, it)| it.count_ones() > 1) {
        for earlier in 0..found.len() {
            let wider = (found[earlier].0 | 1 << line, found[earlier].1 | own);
            if wider.0.count_ones() as usize <= lines && wider.1.count_ones() as usize <= slots {
                found.push(wider);
            }
        }
    }
    found.split_off(1)
}

enum View<'a> {
    Naked(&'a Arc<Group>),
    Hidden(&'a Arc<Group>),
    Fish { digit: Digit, lines: &'a [&'a Arc<Group>], slots: &'a [&'a Arc<Group>], turned: bool },
}

impl View<'_> {
    fn at(&self, line: usize, slot: usize) -> Candidate {
        match *self {
            View::Naked(group) => (group.cells()[line], Digit::at(slot)),
            View::Hidden(group) => (group.cells()[slot], Digit::at(line)),
            View::Fish { digit, turned: false, .. } => (Cell::new(line, slot), digit),
            View::Fish { digit, turned: true, .. } => (Cell::new(slot, line), digit),
        }
    }

    fn line(&self, line: usize) -> Owner {
        match *self {
            View::Naked(group) => Owner::Cell(group.cells()[line]),
            View::Hidden(group) => Owner::Group(group.clone(), Digit::at(line)),
            View::Fish { digit, lines, .. } => Owner::Group(lines[line].clone(), digit),
        }
    }

    fn slot(&self, slot: usize) -> Owner {
        match *self {
            View::Naked(group) => View::Hidden(group).line(slot),
            View::Hidden(group) => View::Naked(group).line(slot),
            View::Fish { digit, slots, .. } => Owner::Group(slots[slot].clone(), digit),
        }
    }
}

/// The subsets of `size` lines whose fins take up to `spare` more slots, and at least one if any.
fn subsets(position: &Position, view: View, size: usize, spare: usize) -> Vec<Inference> {
    let (marks, side) = (&position.marks, position.shape().side());
    let height = if let View::Naked(group) = view { group.cells().len() } else { side };
    let holds = |(cell, digit): Candidate| u32::from(marks[cell].contains(digit));
    let row = |line| (0..side).map(|slot| holds(view.at(line, slot)) << slot).sum();
    let table: Vec<u32> = (0..height).map(row).collect();
    let within = |lines: u32, slots: u32| {
        let (table, view) = (&table, &view);
        bits(lines).flat_map(move |it| bits(table[it] & slots).map(move |slot| view.at(it, slot)))
    };
    let subset = |(lines, slots): Spread| {
        let sees_the_fins =
            |&it: &Candidate| within(lines, !slots).all(|fin| position.layout().conflict(fin, it));
        let others = ((1u64 << height) - 1) as u32 & !lines;
        let removed = within(others, slots).filter(sees_the_fins).collect_vec();
        (!removed.is_empty() && bits(lines).all(|line| table[line] & slots != 0)).then(|| {
            let needs = bits(lines).map(|line| marks.need(view.line(line))).collect();
            let fins = within(lines, !slots).collect();
            let slots = bits(slots).map(|slot| view.slot(slot)).collect();
            Inference::removing(removed, Reason::Subset { needs, slots, fins })
        })
    };
    let fits = |&(lines, slots): &Spread| {
        lines.count_ones() as usize == size && slots.count_ones() as usize >= size + spare.min(1)
    };
    let bases = spreads(&table, size, size + spare, 0).into_iter().filter(fits);
    let covers = bases.flat_map(|(lines, used)| iproduct!([lines], choose(used, size)));
    covers.filter_map(subset).collect()
}

/// Every `count` of the bits of a word.
fn choose(word: u32, count: usize) -> impl Iterator<Item = u32> + Clone {
    let parts = std::iter::successors(Some(word), move |&it| Some(it.checked_sub(1)? & word));
    parts.filter(move |it| it.count_ones() as usize == count)
}

pub(super) fn naked(position: &Position, size: usize) -> impl Iterator<Item = Inference> {
    let groups = position.layout().groups.iter();
    let groups = groups.filter(|group| group.cells().len() <= position.shape().side());
    groups.flat_map(move |group| subsets(position, View::Naked(group), size, 0))
}

/// Only in a group that must hold every digit.
pub(super) fn hidden(position: &Position, size: usize) -> impl Iterator<Item = Inference> {
    let groups = position.layout().full_groups();
    groups.flat_map(move |group| subsets(position, View::Hidden(group), size, 0))
}

pub(super) fn fish(position: &Position, size: usize) -> impl Iterator<Item = Inference> {
    shoal(position, size, 0)
}

/// The fins share a box with what they remove, which is in a slot of the fish. So they take fewer
/// slots than a box is long.
pub(super) fn finned_fish(position: &Position, size: usize) -> impl Iterator<Item = Inference> {
    shoal(position, size, position.shape().width().max(position.shape().height()).max(3) - 1)
}

/// Only if every row and every column is a group.
fn shoal(position: &Position, size: usize, spare: usize) -> impl Iterator<Item = Inference> {
    let lines = |of: fn(&Cell) -> usize| {
        let groups = position.layout().full_groups();
        let line = |at| groups.clone().find(|it| it.cells().iter().all(|cell| of(cell) == at));
        (0..position.shape().side()).map(line).collect::<Option<Vec<_>>>()
    };
    let latin = lines(|cell| cell.row).zip(lines(|cell| cell.col));
    iproduct!(position.shape().digits(), [false, true]).flat_map(move |(digit, turned)| {
        let Some((rows, columns)) = &latin else { return vec![] };
        let (lines, slots) = if turned { (columns, rows) } else { (rows, columns) };
        subsets(position, View::Fish { digit, lines, slots, turned }, size, spare)
    })
}
