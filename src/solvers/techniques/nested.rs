//! An assumption inside an assumption, as deep as is needed and no deeper.
//!
//! At some depth every false candidate fails, so this is never stuck on a puzzle with one solution. It
//! would never end on a true candidate, so it acts only once the solver has said which those are. That
//! only steers the search: the reason that it gives stands on its own.

use std::mem::take;

use super::bitset::{has, members, unite};
use super::forcing::{ExtraRating, Trials, add_shortest_first};
use super::found::{Flow, Found};
use super::lists::sort_by_key;
use super::proof::refutation;
use super::trial::{Trial, TrialRunner};
use crate::outcome::Outcome;

/// Of this many refutations, the shortest is given first. Each is dear, so few are compared.
const COMPARED: usize = 2;

/// Its methods give `None` once the budget or the work has run out.
struct NestedSearch<'a> {
    runner: &'a TrialRunner<'a>,
    /// How many more assumptions may be tried.
    budget: u64,
}

impl NestedSearch<'_> {
    /// Assumes `candidate`, with up to `depth` assumptions in force inside that.
    fn assume(&mut self, outer: &Trial, candidate: usize, depth: usize) -> Option<Trial> {
        self.budget = self.budget.checked_sub(1).filter(|_| !self.runner.graph.meter.is_spent())?;
        let mut trial = self.runner.assume(outer, candidate);
        let mut inner = 0;
        while inner < depth && !trial.has_failed() {
            inner = if self.remove_failing(&mut trial, inner)? { 0 } else { inner + 1 };
        }
        Some(trial)
    }

    /// Removes the candidates that fail with `depth` more assumptions, and says whether any did. After
    /// one that took any, it stops, for the rest may now take fewer.
    fn remove_failing(&mut self, trial: &mut Trial, depth: usize) -> Option<bool> {
        let needs_of = &self.runner.graph.needs_of;
        // To remove one of two options is to place the other, so those come first.
        let fewest_options = |&candidate: &usize| {
            let counts = needs_of[candidate].iter().map(|&need| trial.option_counts[need]);
            usize::from(counts.min().unwrap_or(0))
        };
        let mut order: Vec<usize> = members(&trial.alive).collect();
        sort_by_key(&mut order, &fewest_options);
        // What a trial places without failing cannot fail itself, until something changes.
        let (mut safe, mut changed) = (trial.placed.clone(), false);
        for candidate in order {
            if !has(&trial.alive, candidate) || has(&safe, candidate) {
                continue;
            }
            let inner = self.assume(trial, candidate, depth)?;
            if !inner.has_failed() {
                unite(&mut safe, &inner.placed);
                continue;
            }
            self.runner.deny(trial, candidate, inner);
            unite(&mut safe, &trial.placed);
            changed = true;
            if depth > 0 || trial.has_failed() {
                break;
            }
        }
        Some(changed)
    }
}

/// The false candidates whose own trials do not fail, or none unless there is just one solution.
pub(super) fn unrefuted(trials: &Trials) -> Vec<usize> {
    let (graph, mut numbers) = (trials.runner.graph, vec![]);
    let Outcome::Unique(solution) = graph.position.outcome() else { return vec![] };
    for (number, &(cell, digit)) in graph.candidates.iter().enumerate() {
        let is_false = solution[graph.position.shape().index(cell)] != digit;
        if is_false && !trials.of_candidate[number].has_failed() {
            numbers.push(number);
        }
    }
    // The fewer candidates a trial leaves, the nearer it is to failing.
    sort_by_key(&mut numbers, &|&number| graph.len() - trials.of_candidate[number].removed.len());
    numbers
}

/// The refutations of those candidates, at the least depth that has any, until the budget runs out.
pub(super) fn refutations(trials: &Trials, extra: ExtraRating, found: &mut Found) -> Flow {
    let (runner, targets) = (&trials.runner, unrefuted(trials));
    let mut search = NestedSearch { runner, budget: runner.graph.position.budget.most() };
    let (mut batch, mut depth, mut has_refuted) = (vec![], 0, false);
    while !has_refuted && !targets.is_empty() {
        depth += 1;
        for &target in &targets {
            let Some(trial) = search.assume(&trials.root, target, depth) else {
                return add_shortest_first(batch, extra, found);
            };
            if trial.has_failed() {
                batch.push(refutation(runner, &trial));
                has_refuted = true;
            }
            if batch.len() == COMPARED {
                add_shortest_first(take(&mut batch), extra, found)?;
            }
        }
    }
    add_shortest_first(batch, extra, found)
}
