//! The constraint network of one search: the rules' tables, cut down to the candidates that are open
//! at its root.
//!
//! A sweep goes through every table whatever the boards hold, so whatever the root has settled is
//! left out. The open candidates are numbered densely, as *slots*, and a board is a bit for each
//! slot.

use std::ops::Range;

use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::weights::BlameWeights;
use crate::bits::bits;
use crate::engine::board::Board;
use crate::engine::candidate::Candidate;
use crate::engine::rules::Rules;
use crate::lists::Lists;

/// The number of a candidate among those that are open at the root, from [`FIRST_OPEN`].
pub(super) type Slot = u16;

/// Stands for each candidate that is false at the root.
pub(super) const FALSE: Slot = 0;

/// Stands for each candidate that is true at the root. A board that lacks it has failed.
pub(super) const TRUE: Slot = 1;

const FIRST_OPEN: Slot = 2;

pub(super) struct Network {
    pub rules: Rules,
    /// `None` if the search fails there.
    root: Option<Board>,
    /// The lowest choice of each cell at the root, which for a fixed cell is its digit.
    lowest: Vec<Digit>,
    /// The candidate in each slot from [`FIRST_OPEN`] on.
    candidates: Vec<Candidate>,
    /// The slot of each candidate.
    slots: Vec<Slot>,
    /// The options of each need that is open. Those needs are numbered afresh too.
    pub needs: Lists<Slot>,
    /// How many of those are the needs of cells. They come first.
    pub open_cells: usize,
    /// For each cell, its need if it is open.
    pub need_of: Vec<Option<usize>>,
    /// In each list a slot, and then the slots that conflict with it and share no need with it.
    pub conflicts: Lists<Slot>,
    pub locks: Locks,
    /// Whether any clue is an equation.
    pub has_sums: bool,
    pub weights: BlameWeights,
}

/// Locked candidates: where none of the `guards` is open, all the `eliminations` are false.
pub(super) struct SlotLock {
    pub guards: Vec<Slot>,
    pub eliminations: Vec<Slot>,
}

/// Many [`SlotLock`]s, laid end to end.
#[derive(Default)]
pub(super) struct Locks {
    /// For each, the numbers of its guards and of its eliminations.
    pub lengths: Vec<(u16, u16)>,
    pub slots: Vec<Slot>,
}

impl Network {
    pub fn new(rules: &Rules, root: Option<Board>) -> Network {
        let area = rules.shape().area();
        let has_sums = rules.watchers().facts().iter().flatten().any(|fact| fact.linear.is_some());
        let mut network = Network {
            rules: rules.clone(),
            root: None,
            lowest: Vec::new(),
            candidates: Vec::new(),
            slots: vec![FALSE; area * Shape::MAX_SIDE],
            needs: Lists::new(),
            open_cells: 0,
            need_of: vec![None; area],
            conflicts: Lists::new(),
            locks: Locks::default(),
            has_sums,
            weights: if has_sums { BlameWeights::FOR_SUMS } else { BlameWeights::FOR_LINES },
        };
        if let Some(root) = root {
            network.number_candidates(&root);
            network.add_needs(&root);
            network.add_conflicts();
            network.lowest = root.digits(area);
            network.root = Some(root);
        }
        network
    }

    fn number_candidates(&mut self, root: &Board) {
        for cell in 0..self.rules.shape().area() {
            if let Some(digit) = root.choices(cell).single() {
                self.slots[Candidate::new(cell, digit).index()] = TRUE;
                continue;
            }
            self.need_of[cell] = Some(self.open_cells);
            self.open_cells += 1;
            for candidate in root.options(self.rules.plan(), cell) {
                self.slots[candidate.index()] = self.open_slots().end;
                self.candidates.push(candidate);
            }
        }
    }

    /// Adds the open needs, and those of their locks that have two or more open options.
    fn add_needs(&mut self, root: &Board) {
        let (plan, mut locks) = (self.rules.plan(), Vec::new());
        for (need, &open) in root.open.iter().enumerate() {
            if open.count_ones() <= 1 {
                continue;
            }
            self.needs.push(self.option_slots(need, open));
            for lowest in bits(open) {
                for lock in plan.locks(need, lowest) {
                    // A lock is listed under several of its options, and wanted once.
                    let inside = open & lock.options;
                    if inside.count_ones() > 1 && inside.trailing_zeros() as usize == lowest {
                        let guards = self.option_slots(need, open & !inside);
                        let eliminations = self.slots_of(&lock.eliminations);
                        locks.push(SlotLock { guards, eliminations });
                    }
                }
            }
        }
        self.locks = Locks::new(locks);
    }

    fn add_conflicts(&mut self) {
        let mut lists = Vec::new();
        for (slot, candidate) in self.open_slots().zip(&self.candidates) {
            let mut list = self.slots_of(&self.rules.plan().other_conflicts[candidate.index()]);
            if !list.is_empty() {
                list.insert(0, slot);
                lists.push(list);
            }
        }
        // Lists of one length go together, as locks do.
        lists.sort_by_cached_key(|list| list.len() as u64);
        self.conflicts = lists.into_iter().collect();
    }

    /// The slots of some open options of one of the plan's needs.
    fn option_slots(&self, need: usize, options: u32) -> Vec<Slot> {
        bits(options)
            .map(|index| self.slots[self.rules.plan().option(need, index).index()])
            .collect()
    }

    /// The slots of those of some candidates that are not false at the root.
    fn slots_of(&self, candidates: &[Candidate]) -> Vec<Slot> {
        let slots = candidates.iter().map(|candidate| self.slots[candidate.index()]);
        slots.filter(|&slot| slot != FALSE).collect()
    }

    /// The words that a board takes, at a bit a slot.
    pub fn words(&self) -> usize {
        usize::from(self.open_slots().end).div_ceil(64)
    }

    pub(crate) fn open_slots(&self) -> Range<Slot> {
        FIRST_OPEN..FIRST_OPEN + self.candidates.len() as Slot
    }

    /// The candidate in an open slot.
    pub fn candidate(&self, slot: Slot) -> Candidate {
        self.candidates[usize::from(slot - FIRST_OPEN)]
    }

    pub fn slot(&self, cell: Cell, digit: Digit) -> Slot {
        self.slots[Candidate::new(self.rules.shape().index(cell), digit).index()]
    }

    /// The choices of a cell at the root.
    pub fn choices(&self, cell: Cell) -> Choices {
        let index = self.rules.shape().index(cell);
        self.root.as_ref().map_or(Choices::NONE, |root| root.choices(index))
    }

    /// The root, at a bit a slot. If the search fails there, it has none.
    pub(crate) fn root_board(&self) -> Vec<u64> {
        let mut board = vec![0; self.words()];
        if self.root.is_some() {
            for slot in TRUE..self.open_slots().end {
                board[usize::from(slot / 64)] |= 1 << (slot % 64);
            }
        }
        board
    }

    /// The digits of a solved board.
    pub fn digits(&self, board: &[u64]) -> Vec<Digit> {
        let mut digits = self.lowest.clone();
        for (index, &word) in board.iter().enumerate() {
            for slot in bits(word).map(|bit| (64 * index + bit) as Slot) {
                if slot >= FIRST_OPEN {
                    let candidate = self.candidate(slot);
                    digits[candidate.cell()] = candidate.digit();
                }
            }
        }
        digits
    }
}

impl Locks {
    pub fn new(mut locks: Vec<SlotLock>) -> Locks {
        locks.retain(|lock| !lock.eliminations.is_empty());
        // Locks of one size go together, so that the processor can foresee where each loop ends.
        locks.sort_by_cached_key(|lock| {
            (lock.guards.len() as u64) << 32 | lock.eliminations.len() as u64
        });
        let mut all = Locks::default();
        for SlotLock { guards, eliminations } in &locks {
            all.lengths.push((guards.len() as u16, eliminations.len() as u16));
            all.slots.extend_from_slice(guards);
            all.slots.extend_from_slice(eliminations);
        }
        all
    }
}
