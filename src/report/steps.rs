//! A technique's step, and a rating, as JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::grid::{Cell, Digit};
use crate::techniques::{Deduction, Difficulty, Technique};

pub(crate) const SCALE: &str = "SukakuExplainer scale, estimated";

pub(crate) fn step_json(step: &Deduction) -> Value {
    let triples = |pairs: &[(Cell, Digit)]| {
        pairs.iter().map(|(cell, digit)| [cell.row + 1, cell.col + 1, digit.get()]).collect_vec()
    };
    json!({
        "technique": step.technique().name(),
        "text": step.to_string(),
        "rating": step.rating().get(),
        "place": triples(step.placed()),
        "remove": triples(step.removed()),
    })
}

pub(crate) fn rating_json(puzzle: String, outcome: &str, found: Option<Difficulty>) -> Value {
    json!({
        "puzzle": puzzle,
        "outcome": outcome,
        "rating": found.map(|it| it.rating.get()),
        "scale": SCALE,
        "level": found.map(|it| it.level.to_string()),
        "technique": found.and_then(|it| it.technique).map(Technique::name),
    })
}
