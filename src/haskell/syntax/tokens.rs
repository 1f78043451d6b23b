//! Cutting a text into names, symbols and literals.

use super::escapes::literal;
use crate::mistake::Span;

const RESERVED: [&str; 32] = [
    "case", "class", "data", "deriving", "do", "else", "if", "import", "in", "infix", "infixl",
    "infixr", "instance", "let", "module", "newtype", "of", "then", "type", "where", "_", "..",
    "::", "=", "\\", "|", "<-", "->", "@", "~", "=>", "==>",
];

/// The symbols that books print, and how they are typed.
const TYPESET: [(&str, &str); 17] = [
    ("·", "."),
    ("∘", "."),
    ("⋅", "."),
    ("←", "<-"),
    ("→", "->"),
    ("⇒", "=>"),
    ("⟹", "==>"),
    ("∷", "::"),
    ("∧", "&&"),
    ("∨", "||"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "/="),
    ("−", "-"),
    ("×", "*"),
    ("⧺", "++"),
    ("λ", "\\"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Class {
    Variable,
    Constructor,
    Operator,
    /// A keyword, a bracket, or a symbol of the grammar such as `->`.
    Reserved,
    Number,
    Fraction,
    Char(char),
    Text(String),
    /// Something that is no Haskell, and why.
    Stray(&'static str),
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Span,
    /// From 1, with a tab stop every 8.
    pub column: usize,
    pub starts_line: bool,
}

pub fn is_operator(name: &str) -> bool {
    name.ends_with(is_symbol)
}

fn is_symbol(c: char) -> bool {
    "!#$%&*+./<=>?@\\^|-~:⊕⊗⊙".contains(c)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '\''
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut all, mut start, mut column, mut starts_line) = (Vec::new(), 0, 1, true);
    while start < source.len() {
        let rest = &source[start..];
        let (class, length) = next(rest);
        if let Some(class) = class {
            let typeset = TYPESET.iter().find(|it| it.0 == &rest[..length]);
            let text = typeset.map_or(&rest[..length], |it| it.1);
            let class = if RESERVED.contains(&text) { Class::Reserved } else { class };
            let span = Span { start, end: start + length };
            all.push(Token { class, text, span, column, starts_line });
            starts_line = false;
        }
        for c in rest[..length].chars() {
            column = match c {
                '\n' => 1,
                '\t' => column + 8 - (column - 1) % 8,
                _ => column + 1,
            };
        }
        starts_line |= rest.starts_with('\n');
        start += length;
    }
    all
}

/// The class and length of the token that `text` starts with. Spaces and comments have no class.
fn next(text: &str) -> (Option<Class>, usize) {
    let first = text.chars().next().unwrap_or(' ');
    let run = |wanted: fn(char) -> bool| text.find(|c| !wanted(c)).unwrap_or(text.len());
    let stray = |why| (Class::Stray(why), first.len_utf8());
    let (class, length) = match first {
        _ if first.is_whitespace() => return (None, first.len_utf8()),
        '{' if text.starts_with("{-") => match block_comment(text) {
            Some(length) => return (None, length),
            None => (Class::Stray("this comment is never closed with `-}`"), text.len()),
        },
        '-' if text.starts_with("--") && run(is_symbol) == run(|c| c == '-') => {
            return (None, run(|c| c != '\n'));
        }
        '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '`' => (Class::Reserved, 1),
        '0'..='9' => number(text),
        '"' => match literal(text, '"') {
            Some((value, length)) => (Class::Text(value), length),
            None => stray("this string is not closed on its line, or has an unknown escape"),
        },
        '\'' => match literal(text, '\'').map(|(it, length)| (it.parse(), length)) {
            Some((Ok(value), length)) => (Class::Char(value), length),
            _ => stray("single quotes hold one character, as in 'a'\nA string has double quotes."),
        },
        '‘' | '’' | '“' | '”' => stray("this is a curly quote\nType it again as ' or \"."),
        _ if !first.is_ascii() && TYPESET.iter().any(|it| text.starts_with(it.0)) => {
            (Class::Operator, first.len_utf8())
        }
        _ if is_symbol(first) => (Class::Operator, run(is_symbol)),
        _ if is_in_name(first) => name(text),
        _ => stray("this character is no part of Haskell"),
    };
    (Some(class), length)
}

/// A name, with the modules that qualify it.
fn name(text: &str) -> (Class, usize) {
    let mut start = 0;
    loop {
        let end = text[start..].find(|c| !is_in_name(c)).map_or(text.len(), |at| start + at);
        if !text[start..].starts_with(char::is_uppercase) {
            return (Class::Variable, end);
        }
        if !text[end..].strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphabetic)) {
            return (Class::Constructor, end);
        }
        start = end + 1;
    }
}

fn number(text: &str) -> (Class, usize) {
    let digits = |from: usize, radix| {
        text[from..].find(|c: char| !c.is_digit(radix)).map_or(text.len(), |at| from + at)
    };
    let end = digits(0, 10);
    match text.as_bytes()[end..] {
        [b'x', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] if &text[..end] == "0" => {
            (Class::Number, digits(2, 16))
        }
        [b'.' | b'e', b'0'..=b'9', ..] => (Class::Fraction, digits(end + 1, 10)),
        _ => (Class::Number, end),
    }
}

fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        let (change, length) = match text.as_bytes().get(at..at + 2)? {
            b"{-" => (1, 2),
            b"-}" => (-1, 2),
            _ => (0, 1),
        };
        (depth, at) = (depth + change, at + length);
        if depth == 0 {
            return Some(at);
        }
    }
}

/// Literate Haskell with its prose made blank, so that all code stays where it was.
pub fn unliterate(source: &str) -> String {
    let (mut code, mut is_in_block) = (String::new(), false);
    for line in source.split_inclusive('\n') {
        is_in_block &= !line.starts_with("\\end{code}");
        let kept = match line.strip_prefix('>') {
            _ if is_in_block => line,
            Some(marked) => marked,
            None => &line[line.trim_end_matches('\n').len()..],
        };
        code += &" ".repeat(line.len() - kept.len());
        code += kept;
        is_in_block |= line.starts_with("\\begin{code}");
    }
    code
}
