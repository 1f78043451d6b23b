//! Supposing each candidate of the root in a lane of its own, and dropping those that fail.

use super::circuit::Slot;
use super::pool::{Note, Pool, holds, remove_if};
use super::search::Search;
use super::slice::LANES;

/// The sweeps that a supposition gets.
const SWEEPS: usize = 4;

/// The most times that the root is probed in a row. Each time costs about as much as eight rounds.
const PROBES: u64 = 8;

impl Search {
    /// `board` once for each of its candidates that `is_wanted`, with that one placed and as its aim.
    pub(super) fn suppositions(&self, board: &[u64], is_wanted: &dyn Fn(Slot) -> bool) -> Pool {
        let mut pool = Pool::new(board.len());
        for options in self.circuit.needs.iter().take(self.circuit.open_cells) {
            for &aim in options.iter().filter(|&&aim| holds(board, aim) && is_wanted(aim)) {
                let supposed = pool.push(board, Note { aim, ..Note::NONE });
                options.iter().for_each(|&other| remove_if(supposed, other, other != aim));
            }
        }
        pool
    }

    /// The root without the candidates whose suppositions fail.
    fn probed(&mut self) -> Vec<u64> {
        let (mut root, mut waiting) = (self.root.clone(), self.suppositions(&self.root, &|_| true));
        while waiting.len() > 0 {
            let from = waiting.len().saturating_sub(LANES);
            self.boards.load(&waiting, from);
            (0..SWEEPS).for_each(|_| self.boards.sweep(&self.circuit, &self.readers));
            for (lane, note) in waiting.notes[from..].iter().enumerate() {
                remove_if(&mut root, note.aim, !self.boards.alive.has(lane));
            }
            waiting.truncate(from);
        }
        root
    }

    /// These failures say little about where the search should split, so they bring no blame.
    pub(super) fn probe_root(&mut self) {
        let failures = self.boards.failures.clone();
        for _ in 0..PROBES.min(1 + self.rounds / 16) {
            let probed = self.probed();
            if probed == std::mem::replace(&mut self.root, probed.clone()) {
                break;
            }
        }
        self.pool.restrict(&self.root);
        self.boards.failures = failures;
    }
}
