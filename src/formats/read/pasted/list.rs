//! Bracketed lists, as in Python, C and Haskell, where brackets and quotes part the rows.

use itertools::Itertools;

use super::line::{Line, classify};
use super::prose::without_comment;
use super::rows::annotated;
use crate::read::account::{Mention, has_coordinates};
use crate::read::decode::offset_in;
use crate::read::error::Cause;
use crate::read::grid::row::{Kind, Row};
use crate::read::grid::words::{cells_in, is_cell};
use crate::read::options::ReadOptions;
use crate::read::record::Record;

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// Each item of a list on this line, as if it were a line itself. `None` if the line has no such list.
pub fn items(number: usize, line: &str, options: ReadOptions) -> Option<Vec<Line<'_>>> {
    let is_listed = memchr::memchr3(b'[', b']', b'{', line.as_bytes()).is_some()
        || line.trim_start().starts_with(['(', '"', '\'']);
    if !is_listed || has_a_stray(line) || is_about_cells(line) || annotated(number, line).is_some()
    {
        return None;
    }
    let line = without_comment(line);
    let parts = line.split(BRACKETS).map(|part| part.trim_matches([' ', '\t', ',', ';']));
    let parts = parts.filter(|part| !part.is_empty()).flat_map(strings).collect_vec();
    let is_one_puzzle =
        |part: &&&str| part.len() >= 16 && part.chars().all(is_cell) && part.contains(['.', '0']);
    // One puzzle with other items is a record with its fields, and a quoted row may be a spreadsheet's.
    if parts.iter().filter(is_one_puzzle).count() == 1
        || (parts.len() == 1 && !line.contains(BRACKETS))
    {
        return None;
    }
    let mut items = classified(number, line, &parts, options);
    let rows = items.iter().filter(|item| matches!(item, Line::Row(_))).count();
    let names_a_rule = |item: &Line| matches!(item, Line::Text(_, Some(_)));
    let unclosed = || Cause::Said("the list that opens here is not closed on its line").on(number);
    let is_open = line.contains(['[', '{']) && !line.contains([']', '}']);
    match items.iter_mut().find(|item| matches!(item, Line::Row(_) | Line::Whole(_))) {
        None if line.trim_end().ends_with(['[', '{']) => {}
        None if is_open
            && line.trim_start().starts_with('[')
            && !line.contains(char::is_alphabetic) =>
        {
            return Some(vec![Line::Whole(Record::damaged(unclosed()))]);
        }
        None => return None,
        Some(Line::Whole(record)) if is_open => record.spoil(unclosed()),
        Some(Line::Row(first)) if first.width() != rows => {
            if items.iter().any(names_a_rule) {
                return Some(vec![Line::Text(line.trim(), Some(Mention::Clue))]);
            }
        }
        // What the line says of rules goes with its own grid, wherever it stands.
        Some(_) => items.sort_by_key(names_a_rule),
    }
    if line.trim_end().ends_with(['[', '{']) {
        let before = line.trim_end().trim_end_matches(['[', '{']);
        items.push(Line::Row(Row::rule(number, &line[before.len()..])));
    }
    Some(items)
}

/// `(1,3)=4` is a clue, and no list. A longer line may have a grid beside such a pair.
fn is_about_cells(line: &str) -> bool {
    has_coordinates(line) && line.split(BRACKETS).all(|part| cells_in(part) < 4)
}

/// A bracket or a quote in the midst of cells parts nothing.
fn has_a_stray(line: &str) -> bool {
    let is_mark = |c: char| BRACKETS.contains(&c) || QUOTES.contains(&c);
    let (before, after) = line.split_once(is_mark).unwrap_or_default();
    let is_after_cells = before.contains(is_cell)
        && !before.contains(['=', ':'])
        && (before.len() > 16 || !before.contains(char::is_alphabetic));
    (is_after_cells && after.contains(is_cell))
        || line.chars().tuple_windows().any(|(a, b, c)| is_cell(a) && is_mark(b) && is_cell(c))
}

/// The strings in a part of a list, and what is between them, if each is a row or a whole puzzle.
fn strings(part: &str) -> Vec<&str> {
    let pieces = part.split(QUOTES).map(|piece| piece.trim_matches([' ', '\t', ','])).collect_vec();
    let lengths = pieces.iter().skip(1).step_by(2).map(|string| string.len());
    let are_rows = lengths.clone().all(|it| it >= 4)
        && (lengths.clone().all_equal() || lengths.clone().any(|it| it > 9));
    if are_rows {
        pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
    } else {
        vec![part]
    }
}

/// Each row keeps the punctuation around it, so that the list can be written back.
fn classified<'a>(
    number: usize,
    line: &'a str,
    parts: &[&'a str],
    options: ReadOptions,
) -> Vec<Line<'a>> {
    let (mut items, mut taken, mut indent) = (Vec::new(), 0, 0);
    for part in parts {
        let (start, end) = (offset_in(line, part), offset_in(line, part) + part.len());
        let after = line[end..].trim_start_matches([']', '}', ')', '"', '\'', ',', ';']);
        let mut end = line.len() - after.len();
        // The quote that opens the next string is not this one's.
        end -= usize::from(line[..end].ends_with(",\"") || line[..end].ends_with(",'"));
        let mut item = classify(number, part, options);
        if let Line::Row(row) = &mut item {
            let shift = start - taken.min(start);
            row.cells.iter_mut().for_each(|cell| *cell = cell.start + shift..cell.end + shift);
            (row.text, row.indent, row.by_place) = (line[start - shift..end].into(), indent, None);
            row.kind = if row.is_rule() { Kind::Rule } else { Kind::Cells };
        }
        let end = if matches!(item, Line::Text(..)) { start + part.len() } else { end };
        indent += line[taken.min(end)..end].chars().count();
        taken = end;
        // A few numbers are an index or a size. If they were a row, its grid is found short.
        if !matches!(item, Line::Text(text, None) if !text.contains(char::is_alphabetic)) {
            items.push(item);
        }
    }
    items
}
