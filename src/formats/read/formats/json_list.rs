//! Finding JSON records in the input, one at a time: objects by themselves, as in JSON Lines, and the
//! items of a list, which may be on one line of any length.
//!
//! Every decision depends only on the text, and never on how much of it has come: where that is not
//! enough, the answer is `None`, and it is asked again.

use serde::de::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::json::{Json, WHOLE};
use super::members::Members;
use super::value::{Found, Values, has_blanks};
use crate::Puzzle;
use crate::read::decode::{Decoder, LONGEST_LINE};
use crate::read::entries::Entries;
use crate::read::error::{Cause, Lines};
use crate::read::span::Span;
use crate::read::words::solves;

/// How far past a damaged record to look for the next, and at how many places.
const REACH: usize = 1 << 20;
const MOST_TRIES: usize = 2000;

/// With the comma and the indent before it.
const LONGEST_KEY: usize = 200;
const STRAY_BRACE: &str = "a member follows the `}`";

#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Object,
    List,
    /// One grid in brackets, or no JSON at all.
    Other,
}

/// What the text starts with.
pub(crate) fn opening(ahead: &str, ended: bool) -> Option<Opening> {
    let indent = ahead.bytes().take(80).take_while(|it| matches!(it, b' ' | b'\t')).count();
    let found = match ahead.as_bytes().get(indent) {
        Some(b'{') => starts_object(&ahead[indent..])
            .map(|it| if it { Opening::Object } else { Opening::Other }),
        Some(b'[') => {
            starts_list(&ahead[indent..]).map(|it| if it { Opening::List } else { Opening::Other })
        }
        _ => Some(Opening::Other),
    };
    found.or(ended.then_some(Opening::Other))
}

fn starts_object(text: &str) -> Option<bool> {
    let next =
        text[1..].bytes().enumerate().find(|(at, it)| !it.is_ascii_whitespace() || *at > 200);
    match next? {
        // A record that was cut to its brace, above a whole one.
        (at @ 1.., b'{') => text.as_bytes().get(at + 2).map(|&it| it == b'"'),
        (at, byte) => Some(byte == b'"' || byte == b'}' && at == 0),
    }
}

/// A list of records shows an object, a whole puzzle or a list of grids before it has gone far.
fn starts_list(text: &str) -> Option<bool> {
    let (mut depth, mut commas, mut run) = (0, 0, 0);
    // A damaged first record may have lost a quote, so no more is assumed than that there was one.
    let mut has_strings = false;
    let is_a_grid = text.starts_with("[[") && !text.starts_with("[[[");
    for (at, byte) in text.bytes().enumerate() {
        run = if byte.is_ascii_alphanumeric() || b"._*-\\".contains(&byte) { run + 1 } else { 0 };
        match byte {
            _ if at > 4000 => return Some(false),
            _ if run >= WHOLE => return Some(has_strings),
            b'"' => has_strings = true,
            b'{' if starts_object(&text[at..])? => return Some(true),
            // One grid a line, of which the first was cut short.
            b'[' if is_a_grid && text[..at].ends_with("\n[") => return Some(false),
            b'[' => (depth, commas) = (depth + 1, 0),
            b']' if depth == 1 => return Some(false),
            b']' => depth -= 1,
            b',' if depth == 3 || depth == 2 && commas >= WHOLE - 2 => return Some(true),
            b',' => commas += 1,
            b'\'' | b'A'..=b'Z' if !has_strings => return Some(false),
            b'0'..=b'9' | b'.' if depth == 1 && !has_strings => return Some(false),
            _ => {}
        }
    }
    None
}

pub struct Records {
    place: Place,
    /// The first character of the last good record of a list.
    kind: Option<u8>,
    /// The last string, in case the next is its solution.
    previous: String,
    /// A record that had not ended at this length is not parsed again until there is twice as much.
    waited: usize,
    /// The digits so far of a damaged grid, which a stray bracket may have broken into several items.
    wreck: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Alone,
    BeforeList,
    FirstItem,
    AfterComma,
    AfterItem,
    Done,
}

enum Parsed<T> {
    /// With its length.
    Whole(T, usize),
    Damaged(String),
}

impl Records {
    pub fn new(opening: Opening) -> Records {
        let place = if opening == Opening::List { Place::BeforeList } else { Place::Alone };
        Records { place, kind: None, previous: String::new(), waited: 0, wreck: None }
    }

    pub fn is_done(&self) -> bool {
        self.place == Place::Done
    }

    /// Reads one record or one piece of punctuation.
    pub fn step(
        &mut self,
        decoder: &mut Decoder,
        values: &Values,
        entries: &mut Entries,
    ) -> Option<()> {
        let space = decoder.ahead().bytes().take_while(u8::is_ascii_whitespace).count();
        if space > 0 {
            decoder.pass(space);
        }
        let (ended, start) = (decoder.has_ended(), decoder.here());
        let ahead = decoder.ahead();
        let (length, place) = match (self.place, ahead.as_bytes().first()) {
            (_, None) => (0, ended.then_some(Place::Done)?),
            (Place::BeforeList, _) => (1, Place::FirstItem),
            (Place::Alone, _) => {
                let length = self.record(ahead, start, ended, values, entries)?;
                (length + usize::from(ahead[length..].starts_with('\n')), Place::Done)
            }
            (_, Some(b']')) => (1, Place::Done),
            (Place::AfterItem, Some(b',')) => (1, Place::AfterComma),
            (_, Some(b',')) => {
                entries.push(Err(Cause::NoPuzzle.at(start)));
                (1, Place::AfterComma)
            }
            (_, Some(b'#' | b'/')) if ahead.starts_with("# ") || ahead.starts_with("//") => (
                ahead
                    .find(['\n', '\r'])
                    .or((ended || ahead.len() > REACH).then_some(ahead.len()))?,
                self.place,
            ),
            (_, Some(&first)) if start.column == 1 && is_foreign(first) && first != b'n' => {
                (0, Place::Done)
            }
            _ => (self.record(ahead, start, ended, values, entries)?, Place::AfterItem),
        };
        decoder.pass(length);
        self.place = place;
        Some(())
    }

    /// Answers the record that `ahead` starts with, and gives its length.
    fn record(
        &mut self,
        ahead: &str,
        start: Span,
        ended: bool,
        values: &Values,
        entries: &mut Entries,
    ) -> Option<usize> {
        if ahead.len() < 2 * self.waited
            && self.waited > 1 << 16
            && !ended
            && ahead.len() <= LONGEST_LINE
        {
            return None;
        }
        self.waited = ahead.len();
        let in_list = self.place != Place::Alone;
        let parsed = match ahead.starts_with('{') {
            true => parsed::<Members>(ahead, ended, in_list)?.map(Some),
            false => parsed::<&RawValue>(ahead, ended, in_list)?.map(|_| None),
        };
        let length = match parsed {
            Parsed::Whole(None, length) if self.is_wreckage(&ahead[..length]) => length,
            Parsed::Whole(members, length) => {
                let text = &ahead[..length];
                let is_packed = match members {
                    Some(members) => members.packed(start.line, values, entries),
                    None => {
                        self.is_solution(text)
                            || values.packed(text.trim_matches('"'), start.line, entries)
                    }
                };
                if !is_packed {
                    let found = Json::new(text, start, *values).record();
                    // A record of one puzzle starts where the puzzle is said to.
                    let line = (found.len() == 1).then_some(start.line);
                    let placed = |it: Puzzle| Puzzle { line: line.unwrap_or(it.line), ..it };
                    found.into_iter().for_each(|it| entries.push(it.map(placed)));
                }
                self.kind =
                    Some(text.as_bytes()[0]).filter(|it| b"{[\"".contains(it)).or(self.kind);
                length
            }
            Parsed::Damaged(why) => {
                let length = self.damaged_length(ahead, start, ended, values)?;
                let text = &ahead[..length];
                let is_a_stray_symbol =
                    in_list && text.trim().chars().count() == 1 && length < ahead.len();
                let is_a_row = in_list && !text.starts_with("[[") && self.is_wreckage(text);
                if !is_a_stray_symbol && !is_a_row {
                    salvaged(text, start, why, values).into_iter().for_each(|it| entries.push(it));
                }
                length
            }
        };
        self.waited = 0;
        self.wreck =
            entries.last_failed.then(|| self.wreck.unwrap_or(0) + digits(&ahead[..length]));
        Some(length)
    }

    fn is_wreckage(&self, text: &str) -> bool {
        let is_numbers = text.starts_with(|c: char| c == '[' || c.is_ascii_digit());
        is_numbers
            && self.wreck.is_some_and(|so_far| so_far > 0 && so_far + digits(text) <= 81)
            && digits(text) > 0
    }

    fn is_solution(&mut self, text: &str) -> bool {
        let is_solution = solves(text, &self.previous);
        self.previous.clear();
        self.previous.push_str(if text.starts_with('"') { text } else { "" });
        is_solution
    }

    /// A damaged record ends where the next good one starts, or at a line that is no part of it.
    fn damaged_length(
        &self,
        ahead: &str,
        start: Span,
        ended: bool,
        values: &Values,
    ) -> Option<usize> {
        let (bytes, in_list) = (ahead.as_bytes(), self.place != Place::Alone);
        let mut tries = 0;
        for at in 1..bytes.len().min(REACH) {
            let (byte, starts_line) = (bytes[at], matches!(bytes[at - 1], b'\n' | b'\r'));
            if starts_line
                && if in_list {
                    is_foreign(byte) && byte != b'#'
                } else {
                    is_foreign(byte) || byte == b'{'
                }
            {
                return Some(at);
            }
            let is_like = self
                .kind
                .or(Some(bytes[0]).filter(|it| b"{[".contains(it)))
                .map_or(b"{[\"".contains(&byte), |it| it == byte);
            let is_an_item = || starts_line || ahead[..at].trim_end().ends_with([',', '}', ']']);
            if in_list && is_like && tries < MOST_TRIES && is_an_item() {
                tries += 1;
                let window = &ahead[at..floor(ahead, at + REACH / 16)];
                let is_all = ended || at + REACH / 16 <= ahead.len();
                if let Parsed::Whole(next, _) = parsed::<&RawValue>(window, is_all, true)?
                    && !(next.get()[1..].starts_with(|c: char| c.is_ascii_digit())
                        && next.get()[1..].contains('['))
                    && Json::new(next.get(), start, *values).search().iter().any(has_blanks)
                {
                    return Some(at);
                }
            }
        }
        (ended || bytes.len() >= REACH).then(|| floor(ahead, REACH))
    }
}

/// Whether a line that starts with this is no longer part of the JSON above it.
fn is_foreign(first: u8) -> bool {
    !first.is_ascii_whitespace() && !b"{}[]\",".contains(&first)
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn floor(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// The value that `text` starts with. In a list, a comma or the closing bracket must follow it.
fn parsed<'a, T: Deserialize<'a>>(text: &'a str, ended: bool, in_list: bool) -> Option<Parsed<T>> {
    let (is_cut, text) = (text.len() > LONGEST_LINE, &text[..floor(text, LONGEST_LINE)]);
    let mut stream = Deserializer::from_str(text).into_iter();
    match stream.next()? {
        Ok(value) => {
            let length = stream.byte_offset();
            let passed: &[u8] = if in_list { b" \t\n\r" } else { b" \t," };
            match text[length..].bytes().find(|it| !passed.contains(it)) {
                None if !ended && !is_cut => None,
                Some(next) if in_list && !b",]".contains(&next) => {
                    Some(Parsed::Damaged("expected `,` or `]`".into()))
                }
                Some(b'"' | b':') => Some(Parsed::Damaged(STRAY_BRACE.into())),
                Some(b',')
                    if text.starts_with('{') && is_key_next(&text[length..], ended || is_cut)? =>
                {
                    Some(Parsed::Damaged(STRAY_BRACE.into()))
                }
                _ => Some(Parsed::Whole(value, length)),
            }
        }
        // A number that is cut short is called invalid, though more of it may yet come.
        Err(error) if !ended && !is_cut && (error.is_eof() || is_at_end(text, &error)) => None,
        Err(error) if is_cut && error.is_eof() => {
            Some(Parsed::Damaged("a record may have at most 16 MiB".into()))
        }
        Err(error) => {
            Some(Parsed::Damaged(error.to_string().split(" at line").next().unwrap_or("").into()))
        }
    }
}

/// Whether a key follows the comma that `text` starts with.
fn is_key_next(text: &str, ended: bool) -> Option<bool> {
    let mut bytes = text.bytes().take(LONGEST_KEY).filter(|it| !it.is_ascii_whitespace()).skip(1);
    let is_key = match bytes.next() {
        Some(b'"') => bytes.skip_while(|&it| it != b'"').nth(1).map(|it| it == b':'),
        other => other.map(|_| false),
    };
    is_key.or((ended || text.len() >= LONGEST_KEY).then_some(false))
}

fn is_at_end(text: &str, error: &serde_json::Error) -> bool {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    line_start + error.column() >= text.len()
}

impl<T> Parsed<T> {
    fn map<U>(self, f: impl FnOnce(T) -> U) -> Parsed<U> {
        match self {
            Parsed::Whole(value, length) => Parsed::Whole(f(value), length),
            Parsed::Damaged(why) => Parsed::Damaged(why),
        }
    }
}

/// What is not JSON may still be Python or JavaScript, which the lenient reader can take.
fn salvaged(text: &str, start: Span, why: String, values: &Values) -> Vec<Found> {
    let mut found = values.leniently(text, start);
    found.retain(|it| it.is_err() || has_blanks(it));
    match found.iter().filter(|it| it.is_ok()).count() {
        1 if found.len() == 1 => found,
        2.. => found,
        _ => vec![Err(
            Cause::Json(why, Lines(start.line, start.beyond(text.trim_end()).line)).at(start)
        )],
    }
}
