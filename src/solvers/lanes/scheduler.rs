//! The lane scheduler: one sweep for all the searches, then a little work for each that stops.
//!
//! Each lane searches its own puzzle, in the order of `search`, with a stack of its own. After a
//! sweep, a lane that has not changed guesses. One that is blocked or solved takes its next branch,
//! and if it has none, the next puzzle. A search that turns out to be long leaves its open branches
//! to the [`Pool`], and its lane to the next puzzle.

use fearless_simd::{Level, prelude::*};
use pearl_derivation::grid::Shape;

use super::fallback::{GUESS_LIMIT, engine_visits};
use super::job::{Goal, Job, Queue, Stage};
use super::pool::Pool;
use super::search::{Cells, Root, Start, best_cell, solution};
use super::triads::SOLVED;
use super::vectors::{MOST_LANES, VectorWork, Vectors, run_at_level};
use super::word::{Vector, Word};
use crate::bits::bits;
use crate::budget::Budget;
use crate::engine::Rules;
use crate::outcome::Tally;

/// Sixteen lanes are too few to share the cost of a round of the pool, unless they would be idle. So
/// they use it only once no more than this many are busy.
const FEW_BUSY: u32 = 8;

pub(super) struct Scheduler {
    pub queue: Queue,
    /// Between runs, the matrix. A run works on a copy in vectors.
    cells: [[u16; MOST_LANES]; 81],
    /// Each lane's measure after its last sweep, or 0 if it has been changed since.
    measures: [u16; MOST_LANES],
    /// Each lane's untried branches, the latest last.
    stacks: [Vec<Cells>; MOST_LANES],
    /// The number of each busy lane's job.
    job_numbers: [usize; MOST_LANES],
    /// A bit for each lane that has a job.
    busy: u32,
    pool: Pool,
    /// The numbers of the jobs that wait for a lane to [`Rerun`](Stage::Rerun) in.
    reruns: Vec<usize>,
    level: Level,
    goal: Goal,
    /// Prepared when the first puzzle is handed to `groups`.
    rules: Option<Rules>,
}

struct SchedulerRun<'a> {
    scheduler: &'a mut Scheduler,
    more_to_come: bool,
}

impl VectorWork for SchedulerRun<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, simd: V::Level) {
        self.scheduler.run_with::<V>(simd, self.more_to_come);
    }
}

impl Scheduler {
    pub fn new(goal: Goal, level: Level) -> Scheduler {
        Scheduler {
            queue: Queue::new(),
            cells: [[0; MOST_LANES]; 81],
            measures: [0; MOST_LANES],
            stacks: Default::default(),
            job_numbers: [0; MOST_LANES],
            busy: 0,
            pool: Pool::default(),
            reruns: Vec::new(),
            level,
            goal,
            rules: None,
        }
    }

    /// Sweeps until it is time to read more puzzles or, if there are none to read, until the first is done.
    ///
    /// All that it calls is inlined, and compiled once for each level of vector instructions.
    pub fn run(&mut self, more_to_come: bool) {
        run_at_level(self.level, SchedulerRun { scheduler: self, more_to_come });
    }

    #[inline(always)]
    fn run_with<V: Vector>(&mut self, simd: V::Level, more_to_come: bool) {
        let mut cells = Vectors::<V>::new(simd);
        for (vector, saved) in cells.0.iter_mut().zip(&self.cells) {
            *vector = V::from_slice(simd, &saved[..V::LEN]);
        }
        loop {
            self.fill_idle_lanes(&mut cells);
            let has_idle_lane = self.busy != V::EVERY_LANE;
            if has_idle_lane && (more_to_come || self.queue.first_is_done()) {
                break;
            }
            if self.busy != 0 {
                self.step(simd, &mut cells);
            }
            // A round that is not full waits, if the lanes may yet add to it.
            let enough = if self.busy == 0 { 1 } else { V::LEN };
            if self.pool.len() >= enough {
                self.run_pool::<V>(simd);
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
            ended |= u32::from(self.job(lane).guesses > GUESS_LIMIT) << lane;
        }
        for lane in bits(ended) {
            self.end_branch(cells, lane, solved >> lane & 1 == 1);
        }
    }

    #[inline(always)]
    fn fill_idle_lanes<V: Vector>(&mut self, cells: &mut Vectors<V>) {
        for lane in bits(V::EVERY_LANE & !self.busy) {
            let Some(number) = self.reruns.pop().or_else(|| self.queue.start()) else { return };
            match &self.queue.job(number).root {
                Root::Givens(givens) => cells.put(lane, givens),
                Root::Choices(choices) => cells.put(lane, choices),
            }
            (self.job_numbers[lane], self.measures[lane]) = (number, 0);
            self.busy |= 1 << lane;
        }
    }

    /// The job in a busy lane.
    #[inline(always)]
    fn job(&mut self, lane: usize) -> &mut Job {
        self.queue.job(self.job_numbers[lane])
    }

    /// Guesses in this lane, and stacks the other branch.
    #[inline(always)]
    fn split<V: Vector>(&mut self, simd: V::Level, cells: &mut Vectors<V>, lane: usize) {
        // Padded to whole vectors, so that many cells are classed at a time.
        let mut own: [u16; 96] = cells.get(lane);
        let (mut fixed, mut at_most_two) = (0u128, 0u128);
        for (part, own) in own.chunks_exact(V::LEN).enumerate() {
            let rest = V::from_slice(simd, own).rest();
            fixed |= u128::from(rest.simd_eq(0).to_bitmask()) << (V::LEN * part);
            at_most_two |= u128::from(rest.rest().simd_eq(0).to_bitmask()) << (V::LEN * part);
        }
        let own: &mut Cells = own.first_chunk_mut().expect("96 is more than 81");
        let at = best_cell(own, !fixed & ((1 << 81) - 1), at_most_two & !fixed);
        cells.0[at][lane % V::LEN] = own[at].lowest();
        // To change the cell before the copy would stall the copy's wide loads.
        let stack = &mut self.stacks[lane];
        stack.push(*own);
        stack.last_mut().expect("it was just pushed")[at] = own[at].rest();
        self.measures[lane] = 0;
        self.job(lane).guesses += 1;
    }

    /// Records a solution if there is one, and moves the lane to its next branch if one is needed.
    #[inline(always)]
    fn end_branch<V: Vector>(&mut self, cells: &mut Vectors<V>, lane: usize, solved: bool) {
        let (goal, number) = (self.goal, self.job_numbers[lane]);
        self.record(number, cells, u32::from(solved) << lane);
        let (job, stack) = (self.queue.job(number), &mut self.stacks[lane]);
        job.dead_ends = job.dead_ends.saturating_add(u32::from(!solved));
        let pool_pays = V::LEN == MOST_LANES || self.busy.count_ones() <= FEW_BUSY;
        let next_branch = if job.is_tallied { None } else { stack.last() };
        match next_branch {
            None => job.stage = Stage::Done,
            Some(_) if pool_pays && job.suits_the_pool(goal) => {
                let (branches, has_first_solution) = (stack.len() as u32, job.tally.count > 0);
                job.stage = Stage::Pooled { branches, has_first_solution };
                for branch in stack.iter() {
                    self.pool.push(number as u16, branch);
                }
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

    /// Adds the solutions in these lanes to a job's tally, or finishes a job that guesses too much.
    #[inline(always)]
    fn record<V: Vector>(&mut self, number: usize, cells: &Vectors<V>, solved: u32) {
        let (goal, job) = (self.goal, self.queue.job(number));
        if let Some(lane) = bits(solved).next() {
            if job.tally.count == 0 && goal.wants_any_solution() {
                job.tally.first = Some(solution(&cells.get(lane)));
            }
            job.tally.count = goal.limit().min(job.tally.count + u64::from(solved.count_ones()));
            (job.guesses, job.is_tallied) = (0, job.tally.count == goal.limit());
        } else if job.guesses > GUESS_LIMIT {
            self.finish_by_engine(number);
        }
    }

    /// Counts the job's solutions afresh. If it already has a first solution, that is kept.
    #[cold]
    fn finish_by_engine(&mut self, number: usize) {
        let (goal, job) = (self.goal, self.queue.job(number));
        let rules = self.rules.get_or_insert_with(|| Rules::classic(Shape::CLASSIC));
        let cells = match job.root {
            Root::Givens(givens) => givens.cells(),
            Root::Choices(choices) => choices,
        };
        let found = Budget::UNLIMITED.spend(engine_visits(rules, &cells, 0));
        let tally = Tally::of(found, goal.limit());
        let first = job.tally.first.or(tally.first.filter(|_| goal.wants_any_solution()));
        (job.tally, job.is_tallied) = (Tally { first, ..tally }, true);
    }

    /// Rounds of the pool: one, and more while they are full or the lanes have nothing to do.
    #[inline(never)]
    fn run_pool<V: Vector>(&mut self, simd: V::Level) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut cells, mut sizes) = (Vectors::<V>::new(simd), Vectors::<V>::new(simd));
                loop {
                    self.pool_round(simd, &mut cells, &mut sizes);
                    let has_nothing_else =
                        self.busy == 0 && self.queue.waiting() == 0 && !self.queue.first_is_done();
                    let enough = if has_nothing_else { 1 } else { V::LEN };
                    if self.pool.len() < enough {
                        break;
                    }
                }
            },
        )
    }

    /// Sweeps a vector of the pool's branches, tallies their solutions, and splits the open ones.
    #[inline(always)]
    fn pool_round<V: Vector>(
        &mut self,
        simd: V::Level,
        cells: &mut Vectors<V>,
        sizes: &mut Vectors<V>,
    ) {
        let mut swept = self.pool.take(simd, cells);
        // Each turn of the loop deals with all the lanes of one job.
        let mut waiting = swept.taken;
        while let Some(lane) = bits(waiting).next() {
            let number = self.queue.number_of_tag(swept.tags[lane]);
            let own = swept.tags.simd_eq(swept.tags[lane]).to_bitmask() as u32 & waiting;
            waiting &= !own;
            if !self.queue.job(number).is_tallied {
                self.record(number, cells, swept.solved & own);
            }
            let job = self.queue.job(number);
            if job.is_tallied {
                swept.open &= !own;
            }
            let splits = (swept.open & own).count_ones();
            job.guesses += splits;
            self.count_branches(number, own.count_ones(), 2 * splits);
        }
        self.pool.split(simd, cells, &swept, sizes);
        // A job that has its tally needs none of its branches.
        while let Some(tag) =
            self.pool.pop_if(|tag| self.queue.job(self.queue.number_of_tag(tag)).is_tallied)
        {
            self.count_branches(self.queue.number_of_tag(tag), 1, 0);
        }
    }

    /// So many of a job's branches in the pool have given way to so many children. With none left,
    /// the job leaves the pool.
    #[inline(always)]
    fn count_branches(&mut self, number: usize, parents: u32, children: u32) {
        let (goal, job) = (self.goal, self.queue.job(number));
        let Stage::Pooled { branches, has_first_solution } = &mut job.stage else { return };
        *branches = *branches + children - parents;
        if *branches > 0 {
            return;
        }
        if goal.wants_first_solution() && job.tally.count > 1 && !*has_first_solution {
            *job = Job { stage: Stage::Rerun, ..Job::new(job.root) };
            self.reruns.push(number);
        } else {
            job.stage = Stage::Done;
        }
    }
}
