//! Failed-literal probing: assume each candidate of the root in a lane of its own, and drop those
//! that fail.

use std::sync::Arc;

use super::network::{Network, Slot};
use super::propagator::SlicedPropagator;
use super::slice::LANES;
use super::stack::{BoardStack, History, holds, remove_if};
use super::sweep::SlicedBoards;

/// The sweeps that an assumption gets to fail in. A failure that takes longer is left to the search.
const SWEEPS: usize = 4;

/// `root` without the candidates that fail, probed again while any do, up to `passes` times in all.
pub(super) fn probed(
    network: &Network,
    propagators: &[Arc<SlicedPropagator>],
    root: &[u64],
    passes: u64,
) -> Vec<u64> {
    // These failures say little about where the search should split, so its own boards do not see
    // them.
    let (mut boards, mut root) = (SlicedBoards::new(network), root.to_vec());
    for _ in 0..passes {
        let (before, mut waiting) = (root.clone(), assumptions(network, &root, &|_| true));
        while waiting.len() > 0 {
            let from = waiting.len().saturating_sub(LANES);
            boards.load(&waiting, from);
            for _ in 0..SWEEPS {
                boards.sweep(network, propagators);
            }
            for (lane, history) in waiting.histories[from..].iter().enumerate() {
                remove_if(&mut root, history.assumed, !boards.alive.has(lane));
            }
            waiting.truncate(from);
        }
        if root == before {
            break;
        }
    }
    root
}

/// A copy of `board` for each of its candidates that `is_wanted`, with that one placed.
pub(super) fn assumptions(
    network: &Network,
    board: &[u64],
    is_wanted: &dyn Fn(Slot) -> bool,
) -> BoardStack {
    let mut stack = BoardStack::new(board.len());
    for options in network.needs.iter().take(network.open_cells) {
        for &assumed in options {
            if holds(board, assumed) && is_wanted(assumed) {
                let copy = stack.push(board, History { assumed, ..History::NONE });
                for &option in options {
                    remove_if(copy, option, option != assumed);
                }
            }
        }
    }
    stack
}
