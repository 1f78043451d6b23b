//! What the page asks, and the puzzle that it asks about.

use std::error::Error;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use itertools::Itertools;
use pearl_formats::examples::EXAMPLES;
use pearl_formats::variant::Variant;
use pearl_formats::{Form, Layout, Puzzle, ReadOptions, read, read_chunks};
use pearl_report::unsolved::search_for_missed_rule;
use pearl_solvers::engine::Rules;
use serde_json::{Value, json};

use super::host::{notice, tell};

/// An error is shown to the reader as it is.
pub(super) type Answer<T = ()> = Result<T, Box<dyn Error>>;

/// The readings that can be forced, by the names that `--form` has for them.
pub(super) const FORMS: [(&str, Form); 4] = [
    ("lines", Form::Lines),
    ("rows", Form::Rows),
    ("marks", Form::Marks),
    ("row-triples", Form::RowTriples),
];

pub(super) struct Request(Value);

/// One puzzle of those that were entered.
pub(super) struct Task {
    pub name: &'static str,
    pub puzzle: Puzzle,
    pub rules: Rules,
    pub variants: Vec<Variant>,
}

impl Request {
    pub fn new(json: &str) -> Answer<Request> {
        Ok(Request(serde_json::from_str(json)?))
    }

    /// A field that is missing is empty.
    pub fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or("")
    }

    /// `None` if it is empty.
    pub fn parsed<T: FromStr<Err: Display>>(&self, field: &str) -> Answer<Option<T>> {
        let text = Some(self.text(field).trim()).filter(|it| !it.is_empty());
        Ok(text.map(str::parse).transpose().map_err(|error| format!("{field}: {error}"))?)
    }

    /// The words of a field, each looked up by its name.
    pub fn among<T: Copy>(&self, field: &str, named: &[(&str, T)]) -> Answer<Vec<T>> {
        let find = |word: &str| {
            let known = || named.iter().map(|(name, _)| name).join(", ");
            let found = named.iter().find(|(name, _)| *name == word).map(|&(_, it)| it);
            found.ok_or_else(|| format!("{field}: {word:?} is none of {}", known()).into())
        };
        self.text(field).split(',').filter(|word| !word.is_empty()).map(find).collect()
    }

    /// Reads the chosen puzzle, and tells the page how many there are and what was assumed.
    pub fn task(&self) -> Answer<Task> {
        let (text, form) = (self.text("puzzle"), self.among("form", &FORMS)?.pop());
        let options = ReadOptions { shape: self.parsed("box")?, form, ..ReadOptions::default() };
        let wanted = self.parsed("number")?.map_or(1, NonZeroUsize::get);
        let (mut count, mut chosen) = (0, None);
        for entry in read_chunks([text], options) {
            count += 1;
            chosen = if count <= wanted { Some(entry) } else { chosen };
        }
        tell("puzzles", json!({"count": count, "number": wanted.min(count)}));
        let puzzle =
            chosen.ok_or("puzzle: no puzzle found")?.map_err(|it| format!("puzzle:{it}"))?;
        puzzle.notice().into_iter().for_each(notice);
        let variants = self.among("rules", &Variant::NAMED)?;
        let example = EXAMPLES.iter().find(|it| text.trim() == by_rows(it.text).trim());
        let name = example.map_or("your puzzle", |it| it.name);
        let rules = puzzle.rules(&variants)?;
        match self
            .text("as-read")
            .is_empty()
            .then(|| search_for_missed_rule(&puzzle, &rules))
            .flatten()
        {
            Some(cause) => {
                Err(format!("puzzle:{}: {cause}; --as-read answers it as it is", puzzle.line())
                    .into())
            }
            None => Ok(Task { name, rules, puzzle, variants }),
        }
    }
}

/// A row a line is easier to change by hand.
pub(super) fn by_rows(puzzle: &str) -> String {
    read(puzzle).flatten().map(|it| it.write(Layout::Compact)).collect()
}
