//! Trying an equation on one case after another, and keeping count.

use std::cell::RefCell;
use std::collections::BTreeSet;

use pearl_check::runner::{Mix, Report, run};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, told_if};
use pearl_haskell::machine::Fault;
use pearl_haskell::types::Type;

use super::case::Case;
use super::plan::Plan;
use super::sides::{Runner, Sides, Witness};

/// Enough to make and test the grids of any matrix that the generators give, several times over.
const FUEL: u64 = 6_000_000;

/// After this many cases have run out of fuel, the rest are not tried.
const MOST_GIVEN_UP: usize = 12;

/// Shrinking stops after this many steps, with the smallest case so far.
const MOST_SHRINKING: u64 = 100_000_000;

/// An answer that gives up where the other side needs so many times less is taken not to end.
const SLOWEST_ANSWER: u64 = 500;

/// The steps that an answer's law may take on all the cases that end. Past that it fails, since to
/// test it on fewer would let a slow answer hide a fault.
const MOST_FOR_MARKS: u64 = 40_000_000;

/// What came of testing an equation.
pub struct Test {
    /// Its `cases` are those that met the conditions and gave both sides a value.
    pub report: Report,
    pub witness: Option<Witness>,
    /// Why it does not pass, though it is not refuted.
    pub obstacle: Option<String>,
    /// What the cases were like.
    pub tried: Vec<String>,
    /// A case on which just one side is undefined, if that is allowed.
    pub undefined_on: Option<String>,
    /// Whether both sides were undefined on some case.
    pub has_gaps: bool,
}

pub(super) struct Tally {
    pub runner: Runner,
    pub fuel: u64,
    pub spent: u64,
    pub given_up: usize,
    /// Whether a case on which just one side is undefined is only passed over.
    allows_undefined: bool,
    is_of_puzzles: bool,
    is_for_marks: bool,
    /// The steps that shrinking has taken, once it has begun.
    shrinking: Option<u64>,
    counted: usize,
    spent_on_counted: u64,
    excluded: usize,
    fault: Option<Fault>,
    has_gaps: bool,
    endless_on: Option<String>,
    undefined_on: Option<String>,
    sides: BTreeSet<usize>,
    longest: Option<usize>,
    /// Shrinking ends on the last case that fails.
    failing: Option<Case>,
}

impl Tally {
    pub fn new(plan: &Plan, allows_undefined: bool) -> Tally {
        Tally {
            runner: Runner::new(plan),
            fuel: FUEL + 100 * plan.longest as u64,
            spent: 0,
            given_up: 0,
            allows_undefined,
            is_of_puzzles: plan.takes_puzzles || plan.inputs().any(Type::is_marks),
            is_for_marks: plan.is_for_marks,
            shrinking: None,
            counted: 0,
            spent_on_counted: 0,
            excluded: 0,
            fault: None,
            has_gaps: false,
            endless_on: None,
            undefined_on: None,
            sides: BTreeSet::new(),
            longest: None,
            failing: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.given_up >= MOST_GIVEN_UP
            || self.failing.is_some()
            || (self.is_for_marks && self.endless_on.is_some())
            || self.is_too_slow()
    }

    fn is_too_slow(&self) -> bool {
        self.is_for_marks && self.spent_on_counted > MOST_FOR_MARKS
    }

    pub fn verdict(&mut self, case: &Case) -> Verdict {
        if self.shrinking > Some(MOST_SHRINKING / if self.is_for_marks { 20 } else { 1 }) {
            return told_if(false);
        }
        let sides = self.runner.compare(case, self.fuel);
        let fails = matches!(sides, Sides::Different)
            || matches!(sides, Sides::OneUndefined) && !self.allows_undefined;
        match &mut self.shrinking {
            Some(spent) => {
                *spent += self.runner.steps + 100 + 10 * case.longest().unwrap_or(0) as u64
            }
            None => self.count(case, &sides, fails),
        }
        if fails {
            (self.failing, self.shrinking) = (Some(case.clone()), self.shrinking.or(Some(0)));
            return Err(String::new());
        }
        told_if(matches!(sides, Sides::Same(true)))
    }

    fn count(&mut self, case: &Case, sides: &Sides, fails: bool) {
        self.spent += self.runner.steps + 10 * case.longest().unwrap_or(0) as u64;
        let on_one_line = || case.show().trim_end().replace('\n', ", ");
        match sides {
            Sides::Excluded => self.excluded += 1,
            Sides::OneUndefined if !fails => drop(self.undefined_on.get_or_insert_with(|| {
                if case.plan.has_a_square() { String::new() } else { on_one_line() }
            })),
            Sides::Neither(fault, other_has_a_value) => {
                self.given_up += usize::from(*fault == Fault::GaveUp);
                self.has_gaps |= *fault != Fault::GaveUp;
                self.fault = Some(fault.clone());
                let is_far_slower = self.runner.steps < self.fuel + self.fuel / SLOWEST_ANSWER;
                if *other_has_a_value && (case.is_tiny() || (self.is_for_marks && is_far_slower)) {
                    let drawn = || format!("this\n{}", case.show());
                    self.endless_on.get_or_insert_with(|| {
                        if case.plan.has_a_square() { drawn() } else { on_one_line() }
                    });
                }
            }
            _ => {
                self.counted += 1;
                self.spent_on_counted += self.runner.steps;
                self.sides.extend(case.plan.has_a_square().then(|| case.shape.side()));
                self.longest = self.longest.max(case.longest());
            }
        }
    }

    /// Tries the cases. `watch` is told of each, with its steps and whether it gave up.
    pub fn run(
        tally: &RefCell<Tally>,
        cases: &mut dyn Iterator<Item = Case>,
        watch: &dyn Fn(&Case, u64, bool),
    ) -> Report {
        run(cases.take_while(|_| !tally.borrow().is_over()), |case| {
            let mut tally = tally.borrow_mut();
            let (before, verdict) = (tally.given_up, tally.verdict(case));
            watch(case, tally.runner.steps, tally.given_up > before);
            verdict
        })
    }

    /// `report` is that of the runs, which know neither what was passed over nor how to draw a side.
    pub fn finished(mut self, report: Report) -> Test {
        let drawn =
            self.failing.as_ref().map(|case| (case.show(), self.runner.drawing(case, self.fuel)));
        let (counterexample, witness) =
            drawn.map(|(inputs, (sides, witness))| (inputs + &sides, witness)).unzip();
        // A panic has its own counterexample.
        let report = Report {
            cases: self.counted,
            counterexample: counterexample.or(report.counterexample),
            ..report
        };
        let obstacle = match (&self.endless_on, &self.fault) {
            _ if report.counterexample.is_some() => None,
            _ if self.is_too_slow() => Some("it takes too many steps".into()),
            (Some(case), _) if case.contains('\n') => {
                Some(format!("one side gave up, and may never end, on {}", case.trim_end()))
            }
            (Some(case), _) if case.is_empty() => {
                Some("one side gave up, and may never end".into())
            }
            (Some(case), _) => Some(format!("one side gave up on {case}, and may never end")),
            (_, Some(fault)) if report.cases == 0 => Some(format!("no case could be run: {fault}")),
            _ if report.cases == 0 && self.excluded > 0 => {
                Some(format!("none of {} cases met the conditions", self.excluded))
            }
            _ if report.cases == 0 => {
                Some("no case could be made: a type has no finite value, or only huge ones".into())
            }
            _ => (report.told == 0)
                .then(|| format!("none of {} cases told, so nothing was tested", report.cases)),
        };
        Test {
            tried: self.tried(report.mix),
            report,
            witness: witness.flatten(),
            obstacle,
            undefined_on: self.undefined_on,
            has_gaps: self.has_gaps,
        }
    }

    fn tried(&self, mix: Mix) -> Vec<String> {
        let squares = self.sides.first().zip(self.sides.last()).map(|(a, b)| {
            if a == b {
                format!("only {a}x{a} squares")
            } else {
                format!("squares from {a}x{a} to {b}x{b}")
            }
        });
        let Mix { unsolvable, unique, multiple } = mix;
        let puzzles = (mix != Mix::default() && self.is_of_puzzles)
            .then(|| format!("{unsolvable} unsolvable, {unique} unique, {multiple} multiple"));
        let lists = self.longest.map(|length| format!("lists of up to {length} items"));
        let excluded = (self.excluded > 0)
            .then(|| format!("{} more did not meet the conditions", self.excluded));
        let given_up = (self.given_up > 0).then(|| format!("{} more gave up", self.given_up));
        [squares, puzzles, lists, excluded, given_up].into_iter().flatten().collect()
    }
}
