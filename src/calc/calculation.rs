//! Checking that each step of a calculation follows from its hint.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::infer::Signature;
use super::item::{Hint, Instance, Step};
use super::mistake::{Mistake, Span, nearest};
use super::primitive::Primitive;
use super::rewrite::{MOST_USES, Meeting, Reach, Rewriter};
use super::term::{Equation, Function, Head, Sign, Term};
use super::theory::{Basis, Theory};
use super::types::Type;

/// A theorem, and what it may lean on.
pub struct Checker<'a> {
    theory: &'a Theory,
    name: &'a str,
    statement: &'a Equation,
    signature: &'a Signature,
}

impl<'a> Checker<'a> {
    pub fn new(theory: &'a Theory, name: &'a str, instance: &'a Instance) -> Checker<'a> {
        Checker { theory, name, statement: &instance.equation, signature: &instance.signature }
    }

    /// Whether the steps go from one side of the statement to the other.
    pub fn ends(&self, steps: &[Step]) -> Result<(), Mistake> {
        let (first, last) = (&steps[0].equation.left, &steps[steps.len() - 1].equation.right);
        let (Equation { left, right, .. }, start) = (self.statement.normal(), first.normal());
        let at = |line: &Term| line.span().unwrap_or_default();
        let goal = match start {
            _ if start == left => right,
            _ if start == right => left,
            _ => return Err(at(first).mistake("the first line is neither side of the theorem")),
        };
        match last.normal() == goal {
            true => Ok(()),
            false => {
                Err(at(last)
                    .mistake(format!("the calculation stops short\nIt should end at: {goal}")))
            }
        }
    }

    /// The facts that a step uses, or why it does not follow.
    pub fn step(&self, step: &Step) -> Result<BTreeSet<usize>, Mistake> {
        let Equation { left, sign, right } = &step.equation;
        if (*sign, self.statement.sign) == (Sign::UpToOrder, Sign::Equal) {
            return Err(step.span.mistake("a theorem with = can have only = steps"));
        }
        self.signature.admits(right, true).map_err(|_| {
            step.span.mistake("the next line holds for fewer types than the theorem claims")
        })?;
        let cited =
            step.hints.iter().map(|(hint, span)| self.cited(hint).map_err(|it| span.mistake(it)));
        let cited: Vec<_> = cited.flatten_ok().try_collect()?;
        let usable = cited.iter().filter(|(_, law)| may_use(law, *sign)).cloned().collect_vec();
        let meeting = match self.meet(&usable, Reach::Written, MOST_USES, &step.equation) {
            Meeting::By(uses) => Meeting::By(uses),
            first => match self.meet(&usable, Reach::Everywhere, MOST_USES / 2, &step.equation) {
                Meeting::Apart => first,
                second => second,
            },
        };
        let cause = match meeting {
            Meeting::By(uses) => return Ok(uses.into_iter().collect()),
            _ if usable.len() < cited.len() => "a law with ~ cannot justify a step with =".into(),
            Meeting::Unknown => {
                "there are too many ways to use the hint; take a smaller step".into()
            }
            Meeting::Apart => {
                format!("these lines do not meet in up to {MOST_USES} uses of the hint")
            }
        };
        let reorders = usable.iter().any(|(_, law)| law.sign == Sign::UpToOrder);
        let note = "\nA ~ law applies only where all to its left is map, filter or concat.";
        let note = if reorders { note } else { "" };
        Err(step.span.mistake(format!("{cause}\n  {left}\n{sign} {right}{note}")))
    }

    /// What would justify a step, as a sentence.
    pub fn advice(&self, step: &Step) -> String {
        let known = self.theory.visible().rev().filter(|(_, fact)| fact.name != self.name);
        let known = known.filter(|(_, fact)| fact.basis != Basis::Failed).collect_vec();
        let plain =
            known.iter().flat_map(|(at, fact)| fact.equations.iter().map(|it| (*at, it.clone())));
        let plain = plain.collect_vec();
        // An induction is told apart by a number past the last fact's.
        let count = self.theory.facts.len();
        let inductions =
            plain.iter().filter_map(|(at, law)| Some((count + at, self.induction(law)?)));
        let laws = plain.iter().cloned().chain(inductions);
        let laws = laws.filter(|(_, law)| may_use(law, step.equation.sign)).collect_vec();
        let hint = |number: usize| {
            let name = self.theory.facts[number % count].name.replacen("def-", "def ", 1);
            if number < count { name } else { format!("stable {name}") }
        };
        match self.meet(&laws, Reach::Written, MOST_USES / 2, &step.equation) {
            Meeting::By(uses) if uses.is_empty() => "The lines are the same, so {} will do.".into(),
            Meeting::By(uses) => {
                format!("It follows by {{{}}}.", uses.into_iter().unique().map(hint).join(", "))
            }
            _ => "No known laws were found that make them meet. Try a smaller step.".into(),
        }
    }

    fn meet(
        &self,
        laws: &[(usize, Equation)],
        reach: Reach,
        rounds: usize,
        step: &Equation,
    ) -> Meeting {
        let typed = |term: &Term| self.signature.admits(term, true).is_ok();
        Rewriter::new(laws, reach).meet([&step.left, &step.right], rounds, typed)
    }

    /// The equations that a hint offers, each with the number of its fact.
    fn cited(&self, hint: &Hint) -> Result<Vec<(usize, Equation)>, String> {
        let name = &hint.name().ok_or("this step has no hint yet")?;
        if name == self.name {
            return Err("a theorem cannot cite itself".into());
        }
        let Some(number) = self.theory.number(name) else {
            let names = self.theory.visible().map(|(_, fact)| fact.name.as_str());
            let guess = nearest(name, names).replacen("def-", "def ", 1);
            return Err(match hint {
                Hint::Definition(name) => format!("`{name}` has no definition to unfold{guess}"),
                _ => format!("no law above this is called `{name}`{guess}"),
            });
        };
        let fact = &self.theory.facts[number];
        let equations = match hint {
            _ if fact.basis == Basis::Failed => return Err(format!("`{name}` has failed")),
            Hint::Stable(_) => fact.equations.iter().filter_map(|it| self.induction(it)).collect(),
            _ => fact.equations.clone(),
        };
        match equations.is_empty() {
            true => Err(format!("stable needs a law of the form g . f = g, and `{name}` is not")),
            false => Ok(equations.into_iter().map(|it| (number, it)).collect()),
        }
    }

    /// From `g . f = g` comes `g . stable f = g`, by induction on the number of passes.
    fn induction(&self, law: &Equation) -> Option<Equation> {
        let law = law.normal().point_free();
        let law = if law.left.0.len() < law.right.0.len() { law.reversed() } else { law };
        let f = law.left.0.strip_prefix(&law.right.0[..]).filter(|f| !f.is_empty())?;
        let stable = Term::of(Head::Function(Function::of(Primitive::Stable)), Span::default());
        let left = law.right.clone().after(stable.applied_to(Term(f.to_vec())));
        let law = Equation { left, ..law };
        matches!(Signature::of_equation(&law).ok()?.value, Type::Function(_)).then_some(law)
    }
}

fn may_use(law: &Equation, step: Sign) -> bool {
    law.sign == Sign::Equal || step == Sign::UpToOrder
}
