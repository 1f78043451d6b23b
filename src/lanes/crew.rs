//! Sixteen searches in step: one sweep for all, and then a little work for each lane that has stopped.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16};

use super::job::{Goal, Job, Queue, Sharing};
use super::patience::{PATIENCE, by_the_engine};
use super::search::{Cells, Start, best_cell, solution};
use super::triads::{SOLVED, sweep};
use super::word::Word;
use crate::budget::Budget;
use crate::grid::{Shape, bits};
use crate::outcome::Tally;
use crate::rules::Rules;

pub(crate) const LANES: usize = 16;

/// Bird's matrix, with a lane of each cell for each search.
pub(crate) type Vectors<S> = [u16x16<S>; 81];

pub(super) struct Crew<P> {
    pub queue: Queue<P>,
    /// Between runs, the matrix. A run works on a copy in vectors.
    cells: [[u16; LANES]; 81],
    /// Each lane's measure after its last sweep, or 0 if it has been changed since.
    measures: [u16; LANES],
    /// Each lane's untried branches, the latest last.
    stacks: [Vec<Cells>; LANES],
    /// The number of each busy lane's job.
    numbers: [usize; LANES],
    /// A bit for each lane that has a job.
    busy: u16,
    goal: Goal,
    /// Prepared when the first puzzle is handed to `groups`.
    rules: Option<Rules>,
}

impl<P: Start> Crew<P> {
    pub fn new(goal: Goal) -> Crew<P> {
        Crew {
            queue: Queue::new(),
            cells: [[0; LANES]; 81],
            measures: [0; LANES],
            stacks: Default::default(),
            numbers: [0; LANES],
            busy: 0,
            goal,
            rules: None,
        }
    }

    /// Sweeps until it is time to read more puzzles or, if there are none to read, until the first is done.
    ///
    /// All that follows is compiled once for each level of vector instructions. That is slow, so it
    /// is kept out of the adapter, which is compiled for each type of iterator.
    #[inline(never)]
    pub fn run(&mut self, level: Level, more_to_come: bool) {
        dispatch!(level, simd => self.run_with(simd, more_to_come));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, more_to_come: bool) {
        let mut cells: Vectors<S> = [u16x16::splat(simd, 0); 81];
        for (vector, saved) in cells.iter_mut().zip(&self.cells) {
            *vector = u16x16::from_slice(simd, saved);
        }
        loop {
            self.start_waiting(&mut cells);
            if self.busy != u16::MAX {
                if more_to_come || self.queue.first_is_done() {
                    break;
                }
                self.share(&mut cells);
            }
            self.step(simd, &mut cells);
        }
        for (vector, saved) in cells.iter().zip(&mut self.cells) {
            vector.store_slice(saved);
        }
    }

    /// One sweep, and then the three cases of `search` in each lane that it has settled.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, cells: &mut Vectors<S>) {
        let swept = sweep(cells);
        let before = u16x16::from_slice(simd, &self.measures);
        swept.measure.store_slice(&mut self.measures);
        let blocked = swept.blocked.simd_ne(0).to_bitmask() as u16 & self.busy;
        let alive = self.busy & !blocked;
        let solved = swept.measure.simd_eq(SOLVED).to_bitmask() as u16 & alive;
        let stable = swept.measure.simd_eq(before).to_bitmask() as u16 & alive & !solved;
        let mut ended = blocked | solved;
        for lane in bits(stable) {
            self.split(simd, cells, lane);
            ended |= u16::from(self.job(lane).guesses > PATIENCE) << lane;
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
        for lane in bits(!self.busy) {
            let Some(number) = self.queue.start() else { return };
            put(cells, lane, &self.queue.job(number).puzzle);
            self.occupy(lane, number);
        }
    }

    /// Gives each idle lane another lane's oldest branch, which is likely to be its largest.
    #[inline(always)]
    fn share<S: Simd>(&mut self, cells: &mut Vectors<S>) {
        let mut idle = bits(!self.busy);
        for donor in bits(self.busy) {
            if self.stacks[donor].is_empty() || self.job(donor).sharing == Sharing::Forbidden {
                continue;
            }
            let Some(lane) = idle.next() else { return };
            self.job(donor).sharing = Sharing::Started;
            put(cells, lane, &self.stacks[donor].remove(0));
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
        // Padded to six whole vectors, so that sixteen cells are classed at a time.
        let mut own: [u16; 96] = get(cells, lane);
        let (mut fixed, mut few) = (0u128, 0u128);
        for part in 0..6 {
            let rest = u16x16::from_slice(simd, &own[16 * part..][..16]).rest();
            fixed |= u128::from(rest.simd_eq(0).to_bitmask()) << (16 * part);
            few |= u128::from(rest.rest().simd_eq(0).to_bitmask()) << (16 * part);
        }
        let own: &mut Cells = own.first_chunk_mut().expect("96 is more than 81");
        let at = best_cell(own, !fixed & ((1 << 81) - 1), few & !fixed);
        cells[at][lane % LANES] = own[at] ^ own[at].rest();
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
                job.tally.first = Some(solution(&get(cells, lane)));
            }
        }
        if job.guesses > PATIENCE {
            self.hand_over(lane);
        } else if job.tally.count < goal.limit() {
            if let Some(branch) = self.stacks[lane].last() {
                put(cells, lane, branch);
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
        let job = self.job(lane);
        if job.sharing == Sharing::Started && job.tally.count > 1 && job.tally.first.is_some() {
            *job = Job::new(job.puzzle, Sharing::Forbidden);
            put(cells, lane, &job.puzzle);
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

/// Loads one lane. The `% LANES` spares a bounds check, and nine short loops are unrolled where
/// one long one is not.
#[inline(always)]
pub(crate) fn put<S: Simd>(cells: &mut Vectors<S>, lane: usize, puzzle: &impl Start) {
    for (row, vectors) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        for (col, vector) in vectors.iter_mut().enumerate() {
            vector[lane % LANES] = puzzle.cell(9 * row + col);
        }
    }
}

/// One lane's cells, and then empty ones if `LENGTH` is above 81.
#[inline(always)]
pub(crate) fn get<S: Simd, const LENGTH: usize>(cells: &Vectors<S>, lane: usize) -> [u16; LENGTH] {
    let mut own = [0; LENGTH];
    for (own, vector) in own.iter_mut().zip(cells) {
        *own = vector[lane % LANES];
    }
    own
}
