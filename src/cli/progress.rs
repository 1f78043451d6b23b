//! Progress on standard error, if that is a terminal and not a dumb one.
//!
//! Work of a known length has a bar. Any other gets a spinner, from one thread that watches the
//! whole process, so no command has to ask for it.

use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use super::pool::locked;

/// How long the screen is still before the spinner appears. Most work ends sooner, and should not
/// flicker.
const DELAY: Duration = Duration::from_secs(1);

/// The time between two frames.
const TICK: Duration = Duration::from_millis(200);

/// A process that uses less of the processor in a tick is waiting: for typing, or for a pager.
const LEAST_WORK: Duration = Duration::from_millis(5);

static DRAWN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

static SCREEN: Mutex<Screen> =
    Mutex::new(Screen { bars: 0, is_mid_line: false, still_since: None, spinner: None });

struct Screen {
    bars: usize,
    /// Whether the last line is unfinished, so that a spinner would write over it.
    is_mid_line: bool,
    /// When the present stretch of work without a word began.
    still_since: Option<Instant>,
    spinner: Option<ProgressBar>,
}

impl Screen {
    fn stop_spinner(&mut self) {
        (self.still_since, self.spinner) = (None, None);
    }

    fn tick(&mut self, is_working: bool) {
        if !is_working || self.bars > 0 || self.is_mid_line {
            return self.stop_spinner();
        }
        let still = self.still_since.get_or_insert_with(Instant::now).elapsed() + TICK;
        if still >= DELAY {
            self.spinner.get_or_insert_with(|| spinner(still)).tick();
        }
    }
}

/// Starts the thread that turns the spinner. A pipeline pays for none.
pub(super) fn watch() {
    if !DRAWN.is_hidden() {
        // With no thread to spare, the work goes unseen.
        drop(thread::Builder::new().spawn(keep_turning));
    }
}

fn keep_turning() {
    while let Ok(before) = ProcessTime::try_now() {
        thread::sleep(TICK);
        locked(&SCREEN).tick(before.try_elapsed().is_ok_and(|used| used >= LEAST_WORK));
    }
}

fn spinner(elapsed: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} working {elapsed}");
    let style = style.expect("the template is well formed").tick_chars("|/-\\ ");
    let bar = ProgressBar::hidden().with_style(style).with_elapsed(elapsed);
    DRAWN.add(bar.with_finish(ProgressFinish::AndClear))
}

/// Has `write` put `bytes` on the screen, while the bars step aside.
pub(super) fn aside<T>(bytes: &[u8], write: impl FnOnce() -> T) -> T {
    let mut screen = locked(&SCREEN);
    if let Some(&last) = bytes.last() {
        screen.stop_spinner();
        screen.is_mid_line = last != b'\n';
    }
    DRAWN.suspend(write)
}

/// Leaves the screen clean, since the process is about to end.
pub(super) fn clear() {
    let mut screen = locked(&SCREEN);
    screen.stop_spinner();
    drop(DRAWN.clear());
}

/// A bar, which is cleared when dropped.
pub(super) struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn new(steps: u64, what: &'static str) -> Progress {
        // Even a hidden bar reads the clock at each step.
        if DRAWN.is_hidden() {
            return Progress(None);
        }
        locked(&SCREEN).bars += 1;
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}% {elapsed}");
        let style = style.expect("the template is well formed").progress_chars("=> ");
        let bar = ProgressBar::new(steps).with_style(style).with_message(what);
        let bar = DRAWN.add(bar.with_finish(ProgressFinish::AndClear));
        bar.enable_steady_tick(TICK);
        Progress(Some(bar))
    }

    pub fn advance(&self, steps: u64) {
        if let Some(bar) = &self.0 {
            bar.inc(steps);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        locked(&SCREEN).bars -= usize::from(self.0.is_some());
    }
}
