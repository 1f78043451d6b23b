//! Sharing the search of one hard puzzle among the threads that have nothing else to do.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::thread::{Builder, Scope, scope};

use pearl_derivation::grid::Choices;
use pearl_solvers::engine::Rules;
use pearl_solvers::engine::sliced::HybridSearch;
use pearl_solvers::lanes::job::Goal;
use pearl_solvers::outcome::Tally;
use pearl_solvers::solve::Flat;

use super::pool::locked;

/// How many threads are searching, over all the puzzles under way.
static BUSY_THREADS: AtomicUsize = AtomicUsize::new(0);

/// What the threads that search one puzzle have in common.
struct SharedSearch {
    threads: usize,
    limit: u64,
    count: AtomicU64,
    /// The first solution that any thread found, and whether the search had been split by then.
    first: OnceLock<(Flat, bool)>,
    /// Parts of the search on their way to a new thread.
    handed_over: Mutex<Vec<HybridSearch>>,
}

/// The same tally whatever the number of threads. `None` if the search under these rules cannot be
/// split.
pub(super) fn tally(
    rules: &Rules,
    cells: &[Choices],
    goal: Goal,
    threads: NonZeroUsize,
) -> Option<Tally<Flat>> {
    let search = HybridSearch::new(rules, cells)?;
    let (wants_solution, limit) = (matches!(goal, Goal::Solution { .. }), goal.limit());
    let shared = SharedSearch {
        threads: if wants_solution && limit == 1 { 1 } else { threads.get() },
        limit,
        count: AtomicU64::new(0),
        first: OnceLock::new(),
        handed_over: Mutex::default(),
    };
    BUSY_THREADS.fetch_add(1, Relaxed);
    scope(|scope| shared.run(scope, search, false));
    let count = shared.count.into_inner().min(limit);
    let first = match shared.first.into_inner() {
        // Which of several solutions came first depended on the threads, so search again on one.
        Some((_, true)) if wants_solution && count > 1 => {
            HybridSearch::new(rules, cells)?.find_map(|round| round.solutions.into_iter().next())
        }
        first => first.map(|(solution, _)| solution),
    };
    Some(Tally { count, first, gave_up: false })
}

impl SharedSearch {
    /// The caller has counted this thread among the busy ones.
    fn run<'a>(&'a self, scope: &'a Scope<'a, '_>, mut search: HybridSearch, mut is_split: bool) {
        while let Some(round) = search.next() {
            let found = round.solutions.len() as u64;
            if let Some(solution) = round.solutions.into_iter().next() {
                self.first.get_or_init(|| (solution, is_split));
            }
            if self.count.fetch_add(found, Relaxed) + found >= self.limit {
                break;
            }
            if BUSY_THREADS.load(Relaxed) < self.threads
                && let Some(half) = search.share()
            {
                is_split = true;
                self.hand_over(scope, half);
            }
        }
        BUSY_THREADS.fetch_sub(1, Relaxed);
    }

    /// Runs `part` on a new thread, or on this one if the system has no more to give.
    fn hand_over<'a>(&'a self, scope: &'a Scope<'a, '_>, part: HybridSearch) {
        // A spawn that fails drops its closure, so the closure must not own the part.
        locked(&self.handed_over).push(part);
        let take_over = move || {
            let part = locked(&self.handed_over).pop().expect("each call has its own push");
            self.run(scope, part, true);
        };
        BUSY_THREADS.fetch_add(1, Relaxed);
        if Builder::new().spawn_scoped(scope, take_over).is_err() {
            take_over();
        }
    }
}
