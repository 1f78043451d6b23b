//! Saying what is wrong, and where.

/// A stretch of the source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { span: self, cause: cause.into(), is_outside: false }
    }

    /// The mistake of using `what`, which is good Haskell that this language lacks.
    pub fn outside(self, what: &str) -> Mistake {
        let cause = format!("{what} is outside the Haskell that pearl runs");
        Mistake { span: self, cause, is_outside: true }
    }

    /// Its line, from 1.
    pub fn line(self, source: &str) -> usize {
        memchr::memchr_iter(b'\n', &source.as_bytes()[..self.start]).count() + 1
    }

    /// Its text, on one line.
    pub fn text(self, source: &str) -> String {
        source[self.start..self.end].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Its text in backticks, cut short if it is long.
    pub fn quoted(self, source: &str) -> String {
        let text = self.text(source);
        match text.char_indices().nth(50) {
            Some((cut, _)) => format!("`{} ...`", &text[..cut]),
            None => format!("`{text}`"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub span: Span,
    /// One line, and perhaps more that go under the caret.
    pub cause: String,
    /// A definition with such a mistake still loads, and is an error only if it is used.
    pub is_outside: bool,
}

pub type Checked<T> = Result<T, Mistake>;

impl Mistake {
    /// The same, with a line of advice under the caret.
    pub fn advising(self, advice: &str) -> Mistake {
        Mistake { cause: format!("{}\n{advice}", self.cause), ..self }
    }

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
pub fn nearest(word: &str, names: &mut dyn Iterator<Item = &str>) -> String {
    let word = word.chars().take(40).collect::<String>().to_lowercase();
    let alike = names.filter(|name| name.len().abs_diff(word.len()) <= 4);
    let distances = alike.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    match distances.min() {
        Some((distance, name)) if distance <= 1 + word.len() / 4 && distance < word.len() => {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}

/// "1 argument", "2 arguments".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
