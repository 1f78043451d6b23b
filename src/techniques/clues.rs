//! The rules that are more than groups and pairs. All that a technique can do is ask them.

use std::iter::repeat;
use std::sync::Arc;

use itertools::Itertools;

use super::Candidate;
use crate::grid::{Cell, Choices, Grid, Matrix, Shape};
use crate::rules::{Constraint, Propagator, Rules, unlisted_parts};

pub(super) struct Clue {
    pub name: Arc<str>,
    pub cells: Vec<Cell>,
    rule: Rule,
}

enum Rule {
    Propagator(Box<dyn Propagator>),
    /// A constraint that has only `allows`, and so sees only the cells that are fixed.
    Check(Box<dyn Constraint>, Shape),
}

impl Clue {
    pub fn all(rules: &Rules) -> Vec<Clue> {
        let (Some(constraint), shape) = (rules.unlisted(), rules.shape()) else { return vec![] };
        let propagators = constraint.propagators(shape).into_iter().map(|it| Clue {
            name: it.name().into(),
            cells: it.watched(),
            rule: Rule::Propagator(it),
        });
        let checks = unlisted_parts(constraint).into_iter().map(|it| Clue {
            name: "a rule".into(),
            cells: it.scope(shape).unwrap_or_else(|| shape.cells().collect()),
            rule: Rule::Check(dyn_clone::clone_box(it), shape),
        });
        propagators.chain(checks).collect()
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
            Rule::Propagator(rule) => {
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
