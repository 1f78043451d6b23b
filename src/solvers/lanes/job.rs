//! What is known so far about each puzzle that has been read and not yet given out.

use std::collections::VecDeque;

use super::digits::Packed;
use super::search::Root;
use crate::outcome::Tally;

/// A count that has got this far is likely to go much further, and goes on in the pool.
pub const POOLED_SOLUTIONS: u64 = 64;

/// The dead ends that show a search to be long, if it has to visit its whole tree.
const POOLED_DEAD_ENDS: u32 = 2;

/// The same if it stops at any one solution, and so might yet be lucky.
const POOLED_DEAD_ENDS_FOR_ONE: u32 = 16;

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

    pub(super) fn wants_any_solution(self) -> bool {
        !matches!(self, Goal::Count { .. })
    }

    pub(super) fn wants_first_solution(self) -> bool {
        matches!(self, Goal::Solution { .. })
    }
}

/// Where a job is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// In a lane of its own, or waiting for one. It moves to the pool if its search is long.
    InLane,
    Pooled {
        /// How many branches of it the pool has, with any that are being swept.
        branches: u32,
        /// Whether its lane had found a solution, which is then the first in the plain order.
        has_first_solution: bool,
    },
    /// The pool found several solutions in no fixed order, so it is back in a lane for the first.
    Rerun,
    Done,
}

/// One puzzle, and the state of its search.
pub(super) struct Job {
    pub root: Root,
    pub tally: Tally<Packed>,
    /// The guesses since its last solution.
    pub guesses: u32,
    /// The branches that have failed in its lane.
    pub dead_ends: u32,
    /// Whether the tally is complete, whatever branches are left.
    pub is_tallied: bool,
    pub stage: Stage,
}

impl Job {
    #[inline]
    pub fn new(root: Root) -> Job {
        let tally = Tally { count: 0, first: None, gave_up: false };
        Job { root, tally, guesses: 0, dead_ends: 0, is_tallied: false, stage: Stage::InLane }
    }

    /// The pool follows many branches at once. That is waste if the first would have been enough,
    /// so a search has to show that it is a long one.
    #[inline(always)]
    pub(crate) fn suits_the_pool(&self, goal: Goal) -> bool {
        self.stage == Stage::InLane
            && match goal {
                // The pool keeps no order, so it cannot tell which solution is first.
                Goal::Solution { limit: 1 } => false,
                _ if goal.limit() == 1 => self.dead_ends >= POOLED_DEAD_ENDS_FOR_ONE,
                _ => self.dead_ends >= POOLED_DEAD_ENDS || self.tally.count >= POOLED_SOLUTIONS,
            }
    }
}

/// The jobs in input order. Each keeps its number as those before it are given out.
pub(super) struct Queue {
    jobs: VecDeque<Job>,
    /// How many jobs have left the front.
    given_out: usize,
    /// How many have had a lane.
    started: usize,
}

impl Queue {
    pub fn new() -> Queue {
        Queue { jobs: VecDeque::new(), given_out: 0, started: 0 }
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }

    /// How many have had no lane yet.
    pub fn waiting(&self) -> usize {
        self.given_out + self.jobs.len() - self.started
    }

    pub fn extend(&mut self, jobs: impl Iterator<Item = Job>) {
        self.jobs.extend(jobs);
    }

    /// The number of the next job that is waiting, which then waits no more.
    #[inline(always)]
    pub fn start(&mut self) -> Option<usize> {
        if self.waiting() == 0 {
            return None;
        }
        self.started += 1;
        Some(self.started - 1)
    }

    #[inline(always)]
    pub fn job(&mut self, number: usize) -> &mut Job {
        &mut self.jobs[number - self.given_out]
    }

    /// A job's *tag* is the low sixteen bits of its number. No two in the queue have the same.
    #[inline(always)]
    pub(crate) fn number_of_tag(&self, tag: u16) -> usize {
        self.given_out + usize::from(tag.wrapping_sub(self.given_out as u16))
    }

    #[inline(always)]
    pub(crate) fn first_is_done(&self) -> bool {
        self.jobs.front().is_some_and(|job| job.stage == Stage::Done)
    }

    /// Takes the first job off the queue.
    #[inline(always)]
    pub(crate) fn give_out(&mut self) -> Option<Tally<Packed>> {
        // Only the tally is copied out. Moving the whole job would show in the profile.
        let tally = self.jobs.front()?.tally.clone();
        self.jobs.pop_front();
        self.given_out += 1;
        Some(tally)
    }
}
