//! The verdict on one law or theorem.

use itertools::Itertools;
use pearl_check::runner::{Config, Evidence};
use pearl_haskell::mistake::{Mistake, Span};
use pearl_haskell::types::Type;

use super::finding::{Finding, Standing};
use super::provisos::unsure;
use crate::built_in::entries;
use crate::claims::{Claim, Equation, Instance};
use crate::kernel::Sign;
use crate::prover::{Failure, Proved, prove};
use crate::testing::{Plan, Test, Undefined, Witness, test, weakest};
use crate::theory::{Basis, Support, Theory};

/// A proof needs no test. These few cases only show where a side is undefined.
const CASES_AFTER_A_PROOF: usize = 40;

pub(super) struct Judge<'a> {
    pub claim: &'a Claim,
    pub theory: &'a Theory,
    pub source: &'a str,
    pub config: Config,
}

impl Judge<'_> {
    pub fn verdict(&self) -> (Basis, Finding) {
        let Judge { claim, theory, .. } = self;
        let Equation { variables, written, .. } = &claim.instances[0].equation;
        let finding = Finding {
            statement: claim.statement.clone(),
            variables: variables[..*written].iter().map(|it| it.name.to_string()).collect(),
            is_of_squares: variables.iter().any(|it| it.of.has(&|part| part.cell().is_some())),
            rules: theory.rules_of(claim),
            ..Finding::unreadable(&claim.name, None)
        };
        let (basis, finding) = if claim.script.is_some() {
            self.theorem(finding)
        } else {
            (Basis::Law(Evidence::Tested), self.law(finding))
        };
        (if finding.ok() { basis } else { Basis::Failed }, finding)
    }

    fn tested(&self, equation: &Equation, config: Config, undefined: Undefined) -> Test {
        test(&Plan::new(equation, &self.theory.program), config, undefined)
    }

    fn each_tested(
        &self,
        change: &dyn Fn(&Equation) -> Equation,
        config: Config,
        undefined: Undefined,
    ) -> Test {
        weakest(
            &mut self
                .claim
                .instances
                .iter()
                .map(|it| self.tested(&change(&it.equation), config, undefined)),
        )
    }

    /// A law has only its test, so that must have run.
    fn law(&self, mut finding: Finding) -> Finding {
        let mut test = self.each_tested(&Equation::clone, self.config, Undefined::Refutes);
        let (obstacle, name) = (test.obstacle.take(), &self.claim.name);
        finding.caveats = self.provisos();
        finding.caveats.extend(test.has_gaps.then(|| format!("`{name}` is taken to hold where both its sides are undefined, which no test can show")));
        match (self.after(test, finding), obstacle) {
            (finding, Some(obstacle)) => self.failing(finding, self.claim.span.mistake(obstacle)),
            (finding, None) if finding.counterexample.is_some() => finding,
            (finding, None) => {
                Finding { standing: Standing::Tested, evidence: Some(Evidence::Tested), ..finding }
            }
        }
    }

    fn provisos(&self) -> Vec<String> {
        let kernel = self.theory.kernel(0);
        let names =
            self.claim.instances.iter().flat_map(|it| unsure(&it.equation.exprs(), &kernel));
        names
            .unique()
            .map(|name| {
                format!("`{name}` is taken to end with a finite value, which is not proved")
            })
            .collect()
    }

    fn failing(&self, finding: Finding, mistake: Mistake) -> Finding {
        Finding {
            standing: Standing::Unjustified,
            evidence: None,
            message: Some(mistake.told(self.source)),
            ..finding
        }
    }

    /// With what a test of the statement found.
    fn after(&self, Test { report, witness, tried, .. }: Test, finding: Finding) -> Finding {
        let finding = Finding { cases: report.cases, told: report.told, tried, ..finding };
        let Some(drawing) = report.counterexample else { return finding };
        let note = self.note(witness.as_ref());
        let witness = witness.map(|it| Witness { contrast: it.contrast + note, ..it });
        let finding = self.failing(finding, self.claim.span.mistake("this is false"));
        Finding {
            standing: Standing::False,
            counterexample: Some(drawing + note),
            witness,
            outline: None,
            ..finding
        }
    }

    /// How a false statement could be mended.
    fn note(&self, witness: Option<&Witness>) -> &'static str {
        let Equation { sign, result, variables, .. } = &self.claim.instances[0].equation;
        let is_undrawn = |name: &str| {
            witness
                .iter()
                .flat_map(|it| &it.inputs)
                .any(|it| it.name == name && it.figure.is_none())
        };
        if variables.iter().any(|it| Type::is_marks(&it.of) && is_undrawn(&it.name)) {
            return "Here a cell's choices repeat, or are out of order. The condition `tidy m ==>` rules out repeats.\n";
        }
        let loosely = |it: &Equation| Equation { sign: Sign::UpToOrder, ..it.clone() };
        let holds = || {
            let test = self.each_tested(&loosely, self.config, Undefined::Refutes);
            test.report.ok() && test.obstacle.is_none()
        };
        if *sign == Sign::Equal && result.item().is_some() && holds() {
            "It is false as =, but holds as ~ on every case tried: the same items in another order.\n"
        } else {
            ""
        }
    }

    fn theorem(&self, mut finding: Finding) -> (Basis, Finding) {
        let (theory, mut support, mut worded) = (self.theory, Support::default(), Vec::new());
        for instance in &self.claim.instances {
            match prove(theory, theory.facts.len(), (self.claim, instance), self.source) {
                Ok(Proved { uses, outline, worded: own }) => {
                    support.add(&uses, theory, theory.facts.len());
                    worded.extend(own);
                    finding.outline = finding.outline.or(Some(outline));
                }
                Err(failure) => return (Basis::Failed, self.rejected(*failure, instance, finding)),
            }
        }
        if worded.is_empty() {
            let finding = self.calculated(&support, finding);
            return (Basis::Theorem(support), finding);
        }
        (Basis::Law(Evidence::Tested), self.in_words(&worded, finding))
    }

    fn calculated(&self, support: &Support, mut finding: Finding) -> Finding {
        let (theory, built_in) = (self.theory, entries().len());
        let ((leaves, evidence), cited) =
            (theory.leaves(support), theory.beneath(support, built_in));
        let unsure = self.provisos();
        let unfolded = cited.definitions.iter().filter(|&&it| theory.program.is_built_in(it));
        finding.cites = theory.names(cited.facts.iter().copied().filter(|&it| it < built_in));
        finding.cites.extend(unfolded.map(|&it| format!("def-{}", theory.program[it].name)));
        finding.assumes = theory.names(leaves.iter().copied().filter(|&it| it >= built_in));
        let caveats = leaves.iter().flat_map(|&it| &theory.facts[it].caveats);
        finding.notices.extend(unsure.iter().chain(caveats).unique().cloned());
        let is_proved = leaves.is_empty() && unsure.is_empty();
        let evidence = Some(if is_proved { evidence } else { Evidence::Calculated });
        let mut finding = Finding {
            standing: Standing::Calculated,
            evidence,
            rests_on: theory.names(leaves),
            ..finding
        };
        let config =
            if is_proved { self.config.with_cases(CASES_AFTER_A_PROOF) } else { self.config };
        let mut test = self.each_tested(
            &Equation::clone,
            config,
            if is_proved { Undefined::IsAllowed } else { Undefined::Refutes },
        );
        if let Some(case) = test.undefined_on.take() {
            let case = if case.is_empty() { "some values".into() } else { case };
            finding.notices.push(format!("one side is undefined for {case}; the proof gives a missing clause some unknown value"));
        }
        match test.obstacle.take().filter(|it| !unsure.is_empty() && it.contains("gave up")) {
            Some(obstacle) => self.failing(finding, self.claim.span.mistake(obstacle)),
            None => self.after(test, finding),
        }
    }

    /// A calculation with steps that name no law. Those are tested, and so is the whole.
    fn in_words(&self, worded: &[(Span, Equation)], mut finding: Finding) -> Finding {
        for (span, equation) in worded {
            let Test { report, witness, obstacle, .. } =
                self.tested(equation, self.config, Undefined::Refutes);
            let line = Some(span.line(self.source));
            if let Some(obstacle) = obstacle {
                return Finding {
                    line,
                    ..self.failing(
                        finding,
                        span.mistake(format!("this step names no law, and {obstacle}")),
                    )
                };
            }
            if let counterexample @ Some(_) = report.counterexample {
                let finding = self.failing(finding, span.mistake("this step is false"));
                return Finding {
                    standing: Standing::False,
                    line,
                    counterexample,
                    witness,
                    outline: None,
                    ..finding
                };
            }
        }
        let lines = worded.iter().map(|it| it.0.line(self.source)).unique().collect_vec();
        let steps = if lines.len() == 1 { "step on line" } else { "steps on lines" };
        finding.notices.push(format!(
            "only tested, since no law is named: the {steps} {}",
            lines.iter().join(", ")
        ));
        self.law(finding)
    }

    fn rejected(&self, failure: Failure, instance: &Instance, finding: Finding) -> Finding {
        let Failure { mut mistake, is_unreadable, is_a_step, wanted, advice } = failure;
        if let Some((variable, name)) = &instance.alias {
            mistake.cause.insert_str(0, &format!("with {variable} = {}, ", name.text));
        }
        let finding = Finding {
            outline: None,
            line: is_a_step.then(|| mistake.span.line(self.source)),
            ..finding
        };
        if is_unreadable {
            return Finding { standing: Standing::Unreadable, ..self.failing(finding, mistake) };
        }
        // If no one step is at fault, the statement may be.
        let equation = wanted.as_ref().unwrap_or(&instance.equation);
        let test = Some(self.tested(equation, self.config, Undefined::Refutes));
        let Some(Test { report, witness, .. }) =
            test.filter(|it| it.report.counterexample.is_some())
        else {
            return self.failing(finding, mistake.advising(&advice));
        };
        let mistake = mistake.advising(if wanted.is_some() {
            "The step is false."
        } else {
            "The theorem is false."
        });
        Finding {
            standing: Standing::False,
            counterexample: report.counterexample,
            witness,
            ..self.failing(finding, mistake)
        }
    }
}
