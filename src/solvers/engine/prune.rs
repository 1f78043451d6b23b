//! The prune of the `groups` rung: whatever conflicts with every option of a need is false.
//!
//! With one option left, that is a naked or a hidden single. With a few, it is locked candidates.
//! The prune looks only at the needs that have changed, and changes its own board in place.

use pearl_derivation::grid::Choices;

use super::board::Board;
use super::plan::{Candidate, Plan};
use super::rules::Rules;
use super::watch::Awake;
use crate::bits::bits;

/// What is to blame for a board with no solution.
pub(super) enum Failure {
    /// The need with this number has no option left.
    Unmet(usize),
    /// The propagator with this number has left a cell no choice.
    Propagator(usize),
}

/// The needs that have changed and are yet to be looked at. Kept between nodes to save allocating.
pub(super) struct Agenda {
    /// A stack of those with at most one option. A need comes at most twice: with one, and with none.
    urgent: Box<[u32]>,
    height: usize,
    /// A bit for each need that has lost an option.
    changed: Box<[u64]>,
    /// A bit for each cell whose digit has been placed at this node.
    placed: [u64; 16],
    /// A bit for each cell whose watchers are yet to be woken.
    stirred: [u64; 16],
    awake: Awake,
}

impl Agenda {
    pub fn new(rules: &Rules) -> Agenda {
        let needs = rules.plan().all_open.len();
        Agenda {
            urgent: vec![0; 2 * needs + 1].into(),
            height: 0,
            changed: vec![0; needs.div_ceil(64)].into(),
            placed: [0; 16],
            stirred: [0; 16],
            awake: Awake::new(rules.watchers()),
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
        agenda.height = 0;
        agenda.changed.fill(0);
        agenda.placed.fill(0);
        if !rules.watchers().is_empty() {
            agenda.stirred.fill(0);
            agenda.awake.rest();
        }
        Pruning { rules, plan: rules.plan(), board, agenda }
    }

    /// Takes a board with every option open down to these choices.
    pub fn start(&mut self, cells: &[Choices]) {
        self.wake_all();
        for need in 0..self.board.open.len() {
            self.note(need, self.board.open[need]);
        }
        for (cell, &choices) in cells.iter().enumerate() {
            for digit in self.plan.shape.digits() - choices {
                self.remove(Candidate::new(cell, digit));
            }
        }
    }

    pub fn wake_all(&mut self) {
        self.agenda.awake.wake_all(self.rules.watchers());
    }

    /// Removes a candidate that the board holds from every need that it meets.
    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        for home in &self.plan.homes[candidate.index()] {
            let need = home.need as usize;
            let left = self.board.open[need] & !home.bit;
            self.board.open[need] = left;
            self.note(need, left);
        }
    }

    /// Removes a refuted candidate, and the digits of its cell that neither the rules nor the board
    /// can tell from it: swapping the two would turn a solution with one into a solution with the other.
    pub fn remove_with_twins(&mut self, refuted: Candidate) {
        let cells = &self.board.open[..self.plan.shape.area()];
        let alike = |&open: &u32| if open & refuted.bit() != 0 { open } else { !open };
        let twins = match self.rules.treats_digits_alike() {
            true => cells.iter().map(alike).fold(u32::MAX, |all, one| all & one),
            false => refuted.bit(),
        };
        for digit in Choices::from_bits(twins) {
            self.remove(Candidate::new(refuted.cell(), digit));
        }
    }

    /// Without a branch: whether a need is down to one option is a coin toss to the processor.
    #[inline]
    fn note(&mut self, need: usize, left: u32) {
        let agenda = &mut *self.agenda;
        agenda.urgent[agenda.height] = need as u32;
        agenda.height += usize::from(left & left.wrapping_sub(1) == 0);
        agenda.changed[need / 64] |= 1 << (need % 64);
    }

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
        for home in &plan.homes[candidate.index()] {
            let need = home.need as usize;
            for rival in bits(self.board.open[need] & !home.bit) {
                self.remove(plan.option(need, rival));
            }
        }
        self.remove_all(&plan.enemies[candidate.index()]);
    }

    /// Prunes to a fixed point, cheapest work first.
    pub fn settle(&mut self) -> Result<(), Failure> {
        loop {
            self.singles()?;
            if !self.locks() && (self.rules.watchers().is_empty() || !self.watchers()?) {
                return Ok(());
            }
        }
    }

    fn singles(&mut self) -> Result<(), Failure> {
        while self.agenda.height > 0 {
            self.agenda.height -= 1;
            let need = self.agenda.urgent[self.agenda.height] as usize;
            let last = bits(self.board.open[need]).next().ok_or(Failure::Unmet(need))?;
            self.place(self.plan.option(need, last));
        }
        Ok(())
    }

    /// Applies the locks of the changed needs. True if there is more to do.
    fn locks(&mut self) -> bool {
        let plan = self.plan;
        for word in 0..self.agenda.changed.len() {
            let changed = std::mem::take(&mut self.agenda.changed[word]);
            if let Some(stirred) = self.agenda.stirred.get_mut(word) {
                *stirred |= changed;
            }
            for bit in bits(changed) {
                let need = word * 64 + bit;
                let left = self.board.open[need];
                if left & left.wrapping_sub(1) == 0 {
                    continue;
                }
                for lock in plan.locks(need, left.trailing_zeros() as usize) {
                    if left & !lock.options == 0 {
                        self.remove_all(&lock.victims);
                    }
                }
            }
            if self.agenda.height > 0 {
                return true;
            }
        }
        self.agenda.changed.iter().any(|&word| word != 0)
    }

    /// Runs the watchers that are awake until one fixes something. True if any removed something.
    #[inline(never)]
    fn watchers(&mut self) -> Result<bool, Failure> {
        let (watchers, area) = (self.rules.watchers(), self.plan.shape.area());
        for word in 0..area.div_ceil(64) {
            let cells = u64::MAX >> (64 - (area - word * 64).min(64));
            for bit in bits(std::mem::take(&mut self.agenda.stirred[word]) & cells) {
                let cell = word * 64 + bit;
                self.agenda.awake.notice(watchers, cell, self.board.open[cell]);
            }
        }
        if self.propagators()? {
            return Ok(true);
        }
        let checks = self.agenda.awake.take_checks();
        if checks.is_empty() {
            return Ok(false);
        }
        let refused = watchers.refused(&checks, self.board, |_| true);
        self.remove_all(&refused);
        Ok(!refused.is_empty())
    }

    fn propagators(&mut self) -> Result<bool, Failure> {
        let (watchers, mut removed) = (self.rules.watchers(), false);
        while let Some(number) = self.agenda.awake.next_propagator() {
            let watcher = &watchers.propagators[number];
            let left = watcher.narrowed(self.board).ok_or(Failure::Propagator(number))?;
            for (&cell, left) in watcher.cells.iter().zip(left) {
                for digit in self.board.choices(cell) - left {
                    self.remove(Candidate::new(cell, digit));
                    removed = true;
                }
            }
            if self.agenda.height > 0 {
                break;
            }
        }
        Ok(removed)
    }
}
