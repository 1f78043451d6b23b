//! What a step may use, in the form that is matched against a line.

use std::collections::BTreeSet;

use pearl_haskell::program::expr::Global;

use super::Prover;
use super::matching::unknown;
use crate::kernel::{Constant, Form, Goal, Reason, Sign, Step, Term};

/// An equation, with an unknown for each of its variables.
#[derive(Clone)]
pub(super) struct Tool {
    pub reason: Reason,
    /// `Use`, applied to the unknowns.
    pub used: Term,
    pub sides: [Term; 2],
    pub conditions: Vec<[Term; 2]>,
    pub sign: Sign,
    /// If the sides have been simplified, the steps that did that to each.
    pub bridges: [Vec<Step>; 2],
}

#[derive(Clone, Default)]
pub(super) struct Kit {
    /// Each is used in either direction, a few times in all.
    pub laws: Vec<Tool>,
    /// The definitions that may be unfolded, any number of times. `None` is all of them.
    pub definitions: Option<BTreeSet<Global>>,
    /// Each of these replaces its left side by its right, any number of times.
    pub assumptions: Vec<Tool>,
}

impl Kit {
    pub fn unfolds(&self, global: Global) -> bool {
        self.definitions.as_ref().is_none_or(|it| it.contains(&global))
    }
}

impl Prover<'_> {
    pub(super) fn tool(&self, goal: &Goal, reason: Reason) -> Option<Tool> {
        let rule = self.kernel.rule(goal, &reason).ok()?;
        let mut unknowns: Vec<_> = (0..rule.variables.len()).map(unknown).collect();
        let renaming: Vec<_> =
            rule.variables.iter().map(|it| it.term()).zip(unknowns.clone()).collect();
        let renamed = |sides: &[Term; 2]| sides.each_ref().map(|it| it.replacing(&renaming));
        let mut sides = renamed(&rule.sides);
        // Two equal functions are equal on any argument.
        while sides.iter().any(|it| matches!(it.form(), Form::Lambda(..))) && unknowns.len() < 50 {
            unknowns.push(unknown(unknowns.len()));
            let [left, right] =
                sides.map(|it| self.kernel.normal(&it.apply(&unknowns[unknowns.len() - 1..])).ok());
            sides = [left?, right?];
        }
        let (used, conditions) = (
            Term::from(Constant::Use).apply(&unknowns),
            rule.conditions.iter().map(|it| renamed(&it.sides)).collect(),
        );
        Some(Tool { reason, used, sides, conditions, sign: rule.sign, bridges: Default::default() })
    }

    /// The instances of a fact.
    pub(super) fn tools_of(&self, goal: &Goal, fact: usize) -> Vec<Tool> {
        self.theory.facts[fact]
            .rules
            .clone()
            .filter_map(|rule| self.tool(goal, Reason::Rule(rule)))
            .collect()
    }

    /// `g . stable f = g`, for each instance of a fact that says `g . f = g`.
    pub(super) fn stable_tools_of(&self, goal: &Goal, fact: usize) -> Vec<Tool> {
        let mut tools = Vec::new();
        for number in self.theory.facts[fact].rules.clone() {
            let rule = &self.kernel.rules[number];
            let Some(x) = rule.variables.last() else { continue };
            let parts = rule.sides.iter().flat_map(|side| super::places::places(side, 0));
            let candidates =
                parts.filter(|it| it.depth == 0 && it.term.mentions(x.id) && it.term != x.term());
            let functions =
                candidates.filter_map(|it| self.kernel.normal(&it.term.lambda(x.id, &x.name)).ok());
            tools.extend(
                functions.filter_map(|f| self.tool(goal, Reason::Stable(number, f))).next(),
            );
        }
        tools
    }
}

/// The step from the left side of an assumption to its right.
pub(super) fn assumption(at: usize) -> Step {
    Step {
        term: Constant::Use.into(),
        reason: Reason::Assumption(at),
        is_reversed: false,
        conditions: vec![],
    }
}

/// The same calculation, from its end to its start.
pub(super) fn reversed(steps: &[Step]) -> Vec<Step> {
    steps.iter().rev().map(|it| Step { is_reversed: !it.is_reversed, ..it.clone() }).collect()
}
