//! The rules, rewritten for just the candidates that are open at the root of a search.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::temper::Temper;
use crate::engine::board::Board;
use crate::engine::plan::Candidate;
use crate::engine::rules::Rules;
use crate::grid::{Cell, Choices, Digit, bits};
use crate::packed::Lists;
use crate::rules::Prepared;
use crate::rules::prunes::{Diagram, Linear};

/// The number of a candidate among those that are open at the root, from 2.
pub(super) type Slot = u16;

/// Stands for each candidate that is false at the root.
pub(super) const FALSE: Slot = 0;

/// Stands for each candidate that is true at the root. A board that lacks it has failed.
pub(super) const TRUE: Slot = 1;

/// The most moves for a large diagram that keeps digits from repeating.
pub(super) const ROOMY: usize = 30_000;

/// The most moves for the diagram of a clue. An equation that needs more is left to the plain search.
const MOST: usize = 1 << 20;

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
    need_of: Vec<Option<usize>>,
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

/// A diagram, and where its steps are found.
pub(super) struct Reader {
    pub diagram: Arc<Diagram>,
    /// For each step.
    pub slots: Vec<Slot>,
    /// The slots of its cells that no step takes.
    pub unread: Vec<Slot>,
    /// The needs of its open cells, which share the blame when it fails.
    pub needs: Vec<usize>,
    /// For some digits: the ends that do without it, and locks that hold if none of those is reached.
    pub pointers: Vec<(Vec<usize>, Locks)>,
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
        let live = |all: &mut dyn Iterator<Item = Candidate>| -> Vec<Slot> {
            all.map(|it| slots[it.index()]).filter(|&slot| slot != FALSE).collect()
        };
        let mut locks = Vec::new();
        for (need, lowest) in open.iter().flat_map(|&it| bits(left[it]).map(move |at| (it, at))) {
            // A lock is listed under several of its options, and wanted once.
            let is_first =
                |options: u32| (left[need] & options).trailing_zeros() as usize == lowest;
            for lock in plan.locks(need, lowest).iter().filter(|it| is_first(it.options)) {
                let mut outside = bits(left[need] & !lock.options).map(|it| plan.option(need, it));
                if (left[need] & lock.options).count_ones() > 1 {
                    locks.push((live(&mut outside), live(&mut lock.victims.iter().copied())));
                }
            }
        }
        let foes =
            |it: &Candidate| live(&mut [*it].iter().chain(&plan.enemies[it.index()]).copied());
        let enemies = candidates.iter().map(foes).filter(|it| it.len() > 1);
        let has_sums = rules.watchers().facts().iter().flatten().any(|it| it.linear.is_some());
        Circuit {
            needs: open.iter().map(|&need| live(&mut options(need))).collect(),
            need_of: (0..area).map(|cell| open.binary_search(&cell).ok()).collect(),
            enemies: enemies.sorted_by_key(Vec::len).collect(),
            locks: Locks::new(locks),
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

    fn slot(&self, cell: Cell, digit: Digit) -> Slot {
        self.slots[Candidate::new(self.rules.shape().index(cell), digit).index()]
    }

    pub fn reader_of(&self, fact: &Prepared) -> Option<Reader> {
        match (fact.diagram(), &fact.linear) {
            (Some(diagram), _) => Some(self.reader(&fact.machine.cells, diagram.clone())),
            (None, linear) => self.reader_of_equation(linear.as_ref()?, ROOMY, MOST),
        }
    }

    /// The limits are those of [`Machine::diagram`](crate::rules::prunes::Machine::diagram).
    pub fn reader_of_equation(&self, linear: &Linear, roomy: usize, most: usize) -> Option<Reader> {
        let choices = |cell| self.choices(cell);
        let machine =
            linear.machine(&linear.runs(&|a, b| self.rules.sight().differ(a, b)), &choices);
        Some(self.reader(&machine.cells, Arc::new(machine.diagram(&choices, roomy, most)?)))
    }

    pub fn reader(&self, cells: &[Cell], diagram: Arc<Diagram>) -> Reader {
        let mut unread = cells.iter().map(|&cell| self.choices(cell)).collect_vec();
        diagram
            .steps
            .iter()
            .for_each(|&(at, digit)| unread[at] = unread[at] - Choices::only(digit));
        let slots =
            |(&cell, left): (&Cell, Choices)| left.into_iter().map(move |it| self.slot(cell, it));
        Reader {
            slots: diagram.steps.iter().map(|&(at, digit)| self.slot(cells[at], digit)).collect(),
            unread: cells.iter().zip(unread).flat_map(slots).collect(),
            needs: cells
                .iter()
                .filter_map(|&it| self.need_of[self.rules.shape().index(it)])
                .collect(),
            pointers: self.pointers(cells, &diagram.ends),
            diagram,
        }
    }

    /// A digit that must be in a cage is false in any cell that sees all its places there.
    fn pointers(&self, cells: &[Cell], ends: &[Choices]) -> Vec<(Vec<usize>, Locks)> {
        let (shape, used) = (self.rules.shape(), ends.iter().fold(Choices::NONE, |a, &b| a | b));
        if used.is_empty() || cells.len() >= shape.side() {
            return Vec::new();
        }
        let unseen = |other| -> u32 {
            let places = cells.iter().positions(|&cell| !self.rules.sight().differ(cell, other));
            places.map(|at| 1 << at).sum()
        };
        let others = shape.cells().filter(|it| !cells.contains(it)).map(|it| (unseen(it), it));
        let others = others
            .filter(|it| it.0.count_ones() as usize + 2 <= cells.len())
            .sorted()
            .collect_vec();
        let pointer = |digit: Digit| {
            let live = |cell: Cell| Some(self.slot(cell, digit)).filter(|&it| it != FALSE);
            let lock = |alike: &[(u32, Cell)]| {
                let outside = bits(alike[0].0).filter_map(|at| live(cells[at]));
                (outside.collect(), alike.iter().filter_map(|it| live(it.1)).collect())
            };
            let locks = Locks::new(others.chunk_by(|a, b| a.0 == b.0).map(lock).collect());
            (ends.iter().positions(|end| !end.contains(digit)).collect(), locks)
        };
        used.into_iter().map(pointer).collect()
    }
}

impl Locks {
    /// Those of one size go together, so that the processor can foresee where each loop ends.
    fn new(mut locks: Vec<(Vec<Slot>, Vec<Slot>)>) -> Locks {
        locks.retain(|(_, victims)| !victims.is_empty());
        locks.sort_by_key(|(outside, victims)| (outside.len(), victims.len()));
        Locks {
            lengths: locks.iter().map(|(a, b)| (a.len() as u16, b.len() as u16)).collect(),
            slots: locks.into_iter().flat_map(|(a, b)| a.into_iter().chain(b)).collect(),
        }
    }
}
