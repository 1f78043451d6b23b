//! Telling clue lines, even misspelt or damaged ones, from the titles and prose around grids.

use itertools::Itertools;

use super::names::{first_word, named, nearest, stands_alone};
use super::words::{clauses, split};
use crate::text::setters::geometry::place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// A name and numbers, such as `Arrow 5`: a title if a grid follows, and otherwise a damaged clue.
    Stub,
    /// A whole rule with a capital, such as `Anti-Knight`: a title if a grid follows.
    Title,
    /// A whole rule with no cells, or a misspelling of one. Only above the first grid is it a title.
    Rule,
    Clue,
}

/// The words of clue lines that are neither names, numbers nor cells.
const KEYWORDS: &str = "left right top bottom falling rising kropki xv white black x v total greater \
    except apart down-right down-left up-right up-left";

/// `None` for any other text.
pub fn likeness(line: &str) -> Option<Likeness> {
    let line = clauses(line).next()?;
    let is_lower = line.starts_with(|c: char| c.is_ascii_lowercase());
    let Some((name, rest)) = named(line) else { return unnamed(line, is_lower) };
    let words = split(rest).take(2048);
    let is_keyword = |word: &str| KEYWORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let wordy = words.clone().filter(|it| is_wordy(it) && !is_keyword(it)).count();
    let (count, rule) =
        (words.clone().count(), if is_lower { Likeness::Rule } else { Likeness::Title });
    match name {
        // These may also start a row of a grid.
        "x" | "v" => (words.clone().any(is_cell) && 2 * wordy <= count).then_some(Likeness::Clue),
        "jigsaw" if is_layout(rest) => Some(Likeness::Clue),
        "negative" | "diagonal" if count == 1 && is_lower => Some(Likeness::Rule),
        _ if 2 * wordy > count || line.ends_with(':') && !stands_alone(name) => None,
        _ if words.clone().any(|it| is_cell(it) || is_line(it)) => Some(Likeness::Clue),
        _ if stands_alone(name) && (count == 0 || name == "disjoint") => Some(rule),
        "boxes" if rest.contains('x') => Some(rule),
        "negative" | "never" | "diagonal" if words.clone().any(is_keyword) => Some(rule),
        // A title has at most a number or two, while a puzzle may follow a label.
        _ if rest.len() > 32 && !words.clone().any(is_lettered) => None,
        _ if is_lower && (count > 1 || words.clone().any(is_lettered)) => Some(Likeness::Clue),
        _ => (is_lower || count > 0 && wordy == 0).then_some(Likeness::Stub),
    }
}

/// A line with no known name is a clue all the same if it nearly has one, or is little else than cells.
fn unnamed(line: &str, is_lower: bool) -> Option<Likeness> {
    let (first, rest) = first_word(line);
    let is_one_word =
        || rest.is_empty() && first.bytes().all(|it| it.is_ascii_alphabetic() || it == b'-');
    if line.len() >= 6
        && is_one_word()
        && (first.starts_with("anti-") || nearest(first).is_some_and(stands_alone))
    {
        return Some(if is_lower { Likeness::Rule } else { Likeness::Stub });
    }
    if !mentions_a_line(line) {
        return None;
    }
    let words = split(line).take(2048).collect_vec();
    let cells = words.iter().filter(|it| is_cell(it)).count();
    let wordy = words.iter().filter(|it| is_wordy(it)).count();
    let is_bare = || {
        words
            .iter()
            .skip_while(|it| is_wordy(it))
            .all(|it| is_cell(it) || it.parse::<u32>().is_ok())
    };
    let is_misspelt = || {
        2 * wordy <= words.len()
            && nearest(first).is_some()
            && split(rest).any(|it| is_cell(it) || is_line(it))
    };
    // A table's header names every cell, and a sentence starts with a capital.
    let is_header = cells >= 16
        && words
            .last()
            .and_then(|it| place(it))
            .is_some_and(|(row, col)| row == col && row * col <= cells + 2 * row);
    let is_unknown = cells >= 2 && !is_header && wordy <= if is_lower { 3 } else { 1 } && is_bare();
    (is_unknown || is_misspelt()).then_some(Likeness::Clue)
}

/// Where the clues start on a line that has a whole grid before them, as `--format line` writes it.
pub fn beside_cells(line: &str) -> Option<usize> {
    if line.len() < 20 || memchr::memchr(b' ', line.as_bytes()).is_none() {
        return None;
    }
    let starts =
        line.match_indices([';', ' ', '\t']).map(|(at, _)| at + 1).take_while(|&at| at < 1 << 17);
    let mut words =
        starts.filter(|&at| at > 16 && line.as_bytes().get(at).is_some_and(u8::is_ascii_lowercase));
    let is_clue = |&at: &usize| match line[..at].ends_with("; ") {
        true => matches!(likeness(&line[at..]), Some(Likeness::Clue | Likeness::Rule)),
        false => {
            mentions_a_line(&line[at..])
                && named(&line[at..]).is_some()
                && likeness(&line[at..]) == Some(Likeness::Clue)
        }
    };
    let at = words
        .by_ref()
        .filter(|&at| {
            line.as_bytes().get(at + 1).is_some_and(|it| *it != b' ') || line[..at].ends_with("; ")
        })
        .take(8)
        .find(is_clue)?;
    let is_cell = |it: &u8| it.is_ascii_digit() || b".*_-".contains(it);
    let cells = line[..at].bytes().filter(is_cell).count();
    (cells >= 16 && !line[..at].contains('#') && !line[..at].contains("//")).then_some(at)
}

/// Whether `r` or `c` stands before a digit. This rules out most lines, and quickly.
fn mentions_a_line(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut letters =
        memchr::memchr2_iter(b'r', b'R', bytes).chain(memchr::memchr2_iter(b'c', b'C', bytes));
    letters.any(|at| bytes.get(at + 1).is_some_and(u8::is_ascii_digit))
}

fn is_wordy(word: &str) -> bool {
    word.contains(char::is_alphabetic) && !word.contains(|c: char| c.is_ascii_digit())
}

fn is_cell(word: &str) -> bool {
    word.split('-').all(|end| place(end).is_some())
}

/// `r3` or `c3`, or a damaged cell that starts so.
fn is_line(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R' | b'c' | b'C', b'0'..=b'9', ..]) && word.len() < 16
}

/// A cell in some other notation, such as `a1`.
fn is_lettered(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic())
}

/// A layout uses each of a few symbols many times. With a dot it is a puzzle under a label.
fn is_layout(text: &str) -> bool {
    let symbols = || text.chars().filter(|c| !c.is_whitespace()).take(2048);
    let counts = symbols().counts();
    let is_even = counts.values().max() <= Some(&(2 * counts.len() + 2));
    symbols().count() >= 12
        && counts.len().pow(2) <= 2 * symbols().count()
        && is_even
        && !text.contains('.')
}
