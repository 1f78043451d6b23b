//! When a search turns to the tactics that only a long one repays.

use super::slice::LANES;

/// The thresholds of a [`SlicedSearch`](super::SlicedSearch). They change its speed and the order
/// of its solutions, and never which solutions it finds.
#[derive(Clone, Copy)]
pub struct Settings {
    /// A round is *busy* if it has at least this many boards. Only busy rounds bring inprocessing
    /// nearer, since a search that leaves most lanes idle has little to gain from it.
    pub busy_boards: usize,
    /// The busy rounds before the first inprocessing. Each later one comes after four times as
    /// many, so that inprocessing stays a small share of the time.
    pub first_inprocessing: u64,
    /// How many equations an inprocessing must add for a restart to be worth the work that it loses.
    pub equations_for_restart: usize,
    /// The rounds without a solution after which the search first turns to its oldest boards. It
    /// waits a quarter longer each time.
    pub stall_limit: u64,
    /// Up to this many solutions, the quickest way to find the true candidates is to list them all.
    pub listed_solutions: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            busy_boards: LANES / 8,
            first_inprocessing: 16,
            equations_for_restart: 1,
            stall_limit: 200,
            listed_solutions: 5000,
        }
    }
}
