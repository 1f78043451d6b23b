//! The laws of Bird's chapters. Each is a text, and that text is what is run.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;

use super::arguments::{Plan, Size};
use super::testing::{Test, every_case, on, test, weakest};
use crate::calc::calculation::Checker;
use crate::calc::item::{Claim, Instance, Item, Step};
use crate::calc::mistake::Mistake;
use crate::calc::parse::item;
use crate::calc::theory::{Basis, Fact, Theory};
use crate::calc::tokens::items;
use crate::laws::runner::{Config, Evidence, Expect, Law, Report};

/// The files of `src/derivation/laws`. Each sees those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum File {
    Lists,
    Matrices,
    Derivation,
    Pruning,
    Search,
}

pub const FILES: [(File, &str); 5] = [
    (File::Lists, include_str!("../../derivation/laws/lists.calc")),
    (File::Matrices, include_str!("../../derivation/laws/matrices.calc")),
    (File::Derivation, include_str!("../../derivation/laws/derivation.calc")),
    (File::Pruning, include_str!("../../derivation/laws/pruning.calc")),
    (File::Search, include_str!("../../derivation/laws/search.calc")),
];

struct Entry {
    file: File,
    claim: Claim,
    /// What a theorem may cite, and what its hints do.
    above: Option<(Theory, BTreeSet<usize>)>,
}

/// The files are only read here. Their laws are tested and their steps checked by `pearl laws`.
static BUILT_IN: LazyLock<(Theory, Vec<Entry>)> = LazyLock::new(|| {
    let all = FILES
        .iter()
        .flat_map(|&(file, source)| items(source).into_iter().map(move |it| (file, source, it)));
    all.fold((Theory::of_primitives(), vec![]), |(theory, mut entries), (file, source, tokens)| {
        let claim = match item(&tokens, &theory).unwrap_or_else(|it| panic!("{}", it.told(source)))
        {
            Item::Definition(function, equation) => {
                return (theory.defining(function, equation), entries);
            }
            Item::Claim(claim) => claim,
        };
        let hints = claim.instances[0].steps.iter().flat_map(|step| &step.hints);
        let cited: BTreeSet<_> =
            hints.filter_map(|(hint, _)| theory.number(&hint.name()?)).collect();
        let above = (!cited.is_empty()).then(|| (theory.clone(), cited.clone()));
        let fact =
            claim.fact(if cited.is_empty() { Basis::Asserted } else { Basis::Calculated(cited) });
        entries.push(Entry { file, claim, above });
        (theory.with(fact), entries)
    })
});

/// Every built-in name and law.
pub fn theory() -> &'static Theory {
    &BUILT_IN.0
}

pub(in crate::laws) fn laws(file: File) -> Vec<Law> {
    BUILT_IN.1.iter().filter(|entry| entry.file == file).map(Entry::law).collect()
}

/// `complete-views` and the steps of `one-view`, as the laws `calculation-0` to `calculation-9`.
pub(in crate::laws) fn numbered_steps() -> Vec<Law> {
    let (first, theorem) = (entry("complete-views"), entry("one-view"));
    let steps = (0..theorem.claim.instances[0].steps.len()).map(|at| {
        let statement = format!("for v in rows cols boxs: {}", theorem.claim.steps[at]);
        let law =
            Law::checked_by(format!("calculation-{}", at + 1), statement, move |config| {
                let report =
                    weakest(theorem.claim.instances.iter().map(|it| {
                        test(&it.steps[at].equation, &it.plan(Size::Slight), fewer(config))
                    }));
                theorem.with_steps_checked(report, at..=at)
            });
        let hints = theorem.claim.instances[0].steps[at].hints.iter();
        citing(law, &hints.filter_map(|it| theory().number(&it.0.name()?)).collect())
    });
    let zero = Law::checked_by("calculation-0", &first.claim.statement, |config| {
        first.tested(config).report
    });
    [zero].into_iter().chain(steps).collect()
}

/// A law that should be refuted, with a lesson to follow its counterexample.
pub(in crate::laws) fn false_law(name: &str, statement: &'static str, lesson: &'static str) -> Law {
    Law::checked_by(name, statement, move |config| {
        let Ok(Item::Claim(claim)) = item(&items(statement).concat(), theory()) else {
            panic!("{statement} is no equation");
        };
        let report = tested(&claim, Size::Usual, config).report;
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

fn entry(name: &str) -> &'static Entry {
    BUILT_IN.1.iter().find(|entry| entry.claim.name == name).expect("it is built in")
}

pub(super) fn tested(claim: &Claim, size: Size, config: Config) -> Test {
    weakest(claim.instances.iter().map(|it| test(&it.equation, &it.plan(size), config)))
}

impl Entry {
    fn law(&'static self) -> Law {
        let (name, statement) = (&self.claim.name, &self.claim.statement);
        let Some((theory, cited)) = &self.above else {
            let scope = every_case(&self.claim.instances[0].plan(Size::Usual));
            let evidence = scope.map_or(Evidence::Tested, |(scope, _)| Evidence::Exhaustive(scope));
            return Law::checked_by(name, statement, |config| self.tested(config).report)
                .known_by(evidence);
        };
        let is_law = |fact: &&Fact| fact.basis != Basis::Definition;
        let check = move |config| {
            let below =
                theory.beneath(cited, 0).into_iter().map(|at| &theory.facts[at]).filter(is_law);
            let theorems = below.map(|fact| entry(&fact.name)).chain([self]);
            // Its laws have the large cases.
            let size =
                if self.claim.statement.contains("solve") { Size::Usual } else { Size::Slight };
            theorems
                .fold(tested(&self.claim, size, fewer(config)), |test, it| Test {
                    report: it.with_steps_checked(test, 0..=usize::MAX),
                    fault: None,
                })
                .report
        };
        citing(Law::checked_by(name, statement, check), cited)
    }

    fn tested(&self, config: Config) -> Test {
        let instance = &self.claim.instances[0];
        match every_case(&instance.plan(Size::Usual)) {
            Some((_, cases)) => on(&instance.equation, cases),
            None => tested(&self.claim, Size::Usual, config),
        }
    }

    /// The report, with the first of these steps that does not follow as its counterexample.
    fn with_steps_checked(
        &self,
        Test { report, .. }: Test,
        which: std::ops::RangeInclusive<usize>,
    ) -> Report {
        let Some((theory, _)) = &self.above else { return report };
        let checked: Result<(), Mistake> = self.claim.instances.iter().try_for_each(|instance| {
            let checker = Checker::new(theory, &self.claim.name, instance);
            let steps = instance.steps.iter().enumerate().filter(|(at, _)| which.contains(at));
            steps
                .map(|(_, step): (_, &Step)| step)
                .try_for_each(|step| checker.step(step).map(drop))?;
            checker.ends(&instance.steps)
        });
        let source = FILES.iter().find(|it| it.0 == self.file).map_or("", |it| it.1);
        let counterexample = report.counterexample.or(checked.err().map(|it| it.told(source)));
        Report { counterexample, ..report }
    }
}

impl Instance {
    /// The inputs are those of the statement, and must suit every line.
    pub(super) fn plan(&self, size: Size) -> std::rc::Rc<Plan> {
        let lines = self.steps.iter().map(|step| &step.equation.right);
        let lines = [&self.equation.left, &self.equation.right].into_iter().chain(lines);
        Plan::new(&self.signature, &lines.collect_vec(), size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calculations_in_the_notes_are_lines_of_the_checked_files() {
        let notes = include_str!("../../../NOTES.md");
        let blocks = notes.split("```calc\n").skip(1).filter_map(|rest| rest.split("```").next());
        let items = blocks.flat_map(|block| block.split("\n\n")).collect_vec();
        for item in &items {
            let is_in = |source: &str| source.contains(&format!("\n{}\n", item.trim_end()));
            assert!(FILES.iter().any(|(_, source)| is_in(source)), "{item}");
        }
        let theorems =
            BUILT_IN.1.iter().filter(|it| it.file == File::Derivation && it.above.is_some());
        for Entry { claim, .. } in theorems {
            assert!(items.iter().any(|it| it.starts_with(&format!("theorem {}", claim.name))));
        }
    }
}
