//! The digits that occur in some solution, by one search that shares its lanes among all the
//! questions.
//!
//! It starts by listing the solutions. If they turn out to be many, each candidate not yet seen in
//! one gets a board of its own, and the boards of a candidate are dropped as soon as any solution
//! holds it.

use pearl_derivation::grid::Choices;

use super::network::{FALSE, Network, Slot};
use super::probe::assumptions;
use super::search::SlicedSearch;
use super::stack::{holds, remove_if};
use crate::budget::{Budget, GaveUp};

/// Solutions that put more digits than this in an average cell are sure to be too many to list.
const LOOSE: usize = 3;

impl SlicedSearch {
    /// For each cell, the digits that it holds in some solution. Those in `seen` are known already.
    pub fn candidates(
        mut self,
        mut seen: Vec<Choices>,
        budget: Budget,
    ) -> Result<Vec<Choices>, GaveUp> {
        let is_loose = seen.iter().map(|digits| digits.len()).sum::<usize>() > LOOSE * seen.len();
        let (mut nodes, mut solutions, mut is_listing) = (0, 0, true);
        while let Some(round) = self.next() {
            nodes += round.nodes as u64;
            if nodes > budget.most() {
                return Err(GaveUp { visited: budget.most() });
            }
            solutions += round.solutions.len();
            for solution in &round.solutions {
                for (digits, &digit) in seen.iter_mut().zip(solution) {
                    *digits = *digits | Choices::only(digit);
                }
            }
            if !is_listing {
                if !round.solutions.is_empty() {
                    self.drop_seen(&seen);
                }
                self.remove_refuted(&seen);
            } else if (is_loose || solutions >= self.settings.listed_solutions)
                && self.stack.len() > 0
            {
                (is_listing, self.may_restart) = (false, false);
                let is_unseen = |slot| is_unseen(&self.network, &seen, slot);
                self.stack = assumptions(&self.network, &self.root, &is_unseen);
            }
        }
        Ok(seen)
    }

    /// Drops the boards whose question has been answered.
    fn drop_seen(&mut self, seen: &[Choices]) {
        self.stack = self.stack.filtered(&|_, history| {
            history.assumed != FALSE && is_unseen(&self.network, seen, history.assumed)
        });
    }

    /// A candidate that is unseen and has no board left is false, which helps with the others.
    fn remove_refuted(&mut self, seen: &[Choices]) {
        let mut has_board = vec![false; 64 * self.root.len()];
        for history in &self.stack.histories {
            has_board[usize::from(history.assumed)] = true;
        }
        let before = self.root.clone();
        for slot in self.network.open_slots() {
            if holds(&before, slot) && !has_board[usize::from(slot)] {
                remove_if(&mut self.root, slot, is_unseen(&self.network, seen, slot));
            }
        }
        if self.root != before {
            self.stack.restrict(&self.root);
        }
    }
}

fn is_unseen(network: &Network, seen: &[Choices], slot: Slot) -> bool {
    let candidate = network.candidate(slot);
    !seen[candidate.cell()].contains(candidate.digit())
}
