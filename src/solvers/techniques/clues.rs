//! Setters' clues, and any other rule that is more than groups and pairs. All that a technique can do
//! is ask them which candidates they rule out.

use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Matrix, Shape};

use super::lists::sort_by_key;
use super::reason::{Candidate, in_cell};
use super::rule_of_45::derived_sums;
use crate::engine::Rules;
use crate::rules::{Constraint, Propagator, Relation, unlisted_parts};

/// One rule that a `clue` step can name.
pub(super) struct ClueRule {
    pub name: Arc<str>,
    pub cells: Vec<Cell>,
    kind: Kind,
}

enum Kind {
    Propagator(Box<dyn Propagator>),
    /// A sum that follows from the cages by the rule of 45.
    Derived(Box<dyn Propagator>),
    /// A clue on two cells. It is a conflict as well, but this way a step can be put down to it.
    Pair(Relation),
    /// A constraint that has only `allows`, and so sees only the cells that are fixed.
    Unlisted(Box<dyn Constraint>, Shape),
}

/// The clues as a player uses them, with the rule of 45. The easiest come first.
pub(super) fn players_clues(rules: &Rules) -> Vec<ClueRule> {
    let (mut clues, mut derived) = (stated_clues(rules), vec![]);
    for (name, sum) in derived_sums(rules) {
        for rule in sum.propagators(rules.shape()) {
            let (name, cells) = (name.as_str().into(), rule.watched());
            derived.push(ClueRule { name, cells, kind: Kind::Derived(rule) });
        }
    }
    sort_by_size(&mut derived);
    clues.append(&mut derived);
    clues
}

/// The clues as the prune of `groups` uses them. It has no rule of 45, but its sums know which of
/// their cells other rules keep apart.
pub(super) fn engines_clues(rules: &Rules, differ: &dyn Fn(Cell, Cell) -> bool) -> Vec<ClueRule> {
    let mut clues = stated_clues(rules);
    for clue in &mut clues {
        if let Kind::Propagator(rule) = &mut clue.kind
            && let Some(prepared) = rule.prepared()
        {
            *rule = Box::new(prepared.knowing(rules.shape(), differ));
            clue.cells = rule.watched();
        }
    }
    clues
}

fn stated_clues(rules: &Rules) -> Vec<ClueRule> {
    let (shape, no_repeat, mut clues) = (rules.shape(), Relation::default(), vec![]);
    for pair in rules.pairs() {
        if pair.is_a_clue() && *pair.relation() != no_repeat {
            let (name, cells) = (pair.name().into(), pair.cells().into());
            clues.push(ClueRule { name, cells, kind: Kind::Pair(pair.relation().clone()) });
        }
    }
    if let Some(constraint) = rules.unlisted() {
        for rule in constraint.propagators(shape) {
            let (name, cells) = (rule.name().into(), rule.watched());
            clues.push(ClueRule { name, cells, kind: Kind::Propagator(rule) });
        }
        for part in unlisted_parts(constraint) {
            let cells = part.scope(shape).unwrap_or_else(|| shape.cells().collect());
            let kind = Kind::Unlisted(dyn_clone::clone_box(part), shape);
            clues.push(ClueRule { name: "a rule".into(), cells, kind });
        }
    }
    sort_by_size(&mut clues);
    clues
}

fn sort_by_size(clues: &mut [ClueRule]) {
    sort_by_key(clues, &|clue| clue.cells.len());
}

impl ClueRule {
    pub(crate) fn is_a_pair(&self) -> bool {
        matches!(self.kind, Kind::Pair(_))
    }

    /// What a clue on two cells allows in the other, if this one holds the digit.
    pub(crate) fn partners(&self, cell: Cell, digit: Digit) -> Choices {
        let Kind::Pair(relation) = &self.kind else { return Choices::NONE };
        let all = Choices::from_bits(u32::MAX);
        if cell == self.cells[0] {
            return all - relation.forbidden(digit);
        }
        all.into_iter().filter(|&first| !relation.forbidden(first).contains(digit)).collect()
    }

    /// The work of asking it once.
    pub(crate) fn cost(&self) -> usize {
        let each_cell = match &self.kind {
            Kind::Pair(_) => 50,
            Kind::Propagator(rule) | Kind::Derived(rule) => {
                let diagram = rule.prepared().and_then(|fact| fact.diagram());
                150 + diagram.map_or(0, |diagram| 2 * diagram.size()) / self.cells.len().max(1)
            }
            Kind::Unlisted(..) => 1000,
        };
        each_cell * self.cells.len()
    }

    pub(crate) fn is_derived(&self) -> bool {
        matches!(self.kind, Kind::Derived(_))
    }

    pub(crate) fn is_unlisted(&self) -> bool {
        matches!(self.kind, Kind::Unlisted(..))
    }

    /// The candidates that it rules out if its cells have these choices: all, if it cannot be kept.
    pub fn refused(&self, choices: &[Choices]) -> Vec<Candidate> {
        let refused = self.refused_given(choices, &|_| true);
        let is_emptied = |(&cell, &digits): (&Cell, &Choices)| {
            in_cell(cell, digits).all(|candidate| refused.contains(&candidate))
        };
        if refused.is_empty() || !self.cells.iter().zip(choices).any(is_emptied) {
            return refused;
        }
        self.removals(choices, &[])
    }

    /// Only what the rule itself says. An unlisted rule is shown just the fixed cells that are filled.
    pub(crate) fn refused_given(
        &self,
        choices: &[Choices],
        is_filled: &dyn Fn(Cell) -> bool,
    ) -> Vec<Candidate> {
        if choices.contains(&Choices::NONE) {
            return vec![];
        }
        match &self.kind {
            Kind::Propagator(rule) | Kind::Derived(rule) => {
                self.removals(choices, &rule.narrow(choices))
            }
            Kind::Pair(relation) => {
                let mut kept = [Choices::NONE; 2];
                for first in choices[0] {
                    let partners = choices[1] - relation.forbidden(first);
                    if !partners.is_empty() {
                        kept = [kept[0] | Choices::only(first), kept[1] | partners];
                    }
                }
                self.removals(choices, &kept)
            }
            Kind::Unlisted(rule, shape) => {
                let mut fixed: Vec<Option<Digit>> = vec![None; shape.area()];
                for (&cell, digits) in self.cells.iter().zip(choices) {
                    fixed[shape.index(cell)] = digits.single().filter(|_| is_filled(cell));
                }
                let grid = Matrix::from_cells(*shape, &fixed);
                let mut refused = self.removals(choices, &[]);
                refused.retain(|&(cell, digit)| !rule.allows(&grid, cell, digit));
                refused
            }
        }
    }

    /// The candidates in `choices` and not in `kept`. A cell beyond the end of `kept` keeps nothing.
    fn removals(&self, choices: &[Choices], kept: &[Choices]) -> Vec<Candidate> {
        let mut removals = vec![];
        for (index, (&cell, &digits)) in self.cells.iter().zip(choices).enumerate() {
            removals.extend(in_cell(cell, digits - kept.get(index).copied().unwrap_or_default()));
        }
        removals
    }
}
