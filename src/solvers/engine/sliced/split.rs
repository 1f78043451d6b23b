//! Where to split each board: at the need with the most blame per option, as in `engine::blame`.
//!
//! To score every need in every lane would cost more than the sweep. So each pair of a need and a
//! number of options is ranked once for many rounds. A round goes down that ranking, and gives each
//! pair the lanes in which the need has just so many options, until no lane is left.

use super::network::{Network, Slot};
use super::slice::{LANES, Slice};
use crate::rules::prunes::Truth;

/// A need with more options than this counts as having this many. Such a need is seldom chosen.
const MANY: usize = 8;

/// The share of blame that outlives a revision, so that recent failures count most.
const DECAY: f32 = 0.98;

/// Blame decays no further than this, so that among blameless needs the smallest still comes first.
const LEAST_BLAME: f32 = 1e-3;

#[derive(Clone)]
pub(super) struct Splitter {
    /// For each need.
    blame: Vec<f32>,
    /// Each need with each number of options that it could have, the best to split first.
    ranking: Vec<(usize, usize)>,
    /// For each need, the binary digits of its number of options, once this round has counted them.
    counts: Vec<Option<[Slice; 4]>>,
    /// For each lane, the need to split.
    pub chosen: Vec<u16>,
}

impl Splitter {
    pub fn new(network: &Network) -> Splitter {
        let needs = network.needs.len();
        Splitter {
            blame: vec![1.0; needs],
            ranking: Vec::new(),
            counts: vec![None; needs],
            chosen: vec![0; LANES],
        }
    }

    pub(crate) fn has_ranking(&self) -> bool {
        !self.ranking.is_empty()
    }

    /// Moves each need's latest failures into its blame, and ranks the needs again.
    pub(crate) fn revise(&mut self, network: &Network, failures: &mut [f32]) {
        // Plain numbers sort fastest, so a key holds the score, and below that the need and the
        // options.
        let mut keys = Vec::new();
        for (need, (blame, failures)) in self.blame.iter_mut().zip(failures).enumerate() {
            *blame = (*blame * DECAY + std::mem::take(failures)).max(LEAST_BLAME);
            let weight = if need < network.open_cells { 1.0 } else { network.weights.place };
            for options in 2..=network.needs[need].len().min(MANY) {
                // The bits of positive floats sort as the floats do.
                let score = (*blame * weight / options as f32).to_bits();
                keys.push(u64::from(!score) << 32 | (need * 16 + options) as u64);
            }
        }
        keys.sort_unstable();
        let unpacked = |&key: &u64| (key as u32 as usize / 16, key as usize % 16);
        self.ranking = keys.iter().map(unpacked).collect();
    }

    /// Chooses a need for each of these lanes, and gives the lanes in which no need is open.
    #[inline(always)]
    pub fn choose(&mut self, network: &Network, open: &[Slice], mut lanes: Slice) -> Slice {
        self.counts.fill(None);
        for &(need, options) in &self.ranking {
            let count = match self.counts[need] {
                Some(count) => count,
                None => *self.counts[need].insert(counted(&network.needs[need], open)),
            };
            // The lanes whose count has the binary digits of `options`.
            let mut taken = lanes;
            for bit in if options == MANY { 3..4 } else { 0..4 } {
                taken = taken & if options >> bit & 1 == 1 { count[bit] } else { !count[bit] };
            }
            if taken.any() {
                taken.scatter(need as u16, &mut self.chosen);
                lanes = lanes ^ taken;
                if !lanes.any() {
                    break;
                }
            }
        }
        lanes
    }
}

/// Adds up the options with half adders. The last digit says "eight or more".
#[inline(always)]
fn counted(options: &[Slot], open: &[Slice]) -> [Slice; 4] {
    let mut count = [Slice::FALSE; 4];
    for &option in options {
        let mut carry = open[usize::from(option)];
        for digit in &mut count[..3] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        count[3] = count[3] | carry;
    }
    count
}
