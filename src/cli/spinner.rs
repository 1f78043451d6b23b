//! Showing on a terminal that a long search is alive.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::console::{shows_progress, spinner};

/// How long a search runs before it is shown.
const DELAY: Duration = Duration::from_secs(1);

/// A search, from its start until this is dropped.
pub(super) struct Searching(());

struct Searches {
    running: usize,
    /// When the last one started or ended.
    changed: Instant,
    spinner: Option<ProgressBar>,
}

impl Searching {
    /// `None` where nothing could be shown, so that a pipeline pays for no lock and no thread.
    pub fn start() -> Option<Searching> {
        shows_progress().then(|| {
            let mut searches = searches();
            (searches.running, searches.changed) = (searches.running + 1, Instant::now());
            Searching(())
        })
    }
}

impl Drop for Searching {
    fn drop(&mut self) {
        let mut searches = searches();
        *searches =
            Searches { running: searches.running - 1, changed: Instant::now(), spinner: None };
    }
}

fn searches() -> MutexGuard<'static, Searches> {
    static SEARCHES: LazyLock<Mutex<Searches>> = LazyLock::new(|| {
        // With no thread to spare, the search runs unseen.
        drop(thread::Builder::new().spawn(watch));
        Mutex::new(Searches { running: 0, changed: Instant::now(), spinner: None })
    });
    SEARCHES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch() {
    loop {
        thread::sleep(DELAY / 4);
        let mut searches = searches();
        let waited = searches.changed.elapsed();
        if searches.running > 0 && waited > DELAY {
            searches.spinner.get_or_insert_with(|| spinner("searching", waited)).tick();
        }
    }
}
