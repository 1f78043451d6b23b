//! Refuting a candidate as a solver would: by cases, and cases within cases, with no search for the
//! shortest proof. It finishes a path once the easiest step has grown too dear to find.

use std::ops::ControlFlow::Continue;

use itertools::{Itertools, iterate};

use super::bitset::{has, members};
use super::extra_rating::for_nesting;
use super::found::{Flow, Found};
use super::graph::Graph;
use super::proof::refutation;
use super::trial::{Cause, Strength, Trial, TrialRunner};
use crate::outcome::Outcome;

/// The assumptions of the first try. Each later try has four times as many, and starts afresh with
/// the blame of those before, which makes a far shorter proof than going on would.
const FIRST_TRY: u64 = 50;

/// What a cell's blame counts for, against that of a digit in a group. Clues prune by cells.
const CELL_WEIGHT: f32 = 3.0;

struct Splitter<'a> {
    runner: TrialRunner<'a>,
    /// For each need, one more than the trials that have failed at it, as in `engine::blame`.
    blame: Vec<f32>,
    /// How many more assumptions this try may make.
    budget: u64,
}

impl Splitter<'_> {
    /// The options of the open need that has the most blame for each.
    fn tightest(&self, trial: &Trial) -> Vec<usize> {
        let graph = self.runner.graph;
        let weight = |need| if graph.is_of_a_cell(need) { CELL_WEIGHT } else { 1.0 };
        let score = |need| self.blame[need] * weight(need) / f32::from(trial.option_counts[need]);
        let open = (0..self.blame.len()).filter(|&need| trial.option_counts[need] > 1);
        let need = open.max_by(|&a, &b| score(a).total_cmp(&score(b)));
        graph.meter.charge(4 * self.blame.len());
        let options = need.iter().flat_map(|&need| &graph.options[need]).copied();
        options.filter(|&option| has(&trial.alive, option)).collect()
    }

    /// If a trial has failed, blames its unmet need, or the cells of the clue that left it unmet.
    fn blame_failure(&mut self, trial: &Trial) {
        let (Some(unmet), graph) = (trial.unmet, self.runner.graph) else { return };
        let needs = match trial.trail.last() {
            Some(&(Cause::Clue(clue), _)) => members(&self.runner.clue_candidates[clue])
                .map(|candidate| graph.needs_of[candidate][0])
                .dedup()
                .collect(),
            _ => vec![unmet],
        };
        for &need in &needs {
            self.blame[need] += 1.0 / needs.len() as f32;
        }
    }

    /// The failed trial of a false candidate, or `None` once the budget or the work has run out.
    fn refute(&mut self, outer: &Trial, candidate: usize) -> Option<Trial> {
        self.budget = self.budget.checked_sub(1).filter(|_| !self.runner.graph.meter.is_spent())?;
        let mut trial = self.runner.assume(outer, candidate);
        while !trial.has_failed() {
            let guess = *self.tightest(&trial).first()?;
            let inner = self.refute(&trial, guess)?;
            self.runner.deny(&mut trial, guess, inner);
        }
        self.blame_failure(&trial);
        Some(trial)
    }
}

/// Refutes a false option of the tightest need, if there is just one solution.
pub(super) fn by_cases(graph: &Graph, found: &mut Found) -> Flow {
    let Outcome::Unique(solution) = graph.position.outcome() else { return Continue(()) };
    let is_false = |&number: &usize| {
        let (cell, digit) = graph.candidates[number];
        solution[graph.position.shape().index(cell)] != digit
    };
    let (runner, most) = (TrialRunner::new(graph, Strength::Nets), graph.position.budget.most());
    let root = runner.root();
    let mut splitter = Splitter { runner, blame: vec![1.0; graph.owners.len()], budget: 0 };
    let tries = iterate(FIRST_TRY, |budget| budget.saturating_mul(4));
    let failed = tries.take_while_inclusive(|&budget| budget < most).find_map(|budget| {
        splitter.budget = budget.min(most);
        let target = splitter.tightest(&root).into_iter().find(is_false)?;
        splitter.refute(&root, target)
    });
    let Some(trial) = failed else { return Continue(()) };
    let inference = refutation(&splitter.runner, &trial);
    found.add_harder(for_nesting(&inference.reason), inference)
}
