//! The JSON of `explain`, `hint` and `rate`. `docs/techniques.md` and `docs/reasons.md` list its fields.

use pearl_derivation::grid::Cell;
use pearl_solvers::techniques::{
    Branch, Candidate, Deduction, Difficulty, Inference, Limit, Link, Need, Owner, Rating, Reason,
    Technique,
};
use serde_json::{Value, json};

pub const SCALE: &str = "SukakuExplainer scale, estimated";

/// How the reasoning about a puzzle ended.
pub struct StepsJson<'a> {
    pub puzzle: String,
    pub outcome: &'a str,
    pub limit: Option<Limit>,
}

impl StepsJson<'_> {
    /// `end` is the grid that the steps reach and their rating, if the puzzle was reasoned about.
    pub fn explanation(self, end: Option<(String, Rating)>, steps: &[Deduction]) -> Value {
        let (grid, rating) = end.unzip();
        let steps = steps.iter().map(step).collect();
        self.with(vec![
            ("grid", json!(grid)),
            ("rating", json!(rating.map(Rating::get))),
            ("steps", steps),
        ])
    }

    pub fn hints(self, steps: &[Deduction], as_nudges: bool) -> Value {
        self.with(vec![("steps", steps.iter().map(if as_nudges { nudge } else { step }).collect())])
    }

    pub fn rating(self, found: Option<Difficulty>) -> Value {
        self.with(vec![
            ("rating", json!(found.map(|found| found.rating.get()))),
            ("scale", json!(SCALE)),
            ("level", json!(found.map(|found| found.level.to_string()))),
            ("technique", json!(found.and_then(|found| found.technique).map(Technique::name))),
        ])
    }

    /// The fields that all three commands give, around those of one.
    fn with(self, fields: Vec<(&str, Value)>) -> Value {
        let mut object = json!({"puzzle": self.puzzle, "outcome": self.outcome});
        for (name, value) in fields {
            object[name] = value;
        }
        let limit = self.limit.map(|limit| if limit == Limit::Size { "size" } else { "budget" });
        object["limit"] = json!(limit);
        object
    }
}

fn nudge(step: &Deduction) -> Value {
    json!({"technique": step.technique().name(), "text": step.nudge()})
}

fn step(step: &Deduction) -> Value {
    let (technique, rating) = (step.technique().name(), step.rating().get());
    let first = json!({"technique": technique, "text": step.to_string(), "rating": rating});
    let mut object = with_inference(first, step.inference());
    object["cites"] = json!(step.cites());
    object
}

fn with_inference(mut object: Value, step: &Inference) -> Value {
    object["place"] = triples(step.placed.as_slice());
    object["remove"] = triples(&step.removed);
    object["reason"] = reason(&step.reason);
    object
}

fn reason(reason: &Reason) -> Value {
    match reason {
        Reason::Needs(all) => json!({"kind": "needs", "needs": needs(all)}),
        Reason::Subset { needs: all, slots, fins } => {
            let slots: Value = slots.iter().map(owner).collect();
            json!({"kind": "subset", "needs": needs(all), "slots": slots, "fins": triples(fins)})
        }
        Reason::Chain { links, closed } => {
            let links: Value = links.iter().map(link).collect();
            json!({"kind": "chain", "links": links, "closed": closed})
        }
        Reason::Clue { name, cells } => {
            let mut options = vec![];
            for &(cell, digits) in cells {
                options.extend(digits.into_iter().map(|digit| (cell, digit)));
            }
            json!({"kind": "clue", "clue": **name, "options": triples(&options)})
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
    let steps: Value = branch.steps.iter().map(|step| with_inference(json!({}), step)).collect();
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
