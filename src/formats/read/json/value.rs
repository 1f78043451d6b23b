//! The records in one JSON value. An object with a grid among its members is a record, and any other
//! is searched for such objects.

use itertools::Itertools;

use super::members::{Member, items, members, text, whole_object};
use crate::read::account::mention;
use crate::read::decode::{line_endings, offset_in};
use crate::read::error::Cause;
use crate::read::fields::{self, Field, may_be_grid};
use crate::read::grid::words::{WIDEST_ROW, cells_in};
use crate::read::maps::is_text_of_map;
use crate::read::names::{Role, is_puzzle, role};
use crate::read::options::ReadOptions;
use crate::read::pasted;
use crate::read::record::Record;
use crate::read::records::Records;
use crate::setters::{Fault, fpuzzles};

const DEEPEST: usize = 32;

/// The keys that mark an answer of ours, and those in which it says more than its puzzle.
const OUR_MARKS: [&str; 3] = ["outcome", "solver", "node"];
const OUR_ANSWERS: [&str; 10] = [
    "grid",
    "candidates",
    "steps",
    "step",
    "why",
    "equation",
    "remove",
    "technique",
    "error",
    "fault",
];

/// Common words, which name a rule only as the key of a list or an object.
const LISTS_OF_CLUES: [&str; 14] = [
    "cells", "sum", "sums", "groups", "odd", "even", "dots", "x", "v", "xv", "clones", "lines",
    "paths", "circles",
];

/// Adds the records of a value that starts on this line.
pub fn cut(json: &str, line: usize, options: ReadOptions, records: &mut Records) {
    Search { whole: json, place: (0, line), options, records }.value(json, &[], 0);
}

/// [`cut`] for a line that is one object, which is then parsed only once. False if it is not.
pub fn cut_object(json: &str, line: usize, options: ReadOptions, records: &mut Records) -> bool {
    let Some(members) = whole_object(json) else { return false };
    Search { whole: json, place: (0, line), options, records }.object(json, members, vec![], 0);
    true
}

/// The one record that a value should be.
pub fn record(json: &str, line: usize, options: ReadOptions) -> Record {
    let mut records = Records::default();
    cut(json, line, options, &mut records);
    let record = records.open.filter(|_| records.closed.is_empty());
    record.unwrap_or_else(|| Record::damaged(Cause::TwoGrids.on(line)))
}

/// Whether a value is a list whose items are puzzles, and not the rows or the cells of one.
pub fn is_list_of_records(json: &str) -> bool {
    let is_whole = |json: &str| pasted::record(&text(json), 1, ReadOptions::default()).has_grid();
    let is_record = |item: &&str| match item.as_bytes()[0] {
        b'{' => true,
        b'"' if !item.contains([' ', ',']) && cells_in(item) > WIDEST_ROW => true,
        b'[' if item[1..].trim_start().starts_with(['[', '{']) => true,
        _ => item.len() >= 16 && is_whole(item),
    };
    if !json.starts_with('[') || json.len() < 16 {
        return false;
    }
    let items = items(json);
    // Sixteen cells may be a 4x4, or a row of a 16x16.
    items.iter().any(is_record) && !(items.len() == 16 && !json.contains('{') && is_whole(json))
}

struct Search<'a, 'r> {
    whole: &'a str,
    /// An offset in the whole value that has been passed, and its line.
    place: (usize, usize),
    options: ReadOptions,
    records: &'r mut Records,
}

impl<'a> Search<'a, '_> {
    /// `around` are the fields of the objects that hold this value, which go with each record in it.
    fn value(&mut self, json: &'a str, around: &[Field<'a>], depth: usize) {
        let start = offset_in(self.whole, json);
        self.place = (start, self.place.1 + line_endings(&self.whole[self.place.0..start]));
        let mut fields = around.to_vec();
        if depth > DEEPEST {
            return self.fail(Cause::Said("brackets are nested more than 32 deep"));
        } else if json.starts_with('{') {
            return self.object(json, members(json), fields, depth);
        } else if !is_list_of_records(json) {
            fields.push(Field { name: "puzzle", role: Role::Puzzle(0), value: text(json) });
        } else if is_tuple(json) {
            for item in items(json) {
                flatten(("an item", item), depth, &mut fields);
            }
        } else {
            for item in items(json) {
                self.value(item, around, depth + 1);
            }
            return;
        }
        self.records.push(fields::record(&fields, self.place.1, self.options));
    }

    fn object(
        &mut self,
        json: &'a str,
        mut members: Vec<Member<'a>>,
        mut fields: Vec<Field<'a>>,
        depth: usize,
    ) {
        if is_fpuzzles(&members) {
            let found = serde_json::from_str(json)
                .or(Err(Fault::Said("this JSON is nested too deeply, or has too large a number")))
                .and_then(|json| fpuzzles::read(&json));
            let record =
                Record::of(self.place.1, found.map_err(|it| Cause::from(it).on(self.place.1)));
            return self.records.push(fields::with_others(record, None, &fields, self.options));
        }
        if members.iter().any(|(key, _)| OUR_MARKS.contains(key))
            && members.iter().any(|it| matches!(it.0, "puzzle" | "marks"))
        {
            members.retain(|(key, _)| !OUR_ANSWERS.contains(key));
        }
        if !members.iter().any(|(_, json)| json.starts_with(['{', '['])) {
            let field = |(name, json)| Field { name, role: role(name), value: text(json) };
            fields.extend(members.into_iter().map(field));
            return self.records.push(fields::record(&fields, self.place.1, self.options));
        }
        let is_nested = |(_, json): &Member| json.starts_with('{') || is_list_of_records(json);
        let (nested, leaves): (Vec<Member>, Vec<Member>) = members.into_iter().partition(is_nested);
        let is_record = nested.is_empty()
            || leaves.iter().any(|it| may_hold_puzzles(it.0) && may_be_grid(&text(it.1)));
        let (inner, beside): (Vec<Member>, Vec<Member>) = nested
            .into_iter()
            .partition(|it| !is_record && may_hold_puzzles(it.0) && has_a_puzzle(it.1, depth));
        if !is_record && inner.is_empty() && beside.iter().any(|(key, _)| is_puzzle(key)) {
            return self.fail(Cause::Said(
                "cells that are objects, as in a saved game, are not read; give rows of numbers",
            ));
        }
        for (name, json) in leaves {
            match role(name) {
                role @ Role::Puzzle(_) => fields.push(Field { name, role, value: text(json) }),
                _ => flatten((name, json), depth, &mut fields),
            }
        }
        beside.into_iter().for_each(|member| flatten(member, depth, &mut fields));
        if inner.is_empty() {
            return self.records.push(fields::record(&fields, self.place.1, self.options));
        }
        let around = fields.into_iter().filter_map(as_heading).collect_vec();
        inner.into_iter().for_each(|(_, json)| self.value(json, &around, depth + 1));
    }

    fn fail(&mut self, cause: Cause) {
        self.records.push(Record::damaged(cause.on(self.place.1)));
    }
}

/// A field of a collection, as it bears on each record. Words there are a title.
fn as_heading(field: Field) -> Option<Field> {
    match field.role {
        Role::Harmless => None,
        Role::Puzzle(_) | Role::Title | Role::Other => {
            mention(&field.value).map(|_| Field { role: Role::Title, ..field })
        }
        _ => Some(field),
    }
}

/// f-puzzles has a `size`, and a `grid` that is rows of objects.
fn is_fpuzzles(members: &[Member]) -> bool {
    let is_grid =
        |json: &str| json.chars().filter(|c| !c.is_whitespace()).take(3).eq("[[{".chars());
    members.iter().any(|it| it.0 == "size")
        && members.iter().any(|it| it.0 == "grid" && is_grid(it.1))
}

fn may_hold_puzzles(key: &str) -> bool {
    matches!(role(key), Role::Puzzle(_) | Role::Other)
}

fn has_a_puzzle(json: &str, depth: usize) -> bool {
    let is_or_has_one = |(key, json): &Member| {
        let is_named = is_puzzle(key) && *key != "cells" && !json.starts_with(['{', '[']);
        is_named || (may_hold_puzzles(key) && has_a_puzzle(json, depth + 1))
    };
    match json.as_bytes()[0] {
        _ if depth > DEEPEST => true,
        b'{' => members(json).iter().any(is_or_has_one),
        b'[' if json.contains('{') => items(json).iter().any(|it| has_a_puzzle(it, depth + 1)),
        _ => {
            is_list_of_records(json)
                || (may_be_grid(&text(json))
                    && !pasted::record(&text(json), 1, ReadOptions::default()).is_damaged())
                || cells_in(json) >= 60
        }
    }
}

/// Whether a list is one record's fields: a puzzle with its number, or with its solution.
pub fn is_tuple(json: &str) -> bool {
    let is_full = |json: &str| pasted::record(&text(json), 1, ReadOptions::default()).is_full();
    match items(json)[..] {
        [puzzle, solution] if is_full(solution) => !is_full(puzzle) && !puzzle.starts_with('{'),
        ref items => {
            let has_a_number = items.iter().any(|item| item.starts_with(char::is_numeric));
            has_a_number && items.len() <= 8 && !json.contains('{')
        }
    }
}

/// Adds a field for each thing that a member says, however deep.
fn flatten<'a>((name, json): Member<'a>, depth: usize, fields: &mut Vec<Field<'a>>) {
    let role = match role(name) {
        _ if depth > DEEPEST => Role::Rule,
        _ if json.starts_with(['[', '{']) && LISTS_OF_CLUES.contains(&name) => Role::Rule,
        Role::Clues if json.starts_with('{') => Role::Rule,
        Role::Puzzle(_) => Role::Other,
        role => role,
    };
    let is_one_field = matches!(role, Role::Rule | Role::Harmless) || !json.starts_with(['[', '{']);
    if is_one_field || (json.starts_with('[') && !has_words(json)) {
        // A list of numbers under `clues` is no count of them.
        let is_unread = role == Role::Clues && json.starts_with('[') && !may_be_grid(json);
        fields.push(Field {
            name,
            role: if is_unread { Role::Rule } else { role },
            value: text(json),
        });
    } else if json.starts_with('{') {
        members(json).into_iter().for_each(|member| flatten(member, depth + 1, fields));
    } else {
        items(json).into_iter().for_each(|item| flatten((name, item), depth + 1, fields));
    }
}

/// Whether a list has more than cells in it. A map in letters counts as cells.
fn has_words(json: &str) -> bool {
    let is_map = || is_text_of_map(json);
    json.contains('{') || (json.replace("null", "").contains(char::is_alphabetic) && !is_map())
}
