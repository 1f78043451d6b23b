//! Many searches in step: one sweep for all, and then a little work for each lane that has stopped.
//!
//! Each lane searches its own puzzle, in the order of the plain search. A search that turns out to be
//! long leaves its open branches to the [`Pool`], and its lane to the next puzzle.

use fearless_simd::{Level, prelude::*};
use pearl_derivation::grid::Shape;

use super::job::{Goal, Job, Queue, Stage};
use super::patience::{PATIENCE, by_the_engine};
use super::pool::Pool;
use super::search::{Cells, Start, best_cell, solution};
use super::triads::SOLVED;
use super::vectors::{InLanes, MOST_LANES, Vectors, in_lanes};
use super::word::{Vector, Word};
use crate::bits::bits;
use crate::budget::Budget;
use crate::engine::Rules;
use crate::outcome::Tally;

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
    /// A bit for each lane that has a job.
    busy: u32,
    pool: Pool,
    /// The numbers of the jobs that wait for a lane [`Again`](Stage::Again).
    again: Vec<usize>,
    level: Level,
    goal: Goal,
    /// Prepared when the first puzzle is handed to `groups`.
    rules: Option<Rules>,
}

struct Run<'a, P> {
    crew: &'a mut Crew<P>,
    more_to_come: bool,
}

impl<P: Start> InLanes for Run<'_, P> {
    #[inline(always)]
    fn with<V: Vector>(self, simd: V::Level) {
        self.crew.run_with::<V>(simd, self.more_to_come);
    }
}

impl<P: Start> Crew<P> {
    pub fn new(goal: Goal, level: Level) -> Crew<P> {
        Crew {
            queue: Queue::new(),
            cells: [[0; MOST_LANES]; 81],
            measures: [0; MOST_LANES],
            stacks: Default::default(),
            numbers: [0; MOST_LANES],

            busy: 0,
            pool: Pool::default(),
            again: Vec::new(),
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
        in_lanes(self.level, Run { crew: self, more_to_come });
    }

    #[inline(always)]
    fn run_with<V: Vector>(&mut self, simd: V::Level, more_to_come: bool) {
        let mut cells = Vectors::<V>::new(simd);
        for (vector, saved) in cells.0.iter_mut().zip(&self.cells) {
            *vector = V::from_slice(simd, &saved[..V::LEN]);
        }
        loop {
            self.start_waiting(&mut cells);
            let is_short = self.busy != V::EVERY_LANE;
            if is_short && (more_to_come || self.queue.first_is_done()) {
                break;
            }
            if self.busy != 0 {
                self.step(simd, &mut cells);
            }
            // A round that is not full waits, if the lanes may yet add to it.
            if self.pool.len() >= if self.busy == 0 { 1 } else { V::LEN } {
                self.drain::<V>(simd);
            }
        }
        for (vector, saved) in cells.0.iter().zip(&mut self.cells) {
            vector.store_slice(&mut saved[..V::LEN]);
        }
    }

    /// One sweep, and then the three cases of `search` in each lane that it has settled.
    #[inline(always)]
    fn step<V: Vector>(&mut self, simd: V::Level, cells: &mut Vectors<V>) {
        let swept = cells.sweep();
        let measures = &mut self.measures[..V::LEN];
        let before = V::from_slice(simd, measures);
        swept.measure.store_slice(measures);
        let blocked = swept.blocked.simd_ne(0).to_bitmask() as u32 & self.busy;
        let alive = self.busy & !blocked;
        let solved = swept.measure.simd_eq(SOLVED).to_bitmask() as u32 & alive;
        let stable = swept.measure.simd_eq(before).to_bitmask() as u32 & alive & !solved;
        let mut ended = blocked | solved;
        for lane in bits(stable) {
            self.split(simd, cells, lane);
            ended |= u32::from(self.job(lane).guesses > PATIENCE) << lane;
        }
        for lane in bits(ended) {
            self.end_branch(cells, lane, solved >> lane & 1 == 1);
        }
    }

    #[inline(always)]
    fn start_waiting<V: Vector>(&mut self, cells: &mut Vectors<V>) {
        for lane in bits(V::EVERY_LANE & !self.busy) {
            let Some(number) = self.again.pop().or_else(|| self.queue.start()) else { return };
            cells.put(lane, &self.queue.job(number).puzzle);
            (self.numbers[lane], self.measures[lane]) = (number, 0);
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn job(&mut self, lane: usize) -> &mut Job<P> {
        self.queue.job(self.numbers[lane])
    }

    /// Guesses in this lane, and stacks the other branch.
    #[inline(always)]
    fn split<V: Vector>(&mut self, simd: V::Level, cells: &mut Vectors<V>, lane: usize) {
        // Padded to whole vectors, so that many cells are classed at a time.
        let mut own: [u16; 96] = cells.get(lane);
        let (mut fixed, mut few) = (0u128, 0u128);
        for (part, own) in own.chunks_exact(V::LEN).enumerate() {
            let rest = V::from_slice(simd, own).rest();
            fixed |= u128::from(rest.simd_eq(0).to_bitmask()) << (V::LEN * part);
            few |= u128::from(rest.rest().simd_eq(0).to_bitmask()) << (V::LEN * part);
        }
        let own: &mut Cells = own.first_chunk_mut().expect("96 is more than 81");
        let at = best_cell(own, !fixed & ((1 << 81) - 1), few & !fixed);
        cells.0[at][lane % V::LEN] = own[at] ^ own[at].rest();
        own[at] = own[at].rest();
        self.stacks[lane].push(*own);
        self.measures[lane] = 0;
        self.job(lane).guesses += 1;
    }

    /// Records a solution if there is one, and moves the lane to its next branch if one is needed.
    #[inline(always)]
    fn end_branch<V: Vector>(&mut self, cells: &mut Vectors<V>, lane: usize, solved: bool) {
        let (goal, number) = (self.goal, self.numbers[lane]);
        self.record(number, cells, u32::from(solved) << lane);
        let (job, stack) = (self.queue.job(number), &mut self.stacks[lane]);
        job.dead_ends = job.dead_ends.saturating_add(u32::from(!solved));
        // Sixteen lanes are too few to share the cost of a round, unless they would be idle.
        let pool_pays = V::LEN == MOST_LANES || self.busy.count_ones() <= 8;
        match stack.last().filter(|_| !job.is_tallied) {
            None => job.stage = Stage::Done,
            Some(_) if pool_pays && job.suits_the_pool(goal) => {
                let (branches, has_the_first) = (stack.len() as u32, job.tally.count > 0);
                job.stage = Stage::Pooled { branches, has_the_first };
                stack.iter().for_each(|branch| self.pool.push(number as u16, branch));
            }
            Some(branch) => {
                cells.put(lane, branch);
                stack.pop();
                self.measures[lane] = 0;
                return;
            }
        }
        stack.clear();
        self.busy &= !(1 << lane);
    }

    /// Adds the solutions in these lanes to a job's tally, or hands it over if its patience is spent.
    #[inline(always)]
    fn record<V: Vector>(&mut self, number: usize, cells: &Vectors<V>, solved: u32) {
        let (goal, job) = (self.goal, self.queue.job(number));
        if let Some(lane) = bits(solved).next() {
            if job.tally.count == 0 && goal.wants_solution() {
                job.tally.first = Some(solution(&cells.get(lane)));
            }
            job.tally.count = goal.limit().min(job.tally.count + u64::from(solved.count_ones()));
            (job.guesses, job.is_tallied) = (0, job.tally.count == goal.limit());
        } else if job.guesses > PATIENCE {
            self.hand_over(number);
        }
    }

    #[cold]
    fn hand_over(&mut self, number: usize) {
        let (goal, job) = (self.goal, self.queue.job(number));
        let rules = self.rules.get_or_insert_with(|| Rules::classic(Shape::CLASSIC));
        let found = Budget::UNLIMITED.spend(by_the_engine(rules, &job.puzzle.cells()));
        let tally = Tally::of(found, goal.limit());
        let first = job.tally.first.or(tally.first.filter(|_| goal.wants_solution()));
        (job.tally, job.is_tallied) = (Tally { first, ..tally }, true);
    }

    /// Rounds of the pool: one, and more while they are full or the lanes have nothing to do.
    #[inline(never)]
    fn drain<V: Vector>(&mut self, simd: V::Level) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut cells, mut sizes) = (Vectors::<V>::new(simd), Vectors::<V>::new(simd));
                loop {
                    self.round(simd, &mut cells, &mut sizes);
                    let is_alone =
                        self.busy == 0 && self.queue.waiting() == 0 && !self.queue.first_is_done();
                    if self.pool.len() < if is_alone { 1 } else { V::LEN } {
                        break;
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn round<V: Vector>(&mut self, simd: V::Level, cells: &mut Vectors<V>, sizes: &mut Vectors<V>) {
        let mut round = self.pool.take(simd, cells);
        let mut unread = round.taken;
        while let Some(lane) = bits(unread).next() {
            let tag = round.tags[lane];
            let (number, own) =
                (self.queue.tagged(tag), round.tags.simd_eq(tag).to_bitmask() as u32 & unread);
            unread &= !own;
            if !self.queue.job(number).is_tallied {
                self.record(number, cells, round.solved & own);
            }
            let job = self.queue.job(number);
            if job.is_tallied {
                round.open &= !own;
            }
            let splits = (round.open & own).count_ones();
            job.guesses += splits;
            self.replace(number, own.count_ones(), 2 * splits);
        }
        self.pool.split(simd, cells, &round, sizes);
        while let Some(tag) =
            self.pool.pop_if(|tag| self.queue.job(self.queue.tagged(tag)).is_tallied)
        {
            self.replace(self.queue.tagged(tag), 1, 0);
        }
    }

    /// So many of a job's branches in the pool have given way to so many children.
    #[inline(always)]
    fn replace(&mut self, number: usize, parents: u32, children: u32) {
        let (goal, job) = (self.goal, self.queue.job(number));
        let Stage::Pooled { branches, has_the_first } = &mut job.stage else { return };
        *branches = *branches + children - parents;
        if *branches > 0 {
            return;
        }
        if goal.wants_the_first() && job.tally.count > 1 && !*has_the_first {
            *job = Job { stage: Stage::Again, ..Job::new(job.puzzle) };
            self.again.push(number);
        } else {
            job.stage = Stage::Done;
        }
    }
}
