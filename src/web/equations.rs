//! `pearl eval --stages` and `pearl check`.

use itertools::Itertools;
use pearl_calc::Witness;
use pearl_calc::checking::Definitions;
use pearl_calc::draw::{Exhibit, Figure};
use pearl_calc::pipeline::{Data, Pipeline};
use pearl_derivation::grid::Shape;
use pearl_laws::chapters::tempting::TEMPTATIONS;
use pearl_report::equations::{finding_json, verdict};
use pearl_report::race::suits_pipelines;
use serde_json::{Value, json};

use super::figures::{Beside, card, lone};
use super::host::tell;
use super::request::{Answer, Request, Task};
use crate::laws::{Config, check_equations};

/// How many items of a list the page shows.
const MOST_ITEMS: usize = 40;

fn parsed(source: &str) -> Answer<Pipeline> {
    Ok(Pipeline::new(source, &Definitions::default())
        .map_err(|it| format!("pipeline:{}", it.told(source)))?)
}

pub(super) fn pipeline(request: &Request) -> Answer {
    let pipeline = parsed(request.text("pipeline"))?;
    if !pipeline.is_function() {
        let data = pipeline.constant().map_err(|fault| fault.to_string())?;
        tell("value", whole("", &pipeline, &data, Shape::CLASSIC, Beside::Nothing));
        return Ok(());
    }
    let Task { puzzle, rules, .. } = request.task()?;
    suits_pipelines(&rules)?;
    let marks = puzzle.marks();
    let start = Figure { matrices: vec![marks.clone()], length: None, are_grids: true };
    let (stages, result) = pipeline.staged(&marks);
    tell("stage", card("", "", &Some(start), Beside::Nothing));
    let mut before = &marks;
    for (stage, number) in stages.iter().zip(1..) {
        let beside = Beside::Earlier { puzzle: &marks, before };
        if let (Ok(data), true) = (&result, number == stages.len()) {
            tell("value", whole(&stage.exhibit.name, &pipeline, data, marks.shape(), beside));
            break;
        }
        let mut card = card(&stage.exhibit.name, &stage.text(), &stage.exhibit.figure, beside);
        if let Some(note) = stage.laziness() {
            let drawn = card["drawings"]
                .as_array()
                .map(Vec::len)
                .filter(|&it| Some(it as u64) < stage.made);
            card["note"] = (note
                + &drawn.map_or(String::new(), |it| format!("; these are the first {it}")))
                .into();
        }
        tell("stage", card);
        before = lone(&stage.exhibit.figure).unwrap_or(before);
    }
    Ok(result.map(drop).map_err(|fault| fault.to_string())?)
}

/// The value in the end, of which more is shown than of a stage.
fn whole(name: &str, pipeline: &Pipeline, data: &Data, shape: Shape, beside: Beside) -> Value {
    let Exhibit { text, figure, .. } = pipeline.exhibit(name, data, shape, MOST_ITEMS);
    card(name, &text, &figure, beside)
}

pub(super) fn check(request: &Request) -> Answer {
    let seed = request.parsed("seed")?.unwrap_or(1);
    let mut findings =
        check_equations(request.text("law"), Config::default().with_seed(seed)).peekable();
    findings.peek().ok_or("no law or theorem found")?;
    for finding in findings {
        let (word, evidence) = verdict(&finding, seed);
        let tempting = TEMPTATIONS.iter().find(|(_, statement, _)| finding.states(statement));
        let mut object = finding_json(&finding, seed);
        object["verdict"] = word.into();
        object["grounds"] = evidence.into();
        object["proof"] = finding.proof().into();
        object["lesson"] = tempting.map(|&(_, _, lesson)| lesson).into();
        object["witness"] = finding.witness.as_ref().and_then(witness).into();
        tell("finding", object);
    }
    Ok(())
}

/// `None` if it has no matrix, since then the text says it as well.
fn witness(Witness { inputs, sides: [left, right], contrast }: &Witness) -> Option<Value> {
    inputs.iter().chain([left, right]).find(|it| it.figure.is_some())?;
    let shown = |it: &Exhibit, beside| card(&it.name, &it.text, &it.figure, beside);
    let rival = |other| lone(other).map_or(Beside::Nothing, Beside::Rival);
    Some(json!({
        "inputs": inputs.iter().map(|it| shown(it, Beside::Nothing)).collect_vec(),
        "sides": [shown(left, rival(&right.figure)), shown(right, rival(&left.figure))],
        "contrast": contrast,
    }))
}
