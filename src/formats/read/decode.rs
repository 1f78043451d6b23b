//! Bytes to text, and text to lines. A byte that cannot be decoded becomes U+FFFD, which is no cell.

use std::borrow::Cow;

use super::error::{Cause, ReadError};

/// The limit on a line, and on the text of one record.
pub(super) const LONGEST_RECORD: usize = 16 << 20;

/// How far to look for the end of a line that is too long. Some inputs have no end.
const LONGEST_SKIP: usize = 8 * LONGEST_RECORD;

pub(super) struct Decoder {
    bytes: encoding_rs::Decoder,
    text: String,
    /// Where in the text the next line starts, and how far it is known not to end.
    cursor: usize,
    scanned: usize,
    /// The number of the line that the cursor is on.
    line: usize,
    /// The last line ended in `\r`, so a `\n` now would be part of that ending.
    after_return: bool,
    /// How much of a line that is too long has been thrown away.
    skipped: usize,
    ended: bool,
}

impl Decoder {
    pub fn new() -> Decoder {
        Decoder {
            // This one switches to UTF-16 if it sees that byte-order mark.
            bytes: encoding_rs::UTF_8.new_decoder(),
            text: String::new(),
            cursor: 0,
            scanned: 0,
            line: 1,
            after_return: false,
            skipped: 0,
            ended: false,
        }
    }

    /// Takes more input, or `None` at its end, and forgets the text that has been given out.
    pub fn push(&mut self, bytes: Option<&[u8]>) {
        if self.ended {
            return;
        }
        self.text.drain(..self.cursor);
        (self.cursor, self.scanned) = (0, self.scanned - self.cursor);
        self.ended = bytes.is_none();
        let bytes = bytes.unwrap_or_default();
        // A byte becomes at most three, and a few may be left over from before.
        self.text.reserve(3 * bytes.len() + 16);
        let (result, ..) = self.bytes.decode_to_string(bytes, &mut self.text, self.ended);
        debug_assert_eq!(result, encoding_rs::CoderResult::InputEmpty);
        self.pass_lines(0, 0);
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        (self.cursor, self.scanned) = (self.text.len(), self.text.len());
        (self.skipped, self.ended) = (0, true);
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// The text that has not been given out yet.
    pub fn ahead(&self) -> &str {
        if self.skipped > 0 { "" } else { &self.text[self.cursor..] }
    }

    /// The next whole line, with its number and without its ending.
    pub fn next_line(&mut self) -> Option<Result<(usize, &str), ReadError>> {
        let (start, number) = (self.cursor, self.line);
        let ending = memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[self.scanned..]);
        let end = ending.map_or(self.text.len(), |at| self.scanned + at);
        let length = self.skipped + end - start;
        self.scanned = end;
        if length > LONGEST_SKIP {
            self.stop();
            let cause =
                "the line has not ended after 128 MiB, so the rest of the input is not read";
            return Some(Err(Cause::Said(cause).on(number)));
        }
        if ending.is_none() && (!self.ended || length == 0) {
            if length > LONGEST_RECORD {
                (self.cursor, self.skipped) = (end, length);
            }
            return None;
        }
        (self.after_return, self.skipped) = (self.text[end..].starts_with('\r'), 0);
        self.pass_lines(end - start + usize::from(ending.is_some()), 1);
        if length > LONGEST_RECORD {
            return Some(Err(Cause::Said("the line is longer than 16 MiB").on(number)));
        }
        Some(Ok((number, &self.text[start..end])))
    }

    /// Passes over any stretch of the text ahead, for a format that does not go by lines.
    pub fn pass(&mut self, bytes: usize) {
        let passed = &self.ahead()[..bytes];
        let lines = line_endings(passed);
        self.after_return = passed.ends_with('\r') || (bytes == 0 && self.after_return);
        self.pass_lines(bytes, lines);
    }

    /// Passes over a stretch whose lines have been counted.
    pub fn pass_lines(&mut self, bytes: usize, lines: usize) {
        (self.cursor, self.line) = (self.cursor + bytes, self.line + lines);
        if let Some(&next) = self.text.as_bytes().get(self.cursor)
            && std::mem::take(&mut self.after_return)
        {
            self.cursor += usize::from(next == b'\n');
        }
        self.scanned = self.scanned.max(self.cursor);
    }
}

pub(super) fn line_endings(text: &str) -> usize {
    let endings = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    endings.filter(|&at| !text[at..].starts_with("\r\n")).count()
}

/// Each line of a text, with its ending.
pub(super) fn split_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let ending = text.find(['\n', '\r']);
        let end =
            ending.map_or(text.len(), |at| at + 1 + usize::from(text[at..].starts_with("\r\n")));
        let line = &text[..end];
        text = &text[end..];
        (end > 0).then_some(line)
    })
}

/// The text with ASCII for full-width forms and unusual spaces, and without what is invisible, such as
/// a terminal's colours.
pub(super) fn normalised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\u{1B}') {
        return text.trim_end_matches('\u{1A}').into();
    }
    let plain = |c: char| match c {
        '\u{FEFF}' | '\u{200B}' => None,
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '‐' | '‑' | '–' => Some('-'),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    let mut parts = text.split("\u{1B}[");
    let first = parts.next();
    let after_colours = parts.map(|part| part.split_once('m').map_or(part, |it| it.1));
    first.into_iter().chain(after_colours).flat_map(str::chars).filter_map(plain).collect()
}

/// Where in `whole` its slice `part` starts.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
