//! Cutting a text into items, and an item into words and symbols.

use itertools::Itertools;

use super::mistake::{Mistake, Span};

const SYMBOLS: &str = ".()[],=~{}:?";

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphanumeric())
    }

    pub fn letter(&self) -> Option<char> {
        self.text.chars().exactly_one().ok().filter(char::is_ascii_alphabetic)
    }
}

/// The tokens of each item. One starts in column 1, and goes on over indented lines.
pub fn items(source: &str) -> Vec<Vec<Token<'_>>> {
    let in_column_one = |token: &Token| source[..token.span.start].ends_with('\n');
    tokens(source).chunk_by(|_, next| !in_column_one(next)).map(<[_]>::to_vec).collect()
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for line in source.split_inclusive('\n') {
        let code = line.split("--").next().unwrap_or("");
        let (mut rest, first) = (code.trim_start(), all.len());
        while let Some(symbol) = rest.chars().next() {
            let in_word = |c: char| c.is_ascii_alphanumeric() || "_-'".contains(c);
            let length = match symbol.is_ascii_alphanumeric() {
                true => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
                false => symbol.len_utf8(),
            };
            let at = start + code.len() - rest.len();
            let span = Span { start: at, end: at + length };
            all.push(Token { text: &rest[..length], span, starts_line: all.len() == first });
            rest = rest[length..].trim_start();
        }
        start += line.len();
    }
    all
}

/// The first character that the language has no use for.
pub fn stranger(tokens: &[Token]) -> Option<Mistake> {
    let token = tokens.iter().find(|it| !it.is_word() && !SYMBOLS.contains(it.text))?;
    Some(token.span.mistake(format!(
        "`{}` is no part of this language\nIt has names, numbers, lists, brackets, application and `.`",
        token.text.escape_debug().to_string().replace("\\\\", "\\")
    )))
}
