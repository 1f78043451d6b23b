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

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Digit};

use super::found::{Flow, Found};
use super::meter::Meter;
use super::pencil_marks::PencilMarks;
use super::reason::{Candidate, Inference, Owner, Reason};
use crate::bits::bits;
use crate::rules::Group;

/// Some lines of a table, and the slots that they use between them, one bit for each.
#[derive(Clone, Copy)]
pub(super) struct LineSet {
    /// How many lines it has.
    pub size: usize,
    pub lines: u32,
    pub slots: u32,
}

/// Every set of one to `most_lines` lines that uses at most `most_slots` slots, counting those `taken`
/// already. `table` has the slots of each line. A line with one slot is a single, and is left out.
pub(super) fn line_sets(
    table: &[u32],
    most_lines: usize,
    most_slots: usize,
    taken: u32,
) -> Vec<LineSet> {
    let without_lowest = |slots: u32| slots & slots.wrapping_sub(1);
    // Clearing bits one by one is quicker than counting them, when so few are allowed.
    let fits = |slots: u32| (0..most_slots).fold(slots, |left, _| without_lowest(left)) == 0;
    let mut sets = Vec::with_capacity(64);
    sets.push(LineSet { size: 0, lines: 0, slots: taken });
    for (line, &used) in table.iter().enumerate() {
        if without_lowest(used) != 0 && fits(used) {
            for earlier in 0..sets.len() {
                let LineSet { size, lines, slots } = sets[earlier];
                let slots = slots | used;
                if size < most_lines && fits(slots) {
                    sets.push(LineSet { size: size + 1, lines: lines | 1 << line, slots });
                }
            }
        }
    }
    sets.remove(0);
    sets
}

/// How the candidates are laid out as lines and slots.
enum SubsetView<'a> {
    Naked(&'a Arc<Group>),
    Hidden(&'a Arc<Group>),
    Fish { digit: Digit, lines: &'a [Arc<Group>], slots: &'a [Arc<Group>], by_columns: bool },
}
use SubsetView::{Fish, Hidden, Naked};

impl SubsetView<'_> {
    /// For each line, the slots that it has a candidate in.
    fn table(&self, marks: &PencilMarks) -> Vec<u32> {
        let side = marks.tables.shape.side();
        match *self {
            Naked(group) => group.cells().iter().map(|&cell| marks[cell].bits()).collect(),
            Hidden(group) => {
                let mut table = vec![0; side];
                for (slot, &cell) in group.cells().iter().enumerate() {
                    for digit in marks[cell] {
                        table[digit.index()] |= 1 << slot;
                    }
                }
                table
            }
            Fish { digit, by_columns, .. } => {
                let (down, along) = if by_columns { (1, side) } else { (side, 1) };
                let holds = |index: usize| marks.cells[index].bits() >> digit.index() & 1;
                let slots = |line| (0..side).map(|n| holds(line * down + n * along) << n).sum();
                (0..side).map(slots).collect()
            }
        }
    }

    /// The candidates that these lines of the table have in these slots.
    fn candidates(&self, table: &[u32], lines: u32, slots: u32) -> impl Iterator<Item = Candidate> {
        let candidate = move |line, slot| match *self {
            Naked(group) => (group.cells()[line], Digit::at(slot)),
            Hidden(group) => (group.cells()[slot], Digit::at(line)),
            Fish { digit, by_columns: false, .. } => (Cell::new(line, slot), digit),
            Fish { digit, by_columns: true, .. } => (Cell::new(slot, line), digit),
        };
        bits(lines)
            .flat_map(move |line| bits(table[line] & slots).map(move |at| candidate(line, at)))
    }

    fn line(&self, line: usize) -> Owner {
        match *self {
            Naked(group) => Owner::Cell(group.cells()[line]),
            Hidden(group) => Owner::Group(group.clone(), Digit::at(line)),
            Fish { digit, lines, .. } => Owner::Group(lines[line].clone(), digit),
        }
    }

    fn slot(&self, slot: usize) -> Owner {
        match *self {
            Naked(group) => Hidden(group).line(slot),
            Hidden(group) => Naked(group).line(slot),
            Fish { digit, slots, .. } => Owner::Group(slots[slot].clone(), digit),
        }
    }

    /// The subsets of `size` lines whose fins take one to `fin_slots` more slots, or none if that is 0.
    fn subsets(
        &self,
        marks: &PencilMarks,
        size: usize,
        fin_slots: usize,
        found: &mut Found,
    ) -> Flow {
        let (table, mut covers) = (self.table(marks), vec![]);
        let sets = line_sets(&table, size, size + fin_slots, 0);
        found.meter.charge(table.len() * (10 + table.len() + sets.len()));
        for set in sets {
            let used = set.slots.count_ones() as usize;
            if set.size == size && used >= size + fin_slots.min(1) {
                covers.clear();
                push_without_bits(set.slots, used - size, set.slots, &mut covers);
                found.meter.charge(20 * covers.len());
                for &slots in &covers {
                    if let Some(inference) =
                        self.subset(marks, &table, set.lines, slots, &found.meter)
                    {
                        found.add(inference)?;
                    }
                }
            }
        }
        found.meter.flow()
    }

    /// What follows if these lines keep to these slots, but for their fins.
    fn subset(
        &self,
        marks: &PencilMarks,
        table: &[u32],
        lines: u32,
        slots: u32,
        meter: &Meter,
    ) -> Option<Inference> {
        let tables = &marks.tables;
        let (lines_seen, slots_seen, down, along) = match self {
            Fish { by_columns: true, .. } => {
                (&tables.columns_seen, &tables.rows_seen, 1, table.len())
            }
            _ => (&tables.rows_seen, &tables.columns_seen, table.len(), 1),
        };
        // A removal is in another line and in one of the slots, and within sight of every fin.
        let (mut target_lines, mut target_slots) =
            (((1u64 << table.len()) - 1) as u32 & !lines, slots);
        for line in bits(lines) {
            for fin in bits(table[line] & !slots) {
                target_lines &= lines_seen[line * down + fin * along];
                target_slots &= slots_seen[line * down + fin * along];
            }
            if target_lines == 0 || target_slots == 0 {
                return None;
            }
        }
        if bits(target_lines).all(|line| table[line] & target_slots == 0)
            || bits(lines).any(|line| table[line] & slots == 0)
        {
            return None;
        }
        meter.charge(200);
        let fins = || self.candidates(table, lines, !slots);
        let sees_the_fins = |&target: &Candidate| fins().all(|fin| tables.conflict(fin, target));
        let targets = self.candidates(table, target_lines, target_slots);
        let removed: Vec<Candidate> = targets.filter(sees_the_fins).collect();
        if removed.is_empty() {
            return None;
        }
        let needs = bits(lines).map(|line| marks.need(self.line(line))).collect();
        let (fins, slots) = (fins().collect(), bits(slots).map(|slot| self.slot(slot)).collect());
        Some(Inference::removing(removed, Reason::Subset { needs, slots, fins }))
    }
}

/// Pushes `word` less each choice of `count` bits from among `clearable`.
fn push_without_bits(word: u32, count: usize, mut clearable: u32, words: &mut Vec<u32>) {
    if count == 0 {
        words.push(word);
        return;
    }
    for bit in bits(clearable) {
        clearable ^= 1 << bit;
        push_without_bits(word ^ 1 << bit, count - 1, clearable, words);
    }
}

pub(super) fn naked(marks: &PencilMarks, size: usize, found: &mut Found) -> Flow {
    for group in &marks.tables.groups {
        if group.cells().len() <= marks.tables.shape.side() {
            Naked(group).subsets(marks, size, 0, found)?;
        }
    }
    Continue(())
}

/// Hidden subsets are only in a group that must hold every digit.
pub(super) fn hidden(marks: &PencilMarks, size: usize, found: &mut Found) -> Flow {
    for group in &marks.tables.full_groups {
        Hidden(group).subsets(marks, size, 0, found)?;
    }
    Continue(())
}

pub(super) fn fish(marks: &PencilMarks, size: usize, found: &mut Found) -> Flow {
    fish_with(marks, size, 0, found)
}

/// The fins share a box with what they remove, which is in a slot of the fish. So they take fewer
/// slots than a box is long.
pub(super) fn finned_fish(marks: &PencilMarks, size: usize, found: &mut Found) -> Flow {
    let shape = marks.tables.shape;
    fish_with(marks, size, shape.width().max(shape.height()).max(3) - 1, found)
}

/// There are fish only if every row and every column is a group.
fn fish_with(marks: &PencilMarks, size: usize, fin_slots: usize, found: &mut Found) -> Flow {
    let rows = line_groups(marks, |cell| cell.row);
    let (Some(rows), Some(columns)) = (&rows, &line_groups(marks, |cell| cell.col)) else {
        return Continue(());
    };
    for digit in marks.tables.shape.digits() {
        for (lines, slots, by_columns) in [(rows, columns, false), (columns, rows, true)] {
            Fish { digit, lines, slots, by_columns }.subsets(marks, size, fin_slots, found)?;
        }
    }
    Continue(())
}

/// The group of each row, or of each column, in order.
fn line_groups(marks: &PencilMarks, line_of: fn(&Cell) -> usize) -> Option<Vec<Arc<Group>>> {
    let mut lines = vec![];
    for line in 0..marks.tables.shape.side() {
        let is_the_line =
            |group: &&Arc<Group>| group.cells().iter().all(|cell| line_of(cell) == line);
        lines.push(marks.tables.full_groups.iter().find(is_the_line)?.clone());
    }
    Some(lines)
}
