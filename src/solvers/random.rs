//! Random numbers as a pure function of a seed, the same on every platform.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Only whole 64-bit words are drawn, so nothing depends on the width of `usize`.
#[derive(Clone)]
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(SplitMix64::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// The items, sorted by a random key each.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut keyed = Vec::from_iter(items.into_iter().map(|item| (self.word(), item)));
        // A cached key lets one compiled sort serve every type of item.
        keyed.sort_by_cached_key(|&(key, _)| key);
        keyed.into_iter().map(|(_, item)| item).collect()
    }
}
