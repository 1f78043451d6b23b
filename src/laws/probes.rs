//! What this crate's own tests need of the laws' insides. It is no part of the library's interface.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use quickcheck::Arbitrary;

use super::cases::midgames::Tour;
use super::cases::oracle;
use super::chapters::rewriting;
use super::own::keeps_each;
use super::runner::{Config, Report};
use crate::calc::term::{Equation, Sign};
use crate::grid::{Filled, Marks};

/// The cases on which `check_prune` tries `keeps_solutions`, each made once for any number of prunes.
pub struct Tours(Config, Vec<OnceLock<Tour>>);

impl Tours {
    /// Those of this seed.
    pub fn new(config: Config) -> Tours {
        Tours(config, vec![OnceLock::new(); config.cases()])
    }

    /// Whether the prune loses a solution, or panics, on one of them.
    pub fn catch(&self, prune: &dyn Fn(&Marks) -> Marks) -> bool {
        self.1.iter().zip(self.0.sources()).any(|(tour, mut g)| {
            let tour = tour.get_or_init(|| Tour::arbitrary(&mut g));
            !matches!(catch_unwind(AssertUnwindSafe(|| keeps_each(prune, tour))), Ok(Ok(_)))
        })
    }
}

/// What the solver that judges the rungs finds, unless it gives up.
pub fn oracle_solutions(marks: &Marks, most: usize) -> Option<Vec<Filled>> {
    oracle::solutions(marks, most)
}

/// The law `rewrites-hold`, of a rewriter that takes every `~` for `=`.
pub fn careless_rewriting(config: Config) -> Report {
    rewriting::check(config, |law| Equation { sign: Sign::Equal, ..law.clone() })
}
