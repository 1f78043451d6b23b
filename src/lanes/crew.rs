//! Many searches in step: one sweep for all, and then a little work for each lane that has stopped.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::job::{Goal, Job, Queue, Sharing};
use super::patience::{PATIENCE, by_the_engine};
use super::search::{Cells, Start, best_cell, solution};
use super::triads::SOLVED;
use super::vectors::{Vectors, width};
use super::word::{Vector, Word};
use crate::budget::Budget;
use crate::grid::{Shape, bits};
use crate::outcome::Tally;
use crate::rules::Rules;

/// A processor has 8, 16 or 32.
pub(crate) const MOST_LANES: usize = 32;

pub(super) struct Crew<P> {
    pub queue: Queue<P>,
    /// Between runs, the matrix. A run works on a copy in vectors.
    cells: [[u16; MOST_LANES]; 81],
    /// Each lane's measure after its last sweep, or 0 if it has been changed since.
    measures: [u16; MOST_LANES],
    /// Each lane's untried branches, the latest last.
    stacks: [Vec<Cells>; MOST_LANES],
    /// The number of each busy lane's job.
    numbers: [usize; MOST_LANES],
    /// A bit for each lane that this processor has, and for each that has a job.
    all: u32,
    busy: u32,
    level: Level,
    goal: Goal,
    /// Prepared when the first puzzle is handed to `groups`.
    rules: Option<Rules>,
}

impl<P: Start> Crew<P> {
    pub fn new(goal: Goal, level: Level) -> Crew<P> {
        Crew {
            queue: Queue::new(),
            cells: [[0; MOST_LANES]; 81],
            measures: [0; MOST_LANES],
            stacks: Default::default(),
            numbers: [0; MOST_LANES],
            all: u32::MAX >> (MOST_LANES - width(level)),
            busy: 0,
            level,
            goal,
            rules: None,
        }
    }

    /// Sweeps until it is time to read more puzzles or, if there are none to read, until the first is done.
    ///
    /// All that follows is compiled once for each level of vector instructions. That is slow, so it
    /// is kept out of the adapter, which is compiled for each type of iterator.
    #[inline(never)]
    pub fn run(&mut self, more_to_come: bool) {
        dispatch!(self.level, simd => self.run_with(simd, more_to_come));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, more_to_come: bool) {
        let mut cells = Vectors::new(simd);
        for (vector, saved) in cells.0.iter_mut().zip(&self.cells) {
            vector.0 = S::u16s::from_slice(simd, &saved[..S::u16s::LEN]);
        }
        loop {
            self.start_waiting(&mut cells);
            if self.busy != self.all {
                if more_to_come || self.queue.first_is_done() {
                    break;
                }
                self.share(&mut cells);
            }
            self.step(simd, &mut cells);
        }
        for (vector, saved) in cells.0.iter().zip(&mut self.cells) {
            vector.0.store_slice(&mut saved[..S::u16s::LEN]);
        }
    }

    /// One sweep, and then the three cases of `search` in each lane that it has settled.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, cells: &mut Vectors<S>) {
        let swept = cells.sweep();
        let measures = &mut self.measures[..S::u16s::LEN];
        let before = S::u16s::from_slice(simd, measures);
        swept.measure.0.store_slice(measures);
        let blocked = swept.blocked.0.simd_ne(0).to_bitmask() as u32 & self.busy;
        let alive = self.busy & !blocked;
        let solved = swept.measure.0.simd_eq(SOLVED).to_bitmask() as u32 & alive;
        let stable = swept.measure.0.simd_eq(before).to_bitmask() as u32 & alive & !solved;
        let mut ended = blocked | solved;
        for lane in bits(stable) {
            self.split(simd, cells, lane);
            ended |= u32::from(self.job(lane).guesses > PATIENCE) << lane;
        }
        for lane in bits(ended) {
            // Another lane may just have finished the job that this one was sharing.
            if self.busy >> lane & 1 == 1 {
                self.end_branch(cells, lane, solved >> lane & 1 == 1);
            }
        }
    }

    #[inline(always)]
    fn start_waiting<S: Simd>(&mut self, cells: &mut Vectors<S>) {
        for lane in bits(self.all & !self.busy) {
            let Some(number) = self.queue.start() else { return };
            cells.put(lane, &self.queue.job(number).puzzle);
            self.occupy(lane, number);
        }
    }

    /// Gives each idle lane another lane's oldest branch, which is likely to be its largest.
    #[inline(always)]
    fn share<S: Simd>(&mut self, cells: &mut Vectors<S>) {
        let mut idle = bits(self.all & !self.busy);
        for donor in bits(self.busy) {
            let (goal, job) = (self.goal, self.job(donor));
            if !job.is_worth_sharing(goal) || self.stacks[donor].is_empty() {
                continue;
            }
            let Some(lane) = idle.next() else { return };
            self.job(donor).sharing = Sharing::Started;
            cells.put(lane, &self.stacks[donor].remove(0));
            self.occupy(lane, self.numbers[donor]);
        }
    }

    #[inline(always)]
    fn occupy(&mut self, lane: usize, number: usize) {
        (self.numbers[lane], self.measures[lane]) = (number, 0);
        self.busy |= 1 << lane;
        self.job(lane).lanes |= 1 << lane;
    }

    #[inline(always)]
    fn job(&mut self, lane: usize) -> &mut Job<P> {
        self.queue.job(self.numbers[lane])
    }

    /// Guesses in this lane, and stacks the other branch.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, cells: &mut Vectors<S>, lane: usize) {
        // Padded to whole vectors, so that many cells are classed at a time.
        let mut own: [u16; 96] = cells.get(lane);
        let (mut fixed, mut few) = (0u128, 0u128);
        for (part, own) in own.chunks_exact(S::u16s::LEN).enumerate() {
            let rest = Vector::<S>(S::u16s::from_slice(simd, own)).rest();
            fixed |= u128::from(rest.0.simd_eq(0).to_bitmask()) << (S::u16s::LEN * part);
            few |= u128::from(rest.rest().0.simd_eq(0).to_bitmask()) << (S::u16s::LEN * part);
        }
        let own: &mut Cells = own.first_chunk_mut().expect("96 is more than 81");
        let at = best_cell(own, !fixed & ((1 << 81) - 1), few & !fixed);
        cells.0[at].0[lane % MOST_LANES] = own[at] ^ own[at].rest();
        own[at] = own[at].rest();
        self.stacks[lane].push(*own);
        self.measures[lane] = 0;
        self.job(lane).guesses += 1;
    }

    /// Records a solution if there is one, and moves the lane to its next branch if one is needed.
    #[inline(always)]
    fn end_branch<S: Simd>(&mut self, cells: &mut Vectors<S>, lane: usize, solved: bool) {
        let goal = self.goal;
        let job = self.job(lane);
        if solved {
            (job.tally.count, job.guesses) = (job.tally.count + 1, 0);
            if job.tally.count == 1 && goal.wants_solution() {
                job.tally.first = Some(solution(&cells.get(lane)));
            }
        }
        if job.guesses > PATIENCE {
            self.hand_over(lane);
        } else if job.tally.count < goal.limit() {
            if let Some(branch) = self.stacks[lane].last() {
                cells.put(lane, branch);
                self.stacks[lane].pop();
                self.measures[lane] = 0;
                return;
            }
            self.busy &= !(1 << lane);
            let job = self.job(lane);
            job.lanes &= !(1 << lane);
            if job.lanes != 0 {
                return;
            }
        }
        self.finish(cells, lane);
    }

    /// Frees every lane of this lane's job.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, cells: &mut Vectors<S>, lane: usize) {
        let lanes = std::mem::take(&mut self.job(lane).lanes);
        self.busy &= !lanes;
        for freed in bits(lanes) {
            self.stacks[freed].clear();
        }
        let (goal, job) = (self.goal, self.job(lane));
        if job.sharing == Sharing::Started && job.tally.count > 1 && goal.wants_the_first() {
            *job = Job::new(job.puzzle, Sharing::Forbidden);
            cells.put(lane, &job.puzzle);
            self.occupy(lane, self.numbers[lane]);
        } else {
            job.done = true;
        }
    }

    #[cold]
    fn hand_over(&mut self, lane: usize) {
        let (goal, cells) = (self.goal, self.job(lane).puzzle.cells());
        let rules = self.rules.get_or_insert_with(|| Rules::classic(Shape::CLASSIC));
        let tally = Tally::of(Budget::UNLIMITED.spend(by_the_engine(rules, &cells)), goal.limit());
        self.job(lane).tally =
            Tally { first: tally.first.filter(|_| goal.wants_solution()), ..tally };
    }
}
