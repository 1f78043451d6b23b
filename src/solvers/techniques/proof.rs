//! The proof in a trial: only the steps that its conclusion needs.
//!
//! Go back along the trail with a set of candidates whose removal is still to be explained. A step
//! stays if it removed one of them. It then explains all that it conflicts with, and asks in turn for
//! the removal of the options that its own need had lost. So no step that stays could be left out.

use super::bitset::{has, insert, insert_all, members, remove, set_of, subtract, unite};
use super::reason::{Branch, Inference, Need, Reason};
use super::trial::{Cause, Trial, TrialRunner};

/// How a trial fails or, if it does not, how it removes the `targets`.
pub(super) fn proof(runner: &TrialRunner, trial: &Trial, targets: &[usize]) -> Branch {
    proof_and_premises(runner, trial, targets).0
}

/// A trial that fails shows its assumption to be false.
pub(super) fn refutation(runner: &TrialRunner, trial: &Trial) -> Inference {
    let branch = proof(runner, trial, &[]);
    Inference::removing(vec![branch.assumed], Reason::Refutation(branch))
}

/// The proof, and the candidates that it takes to have been removed before it starts.
fn proof_and_premises(
    runner: &TrialRunner,
    trial: &Trial,
    targets: &[usize],
) -> (Branch, Vec<u64>) {
    let graph = runner.graph;
    let goal = trial.unmet.map_or(targets, |need| &graph.options[need]);
    let unexplained = set_of(graph.len(), goal);
    let mut walk = TrailWalk { runner, alive: trial.alive.clone(), unexplained };
    let (mut steps, mut assumed) = (vec![], 0);
    for (cause, range) in trial.trail.iter().rev() {
        let removed = &trial.removed[range.clone()];
        insert_all(&mut walk.alive, removed);
        if let Cause::Assumed(candidate) = *cause {
            subtract(&mut walk.unexplained, &graph.conflicts[candidate]);
            assumed = candidate;
        } else if let Some(step) = walk.step(cause, removed) {
            steps.push(step);
        }
    }
    steps.reverse();
    let unmet = trial.unmet.map(|need| graph.owners[need].clone());
    (Branch { assumed: graph.candidates[assumed], steps, unmet }, walk.unexplained)
}

/// Where the walk back along a trail has got to.
struct TrailWalk<'a> {
    runner: &'a TrialRunner<'a>,
    /// What was alive before the step in hand.
    alive: Vec<u64>,
    unexplained: Vec<u64>,
}

impl TrailWalk<'_> {
    /// The step that removed these candidates, if the proof needs any of them gone.
    fn step(&mut self, cause: &Cause, removed: &[usize]) -> Option<Inference> {
        let (graph, mut used) = (self.runner.graph, vec![]);
        for &candidate in removed {
            if has(&self.unexplained, candidate) {
                remove(&mut self.unexplained, candidate);
                used.push(candidate);
            }
        }
        if used.is_empty() {
            return None;
        }
        let reason = match *cause {
            Cause::Assumed(_) => return None,
            Cause::Single { need, option } => {
                subtract(&mut self.unexplained, &graph.conflicts[option]);
                let reason = self.narrowed_need(need, &|other| other == option);
                return Some(Inference::placing(graph.candidates[option], reason));
            }
            // An option that was gone, but rules these out as well, need not have gone.
            Cause::Locked(need) => self.narrowed_need(need, &|option| {
                used.iter().all(|&candidate| has(&graph.conflicts[option], candidate))
            }),
            Cause::Clue(clue) => self.weakest_clue(clue, &used),
            Cause::Refuted(ref inner) => {
                let (branch, premises) = proof_and_premises(self.runner, inner, &[]);
                unite(&mut self.unexplained, &premises);
                Reason::Refutation(branch)
            }
        };
        Some(Inference::removing(graph.candidates_at(&used), reason))
    }

    /// A need with only the options that are kept. The loss of the others is then to be explained.
    fn narrowed_need(&mut self, need: usize, is_kept: &dyn Fn(usize) -> bool) -> Reason {
        let (graph, mut options) = (self.runner.graph, vec![]);
        for &option in &graph.options[need] {
            if is_kept(option) {
                options.push(graph.candidates[option]);
            } else {
                insert(&mut self.unexplained, option);
            }
        }
        Reason::Needs(vec![Need { owner: graph.owners[need].clone(), options }])
    }

    /// Gives back to a clue each removed candidate with which it still refuses all that is `used`.
    fn weakest_clue(&mut self, number: usize, used: &[usize]) -> Reason {
        let runner = self.runner;
        let (mut lost, mut alive) = (runner.clue_candidates[number].to_vec(), self.alive.clone());
        subtract(&mut lost, &alive);
        subtract(&mut lost, &self.unexplained);
        let (graph, lost) = (runner.graph, members(&lost).collect::<Vec<_>>());
        // Each try asks the clue again, so a hurried proof tries a whole cell at a time.
        let go_together = |&a: &usize, &b: &usize| {
            graph.position.is_hurried && graph.candidates[a].0 == graph.candidates[b].0
        };
        let still_refuses = |alive: &[u64]| {
            let refused = runner.refused(number, alive);
            used.iter().all(|target| refused.contains(target))
        };
        for candidates in lost.chunk_by(go_together) {
            insert_all(&mut alive, candidates);
            if graph.position.is_hurried && graph.meter.is_spent() || !still_refuses(&alive) {
                candidates.iter().for_each(|&candidate| remove(&mut alive, candidate));
                insert_all(&mut self.unexplained, candidates);
            }
        }
        let clue = &runner.graph.position.tables().clues[number];
        let cells = clue.cells.iter().copied().zip(runner.choices(number, &alive)).collect();
        Reason::Clue { name: clue.name.clone(), cells }
    }
}
