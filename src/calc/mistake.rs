//! Saying what is wrong, and where.

use std::hash::{Hash, Hasher};

/// A stretch of the source, in bytes. All spans are equal, so that two terms are the same wherever
/// they were written.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { span: self, cause: cause.into() }
    }

    /// Its line, from 1.
    pub fn line(self, source: &str) -> usize {
        memchr::memchr_iter(b'\n', &source.as_bytes()[..self.start]).count() + 1
    }
}

impl PartialEq for Span {
    fn eq(&self, _: &Span) -> bool {
        true
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub span: Span,
    /// One line, and perhaps more that go under the caret.
    pub cause: String,
}

impl Mistake {
    /// `LINE:COLUMN: cause`, and then the line with a caret under the fault.
    pub fn told(&self, source: &str) -> String {
        const REACH: usize = 90;
        let Span { start, end } = self.span;
        let before = source[..start].rsplit('\n').next().unwrap_or("");
        let column = before.chars().count();
        let skipped = column.saturating_sub(REACH);
        let onward = source[start..].lines().next().unwrap_or("").chars().take(REACH);
        let width = source[start..end].chars().take(onward.clone().count()).count().max(1);
        let line = before.chars().skip(skipped).chain(onward);
        let line: String = line.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let caret = " ".repeat(column - skipped) + &"^".repeat(width);
        let (cause, more) = self.cause.split_once('\n').unwrap_or((&self.cause, ""));
        let (number, column) = (self.span.line(source), column + 1);
        format!("{number}:{column}: {cause}\n    {line}\n    {caret}\n{more}").trim_end().into()
    }
}

/// `; did you mean ...?`, if one of the names is close to `word`.
pub fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> String {
    let word = word.chars().take(40).collect::<String>().to_lowercase();
    let alike = names.filter(|name| name.len().abs_diff(word.len()) <= 4);
    let distances = alike.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    match distances.min() {
        Some((distance, name)) if distance <= 1 + word.len() / 4 => {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}
