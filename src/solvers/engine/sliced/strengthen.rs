//! Stronger propagators, for a search that has run long enough to repay them.
//!
//! Thousands of equations follow from a killer's cages, and each costs time at every board. So each
//! is tried on a sample of the boards that the search had to split, and those that remove the most
//! for their size are kept.

use std::sync::Arc;

use itertools::Itertools;

use super::derive::derived_equations;
use super::network::Network;
use super::propagator::{LARGE_DIAGRAM, SlicedPropagator};
use super::slice::Slice;
use super::stack::BoardStack;
use super::sweep::SlicedBoards;
use crate::rules::prunes::{MoveLimits, Truth};

/// The most equations to try at one time, since each needs a diagram made.
const MOST_TRIED: usize = 1000;

/// The most equations to keep at one time, since each slows every later sweep.
const MOST_KEPT: usize = 20;

/// An equation must remove this many candidates a board, for each thousand arcs that it costs.
const LEAST_WORTH: f32 = 0.12;

/// What it costs to run a propagator at all, in arcs.
const OVERHEAD: usize = 500;

/// Only this many of the likeliest equations are worth the time that a large diagram takes to make.
const LIKELIEST: usize = 4;
const FOR_LIKELIEST: MoveLimits =
    MoveLimits { remembering: LARGE_DIAGRAM, forgetting: LARGE_DIAGRAM };
const FOR_OTHERS: MoveLimits = MoveLimits { remembering: 2500, forgetting: 5000 };

/// Gives each clue that reads a whole line a diagram that remembers the digits used, if one fits. A
/// sandwich then prunes far more, but that is too slow to set up for every puzzle.
pub(super) fn enlarge_line_diagrams(network: &Network, propagators: &mut [Arc<SlicedPropagator>]) {
    let facts = network.rules.watchers().facts().unwrap_or_default();
    for (fact, propagator) in facts.iter().zip(propagators) {
        let machine = &fact.machine;
        if machine.runs == [network.rules.shape().side()]
            && let Some(diagram) = machine.unrolled(&|cell| network.choices(cell), LARGE_DIAGRAM)
        {
            *propagator =
                Arc::new(SlicedPropagator::new(network, &machine.cells, Arc::new(diagram)));
        }
    }
}

/// Tries about `effort` derived equations on the `sample`, and adds the best to the `propagators`.
/// Gives the number that it added.
pub(super) fn add_equations(
    network: &Network,
    propagators: &mut Vec<Arc<SlicedPropagator>>,
    sample: &BoardStack,
    effort: usize,
) -> usize {
    if !network.has_sums || sample.len() == 0 {
        return 0;
    }
    // An equation gets no credit for what the known propagators remove anyway.
    let mut boards = SlicedBoards::new(network);
    boards.load(sample, 0);
    boards.sweep(network, propagators);
    boards.sweep(network, propagators);

    let choices = |cell| network.choices(cell);
    let equations = derived_equations(&network.rules, &choices, effort.min(MOST_TRIED));
    let mut tried = Vec::new();
    for (rank, equation) in equations.iter().enumerate() {
        let limits = if rank < LIKELIEST { FOR_LIKELIEST } else { FOR_OTHERS };
        if let Some(propagator) = SlicedPropagator::for_equation(network, equation, limits) {
            tried.push(TriedEquation::new(propagator, &mut boards));
        }
    }
    let known = propagators.len();
    while propagators.len() < known + MOST_KEPT
        && let Some(best) = take_best(&mut tried, &mut boards)
    {
        propagators.push(Arc::new(best));
    }
    propagators.len() - known
}

/// The equation that is worth most, if it is worth enough. Its removals are made on the boards, so
/// that no other is kept for the same ones.
fn take_best(
    tried: &mut Vec<TriedEquation>,
    boards: &mut SlicedBoards,
) -> Option<SlicedPropagator> {
    let worths = tried.iter().map(|equation| equation.worth(&boards.open));
    let best = worths.position_max_by(f32::total_cmp)?;
    if tried[best].worth(&boards.open) <= LEAST_WORTH * boards.alive.count() as f32 {
        return None;
    }
    let TriedEquation { propagator, removals } = tried.swap_remove(best);
    for (slot, lanes) in removals {
        boards.open[slot] = boards.open[slot] & !lanes;
    }
    Some(propagator)
}

struct TriedEquation {
    propagator: SlicedPropagator,
    /// Each slot that it removes from some boards of the sample, with the lanes of those boards.
    removals: Vec<(usize, Slice)>,
}

impl TriedEquation {
    /// Runs it on the boards, and leaves them as they were.
    fn new(propagator: SlicedPropagator, boards: &mut SlicedBoards) -> TriedEquation {
        let (before, alive) = (boards.open.clone(), boards.alive);
        boards.propagate(&propagator);
        let mut removals = Vec::new();
        for (slot, (&before, &after)) in before.iter().zip(&boards.open).enumerate() {
            let lanes = before & !after & alive;
            if lanes.any() {
                removals.push((slot, lanes));
            }
        }
        (boards.open, boards.alive) = (before, alive);
        TriedEquation { propagator, removals }
    }

    /// The candidates that it removes from `open`, for each thousand arcs that it costs.
    fn worth(&self, open: &[Slice]) -> f32 {
        let removed = self.removals.iter().map(|&(slot, lanes)| (open[slot] & lanes).count());
        1000.0 * removed.sum::<u32>() as f32 / (self.propagator.diagram.size() + OVERHEAD) as f32
    }
}
