//! The seed and the number of cases.

use quickcheck::{Arbitrary, Gen};

/// How to check a law.
///
/// Within one build, the same settings always try the same cases. QuickCheck promises no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    seed: u64,
    cases: usize,
    is_open_ended: bool,
}

impl Default for Config {
    fn default() -> Config {
        Config { seed: 1, cases: 200, is_open_ended: true }
    }
}

impl Config {
    /// The same, with another seed.
    pub fn with_seed(self, seed: u64) -> Config {
        Config { seed, ..self }
    }

    /// The same, with another number of cases.
    pub fn with_cases(self, cases: usize) -> Config {
        Config { cases, is_open_ended: false, ..self }
    }

    /// The seed.
    pub fn seed(self) -> u64 {
        self.seed
    }

    /// Whether no number of cases was asked for, so that a typed equation goes on while they are cheap.
    #[doc(hidden)]
    pub fn is_open_ended(self) -> bool {
        self.is_open_ended
    }

    /// The number of random cases.
    pub fn cases(self) -> usize {
        self.cases
    }

    /// One source of randomness a case. They grow, so that the first to fail tends to be small.
    #[doc(hidden)]
    pub fn sources(self) -> impl Iterator<Item = Gen> {
        (0..self.cases).map(move |index| {
            let seed = self.seed.rotate_left(32) ^ index as u64;
            Gen::from_size_and_seed((4 + index / 4).min(24), seed)
        })
    }

    #[doc(hidden)]
    pub fn inputs<I: Arbitrary>(self) -> impl Iterator<Item = I> {
        self.sources().map(|mut g| I::arbitrary(&mut g))
    }
}
