//! Setters' clues, and any other rule that is more than groups and pairs. All that a technique can do is ask them.

use std::iter::repeat;
use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Grid, Matrix, Shape};

use super::Candidate;
use super::totals::totals;
use crate::engine::Rules;
use crate::rules::{Constraint, Propagator, Relation, unlisted_parts};

pub(super) struct Clue {
    pub name: Arc<str>,
    pub cells: Vec<Cell>,
    rule: Rule,
}

enum Rule {
    Propagator(Box<dyn Propagator>),
    /// A total that follows from the cages.
    Derived(Box<dyn Propagator>),
    /// A clue on two cells. It is a conflict as well, but this way a step can be put down to it.
    Pair(Relation),
    /// A constraint that has only `allows`, and so sees only the cells that are fixed.
    Check(Box<dyn Constraint>, Shape),
}

impl Clue {
    /// The easiest to use come first.
    pub fn all(rules: &Rules) -> Vec<Clue> {
        let (constraint, shape, equality) = (rules.unlisted(), rules.shape(), Relation::default());
        let pairs = rules.pairs().iter().filter(|it| it.is_a_clue() && *it.relation() != equality);
        let pairs = pairs.map(|it| Clue {
            name: it.name().into(),
            cells: it.cells().into(),
            rule: Rule::Pair(it.relation().clone()),
        });
        let derived = totals(rules).into_iter().flat_map(|(name, sum)| {
            sum.propagators(shape).into_iter().map(move |it| Clue {
                name: name.as_str().into(),
                cells: it.watched(),
                rule: Rule::Derived(it),
            })
        });
        let propagators = constraint.iter().flat_map(|it| it.propagators(shape)).map(|it| Clue {
            name: it.name().into(),
            cells: it.watched(),
            rule: Rule::Propagator(it),
        });
        let checks = constraint.into_iter().flat_map(unlisted_parts).map(|it| Clue {
            name: "a rule".into(),
            cells: it.scope(shape).unwrap_or_else(|| shape.cells().collect()),
            rule: Rule::Check(dyn_clone::clone_box(it), shape),
        });
        let all = pairs.chain(propagators).chain(checks).chain(derived);
        all.sorted_by_key(|it| (it.is_derived(), it.cells.len())).collect()
    }

    pub fn is_a_pair(&self) -> bool {
        matches!(self.rule, Rule::Pair(_))
    }

    pub fn is_derived(&self) -> bool {
        matches!(self.rule, Rule::Derived(_))
    }

    pub fn is_a_check(&self) -> bool {
        matches!(self.rule, Rule::Check(..))
    }

    /// The candidates that it rules out if its cells have these choices: all, if it cannot be kept.
    pub fn refused(&self, choices: &[Choices]) -> Vec<Candidate> {
        let refused = self.refused_with(choices, |_| true);
        let cells = self.cells.iter().copied().zip(choices.iter().copied());
        let held = |(cell, digits): (Cell, Choices)| repeat(cell).zip(digits);
        let is_emptied = |it| held(it).all(|candidate| refused.contains(&candidate));
        let is_broken = !refused.is_empty() && cells.clone().any(is_emptied);
        if is_broken { cells.flat_map(held).collect() } else { refused }
    }

    /// What it says itself, where a check is told only of the fixed cells that count.
    pub fn refused_with(
        &self,
        choices: &[Choices],
        counts: impl Fn(Cell) -> bool,
    ) -> Vec<Candidate> {
        let cells = self.cells.iter().copied().zip(choices.iter().copied());
        match &self.rule {
            _ if choices.contains(&Choices::NONE) => vec![],
            Rule::Pair(relation) => {
                let (firsts, seconds) = (choices[0].into_iter(), choices[1].into_iter());
                let lone =
                    firsts.clone().filter(|&a| seconds.clone().all(|b| relation.forbids(a, b)));
                let other =
                    seconds.clone().filter(|&b| firsts.clone().all(|a| relation.forbids(a, b)));
                repeat(self.cells[0]).zip(lone).chain(repeat(self.cells[1]).zip(other)).collect()
            }
            Rule::Propagator(rule) | Rule::Derived(rule) => {
                let left = rule.narrow(choices).into_iter().chain(repeat(Choices::NONE));
                cells
                    .zip(left)
                    .flat_map(|((cell, had), left)| repeat(cell).zip(had - left))
                    .collect()
            }
            Rule::Check(rule, shape) => {
                let mut fixed = vec![None; shape.area()];
                for (cell, digits) in cells.clone().filter(|&(cell, _)| counts(cell)) {
                    fixed[shape.index(cell)] = digits.single();
                }
                let grid: Grid = Matrix::from_cells(*shape, &fixed);
                let all = cells.flat_map(|(cell, digits)| repeat(cell).zip(digits));
                all.filter(|&(cell, digit)| !rule.allows(&grid, cell, digit)).collect_vec()
            }
        }
    }
}
