//! A classic puzzle a line, as in every large collection: bare, or among other fields.

use std::ops::Range;

use super::value::plain;
use crate::read::decode::Decoder;
use crate::read::entries::{Entries, LONGEST_RUN};
use crate::read::names::{is_solution, puzzle_rank};

/// Takes as many bare lines as come next. False if none does.
pub fn bare(decoder: &mut Decoder, entries: &mut Entries) -> bool {
    decoder.ahead();
    let first = decoder.here().line;
    let text = decoder.ahead().as_bytes();
    let (mut rest, mut count) = (text, 0);
    while let Some((line, after)) = rest.split_first_chunk::<81>()
        && let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = after
        && let Some(cells) = plain(line)
        && count < LONGEST_RUN
    {
        entries.push_plain(first + count, cells);
        (rest, count) = (after, count + 1);
    }
    let bytes = text.len() - rest.len();
    if count > 0 {
        decoder.advance(bytes, count);
    }
    count > 0
}

/// Where the puzzle is: the one field of 81 digits and dots that has a blank. Every other field must
/// be a full grid, or too short to be a damaged puzzle.
pub(crate) fn among_fields(line: &str) -> Option<Range<usize>> {
    const LONGEST_OTHER: usize = 64;
    let (bytes, mut at, mut found) = (line.as_bytes(), 0, None);
    let is_comment = |at: usize| bytes[at..].starts_with(b"#") || bytes[at..].starts_with(b"//");
    if bytes.len() < 81 || is_comment(line.len() - line.trim_start().len()) {
        return None;
    }
    while at < bytes.len() && !(found.is_some() && is_comment(at)) {
        let whole = bytes.get(at..at + 81).filter(|_| bytes.get(at + 81).is_none_or(separates));
        let length = match whole.and_then(plain) {
            Some(cells) if cells.iter().fold(false, |blank, &byte| blank | (byte <= b'0')) => {
                found = found.is_none().then_some(Some(at..at + 81))?;
                81
            }
            Some(_) => 81,
            None => Some(bytes[at..].iter().take_while(|it| !separates(it)).count())
                .filter(|&it| it <= LONGEST_OTHER)?,
        };
        at += length + 1;
    }
    found
}

fn separates(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'"' | b'\'' | b'|' | b'=')
}

/// What a line has beside its puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Fields {
    /// This delimiter, so many times.
    Parted(u8, usize),
    Link,
}

impl Fields {
    /// By what stands next to its puzzle.
    pub fn of(line: &str, puzzle: &Range<usize>) -> Option<Fields> {
        if line.starts_with("http") {
            return Some(Fields::Link);
        }
        let (before, after) = (
            line[..puzzle.start].trim_end_matches([' ', '"']),
            line[puzzle.end..].trim_start_matches([' ', '"']),
        );
        let beside = [before.bytes().last(), after.bytes().next()];
        let delimiter = beside.into_iter().flatten().find(|it| b",;\t".contains(it))?;
        Some(Fields::Parted(delimiter, memchr::memchr_iter(delimiter, line.as_bytes()).count()))
    }

    /// Whether a line with no puzzle is a record like this one all the same.
    pub fn fit(self, line: &str) -> bool {
        let Fields::Parted(delimiter, count) = self else { return line.starts_with("http") };
        let is_hole = |field: &str| {
            let field = field.trim_matches([' ', '"']);
            field.len() < 16 && !field.contains(|c: char| c.is_lowercase())
                || ["null", "None", "NaN", "nan"].contains(&field)
        };
        let fields = line.split(char::from(delimiter));
        fields.clone().count() == count + 1 && fields.clone().any(is_hole)
    }
}

/// What a line says that it holds, or that the lines under it do.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Puzzle,
    /// `solution: 1234...`
    Solution,
    /// `Solution`, and nothing more.
    SolutionBelow,
}

pub fn label(line: &str) -> Option<Label> {
    let line = line.trim_start_matches([' ', '\t', '"', '\'', '[']);
    // Nearly every line is ruled out by its first letter.
    if !matches!(line.as_bytes().first()?.to_ascii_lowercase(), b'a' | b'p' | b'q' | b's') {
        return None;
    }
    let (word, rest) =
        line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()));
    if puzzle_rank(word).is_some() {
        let is_label =
            rest.trim_start().starts_with([':', '=']) && !rest.contains(char::is_alphabetic);
        return is_label.then_some(Label::Puzzle);
    }
    let is_alone = || !rest.contains(|c: char| c.is_lowercase()) && !rest.contains('[');
    (is_solution(word) && is_alone()).then_some(if rest.len() < 16 {
        Label::SolutionBelow
    } else {
        Label::Solution
    })
}
