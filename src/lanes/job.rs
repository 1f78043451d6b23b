//! What is known so far about each puzzle that has been read and not yet given out.

use std::collections::VecDeque;

use super::Packed;
use crate::outcome::Tally;

/// What is wanted of every puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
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

/// Idle lanes may take a puzzle's open branches. That changes which solution is found first, so if
/// there turn out to be several, the puzzle starts again in one lane.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    Allowed,
    Started,
    Forbidden,
}

pub(super) struct Job<P> {
    pub puzzle: P,
    pub tally: Tally<Packed>,
    /// A bit for each lane that is working on it.
    pub lanes: u32,
    /// The guesses since its last solution.
    pub guesses: u32,
    pub sharing: Sharing,
    pub done: bool,
}

impl<P> Job<P> {
    pub fn new(puzzle: P, sharing: Sharing) -> Job<P> {
        let tally = Tally { count: 0, first: None, gave_up: false };
        Job { puzzle, tally, lanes: 0, guesses: 0, sharing, done: false }
    }

    /// A search for any one solution seldom needs the branches that it has left behind, until it has
    /// gone on for a while.
    #[inline(always)]
    pub fn is_worth_sharing(&self, goal: Goal) -> bool {
        self.sharing != Sharing::Forbidden && (goal.limit() > 1 || self.guesses > 48)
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

    #[inline(always)]
    pub fn first_is_done(&self) -> bool {
        self.jobs.front().is_some_and(|job| job.done)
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
