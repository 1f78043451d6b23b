//! The puzzles in one JSON value. A key's name says which member is the puzzle. With no such key, it
//! is whatever reads as one and is not named as a solution.

use std::borrow::Cow;

use pearl_derivation::grid::Shape;
use serde_json::value::RawValue;

use super::members::Members;
use super::setters::{placed, with_lines};
use super::value::{Found, Values, has_blanks};
use crate::read::error::{Cause, ReadError};
use crate::read::names::is_solution;
use crate::read::span::{Span, offset_in};
use crate::read::words::solves;
use crate::setters::{Fault, fpuzzles};

const DEEPEST: usize = 64;

/// The shortest string that is a whole puzzle and cannot be a row: a 6x6.
pub const WHOLE: usize = 36;

/// One valid value, and where it starts.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    text: &'a str,
    start: Span,
    values: Values,
    depth: usize,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str, start: Span, values: Values) -> Json<'a> {
        Json { text, start, values, depth: 0 }
    }

    /// The puzzles of a record, which has at least one answer whatever it holds.
    pub fn record(self) -> Vec<Found> {
        let found = match self.text.as_bytes()[0] {
            b'"' => vec![self.puzzle()],
            b'[' if self.is_grid() => vec![self.puzzle()],
            _ => self.search(),
        };
        if found.is_empty() { vec![Err(Cause::NoPuzzle.at(self.start))] } else { found }
    }

    /// The puzzles in a value that need not hold any.
    pub fn search(self) -> Vec<Found> {
        match self.text.as_bytes()[0] {
            _ if self.depth > DEEPEST => vec![Err(Cause::Nesting.at(self.start))],
            b'{' => serde_json::from_str(self.text).map_or(vec![], |members| self.object(&members)),
            b'[' if !self.is_grid() => self.list(),
            b'[' | b'"' if self.text.len() >= 16 => {
                let cells =
                    self.text.bytes().filter(|it| it.is_ascii_digit() || *it == b'.').count();
                let found = self.puzzle();
                let is_damaged = self.text.starts_with(['"', '['])
                    && cells >= 60
                    && 3 * cells >= self.text.len()
                    && !self.text.contains(char::is_alphabetic);
                Vec::from_iter(
                    (found.is_ok()
                        || is_damaged
                            && (self.text.starts_with('"') || self.text[1..].contains('[')))
                    .then_some(found),
                )
            }
            _ => vec![],
        }
    }

    fn object(self, members: &Members<'a>) -> Vec<Found> {
        let (line, options) = (self.start.line, self.values.options);
        if members.is_fpuzzles() {
            let json = serde_json::from_str(self.text)
                .or(Err(Fault::Said("this JSON is nested too deeply, or has too large a number")));
            return vec![placed(json.and_then(|json| fpuzzles::read(&json)), line, options)];
        }
        let Some(clues) = members.clues() else { return self.cells(members) };
        let lines: Vec<_> = clues.iter().map(|clue| (line, &**clue)).collect();
        let clued = |found: Found| match (found.as_ref().err().and_then(ReadError::boxless), found)
        {
            (None, found) => vec![found.and_then(|puzzle| with_lines(puzzle, &lines, options))],
            (Some(rows_only), error) => {
                let values = Values { options: options.with_shape(rows_only), ..self.values };
                let grids = Json { values, ..self }.cells(members).into_iter();
                let has_frame = clues.iter().any(|it| it.starts_with("jigsaw") || it == "no-boxes");
                if has_frame {
                    grids.map(|it| with_lines(it?, &lines, options)).collect()
                } else {
                    vec![error]
                }
            }
        };
        self.cells(members).into_iter().flat_map(clued).collect()
    }

    /// The puzzles of an object, before any clues.
    fn cells(self, members: &Members<'a>) -> Vec<Found> {
        let this = match members.boxes().map(|[width, height]| Shape::new(width, height)) {
            None => self,
            Some(Err(error)) => return vec![Err(Cause::Shape(error).at(self.start))],
            Some(Ok(shape)) => match self.values.options.shape {
                Some(asked) if asked != shape => {
                    return vec![Err(Cause::BoxConflict(asked).at(self.start))];
                }
                _ => Json {
                    values: Values {
                        options: self.values.options.with_shape(shape),
                        ..self.values
                    },
                    ..self
                },
            },
        };
        let others = || {
            let values = members.iter().filter(|(key, _)| !is_solution(key)).map(|it| it.1);
            without_solutions(this.parts(values).flat_map(Json::search).collect())
        };
        let Some(named) = members.puzzle() else { return others() };
        // A short value may be only the puzzle's number or name.
        let elsewhere = if named.len() < 16 { others() } else { vec![] };
        match elsewhere.iter().any(has_blanks) {
            true => elsewhere,
            false => this.parts([named]).flat_map(Json::record).collect(),
        }
    }

    /// If its items are alike and some hold puzzles, each is a record. If not, it is one record's fields.
    fn list(self) -> Vec<Found> {
        let items = self.items();
        let kinds = || items.iter().filter(|it| **it != "null").map(|it| it.as_bytes()[0]);
        let is_field =
            |it: &&str| it.len() < 16 && it.starts_with('"') && it.contains(char::is_alphabetic);
        let found =
            without_solutions(self.parts(items.iter().copied()).flat_map(Json::search).collect());
        if found.is_empty() || kinds().min() != kinds().max() || items.iter().any(is_field) {
            return found;
        }
        let is_solution = |at: usize| at > 0 && solves(items[at], items[at - 1]);
        let is_more_damage = |at: usize| at > 0 && self.are_one_broken_grid(&items[at - 1..=at]);
        let records = (0..items.len())
            .filter(|&at| !is_solution(at) && !is_more_damage(at))
            .map(|at| items[at]);
        match kinds().next() == Some(b'"') || found.len() < items.len() && self.depth < 8 {
            true => self.parts(records).flat_map(Json::record).collect(),
            false => found,
        }
    }

    /// Whether lists of numbers are no puzzles, and together have no more cells than one.
    fn are_one_broken_grid(self, items: &[&'a str]) -> bool {
        let is_numbers = |item: &&str| item.starts_with('[') && !item.contains(['"', '{']);
        let commas: usize = items.iter().map(|item| item.matches(',').count()).sum();
        items.iter().all(is_numbers)
            && (1..81).contains(&commas)
            && self.parts(items.iter().copied()).flat_map(Json::search).all(|it| it.is_err())
    }

    /// Whether it is cells, or rows of them: no object, no whole puzzle, and at most two levels.
    fn is_grid(self) -> bool {
        let items = self.items();
        let is_row = |item: &&str| match item.as_bytes()[0] {
            b'{' => false,
            b'"' => {
                item.len() < WHOLE + 2
                    || item.matches([' ', ',']).count() >= 3
                        && item.len() < 100
                        && !item.contains("\\n")
            }
            b'[' => {
                !item[1..].contains(['[', '{'])
                    && item.matches(',').count() < WHOLE - 1
                    && item.split(',').all(|it| it.trim().len() < 8 + 4)
            }
            _ => true,
        };
        items.len() >= 4 && items.iter().all(is_row)
    }

    fn items(self) -> Vec<&'a str> {
        let items: Vec<&RawValue> = serde_json::from_str(self.text).unwrap_or_default();
        items.into_iter().map(RawValue::get).collect()
    }

    /// Slices of its text, in order.
    fn parts(self, parts: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Json<'a>> {
        parts.into_iter().scan((0, self.start), move |(offset, start), text| {
            let next = offset_in(self.text, text);
            (*offset, *start) = (next, start.beyond(&self.text[*offset..next]));
            Some(Json { text, start: *start, depth: self.depth + 1, ..self })
        })
    }

    /// The one puzzle that a string or a grid should be.
    fn puzzle(self) -> Found {
        let Some(inside) = self.text.strip_prefix('"').and_then(|it| it.strip_suffix('"')) else {
            return self.values.one(self.text, self.start);
        };
        let decoded: Cow<str> = match inside.contains('\\') {
            false => return self.values.one(inside, self.start.beyond("\"")),
            true => {
                serde_json::from_str(self.text).map_err(|_| Cause::NotAPuzzle.at(self.start))?
            }
        };
        // Its lines and columns are no longer the file's.
        let found =
            self.values.one(&decoded, self.start).map_err(|it| it.into_cause().at(self.start));
        found.map(|puzzle| crate::Puzzle { line: self.start.line, ..puzzle })
    }
}

/// Beside a puzzle with blanks, a full grid with no name is its solution.
fn without_solutions(mut found: Vec<Found>) -> Vec<Found> {
    if found.iter().any(|it| it.is_err() || has_blanks(it)) {
        found.retain(|it| it.is_err() || has_blanks(it));
    }
    found
}
