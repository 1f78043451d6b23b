//! Forcing and contradiction: what the trials of all the candidates come to.
//!
//! A branch that happens to fill the grid proves nothing, since another may do so too. Only a failure,
//! or the agreement of all the branches, is a reason.

use std::iter::from_fn;

use itertools::Itertools;

use super::graph::Graph;
use super::sets::{members, remove, set_of, subtract};
use super::trial::{Bench, Strength, Trial};
use super::{Branch, Inference, Reason};

/// How long a telling will be is known only roughly beforehand, so this many are told and compared.
const COMPARED: usize = 10;

/// One trial for each candidate.
pub(super) struct Trials<'a> {
    pub bench: Bench<'a>,
    pub root: Trial,
    pub each: Vec<Trial>,
}

#[derive(Clone, Copy)]
enum Conclusion {
    /// Every other option fails.
    Placed(usize),
    /// It falls with every option that does not fail.
    Removed(usize),
}

impl<'a> Trials<'a> {
    pub fn new(graph: &'a Graph<'a>, strength: Strength) -> Trials<'a> {
        let bench = Bench::new(graph, strength);
        let root = bench.root();
        Trials { each: (0..graph.len()).map(|it| bench.suppose(&root, it)).collect(), bench, root }
    }

    /// The cases of each need of a cell, or else of each need of a group. The shortest come first.
    pub fn forcing(&self, of_cells: bool) -> impl Iterator<Item = Inference> {
        let graph = self.bench.graph;
        let needs = (0..graph.owners.len()).filter(|&need| graph.is_of_a_cell(need) == of_cells);
        let found = needs.flat_map(|need| self.conclusions(need)).collect_vec();
        shortest_first(found, |(need, conclusion)| self.cases(need, conclusion))
    }

    /// Each with a guess at its length.
    fn conclusions(&self, need: usize) -> Vec<(usize, (usize, Conclusion))> {
        let graph = self.bench.graph;
        let (failed, standing): (Vec<usize>, Vec<usize>) =
            graph.options[need].iter().partition(|&&it| self.each[it].unmet.is_some());
        let failing: usize = failed.iter().map(|&it| self.each[it].fallen.len()).sum();
        match standing[..] {
            [] => vec![],
            [_] if failed.is_empty() => vec![],
            [only] => vec![(failing, (need, Conclusion::Placed(only)))],
            _ => {
                let mut agreed = set_of(graph.len(), 0..graph.len());
                standing.iter().for_each(|&it| subtract(&mut agreed, &self.each[it].alive));
                failed.iter().for_each(|&it| remove(&mut agreed, it));
                let length = |victim| -> usize {
                    let when =
                        |&it: &usize| self.each[it].fallen.iter().position(|&it| it == victim);
                    failing + standing.iter().filter_map(when).sum::<usize>()
                };
                members(&agreed).map(|it| (length(it), (need, Conclusion::Removed(it)))).collect()
            }
        }
    }

    fn cases(&self, need: usize, conclusion: Conclusion) -> Inference {
        let graph = self.bench.graph;
        let reason = |options: Vec<usize>, victims: &[usize]| {
            let branches = options.iter().map(|&it| self.bench.told(&self.each[it], victims));
            Reason::Cases { need: graph.need(need), branches: branches.collect() }
        };
        let options = graph.options[need].iter().copied();
        match conclusion {
            Conclusion::Placed(only) => {
                let others = options.filter(|&it| it != only).collect();
                Inference::placing(graph.candidates[only], reason(others, &[]))
            }
            Conclusion::Removed(victim) => {
                Inference::removing(graph.named([victim]), reason(options.collect(), &[victim]))
            }
        }
    }

    /// The shortest come first.
    pub fn contradictions(&self) -> impl Iterator<Item = Inference> {
        let failed = self.each.iter().filter(|trial| trial.unmet.is_some());
        let found = failed.map(|trial| (trial.fallen.len(), trial)).collect();
        shortest_first(found, |trial| refutation(self.bench.told(trial, &[])))
    }
}

pub(super) fn refutation(branch: Branch) -> Inference {
    Inference::removing(vec![branch.assumed], Reason::Refutation(branch))
}

fn shortest_first<T>(
    mut guessed: Vec<(usize, T)>,
    tell: impl Fn(T) -> Inference,
) -> impl Iterator<Item = Inference> {
    guessed.sort_by_key(|&(length, _)| length);
    let mut told = guessed.into_iter().map(move |(_, it)| tell(it));
    let batch = move || {
        let batch = told.by_ref().take(COMPARED).sorted_by_key(|it| length(&it.reason));
        Some(batch).filter(|it| it.len() > 0)
    };
    from_fn(batch).flatten()
}

/// How many assumptions and steps a reason has in all.
pub(super) fn length(reason: &Reason) -> usize {
    let of = |it: &Branch| it.steps.iter().map(|step| length(&step.reason).max(1)).sum::<usize>();
    reason.branches().iter().map(|branch| 1 + of(branch)).sum()
}
