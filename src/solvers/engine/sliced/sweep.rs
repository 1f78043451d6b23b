//! The prune of `groups`, for many boards at once and with no branch on any of them.
//!
//! A *sweep* applies every rule about once, and does not wait for a fixed point. Where the plain
//! prune would ask "if", it masks by the lanes in which the answer is yes.
//!
//! What a `dispatch!` calls is always inlined. It has to end up inside the function that was compiled
//! for this processor's vector instructions.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::network::{Locks, Network, Slot, TRUE};
use super::propagator::{Pointing, SlicedPropagator};
use super::slice::{LANES, Slice, transpose, word_of};
use super::stack::{BoardStack, size};
use crate::rules::prunes::{NodeFlags, Truth};

/// The boards in the lanes.
pub(super) struct SlicedBoards {
    /// For each slot, the lanes in which its candidate is open.
    pub open: Vec<Slice>,
    /// For each slot, the lanes in which its candidate is the last option of some need.
    forced: Vec<Slice>,
    /// The lanes that hold a board that has not failed.
    pub alive: Slice,
    /// For each need, the boards that it has failed in, with a share of those that a clue on its
    /// cell has.
    pub failures: Vec<f32>,
    /// For each lane, how many candidates its board came with.
    pub sizes: Vec<u32>,
    pub level: Level,
    /// Room for a diagram to work in.
    steps: Vec<Slice>,
    flags: NodeFlags<Slice>,
}

impl SlicedBoards {
    pub fn new(network: &Network) -> SlicedBoards {
        SlicedBoards {
            open: vec![Slice::FALSE; 64 * network.words()],
            forced: vec![Slice::FALSE; 64 * network.words()],
            alive: Slice::FALSE,
            failures: vec![0.0; network.needs.len()],
            sizes: vec![0; LANES],
            level: Level::new(),
            steps: Vec::new(),
            flags: NodeFlags::default(),
        }
    }

    /// Puts the boards of a stack, from index `from` to the top, into the lanes. They must fit.
    pub fn load(&mut self, stack: &BoardStack, from: usize) {
        self.alive = Slice::FALSE;
        dispatch!(self.level, _ => for lane in 0..stack.len() - from {
            let board = stack.board(from + lane);
            for (index, &word) in board.iter().enumerate() {
                *word_of(&mut self.open, lane, index) = word;
            }
            self.sizes[lane] = size(board);
            self.alive.add(lane);
        });
        self.transpose();
        self.alive = self.alive & self.open[usize::from(TRUE)];
    }

    /// Makes slices of boards, or boards of slices.
    pub fn transpose(&mut self) {
        dispatch!(self.level, _ => transpose(&mut self.open));
    }

    /// Copies out a board, once the slices have been transposed back.
    #[inline(always)]
    pub(crate) fn unload(&mut self, lane: usize, board: &mut [u64]) {
        for (index, word) in board.iter_mut().enumerate() {
            *word = *word_of(&mut self.open, lane, index);
        }
    }

    /// One pass of every rule. A filled board that comes through it unchanged is a solution.
    ///
    /// Singles are cheap and the others build on them, so they come twice first, and again halfway.
    pub fn sweep(&mut self, network: &Network, propagators: &[Arc<SlicedPropagator>]) {
        let (early, late) = propagators.split_at(propagators.len() / 2);
        self.forced.fill(Slice::FALSE);
        self.prune_by_tables(network, None);
        self.prune_by_tables(network, Some(&network.locks));
        for propagator in early {
            self.propagate(propagator);
        }
        self.prune_by_tables(network, None);
        for propagator in late {
            self.propagate(propagator);
        }
    }

    fn prune_by_tables(&mut self, network: &Network, locks: Option<&Locks>) {
        dispatch!(self.level, _ => {
            self.singles(network);
            for slots in network.conflicts.iter() {
                remove(&mut self.open, &slots[1..], self.forced[usize::from(slots[0])]);
            }
            if let Some(locks) = locks {
                apply_locks(&mut self.open, locks, Slice::TRUE);
            }
        });
    }

    /// Prunes by one clue or equation.
    pub(crate) fn propagate(&mut self, propagator: &SlicedPropagator) {
        dispatch!(self.level, _ => self.prune_by_diagram(propagator));
    }

    /// Naked and hidden singles: a forced option removes the others of its need, and the last
    /// option of a need is forced.
    #[inline(always)]
    fn singles(&mut self, network: &Network) {
        let open = &mut self.open[..];
        let forced = &mut self.forced[..open.len()];
        let before = self.alive;
        for (options, failures) in network.needs.iter().zip(&mut self.failures) {
            // The lanes in which an option is forced, and those in which two are.
            let (mut taken, mut clash) = (Slice::FALSE, Slice::FALSE);
            for &option in options {
                let forced = forced[usize::from(option)];
                (taken, clash) = (taken | forced, clash | (taken & forced));
            }
            // The lanes in which an option is left, and those in which two are.
            let (mut once, mut twice) = (Slice::FALSE, Slice::FALSE);
            for &option in options {
                let left = open[usize::from(option)] & (forced[usize::from(option)] | !taken);
                open[usize::from(option)] = left;
                (once, twice) = (once | left, twice | (once & left));
            }
            for option in options.iter().map(|&option| usize::from(option)) {
                forced[option] = forced[option] | (open[option] & !twice);
            }
            let blamed = if network.weights.blames_all { before } else { self.alive };
            let failed = (clash | !once) & blamed;
            *failures += failed.count() as f32;
            self.alive = self.alive & !failed;
        }
    }

    #[inline(always)]
    fn prune_by_diagram(&mut self, propagator: &SlicedPropagator) {
        self.steps.clear();
        for &slot in &propagator.step_slots {
            self.steps.push(self.open[usize::from(slot)] & self.alive);
        }
        let ends = propagator.diagram.read(&mut self.steps, &mut self.flags);
        for (&slot, &supported) in propagator.step_slots.iter().zip(&self.steps) {
            self.open[usize::from(slot)] = self.open[usize::from(slot)] & supported;
        }
        remove(&mut self.open, &propagator.unsupported, Slice::TRUE);
        let mut failed = self.alive;
        for &end in ends {
            failed = failed & !end;
        }
        for Pointing { ends_without, locks } in &propagator.pointing {
            let mut needed = self.alive;
            for &end in ends_without {
                needed = needed & !ends[end];
            }
            apply_locks(&mut self.open, locks, needed);
        }
        self.alive = self.alive & !failed & self.open[usize::from(TRUE)];
        let blame = failed.count() as f32 / propagator.needs.len() as f32;
        for &need in &propagator.needs {
            self.failures[need] += blame;
        }
    }
}

/// Applies the locks in these lanes.
#[inline(always)]
fn apply_locks(open: &mut [Slice], locks: &Locks, lanes: Slice) {
    let mut slots = &locks.slots[..];
    for &(guards, eliminations) in &locks.lengths {
        let (guards, rest) = slots.split_at(guards.into());
        let (eliminations, rest) = rest.split_at(eliminations.into());
        let mut locked = lanes;
        for &slot in guards {
            locked = locked & !open[usize::from(slot)];
        }
        remove(open, eliminations, locked);
        slots = rest;
    }
}

/// Removes the slots from these lanes.
#[inline(always)]
fn remove(open: &mut [Slice], slots: &[Slot], lanes: Slice) {
    for &slot in slots {
        open[usize::from(slot)] = open[usize::from(slot)] & !lanes;
    }
}
