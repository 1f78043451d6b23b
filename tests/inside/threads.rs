//! The pool of threads that answers puzzles.

use std::num::NonZeroUsize;
use std::thread;

use crate::pool::in_order;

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
    let name = "threads::a_panic_ends_the_run_with_a_message_and_status_2";
    for stage in ["work", "read", "emit"] {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let run = again.args(["--exact", name]).env(STAGE, stage).output().unwrap();
        let messages = String::from_utf8_lossy(&run.stderr).matches("is incomplete").count();
        assert_eq!((run.status.code(), messages), (Some(2), 1), "{stage}");
    }
}
