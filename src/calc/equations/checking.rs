//! Checking a text of definitions, laws and theorems.

use std::collections::BTreeSet;

use itertools::Itertools;
use pearl_check::runner::Config;

use super::built_in::theory;
use super::finding::{Finding, Standing, Witness};
use super::testing::{Test, test, tested, weakest};
use crate::calculation::Checker;
use crate::item::{Claim, Instance, Item, Step};
use crate::mistake::Mistake;
use crate::parse::{item, name_of};
use crate::term::{Equation, Sign};
use crate::theory::{Basis, Fact, Theory};
use crate::tokens::{Token, items};

/// A step that follows from its hint is still tried on this many cases, since the laws of a view hold
/// only where the list is square.
const CASES_A_STEP: usize = 24;

/// Checks each law and theorem of a text in the language of `pearl check`, lazily and in order.
///
/// An item with a fault costs only itself, and those that cite it.
///
/// ```
/// # use pearl_check::runner::Config;
/// # use pearl_calc::equations::{Standing, check_equations};
/// let text = "
/// law once: prune . prune = prune
///
/// theorem thrice: map f . map g . map h = map (f . g . h)
///     map f . map g . map h
///   = {map-map} map (f . g . h)";
/// let found: Vec<_> = check_equations(text, Config::default()).collect();
/// assert_eq!(found[0].standing, Standing::False);
/// assert!(found[1].ok() && found[1].rests_on == ["map-map"]);
/// ```
pub fn check_equations(source: &str, config: Config) -> impl Iterator<Item = Finding> + use<'_> {
    let next = move |known: &mut Option<Theory>, tokens: Vec<Token>| {
        let (theory, finding) = checked(known.take()?, &tokens, source, config);
        *known = Some(theory);
        Some(finding)
    };
    items(source).into_iter().scan(Some(theory().clone()), next).flatten()
}

/// Why a claim fails.
struct Failure {
    mistake: Mistake,
    is_a_step: bool,
    counterexample: Option<Box<Counterexample>>,
}

type Counterexample = (String, Option<Witness>);

fn checked(
    known: Theory,
    tokens: &[Token],
    source: &str,
    config: Config,
) -> (Theory, Option<Finding>) {
    let name = name_of(tokens);
    let is_again = name.as_ref().and_then(|it| known.number(it)) >= Some(theory().facts.len());
    let parsed = match is_again {
        true => Err(tokens[1].span.mistake("an item above already has this name")),
        false => item(tokens, &known),
    };
    match parsed {
        Ok(Item::Definition(function, equation)) => (known.defining(function, equation), None),
        Ok(Item::Claim(claim)) => {
            let (basis, finding) = judged(&claim, &known, source, config);
            (known.with(claim.fact(basis)), Some(finding))
        }
        Err(mistake) => {
            let name = name.unwrap_or_else(|| format!("line {}", tokens[0].span.line(source)));
            let finding = Finding { message: Some(mistake.told(source)), ..Finding::blank(&name) };
            (known.with(Fact { name, equations: vec![], basis: Basis::Failed }), Some(finding))
        }
    }
}

fn judged(claim: &Claim, known: &Theory, source: &str, config: Config) -> (Basis, Finding) {
    let is_law = claim.instances[0].steps.is_empty();
    let calculations = claim.instances.iter().map(|it| calculated(it, &claim.name, known, config));
    let cited = calculations.flatten_ok().collect::<Result<BTreeSet<_>, _>>();
    let statement = tested(claim, config);
    let finding = Finding {
        statement: claim.statement.clone(),
        cases: statement.report.cases,
        told: statement.report.told,
        equations: claim.fact(Basis::Asserted).equations,
        ..Finding::blank(&claim.name)
    };
    match cited.and_then(|cited| survived(claim, statement, is_law, config).map(|()| cited)) {
        Ok(_) if is_law => (Basis::Asserted, Finding { standing: Standing::Tested, ..finding }),
        Ok(cited) => (Basis::Calculated(cited.clone()), finding.resting_on(&cited, known)),
        Err(Failure { mistake, is_a_step, counterexample }) => {
            let standing =
                if counterexample.is_some() { Standing::False } else { Standing::Unjustified };
            let (line, message) =
                (is_a_step.then(|| mistake.span.line(source)), mistake.told(source));
            let (counterexample, witness) = counterexample.map(|it| *it).unzip();
            let (message, witness) = (Some(message), witness.flatten());
            (Basis::Failed, Finding { standing, line, message, counterexample, witness, ..finding })
        }
    }
}

/// The facts that a calculation uses, or its first bad step.
fn calculated(
    instance: &Instance,
    name: &str,
    known: &Theory,
    config: Config,
) -> Result<Vec<usize>, Failure> {
    if instance.steps.is_empty() {
        return Ok(vec![]);
    }
    let checker = Checker::new(known, name, instance);
    let failure = |mistake: Mistake, counterexample| {
        let with =
            instance.alias.as_ref().map(|(letter, it)| format!("with {letter} = {}, ", it.0.name));
        let mistake = mistake.span.mistake(with.unwrap_or_default() + &mistake.cause);
        Failure { mistake, is_a_step: true, counterexample }
    };
    let refutation = |step: &Step, config| {
        let Test { report, witness, .. } = test(&step.equation, &instance.plan(), config);
        Some(Box::new((report.counterexample?, witness)))
    };
    let step = |step: &Step| match checker.step(step) {
        Ok(cited) => match refutation(step, config.with_cases(CASES_A_STEP)) {
            None => Ok(cited),
            found => {
                Err(failure(step.span.mistake("this uses a law where it does not hold"), found))
            }
        },
        Err(Mistake { span, cause }) => {
            let found = refutation(step, config);
            let advice =
                if found.is_some() { "The step is false.".into() } else { checker.advice(step) };
            Err(failure(span.mistake(format!("{cause}\n{advice}")), found))
        }
    };
    let cited = instance.steps.iter().map(step).flatten_ok().try_collect()?;
    checker.ends(&instance.steps).map(|()| cited).map_err(|mistake| failure(mistake, None))
}

/// A law has only its test, so that must have run. A theorem's need only not refute it.
fn survived(claim: &Claim, statement: Test, is_law: bool, config: Config) -> Result<(), Failure> {
    let Test { report, fault, witness } = statement;
    let note = "It is false as =, but holds as ~: the same items in another order.\n";
    let (cause, counterexample) = match (report.counterexample, fault) {
        (None, Some(fault)) if report.cases == 0 && is_law => {
            (format!("no case could be run: {fault}"), None)
        }
        (None, _) if report.told == 0 && is_law => {
            (format!("none of {} cases told, so nothing was tested", report.cases), None)
        }
        (None, _) => return Ok(()),
        (Some(drawing), _) => {
            let note = if holds_up_to_order(claim, config) { note } else { "" };
            let witness = witness.map(|it| Witness { contrast: it.contrast + note, ..it });
            ("this is false".into(), Some(Box::new((drawing + note, witness))))
        }
    };
    Err(Failure { mistake: claim.span.mistake(cause), is_a_step: false, counterexample })
}

fn holds_up_to_order(claim: &Claim, config: Config) -> bool {
    let loosely = |it: &Instance| {
        test(&Equation { sign: Sign::UpToOrder, ..it.equation.clone() }, &it.plan(), config)
    };
    claim.instances[0].equation.sign == Sign::Equal
        && weakest(claim.instances.iter().map(loosely)).report.ok()
}
