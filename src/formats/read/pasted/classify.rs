//! What one line is, judged by itself.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::fields::{Field, is_rounded_puzzle, longest_field, lost_puzzle, without_side_fields};
use super::laid_out::laid_out;
use super::prose::{in_reading_order, is_column_name, is_prose};
use crate::read::block::{Block, Body, Kind, MOST_WORDS, TextRow};
use crate::read::error::{Cause, ReadError};
use crate::read::span::{Span, Text};
use crate::read::walls::is_rule;
use crate::read::words::*;

pub enum Line {
    Empty,
    /// A comment, or anything else that neither adds to a grid nor ends one.
    Ignored,
    /// A title or other text. No grid runs past it.
    Prose,
    Row(TextRow),
    /// A whole puzzle.
    Block(Block),
    Damaged(ReadError),
}

pub(crate) fn classify(text: &Text, line: Span) -> Line {
    if let Some(row) = laid_out(text, line) {
        return Line::Row(row);
    }
    let span = without_comment(text, line);
    let content = text.of(span).trim_matches(|c| c != '\t' && char::is_whitespace(c));
    if content.trim().is_empty() && (span != line || content.len() < 3) {
        return if span == line { Line::Empty } else { Line::Ignored };
    }
    if is_rule(content) {
        return Line::Row(TextRow::new(line, vec![], Kind::Rule, false));
    }
    let words = words(text, span);
    let said =
        words.iter().map(|&word| text.of(word)).filter(|word| !word.is_empty()).collect_vec();
    if words.len() > MOST_WORDS {
        return Line::Damaged(Cause::TooLarge.on(line));
    }
    // Between walls, long lists of choices are not to be taken for words or for whole puzzles.
    if content.starts_with('|') && said.len() == words.len() && are_marks(&said) {
        return Line::Row(TextRow::new(line, words, Kind::Cells, true));
    }
    let is_number = |word: &&str| whole_float(word).is_some() || is_small_number(word);
    let has_floats = said.iter().any(|word| word.len() > 2 && whole_float(word).is_some());
    if words.len() >= 4 && has_floats && said.iter().all(|it| is_number(it) || is_long_blank(it)) {
        let row = TextRow::new(line, words, Kind::Cells, true);
        return if row.width() > Shape::MAX_SIDE + 1 {
            Line::Block(Block::line(row))
        } else {
            Line::Row(row)
        };
    }
    if content.split([',', ';', '\t', ' ']).any(is_rounded_puzzle) {
        return Line::Damaged(Cause::Scientific.on(line));
    }
    if said.len() >= 16 && said.iter().all(|word| is_column_name(word)) && !in_reading_order(&said)
    {
        return Line::Damaged(Cause::ColumnOrder.on(line));
    }
    let is_dashes = matches!(kind(&said, false, 0), Kind::Dashes(_)) && said.concat().len() != 81;
    match longest_field(text, &words).filter(|_| !is_dashes) {
        Some(Err(error)) => Line::Damaged(error),
        Some(Ok(Field::Puzzle(field))) => Line::Block(Block::field(text, line, field)),
        Some(Ok(Field::Full(field))) => beside_full_grid(text, line, words, field),
        // An XML element such as `<x>2</x>`.
        None if content.starts_with('<') && content.contains("</") && said.len() <= 3 => {
            Line::Prose
        }
        None if is_broken_triple(&said, content) || is_sheet_row(&said, words.len()) => {
            Line::Row(TextRow::new(line, words, Kind::Cells, true))
        }
        None if is_prose(&said, words.len())
            || words.is_empty() && !content.contains(['|', '!']) =>
        {
            Line::Prose
        }
        None => row(text, line, words),
    }
}

/// A full grid is the solution of whatever else on its line is, or was, a puzzle.
fn beside_full_grid(text: &Text, line: Span, words: Vec<Span>, full: Span) -> Line {
    let lost = lost_puzzle(text, &words, full);
    let others = words.into_iter().filter(|&word| word != full).collect_vec();
    let fits = |row: &TextRow| row.width() == text.of(full).chars().count();
    match (row(text, line, others), lost) {
        (Line::Row(row) | Line::Block(Block { body: Body::Line(row, _), .. }), _) if fits(&row) => {
            Line::Block(Block::line(row))
        }
        (_, Some(lost)) => Line::Damaged(Cause::DamagedField.at(lost)),
        (_, None) => Line::Block(Block::field(text, line, full)),
    }
}

/// `1,3,two`, which as prose would cut a list of triples in half.
fn is_broken_triple(words: &[&str], line: &str) -> bool {
    words.len() == 3
        && line.matches(',').count() == 2
        && words.iter().filter(|word| is_small_number(word)).count() == 2
}

/// A row with empty fields, and one word among its digits, which as prose would cut a grid in half.
fn is_sheet_row(words: &[&str], fields: usize) -> bool {
    let digits = words.iter().filter(|word| is_small_number(word)).count();
    fields >= 9 && words.len() < fields && digits >= 2 && digits + 1 == words.len()
}

pub(crate) fn without_comment(text: &Text, line: Span) -> Span {
    let content = text.of(line);
    let slashes = content.find("//").filter(|&at| !content[..at].ends_with(':'));
    // A spreadsheet's `#N/A` or `#DIV/0!` is a damaged cell.
    let is_error = |at: usize| {
        content[at..].split([',', ';', '\t']).next().is_some_and(|it| {
            it == "#N/A"
                || it.len() < 9
                    && it.ends_with(['!', '?'])
                    && !it.contains(char::is_lowercase)
                    && !it.contains(' ')
        })
    };
    let hash = content.find('#').filter(|&at| !is_error(at));
    // Nor does one start in the middle of a puzzle, or between a name and its puzzle.
    let cuts_off_a_puzzle = |&at: &usize| {
        let longest = |part: &str| part.split(|c| !is_cell(c)).map(str::len).max().unwrap_or(0);
        let (before, after) = content.split_at(at);
        let is_inside =
            before.ends_with(is_cell) && after[1..].starts_with(is_cell) && longest(content) >= 4;
        let cells = |part: &str| {
            part.chars()
                .all(|c| is_cell(c) || " ,".contains(c))
                .then(|| part.matches(is_cell).count())
        };
        let is_in_a_row = matches!((cells(before), cells(&after[1..])), (Some(1..9), Some(1..)));
        is_inside
            || is_in_a_row
            || !before.trim().is_empty() && longest(before) < 16 && longest(after) >= 36
    };
    let start = [hash, slashes].into_iter().flatten().min().filter(|at| !cuts_off_a_puzzle(at));
    Span { end: start.map_or(line.end, |start| line.start + start), ..line }
}

/// The cells are the words if most words look like one cell, and otherwise the characters.
fn row(text: &Text, line: Span, words: Vec<Span>) -> Line {
    let said =
        words.iter().map(|&word| text.of(word)).filter(|word| !word.is_empty()).collect_vec();
    let side = if words.len() > Shape::MAX_SIDE + 2 { words.len().isqrt() } else { words.len() };
    let votes = said.iter().filter(|word| is_one_cell(word, side)).count();
    let listed = text.of(line).contains([',', ';', '\t']) || votes == said.len();
    if listed && words.len() == 3 && words.iter().all(|&word| is_small_number(text.of(word))) {
        return Line::Row(TextRow::new(line, words, Kind::Triple, true));
    }
    let spaced = words.len() >= 4 && (2 * votes > said.len() || said.is_empty());
    let kind = kind(&said, spaced, words.len());
    let words = without_side_fields(text, words, spaced);
    let cells = match spaced {
        true => words,
        false => words
            .into_iter()
            .flat_map(|word| text.chars(word))
            .map(|(at, _)| at)
            .take(MOST_WORDS)
            .collect(),
    };
    let row = TextRow::new(line, cells, kind, spaced);
    match (kind, row.width() > Shape::MAX_SIDE + 1) {
        (Kind::Counting, true) => Line::Prose,
        (Kind::Cells, true) => Line::Block(Block::line(row)),
        (Kind::Dashes(_), true) if row.width() == 81 && row.span.end - row.span.start == 81 => {
            Line::Block(Block::line(row))
        }
        _ => Line::Row(row),
    }
}

fn kind(said: &[&str], spaced: bool, fields: usize) -> Kind {
    let is_count = |word: &&str| {
        is_digits(word) && word.len() <= 7 && (word.len() < 4 || !word.starts_with('0'))
    };
    match said.iter().flat_map(|word| symbols(word)).all_equal_value() {
        _ if said.is_empty() => Kind::Bare,
        Ok(dash @ ('-' | '_' | '*')) => Kind::Dashes(dash),
        _ if spaced && said.len() + 1 >= fields && counts_up(said) => Kind::Counting,
        _ if fields <= 2 && said.iter().all(is_count) => Kind::Number,
        _ => Kind::Cells,
    }
}

/// 0, 1, 2 or 1, 2, 3 or A, B, C, and so on to the end.
pub(crate) fn counts_up(words: &[&str]) -> bool {
    let value =
        |word: &str| word.parse::<u32>().ok().or(word.chars().exactly_one().ok()?.to_digit(36));
    [0, 1, 10]
        .into_iter()
        .any(|first| words.iter().zip(first..).all(|(word, next)| value(word) == Some(next)))
}
