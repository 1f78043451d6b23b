//! What one line is, judged by itself.

use itertools::Itertools;

use super::prose::{is_prose, without_comment};
use super::rows::{annotated, beside_map, has_long_cells, plain_row, row};
use super::whole::{whole, with_side_text};
use crate::read::account::{Mention, lettered_cells, mention};
use crate::read::codes;
use crate::read::grid::row::{Kind, Row};
use crate::read::grid::words::{WIDEST_ROW, is_cell, is_small_number, words};
use crate::read::grid::{cells, is_rule};
use crate::read::maps::totals;
use crate::read::names::cell_columns;
use crate::read::options::ReadOptions;
use crate::read::record::Record;
use crate::setters::{iss, plain};

pub enum Line<'a> {
    Empty,
    Comment,
    /// A title, a clue or any other words, without their comment.
    Text(&'a str, Option<Mention>),
    Row(Row),
    /// A whole puzzle, or a damaged one.
    Whole(Record),
}

pub fn classify(number: usize, line: &str, options: ReadOptions) -> Line<'_> {
    let mut found = by_its_look(number, line, options);
    if let Line::Row(row) = &found
        && !row.is_rule()
        && options.shape.is_some_and(|shape| shape.area() == row.width())
    {
        found = Line::Whole(Record::of(number, cells::line(row, options)));
    }
    found
}

fn by_its_look(number: usize, line: &str, options: ReadOptions) -> Line<'_> {
    if let Some(row) = plain_row(number, line).or_else(|| annotated(number, line)) {
        return Line::Row(row);
    }
    let content = without_comment(line);
    let text = content.trim();
    if text.is_empty() && content.len() < line.len() {
        return Line::Comment;
    }
    // Tabs alone are a spreadsheet's row of blanks.
    if (text.is_empty() && content.matches('\t').count() < 3) || is_fence(text) {
        return Line::Empty;
    }
    if is_numbered_title(text) || iss::starts(text) || totals(text).is_some() {
        return Line::Text(text, mention(text));
    }
    if let Some((code, found)) = codes::find(content) {
        let record = Record::of(number, found.map_err(|cause| cause.on(number)));
        return Line::Whole(with_side_text(record, content, code));
    }
    if is_rule(text) || is_brackets(text) {
        return Line::Row(Row::rule(number, content));
    }
    by_its_words(number, content, options)
}

fn by_its_words(number: usize, content: &str, options: ReadOptions) -> Line<'_> {
    let (text, words) = (content.trim(), words(content));
    if let Some(row) = beside_map(number, content, &words) {
        return Line::Row(row);
    }
    let are_cells_named = words.iter().map(|word| lettered_cells(word)).sum::<usize>() > 1
        && words.iter().all(|word| lettered_cells(word) > 0 || is_small_number(word));
    if are_cells_named && words.len() < 9 {
        return Line::Text(text, Some(Mention::Clue));
    }
    if has_long_cells(&words) && !plain::is_clue(text) {
        return Line::Row(row(number, content, &words));
    }
    let mention = mention(text);
    // A name may be the label of a puzzle, but no clue has a run of blanks.
    let is_clue = plain::starts_with_a_name(text) && !text.contains("..") && !text.contains("00");
    let is_layout = plain::has_layout(text) && !text.starts_with(is_cell) && !text.contains("..");
    let is_text = match mention {
        Some(Mention::Map) => true,
        Some(_) if is_clue || is_layout => true,
        _ => words.len() >= 16 && cell_columns(&words).is_some(),
    };
    if is_text {
        return Line::Text(text, mention);
    }
    if let Some(record) = whole(number, content, &words, options) {
        return Line::Whole(record);
    }
    let said = words.iter().copied().filter(|word| !word.is_empty()).collect_vec();
    if mention.is_some() || is_prose(&said, words.len()) {
        return Line::Text(text, mention);
    }
    let row = row(number, content, &words);
    // `3` is a count and `12.` a title, but `.2.` and `5..` are what is left of a puzzle.
    let is_cut = text.contains(char::is_numeric) && (text.starts_with('.') || text.ends_with(".."));
    let is_short = row.width() < 4 && row.kind != Kind::Triple && !text.contains('|') && !is_cut;
    match row.kind {
        _ if is_short => Line::Text(text, None),
        Kind::Dashes(_) if row.width() > WIDEST_ROW => Line::Row(Row::rule(number, content)),
        _ => Line::Row(row),
    }
}

/// A line that only opens or closes a list.
fn is_brackets(text: &str) -> bool {
    text.contains(['[', ']', '{', '}']) && text.chars().all(|c| "[]{}(),; ".contains(c))
}

/// The line that opens or closes a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// `Grid 01`, of which a collection has millions: a word with a capital, and a number.
pub fn is_numbered_title(text: &str) -> bool {
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '#').trim_end();
    match word.as_bytes() {
        [b'A'..=b'Z', rest @ ..] if rest.len() > 2 && text.len() < 16 => {
            rest.iter().all(|it| it.is_ascii_lowercase() && *it != b'x')
        }
        _ => false,
    }
}
