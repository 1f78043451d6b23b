//! Spreading the search of one hard puzzle over the threads that have nothing else to do.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread::{Builder, Scope, scope};

use pearl_solvers::engine::sliced::Hunt;
use pearl_solvers::lanes::job::Goal;
use pearl_solvers::outcome::Tally;
use pearl_solvers::solve::Flat;

/// How many threads are searching, over all the puzzles under way.
static SEARCHING: AtomicUsize = AtomicUsize::new(0);

struct Spread {
    threads: usize,
    limit: u64,
    count: AtomicU64,
    /// The first solution that any thread found, and whether the search had been shared by then.
    first: OnceLock<(Flat, bool)>,
}

/// The same tally whatever the number of threads. `None` if `start` gives no search.
///
/// Which of several solutions comes first depends on the threads, so that one is found again alone.
pub(super) fn tally(
    start: &dyn Fn() -> Option<Hunt>,
    goal: Goal,
    threads: NonZeroUsize,
) -> Option<Tally<Flat>> {
    let (wants_solution, limit) = (matches!(goal, Goal::Solution { .. }), goal.limit());
    let threads = if wants_solution && limit == 1 { 1 } else { threads.get() };
    let spread = Spread { threads, limit, count: AtomicU64::new(0), first: OnceLock::new() };
    let search = start()?;
    SEARCHING.fetch_add(1, Relaxed);
    scope(|scope| spread.run(scope, search, false));
    let count = spread.count.into_inner().min(limit);
    let first = match spread.first.into_inner() {
        Some((_, true)) if wants_solution && count > 1 => {
            start()?.flat_map(|it| it.solutions).next()
        }
        first => first.map(|(solution, _)| solution),
    };
    Some(Tally { count, first, gave_up: false })
}

impl Spread {
    /// The caller has counted this thread among those that are searching.
    fn run<'a>(&'a self, scope: &'a Scope<'a, '_>, mut search: Hunt, mut is_shared: bool) {
        while let Some(round) = search.next() {
            let found = round.solutions.len() as u64;
            if let Some(solution) = round.solutions.into_iter().next() {
                self.first.get_or_init(|| (solution, is_shared));
            }
            if self.count.fetch_add(found, Relaxed) + found >= self.limit {
                break;
            }
            if SEARCHING.load(Relaxed) < self.threads
                && let Some(half) = search.share()
            {
                is_shared = true;
                self.hand_over(scope, half);
            }
        }
        SEARCHING.fetch_sub(1, Relaxed);
    }

    /// To a new thread, or to this one if the system has no more to give.
    fn hand_over<'a>(&'a self, scope: &'a Scope<'a, '_>, search: Hunt) {
        let (send, receive) = std::sync::mpsc::channel();
        let work = move || receive.into_iter().for_each(|search| self.run(scope, search, true));
        SEARCHING.fetch_add(1, Relaxed);
        drop(Builder::new().spawn_scoped(scope, work));
        if let Err(unsent) = send.send(search) {
            self.run(scope, unsent.0, true);
        }
    }
}
