//! A trial: assuming a candidate, and following singles, locked candidates and clues from it.
//!
//! A trial keeps a trail of what it did. `proof.rs` cuts that down to what a conclusion needs.

use std::cell::RefCell;
use std::ops::Range;

use pearl_derivation::grid::{Choices, Shape};
use rustc_hash::FxHashMap;

use super::bitset::{
    BitMatrix, BitSet, full_set, has, insert, insert_all, remove, set_of, take_first,
};
use super::graph::Graph;
use super::lists::transposed;
use super::reason::in_cell;
use crate::bits::bits;
use crate::lists::Lists;

/// How much a trial may use, as in forcing chains and forcing nets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strength {
    /// Only needs that had two options from the start, so that each step follows from just one before.
    Chains,
    /// Singles, locked candidates and clues, each on all that has been found so far.
    Nets,
}

/// What a clue has refused, by which candidates of its cells were alive.
type ClueMemo = FxHashMap<Vec<u64>, Vec<usize>>;

/// A larger memo would fall out of the processor's cache, and be slower than asking again.
const MOST_REMEMBERED: usize = 1500;

/// Runs the trials of one position.
pub(super) struct TrialRunner<'a> {
    pub graph: &'a Graph<'a>,
    strength: Strength,
    /// For each candidate, the clues that read its cell.
    clues_of: Lists<usize>,
    /// For each clue, the candidates of its cells.
    pub clue_candidates: BitMatrix,
    /// One for each clue, since most trials ask it the same few things.
    memos: RefCell<Vec<ClueMemo>>,
    /// Room to work in.
    question: RefCell<Vec<u64>>,
    /// The first need that can lock a candidate out. That of a cell can do so only through a pair.
    first_locking_need: usize,
}

/// Why a trial removed some candidates.
#[derive(Clone)]
pub(super) enum Cause {
    /// This candidate was assumed.
    Assumed(usize),
    /// The need had only this option left.
    Single { need: usize, option: usize },
    /// They conflict with every option of this need.
    Locked(usize),
    /// This clue refused them.
    Clue(usize),
    /// A trial inside this one failed.
    Refuted(Box<Trial>),
}

#[derive(Clone)]
pub(super) struct Trial {
    /// The candidates that have not been removed.
    pub alive: Vec<u64>,
    pub placed: Vec<u64>,
    /// For each need, how many options it has left.
    pub option_counts: Vec<u8>,
    /// Each step, and the part of `removed` that it removed.
    pub trail: Vec<(Cause, Range<usize>)>,
    pub removed: Vec<usize>,
    /// A need that has no option left, if the trial has failed.
    pub unmet: Option<usize>,
    /// A queue of the needs that have come down to one option. It starts at `next_single`.
    singles: Vec<usize>,
    next_single: usize,
    /// The needs and the clues that have changed since they were last looked at.
    changed_needs: Vec<u64>,
    changed_clues: Vec<u64>,
}

impl<'a> TrialRunner<'a> {
    pub fn new(graph: &'a Graph<'a>, strength: Strength) -> TrialRunner<'a> {
        let (marks, tables) = (&graph.position.marks, graph.position.tables());
        let mut clue_candidates = BitMatrix::new(tables.clues.len(), graph.len());
        let (mut lists, mut candidates) = (Lists::new(), vec![]);
        for (number, clue) in tables.clues.iter().enumerate() {
            // A pair is among the conflicts already.
            if !clue.is_a_pair() {
                for &cell in &clue.cells {
                    candidates.extend(in_cell(cell, marks[cell]).filter_map(|at| graph.number(at)));
                }
            }
            insert_all(&mut clue_candidates[number], &candidates);
            lists.push(candidates.drain(..));
        }
        let cell_needs = (0..graph.owners.len()).take_while(|&need| graph.is_of_a_cell(need));
        TrialRunner {
            graph,
            strength,
            clues_of: transposed(&lists, graph.len()),
            clue_candidates,
            memos: RefCell::new((0..lists.len()).map(|_| ClueMemo::default()).collect()),
            question: RefCell::default(),
            first_locking_need: if tables.has_pairs() { 0 } else { cell_needs.count() },
        }
    }

    /// The position itself. If it has basic steps of its own, they are left for each trial to find.
    pub fn root(&self) -> Trial {
        let (graph, needs) = (self.graph, self.graph.owners.len());
        let mut changed_clues = set_of(graph.position.tables().clues.len(), &[]);
        for clues in self.clues_of.iter() {
            insert_all(&mut changed_clues, clues);
        }
        let root = Trial {
            alive: full_set(graph.len()),
            placed: set_of(graph.len(), &[]),
            option_counts: graph.options.iter().map(|options| options.len() as u8).collect(),
            trail: vec![],
            removed: vec![],
            unmet: None,
            singles: (0..needs).filter(|&need| graph.options[need].len() == 1).collect(),
            next_single: 0,
            changed_needs: full_set(needs),
            changed_clues,
        };
        let mut propagated = root.clone();
        self.propagate(&mut propagated);
        if propagated.trail.is_empty() { propagated } else { root }
    }

    /// A new trial inside `outer`, which must have the candidate.
    pub fn assume(&self, outer: &Trial, candidate: usize) -> Trial {
        // The capacities spare a usual trial of a 9x9 from growing its lists.
        let mut singles = Vec::with_capacity(64);
        singles.extend(&outer.singles[outer.next_single..]);
        let mut trial = Trial {
            alive: outer.alive.clone(),
            placed: outer.placed.clone(),
            option_counts: outer.option_counts.clone(),
            trail: Vec::with_capacity(16),
            removed: Vec::with_capacity(96),
            unmet: None,
            singles,
            next_single: 0,
            changed_needs: outer.changed_needs.clone(),
            changed_clues: outer.changed_clues.clone(),
        };
        self.graph.meter.charge(300 + trial.option_counts.len() / 8);
        self.place(&mut trial, candidate, Cause::Assumed(candidate));
        self.propagate(&mut trial);
        trial
    }

    /// Goes on with `trial`, now that the `inner` one has refuted this candidate.
    pub(crate) fn deny(&self, trial: &mut Trial, candidate: usize, inner: Trial) {
        let start = trial.removed.len();
        self.eliminate(trial, candidate);
        trial.record(start, Cause::Refuted(Box::new(inner)));
        self.propagate(trial);
    }

    /// Takes the easiest step, again and again.
    fn propagate(&self, trial: &mut Trial) {
        while trial.unmet.is_none() {
            if let Some(&need) = trial.singles.get(trial.next_single) {
                trial.next_single += 1;
                self.place_single(trial, need);
            } else if self.strength == Strength::Chains {
                return;
            } else if let Some(need) = take_first(&mut trial.changed_needs) {
                self.lock_out(trial, need);
            } else if let Some(clue) = take_first(&mut trial.changed_clues) {
                self.ask_clue(trial, clue);
            } else {
                return;
            }
        }
    }

    fn place_single(&self, trial: &mut Trial, need: usize) {
        let options = &self.graph.options[need];
        if (self.strength == Strength::Nets || options.len() <= 2)
            && let Some(&option) = options.iter().find(|&&option| has(&trial.alive, option))
            && !has(&trial.placed, option)
        {
            self.place(trial, option, Cause::Single { need, option });
        }
    }

    fn place(&self, trial: &mut Trial, candidate: usize, cause: Cause) {
        let start = trial.removed.len();
        insert(&mut trial.placed, candidate);
        for (word, conflicts) in self.graph.conflicts[candidate].iter().enumerate() {
            for bit in bits(conflicts & trial.alive[word]) {
                self.eliminate(trial, 64 * word + bit);
            }
        }
        self.graph.meter.charge(20 + trial.alive.len() + 20 * (trial.removed.len() - start));
        trial.trail.push((cause, start..trial.removed.len()));
    }

    /// Removes what conflicts with every option that a need has left.
    fn lock_out(&self, trial: &mut Trial, need: usize) {
        if need < self.first_locking_need || trial.option_counts[need] < 2 {
            return;
        }
        let start = trial.removed.len();
        self.graph.meter.charge(15 + 2 * trial.alive.len());
        let (mut options, mut count) = ([0; Shape::MAX_SIDE], 0);
        for &option in &self.graph.options[need] {
            // Without a branch, since the processor cannot predict which options are alive.
            options[count] = option;
            count += usize::from(has(&trial.alive, option));
        }
        for word in 0..trial.alive.len() {
            let mut locked_out = trial.alive[word];
            for &option in &options[..count] {
                locked_out &= self.graph.conflicts[option][word];
                if locked_out == 0 {
                    break;
                }
            }
            for bit in bits(locked_out) {
                self.eliminate(trial, 64 * word + bit);
            }
        }
        trial.record(start, Cause::Locked(need));
    }

    fn ask_clue(&self, trial: &mut Trial, clue: usize) {
        let (start, memo) = (trial.removed.len(), &mut self.memos.borrow_mut()[clue]);
        if memo.len() > MOST_REMEMBERED {
            memo.clear();
        }
        let question = &mut *self.question.borrow_mut();
        question.clear();
        for (&read, alive) in self.clue_candidates[clue].iter().zip(&trial.alive) {
            if read != 0 {
                question.push(read & alive);
            }
        }
        self.graph.meter.charge(120 + trial.alive.len());
        let refused = match memo.get(question) {
            Some(refused) => refused,
            None => memo.entry(question.clone()).or_insert(self.refused(clue, &trial.alive)),
        };
        for &candidate in refused.iter() {
            if has(&trial.alive, candidate) {
                self.eliminate(trial, candidate);
            }
        }
        trial.record(start, Cause::Clue(clue));
    }

    /// What a clue rules out, with only these candidates alive.
    pub fn refused(&self, clue: usize, alive: &BitSet) -> Vec<usize> {
        let rule = &self.graph.position.tables().clues[clue];
        self.graph.meter.charge(rule.cost());
        let refused = rule.refused(&self.choices(clue, alive));
        refused.iter().filter_map(|&candidate| self.graph.number(candidate)).collect()
    }

    /// The choices of a clue's cells, with only these candidates alive.
    pub fn choices(&self, clue: usize, alive: &BitSet) -> Vec<Choices> {
        let position = self.graph.position;
        let of_cell = |&cell| {
            let is_alive =
                |&digit: &_| self.graph.number((cell, digit)).is_none_or(|n| has(alive, n));
            position.marks[cell].into_iter().filter(is_alive).collect()
        };
        position.tables().clues[clue].cells.iter().map(of_cell).collect()
    }

    #[inline]
    fn eliminate(&self, trial: &mut Trial, candidate: usize) {
        remove(&mut trial.alive, candidate);
        trial.removed.push(candidate);
        for &need in &self.graph.needs_of[candidate] {
            trial.option_counts[need] -= 1;
            match trial.option_counts[need] {
                0 => trial.unmet = trial.unmet.or(Some(need)),
                1 => trial.singles.push(need),
                _ => insert(&mut trial.changed_needs, need),
            }
        }
        insert_all(&mut trial.changed_clues, &self.clues_of[candidate]);
    }
}

impl Trial {
    pub fn has_failed(&self) -> bool {
        self.unmet.is_some()
    }

    /// Puts a step on the trail, if anything has been removed since `start`.
    fn record(&mut self, start: usize, cause: Cause) {
        if start < self.removed.len() {
            self.trail.push((cause, start..self.removed.len()));
        }
    }
}
