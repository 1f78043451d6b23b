//! Derived equations for the plain search, which on a large grid is all that there is for long.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Shape};

use super::derive::derived_equations;
use crate::engine::rules::Rules;
use crate::engine::search::settled;
use crate::rules::prunes::Linear;
use crate::rules::{Clue, Constraint, PreparedFact, Propagator};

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
    let is_outside =
        |it: &&Clue| matches!(it, Clue::Sandwich(..) | Clue::XSum(..) | Clue::Skyscraper(..));
    let mut pairs = rules.clues().into_iter().filter(is_outside).unique().array_combinations();
    if is_large(rules) && pairs.any(|[a, b]| disagree(shape, a, b)) {
        return rules.with(Implied(vec![Linear::new([], 1)])).ok();
    }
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

/// Whether two clues give different numbers for one thing, so that `0 = 1` follows. Each alone can
/// be kept in so many ways that a search would never finish.
fn disagree(shape: Shape, a: &Clue, b: &Clue) -> bool {
    let line = |clue: &Clue| clue.cells(shape).into_iter().sorted();
    match (a, b) {
        (Clue::Sandwich(x, _), Clue::Sandwich(y, _)) => x != y && line(a).eq(line(b)),
        (Clue::XSum(x, from), Clue::XSum(y, to))
        | (Clue::Skyscraper(x, from), Clue::Skyscraper(y, to)) => x != y && from == to,
        _ => false,
    }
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
