//! The text that has been read so far, and places in it.

/// A stretch of the input, by its offsets from the very start, with where a person would find it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
    pub line: usize,
    pub column: usize,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// From the start of this one to the end of `last`.
    pub(crate) fn through(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    /// The empty span just after `text`, which starts where this does and may have many lines.
    pub fn beyond(self, text: &str) -> Span {
        let (bytes, start) = (text.as_bytes(), self.start + text.len());
        let endings = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let (line, from) = endings.fold((self.line, None), |(line, _), at| {
            (line + usize::from(!bytes[at..].starts_with(b"\r\n")), Some(at + 1))
        });
        let column = from.map_or(self.column, |_| 1) + text[from.unwrap_or(0)..].chars().count();
        Span { start, end: start, line, column }
    }

    /// The empty span at its start.
    pub fn point(self) -> Span {
        Span { end: self.start, ..self }
    }
}

/// The part of the input that is still needed.
#[derive(Default)]
pub(super) struct Text {
    pub offset: usize,
    pub kept: String,
}

impl Text {
    pub fn of(&self, span: Span) -> &str {
        &self.kept[span.start - self.offset..span.end - self.offset]
    }

    /// Each character of a span within one line. Full-width forms are read as the ASCII they imitate.
    pub fn chars(&self, span: Span) -> impl Iterator<Item = (Span, char)> + Clone {
        self.of(span).char_indices().zip(span.column..).map(move |((index, c), column)| {
            let start = span.start + index;
            (Span { start, end: start + c.len_utf8(), line: span.line, column }, narrow(c))
        })
    }

    /// The place of `part`, which is a slice of the text of `span`.
    pub fn part(&self, span: Span, part: &str) -> Span {
        let whole = self.of(span);
        let start = span.beyond(&whole[..offset_in(whole, part)]);
        Span { end: start.start + part.len(), ..start }
    }

    /// What is left of `span` after its first `bytes`.
    pub fn after(&self, span: Span, bytes: usize) -> Span {
        let column = span.column + self.of(span)[..bytes].chars().count();
        Span { start: span.start + bytes, column, ..span }
    }
}

/// Where in `whole` its slice `part` starts.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ => c,
    }
}
