//! Forcing and contradiction: what the trials of all the candidates come to.
//!
//! A branch that happens to fill the grid proves nothing, since another may do so too. Only a failure,
//! or the agreement of all the branches, is a reason.

use std::ops::ControlFlow::Continue;

use super::bitset::{full_set, members, remove, subtract};
use super::found::{Flow, Found};
use super::graph::Graph;
use super::lists::sort_by_key;
use super::proof::{proof, refutation};
use super::reason::{Inference, Reason};
use super::trial::{Strength, Trial, TrialRunner};

/// How long a proof will be is known only roughly beforehand, so this many are made and compared.
const COMPARED: usize = 10;

/// How many tenths a reason rates above the easiest of its kind.
pub(super) type ExtraRating = fn(&Reason) -> u8;

/// One trial for each candidate.
pub(super) struct Trials<'a> {
    pub runner: TrialRunner<'a>,
    pub root: Trial,
    pub of_candidate: Vec<Trial>,
}

#[derive(Clone, Copy)]
enum Conclusion {
    /// Every other option of the need fails.
    Placed { need: usize, option: usize },
    /// Every option of the need fails, or removes the target.
    Removed { need: usize, target: usize },
    /// The trial of this candidate fails.
    Refuted(usize),
}

impl<'a> Trials<'a> {
    pub fn new(graph: &'a Graph<'a>, strength: Strength) -> Trials<'a> {
        let runner = TrialRunner::new(graph, strength);
        let root = runner.root();
        let of_candidate = (0..graph.len()).map(|number| runner.assume(&root, number)).collect();
        Trials { runner, root, of_candidate }
    }

    /// The cases of each need of a cell, or else of each need of a group.
    pub(crate) fn forcing(&self, of_cells: bool, extra: ExtraRating, found: &mut Found) -> Flow {
        let (graph, mut conclusions) = (self.runner.graph, vec![]);
        for need in 0..graph.owners.len() {
            if graph.is_of_a_cell(need) == of_cells {
                self.add_conclusions(need, &mut conclusions);
            }
        }
        self.prove(conclusions, extra, found)
    }

    pub(crate) fn contradictions(&self, extra: ExtraRating, found: &mut Found) -> Flow {
        let mut conclusions = vec![];
        for (candidate, trial) in self.of_candidate.iter().enumerate() {
            if trial.has_failed() {
                conclusions.push((trial.removed.len(), Conclusion::Refuted(candidate)));
            }
        }
        self.prove(conclusions, extra, found)
    }

    /// Adds what the options of a need agree on, each with a guess at the length of its proof: the
    /// removals that the trials made before they got there.
    fn add_conclusions(&self, need: usize, conclusions: &mut Vec<(usize, Conclusion)>) {
        let graph = self.runner.graph;
        let (mut standing, mut to_fail, mut agreed) = (vec![], 0, full_set(graph.len()));
        for &option in &graph.options[need] {
            let trial = &self.of_candidate[option];
            if trial.has_failed() {
                to_fail += trial.removed.len();
                remove(&mut agreed, option);
            } else {
                standing.push(option);
                subtract(&mut agreed, &trial.alive);
            }
        }
        if standing.len() > 1 {
            for target in members(&agreed) {
                let to_remove = |&option: &usize| {
                    self.of_candidate[option].removed.iter().position(|&gone| gone == target)
                };
                let length = to_fail + standing.iter().filter_map(to_remove).sum::<usize>();
                conclusions.push((length, Conclusion::Removed { need, target }));
            }
        } else if standing.len() == 1 && graph.options[need].len() > 1 {
            conclusions.push((to_fail, Conclusion::Placed { need, option: standing[0] }));
        }
    }

    /// Proves the conclusions a batch at a time, in the order of their guessed lengths.
    fn prove(
        &self,
        mut guessed: Vec<(usize, Conclusion)>,
        extra: ExtraRating,
        found: &mut Found,
    ) -> Flow {
        sort_by_key(&mut guessed, &|&(length, _)| length);
        for batch in guessed.chunks(COMPARED) {
            let proved = batch.iter().map(|&(_, conclusion)| self.inference(conclusion));
            add_shortest_first(proved.collect(), extra, found)?;
        }
        Continue(())
    }

    fn inference(&self, conclusion: Conclusion) -> Inference {
        let graph = self.runner.graph;
        match conclusion {
            Conclusion::Placed { need, option } => {
                Inference::placing(graph.candidates[option], self.cases(need, Some(option), &[]))
            }
            Conclusion::Removed { need, target } => Inference::removing(
                vec![graph.candidates[target]],
                self.cases(need, None, &[target]),
            ),
            Conclusion::Refuted(candidate) => {
                refutation(&self.runner, &self.of_candidate[candidate])
            }
        }
    }

    /// A branch for each option of a need, but for the one that is `placed`.
    fn cases(&self, need: usize, placed: Option<usize>, targets: &[usize]) -> Reason {
        let (graph, mut branches) = (self.runner.graph, vec![]);
        for &option in &graph.options[need] {
            if Some(option) != placed {
                branches.push(proof(&self.runner, &self.of_candidate[option], targets));
            }
        }
        Reason::Cases { need: graph.need(need), branches }
    }
}

pub(super) fn add_shortest_first(
    mut batch: Vec<Inference>,
    extra: ExtraRating,
    found: &mut Found,
) -> Flow {
    sort_by_key(&mut batch, &|inference| inference.reason.length());
    for inference in batch {
        found.add_harder(extra(&inference.reason), inference)?;
    }
    Continue(())
}
