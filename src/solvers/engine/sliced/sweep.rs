//! The prune of `groups`, for many boards at once and with no branch on any of them.
//!
//! What a `dispatch!` calls is always inlined. It has to end up inside the function that was compiled
//! for this processor's vector instructions.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::circuit::{Circuit, Locks, Slot, TRUE};
use super::pool::{Pool, size};
use super::reader::Reader;
use super::slice::{LANES, Slice, transpose, word_of};
use crate::rules::prunes::{Marks, Truth};

pub(super) struct Boards {
    /// For each slot, the lanes in which its candidate is open.
    pub open: Vec<Slice>,
    /// For each slot, the lanes in which its candidate is the last option of some need.
    forced: Vec<Slice>,
    /// The lanes that hold a board that has not failed.
    pub alive: Slice,
    /// For each need, the boards that it has failed in, or that a reader of its cell has.
    pub failures: Vec<f32>,
    /// For each lane, how many candidates its board came with.
    pub sizes: Vec<u32>,
    pub level: Level,
    steps: Vec<Slice>,
    marks: Marks<Slice>,
}

impl Boards {
    pub fn new(circuit: &Circuit) -> Boards {
        Boards {
            open: vec![Slice::FALSE; 64 * circuit.words()],
            forced: vec![Slice::FALSE; 64 * circuit.words()],
            alive: Slice::FALSE,
            failures: vec![0.0; circuit.needs.len()],
            sizes: vec![0; LANES],
            level: Level::new(),
            steps: Vec::new(),
            marks: Marks::default(),
        }
    }

    /// Puts the boards of a pool, from one on, into the lanes. They fit.
    pub fn load(&mut self, pool: &Pool, from: usize) {
        self.alive = Slice::FALSE;
        dispatch!(self.level, _ => for lane in 0..pool.len() - from {
            let board = pool.board(from + lane);
            for (at, &word) in board.iter().enumerate() {
                *word_of(&mut self.open, lane, at) = word;
            }
            self.sizes[lane] = size(board);
            self.alive.add(lane);
        });
        self.turn();
        self.alive = self.alive & self.open[usize::from(TRUE)];
    }

    /// Makes slices of boards, or boards of slices.
    pub fn turn(&mut self) {
        dispatch!(self.level, _ => transpose(&mut self.open));
    }

    /// Copies out a board, once they have been turned back.
    #[inline(always)]
    pub fn unload(&mut self, lane: usize, board: &mut [u64]) {
        for (at, word) in board.iter_mut().enumerate() {
            *word = *word_of(&mut self.open, lane, at);
        }
    }

    /// One pass of every rule. A filled board that comes through it unchanged is a solution.
    ///
    /// Singles are cheap and the others build on them, so they come before them and halfway.
    pub fn sweep(&mut self, circuit: &Circuit, readers: &[Arc<Reader>]) {
        let (early, late) = readers.split_at(readers.len() / 2);
        self.forced.fill(Slice::FALSE);
        self.pass(circuit, None);
        self.pass(circuit, Some(&circuit.locks));
        early.iter().for_each(|reader| self.read_alone(reader));
        self.pass(circuit, None);
        late.iter().for_each(|reader| self.read_alone(reader));
    }

    fn pass(&mut self, circuit: &Circuit, locks: Option<&Locks>) {
        dispatch!(self.level, _ => {
            self.singles(circuit);
            self.enemies(circuit);
            if let Some(locks) = locks {
                lock(&mut self.open, locks, Slice::TRUE);
            }
        });
    }

    pub fn read_alone(&mut self, reader: &Reader) {
        dispatch!(self.level, _ => self.read(reader));
    }

    /// A forced option puts out the others of its need, and the last option of a need is forced.
    #[inline(always)]
    fn singles(&mut self, circuit: &Circuit) {
        let open = &mut self.open[..];
        let forced = &mut self.forced[..open.len()];
        let before = self.alive;
        for (options, failures) in circuit.needs.iter().zip(&mut self.failures) {
            let (mut taken, mut clash) = (Slice::FALSE, Slice::FALSE);
            for &option in options {
                let forced = forced[usize::from(option)];
                (taken, clash) = (taken | forced, clash | (taken & forced));
            }
            let (mut once, mut twice) = (Slice::FALSE, Slice::FALSE);
            for &option in options {
                let left = open[usize::from(option)] & (forced[usize::from(option)] | !taken);
                open[usize::from(option)] = left;
                (once, twice) = (once | left, twice | (once & left));
            }
            for option in options.iter().map(|&it| usize::from(it)) {
                forced[option] = forced[option] | (open[option] & !twice);
            }
            let failed =
                (clash | !once) & if circuit.temper.blames_all { before } else { self.alive };
            *failures += failed.count() as f32;
            self.alive = self.alive & !failed;
        }
    }

    #[inline(always)]
    fn enemies(&mut self, circuit: &Circuit) {
        for slots in circuit.enemies.iter() {
            remove(&mut self.open, &slots[1..], self.forced[usize::from(slots[0])]);
        }
    }

    #[inline(always)]
    fn read(&mut self, reader: &Reader) {
        self.steps.clear();
        for &slot in &reader.slots {
            self.steps.push(self.open[usize::from(slot)] & self.alive);
        }
        let ends = reader.diagram.read(&mut self.steps, &mut self.marks);
        for (&slot, &supported) in reader.slots.iter().zip(&self.steps) {
            self.open[usize::from(slot)] = self.open[usize::from(slot)] & supported;
        }
        remove(&mut self.open, &reader.unread, Slice::TRUE);
        let mut failed = self.alive;
        for &end in ends {
            failed = failed & !end;
        }
        for (without, locks) in &reader.pointers {
            let mut needed = self.alive;
            for &end in without {
                needed = needed & !ends[end];
            }
            lock(&mut self.open, locks, needed);
        }
        self.alive = self.alive & !failed & self.open[usize::from(TRUE)];
        let blame = failed.count() as f32 / reader.needs.len() as f32;
        for &need in &reader.needs {
            self.failures[need] += blame;
        }
    }
}

#[inline(always)]
fn lock(open: &mut [Slice], locks: &Locks, lanes: Slice) {
    let mut slots = &locks.slots[..];
    for &(outside, victims) in &locks.lengths {
        let (outside, rest) = slots.split_at(outside.into());
        let (victims, rest) = rest.split_at(victims.into());
        let mut holds = lanes;
        for &slot in outside {
            holds = holds & !open[usize::from(slot)];
        }
        remove(open, victims, holds);
        slots = rest;
    }
}

#[inline(always)]
fn remove(open: &mut [Slice], slots: &[Slot], lanes: Slice) {
    for &slot in slots {
        open[usize::from(slot)] = open[usize::from(slot)] & !lanes;
    }
}
