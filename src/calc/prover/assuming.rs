//! Making use of what a goal assumes.

use super::Prover;
use super::matching::has_unknowns;
use super::simplifying::Simplifier;
use super::tools::{Kit, Tool, assumption, reversed};
use crate::kernel::{
    Assumption, Chain, Constant, Form, Goal, Origin, Proof, Reason, Term, are_different,
};

const MOST_LEMMAS: usize = 24;

/// A goal with its assumptions simplified, and how that was done.
pub(super) struct Settled {
    pub goal: Goal,
    /// The two ends of each may then be assumed equal.
    pub lemmas: Vec<(Chain, Origin)>,
    /// The calculation that shows that they cannot all hold.
    pub absurdity: Option<Chain>,
}

impl Settled {
    /// A proof of the first goal, from one of this.
    pub fn wrapped(&self, proof: Proof) -> Proof {
        self.lemmas.iter().rfold(proof, |rest, (chain, origin)| {
            Proof::Lemma(chain.clone(), *origin, Box::new(rest))
        })
    }
}

impl Prover<'_> {
    /// A kit of all definitions, and of the assumptions with a `wanted` number.
    pub(super) fn assumed(&self, goal: &Goal, wanted: &dyn Fn(usize) -> bool) -> Kit {
        let mut kit = Kit::default();
        for tool in (0..goal.assumptions.len())
            .filter(|&at| wanted(at))
            .filter_map(|at| self.tool(goal, Reason::Assumption(at)))
        {
            // Once a variable has a value, to give it another could go round in a circle.
            let is_taken = |side: &Term| kit.assumptions.iter().any(|it| it.sides[0] == *side);
            if is_a_simplification(&tool) && !is_taken(&tool.sides[0]) && !is_taken(&tool.sides[1])
            {
                kit.assumptions.push(tool.clone());
            }
            if !matches!(tool.sides[1].form(), Form::Constant(_)) {
                kit.laws.push(tool);
            }
        }
        kit
    }

    /// Simplifies each assumption by the others, until nothing new comes of it.
    pub(super) fn settled(&self, goal: &Goal) -> Settled {
        let mut settled = Settled { goal: goal.clone(), lemmas: vec![], absurdity: None };
        let mut at = 0;
        while let Some(Assumption { sides, of, origin, .. }) =
            settled.goal.assumptions.get(at).cloned()
        {
            let goal = &settled.goal;
            // An assumption would only undo itself, and what it has been simplified to.
            let is_other = |other: usize| other != at && goal.assumptions[other].sides != sides;
            let kit = self.assumed(goal, &is_other);
            let [(left, first), (right, second)] =
                sides.each_ref().map(|it| Simplifier::new(self, &kit).simplified(it));
            let chain = Chain {
                start: left.clone(),
                of: of.clone(),
                steps: [reversed(&first), vec![assumption(at)], second].concat(),
            };
            if are_different(&left, &right) {
                return Settled { absurdity: Some(chain), ..settled };
            }
            let sides = [left, right];
            if sides[0] != sides[1]
                && goal.assumptions.iter().all(|it| it.sides != sides)
                && settled.lemmas.len() < MOST_LEMMAS
            {
                self.kernel
                    .assume(&mut settled.goal, Assumption { sides, of, origin, is_derived: true });
                settled.lemmas.push((chain, origin));
            }
            at += 1;
        }
        settled
    }
}

/// Whether to replace the left side by the right always brings a line nearer to its end.
fn is_a_simplification(Tool { sides: [left, right], .. }: &Tool) -> bool {
    let is_a_value =
        |it: &Term| matches!(it.head(), Some(Constant::Constructor(_) | Constant::Literal(_)));
    let is_plain = is_a_value(right)
        || matches!((left.form(), right.form()), (Form::Variable(_), Form::Variable(_)));
    is_plain
        && !is_a_value(left)
        && right.count(&|part| part == left) == 0
        && !has_unknowns(left.spine().0)
        && !has_unknowns(right)
}
