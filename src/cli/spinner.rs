//! A spinner on the terminal, to show that a long search is still running.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::console::{shows_progress, spinner};

/// How long a search runs before the spinner appears. Most end sooner, and should not flicker.
const DELAY: Duration = Duration::from_secs(1);

/// Counts a search as running until this is dropped. All searches share one spinner.
pub(super) struct SearchSpinner(());

struct Searches {
    running: usize,
    /// When a search last started or ended.
    changed: Instant,
    spinner: Option<ProgressBar>,
}

impl SearchSpinner {
    /// `None` where nothing could be shown, so that a pipeline pays for no lock and no thread.
    pub fn start() -> Option<SearchSpinner> {
        if !shows_progress() {
            return None;
        }
        let mut searches = searches();
        searches.running += 1;
        searches.changed = Instant::now();
        Some(SearchSpinner(()))
    }
}

impl Drop for SearchSpinner {
    fn drop(&mut self) {
        let mut searches = searches();
        searches.running -= 1;
        searches.changed = Instant::now();
        searches.spinner = None;
    }
}

fn searches() -> MutexGuard<'static, Searches> {
    static SEARCHES: LazyLock<Mutex<Searches>> = LazyLock::new(|| {
        // With no thread to spare, the search runs unseen.
        drop(thread::Builder::new().spawn(keep_turning));
        Mutex::new(Searches { running: 0, changed: Instant::now(), spinner: None })
    });
    SEARCHES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_turning() {
    loop {
        thread::sleep(DELAY / 4);
        let mut searches = searches();
        let waited = searches.changed.elapsed();
        if searches.running > 0 && waited > DELAY {
            searches.spinner.get_or_insert_with(|| spinner("searching", waited)).tick();
        }
    }
}
