//! Derived equations for the plain search, which on a large grid is all that there is for long.

use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Shape};

use super::derive::derived_equations;
use crate::engine::rules::Rules;
use crate::engine::search::settled;
use crate::rules::prunes::Linear;
use crate::rules::{Constraint, PreparedFact, Propagator};

/// How many equations are looked at, for each row of the grid.
const EQUATIONS_A_ROW: usize = 4;

/// Whether the grid is so large that the sliced search, with its own equations, comes late or never.
pub(super) fn is_large(rules: &Rules) -> bool {
    rules.shape().side() > 9
}

/// On a large grid, the rules with the tightest equations that follow from them within `cells`, if there are any. They
/// have the same solutions there.
pub(crate) fn with_derived_equations(rules: &Rules, cells: &[Choices]) -> Option<Rules> {
    let (shape, facts) = (rules.shape(), rules.watchers().facts()?);
    facts.iter().find(|fact| fact.linear.is_some() && is_large(rules))?;
    let root = settled(rules, cells.to_vec())?;
    let choices = |cell| root.choices(shape.index(cell));
    let mut equations = derived_equations(rules, &choices, EQUATIONS_A_ROW * shape.side());
    // The plain search has no sample to try them on, so it keeps those within two cells of pruning.
    equations.retain(|equation| {
        facts.iter().all(|fact| fact.linear.as_ref() != Some(equation))
            && equation.slack(&|a, b| rules.peers().differ(a, b), &choices)
                <= 2 * shape.side() as i64
    });
    (!equations.is_empty()).then(|| rules.with(Implied(equations)).ok())?
}

/// Equations that other rules imply, and that so only prune.
#[derive(Clone)]
struct Implied(Vec<Linear>);

impl Constraint for Implied {
    fn allows(&self, _: &Grid, _: Cell, _: Digit) -> bool {
        true
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        let name = "a derived equation".into();
        let prepared =
            |it: &Linear| PreparedFact::equation(&name, shape, it.clone(), &|_, _| false);
        self.0.iter().map(|it| Box::new(prepared(it)) as Box<dyn Propagator>).collect()
    }

    fn is_listed(&self) -> bool {
        true
    }
}
