//! A record of named fields, as a table's row and a JSON object are.

use std::borrow::Cow;

use pearl_derivation::grid::Shape;

use super::account::{Mention, is_missing, mention, says_nothing};
use super::decode::normalised;
use super::error::Cause;
use super::grid::words::{WIDEST_ROW, characters, is_cell, is_digits, is_hash, is_tiny, words};
use super::names::Role;
use super::options::ReadOptions;
use super::pasted;
use super::record::{Givens, Note, Record};
use crate::setters::{plain, short};

#[derive(Clone)]
pub struct Field<'a> {
    pub name: &'a str,
    pub role: Role,
    pub value: Cow<'a, str>,
}

/// Which field is the puzzle, and the record of that alone.
pub type Chosen = (Option<usize>, Record);

/// The puzzle among the fields, with notes for each other field that is not harmless.
pub fn record(fields: &[Field], line: usize, options: ReadOptions) -> Record {
    let (own, record) = choose(fields, line, options);
    with_others(record, own, fields, options)
}

/// The field that is named as the puzzle, unless that is only its number or its solution. Otherwise
/// it is the first that reads as a grid with blanks.
pub fn choose(fields: &[Field], line: usize, options: ReadOptions) -> Chosen {
    let options = match boxes(fields) {
        Ok(shape) => ReadOptions { shape: shape.or(options.shape), ..options },
        Err(cause) => return (None, Record::damaged(cause.on(line))),
    };
    let read = |at: usize| (Some(at), pasted::record(&fields[at].value, line, options));
    let is_open = |(_, record): &Chosen| record.has_grid() && !record.is_full();
    let surest = (0..fields.len()).min_by_key(|&at| fields[at].role);
    let named = surest.filter(|&at| matches!(fields[at].role, Role::Puzzle(_)));
    let named = match named.map(|at| (read(at), fields[at].value.len() >= 16)) {
        Some((chosen, is_long)) if is_open(&chosen) || (is_long && !chosen.1.is_full()) => {
            return chosen;
        }
        other => other.map(|it| it.0),
    };
    let may_be_it = |&at: &usize| {
        matches!(fields[at].role, Role::Puzzle(_) | Role::Clues | Role::Other)
            && may_be_grid(&fields[at].value)
    };
    let mut grids: Vec<Chosen> = (0..fields.len()).filter(may_be_it).map(read).collect();
    if let Some(at) = grids.iter().position(is_open) {
        return grids.swap_remove(at);
    }
    // Beside a damaged or an empty field, a full grid is only the solution of what was lost.
    let is_lost = fields.iter().any(|field| field.value.is_empty() || is_missing(&field.value));
    let best = grids.into_iter().min_by_key(|(_, record)| !record.is_damaged());
    let best = best.filter(|(_, record)| record.is_damaged() || (record.is_full() && !is_lost));
    named.or(best).unwrap_or_else(|| (None, Record::damaged(Cause::NoPuzzle.on(line))))
}

/// Accounts for every field but the puzzle's own.
pub fn with_others(
    mut record: Record,
    own: Option<usize>,
    fields: &[Field],
    options: ReadOptions,
) -> Record {
    for (_, field) in fields.iter().enumerate().filter(|(at, _)| Some(*at) != own) {
        match note(field, &record, options) {
            Ok(notes) => record.notes.extend(notes),
            Err(cause) => record.spoil(cause.on(record.line)),
        }
    }
    record
}

/// What a field adds to the record of the puzzle beside it.
fn note(field: &Field, record: &Record, options: ReadOptions) -> Result<Vec<Note>, Cause> {
    // Others use the name `clues` for the number of givens.
    let is_a_number = field.role != Role::Rule && field.value.len() < 16 && is_digits(&field.value);
    if is_a_number || matches!(field.role, Role::Harmless | Role::BoxWidth | Role::BoxHeight) {
        return Ok(vec![]);
    }
    let (name, value, line) = (field.name, &*normalised(field.value.trim()), record.line);
    let clue = |text: &str| {
        let mention = mention(text).filter(|&it| it != Mention::Ruleset);
        Note::of(mention.unwrap_or(Mention::Clue), line, text)
    };
    if field.role != Role::Title && may_be_grid(value) {
        let other = pasted::record(value, line, options);
        match &other.grid {
            Givens::Absent if other.notes.iter().any(|it| it.mention == Mention::Map) => {
                return Ok(other.notes);
            }
            _ if field.role == Role::Rule => {}
            _ if other.is_full() && other.notes.is_empty() => return Ok(vec![]),
            _ if is_second_grid(value, &other, record, options) => {
                return Err(Cause::SecondGrid(short(name)));
            }
            _ if !value.contains(char::is_alphabetic) => return Ok(vec![]),
            _ => {}
        }
    }
    Ok(match field.role {
        Role::Title => Vec::from_iter(Note::title(line, value)),
        Role::Clues | Role::Rule | Role::Ruleset if says_nothing(value) => vec![],
        Role::Clues => value.lines().filter(|it| !it.trim().is_empty()).map(clue).collect(),
        Role::Ruleset => vec![Note::of(Mention::Ruleset, line, value)],
        Role::Rule => {
            let is_switch = ["true", "yes", "1", "✓", "✔", "✅"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(value));
            let text = if is_switch { name.into() } else { format!("{name} {value}") };
            if value.starts_with(['[', '{']) || !plain::starts_with_a_name(&text) {
                return Err(Cause::UnreadField(short(name)));
            }
            vec![Note::of(Mention::Clue, line, &text)]
        }
        _ if is_sudoku_x(name, value) => return Err(Cause::UnreadField(short(name))),
        _ => value.lines().filter_map(|text| Note::new(line, text)).collect(),
    })
}

/// Names of a field that says what kind of Sudoku its record is.
pub const TYPES: [&str; 3] = ["type", "variant", "mode"];

/// `type: X` or `x: true`. By itself the letter names no rule.
fn is_sudoku_x(name: &str, value: &str) -> bool {
    let is_among = |text: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(text));
    (is_among(value, &["x"]) && is_among(name, &TYPES))
        || (is_among(name, &["x"]) && is_among(value, &["true", "yes"]))
}

/// Whether a field is another grid of the puzzle's size, and not the same one again.
fn is_second_grid(value: &str, other: &Record, record: &Record, options: ReadOptions) -> bool {
    let Ok(own) = Record { notes: vec![], ..record.clone() }.read(options) else { return false };
    if !other.has_grid() {
        let words = words(value);
        let has_as_many = [words.len(), characters(&words).len()].contains(&own.cells.len());
        return has_as_many && !value.contains(char::is_alphabetic);
    }
    other.clone().read(options).is_ok_and(|it| it.cells != own.cells || !it.clue_lines().is_empty())
}

/// Whether a value could be a grid by itself. A sentence is none, even if it quotes one.
pub fn may_be_grid(value: &str) -> bool {
    if value.len() < 16 {
        return false;
    }
    let leading = &value[..value.find(|c| !is_cell(c)).unwrap_or(value.len())];
    if leading.len() >= 25 || is_tiny(leading) {
        return true;
    }
    if value.len() <= WIDEST_ROW {
        return value.contains([' ', ',', '\n', '/']) && is_tiny(&words(value).concat());
    }
    let has_words = value.as_bytes().windows(3).any(|it| it.iter().all(u8::is_ascii_lowercase));
    let is_sentence = has_words && value.contains([' ', '\n']) && !value.starts_with('[');
    !is_sentence && !is_hash(value)
}

/// The shape of the boxes, if two fields give it.
fn boxes(fields: &[Field]) -> Result<Option<Shape>, Cause> {
    let size =
        |role| fields.iter().find(|it| it.role == role).map(|it| it.value.parse().unwrap_or(0));
    let sizes = size(Role::BoxWidth).zip(size(Role::BoxHeight));
    Ok(sizes.map(|(width, height)| Shape::new(width, height)).transpose()?)
}
