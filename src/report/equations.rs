//! What `check` finds and what `eval` gives, in words and as JSON.

use itertools::Itertools;
use pearl_calc::checking::{Evidence, Finding, Standing};
use pearl_calc::pipeline::stages::Stage;
use pearl_calc::pipeline::{Data, Eval, Fault, Pipeline};
use serde_json::{Value, json};

use crate::numbers::counted;

/// One word for how it came out, and what lies behind that.
pub fn verdict(finding: &Finding, seed: u64) -> (&'static str, String) {
    let Finding { cases, told, rests_on, variables, tried, .. } = finding;
    let word = finding.evidence.map(|it| it.name());
    let proof = if let Some(Evidence::Proved(how)) = finding.evidence { Some(how) } else { None };
    let (word, grounds) = match (finding.standing, word) {
        (Standing::Tested, Some(word)) => (
            word,
            format!("no counterexample in {}, of which {told} told", counted(*cases, "case")),
        ),
        (_, Some(word)) if proof.is_some() => (word, proof.unwrap_or_default().into()),
        (_, Some(word)) if rests_on.is_empty() => (word, "from definitions".into()),
        (_, Some(word)) => (word, format!("from what is only tested: {}", rests_on.join(", "))),
        (Standing::False, _) if finding.line.is_none() => ("false", format!("with --seed {seed}")),
        _ => return ("fails", "not justified".into()),
    };
    let variables = (!variables.is_empty()).then(|| format!("variables {}", variables.join(" ")));
    let tried = tried.iter().filter(|_| finding.standing == Standing::Tested).cloned();
    let squares = (finding.is_of_squares && finding.standing == Standing::Calculated)
        .then(|| "of square matrices".into());
    (word, [grounds].into_iter().chain(tried).chain(squares).chain(variables).join("; "))
}

pub fn finding_json(finding: &Finding, seed: u64) -> Value {
    json!({
        "name": finding.name,
        "statement": finding.statement,
        "ok": finding.ok(),
        "standing": format!("{:?}", finding.standing).to_lowercase(),
        "evidence": finding.evidence.map(|it| it.name()),
        "variables": finding.variables,
        "line": finding.line,
        "message": finding.message,
        "counterexample": finding.counterexample,
        "rests_on": finding.rests_on,
        "assumes": finding.assumes,
        "cites": finding.cites,
        "notices": finding.notices,
        "cases": finding.cases,
        "told": finding.told,
        "tried": finding.tried,
        "seed": seed,
    })
}

pub fn outcome(result: &Eval<Data>) -> &'static str {
    match result {
        Ok(_) => "value",
        Err(Fault::GaveUp | Fault::Circular) => "gave-up",
        Err(Fault::Undefined(_)) => "invalid",
    }
}

pub fn value_json(pipeline: &Pipeline, stages: &[Stage], result: &Eval<Data>) -> Value {
    let stage = |it: &Stage| json!({"stage": it.exhibit.name, "value": it.value()});
    json!({
        "outcome": outcome(result),
        "value": result.as_ref().ok().map(|it| pipeline.show(it)),
        "error": result.as_ref().err().map(Fault::to_string),
        "stages": stages.iter().map(stage).collect_vec(),
    })
}
