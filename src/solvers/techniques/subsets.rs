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
use pearl_derivation::grid::{Cell, Digit};

use super::marks::Marks;
use super::{Candidate, Inference, Owner, Position, Reason};
use crate::bits::bits;
use crate::rules::Group;

/// Some lines of a table, and the slots that they use between them, one bit for each.
pub(super) type Spread = (u32, u32);

/// Every set of at most `lines` lines that uses at most `slots` slots, counting those `taken` already.
/// A line with one slot is a single, and is left out.
pub(super) fn spreads(
    table: &[u32],
    lines: usize,
    slots: usize,
    taken: u32,
) -> impl Iterator<Item = Spread> + use<> {
    // Clearing bits one by one is quicker than counting them, when so few are allowed.
    let fits = |own: u32| (0..slots).fold(own, |left, _| left & left.wrapping_sub(1)) == 0;
    let mut found = Vec::with_capacity(64);
    found.push((0, (0u32, taken)));
    for (line, &own) in table.iter().enumerate() {
        if own & own.wrapping_sub(1) != 0 && fits(own) {
            for earlier in 0..found.len() {
                let (size, (these, used)) = found[earlier];
                if size < lines && fits(used | own) {
                    found.push((size + 1, (these | 1 << line, used | own)));
                }
            }
        }
    }
    found.into_iter().skip(1).map(|(_, spread)| spread)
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

    /// For each line, the slots that it has a candidate in.
    fn table(&self, marks: &Marks) -> Vec<u32> {
        let side = marks.layout.shape.side();
        match *self {
            View::Naked(group) => group.cells().iter().map(|&cell| marks[cell].bits()).collect(),
            View::Hidden(group) => {
                let mut table = vec![0; side];
                for (slot, &cell) in group.cells().iter().enumerate() {
                    marks[cell].into_iter().for_each(|digit| table[digit.index()] |= 1 << slot);
                }
                table
            }
            View::Fish { digit, turned, .. } => {
                let (down, along) = if turned { (1, side) } else { (side, 1) };
                let holds = |index: usize| marks.cells[index].bits() >> digit.index() & 1;
                let row = |line| (0..side).map(|it| holds(line * down + it * along) << it).sum();
                (0..side).map(row).collect()
            }
        }
    }

    /// Those of some lines and slots that could see the fins in these slots of a line.
    fn near(&self, marks: &Marks, (lines, slots): Spread, line: usize, fins: u32) -> Spread {
        let [rows, columns] = &marks.layout.near;
        let is_turned = matches!(self, View::Fish { turned: true, .. });
        let (of_line, of_slot) = if is_turned { (columns, rows) } else { (rows, columns) };
        (lines & of_line[line], bits(fins).fold(slots, |slots, fin| slots & of_slot[fin]))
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
    let (marks, table) = (&position.marks, view.table(&position.marks));
    let within = |lines: u32, slots: u32| {
        let (table, view) = (&table, &view);
        bits(lines).flat_map(move |it| bits(table[it] & slots).map(move |slot| view.at(it, slot)))
    };
    let subset = |(lines, slots): Spread| {
        let fins = bits(lines).filter(|&line| table[line] & !slots != 0);
        let (near_lines, near_slots) = fins.fold((u32::MAX, u32::MAX), |near, line| {
            view.near(marks, near, line, table[line] & !slots)
        });
        let (others, open) =
            (((1u64 << table.len()) - 1) as u32 & !lines & near_lines, slots & near_slots);
        if bits(others).all(|line| table[line] & open == 0) {
            return None;
        }
        let sees_the_fins =
            |&it: &Candidate| within(lines, !slots).all(|fin| position.layout().conflict(fin, it));
        let removed = within(others, open).filter(sees_the_fins).collect_vec();
        (!removed.is_empty() && bits(lines).all(|line| table[line] & slots != 0)).then(|| {
            let needs = bits(lines).map(|line| marks.need(view.line(line))).collect();
            let fins = within(lines, !slots).collect();
            let slots = bits(slots).map(|slot| view.slot(slot)).collect();
            Inference::removing(removed, Reason::Subset { needs, slots, fins })
        })
    };
    let mut found = vec![];
    for (lines, used) in spreads(&table, size, size + spare, 0) {
        if lines.count_ones() as usize == size && used.count_ones() as usize >= size + spare.min(1)
        {
            let finned = used.count_ones() as usize - size;
            each_choice(used, finned, &mut |slots| found.extend(subset((lines, slots))), 0);
        }
    }
    found
}

/// Visits a word less each choice of `count` of its bits, from bit `lowest` up.
fn each_choice(word: u32, count: usize, visit: &mut impl FnMut(u32), lowest: usize) {
    match count {
        0 => visit(word),
        _ => bits(u64::from(word) >> lowest << lowest)
            .for_each(|bit| each_choice(word ^ 1 << bit, count - 1, visit, bit + 1)),
    }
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
