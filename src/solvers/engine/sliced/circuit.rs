//! The rules, rewritten for just the candidates that are open at the root of a search.

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit};

use super::temper::Temper;
use crate::bits::bits;
use crate::engine::board::Board;
use crate::engine::plan::{Candidate, Plan};
use crate::engine::rules::Rules;
use crate::packed::Lists;

/// The number of a candidate among those that are open at the root, from 2.
pub(super) type Slot = u16;

/// Stands for each candidate that is false at the root.
pub(super) const FALSE: Slot = 0;

/// Stands for each candidate that is true at the root. A board that lacks it has failed.
pub(super) const TRUE: Slot = 1;

pub(super) struct Circuit {
    pub rules: Rules,
    /// `None` if the search fails there.
    root: Option<Board>,
    /// The lowest choice of each cell.
    lowest: Vec<Digit>,
    /// The candidate in each slot from 2 on.
    candidates: Vec<Candidate>,
    /// The slot of each candidate.
    slots: Vec<Slot>,
    /// The options of each need that is open.
    pub needs: Lists<Slot>,
    /// How many of those are the needs of cells. They come first.
    pub open_cells: usize,
    /// For each cell, its need if it is open.
    pub need_of: Vec<Option<usize>>,
    /// Each slot that conflicts with some that it shares no need with, and then those.
    pub enemies: Lists<Slot>,
    pub locks: Locks,
    /// Whether any clue is an equation.
    pub has_sums: bool,
    pub temper: Temper,
}

/// Pairs of lists of slots. Where none of the first list is open, all of the second are false.
#[derive(Default)]
pub(super) struct Locks {
    pub lengths: Vec<(u16, u16)>,
    pub slots: Vec<Slot>,
}

impl Circuit {
    pub fn new(rules: &Rules, root: Option<Board>) -> Circuit {
        let (plan, area) = (rules.plan(), rules.shape().area());
        let left = root.as_ref().map_or(&[][..], |root| &root.open);
        let options = |need: usize| bits(left[need]).map(move |index| plan.option(need, index));
        let open = (0..left.len()).filter(|&need| left[need].count_ones() > 1).collect_vec();
        let open_cells = open.partition_point(|&need| need < area);
        let candidates = open[..open_cells].iter().flat_map(|&cell| options(cell)).collect_vec();
        let mut slots = vec![FALSE; area * 32];
        (0..area.min(left.len())).flat_map(options).for_each(|it| slots[it.index()] = TRUE);
        (2..).zip(&candidates).for_each(|(slot, it)| slots[it.index()] = slot);
        let with_enemies = |it: &Candidate| {
            not_false(&slots, once(*it).chain(plan.enemies[it.index()].iter().copied()))
        };
        let enemies = candidates.iter().map(with_enemies).filter(|it| it.len() > 1);
        let locks = open.iter().flat_map(|&need| locks_of(plan, &slots, need, left[need]));
        let has_sums = rules.watchers().facts().iter().flatten().any(|it| it.linear.is_some());
        Circuit {
            needs: open.iter().map(|&need| not_false(&slots, options(need))).collect(),
            need_of: (0..area).map(|cell| open.binary_search(&cell).ok()).collect(),
            enemies: enemies.sorted_by_key(Vec::len).collect(),
            locks: Locks::new(locks.collect()),
            has_sums,
            temper: if has_sums { Temper::FOR_SUMS } else { Temper::FOR_LINES },
            lowest: root.as_ref().map_or(Vec::new(), |root| root.digits(area)),
            rules: rules.clone(),
            open_cells,
            candidates,
            slots,
            root,
        }
    }

    /// The words that a board takes, at a bit a slot.
    pub fn words(&self) -> usize {
        (self.candidates.len() + 2).div_ceil(64)
    }

    /// Those of its candidates.
    pub fn slots(&self) -> Range<Slot> {
        2..2 + self.candidates.len() as Slot
    }

    pub fn candidate(&self, slot: Slot) -> Candidate {
        self.candidates[usize::from(slot) - 2]
    }

    /// The board of the root.
    pub fn full(&self) -> Vec<u64> {
        let mut board = vec![0; self.words()];
        for slot in self.slots().chain(self.root.as_ref().map(|_| TRUE)) {
            board[usize::from(slot / 64)] |= 1 << (slot % 64);
        }
        board
    }

    /// The digits of a solved board.
    pub fn digits(&self, board: &[u64]) -> Vec<Digit> {
        let mut digits = self.lowest.clone();
        for (word, &slots) in board.iter().enumerate() {
            for slot in bits(slots).filter_map(|bit| (64 * word + bit).checked_sub(2)) {
                digits[self.candidates[slot].cell()] = self.candidates[slot].digit();
            }
        }
        digits
    }

    /// At the root.
    pub fn choices(&self, cell: Cell) -> Choices {
        let index = self.rules.shape().index(cell);
        self.root.as_ref().map_or(Choices::NONE, |root| root.choices(index))
    }

    pub fn slot(&self, cell: Cell, digit: Digit) -> Slot {
        self.slots[Candidate::new(self.rules.shape().index(cell), digit).index()]
    }
}

/// The slots of those of some candidates that are not false at the root.
fn not_false(slots: &[Slot], candidates: impl Iterator<Item = Candidate>) -> Vec<Slot> {
    candidates.map(|it| slots[it.index()]).filter(|&slot| slot != FALSE).collect()
}

/// The locks of a need that hold two or more of the options `left`: the options outside each, and its victims.
fn locks_of(plan: &Plan, slots: &[Slot], need: usize, left: u32) -> Vec<(Vec<Slot>, Vec<Slot>)> {
    let mut found = Vec::new();
    for lowest in bits(left) {
        for lock in plan.locks(need, lowest) {
            // A lock is listed under several of its options, and wanted once.
            let inside = left & lock.options;
            if inside.count_ones() > 1 && inside.trailing_zeros() as usize == lowest {
                let outside = bits(left & !inside).map(|index| plan.option(need, index));
                found.push((
                    not_false(slots, outside),
                    not_false(slots, lock.victims.iter().copied()),
                ));
            }
        }
    }
    found
}

impl Locks {
    /// Those of one size go together, so that the processor can foresee where each loop ends.
    pub fn new(mut locks: Vec<(Vec<Slot>, Vec<Slot>)>) -> Locks {
        locks.retain(|(_, victims)| !victims.is_empty());
        locks.sort_by_key(|(outside, victims)| (outside.len(), victims.len()));
        Locks {
            lengths: locks.iter().map(|(a, b)| (a.len() as u16, b.len() as u16)).collect(),
            slots: locks.into_iter().flat_map(|(a, b)| a.into_iter().chain(b)).collect(),
        }
    }
}
