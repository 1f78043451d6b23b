//! Counting solutions on several threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pearl_solvers::cover::search::Share;
use pearl_solvers::cover::{Part, Problem};

use crate::cli::options::Threads;
use crate::cli::pool::{locked, on_threads};
use crate::cli::progress::Progress;

/// The length of the progress bar: so long that rounding a share's fraction of it loses nothing.
const STEPS: u64 = 1 << 40;

pub(super) fn count<A>(problem: &Problem<A>, part: Part, threads: Threads) -> u64 {
    count_shares(&mut problem.shares(part), threads)
}

fn count_shares(shares: &mut (dyn Iterator<Item = Share> + Send), threads: Threads) -> u64 {
    let progress = Progress::new(STEPS, "counting");
    let (shares, total) = (Mutex::new(shares.fuse()), AtomicU64::new(0));
    let next_share = || locked(&shares).next();
    on_threads(threads.count(), &|| {
        while let Some(share) = next_share() {
            total.fetch_add((share.count)(), Relaxed);
            progress.advance((share.fraction * STEPS as f64) as u64);
        }
    });
    total.into_inner()
}
