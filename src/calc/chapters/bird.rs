//! The laws of Bird's chapters. Each is a text, and that text is what is run.

use pearl_check::runner::{Config, Evidence, Expect, Grounds, Law, Report};
use pearl_haskell::program::library;

use super::stated;
use crate::built_in::{Entry, File, entries, support, theory};
use crate::claims::Claim;
use crate::claims::script::Script;
use crate::testing::{Plan, Undefined, every_case, on, test, weakest};
use crate::theory::{Basis, Support};

pub fn laws(file: File) -> Vec<Law> {
    let numbers = (0..entries().len()).filter(|&number| entries()[number].file == file);
    numbers.map(|number| law(entries()[number].name(), number)).collect()
}

/// `complete-views` and the steps of `one-view`, as the laws `calculation-0` to `calculation-9`.
pub fn numbered_steps() -> Vec<Law> {
    let number = |name| theory().number(name, entries().len()).expect("it is built in");
    let (theorem, mut laws) =
        (number("one-view"), vec![law("calculation-0", number("complete-views"))]);
    let Entry {
        claim: Claim { script: Some(Script::Calculation(first, steps)), .. }, source, ..
    } = &entries()[theorem]
    else {
        return laws;
    };
    for (at, (before, step)) in
        [first].into_iter().chain(steps.iter().map(|it| &it.line)).zip(steps).enumerate()
    {
        let statement = format!(
            "for v in rows cols boxs: {} {} {}",
            before.span.text(source),
            step.sign,
            step.line.span.text(source)
        );
        let facts = step
            .hints
            .iter()
            .flatten()
            .filter_map(|hint| theory().number(&hint.text, theorem))
            .collect();
        let (cited, text) = (Support { facts, ..Support::default() }, statement.clone());
        let check = move |config| after_proof(theorem, tested(&stated(&text), fewer(config)));
        laws.push(
            Law::checked_by(format!("calculation-{}", at + 1), statement, check)
                .grounded_by(move || grounds(&cited)),
        );
    }
    laws
}

/// A law that should be refuted, with a lesson to follow its counterexample.
pub fn false_law(name: &str, statement: &'static str, lesson: &'static str) -> Law {
    Law::checked_by(name, statement, move |config| {
        let report = tested(&stated(statement), config);
        let counterexample = report.counterexample.map(|it| it + &lesson.replace(". ", ".\n"));
        Report { expect: Expect::Fails, counterexample, ..report }
    })
}

fn law(name: &str, number: usize) -> Law {
    let claim = &entries()[number].claim;
    let check = move |config: Config| {
        let plan = Plan::new(&claim.instances[0].equation, library());
        match every_case(&plan) {
            _ if claim.script.is_some() => after_proof(number, tested(claim, fewer(config))),
            Some((_, mut cases)) => on(&plan, &mut cases).report,
            None => tested(claim, config.with_cases(config.cases())),
        }
    };
    Law::checked_by(name, &claim.statement, check).grounded_by(move || {
        match theory().basis(number) {
            Basis::Theorem(support) => grounds(support),
            Basis::Law(evidence) => Grounds::of(*evidence),
            Basis::Failed => Grounds::of(Evidence::Tested),
        }
    })
}

fn tested(claim: &Claim, config: Config) -> Report {
    weakest(
        &mut claim
            .instances
            .iter()
            .map(|it| test(&Plan::new(&it.equation, library()), config, Undefined::Refutes)),
    )
    .report
}

/// A theorem is tested too, since its proof is about the Haskell and the test runs the Rust.
fn fewer(config: Config) -> Config {
    config.with_cases(config.cases().div_ceil(5))
}

fn grounds(support: &Support) -> Grounds {
    let (leaves, evidence) = theory().leaves(support);
    Grounds {
        evidence,
        cites: theory().names(support.facts.clone()),
        rests_on: theory().names(leaves),
    }
}

/// The report of a theorem's test, which fails if its proof or one under it does. The proof counts as a
/// case, since no random function meets the condition of fusion.
fn after_proof(number: usize, report: Report) -> Report {
    let under =
        theory().beneath(&Support { facts: [number].into(), ..Support::default() }, 0).facts;
    let failed = under.into_iter().find(|&it| matches!(theory().basis(it), Basis::Failed));
    let counterexample = report.counterexample.or_else(|| support(failed?).err());
    Report { counterexample, cases: report.cases + 1, told: report.told + 1, ..report }
}
