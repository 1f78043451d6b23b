//! The JSON of `explain`, `hint` and `rate`. `docs/techniques.md` lists its fields.

use itertools::Itertools;
use pearl_derivation::grid::Cell;
use pearl_solvers::techniques::{
    Branch, Candidate, Deduction, Difficulty, Inference, Limit, Link, Need, Owner, Rating, Reason,
    Technique,
};
use serde_json::{Value, json};

pub const SCALE: &str = "SukakuExplainer scale, estimated";

/// How the reasoning about a puzzle ended.
pub struct Ending<'a> {
    pub puzzle: String,
    pub outcome: &'a str,
    pub limit: Option<Limit>,
}

impl Ending<'_> {
    /// `end` is the grid that the steps reach and their rating, if the puzzle was reasoned about.
    pub fn explanation(self, end: Option<(String, Rating)>, steps: &[Deduction]) -> Value {
        let (grid, rating) = end.unzip();
        let steps = steps.iter().map(step_json).collect();
        self.with([
            ("grid", json!(grid)),
            ("rating", json!(rating.map(Rating::get))),
            ("steps", steps),
        ])
    }

    pub fn hints(self, steps: &[Deduction], as_nudges: bool) -> Value {
        let nudge =
            |it: &Deduction| json!({"technique": it.technique().name(), "text": it.nudge()});
        let step = |it| if as_nudges { nudge(it) } else { step_json(it) };
        self.with([("steps", steps.iter().map(step).collect())])
    }

    pub fn rating(self, found: Option<Difficulty>) -> Value {
        self.with([
            ("rating", json!(found.map(|it| it.rating.get()))),
            ("scale", json!(SCALE)),
            ("level", json!(found.map(|it| it.level.to_string()))),
            ("technique", json!(found.and_then(|it| it.technique).map(Technique::name))),
        ])
    }

    fn with<const N: usize>(self, fields: [(&str, Value); N]) -> Value {
        let limit = self.limit.map(|it| if it == Limit::Size { "size" } else { "budget" });
        let first = [("puzzle", json!(self.puzzle)), ("outcome", json!(self.outcome))];
        first.into_iter().chain(fields).chain([("limit", json!(limit))]).collect()
    }
}

pub(crate) fn step_json(step: &Deduction) -> Value {
    let fields = [
        ("technique", json!(step.technique().name())),
        ("text", json!(step.to_string())),
        ("rating", json!(step.rating().get())),
    ];
    let cites = step.cited.iter().map(|it| it.name.as_str()).unique().collect();
    fields.into_iter().chain(inference(step.inference())).chain([("cites", cites)]).collect()
}

fn inference(step: &Inference) -> [(&'static str, Value); 3] {
    let (place, remove) = (triples(step.placed.as_slice()), triples(&step.removed));
    [("place", place), ("remove", remove), ("reason", reason(&step.reason))]
}

fn reason(reason: &Reason) -> Value {
    match reason {
        Reason::Needs(all) => json!({"kind": "needs", "needs": needs(all)}),
        Reason::Subset { needs: all, slots, fins } => {
            let slots: Value = slots.iter().map(owner).collect();
            json!({"kind": "subset", "needs": needs(all), "slots": slots, "fins": triples(fins)})
        }
        Reason::Chain { links, closed } => {
            json!({"kind": "chain", "links": links.iter().map(link).collect_vec(), "closed": closed})
        }
        Reason::Clue { name, cells } => {
            let shown = cells.iter().flat_map(|&(cell, held)| std::iter::repeat(cell).zip(held));
            json!({"kind": "clue", "clue": **name, "options": triples(&shown.collect_vec())})
        }
        Reason::Cases { need: own, branches } => {
            let branches: Value = branches.iter().map(branch).collect();
            json!({"kind": "cases", "need": need(own), "branches": branches})
        }
        Reason::Refutation(only) => json!({"kind": "refutation", "branch": branch(only)}),
        Reason::Uniqueness { pattern, extras, needs: all } => {
            let (pattern, extras) = (triples(pattern), triples(extras));
            json!({"kind": "uniqueness", "pattern": pattern, "extras": extras, "needs": needs(all)})
        }
    }
}

fn link(link: &Link) -> Value {
    json!({"from": triples(&link.from), "to": triples(&link.to), "needs": needs(&link.needs)})
}

fn branch(branch: &Branch) -> Value {
    let steps: Value = branch.steps.iter().map(|it| Value::from_iter(inference(it))).collect();
    let unmet = branch.unmet.as_ref().map(owner);
    json!({"assume": triple(&branch.assumed), "steps": steps, "unmet": unmet})
}

fn needs(all: &[Need]) -> Value {
    all.iter().map(need).collect()
}

fn need(need: &Need) -> Value {
    let mut object = owner(&need.owner);
    object["options"] = triples(&need.options);
    object
}

fn owner(owner: &Owner) -> Value {
    match owner {
        Owner::Cell(Cell { row, col }) => json!({"cell": [row + 1, col + 1]}),
        Owner::Group(group, digit) => {
            json!({"group": group.name().to_string(), "digit": digit.get()})
        }
    }
}

fn triples(candidates: &[Candidate]) -> Value {
    candidates.iter().map(triple).collect()
}

fn triple((cell, digit): &Candidate) -> Value {
    Value::from([cell.row + 1, cell.col + 1, digit.get()])
}
