//! What came of an exercise, as text and as JSON.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Exercise;

pub struct Marked {
    /// How many checks passed. Marking stops at the first that does not.
    pub passed: usize,
    pub ending: Ending,
}

pub enum Ending {
    Passed,
    Blank,
    Failed(String),
    TimedOut(Duration),
    Crashed(String),
}

impl Marked {
    pub fn mark(&self) -> usize {
        matches!(self.ending, Ending::Passed).into()
    }

    fn outcome(&self) -> &'static str {
        match self.ending {
            Ending::Passed => "passed",
            Ending::Blank => "blank",
            Ending::Failed(_) => "failed",
            Ending::TimedOut(_) => "timed-out",
            Ending::Crashed(_) => "crashed",
        }
    }

    /// The claim that the answer fell at, and how.
    fn fault<'a>(&self, exercise: &'a Exercise) -> Option<(&'a str, String)> {
        let why = match &self.ending {
            Ending::Passed | Ending::Blank => return None,
            Ending::Failed(why) | Ending::Crashed(why) => why.clone(),
            Ending::TimedOut(limit) => {
                format!("It was still running after {limit:?}. Does it end? --seconds allows more.")
            }
        };
        Some((&exercise.checks[self.passed].claim, why))
    }
}

fn claims_met<'a>(exercise: &'a Exercise, marked: &Marked) -> Vec<&'a str> {
    exercise.checks[..marked.passed].iter().map(|check| check.claim.as_str()).collect()
}

pub(super) fn text(number: usize, exercise: &Exercise, marked: &Marked) -> String {
    let (name, mark, outcome) = (exercise.name, marked.mark(), marked.outcome());
    let details = marked.fault(exercise).map(|(claim, why)| {
        let met = claims_met(exercise, marked).iter().map(|it| format!("    yes  {it}\n")).join("");
        let why = why.lines().map(|line| format!("         {line}\n")).join("");
        format!("{met}    NO   {claim}\n{why}\n")
    });
    format!("{number:>2}. {name:<15} {mark}/1  {outcome}\n{}", details.unwrap_or_default())
}

pub(super) fn json(number: usize, exercise: &Exercise, marked: &Marked, seed: u64) -> Value {
    let (failed, counterexample) = marked.fault(exercise).unzip();
    json!({
        "number": number,
        "exercise": exercise.name,
        "mark": marked.mark(),
        "outcome": marked.outcome(),
        "passed": claims_met(exercise, marked),
        "failed": failed,
        "counterexample": counterexample,
        "seed": seed,
    })
}
