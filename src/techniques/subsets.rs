//! Naked subsets, hidden subsets and fish: one argument, on three views of the candidates.
//!
//! Lay some candidates out in a table, so that each *line* of it must hold a true one and each *slot*
//! can hold at most one. If `n` lines keep to `n` slots, they fill them, and no other line can use those.
//!
//! | View | Lines | Slots |
//! |---|---|---|
//! | naked | the cells of a group | digits |
//! | hidden | digits | the cells of a group |
//! | fish | for one digit, rows or columns | columns or rows |

use itertools::{Itertools, iproduct};

use super::deduction::{Finding, listed};
use super::{Deduction, Position, Technique};
use crate::engine::Candidate;
use crate::grid::{Cell, Digit, bits};
use crate::rules::Group;

/// The candidates of a subset, and those that it removes.
type Subset = (Vec<Candidate>, Vec<Candidate>);

fn subsets(
    position: &Position,
    size: usize,
    lines: usize,
    at: impl Fn(usize, usize) -> Candidate,
) -> Vec<Subset> {
    let slots = |line| {
        (0..position.shape().side())
            .map(|slot| u32::from(position.board.holds(at(line, slot))) << slot)
            .sum()
    };
    let table: Vec<u32> = (0..lines).map(slots).collect();
    let within = |lines: u32, slots: u32| {
        let of_line = |line: usize| bits(table[line] & slots).map(move |slot| (line, slot));
        bits(lines).flat_map(of_line).map(|(line, slot)| at(line, slot)).collect_vec()
    };
    let all_lines = ((1u64 << lines) - 1) as u32;
    let found = confined(&table, size, 0, 0).into_iter();
    let subsets =
        found.map(|(lines, slots)| (within(lines, slots), within(all_lines & !lines, slots)));
    subsets.filter(|(_, removed)| !removed.is_empty()).collect()
}

/// Every way to add later lines to `lines` until there are `size` of them in just `size` slots.
fn confined(table: &[u32], size: usize, lines: u32, slots: u32) -> Vec<(u32, u32)> {
    if lines.count_ones() as usize == size {
        return Vec::from_iter((slots.count_ones() as usize == size).then_some((lines, slots)));
    }
    let later = (32 - lines.leading_zeros()) as usize..table.len();
    let fitting = later.filter(|&line| {
        table[line].count_ones() > 1 && (slots | table[line]).count_ones() as usize <= size
    });
    fitting.flat_map(|line| confined(table, size, lines | 1 << line, slots | table[line])).collect()
}

fn candidate(position: &Position, cell: Cell, digit: usize) -> Candidate {
    Candidate::new(position.shape().index(cell), Digit::at(digit))
}

pub(super) fn naked(
    position: &Position,
    technique: Technique,
    size: usize,
) -> impl Iterator<Item = Deduction> {
    let groups = position
        .rules
        .groups()
        .iter()
        .filter(|group| group.cells().len() <= position.shape().side());
    groups.flat_map(move |group| {
        let at = |line: usize, digit| candidate(position, group.cells()[line], digit);
        subsets(position, size, group.cells().len(), at).into_iter().map(
            move |(pattern, removed)| {
                let (cells, digits, name) =
                    (position.cells_of(&pattern), position.digits_of(&pattern), group.name());
                let reason = format!("{cells} hold only {digits}, so no other cell of {name} can");
                position.deduction(technique, Finding::removing(removed, pattern, reason).at(name))
            },
        )
    })
}

/// Only in a group that must hold every digit.
pub(super) fn hidden(
    position: &Position,
    technique: Technique,
    size: usize,
) -> impl Iterator<Item = Deduction> {
    full_groups(position).flat_map(move |group| {
        let at = |digit, slot: usize| candidate(position, group.cells()[slot], digit);
        subsets(position, size, group.cells().len(), at).into_iter().map(
            move |(pattern, removed)| {
                let (cells, digits, name) =
                    (position.cells_of(&pattern), position.digits_of(&pattern), group.name());
                let reason = format!(
                    "in {name}, {digits} can only be at {cells}, which leaves no room for others"
                );
                position.deduction(technique, Finding::removing(removed, pattern, reason).at(name))
            },
        )
    })
}

/// Only if every row and every column is a group.
pub(super) fn fish(
    position: &Position,
    technique: Technique,
    size: usize,
) -> impl Iterator<Item = Deduction> {
    let side = position.shape().side();
    let lines = |of: fn(&Cell) -> usize| {
        full_groups(position)
            .filter_map(|it| it.cells().iter().map(of).all_equal_value().ok())
            .unique()
            .count()
    };
    let latin = lines(|cell| cell.row) == side && lines(|cell| cell.col) == side;
    iproduct!(0..if latin { side } else { 0 }, [false, true]).flat_map(move |(digit, turned)| {
        let turn = move |cell: Cell| if turned { Cell::new(cell.col, cell.row) } else { cell };
        let at = |line, slot| candidate(position, turn(Cell::new(line, slot)), digit);
        subsets(position, size, side, at).into_iter().map(move |(pattern, removed)| {
            let numbers = |of: fn(Cell) -> usize| {
                listed(pattern.iter().map(|&it| of(turn(position.cell(it))) + 1).sorted().dedup())
            };
            let (base, cover) = if turned { ("columns", "rows") } else { ("rows", "columns") };
            let (base, cover) = (
                format!("{base} {}", numbers(|it| it.row)),
                format!("{cover} {}", numbers(|it| it.col)),
            );
            let reason = format!(
                "in {base}, {} can only be in {cover}, so it is nowhere else in those",
                position.digits_of(&pattern)
            );
            position.deduction(technique, Finding::removing(removed, pattern, reason).at(base))
        })
    })
}

fn full_groups(position: &Position) -> impl Iterator<Item = &Group> {
    position.rules.groups().iter().filter(|group| group.cells().len() == position.shape().side())
}
