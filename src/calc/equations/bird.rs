//! The laws of Bird's chapters. Each is a text, and that text is what is run.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use pearl_check::runner::{Config, Evidence, Expect, Law, Report};

use super::built_in::{Entry, File, entries, entry, theory};
use super::chosen::every_case;
use super::testing::{on, test, tested, weakest};
use crate::calculation::Checker;
use crate::item::Item;
use crate::mistake::Mistake;
use crate::parse::item;
use crate::theory::{Basis, Fact};
use crate::tokens::items;

pub fn laws(file: File) -> Vec<Law> {
    entries().filter(|entry| entry.file == file).map(Entry::law).collect()
}

/// `complete-views` and the steps of `one-view`, as the laws `calculation-0` to `calculation-9`.
pub fn numbered_steps() -> Vec<Law> {
    let (first, theorem) = (entry("complete-views"), entry("one-view"));
    let steps = (0..theorem.claim.instances[0].steps.len()).map(|at| {
        let statement = format!("for v in rows cols boxs: {}", theorem.claim.steps[at]);
        let law = Law::checked_by(format!("calculation-{}", at + 1), statement, move |config| {
            let report = weakest(
                theorem
                    .claim
                    .instances
                    .iter()
                    .map(|it| test(&it.steps[at].equation, &it.plan(), fewer(config))),
            );
            failing_at(theorem.bad_step(at..=at), report.report)
        });
        let hints = theorem.claim.instances[0].steps[at].hints.iter();
        citing(law, &hints.filter_map(|it| theory().number(&it.0.name()?)).collect())
    });
    let zero =
        Law::checked_by("calculation-0", &first.claim.statement, |config| first.tested(config));
    [zero].into_iter().chain(steps).collect()
}

/// A law that should be refuted, with a lesson to follow its counterexample.
pub fn false_law(name: &str, statement: &'static str, lesson: &'static str) -> Law {
    Law::checked_by(name, statement, move |config| {
        let Ok(Item::Claim(claim)) = item(&items(statement).concat(), theory()) else {
            panic!("{statement} is no equation");
        };
        let report = tested(&claim, config).report;
        let counterexample = report.counterexample.map(|it| it + &lesson.replace(". ", ".\n"));
        Report { expect: Expect::Fails, counterexample, ..report }
    })
}

/// What is calculated is tested only as a guard.
fn fewer(config: Config) -> Config {
    config.with_cases(config.cases().div_ceil(5))
}

fn citing(law: Law, cited: &BTreeSet<usize>) -> Law {
    let facts = |numbers: BTreeSet<usize>| numbers.into_iter().map(|at| &theory().facts[at]);
    let leaves = facts(theory().beneath(cited, 0)).filter(|fact| fact.basis == Basis::Asserted);
    let name = |fact: &Fact| fact.name.clone();
    law.calculated_from(facts(cited.clone()).map(name).collect(), leaves.map(name).collect())
}

/// The report, with a step that does not follow as its counterexample if it has no other.
fn failing_at(bad_step: Option<String>, report: Report) -> Report {
    Report { counterexample: report.counterexample.or(bad_step), ..report }
}

impl Entry {
    fn law(&'static self) -> Law {
        let (name, statement) = (&self.claim.name, &self.claim.statement);
        let plan = self.claim.instances[0].plan();
        let Some((theory, cited)) = &self.above else {
            let evidence =
                every_case(&plan).map_or(Evidence::Tested, |it| Evidence::Exhaustive(it.0));
            return Law::checked_by(name, statement, |config| self.tested(config))
                .known_by(evidence);
        };
        let check = move |config| {
            let below = theory.beneath(cited, 0).into_iter().map(|at| &theory.facts[at]);
            let below = below.filter(|fact| matches!(fact.basis, Basis::Calculated(_)));
            let mut theorems = below.map(|fact| entry(&fact.name)).chain([self]);
            let bad_step = theorems.find_map(|it| it.bad_step(0..=usize::MAX));
            failing_at(bad_step, tested(&self.claim, fewer(config)).report)
        };
        citing(Law::checked_by(name, statement, check), cited)
    }

    fn tested(&self, config: Config) -> Report {
        let instance = &self.claim.instances[0];
        match every_case(&instance.plan()) {
            Some((_, cases)) => on(&instance.equation, cases).report,
            None => tested(&self.claim, config.with_cases(config.cases())).report,
        }
    }

    /// What is wrong with the first of these steps that does not follow.
    fn bad_step(&self, which: RangeInclusive<usize>) -> Option<String> {
        let (theory, _) = self.above.as_ref()?;
        let checked: Result<(), Mistake> = self.claim.instances.iter().try_for_each(|instance| {
            let checker = Checker::new(theory, &self.claim.name, instance);
            let mut steps = instance.steps.iter().enumerate().filter(|(at, _)| which.contains(at));
            steps.try_for_each(|(_, step)| checker.step(step).map(drop))?;
            checker.ends(&instance.steps)
        });
        checked.err().map(|it| it.told(self.source))
    }
}
