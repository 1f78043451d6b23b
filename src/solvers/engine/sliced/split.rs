//! Where to split each board: at the need with the most blame per option, as in `engine::blame`.

use super::circuit::Circuit;
use super::slice::{LANES, Slice};
use crate::rules::prunes::Truth;

/// A need with more options than this counts as having this many.
const MANY: usize = 8;

/// What a failure keeps of its weight each time the order is revised.
const FADING: f32 = 0.98;

#[derive(Clone)]
pub(super) struct Splits {
    blame: Vec<f32>,
    /// Each need with each number of options that it could have, the best to split first.
    order: Vec<(usize, usize)>,
    /// For each need, the binary digits of its number of options, once they have been counted.
    counts: Vec<Option<[Slice; 4]>>,
    /// For each lane, its need.
    pub chosen: Vec<u16>,
}

impl Splits {
    pub fn new(circuit: &Circuit) -> Splits {
        let needs = circuit.needs.len();
        Splits {
            blame: vec![1.0; needs],
            order: Vec::new(),
            counts: vec![None; needs],
            chosen: vec![0; LANES],
        }
    }

    pub fn is_new(&self) -> bool {
        self.order.is_empty()
    }

    /// Takes in the latest failures.
    pub fn revise(&mut self, circuit: &Circuit, failures: &mut [f32]) {
        let places = circuit.temper.places;
        let mut ranked = Vec::new();
        for (need, (blame, failures)) in self.blame.iter_mut().zip(failures).enumerate() {
            *blame = (*blame * FADING + std::mem::take(failures)).max(1e-3);
            let weight = if need < circuit.open_cells { *blame } else { *blame * places };
            // The bits of positive floats sort as the floats do.
            let rank = |options: usize| u64::from(!(weight / options as f32).to_bits()) << 32;
            let counts = 2..=circuit.needs[need].len().min(MANY);
            ranked.extend(counts.map(|options| rank(options) | (need * 16 + options) as u64));
        }
        ranked.sort_unstable();
        let unpacked = |key: u64| (key as u32 as usize / 16, key as usize % 16);
        self.order = ranked.into_iter().map(unpacked).collect();
    }

    /// Chooses a need for each of these lanes, and gives those in which none is open.
    #[inline(always)]
    pub fn choose(&mut self, circuit: &Circuit, open: &[Slice], mut lanes: Slice) -> Slice {
        self.counts.fill(None);
        for &(need, options) in &self.order {
            let count = match self.counts[need] {
                Some(count) => count,
                None => *self.counts[need].insert(counted(&circuit.needs[need], open)),
            };
            let mut taken = lanes;
            for bit in if options == MANY { 3..4 } else { 0..4 } {
                taken = taken & if options >> bit & 1 == 1 { count[bit] } else { !count[bit] };
            }
            if taken.any() {
                taken.lanes().for_each(|lane| self.chosen[lane] = need as u16);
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
fn counted(options: &[u16], open: &[Slice]) -> [Slice; 4] {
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
