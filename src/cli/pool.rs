//! Running jobs on several threads, with their results in order and in bounded memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex};
use std::thread;

use super::console::Status;

/// How many finished results may wait behind a slow job before the threads stop taking more.
const WINDOW: usize = 64;

const POISONED: &str = "another thread has panicked";

/// The results that are done out of turn, and who takes them when their turn comes.
struct Reorder<Out, Emit> {
    next: usize,
    waiting: BTreeMap<usize, Out>,
    emit: Emit,
}

/// Calls `emit` on `work(job)` for each job in order, as soon as it and those before it are done.
///
/// Every thread takes its turn at reading jobs and at emitting, so both overlap with the work, and
/// one thread means one. A panic in any of them ends the run.
pub(super) fn in_order<Job, Out: Send>(
    threads: NonZeroUsize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Out + Sync,
    emit: impl FnMut(Out) + Send,
) {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let (next, waiting) = (0, BTreeMap::new());
    let queue = Mutex::new(Reorder { next, waiting, emit });
    let advanced = Condvar::new();
    let take = || jobs.lock().expect(POISONED).next();
    let worker = || {
        while let Some((number, job)) = take() {
            let out = work(job);
            let mut guard = queue.lock().expect(POISONED);
            let queue = &mut *guard;
            queue.waiting.insert(number, out);
            let was_full = queue.waiting.len() >= WINDOW;
            while let Some(out) = queue.waiting.remove(&queue.next) {
                (queue.emit)(out);
                queue.next += 1;
            }
            if was_full {
                advanced.notify_all();
            }
            drop(advanced.wait_while(guard, |queue| queue.waiting.len() >= WINDOW));
        }
    };
    let worker = || catch_unwind(AssertUnwindSafe(worker)).unwrap_or_else(|_| abandon());
    thread::scope(|scope| {
        // If the system has no more threads to give, those that started do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        (1..threads.get()).map_while(spawn).for_each(drop);
        worker();
    });
}

/// Ends the process. The other threads cannot be joined: they may be waiting for the lost result, or
/// for input.
fn abandon() -> ! {
    // Not `complain`, whose lock the panic may have poisoned. This lock keeps it to one message.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(stderr, "pearl: stopped by a bug in pearl itself; the output is incomplete");
    std::process::exit(Status::Invalid as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_behind_a_slow_job() {
        let work = |job: usize| {
            (0..if job.is_multiple_of(300) { 1_000_000 } else { 1 })
                .fold(job, |job, _| std::hint::black_box(job))
        };
        let mut seen = Vec::new();
        in_order(NonZeroUsize::new(4).unwrap(), 0..1000, work, |job| seen.push(job));
        assert_eq!(seen, (0..1000).collect::<Vec<_>>());
    }

    /// The run that ends is a second process, running this same test.
    #[test]
    fn a_panic_ends_the_run_with_a_message_and_status_2() {
        const STAGE: &str = "PEARL_TEST_PANIC_IN";
        if let Ok(stage) = std::env::var(STAGE) {
            // So that a pool that waits for ever fails the test.
            thread::spawn(|| {
                thread::sleep(std::time::Duration::from_secs(30));
                std::process::exit(3)
            });
            let pass = |here: &str, job: usize| assert!(here != stage || job != 5);
            let jobs = (0..1000).inspect(|&job| pass("read", job));
            let work = |job| (pass("work", job), job).1;
            return in_order(NonZeroUsize::new(4).unwrap(), jobs, work, |job| pass("emit", job));
        }
        let name = "cli::pool::tests::a_panic_ends_the_run_with_a_message_and_status_2";
        for stage in ["work", "read", "emit"] {
            let mut again = std::process::Command::new(std::env::current_exe().unwrap());
            let run = again.args(["--exact", name]).env(STAGE, stage).output().unwrap();
            let messages = String::from_utf8_lossy(&run.stderr).matches("is incomplete").count();
            assert_eq!((run.status.code(), messages), (Some(2), 1), "{stage}");
        }
    }
}
