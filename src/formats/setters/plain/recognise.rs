//! Telling clue lines, even misspelt or damaged ones, from the titles and prose around grids.

use itertools::Itertools;

use super::names::{first_word, is_list, named, nearest, stands_alone};
use super::words::{clauses, split};
use crate::setters::geometry::place;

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

/// The words in clue lines that are neither names, numbers nor cells.
const KEYWORDS: &str = "left right top bottom row column falling rising kropki xv white black x v \
    total greater except apart down-right down-left up-right up-left";

/// The first so many words of a line decide what it is.
const MOST_WORDS: usize = 2048;

/// `None` for any other text.
pub fn likeness(line: &str) -> Option<Likeness> {
    let line = clauses(line).next()?;
    let is_lower = line.starts_with(|c: char| c.is_ascii_lowercase());
    let rule = if is_lower { Likeness::Rule } else { Likeness::Title };
    match named(line) {
        _ if line.len() > 12 && line.len() < 100 && is_list(line) => Some(rule),
        Some((name, _)) if line.ends_with(':') && !stands_alone(name) => None,
        Some((name, rest)) => after_name(name, rest, rule),
        None if is_misspelt_rule(line) => Some(if is_lower { rule } else { Likeness::Stub }),
        None => {
            (mentions_a_line(line) && is_unnamed_clue(line, is_lower)).then_some(Likeness::Clue)
        }
    }
}

/// What a line is that starts with a clue's name. `rule` is what it is if it needs no cells.
fn after_name(name: &str, rest: &str, rule: Likeness) -> Option<Likeness> {
    let words = split(rest).take(MOST_WORDS).collect_vec();
    let is_keyword = |word: &str| KEYWORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let has = |test: &dyn Fn(&str) -> bool| words.iter().any(|word| test(word));
    let wordy = words.iter().filter(|it| is_wordy(it) && !is_keyword(it)).count();
    let (count, is_lower) = (words.len(), rule == Likeness::Rule);
    match name {
        // These may also start a row of a grid, or of a report.
        "x" | "v" | "total" => (has(&is_cell) && 2 * wordy <= count).then_some(Likeness::Clue),
        "jigsaw" if is_layout(rest) => Some(Likeness::Clue),
        "negative" | "diagonal" if count == 1 && is_lower && wordy == 1 => Some(rule),
        _ if 2 * wordy > count => None,
        _ if has(&is_cell) || has(&is_line) => Some(Likeness::Clue),
        // A puzzle may follow a label.
        _ if rest.len() > 16
            && rest.contains(['.', '0'])
            && !has(&is_lettered)
            && !rest.contains('(') =>
        {
            None
        }
        _ if stands_alone(name) && (count == 0 || name == "disjoint") => Some(rule),
        "boxes" if rest.contains('x') => Some(rule),
        _ if has(&is_keyword) => Some(if count > 1 { Likeness::Clue } else { rule }),
        _ if is_lower && (count > 1 || has(&is_lettered)) => Some(Likeness::Clue),
        _ => (is_lower || count > 0 && wordy == 0).then_some(Likeness::Stub),
    }
}

fn is_misspelt_rule(line: &str) -> bool {
    line.len() >= 6
        && line.bytes().all(|it| it.is_ascii_alphabetic() || it == b'-')
        && (line.starts_with("anti-") || nearest(line).is_some_and(stands_alone))
}

/// A line with no known name is a clue all the same if it nearly has one, or is little else than cells.
fn is_unnamed_clue(line: &str, is_lower: bool) -> bool {
    let words = split(line).take(MOST_WORDS).collect_vec();
    let [first, rest @ ..] = &words[..] else { return false };
    let cells = words.iter().filter(|it| is_cell(it)).count();
    let wordy = words.iter().filter(|it| is_wordy(it)).count();
    let is_bare = rest
        .iter()
        .skip_while(|it| is_wordy(it))
        .all(|it| is_cell(it) || !it.contains(char::is_alphabetic));
    // A table's header names every cell, a move has `=`, and a sentence starts with a capital.
    let is_header = cells >= 16
        && words.iter().filter_map(|it| place(it)).all_unique()
        && cells.isqrt().pow(2) == cells;
    let is_unknown = match cells {
        _ if !is_bare || first.len() >= 16 || is_header || rest.contains(&"=") => false,
        0 => false,
        1 => is_lower && wordy == 1 && is_wordy(first) && !first.ends_with(':'),
        _ => wordy <= if is_lower { 3 } else { 1 },
    };
    let has_a_place = rest.iter().any(|it| is_cell(it) || is_line(it));
    is_unknown || has_a_place && 2 * wordy <= words.len() && nearest(first_word(line).0).is_some()
}

/// Where the clues start on a line that has a whole grid before them, as `--format line` writes it.
pub fn beside_cells(line: &str) -> Option<usize> {
    memchr::memchr(b' ', line.as_bytes())?;
    if !mentions_a_line(line) && !line.contains("; ") {
        return None;
    }
    let starts_a_word = |&at: &usize| match line.as_bytes()[at..] {
        [b'x' | b'v', b' ', next, ..] => next == b'r',
        [first, ..] => first.is_ascii_lowercase(),
        [] => false,
    };
    let is_clue = |&at: &usize| match likeness(&line[at..]) {
        Some(Likeness::Clue | Likeness::Rule) if line[..at].ends_with("; ") => true,
        found => found == Some(Likeness::Clue) && named(&line[at..]).is_some(),
    };
    let starts = line.match_indices([';', ' ', '\t']).map(|(at, _)| at + 1).filter(|&at| at > 16);
    let at = starts.filter(starts_a_word).take(16).find(is_clue)?;
    let cells = line[..at].bytes().filter(|it| it.is_ascii_digit() || b".*_-".contains(it)).count();
    (cells >= 16 && !line[..at].contains('#') && !line[..at].contains("//")).then_some(at)
}

/// Whether a title such as `Grid 01` can be seen at a glance to be no clue.
pub fn is_numbered(title: &str) -> bool {
    title.ends_with(|c: char| c.is_ascii_digit()) && !has_a_sign(title) && named(title).is_none()
}

/// Whether some text beside a grid has a piece of a clue or of a link. It is quick, and errs towards yes.
pub fn has_a_sign(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| {
        matches!(
            pair,
            [b'r' | b'R', b'0'..=b'9']
                | [b' ', b'c' | b'C']
                | [b';', b' ']
                | [b'/', _]
                | [b'j' | b'J', b'i' | b'I']
        )
    })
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
