//! Running jobs on several threads, with their replies in order and in bounded memory.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use super::console::{Reply, Status};

/// How many finished replies may wait behind a slow job before the threads stop taking more. That
/// bounds the memory, and is still enough to keep the threads busy through ordinary delays.
const WINDOW: usize = 64;

pub(super) const POISONED: &str = "another thread has panicked";

/// A job is boxed so that the pool is compiled once, and not for each command.
pub(super) type Job<'a> = Box<dyn FnOnce() -> Reply + 'a>;

type Jobs<'a, 'job> = &'a mut (dyn Iterator<Item = Job<'job>> + Send);

/// Holds the replies that are finished out of turn, until their turn comes.
struct ReorderBuffer<'a> {
    /// The number of the job whose turn it is.
    next: usize,
    waiting: Vec<(usize, Reply)>,
    emit: &'a mut (dyn FnMut(Reply) + Send),
}

impl ReorderBuffer<'_> {
    fn insert(&mut self, number: usize, reply: Reply) {
        self.waiting.push((number, reply));
        while let Some(at) = self.waiting.iter().position(|(number, _)| *number == self.next) {
            (self.emit)(self.waiting.swap_remove(at).1);
            self.next += 1;
        }
    }
}

/// Runs the jobs, prints their replies in order, and gives the worst status.
pub(super) fn print_in_order(threads: NonZeroUsize, jobs: Jobs) -> Status {
    let mut status = Status::Success;
    in_order(threads, jobs, &mut |reply| status = status.max(reply.print()));
    status
}

/// Calls `emit` on the reply of each job, as soon as that job and those before it are done.
///
/// Every thread takes its turn at reading jobs and at emitting, so both overlap with the work.
fn in_order(threads: NonZeroUsize, jobs: Jobs, emit: &mut (dyn FnMut(Reply) + Send)) {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let next_job = || locked(&jobs).next();
    let buffer = Mutex::new(ReorderBuffer { next: 0, waiting: Vec::new(), emit });
    let has_room = Condvar::new();
    on_threads(threads, &|| {
        while let Some((number, job)) = next_job() {
            let reply = job();
            let mut buffer = locked(&buffer);
            let was_full = buffer.waiting.len() >= WINDOW;
            buffer.insert(number, reply);
            if was_full {
                has_room.notify_all();
            }
            drop(has_room.wait_while(buffer, |buffer| buffer.waiting.len() >= WINDOW));
        }
    });
}

/// Runs `worker` on so many threads, of which this is one. A panic in any of them ends the process.
pub(super) fn on_threads(threads: NonZeroUsize, worker: &(dyn Fn() + Sync)) {
    let worker = || catch_unwind(AssertUnwindSafe(worker)).unwrap_or_else(|_| abandon());
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            // If the system has no more threads to give, those that started do all the work.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect(POISONED)
}

/// Ends the process. The other threads cannot be joined: they may be waiting for the lost reply, or
/// for input.
fn abandon() -> ! {
    // Not `complain`, whose lock the panic may have poisoned. This lock keeps it to one message.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(stderr, "pearl: stopped by a bug in pearl itself; the output is incomplete");
    std::process::exit(Status::Invalid as i32)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

    /// A job that does `work`, and replies with its own number.
    fn numbered<'a>(number: u8, work: impl FnOnce() + 'a) -> Job<'a> {
        Box::new(move || {
            work();
            Reply { out: vec![number], ..Reply::default() }
        })
    }

    #[test]
    fn replies_keep_their_order_behind_a_slow_job() {
        let delay = |number| Duration::from_millis(if number % 100 == 0 { 20 } else { 0 });
        let mut jobs =
            (0..250).map(|number| numbered(number, move || thread::sleep(delay(number))));
        let mut seen = Vec::new();
        in_order(THREADS, &mut jobs, &mut |reply| seen.extend(reply.out));
        assert_eq!(seen, (0..250).collect::<Vec<_>>());
    }

    /// The run that ends is a second process, running this same test.
    #[test]
    fn a_panic_ends_the_run_with_a_message_and_status_2() {
        const STAGE: &str = "PEARL_TEST_PANIC_IN";
        if let Ok(stage) = std::env::var(STAGE) {
            // So that a pool that waits for ever fails the test.
            thread::spawn(|| {
                thread::sleep(Duration::from_secs(30));
                std::process::exit(3)
            });
            let pass = |here: &str, number: u8| assert!(here != stage || number != 5);
            let mut jobs = (0..250).map(|number| {
                pass("read", number);
                numbered(number, move || pass("work", number))
            });
            return in_order(THREADS, &mut jobs, &mut |reply| pass("emit", reply.out[0]));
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
