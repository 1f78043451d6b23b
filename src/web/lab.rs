//! `pearl mark` and `pearl handout`, for one student at work.

use itertools::Itertools;
use pearl_calc::sheet::{Exercise, Sheet, Submission};
use serde_json::{Value, json};

use super::host::tell;
use super::request::{Answer, Request};

pub(super) const SHEETS: [(&str, &str); 2] = [
    ("The exam", include_str!("../../docs/sheets/exam.sheet")),
    ("The pearl", include_str!("../../docs/sheets/pearl.sheet")),
];

fn sheet(request: &Request) -> Answer<Sheet> {
    Ok(Sheet::read(request.text("sheet")).map_err(|fault| format!("sheet:{fault}"))?)
}

/// The exercises to lay out. A file of work that is being opened has its answers taken out.
pub(super) fn open(request: &Request) -> Answer {
    let sheet = sheet(request)?;
    let work = Submission::read(request.text("work"), &sheet);
    let exercise = |it: &Exercise| {
        json!({
            "name": it.name,
            "kind": it.kind.name(),
            "marks": it.marks,
            "shown": it.shown,
            "template": it.template(),
            "answer": work.answer(&it.name),
        })
    };
    let exercises = sheet.exercises.iter().map(exercise).collect_vec();
    tell(
        "sheet",
        json!({"title": sheet.title, "preamble": sheet.preamble, "exercises": exercises, "notes": work.notes}),
    );
    Ok(())
}

pub(super) fn mark(request: &Request) -> Answer {
    let (sheet, answers): (_, Value) =
        (sheet(request)?, serde_json::from_str(request.text("answers"))?);
    let answer = |it: &Exercise| answers[&it.name].as_str().unwrap_or("");
    let submission = Submission::of(&mut sheet.exercises.iter().map(|it| (&*it.name, answer(it))));
    for (verdict, exercise) in sheet.mark(&submission).zip(&sheet.exercises) {
        let (outcome, earned) = (verdict.name(), exercise.earned(&verdict));
        tell(
            "mark",
            json!({"name": exercise.name, "outcome": outcome, "earned": earned, "feedback": verdict.feedback()}),
        );
    }
    Ok(())
}

/// A sheet that is a handout already has no model answers to check.
pub(super) fn handout(request: &Request) -> Answer {
    let sheet = sheet(request)?;
    let text = if sheet.has_secrets() {
        sheet.handout()
    } else {
        Ok(sheet.filled(&Submission::default()))
    };
    tell("handout", json!({"text": text.map_err(|fault| format!("sheet:{fault}"))?}));
    Ok(())
}
