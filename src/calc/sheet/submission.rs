//! What a student hands in.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::Sheet;
use super::blocks::{Block, Form, Text, blocks};

/// How many stray lines and answers are pointed out.
const MOST_NOTES: usize = 5;

#[derive(Default)]
pub struct Submission {
    /// By the name of the exercise. More than one is a fault.
    pub(super) answers: HashMap<String, Vec<Text>>,
    /// What is in the file and was not read, each as `LINE: cause`.
    pub notes: Vec<String>,
}

impl Submission {
    /// The answers in a file, which is usually the handout filled in.
    pub fn read(source: &str, sheet: &Sheet) -> Submission {
        let handout = sheet.filled(&Submission::default());
        let own_lines: HashSet<_> =
            handout.lines().chain(sheet.source.lines()).map(str::trim).collect();
        let mut submission = Submission::default();
        for Block { form, whole } in blocks(source) {
            let stray = whole.text.lines().position(|line| !own_lines.contains(line.trim()));
            match (form, stray) {
                (Form::Enclosed { answers: Some(name), inside, .. }, _) if sheet.exercises.iter().any(|it| it.name == name) => {
                    submission.answers.entry(name.into()).or_default().push(inside);
                }
                _ if submission.notes.len() == MOST_NOTES => {}
                (Form::Enclosed { answers: Some(_), .. }, _) => {
                    submission.notes.push(whole.fault("the sheet has no exercise of this name"));
                }
                (Form::Prose, _) | (_, None) => {}
                (_, Some(at)) => submission.notes.push(format!(
                    "{}: this is neither the sheet's own text nor between `answer NAME` and `end`, so it is not read",
                    whole.line + at
                )),
            }
        }
        submission
    }

    /// These answers, each with its own numbering of lines.
    pub fn of<'a>(answers: &mut dyn Iterator<Item = (&'a str, &'a str)>) -> Submission {
        let answer =
            |(name, text): (&str, &str)| (name.into(), vec![Text { line: 1, text: text.into() }]);
        Submission { answers: answers.map(answer).collect(), notes: vec![] }
    }

    /// All that is written for an exercise, if anything is.
    pub fn answer(&self, name: &str) -> Option<String> {
        Some(self.answers.get(name)?.iter().map(|it| &it.text).join("\n"))
    }
}

impl Sheet {
    /// The handout, with these answers in it.
    pub fn filled(&self, submission: &Submission) -> String {
        let mut text = format!("{}\n", self.preamble);
        for exercise in &self.exercises {
            let answer = submission.answer(&exercise.name).unwrap_or_else(|| exercise.template());
            text += &format!(
                "{}\nanswer {}\n{}\nend\n",
                exercise.shown,
                exercise.name,
                answer.trim_end()
            );
        }
        text
    }
}
