//! Counting solutions on several threads.

use pearl_solvers::cover::search::Share;
use pearl_solvers::cover::{Part, Problem};

use crate::cli::console::progress;
use crate::cli::options::Threads;
use crate::cli::pool::in_order;

pub(super) fn count<A>(problem: &Problem<A>, part: Part, threads: Threads) -> u64 {
    const STEPS: u64 = 1000;
    let bar = progress(STEPS, "counting");
    let (mut total, mut done) = (0, 0.0);
    let work = |share: Share| ((share.count)(), share.fraction);
    in_order(threads.count(), problem.shares(part), work, |(count, fraction)| {
        (total, done) = (total + count, done + fraction);
        bar.set_position((done * STEPS as f64) as u64);
    });
    total
}
