//! Bytes to lines. A byte that cannot be decoded becomes U+FFFD, which is no cell.

use super::error::{Cause, ReadError};
use super::span::{Span, Text};

pub(crate) const LONGEST_LINE: usize = 16 << 20;

/// How far to look for the end of a line that is too long. Some inputs have no end.
const LONGEST_SKIP: usize = 8 * LONGEST_LINE;

pub(super) struct Decoder {
    bytes: encoding_rs::Decoder,
    text: Text,
    /// Where in the kept text the next line starts, and how far it is known not to end.
    cursor: usize,
    scanned: usize,
    lines: usize,
    /// The characters of the current line that have been passed over.
    columns: usize,
    /// The last line ended in `\r`, so a `\n` now would be part of that ending.
    after_return: bool,
    /// How much of a line that is too long has been thrown away.
    skipped: Option<usize>,
    ended: bool,
}

impl Decoder {
    pub fn new() -> Decoder {
        Decoder {
            // This one switches to UTF-16 if it sees that byte-order mark.
            bytes: encoding_rs::UTF_8.new_decoder(),
            text: Text::default(),
            cursor: 0,
            scanned: 0,
            lines: 0,
            columns: 0,
            after_return: false,
            skipped: None,
            ended: false,
        }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn position(&self) -> usize {
        self.text.offset + self.cursor
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Appends `bytes`, and forgets the lines that have been given out, as far as offset `needed`.
    pub fn push(&mut self, bytes: Option<&[u8]>, needed: Option<usize>) {
        if self.ended {
            return;
        }
        let forgotten = needed.map_or(self.cursor, |needed| needed - self.text.offset);
        self.text.kept.drain(..forgotten);
        self.text.offset += forgotten;
        self.cursor -= forgotten;
        self.scanned -= forgotten;
        self.ended = bytes.is_none();
        let bytes = bytes.unwrap_or_default();
        // A byte becomes at most three, and a few may be left over from before.
        self.text.kept.reserve(3 * bytes.len() + 16);
        let (result, ..) = self.bytes.decode_to_string(bytes, &mut self.text.kept, self.ended);
        debug_assert_eq!(result, encoding_rs::CoderResult::InputEmpty);
    }

    /// The next whole line, without its ending.
    pub(crate) fn next_line(&mut self) -> Option<Result<Span, ReadError>> {
        self.finish_ending();
        let kept = self.text.kept.as_bytes();
        let found =
            memchr::memchr2(b'\n', b'\r', &kept[self.scanned..]).map(|at| self.scanned + at);
        let end = found.unwrap_or(kept.len());
        let (start, offset) = (self.cursor, self.text.offset);
        let span = Span { start: offset + start, end: offset + end, ..self.here() };
        let length = self.skipped.unwrap_or(0) + end - start;
        let is_whole = found.is_some() || self.ended && length > 0;
        self.scanned = end;
        if length > LONGEST_SKIP {
            (self.cursor, self.scanned, self.skipped) = (kept.len(), kept.len(), None);
            self.ended = true;
            return Some(Err(Cause::EndlessLine.on(span)));
        }
        if !is_whole {
            if length > LONGEST_LINE {
                (self.cursor, self.skipped) = (end, Some(length));
            }
            return None;
        }
        (self.after_return, self.skipped) = (kept.get(end) == Some(&b'\r'), None);
        self.advance(found.map_or(end, |end| end + 1) - start, 1);
        Some(if length > LONGEST_LINE { Err(Cause::LongLine.on(span)) } else { Ok(span) })
    }

    /// The empty span where the next line, or the rest of this one, starts.
    pub fn here(&self) -> Span {
        let start = self.position();
        Span { start, end: start, line: self.lines + 1, column: self.columns + 1 }
    }

    /// The text that has not been given out yet.
    pub fn ahead(&mut self) -> &str {
        self.finish_ending();
        if self.skipped.is_some() { "" } else { &self.text.kept[self.cursor..] }
    }

    /// Passes over whole lines.
    pub fn advance(&mut self, bytes: usize, lines: usize) {
        self.cursor += bytes;
        self.scanned = self.cursor;
        (self.lines, self.columns) = (self.lines + lines, 0);
    }

    /// Passes over any stretch of the text ahead, for a format that does not go by lines.
    pub fn pass(&mut self, bytes: usize) {
        let passed = &self.text.kept[self.cursor..self.cursor + bytes];
        let Span { line, column, .. } = self.here().beyond(passed);
        self.after_return = passed.ends_with('\r');
        self.advance(bytes, line - 1 - self.lines);
        self.columns = column - 1;
    }

    /// Goes back to the start of a line whose text is still kept.
    pub(crate) fn rewind(&mut self, line: Span) {
        (self.cursor, self.after_return) = (line.start - self.text.offset, false);
        (self.scanned, self.lines, self.columns) = (self.cursor, line.line - 1, line.column - 1);
    }

    fn finish_ending(&mut self) {
        if let Some(&next) = self.text.kept.as_bytes().get(self.cursor)
            && std::mem::take(&mut self.after_return)
            && next == b'\n'
        {
            self.advance(1, 0);
        }
    }
}
