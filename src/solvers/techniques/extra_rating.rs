//! How many tenths a larger instance rates above the easiest of its search, after SukakuExplainer.

use super::chains::Chain;
use super::links::Links;
use super::reason::{Reason, digit_set};

/// Beyond each of these lengths a chain gains a tenth. They are counted in strong links.
const CHAIN_LENGTHS: &[usize] = &[2, 3, 4, 6, 8, 12, 16];

/// Beyond each of these lengths a forcing or a contradiction gains a tenth. They are counted in steps.
const TRIAL_LENGTHS: &[usize] = &[6, 8, 12, 16, 24, 32, 48, 64];

fn thresholds_passed(length: usize, thresholds: &[usize]) -> u8 {
    thresholds.iter().filter(|&&threshold| length > threshold).count() as u8
}

/// A loop counts as one link shorter.
pub(super) fn for_chain_length(links: &Links, chain: &Chain) -> u8 {
    thresholds_passed(chain.len() - usize::from(links.is_closed(chain)), CHAIN_LENGTHS)
}

/// A loop of cells is at its floor up to four of them.
pub(super) fn for_loop_length(_: &Links, chain: &Chain) -> u8 {
    thresholds_passed(chain.len(), &CHAIN_LENGTHS[2..])
}

/// The WXYZ-wing has a set of three cells, and the next larger wing rates 0.8 more.
pub(super) fn for_wing_size(links: &Links, chain: &Chain) -> u8 {
    if links.set_needs[chain[1].set].len() <= 3 { 0 } else { 8 }
}

/// A tenth for each further cell that a uniqueness pattern needs, and more for a long loop.
pub(super) fn for_pattern_size(reason: &Reason) -> u8 {
    let Reason::Uniqueness { pattern, extras, needs } = reason else { return 0 };
    let is_a_bug = digit_set(pattern).len() > 2;
    let for_cells = match pattern.len() / 2 {
        _ if is_a_bug => extras.len().min(2) - 1,
        ..=6 => 0,
        7..=8 => 1,
        _ => 4,
    };
    (for_cells + needs.len().saturating_sub(1)) as u8
}

pub(super) fn for_trial_length(reason: &Reason) -> u8 {
    thresholds_passed(reason.length(), TRIAL_LENGTHS)
}

/// Three tenths each time the length doubles from 16 steps, and a whole point for each further depth.
pub(super) fn for_nesting(reason: &Reason) -> u8 {
    let for_length = (reason.length().pow(3) / 16_usize.pow(3)).max(1).ilog2() as usize;
    // The cap keeps the whole rating within a byte.
    (for_length + 10 * reason.depth().saturating_sub(2)).min(100) as u8
}
