//! An assumption inside an assumption, as deep as is needed and no deeper.
//!
//! At some depth every false candidate fails, so this is never stuck on a puzzle with one solution. It
//! would never end on a true candidate, so it acts only once the solver has said which those are. That
//! only steers the search: the reason that it gives stands on its own.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Inference;
use super::forcing::{Trials, length, refutation};
use super::sets::{has, members, unite};
use super::trial::{Bench, Trial};

/// Of this many refutations, the shortest is given first.
const COMPARED: usize = 2;

struct Search<'a> {
    bench: &'a Bench<'a>,
    /// How many more assumptions may be tried.
    budget: u64,
}

impl Search<'_> {
    /// Assumes `candidate`, with up to `inner` assumptions in force inside that. `None` is no budget.
    fn suppose(&mut self, outer: &Trial, candidate: usize, inner: usize) -> Option<Trial> {
        self.budget = self.budget.checked_sub(1)?;
        let mut trial = self.bench.suppose(outer, candidate);
        let mut depth = 0;
        while depth < inner && trial.unmet.is_none() {
            depth = if self.sweep(&mut trial, depth)? { 0 } else { depth + 1 };
        }
        Some(trial)
    }

    /// Removes the candidates that fail with `inner` more assumptions, and says whether any did. After
    /// one that took any, it stops, for the rest may now take fewer.
    fn sweep(&mut self, trial: &mut Trial, inner: usize) -> Option<bool> {
        let homes = &self.bench.graph.homes;
        // To remove one of two options is to place the other, so those come first.
        let tightness = |&it: &usize| homes[it].iter().map(|&need| trial.left[need]).min();
        let order = members(&trial.alive).sorted_by_cached_key(tightness);
        // What a trial places without failing cannot fail itself, until something changes.
        let (mut safe, mut changed) = (trial.placed.clone(), false);
        for candidate in order {
            if has(&trial.alive, candidate) && !has(&safe, candidate) {
                let tried = self.suppose(trial, candidate, inner)?;
                if tried.unmet.is_none() {
                    unite(&mut safe, &tried.placed);
                    continue;
                }
                self.bench.deny(trial, candidate, tried);
                unite(&mut safe, &trial.placed);
                changed = true;
                if inner > 0 || trial.unmet.is_some() {
                    break;
                }
            }
        }
        Some(changed)
    }
}

/// The false candidates that do not fail at once, or none unless there is just one solution.
pub(super) fn stubborn(trials: &Trials) -> Vec<usize> {
    let (graph, position) = (trials.bench.graph, trials.bench.graph.position);
    let Some(solution) = position.only_solution() else { return vec![] };
    let is_stubborn = |&number: &usize| {
        let (cell, digit) = graph.candidates[number];
        solution[position.shape().index(cell)] != digit && trials.each[number].unmet.is_none()
    };
    // The more that falls with a candidate, the nearer it is to failing.
    let all = (0..graph.len()).filter(is_stubborn);
    all.sorted_by_key(|&it| Reverse(trials.each[it].fallen.len())).collect()
}

/// Their refutations, at the least depth that has any.
pub(super) fn refutations<'a>(trials: &'a Trials<'a>) -> impl Iterator<Item = Inference> + 'a {
    let (bench, position, open) = (&trials.bench, trials.bench.graph.position, stubborn(trials));
    let mut search = Search { bench, budget: position.budget.most() };
    let (mut inner, mut next, mut has_found) = (1, 0, false);
    let batch = move || {
        let mut found = vec![];
        while found.len() < COMPARED && !open.is_empty() && !(next == open.len() && has_found) {
            if next == open.len() {
                (inner, next) = (inner + 1, 0);
            }
            let Some(trial) = search.suppose(&trials.root, open[next], inner) else { break };
            next += 1;
            if trial.unmet.is_some() {
                found.push(refutation(bench.told(&trial, &[])));
                has_found = true;
            }
        }
        found.sort_by_key(|it| length(&it.reason));
        Some(found).filter(|it| !it.is_empty())
    };
    std::iter::from_fn(batch).flatten()
}
