//! Spending a share of the time so far on a stronger prune.
//!
//! Thousands of equations follow from a killer's cages, and each costs time at every board. So each is
//! tried on a sample of the boards that the search had to split, and those that remove the most for
//! their size are kept.

use std::sync::Arc;

use itertools::Itertools;

use super::derive::derived;
use super::pool::Pool;
use super::reader::{ROOMY, Reader};
use super::search::{FIRST_LESSON, Search};
use super::slice::Slice;
use crate::rules::prunes::Truth;

/// An equation must remove this many candidates a board, for each thousand arcs that it costs.
const ENOUGH: f32 = 0.12;

/// The most equations that one lesson tries, and the most that it keeps.
const TRIED: usize = 1000;
const KEPT: usize = 20;

/// An equation on trial, and for each slot the lanes of the sample in which it removes that.
struct Trial {
    reader: Reader,
    removes: Vec<(usize, Slice)>,
}

impl Trial {
    /// The candidates that it removes from `open`, for each thousand arcs that it costs.
    fn worth(&self, open: &[Slice]) -> f32 {
        let removed: u32 = self.removes.iter().map(|&(slot, it)| (open[slot] & it).count()).sum();
        1000.0 * removed as f32 / (self.reader.diagram.size() + 500) as f32
    }
}

impl Search {
    /// True if it learnt an equation.
    pub(super) fn learn(&mut self, sample: &Pool) -> bool {
        if self.rounds <= FIRST_LESSON {
            self.read_lines_exactly();
        }
        if !self.circuit.has_sums || sample.len() == 0 {
            return false;
        }
        let failures = self.boards.failures.clone();
        self.boards.load(sample, 0);
        (0..2).for_each(|_| self.boards.sweep(&self.circuit, &self.readers));
        let (trials, known) = (self.trials(), self.readers.len());
        self.keep_best(trials);
        self.boards.failures = failures;
        self.readers.len() > known
    }

    /// A sandwich prunes far more if it remembers its digits, but that is too slow to set up for all.
    fn read_lines_exactly(&mut self) {
        let (circuit, side) = (&self.circuit, self.circuit.rules.shape().side());
        let facts = circuit.rules.watchers().facts().into_iter().flatten();
        for (fact, reader) in facts.zip(&mut self.readers) {
            if fact.machine.runs == [side]
                && let Some(diagram) = fact.machine.unrolled(&|it| circuit.choices(it), ROOMY)
            {
                *reader = Arc::new(circuit.reader(&fact.machine.cells, Arc::new(diagram)));
            }
        }
    }

    fn trials(&mut self) -> Vec<Trial> {
        let (circuit, boards) = (&self.circuit, &mut self.boards);
        let (open, alive) = (boards.open.clone(), boards.alive);
        let effort = TRIED.min(self.rounds as usize + 8);
        let equations = derived(&circuit.rules, &|cell| circuit.choices(cell), effort);
        let trial = |reader: Reader| {
            boards.read_alone(&reader);
            let removed = |(slot, (now, &was)): (usize, (&mut Slice, &Slice))| {
                Some((slot, was & !std::mem::replace(now, was) & alive)).filter(|it| it.1.any())
            };
            let removes =
                boards.open.iter_mut().zip(&open).enumerate().filter_map(removed).collect();
            boards.alive = alive;
            Trial { reader, removes }
        };
        // Only the likeliest are worth the time that a large diagram takes to make.
        let reader = |(rank, equation)| match rank {
            ..4 => circuit.reader_of_equation(equation, ROOMY, ROOMY),
            _ => circuit.reader_of_equation(equation, 2500, 5000),
        };
        equations.iter().enumerate().filter_map(reader).map(trial).collect()
    }

    /// Greedily, so that none is kept for what another already removes.
    fn keep_best(&mut self, mut trials: Vec<Trial>) {
        let enough = ENOUGH * self.boards.alive.count() as f32;
        let open = &mut self.boards.open;
        for _ in 0..KEPT {
            let best = trials.iter().map(|trial| trial.worth(open)).position_max_by(f32::total_cmp);
            let Some(best) = best.filter(|&best| trials[best].worth(open) > enough) else { break };
            let Trial { reader, removes } = trials.swap_remove(best);
            removes.into_iter().for_each(|(slot, lanes)| open[slot] = open[slot] & !lanes);
            self.readers.push(Arc::new(reader));
        }
    }
}
