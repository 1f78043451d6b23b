//! Puzzles with just one solution, under random rules.

use pearl_check::runner::Input;
use pearl_check::show::Show;
use pearl_derivation::cases::random::{one_in, pick, seed};
use pearl_derivation::grid::{Grid, Shape};
use pearl_derivation::naive::choices;
use pearl_solvers::solve::generate::Generator;
use quickcheck::{Arbitrary, Gen};

use super::ruled::{Rule, RuleSet, playable};

/// A minimal puzzle: a classic 9x9, or a 6x6 under any rules, which often forbid a swap.
#[derive(Clone)]
pub struct Proper {
    pub set: RuleSet,
    pub puzzle: Grid,
}

impl Arbitrary for Proper {
    fn arbitrary(g: &mut Gen) -> Proper {
        let (width, height) = pick(g, [(3, 2), (2, 3)]);
        let set = if one_in(g, 2) {
            RuleSet::new(Shape::CLASSIC, vec![Rule::Rows, Rule::Columns, Rule::Blocks])
        } else {
            playable(g, Shape::new(width, height).expect("a shape")).0
        };
        match Generator::new(&set.rules).generate(seed(g)) {
            Ok(made) => Proper { set, puzzle: made.puzzle },
            // These rules admit no grid, so draw others.
            Err(_) => Proper::arbitrary(g),
        }
    }
}

impl Show for Proper {
    fn show(&self) -> String {
        self.set.show_with(&choices(&self.puzzle))
    }
}

impl Input for Proper {
    fn solutions(&self) -> Option<usize> {
        Some(1)
    }
}
