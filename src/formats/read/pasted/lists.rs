//! Bracketed lists, as in Python, C and Haskell, where brackets and not line ends make the rows.

use pearl_derivation::grid::Shape;

use super::classify::{Line, classify, without_comment};
use crate::read::block::{Block, Body, Kind, MOST_WORDS, TextRow};
use crate::read::error::{Cause, ReadError};
use crate::read::names::{is_solution, puzzle_rank};
use crate::read::span::{Span, Text};
use crate::read::words::{is_cell, is_long_blank, is_one_cell, is_wordy, solves, whole_float};

const DEEPEST: usize = 64;

/// A list that is open, with what it holds so far.
struct Open {
    bracket: Span,
    cells: Vec<Span>,
    rows: Vec<TextRow>,
    /// It has given out a puzzle, so it is a list of puzzles and its text need not be kept.
    holds_puzzles: bool,
    /// It is a solution that comes with a puzzle, or part of one.
    skipped: bool,
    /// In an object: the name of the value that comes next, and whether `puzzle` has been one.
    key: Option<Key>,
    has_puzzle: bool,
    /// The last string in it, in case the next is its solution.
    previous: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Puzzle,
    Solution,
    Other,
}

#[derive(Default)]
pub struct Brackets {
    open: Vec<Open>,
    /// What is left of the current line. One line can hold any number of puzzles.
    rest: Option<Span>,
    /// How the outermost list's line began. A line that begins the same way is a new record.
    opening: String,
    /// That line.
    first_line: Span,
    stray: Option<Span>,
}

impl Brackets {
    pub(crate) fn is_idle(&self) -> bool {
        self.open.is_empty() && self.rest.is_none()
    }

    /// The earliest offset whose text may still be needed.
    pub(crate) fn oldest(&self) -> Option<usize> {
        let at = self.open.iter().position(|list| !list.holds_puzzles)?;
        Some(if at == 0 { self.first_line.start } else { self.open[at].bracket.start })
    }

    /// The line of a bracket that has only loose cells after it, and so may be a stray.
    pub(crate) fn stray(&self) -> Option<Span> {
        let [only] = &self.open[..] else { return None };
        (!only.holds_puzzles && only.rows.is_empty() && !only.cells.is_empty())
            .then_some(self.first_line)
    }

    /// No open list, and the memory that the bracket of this line was a stray.
    pub(crate) fn after_stray(line: Option<Span>) -> Brackets {
        Brackets { stray: line, ..Brackets::default() }
    }

    pub(crate) fn was_stray(&self, line: Span) -> bool {
        self.stray == Some(line)
    }

    /// Whether a stray bracket has taken more cells than any grid has.
    pub(crate) fn overflows(&self) -> bool {
        self.stray().is_some() && self.open[0].cells.len() > Shape::MAX_SIDE.pow(2) + 64
    }

    /// Forgets the open lists, with an error if that loses cells.
    pub fn abandon(&mut self) -> Option<ReadError> {
        let open = std::mem::take(&mut self.open);
        let lost = open
            .iter()
            .find(|list| !list.rows.is_empty() || !list.cells.is_empty() || list.skipped)?;
        Some(Cause::Unclosed.at(lost.bracket))
    }

    /// Takes the line if it starts a list or goes on with one. Any answer but `Ignored` means that
    /// the line broke a list off, and is yet to be read in its own right.
    pub fn claim(&mut self, text: &Text, line: Span) -> Option<Line> {
        let content = text.of(without_comment(text, line));
        let starts_anew = content.contains('=') && first_list(content).is_some()
            || !self.opening.is_empty() && opening(content) == self.opening;
        if self.open.is_empty() {
            self.rest = Some(text.after(line, first_list(content)?));
            (self.opening, self.first_line) = (opening(content).into(), line);
        } else if !starts_anew
            && !self.is_broken_off_by(text, line)
            && (content.contains(['[', ']', '{', '}', ',', '"']) || is_filler(content.trim()))
        {
            self.rest = Some(line);
        } else {
            return Some(self.abandon().map_or(Line::Prose, Line::Damaged));
        }
        Some(Line::Ignored)
    }

    /// Whether the line is a whole puzzle in another form, which a half-read grid cannot hold.
    fn is_broken_off_by(&self, text: &Text, line: Span) -> bool {
        let (content, Some(list)) = (text.of(line), self.open.last()) else { return false };
        let has_long_word = || content.split([',', ' ', '\t']).any(|word| word.len() >= 16);
        !content.contains(['[', ']', '{', '}', '(', ')', '"', '\''])
            && (!list.rows.is_empty() || !list.cells.is_empty() && has_long_word())
            && matches!(classify(text, line), Line::Block(_))
    }

    /// Reads on in the current line, as far as the next thing to report.
    pub(crate) fn resume(&mut self, text: &Text) -> Option<Line> {
        loop {
            let rest = self.rest.take()?;
            let (at, c) =
                text.chars(rest).find(|&(_, c)| !c.is_whitespace() && !matches!(c, ',' | ';'))?;
            let ahead = text.of(at.through(rest));
            if ["#", "//", "-- "].iter().any(|comment| ahead.starts_with(comment)) {
                return None;
            }
            let token = Span { end: at.start + token_length(ahead), ..at };
            let after = text.after(at.through(rest), token.end - token.start);
            self.rest = Some(after);
            let found = match c {
                '[' | '{' | '(' => self.open(token),
                ']' | '}' | ')' => self.close(token),
                _ => self.item(text, token, text.of(after).trim_start().starts_with(':')),
            };
            if found.is_some() {
                return found;
            }
        }
    }

    fn open(&mut self, bracket: Span) -> Option<Line> {
        if self.open.len() == DEEPEST {
            *self = Brackets::default();
            return Some(Line::Damaged(Cause::Nesting.at(bracket)));
        }
        // The line where the last list began may have been forgotten by now.
        if self.open.is_empty() && bracket.line != self.first_line.line {
            self.first_line = bracket.through(self.rest.unwrap_or(bracket));
        }
        let skipped = self.open.last_mut().is_some_and(|outer| {
            outer.has_puzzle |= outer.key == Some(Key::Puzzle);
            outer.key.take() == Some(Key::Solution) || outer.skipped
        });
        let (cells, rows) = (Vec::new(), Vec::new());
        self.open.push(Open {
            bracket,
            cells,
            rows,
            holds_puzzles: false,
            skipped,
            key: None,
            has_puzzle: false,
            previous: String::new(),
        });
        None
    }

    /// A list of rows is a grid. A list of cells is a row, or a whole puzzle if it is long.
    fn close(&mut self, bracket: Span) -> Option<Line> {
        let list = self.open.pop().filter(|list| !list.skipped)?;
        let span = list.bracket.through(bracket);
        // A few numbers are an index or a size, unless they stand among rows.
        let among_rows = self.open.last().is_some_and(|outer| !outer.rows.is_empty());
        let found = match list.cells.len() {
            _ if !list.rows.is_empty() => {
                let span =
                    if list.holds_puzzles { list.rows[0].span.through(bracket) } else { span };
                Line::Block(Block::new(span, Body::Rows(list.rows, vec![])))
            }
            _ if list.holds_puzzles => return None,
            0 => return None,
            1..4 if !among_rows => return None,
            width => {
                let row = TextRow::new(span, list.cells, Kind::Cells, true);
                if width > Shape::MAX_SIDE { Line::Block(Block::line(row)) } else { Line::Row(row) }
            }
        };
        self.hand_up(found)
    }

    fn item(&mut self, text: &Text, token: Span, is_key: bool) -> Option<Line> {
        let list = self.open.last_mut().filter(|_| text.of(token) != ":")?;
        let (inside, quoted) = unquoted(text, token);
        let word = text.of(inside);
        if is_key {
            list.key = Some(match puzzle_rank(word) {
                Some(_) if list.has_puzzle => Key::Solution,
                Some(_) => Key::Puzzle,
                None if is_solution(word) => Key::Solution,
                None => Key::Other,
            });
            return None;
        }
        let key = list.key.take();
        if list.skipped || key == Some(Key::Solution) || word == "Just" {
            return None;
        }
        let previous = std::mem::replace(
            &mut list.previous,
            if word.len() >= 16 { word.into() } else { String::new() },
        );
        if solves(word, &previous) {
            return None;
        }
        list.has_puzzle |= key == Some(Key::Puzzle) && word.len() >= 16;
        if key == Some(Key::Puzzle) && quoted && word.len() < 16 && !is_wordy(word) {
            return self.hand_up(Line::Damaged(Cause::NotAPuzzle.at(token)));
        }
        if !quoted && word.len() < 4
            || word.chars().count() <= 2
            || is_long_blank(word)
            || whole_float(word).is_some()
            || is_marks(word, &list.cells)
        {
            let cell = if word.trim().is_empty() { inside.point() } else { inside };
            list.cells
                .extend(Some(cell).filter(|_| key.is_none() && list.cells.len() < MOST_WORDS));
            return None;
        }
        match classify(text, inside) {
            // A named value is a puzzle or nothing: an id can look like a row.
            Line::Row(row) if key.is_some() => self.hand_up(Line::Block(Block::line(
                Some(row).filter(|it| it.width() == 16 || key == Some(Key::Puzzle))?,
            ))),
            Line::Row(row) => self.hand_up(Line::Row(TextRow { kind: Kind::Cells, ..row })),
            found @ (Line::Block(_) | Line::Damaged(_)) => self.hand_up(found),
            _ => None,
        }
    }

    /// A row goes to the list around it, if there is one. Anything else is reported.
    fn hand_up(&mut self, found: Line) -> Option<Line> {
        match (found, self.open.last_mut()) {
            (Line::Row(row), Some(outer))
                if !outer.holds_puzzles && outer.rows.len() < 2 * Shape::MAX_SIDE =>
            {
                outer.rows.push(row);
                None
            }
            (found, _) => {
                let rowless = self.open.iter_mut().filter(|list| list.rows.is_empty());
                rowless.for_each(|list| list.holds_puzzles = true);
                Some(found)
            }
        }
    }
}

/// Where a list of data starts: a bracket that is followed by cells, a string, or nothing.
fn first_list(line: &str) -> Option<usize> {
    let starts_data = |&(at, _): &(usize, &str)| {
        let inside = line[at + 1..].trim_start();
        let first = &inside[..token_length(inside)];
        let then = inside[first.len()..].trim_start();
        let is_index = then.starts_with([']', '}']) && !first.starts_with(['"', '\'']);
        let ends_a_row = first.is_empty() && line[..at].ends_with(is_cell);
        !is_index
            && !ends_a_row
            && (first.starts_with(['"', '\'', '[', '{', '('])
                || first.len() <= 2
                || is_long_blank(first)
                || whole_float(first).is_some())
    };
    let (at, _) = line.match_indices(['[', '{']).find(starts_data)?;
    // What follows a puzzle on its line is only a remark on it.
    let before = line[..at].bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.');
    (before.count() < 16).then_some(at)
}

/// The brackets that a line starts with, if there is more after them.
fn opening(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(['[', '{']);
    let brackets = &line[..line.len() - rest.len()];
    if rest.trim().is_empty() || brackets.trim().is_empty() { "" } else { brackets }
}

/// A line without punctuation that can still be part of a list: nothing, a comment, or last cells.
fn is_filler(line: &str) -> bool {
    line.starts_with("--")
        || line.split_whitespace().all(|word| word.len() <= 2 || is_long_blank(word))
}

/// The length of the bracket, string or word that `ahead` starts with.
fn token_length(ahead: &str) -> usize {
    let ends_word = |c: char| c.is_whitespace() || "[]{}(),;:\"".contains(c);
    match ahead.chars().next() {
        None => 0,
        Some(quote @ ('"' | '\'')) => {
            let mut escaped = false;
            let closes = |c: char| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = c == '\\';
                    c == quote
                }
            };
            ahead[1..].find(closes).map_or(ahead.len(), |at| at + 2)
        }
        Some(c) if ends_word(c) => c.len_utf8(),
        Some(_) => ahead.find(ends_word).unwrap_or(ahead.len()),
    }
}

fn unquoted(text: &Text, token: Span) -> (Span, bool) {
    let word = text.of(token);
    let Some(quote) = word.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return (token, false);
    };
    let end = token.end - usize::from(word.len() > 1 && word.ends_with(quote));
    (Span { end, ..text.after(token, 1) }, true)
}

/// Pencil marks such as `1579`, which beside other cells are one more cell and not a row.
fn is_marks(word: &str, beside: &[Span]) -> bool {
    !beside.is_empty() && !is_wordy(word) && is_one_cell(word, 9)
}
