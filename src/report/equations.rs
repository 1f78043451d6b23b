//! What `check` finds and what `eval` gives, in words and as JSON.

use itertools::Itertools;
use pearl_calc::equations::{Finding, Standing};
use pearl_calc::eval::value::{Data, Eval, Fault};
use pearl_calc::pipeline::stages::Stage;
use serde_json::{Value, json};

/// One word for how it came out, and the evidence for that.
pub fn verdict(finding: &Finding, seed: u64) -> (&'static str, String) {
    let Finding { cases, told, rests_on, .. } = finding;
    match finding.standing {
        Standing::Tested => {
            ("tested", format!("no counterexample in {cases} cases, of which {told} told"))
        }
        Standing::Calculated if rests_on.is_empty() => ("calculated", "from definitions".into()),
        Standing::Calculated => ("calculated", format!("from {}", rests_on.join(", "))),
        Standing::False if finding.line.is_none() => ("false", format!("with --seed {seed}")),
        _ => ("fails", "not justified".into()),
    }
}

pub fn finding_json(finding: &Finding, seed: u64) -> Value {
    json!({
        "name": finding.name,
        "statement": finding.statement,
        "ok": finding.ok(),
        "standing": format!("{:?}", finding.standing).to_lowercase(),
        "line": finding.line,
        "message": finding.message,
        "counterexample": finding.counterexample,
        "rests_on": finding.rests_on,
        "cases": finding.cases,
        "told": finding.told,
        "seed": seed,
    })
}

pub fn outcome(result: &Eval<Data>) -> &'static str {
    match result {
        Ok(_) => "value",
        Err(Fault::GaveUp | Fault::Restless) => "gave-up",
        Err(Fault::Undefined(_)) => "invalid",
    }
}

pub fn value_json(stages: &[Stage], result: &Eval<Data>) -> Value {
    let stage = |it: &Stage| json!({"stage": it.name, "value": it.value()});
    json!({
        "outcome": outcome(result),
        "value": result.as_ref().ok().map(Data::to_string),
        "error": result.as_ref().err().map(Fault::to_string),
        "stages": stages.iter().map(stage).collect_vec(),
    })
}
