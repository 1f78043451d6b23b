//! A clue's diagram, tied to the slots of a circuit.

use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit};

use super::circuit::{Circuit, FALSE, Locks, Slot};
use crate::bits::bits;
use crate::rules::Prepared;
use crate::rules::prunes::{Diagram, Linear};

/// The most moves for a large diagram that keeps digits from repeating.
pub(super) const ROOMY: usize = 30_000;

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

/// Cells outside a clue that see the same two or more of its cells.
struct Onlookers {
    /// A bit for each cell of the clue that they do not see.
    unseen: u32,
    cells: Vec<Cell>,
}

impl Circuit {
    pub fn reader_of(&self, fact: &Prepared) -> Reader {
        let known = fact.diagram().map(|it| self.reader(&fact.machine.cells, it.clone()));
        let long = || self.reader_of_equation(fact.linear.as_ref()?, ROOMY, usize::MAX);
        known.or_else(long).expect("only an equation has no diagram, and there is no limit")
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

    /// Pointing, for a cage: if it must hold a 7, and cannot in the cells that some onlookers do not
    /// see, then none of those onlookers is a 7.
    fn pointers(&self, cells: &[Cell], ends: &[Choices]) -> Vec<(Vec<usize>, Locks)> {
        let used = ends.iter().fold(Choices::NONE, |all, &end| all | end);
        if used.is_empty() || cells.len() >= self.rules.shape().side() {
            return Vec::new();
        }
        let onlookers = self.onlookers(cells);
        let pointer = |digit: Digit| {
            let slot = |cell: Cell| Some(self.slot(cell, digit)).filter(|&it| it != FALSE);
            let lock = |onlookers: &Onlookers| {
                let unseen = bits(onlookers.unseen).filter_map(|at| slot(cells[at]));
                (unseen.collect(), onlookers.cells.iter().copied().filter_map(slot).collect())
            };
            let ends_without = ends.iter().positions(|end| !end.contains(digit));
            (ends_without.collect(), Locks::new(onlookers.iter().map(lock).collect()))
        };
        used.into_iter().map(pointer).collect()
    }

    fn onlookers(&self, cells: &[Cell]) -> Vec<Onlookers> {
        let unseen_by = |other| -> u32 {
            let places = cells.iter().positions(|&cell| !self.rules.sight().differ(cell, other));
            places.map(|at| 1 << at).sum()
        };
        let sees_two = |&(unseen, _): &(u32, Cell)| unseen.count_ones() as usize + 2 <= cells.len();
        let others = self.rules.shape().cells().filter(|it| !cells.contains(it));
        let others = others.map(|it| (unseen_by(it), it)).filter(sees_two).sorted().collect_vec();
        let together = |run: &[(u32, Cell)]| Onlookers {
            unseen: run[0].0,
            cells: run.iter().map(|it| it.1).collect(),
        };
        others.chunk_by(|a, b| a.0 == b.0).map(together).collect()
    }
}
