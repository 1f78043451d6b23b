//! The digits that occur in some solution, by one search that shares its lanes among all the questions.

use pearl_derivation::grid::Choices;

use super::circuit::{FALSE, Slot};
use super::pool::{holds, remove_if};
use super::search::Search;
use crate::budget::{Budget, GaveUp};

/// Up to this many solutions, it is quickest to list them all.
const LISTED: usize = 5000;

impl Search {
    /// For each cell, the digits that it holds in some solution, of which it has `seen` some.
    ///
    /// If the solutions are many, each candidate not yet seen in one gets a board of its own, and the
    /// boards of a candidate are dropped as soon as any solution holds it.
    pub fn candidates(
        mut self,
        mut seen: Vec<Choices>,
        budget: Budget,
    ) -> Result<Vec<Choices>, GaveUp> {
        let (mut spent, mut listed) = (0, 0);
        // Solutions that differ in many cells are too many to list.
        let is_loose = seen.iter().map(|it| it.len()).sum::<usize>() > 3 * seen.len();
        let most = if is_loose || self.is_hasty { 1 } else { LISTED };
        while let Some(round) = self.next() {
            spent += round.nodes as u64;
            if spent > budget.most() {
                return Err(GaveUp { visited: budget.most() });
            }
            for solution in &round.solutions {
                seen.iter_mut()
                    .zip(solution)
                    .for_each(|(it, &digit)| *it = *it | Choices::only(digit));
            }
            let circuit = self.circuit.clone();
            let is_unseen = |slot: Slot| {
                let candidate = circuit.candidate(slot);
                !seen[candidate.cell()].contains(candidate.digit())
            };
            if listed >= most {
                self.drop_answered(&is_unseen, !round.solutions.is_empty());
            } else if (is_loose || listed + round.solutions.len() >= most) && self.pool.len() > 0 {
                (self.may_restart, listed) = (false, most);
                self.pool = self.suppositions(&self.root, &is_unseen);
            }
            listed += round.solutions.len();
        }
        Ok(seen)
    }

    /// A candidate that is unseen and has no board left is false, which helps with the others.
    fn drop_answered(&mut self, is_unseen: &dyn Fn(Slot) -> bool, has_news: bool) {
        if has_news {
            self.pool = self.pool.those(&|_, note| note.aim != FALSE && is_unseen(note.aim));
        }
        let mut is_asked = vec![false; 64 * self.root.len()];
        self.pool.notes.iter().for_each(|note| is_asked[usize::from(note.aim)] = true);
        let before = self.root.clone();
        for slot in self.circuit.slots().filter(|&slot| holds(&before, slot)) {
            remove_if(&mut self.root, slot, !is_asked[usize::from(slot)] && is_unseen(slot));
        }
        if self.root != before {
            self.pool.restrict(&self.root);
        }
    }
}
