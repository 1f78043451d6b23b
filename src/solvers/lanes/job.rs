//! What is known so far about each puzzle that has been read and not yet given out.

use std::collections::VecDeque;

use super::Packed;
use crate::outcome::Tally;

/// A count that has got this far goes on in the pool.
pub const POOLED_SOLUTIONS: u64 = 64;

/// What is wanted of every puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The first solution, and the count up to a limit of at least 1.
    Solution { limit: u64 },
    /// The same, but any solution will do.
    Witness { limit: u64 },
    /// Only the count.
    Count { limit: u64 },
}

impl Goal {
    pub fn limit(self) -> u64 {
        let (Goal::Solution { limit } | Goal::Witness { limit } | Goal::Count { limit }) = self;
        limit
    }

    pub(super) fn wants_solution(self) -> bool {
        !matches!(self, Goal::Count { .. })
    }

    pub(super) fn wants_the_first(self) -> bool {
        matches!(self, Goal::Solution { .. })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// In a lane of its own, or waiting for one. It moves to the pool if its search is long.
    InLane,
    /// The pool has `branches` of it, which may include those that are being swept.
    Pooled {
        branches: u32,
        has_the_first: bool,
    },
    /// The pool found several solutions in no fixed order, so it is back in a lane for the first.
    Again,
    Done,
}

pub(super) struct Job<P> {
    pub puzzle: P,
    pub tally: Tally<Packed>,
    /// The guesses since its last solution.
    pub guesses: u32,
    pub dead_ends: u32,
    /// Whether the tally is complete, whatever branches are left.
    pub is_tallied: bool,
    pub stage: Stage,
}

impl<P> Job<P> {
    pub fn new(puzzle: P) -> Job<P> {
        let tally = Tally { count: 0, first: None, gave_up: false };
        Job { puzzle, tally, guesses: 0, dead_ends: 0, is_tallied: false, stage: Stage::InLane }
    }

    /// The pool follows many branches at once. That is waste if the first would have been enough,
    /// so a search has to show that it is a long one.
    #[inline(always)]
    pub fn suits_the_pool(&self, goal: Goal) -> bool {
        self.stage == Stage::InLane
            && match goal {
                Goal::Solution { limit: 1 } => false,
                _ if goal.limit() == 1 => self.dead_ends >= 16,
                _ => self.dead_ends >= 2 || self.tally.count >= POOLED_SOLUTIONS,
            }
    }
}

/// The jobs in input order. Each keeps its number as those before it are given out.
pub(super) struct Queue<P> {
    jobs: VecDeque<Job<P>>,
    given_out: usize,
    started: usize,
}

impl<P> Queue<P> {
    pub fn new() -> Queue<P> {
        Queue { jobs: VecDeque::new(), given_out: 0, started: 0 }
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }

    /// How many have had no lane yet.
    pub fn waiting(&self) -> usize {
        self.given_out + self.jobs.len() - self.started
    }

    pub fn extend(&mut self, jobs: impl Iterator<Item = Job<P>>) {
        self.jobs.extend(jobs);
    }

    /// The number of the next job that is waiting, which then waits no more.
    #[inline(always)]
    pub fn start(&mut self) -> Option<usize> {
        (self.waiting() > 0).then(|| {
            self.started += 1;
            self.started - 1
        })
    }

    #[inline(always)]
    pub fn job(&mut self, number: usize) -> &mut Job<P> {
        &mut self.jobs[number - self.given_out]
    }

    /// The number of the job whose number ends in these sixteen bits. There are too few to share them.
    #[inline(always)]
    pub fn tagged(&self, tag: u16) -> usize {
        self.given_out + usize::from(tag.wrapping_sub(self.given_out as u16))
    }

    #[inline(always)]
    pub fn first_is_done(&self) -> bool {
        self.jobs.front().is_some_and(|job| job.stage == Stage::Done)
    }

    #[inline(always)]
    pub fn give_out(&mut self) -> Option<Tally<Packed>> {
        // Only the tally is copied out. Moving the whole job would show in the profile.
        let tally = self.jobs.front()?.tally.clone();
        self.jobs.pop_front();
        self.given_out += 1;
        Some(tally)
    }
}
