//! The prune of the `groups` rung: whatever conflicts with every option of a need is false.
//!
//! With one option left, that is a naked or a hidden single. With a few, it is locked candidates.
//! The prune looks only at the needs that have changed, and changes its own board in place.

use pearl_derivation::grid::{Choices, Shape};

use super::board::Board;
use super::candidate::Candidate;
use super::plan::Plan;
use super::rules::Rules;
use super::watch::WatcherQueue;
use crate::bits::bits;

/// What is to blame for a board with no solution.
pub(super) enum Failure {
    /// The need with this number has no option left.
    Unmet(usize),
    /// The propagator with this number has left a cell no choice.
    Propagator(usize),
}

/// A bit for each cell of the largest grid.
type CellBits = [u64; Shape::MAX_SIDE * Shape::MAX_SIDE / 64];

/// The changes that are yet to be looked at. It is kept between nodes to save allocating.
pub(super) struct Agenda {
    /// A stack of the needs with at most one option. A need comes at most twice: with one option,
    /// and with none.
    singles: Box<[u32]>,
    /// The height of that stack.
    singles_len: usize,
    /// A bit for each need that has lost an option.
    changed_needs: Box<[u64]>,
    /// The cells whose watchers are yet to be woken.
    changed_cells: CellBits,
    /// The cells whose digit has been placed at this node.
    placed: CellBits,
    queue: WatcherQueue,
}

impl Agenda {
    pub fn new(rules: &Rules) -> Agenda {
        let needs = rules.plan().all_open.len();
        Agenda {
            singles: vec![0; 2 * needs + 1].into(),
            singles_len: 0,
            changed_needs: vec![0; needs.div_ceil(64)].into(),
            changed_cells: CellBits::default(),
            placed: CellBits::default(),
            queue: WatcherQueue::new(rules.watchers()),
        }
    }
}

/// One board, being pruned.
pub(super) struct Pruning<'a> {
    rules: &'a Rules,
    plan: &'a Plan,
    board: &'a mut Board,
    agenda: &'a mut Agenda,
}

impl<'a> Pruning<'a> {
    /// `board` is settled already, or is about to be [`start`](Pruning::start)ed.
    pub fn new(rules: &'a Rules, board: &'a mut Board, agenda: &'a mut Agenda) -> Pruning<'a> {
        agenda.singles_len = 0;
        agenda.changed_needs.fill(0);
        agenda.placed.fill(0);
        if !rules.watchers().is_empty() {
            agenda.changed_cells.fill(0);
            agenda.queue.clear();
        }
        Pruning { rules, plan: rules.plan(), board, agenda }
    }

    /// Takes a board with every option open down to these choices.
    pub fn start(&mut self, cells: &[Choices]) {
        self.agenda.queue.wake_all(self.rules.watchers());
        for need in 0..self.board.open.len() {
            self.schedule(need, self.board.open[need]);
        }
        for (cell, &choices) in cells.iter().enumerate() {
            for digit in self.plan.shape.digits() - choices {
                self.remove(Candidate::new(cell, digit));
            }
        }
    }

    /// Removes a candidate that the board holds from every need that it meets.
    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        for occurrence in &self.plan.occurrences[candidate.index()] {
            let need = occurrence.need as usize;
            let left = self.board.open[need] & !occurrence.bit;
            self.board.open[need] = left;
            self.schedule(need, left);
        }
    }

    /// Removes a refuted candidate, and the digits of its cell that neither the rules nor the board
    /// can tell from it: swapping the two would turn a solution with one into a solution with the other.
    pub(crate) fn remove_symmetric(&mut self, refuted: Candidate) {
        if !self.rules.treats_digits_alike() {
            return self.remove(refuted);
        }
        // The digits that are open in just the same cells.
        let mut symmetric = u32::MAX;
        for &open in &self.board.open[..self.plan.shape.area()] {
            symmetric &= if open & refuted.bit() != 0 { open } else { !open };
        }
        for digit in Choices::from_bits(symmetric) {
            self.remove(Candidate::new(refuted.cell(), digit));
        }
    }

    /// Puts a need that has these options `left` on the agenda.
    ///
    /// It always writes above the stack, and keeps that only for a single. A branch would be slower,
    /// since whether a need is down to one option is a coin toss to the processor.
    #[inline]
    fn schedule(&mut self, need: usize, left: u32) {
        let agenda = &mut *self.agenda;
        agenda.singles[agenda.singles_len] = need as u32;
        agenda.singles_len += usize::from(has_at_most_one(left));
        agenda.changed_needs[need / 64] |= 1 << (need % 64);
    }

    /// Removes those of some candidates that the board still holds.
    #[inline]
    fn remove_all(&mut self, candidates: &[Candidate]) {
        for &candidate in candidates {
            if self.board.holds(candidate) {
                self.remove(candidate);
            }
        }
    }

    /// Removes everything that conflicts with a true candidate.
    pub fn place(&mut self, candidate: Candidate) {
        let (word, bit) = (candidate.cell() / 64, 1 << (candidate.cell() % 64));
        if self.agenda.placed[word] & bit != 0 {
            return;
        }
        self.agenda.placed[word] |= bit;
        let plan = self.plan;
        for occurrence in &plan.occurrences[candidate.index()] {
            let need = occurrence.need as usize;
            for rival in bits(self.board.open[need] & !occurrence.bit) {
                self.remove(plan.option(need, rival));
            }
        }
        self.remove_all(&plan.other_conflicts[candidate.index()]);
    }

    /// Prunes to a fixed point, cheapest work first.
    pub fn settle(&mut self) -> Result<(), Failure> {
        loop {
            self.place_singles()?;
            if self.apply_locks() {
                continue;
            }
            if self.rules.watchers().is_empty() || !self.run_watchers()? {
                return Ok(());
            }
        }
    }

    fn place_singles(&mut self) -> Result<(), Failure> {
        while self.agenda.singles_len > 0 {
            self.agenda.singles_len -= 1;
            let need = self.agenda.singles[self.agenda.singles_len] as usize;
            let last = bits(self.board.open[need]).next().ok_or(Failure::Unmet(need))?;
            self.place(self.plan.option(need, last));
        }
        Ok(())
    }

    /// Applies the locks of the changed needs, until a single appears. True if there is more to do.
    fn apply_locks(&mut self) -> bool {
        let plan = self.plan;
        for word in 0..self.agenda.changed_needs.len() {
            let changed = std::mem::take(&mut self.agenda.changed_needs[word]);
            // The first needs are the cells. `run_watchers` masks off any others.
            if let Some(cells) = self.agenda.changed_cells.get_mut(word) {
                *cells |= changed;
            }
            for bit in bits(changed) {
                let need = word * 64 + bit;
                let left = self.board.open[need];
                if has_at_most_one(left) {
                    continue;
                }
                for lock in plan.locks(need, left.trailing_zeros() as usize) {
                    if left & !lock.options == 0 {
                        self.remove_all(&lock.eliminations);
                    }
                }
            }
            if self.agenda.singles_len > 0 {
                return true;
            }
        }
        self.agenda.changed_needs.iter().any(|&word| word != 0)
    }

    /// Wakes the watchers of the changed cells, and runs them. True if any removed something.
    #[inline(never)]
    fn run_watchers(&mut self) -> Result<bool, Failure> {
        let (watchers, area) = (self.rules.watchers(), self.plan.shape.area());
        for word in 0..area.div_ceil(64) {
            let cells = u64::MAX >> (64 - (area - word * 64).min(64));
            for bit in bits(std::mem::take(&mut self.agenda.changed_cells[word]) & cells) {
                let cell = word * 64 + bit;
                self.agenda.queue.wake(watchers, cell, self.board.open[cell]);
            }
        }
        if self.run_propagators()? {
            return Ok(true);
        }
        let unlisted = self.agenda.queue.take_unlisted();
        if unlisted.is_empty() {
            return Ok(false);
        }
        let refused = watchers.refused(&unlisted, self.board);
        self.remove_all(&refused);
        Ok(!refused.is_empty())
    }

    /// True if a propagator removed something. It stops at a single, which is cheaper to follow up.
    fn run_propagators(&mut self) -> Result<bool, Failure> {
        let (watchers, mut removed) = (self.rules.watchers(), false);
        while let Some(number) = self.agenda.queue.pop_propagator() {
            let watcher = &watchers.propagators[number];
            let left = watcher.narrowed(self.board).ok_or(Failure::Propagator(number))?;
            for (&cell, left) in watcher.cells.iter().zip(left) {
                for digit in self.board.choices(cell) - left {
                    self.remove(Candidate::new(cell, digit));
                    removed = true;
                }
            }
            if self.agenda.singles_len > 0 {
                break;
            }
        }
        Ok(removed)
    }
}

#[inline]
fn has_at_most_one(options: u32) -> bool {
    options & options.wrapping_sub(1) == 0
}
