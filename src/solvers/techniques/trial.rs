//! Assuming a candidate, and following singles, locked candidates and clues from it.
//!
//! A trial keeps a trail of what it did. `told` cuts that down to what a conclusion needs.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::repeat;
use std::ops::Range;

use pearl_derivation::grid::{Choices, Shape};

use super::clues::Clue;
use super::graph::{Graph, holders};
use super::sets::{Table, has, insert, remove, set_of, take_first};
use crate::bits::bits;
use crate::packed::Lists;

/// How much a trial may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strength {
    /// Only needs that had two options from the start, so that each step follows from just one before.
    Chains,
    /// Singles, locked candidates and clues, each on all that has been found so far.
    Nets,
}

/// What all the trials of a position share.
pub(super) struct Bench<'a> {
    pub graph: &'a Graph<'a>,
    strength: Strength,
    /// For each candidate, the clues that read its cell.
    clues_of: Lists<usize>,
    /// For each clue, the candidates of its cells.
    pub read: Table,
    /// What each clue has refused, by which of those were alive. Most trials ask the same few things.
    answers: RefCell<Vec<HashMap<Vec<u64>, Vec<usize>>>>,
    /// The first need that can lock a candidate out. That of a cell can do so only through a pair.
    first_lock: usize,
}

#[derive(Clone)]
pub(super) enum Cause {
    Assumed(usize),
    Single {
        need: usize,
        option: usize,
    },
    Locked(usize),
    Clue(usize),
    /// A trial inside this one, which failed.
    Refuted(Box<Trial>),
}

#[derive(Clone)]
pub(super) struct Trial {
    pub alive: Vec<u64>,
    pub placed: Vec<u64>,
    /// For each need, how many options it has.
    pub left: Vec<u8>,
    /// Each thing that happened, and the part of `fallen` that it removed.
    pub trail: Vec<(Cause, Range<usize>)>,
    pub fallen: Vec<usize>,
    /// A need that has no option left.
    pub unmet: Option<usize>,
    /// Needs that have come down to one option, oldest first, and how many have been dealt with.
    singles: Vec<usize>,
    done: usize,
    /// The needs and the clues that have changed since they were last looked at.
    stale_needs: Vec<u64>,
    stale_clues: Vec<u64>,
}

impl<'a> Bench<'a> {
    pub fn new(graph: &'a Graph<'a>, strength: Strength) -> Bench<'a> {
        let layout = graph.position.layout();
        // A pair is among the conflicts already.
        let of_clue = |clue: &Clue| {
            let cells = clue.cells.iter().filter(|_| !clue.is_a_pair());
            let all = cells.flat_map(|&cell| repeat(cell).zip(graph.position.marks[cell]));
            all.filter_map(|it| graph.number(it)).collect::<Vec<_>>()
        };
        let lists: Lists<usize> = layout.clues.iter().map(of_clue).collect();
        let mut read = Table::new(lists.len(), graph.len());
        (0..lists.len())
            .for_each(|clue| lists[clue].iter().for_each(|&it| insert(&mut read[clue], it)));
        let answers = RefCell::new(vec![HashMap::new(); lists.len()]);
        let cells = (0..graph.owners.len()).take_while(|&need| graph.is_of_a_cell(need));
        let first_lock = if layout.rules.pairs().is_empty() { cells.count() } else { 0 };
        Bench { graph, strength, clues_of: holders(&lists, graph.len()), read, answers, first_lock }
    }

    /// The position itself. If it has basic steps of its own, they are left for each trial to find.
    pub fn root(&self) -> Trial {
        let (graph, clues) = (self.graph, self.graph.position.layout().clues.len());
        let needs = graph.owners.len();
        let root = Trial {
            alive: set_of(graph.len(), 0..graph.len()),
            placed: set_of(graph.len(), []),
            left: graph.options.iter().map(|options| options.len() as u8).collect(),
            trail: vec![],
            fallen: vec![],
            unmet: None,
            singles: (0..needs).filter(|&need| graph.options[need].len() == 1).collect(),
            done: 0,
            stale_needs: set_of(needs, 0..needs),
            stale_clues: set_of(clues, self.clues_of.iter().flatten().copied()),
        };
        let mut settled = root.clone();
        self.settle(&mut settled);
        if settled.trail.is_empty() { settled } else { root }
    }

    /// A new trial inside `outer`, which must have the candidate.
    pub fn suppose(&self, outer: &Trial, candidate: usize) -> Trial {
        let mut singles = Vec::with_capacity(64);
        singles.extend(&outer.singles[outer.done..]);
        let mut trial = Trial {
            alive: outer.alive.clone(),
            placed: outer.placed.clone(),
            left: outer.left.clone(),
            trail: Vec::with_capacity(16),
            fallen: Vec::with_capacity(96),
            unmet: None,
            singles,
            done: 0,
            stale_needs: outer.stale_needs.clone(),
            stale_clues: outer.stale_clues.clone(),
        };
        self.place(&mut trial, candidate, Cause::Assumed(candidate));
        self.settle(&mut trial);
        trial
    }

    /// Goes on with `trial`, now that the `inner` one has refuted this candidate.
    pub fn deny(&self, trial: &mut Trial, candidate: usize, inner: Trial) {
        let start = trial.fallen.len();
        self.fell(trial, candidate);
        trial.record(start, Cause::Refuted(Box::new(inner)));
        self.settle(trial);
    }

    /// The easiest step, again and again.
    fn settle(&self, trial: &mut Trial) {
        while trial.unmet.is_none() {
            if let Some(&need) = trial.singles.get(trial.done) {
                trial.done += 1;
                self.single(trial, need);
            } else if self.strength == Strength::Chains {
                return;
            } else if let Some(need) = take_first(&mut trial.stale_needs) {
                self.lock(trial, need);
            } else if let Some(clue) = take_first(&mut trial.stale_clues) {
                self.ask(trial, clue);
            } else {
                return;
            }
        }
    }

    fn single(&self, trial: &mut Trial, need: usize) {
        let options = &self.graph.options[need];
        let option = options.iter().copied().find(|&it| has(&trial.alive, it));
        let is_allowed = self.strength == Strength::Nets || options.len() <= 2;
        if let Some(option) = option.filter(|&it| is_allowed && !has(&trial.placed, it)) {
            self.place(trial, option, Cause::Single { need, option });
        }
    }

    fn place(&self, trial: &mut Trial, candidate: usize, cause: Cause) {
        let start = trial.fallen.len();
        insert(&mut trial.placed, candidate);
        for (at, rivals) in self.graph.rivals[candidate].iter().enumerate() {
            bits(rivals & trial.alive[at]).for_each(|bit| self.fell(trial, 64 * at + bit));
        }
        trial.trail.push((cause, start..trial.fallen.len()));
    }

    fn lock(&self, trial: &mut Trial, need: usize) {
        if need < self.first_lock || trial.left[need] < 2 {
            return;
        }
        let (start, rivals) = (trial.fallen.len(), &self.graph.rivals);
        let (mut options, mut count) = ([0; Shape::MAX_SIDE], 0);
        for &option in &self.graph.options[need] {
            options[count] = option;
            count += usize::from(has(&trial.alive, option));
        }
        for at in 0..trial.alive.len() {
            let narrowed = |all: u64, &it: &usize| Some(all & rivals[it][at]).filter(|&it| it != 0);
            let victims = options[..count].iter().try_fold(trial.alive[at], narrowed);
            bits(victims.unwrap_or(0)).for_each(|bit| self.fell(trial, 64 * at + bit));
        }
        trial.record(start, Cause::Locked(need));
    }

    fn ask(&self, trial: &mut Trial, number: usize) {
        let (start, clue) = (trial.fallen.len(), &self.graph.position.layout().clues[number]);
        let (read, answers) = (self.read[number].iter(), &mut self.answers.borrow_mut()[number]);
        let question = read.zip(&trial.alive).filter(|it| *it.0 != 0).map(|(a, b)| a & b).collect();
        let refused = answers.entry(question).or_insert_with(|| {
            let refused = clue.refused(&self.shown(number, &trial.alive)).into_iter();
            refused.filter_map(|it| self.graph.number(it)).collect()
        });
        for &candidate in refused.iter() {
            if has(&trial.alive, candidate) {
                self.fell(trial, candidate);
            }
        }
        trial.record(start, Cause::Clue(number));
    }

    /// The choices of a clue's cells, with only these candidates alive.
    pub fn shown(&self, clue: usize, alive: &[u64]) -> Vec<Choices> {
        let position = self.graph.position;
        let choices = |&cell| {
            let is_alive = |&it: &_| self.graph.number((cell, it)).is_none_or(|it| has(alive, it));
            position.marks[cell].into_iter().filter(is_alive).collect()
        };
        position.layout().clues[clue].cells.iter().map(choices).collect()
    }

    #[inline]
    fn fell(&self, trial: &mut Trial, candidate: usize) {
        remove(&mut trial.alive, candidate);
        trial.fallen.push(candidate);
        for &need in &self.graph.homes[candidate] {
            trial.left[need] -= 1;
            match trial.left[need] {
                0 => trial.unmet = trial.unmet.or(Some(need)),
                1 => trial.singles.push(need),
                _ => insert(&mut trial.stale_needs, need),
            }
        }
        self.clues_of[candidate].iter().for_each(|&clue| insert(&mut trial.stale_clues, clue));
    }
}

impl Trial {
    fn record(&mut self, start: usize, cause: Cause) {
        if start < self.fallen.len() {
            self.trail.push((cause, start..self.fallen.len()));
        }
    }
}
