//! Telling a trial: only the steps that its conclusion needs.
//!
//! Go back along the trail with a set of candidates whose fall is still to be explained. A step stays if
//! one of them fell there. It then explains all that it conflicts with, and asks in turn for the fall
//! of the options that its own need had lost. So no step that stays could be left out.

use itertools::Itertools;

use super::sets::{Set, has, insert, members, remove, set_of, subtract, unite};
use super::trial::{Bench, Cause, Trial};
use super::{Branch, Inference, Need, Reason};

/// Where the walk back has got to.
struct Telling {
    /// What was alive before the step in hand.
    alive: Vec<u64>,
    unexplained: Vec<u64>,
}

impl Bench<'_> {
    /// How the trial fails or, if it does not, how these candidates fall in it.
    pub fn told(&self, trial: &Trial, victims: &[usize]) -> Branch {
        self.retold(trial, victims).0
    }

    /// The branch, and what it takes to have fallen before it starts.
    fn retold(&self, trial: &Trial, victims: &[usize]) -> (Branch, Vec<u64>) {
        let graph = self.graph;
        let goal = trial.unmet.map_or(victims, |need| &graph.options[need]);
        let unexplained = set_of(graph.len(), goal.iter().copied());
        let mut telling = Telling { alive: trial.alive.clone(), unexplained };
        let (mut steps, mut assumed) = (vec![], 0);
        for (cause, range) in trial.trail.iter().rev() {
            let fell = &trial.fallen[range.clone()];
            fell.iter().for_each(|&it| insert(&mut telling.alive, it));
            if let Cause::Assumed(candidate) = *cause {
                subtract(&mut telling.unexplained, &graph.rivals[candidate]);
                assumed = candidate;
            } else if fell.iter().any(|&it| has(&telling.unexplained, it)) {
                steps.extend(self.step(cause, fell, &mut telling));
            }
        }
        steps.reverse();
        let unmet = trial.unmet.map(|need| graph.owners[need].clone());
        (Branch { assumed: graph.candidates[assumed], steps, unmet }, telling.unexplained)
    }

    fn step(&self, cause: &Cause, fell: &[usize], telling: &mut Telling) -> Option<Inference> {
        let graph = self.graph;
        let used = fell.iter().copied().filter(|&it| has(&telling.unexplained, it)).collect_vec();
        used.iter().for_each(|&it| remove(&mut telling.unexplained, it));
        let reason = match *cause {
            Cause::Assumed(_) => return None,
            Cause::Single { need, option } => {
                subtract(&mut telling.unexplained, &graph.rivals[option]);
                let reason = Reason::Needs(vec![self.narrowed(need, telling)]);
                return Some(Inference::placing(graph.candidates[option], reason));
            }
            Cause::Locked(need) => {
                // An option that had fallen, but rules these out as well, need not have fallen.
                let agrees = |option: usize| used.iter().all(|&it| has(&graph.rivals[option], it));
                let (options, lost): (Vec<_>, Vec<_>) =
                    graph.options[need].iter().partition(|&&it| agrees(it));
                lost.into_iter().for_each(|it| insert(&mut telling.unexplained, it));
                let (owner, options) = (graph.owners[need].clone(), graph.named(options));
                Reason::Needs(vec![Need { owner, options }])
            }
            Cause::Clue(clue) => self.asked(clue, &used, telling),
            Cause::Refuted(ref inner) => {
                let (branch, takes) = self.retold(inner, &[]);
                unite(&mut telling.unexplained, &takes);
                Reason::Refutation(branch)
            }
        };
        Some(Inference::removing(graph.named(used), reason))
    }

    fn narrowed(&self, need: usize, telling: &mut Telling) -> Need {
        let (options, lost): (Vec<_>, Vec<_>) =
            self.graph.options[need].iter().partition(|&&it| has(&telling.alive, it));
        lost.into_iter().for_each(|it| insert(&mut telling.unexplained, it));
        Need { owner: self.graph.owners[need].clone(), options: self.graph.named(options) }
    }

    /// Gives back to the clue each fallen candidate without whose fall it says the same.
    fn asked(&self, number: usize, used: &[usize], telling: &mut Telling) -> Reason {
        let (graph, position) = (self.graph, self.graph.position);
        let clue = &position.layout().clues[number];
        let still_says = |alive: &Set| {
            let refused = clue.refused(&self.shown(number, alive));
            used.iter().all(|&it| refused.contains(&graph.candidates[it]))
        };
        let (mut lost, mut alive) = (self.read[number].to_vec(), telling.alive.clone());
        subtract(&mut lost, &alive);
        subtract(&mut lost, &telling.unexplained);
        for candidate in members(&lost) {
            insert(&mut alive, candidate);
            if !still_says(&alive) {
                remove(&mut alive, candidate);
                insert(&mut telling.unexplained, candidate);
            }
        }
        let cells = clue.cells.iter().copied().zip(self.shown(number, &alive)).collect();
        Reason::Clue { name: clue.name.clone(), cells }
    }
}
