//! Judging a proof. Only the kernel can accept it, and no test is any part of that.

use std::cell::Cell;

use itertools::Itertools;
use pearl_haskell::mistake::Checked;
use pearl_haskell::syntax::tree::Declaration;
use pearl_haskell::syntax::{Token, tokens};
use pearl_haskell::types::Type;

use super::blocks::Text;
use super::context::{Context, Judged};
use super::{Exercise, Kind};
use crate::built_in::entries;
use crate::claims::items::{declaration, is_declaration, items};
use crate::claims::{Claim, claim, name_of, tidy};
use crate::kernel::{Rule, Sign, Term};
use crate::prover::{Conduct, Failure, prove_within};
use crate::testing::{Plan, Undefined, test};
use crate::theory::{Basis, Support, Theory};

/// The kernel's fuel for one answer: about half a second, and many times what a page of steps takes.
const FUEL: u64 = 15_000_000;

/// The most lemmas that one answer may use.
const MOST_LEMMAS: usize = 50;

/// The prover uses these without being asked, to show that a function ends or that a matrix is tidy.
fn is_tacit(law: &str) -> bool {
    law == "stable-ends" || law.ends_with("-tidy")
}

type Item<'t> = &'t [Token<'t>];

/// The checking of one answer.
struct Proof<'a> {
    context: &'a Context,
    exercise: &'a Exercise,
    source: &'a str,
    /// The sheet's, with the answer's definitions and its lemmas so far.
    theory: Theory,
    conduct: Conduct<'a>,
}

impl Context {
    pub(super) fn check_proof(&self, exercise: &Exercise, goal: &Claim, answer: &Text) -> Judged {
        let (source, theory) = (answer.in_place(), self.theory.about(self.students_program()));
        let tokens = tokens(&source);
        if let Some(first) = tokens.first().filter(|it| ["by", "case"].contains(&it.text)) {
            let heading = format!("start with the line `{}`", exercise.as_theorem().text);
            return Err(first.span.mistake(heading).told(&source));
        }
        let items = items(&tokens, &source);
        let needed = needed(&items, &exercise.name, &source)?;
        let may_cite = |number| self.may_cite(exercise, number);
        let (has_automation, has_advice) = (exercise.has_automation, exercise.has_hints);
        let conduct =
            Conduct { has_automation, has_advice, may_cite: &may_cite, fuel: Cell::new(FUEL) };
        let mut proof = Proof { context: self, exercise, source: &source, theory, conduct };
        let (last, above) = needed.split_last().expect("the theorem itself is needed");
        let (definitions, lemmas): (Vec<Item>, Vec<Item>) =
            above.iter().partition(|it| is_declaration(it));
        proof.define(&definitions)?;
        for lemma in lemmas {
            let lemma = proof.read(lemma)?;
            if self.theory.number(&lemma.name, self.theory.facts.len()).is_some() {
                let hides = lemma.span.mistake(
                    "this hides a law that is built in or given; call yours something else",
                );
                return Err(hides.told(&source));
            }
            proof.prove(&lemma)?;
        }
        let theorem = proof.read(last)?;
        let wanted = self.theory.rules_of(goal);
        if !wanted.iter().map(meaning).eq(proof.theory.rules_of(&theorem).iter().map(meaning)) {
            let differs = theorem.span.mistake("this is not what the exercise states");
            return Err(differs.advising(&format!("It is: {}", goal.statement)).told(&source));
        }
        proof.prove(&theorem)
    }

    /// The student's own lemmas come after the sheet's facts.
    fn may_cite(&self, exercise: &Exercise, number: usize) -> bool {
        let Theory { facts, .. } = &self.theory;
        let is_listed = |name: &String| self.theory.number(name, facts.len()) == Some(number);
        number >= facts.len()
            || exercise.allowed.iter().any(is_listed)
            || (number < entries().len() && is_tacit(&facts[number].name))
    }
}

/// The theorem of this name, or else the last item; and before it each definition above it, and each
/// lemma that it may cite. So a student's rough work costs nothing.
fn needed<'t>(items: &[Item<'t>], name: &str, source: &str) -> Judged<Vec<Item<'t>>> {
    let own_name =
        |item: Item| name_of(item, source).filter(|_| !is_declaration(item)).map(|it| it.0);
    let named = items.iter().rposition(|it| own_name(it).as_deref() == Some(name));
    let last = named
        .or(items.iter().rposition(|it| !is_declaration(it)))
        .ok_or(format!("There is no theorem {name}."))?;
    let (mut needed, mut cited, mut lemmas) = (vec![items[last]], tidy(items[last], source), 0);
    for &item in items[..last].iter().rev() {
        let is_cited = |name: String| {
            is_tacit(&name) || cited.split([' ', ',', ';', '{', '}']).any(|it| it == name)
        };
        if is_declaration(item) {
            needed.push(item);
        } else if own_name(item).is_some_and(is_cited) {
            needed.push(item);
            (cited, lemmas) = (cited + " " + &tidy(item, source), lemmas + 1);
        }
        if lemmas > MOST_LEMMAS {
            return Err(format!("An answer may use {MOST_LEMMAS} lemmas."));
        }
    }
    needed.reverse();
    Ok(needed)
}

/// What a rule says, and of which types, whatever its variables are called.
fn meaning(rule: &Rule) -> (Sign, Vec<Term>, Vec<&Type>) {
    let types =
        rule.variables.iter().map(|it| &it.of).chain(rule.conditions.iter().map(|it| &it.of));
    (
        rule.sign,
        rule.terms().map(|it| rule.closed(it)).collect(),
        types.chain([&rule.result]).collect(),
    )
}

impl Proof<'_> {
    fn define(&mut self, items: &[Item]) -> Judged {
        let load = || -> Checked<_> {
            let declarations: Vec<_> = items.iter().map(|it| declaration(it)).try_collect()?;
            // A type that holds functions of itself has values that loop, which the kernel does not allow for.
            if let Some(at) = declarations.iter().position(|it| matches!(it, Declaration::Data(_)))
            {
                return Err(items[at][0].span.mistake("a proof may not declare a type"));
            }
            self.theory.program.with(&declarations, self.source)
        };
        self.theory.program = load().map_err(|it| it.told(self.source))?;
        self.context.check_nothing_is_hidden(&self.theory.program, "")
    }

    fn read(&self, item: Item) -> Judged<Claim> {
        let claim =
            claim(item, self.source, &self.theory.program).map_err(|it| it.told(self.source))?;
        if claim.script.is_none() {
            let assumed = claim
                .span
                .mistake("this is only assumed, and an answer must prove all that it uses");
            return Err(assumed.told(self.source));
        }
        Ok(claim)
    }

    fn prove(&mut self, claim: &Claim) -> Judged {
        let (mut support, visible) = (Support::default(), self.theory.facts.len());
        for instance in &claim.instances {
            let proved =
                prove_within(&self.conduct, &self.theory, visible, (claim, instance), self.source);
            let proved = proved.map_err(|failure| self.told(*failure))?;
            if let Some((span, _)) = proved.worded.first() {
                return Err(span
                    .mistake("this step names no law or definition, so it is not proved")
                    .told(self.source));
            }
            support.add(&proved.uses, &self.theory, visible);
        }
        if let Some(&number) = support.facts.iter().find(|&&it| !(self.conduct.may_cite)(it)) {
            let allowed = if self.exercise.allowed.is_empty() {
                "none".into()
            } else {
                self.exercise.allowed.join(", ")
            };
            let cause = format!(
                "this cites {}, and the laws allowed here are: {allowed}",
                self.theory.facts[number].name
            );
            return Err(claim.span.mistake(cause).told(self.source));
        }
        self.theory.add(
            &claim.name,
            self.theory.rules_of(claim),
            Some(Basis::Theorem(support)),
            vec![],
        );
        Ok(())
    }

    /// A step that is false gets a counterexample, unless finding one is the exercise.
    fn told(&self, Failure { mistake, wanted, advice, .. }: Failure) -> String {
        if self.conduct.fuel.get() == 0 {
            return mistake
                .span
                .mistake("the answer has used up the checker's budget here; take smaller steps")
                .told(self.source);
        }
        let refuted = |equation| {
            let config = self.context.config.with_cases(20);
            test(&Plan::new(&equation, &self.theory.program), config, Undefined::Refutes)
                .report
                .counterexample
        };
        match wanted.filter(|_| self.exercise.kind == Kind::Prove).and_then(refuted) {
            Some(drawing) => format!(
                "{}\n{}",
                mistake.advising("The step is false:").told(self.source),
                drawing.trim_end()
            ),
            None => mistake.advising(&advice).told(self.source) + &self.hidden_helper(),
        }
    }

    /// Two helpers of one name look alike in a step, and are not.
    fn hidden_helper(&self) -> String {
        self.context.hidden_helpers.first().map_or(String::new(), |&it| {
            let name = &self.theory.program[it].name;
            format!("\nTwo of your answers define `{name}`, and here it means the later. Define it only in the first.")
        })
    }
}
