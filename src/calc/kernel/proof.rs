//! Proofs, and checking them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use pearl_haskell::program::expr::Global;
use pearl_haskell::types::{ConstructorId, Type};

use super::goal::{Assumption, Goal, Origin, Rule, Sign};
use super::term::{Constant, Form, Term};
use super::typing::Used;
use super::{Accepted, Kernel, Refusal};

#[derive(Clone, Debug)]
pub enum Proof {
    /// From the left side of the goal to the right.
    Calculation(Vec<Step>),
    /// From one value to a different one, so the assumptions cannot all hold.
    Absurd(Chain),
    /// From a term to another. That they are equal is then assumed.
    Lemma(Chain, Origin, Box<Proof>),
    /// One proof for each constructor, in order.
    Cases(Term, Vec<Proof>),
    Induction(Term, Vec<Proof>),
}

/// A calculation with `=`, from a term of this type.
#[derive(Clone, Debug)]
pub struct Chain {
    pub start: Term,
    pub of: Type,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The line, with `Use` where it changes. It is the line before with one side of the reason there,
    /// and the line after with the other.
    pub term: Term,
    pub reason: Reason,
    pub is_reversed: bool,
    /// A calculation for each condition of the reason.
    pub conditions: Vec<Vec<Step>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Definition(Global),
    /// The kernel's rule with this number.
    Rule(usize),
    /// That rule says `g (f x) = g x` of this `f`. So `g (stable f x) = g x`, by induction on the passes.
    Stable(usize, Term),
    Hypothesis(usize),
    Assumption(usize),
}

/// What a proof rests on.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub rules: BTreeSet<usize>,
    pub definitions: BTreeSet<Global>,
    /// Whether it uses the rule for `stable` with `prune`.
    pub has_stable_prune: bool,
}

impl Kernel<'_> {
    /// Whether `proof` proves `rule`.
    pub fn check(&self, rule: &Rule, proof: &Proof) -> Accepted<Uses> {
        let mut uses = Uses::default();
        self.prove(&self.goal(rule), proof, &mut uses).map(|()| uses)
    }

    fn prove(&self, goal: &Goal, proof: &Proof, uses: &mut Uses) -> Accepted<()> {
        let require = |holds| if holds { Ok(()) } else { Err(Refusal::Incomplete) };
        let (subgoals, proofs) = match proof {
            Proof::Calculation(steps) => {
                let end =
                    self.calculate(goal, &goal.sides[0], steps, (goal.sign, &goal.result), uses)?;
                return require(self.are_same(&end, &goal.sides[1]));
            }
            Proof::Absurd(chain) => {
                let [start, end] = self.ends_of(goal, chain, uses)?;
                return require(are_different(&start, &end));
            }
            Proof::Lemma(chain, origin, rest) => {
                let (sides, mut goal) = (self.ends_of(goal, chain, uses)?, goal.clone());
                self.assume(
                    &mut goal,
                    Assumption { sides, of: chain.of.clone(), origin: *origin, is_derived: true },
                );
                return self.prove(&goal, rest, uses);
            }
            Proof::Cases(subject, proofs) => (self.cases(goal, subject)?, proofs),
            Proof::Induction(subject, proofs) => (self.induction(goal, subject)?, proofs),
        };
        require(subgoals.len() == proofs.len())?;
        subgoals.iter().zip(proofs).try_for_each(|(it, proof)| self.prove(&it.goal, proof, uses))
    }

    fn ends_of(
        &self,
        goal: &Goal,
        Chain { start, of, steps }: &Chain,
        uses: &mut Uses,
    ) -> Accepted<[Term; 2]> {
        self.has_type(goal, start, None, of)?;
        let start = self.normal(start)?;
        self.calculate(goal, &start, steps, (Sign::Equal, of), uses).map(|end| [start, end])
    }

    fn calculate(
        &self,
        goal: &Goal,
        start: &Term,
        steps: &[Step],
        kind: (Sign, &Type),
        uses: &mut Uses,
    ) -> Accepted<Term> {
        steps.iter().try_fold(start.clone(), |line, step| {
            let [before, after] = self.step(goal, step, kind, uses)?;
            if self.are_same(&line, &before) { Ok(after) } else { Err(Refusal::Incomplete) }
        })
    }

    /// The lines before and after a step, in a calculation with this sign and of this type.
    pub fn step(
        &self,
        goal: &Goal,
        step: &Step,
        (sign, it): (Sign, &Type),
        uses: &mut Uses,
    ) -> Accepted<[Term; 2]> {
        let (Step { term, reason, .. }, rule) = (step, self.rule(goal, &step.reason)?);
        self.spend(term)?;
        let used = Used {
            rule: &rule,
            is_general: !matches!(reason, Reason::Hypothesis(_) | Reason::Assumption(_)),
        };
        let condition_types = self.has_type(goal, term, Some(used), it)?;
        self.has_squares(goal, term, &rule)?;
        if rule.sign == Sign::UpToOrder && (sign == Sign::Equal || !self.hides_order(term)) {
            return Err(Refusal::Reorders);
        }
        self.meets_conditions(goal, step, (&rule, &condition_types), uses)?;
        match reason {
            Reason::Definition(global) => drop(uses.definitions.insert(*global)),
            Reason::Rule(number) | Reason::Stable(number, _) => drop(uses.rules.insert(*number)),
            _ => {}
        }
        uses.has_stable_prune |=
            matches!(reason, Reason::Stable(_, f) if *f == self.named("prune"));
        let line = |side: bool| {
            let function = rule.closed(&rule.sides[usize::from(side)]);
            self.normal(&term.replacing(&[(Constant::Use.into(), function)]))
        };
        Ok([line(step.is_reversed)?, line(!step.is_reversed)?])
    }

    /// What a reason says.
    pub fn rule<'r>(&'r self, goal: &'r Goal, reason: &Reason) -> Accepted<Cow<'r, Rule>> {
        let plain = |sides, result: &Type| {
            Cow::Owned(Rule {
                variables: vec![],
                conditions: vec![],
                sides,
                sign: Sign::Equal,
                result: result.clone(),
            })
        };
        let rule = match reason {
            Reason::Definition(global) => Some(plain(
                [Constant::Global(*global).into(), self.definition(*global)?],
                &self.program[*global].scheme.body,
            )),
            Reason::Rule(number) => self.rules.get(*number).map(Cow::Borrowed),
            Reason::Stable(number, f) => Some(Cow::Owned(
                self.stable(self.rules.get(*number).ok_or(Refusal::Incomplete)?, f)?,
            )),
            Reason::Hypothesis(number) => goal.hypotheses.get(*number).map(Cow::Borrowed),
            Reason::Assumption(number) => {
                goal.assumptions.get(*number).map(|it| plain(it.sides.clone(), &it.of))
            }
        };
        rule.ok_or(Refusal::Incomplete)
    }

    /// `stable f x` is `f (f (... x))`, and the rule takes off one `f` at a time.
    fn stable(&self, rule: &Rule, f: &Term) -> Accepted<Rule> {
        let x = rule
            .variables
            .last()
            .filter(|x| !f.mentions(x.id) && rule.conditions.is_empty())
            .ok_or(Refusal::Incomplete)?;
        let on = |side: &Term, value: Term| self.normal(&side.replacing(&[(x.term(), value)]));
        let [a, b] = &rule.sides;
        let once = f.apply(&[x.term()]);
        let plain = if on(a, once.clone())? == *b { a } else { b };
        if on(plain, once.clone())? != *(if plain == a { b } else { a }) {
            return Err(Refusal::Incomplete);
        }
        // The rule must hold of `f x` as it does of `x`.
        let (goal, only_x) = (self.goal(rule), Rule { variables: vec![x.clone()], ..rule.clone() });
        self.has_type(&goal, &once, None, &x.of)?;
        self.has_squares(&goal, &Term::from(Constant::Use).apply(&[once]), &only_x)?;
        Ok(Rule {
            sides: [on(plain, self.named("stable").apply(&[f.clone(), x.term()]))?, plain.clone()],
            ..rule.clone()
        })
    }

    /// `types` are those that the conditions have at this use of the rule.
    fn meets_conditions(
        &self,
        goal: &Goal,
        step: &Step,
        (rule, types): (&Rule, &[Type]),
        uses: &mut Uses,
    ) -> Accepted<()> {
        if rule.conditions.is_empty() {
            return Ok(());
        }
        let values = only_use(&step.term, rule.variables.len())
            .filter(|_| step.conditions.len() == rule.conditions.len());
        let values = values.ok_or(Refusal::Incomplete)?;
        for ((condition, it), steps) in rule.conditions.iter().zip(types).zip(&step.conditions) {
            let [left, right] = condition
                .sides
                .each_ref()
                .map(|side| self.normal(&rule.closed(side).apply(&values)));
            let end = self.calculate(goal, &left?, steps, (Sign::Equal, it), uses)?;
            if !self.are_same(&end, &right?) {
                return Err(Refusal::Incomplete);
            }
        }
        Ok(())
    }

    /// Whether reordering the list at the one `Use` only reorders the whole.
    fn hides_order(&self, term: &Term) -> bool {
        let is_cons = term.head() == Some(&Constant::Constructor(ConstructorId::CONS));
        uses_in(term) == 1
            && match (self.built_in(term), &term.spine().1[..]) {
                ("map" | "filter", [_, list]) | ("concat", [list]) => self.hides_order(list),
                ("++", [front, back]) => self.hides_order(front) || self.hides_order(back),
                (_, [_, tail]) if is_cons => self.hides_order(tail),
                _ => term.head() == Some(&Constant::Use),
            }
    }
}

fn uses_in(term: &Term) -> usize {
    term.count(&|part| *part.form() == Form::Constant(Constant::Use))
}

/// The values that `Use` is given, if it occurs once and they need no lambda round them.
fn only_use(term: &Term, count: usize) -> Option<Vec<Term>> {
    let found = std::cell::Cell::new(None);
    term.count(&|part| {
        if part.head() == Some(&Constant::Use) && part.is_closed() && part.spine().1.len() == count
        {
            found.set(Some(part.spine().1));
        }
        false
    });
    found.take().filter(|_| uses_in(term) == 1)
}

/// Whether two terms start with different constructors or literals, or have fields that do.
pub fn are_different(a: &Term, b: &Term) -> bool {
    match (a.head(), b.head()) {
        (Some(Constant::Literal(x)), Some(Constant::Literal(y))) => x != y,
        (Some(Constant::Constructor(x)), Some(Constant::Constructor(y))) => {
            x != y || a.spine().1.iter().zip(&b.spine().1).any(|(a, b)| are_different(a, b))
        }
        _ => false,
    }
}
