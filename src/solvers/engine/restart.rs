//! Restarts: taking back the guesses that have led nowhere.
//!
//! In a sparse grid one unlucky guess near the root can cost hours, though almost any other would
//! find a solution at once. That is a heavy tail (Gomes, Selman and Kautz, 1998). Call a guess
//! *fruitless* while no solution has been found below it. After a run of failures the search goes
//! back to its earliest fruitless guess, and splits that board afresh, keeping its blame.
//!
//! No solution comes twice, since only fruitless work is done again. None is lost, since the board
//! that is split again holds all that was skipped. And it ends, since the limit on failures grows.
//! A restart does little for a proof that there is no solution.
//!
//! Once a run has reached the limit, the search also breaks ties between options at random, and
//! removes with a refuted digit those that are symmetric to it.

use crate::random::Random;

/// When a search restarts.
#[derive(Clone, Copy)]
pub struct RestartPolicy {
    /// The failures without a solution that bring the first restart.
    pub first_limit: u64,
    /// The same for the second. Each later limit is half as large again.
    pub second_limit: u64,
    /// A search is stuck if this many fruitless guesses have stood throughout a run of failures.
    /// With fewer it is getting through a hard proof, which a restart would only throw away.
    pub stuck_guesses: u32,
}

impl RestartPolicy {
    /// A lucky dive takes few failures, so many short tries beat one long one.
    pub(crate) const EARLY: RestartPolicy =
        RestartPolicy { first_limit: 100, second_limit: 100, stuck_guesses: 4 };

    /// So late that a quick search gives its solutions in the plain order.
    pub const LATE: RestartPolicy = RestartPolicy { first_limit: 5000, ..RestartPolicy::EARLY };

    /// No run of failures is this long.
    pub const NEVER: RestartPolicy =
        RestartPolicy { first_limit: u64::MAX, ..RestartPolicy::EARLY };
}

/// The state of a policy: an accumulator threaded through the walk.
pub(super) struct Restarts {
    solutions: u64,
    /// The length of the present run of failures. A solution ends a run, and so does the limit.
    failures: u64,
    /// The run that brings a restart, if the search is stuck.
    limit: u64,
    /// The limit after that restart.
    next_limit: u64,
    /// The fewest fruitless guesses that have stood at any time in this run.
    standing_guesses: u32,
    /// From the policy.
    stuck_guesses: u32,
    /// Whether a restart is under way, and has skipped a node.
    is_unwinding: bool,
    /// Breaks ties, once a run has reached the limit. Its seed is fixed, so a search is repeatable.
    random: Option<Random>,
}

/// What a node knows of the splits above it.
///
/// A split is stamped with the number of solutions that had been found when it was made. If there
/// are still as many, its guess has been fruitless.
#[derive(Clone, Copy)]
pub(super) struct Ancestry {
    /// For a second child, the stamp of the split that made it.
    parent_stamp: Option<u64>,
    /// The stamp of the nearest split above whose second child is yet to be visited.
    pending_stamp: Option<u64>,
    /// How many of the pending splits above have that stamp.
    pending_splits: u32,
}

impl Ancestry {
    pub(crate) const ROOT: Ancestry =
        Ancestry { parent_stamp: None, pending_stamp: None, pending_splits: 0 };
}

/// What to do with a node.
pub(super) enum Action {
    /// Take its branch.
    Proceed,
    /// Take its branch, which removes a refuted guess, and remove the symmetric guesses too.
    BreakSymmetry,
    /// Pass over it, since a board above is to be split again.
    Skip,
    /// Split its parent's board afresh, since the guess was given up and not refuted.
    SplitAgain,
}

impl Restarts {
    pub fn new(policy: RestartPolicy) -> Restarts {
        Restarts {
            solutions: 0,
            failures: 0,
            limit: policy.first_limit,
            next_limit: policy.second_limit,
            standing_guesses: u32::MAX,
            stuck_guesses: policy.stuck_guesses,
            is_unwinding: false,
            random: None,
        }
    }

    pub(crate) fn count_failure(&mut self) {
        self.failures += 1;
    }

    pub(crate) fn count_solution(&mut self) {
        self.solutions += 1;
        self.start_run();
    }

    /// A key that orders options of equal rank.
    #[inline]
    pub(crate) fn tie_break(&mut self) -> u64 {
        self.random.as_mut().map_or(0, Random::word)
    }

    /// The ancestries of the two children of a node.
    #[inline]
    pub fn children(&self, parent: Ancestry) -> [Ancestry; 2] {
        let now = Some(self.solutions);
        let pending_splits = self.fruitless_guesses(parent) + 1;
        [
            Ancestry { parent_stamp: None, pending_stamp: now, pending_splits },
            Ancestry { parent_stamp: now, ..parent },
        ]
    }

    /// A restart falls due just after a failure, so it meets only second children, deepest first. It
    /// skips each that has a fruitless guess above it, and stops at the first that has none.
    #[inline]
    pub fn action(&mut self, node: Ancestry) -> Action {
        let fruitless = self.fruitless_guesses(node);
        if node.parent_stamp.is_some() {
            self.standing_guesses = self.standing_guesses.min(fruitless);
        }
        if self.failures >= self.limit {
            let is_stuck = self.standing_guesses >= self.stuck_guesses;
            if fruitless > 0 && (self.is_unwinding || is_stuck) {
                self.is_unwinding = true;
                return Action::Skip;
            }
            self.renew_limit();
        }
        if std::mem::take(&mut self.is_unwinding) {
            Action::SplitAgain
        } else if self.random.is_some() && node.parent_stamp == Some(self.solutions) {
            Action::BreakSymmetry
        } else {
            Action::Proceed
        }
    }

    /// How many of the guesses that a node rests on are fruitless.
    fn fruitless_guesses(&self, node: Ancestry) -> u32 {
        if node.pending_stamp == Some(self.solutions) { node.pending_splits } else { 0 }
    }

    fn start_run(&mut self) {
        self.failures = 0;
        self.standing_guesses = u32::MAX;
    }

    /// Ends a run that has reached the limit. The limit moves on only if the search did restart.
    fn renew_limit(&mut self) {
        self.start_run();
        if self.is_unwinding {
            self.limit = self.next_limit;
        }
        self.next_limit = self.limit.saturating_add(self.limit.div_ceil(2));
        self.random.get_or_insert_with(|| Random::new(0));
    }
}
