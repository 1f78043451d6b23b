//! Proving a case by itself: unfold, rewrite with the hypothesis, and split on whatever is in the way.

use itertools::Itertools;

use super::Prover;
use super::assuming::Settled;
use super::meeting::Search;
use super::outline::Outline;
use super::simplifying::{Obstacle, Simplifier};
use super::tools::{Kit, Tool};
use crate::kernel::{Chain, Constant, Form, Goal, Proof, Reason, Sign, Term};

/// How many splits may nest, and how many of those may be on a variable, which can go on for ever.
const MOST_SPLITS: usize = 8;
const MOST_VARIABLE_SPLITS: usize = 3;
/// How many variables are tried in turn for one split.
const MOST_CANDIDATES: usize = 3;

/// The simplified goal that could not be proved.
pub(super) type Stuck = Box<Goal>;

/// What to split on, and the splits of each kind that are then left.
struct Split {
    subject: Term,
    is_induction: bool,
    left: (usize, usize),
}

type Found = Result<(Proof, Outline), Stuck>;

impl Prover<'_> {
    /// `facts` are those named after `using`.
    pub(super) fn automatic(&self, goal: &Goal, facts: &[usize]) -> Found {
        let mut first = None;
        for variables in 0..=MOST_VARIABLE_SPLITS {
            match self.attempt(goal, facts, (MOST_SPLITS, variables)) {
                Ok(found) => return Ok(found),
                Err(stuck) => first = first.or(Some(stuck)),
            }
        }
        Err(first.unwrap_or_else(|| Box::new(goal.clone())))
    }

    fn attempt(&self, goal: &Goal, facts: &[usize], splits: (usize, usize)) -> Found {
        let settled = self.settled(goal);
        if let Some(found) = self.absurd(&settled) {
            return Ok(found);
        }
        let (goal, kind) = (&settled.goal, (goal.sign, &goal.result));
        let mut kit = self.assumed(goal, &|_| true);
        kit.laws.extend(
            (0..goal.hypotheses.len()).filter_map(|at| self.tool(goal, Reason::Hypothesis(at))),
        );
        kit.laws.extend(facts.iter().flat_map(|&fact| self.tools_of(goal, fact)));
        let mut search = Search::new(self, goal, &kit, kind);
        (search.is_automatic, search.most_lines) = (true, 60 + 100 * facts.len().min(6));
        if let Some(steps) = search.meet(&goal.sides) {
            let outline = self.calculation(goal, [&goal.sides[0], &goal.sides[1]], &steps, kind);
            return Ok((settled.wrapped(Proof::Calculation(steps)), outline));
        }
        let sides = goal.sides.each_ref().map(|it| Simplifier::new(self, &kit).simplified(it).0);
        let mut stuck = None;
        for split in self.candidates(goal, &sides, &kit, splits) {
            match self.split(goal, &split, facts) {
                Ok((proof, outline)) => return Ok((settled.wrapped(proof), outline)),
                Err(inner) => stuck = stuck.or(Some(inner)),
            }
        }
        Err(stuck.unwrap_or_else(|| Box::new(Goal::clone(goal).with_sides(sides))))
    }

    pub(super) fn absurd(&self, settled: &Settled) -> Option<(Proof, Outline)> {
        let (chain @ Chain { start, of, steps }, goal) =
            (settled.absurdity.as_ref()?, &settled.goal);
        let [_, end] = self
            .kernel
            .step(goal, steps.last()?, (Sign::Equal, of), &mut Default::default())
            .ok()?;
        let outline = self.calculation(goal, [start, &end], steps, (Sign::Equal, of));
        Some((settled.wrapped(Proof::Absurd(chain.clone())), outline))
    }

    /// The splits to try in turn. A test is a safe choice, so if there is one it is the only one.
    fn candidates(
        &self,
        goal: &Goal,
        sides: &[Term; 2],
        kit: &Kit,
        (all, variables): (usize, usize),
    ) -> Vec<Split> {
        if all == 0 || self.kernel.is_spent() {
            return vec![];
        }
        let unaided = Kit::default();
        let (mut simplifier, mut plain) =
            (Simplifier::new(self, kit), Simplifier::new(self, &unaided));
        let mut obstacles: Vec<Obstacle> =
            sides.iter().flat_map(|it| simplifier.obstacles(it)).collect();
        for Tool { sides, .. } in kit
            .assumptions
            .iter()
            .chain(&kit.laws)
            .filter(|it| matches!(it.reason, Reason::Assumption(_)))
        {
            obstacles.extend(sides.iter().flat_map(|it| plain.obstacles(it)));
        }
        let is_new = |it: &Term| {
            goal.assumptions.iter().all(|assumed| assumed.sides[0] != *it)
                && !matches!(it.head(), Some(Constant::Constructor(_) | Constant::Match(_)))
        };
        if let Some(test) = obstacles.iter().find(|it| it.is_a_test && is_new(&it.subject)) {
            return vec![Split {
                subject: test.subject.clone(),
                is_induction: false,
                left: (all - 1, variables),
            }];
        }
        let subjects = obstacles
            .into_iter()
            .map(|it| it.subject)
            .filter(|it| variables > 0 && is_new(it))
            .unique();
        let (names, calls): (Vec<_>, Vec<_>) =
            subjects.partition(|it| matches!(it.form(), Form::Variable(_)));
        let kinds = [(&names, false, MOST_CANDIDATES), (&calls, false, 1), (&names, true, 1)];
        let splits = kinds.into_iter().flat_map(|(subjects, is_induction, most)| {
            subjects.iter().take(most).map(move |it| Split {
                subject: it.clone(),
                is_induction,
                left: (all - 1, variables - 1),
            })
        });
        splits.collect()
    }

    fn split(
        &self,
        goal: &Goal,
        Split { subject, is_induction, left }: &Split,
        facts: &[usize],
    ) -> Found {
        let subgoals = if *is_induction {
            self.kernel.induction(goal, subject)
        } else {
            self.kernel.cases(goal, subject)
        };
        let (mut proofs, mut outlines) = (Vec::new(), Vec::new());
        for mut subgoal in subgoals.map_err(|_| Box::new(goal.clone()))? {
            self.name_fields(&mut subgoal, goal.variables.iter().find(|it| it.term() == *subject));
            let (proof, outline) = self.attempt(&subgoal.goal, facts, *left)?;
            proofs.push(proof);
            outlines.push((self.pattern(&subgoal), outline));
        }
        Ok(split_proof(
            *is_induction,
            (subject.clone(), &self.text(goal, subject)),
            proofs,
            outlines,
        ))
    }
}

/// A proof by cases on a subject, which is written as `text`.
pub(super) fn split_proof(
    is_induction: bool,
    (subject, text): (Term, &str),
    proofs: Vec<Proof>,
    outlines: Vec<(String, Outline)>,
) -> (Proof, Outline) {
    let (kind, proof) = if is_induction {
        ("induction", Proof::Induction(subject, proofs))
    } else {
        ("cases", Proof::Cases(subject, proofs))
    };
    (proof, Outline::Split(format!("{kind} on {text}"), outlines))
}
