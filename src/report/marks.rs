//! One student's marks: as feedback, as a row of a table, as JSON and as JUnit XML.

use itertools::Itertools;
use pearl_calc::sheet::{Exercise, Sheet, Verdict};
use pearl_formats::draw::printable;
use serde_json::{Value, json};

pub struct Script<'a> {
    pub sheet: &'a Sheet,
    /// What the submission is called.
    pub name: &'a str,
    /// One for each exercise.
    pub verdicts: Vec<Verdict>,
    /// What was not read, each as `LINE: cause`.
    pub notes: Vec<String>,
    /// Why it could not be marked, if it could not.
    pub error: Option<String>,
}

impl Script<'_> {
    fn each(&self) -> impl Iterator<Item = (&Exercise, &Verdict)> {
        self.sheet.exercises.iter().zip(&self.verdicts)
    }

    pub fn total(&self) -> u32 {
        self.each().map(|(exercise, verdict)| exercise.earned(verdict)).sum()
    }

    /// With the name of the file before a line's number, and with no control character.
    fn placed(&self, message: &str) -> String {
        let file = if message.starts_with(|c: char| c.is_ascii_digit()) {
            format!("{}:", printable(self.name))
        } else {
            String::new()
        };
        file + &message.lines().map(printable).join("\n")
    }

    pub fn feedback(&self) -> String {
        let mut text =
            format!("{}: {} of {}\n", printable(self.name), self.total(), self.sheet.total());
        if let Some(error) = &self.error {
            return format!("{text}  not marked: {}\n", printable(error));
        }
        let width = self.each().map(|it| it.0.name.len()).max().unwrap_or(0);
        for (exercise @ Exercise { name, marks, .. }, verdict) in self.each() {
            text += &format!(
                "  {name:width$}  {}/{marks}  {}\n",
                exercise.earned(verdict),
                verdict.name()
            );
            for line in
                verdict.feedback().map(|it| self.placed(it)).iter().flat_map(|it| it.lines())
            {
                text += &format!("      {line}\n");
            }
        }
        text + &self.notes.iter().map(|note| format!("  note: {}\n", self.placed(note))).join("")
    }

    /// A flat object, for a spreadsheet. No exercise's name has a space, so none can take another's column.
    pub fn row(&self) -> Value {
        let mut row = json!({"submission file": self.name});
        for (exercise, verdict) in self.each() {
            row[&exercise.name] = exercise.earned(verdict).into();
        }
        (row["total marks"], row["out of"]) = (self.total().into(), self.sheet.total().into());
        row["not marked"] = self.error.clone().into();
        row
    }

    pub fn json(&self) -> Value {
        let exercise = |(exercise, verdict): (&Exercise, &Verdict)| {
            json!({
                "exercise": exercise.name,
                "kind": exercise.kind.name(),
                "marks": exercise.earned(verdict),
                "out_of": exercise.marks,
                "outcome": verdict.name(),
                "feedback": verdict.feedback(),
            })
        };
        json!({
            "submission": self.name,
            "marks": self.total(),
            "out_of": self.sheet.total(),
            "exercises": self.each().map(exercise).collect_vec(),
            "notes": self.notes,
            "error": self.error,
        })
    }

    /// A `testsuite`, with a `testcase` for each exercise.
    pub fn junit(&self) -> String {
        let name = escaped(&printable(self.name));
        let unmet = self.each().filter(|it| *it.1 != Verdict::Passed).count();
        let (failures, errors) = if self.error.is_some() { (0, unmet) } else { (unmet, 0) };
        let case = |(exercise, verdict): (&Exercise, &Verdict)| {
            let result = match (&self.error, verdict) {
                (Some(error), _) => format!(r#"<error message="{}"/>"#, escaped(&printable(error))),
                (None, Verdict::Passed) => String::new(),
                (None, _) => {
                    let why = escaped(&self.placed(verdict.feedback().unwrap_or("")));
                    format!(r#"<failure message="{}">{why}</failure>"#, verdict.name())
                }
            };
            let (own, marks, earned) =
                (escaped(&exercise.name), exercise.marks, exercise.earned(verdict));
            format!(
                "    <testcase classname=\"{name}\" name=\"{own}\">{result}<system-out>{earned} of {marks}</system-out></testcase>\n"
            )
        };
        format!(
            "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\">\n{}  </testsuite>\n",
            self.verdicts.len(),
            self.each().map(case).join("")
        )
    }
}

/// What stands before and after the suites of a JUnit file.
pub const JUNIT: [&str; 2] =
    ["<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", "</testsuites>\n"];

/// XML has no way to write the last two characters of the basic plane.
fn escaped(text: &str) -> String {
    let text =
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

/// A line for each script. Exercises are numbered, so that many fit across a terminal.
pub fn table(sheet: &Sheet, scripts: &[Script]) -> String {
    let width = scripts
        .iter()
        .map(|it| printable(it.name).chars().count())
        .max()
        .unwrap_or(0)
        .max("submission".len());
    let line = |name: &str, cells: &mut dyn Iterator<Item = String>, total: String| {
        format!("{name:width$}{}  {total:>5}\n", cells.map(|it| format!(" {it:>3}")).join(""))
    };
    let mut text = line(
        "submission",
        &mut (1..=sheet.exercises.len()).map(|it| it.to_string()),
        "total".into(),
    );
    text += &line(
        "out of",
        &mut sheet.exercises.iter().map(|it| it.marks.to_string()),
        sheet.total().to_string(),
    );
    for script in scripts {
        let cell = |(exercise, verdict): (&Exercise, &Verdict)| match verdict {
            Verdict::Blank => "-".into(),
            _ => exercise.earned(verdict).to_string(),
        };
        text += &line(
            &printable(script.name),
            &mut script.each().map(cell),
            script.total().to_string(),
        );
    }
    text
}
