//! The grammar of a proof.

use std::fmt;

use pearl_haskell::mistake::{Checked, Span};
use pearl_haskell::syntax::tree::Phrase;
use pearl_haskell::syntax::{Parser, Token};

use super::tidy;
use crate::kernel::Sign;

const MOST_NESTING: usize = 16;

/// A proof as it is written.
pub enum Script {
    Calculation(Phrase, Vec<Step>),
    Split(Split),
    /// A case with nothing under it, which is left to the checker.
    Omitted,
}

pub struct Split {
    pub span: Span,
    pub is_induction: bool,
    pub subject: Phrase,
    pub using: Vec<Hint>,
    /// With none, the checker tries them all.
    pub cases: Vec<(Phrase, Script)>,
}

pub struct Step {
    /// Its sign and its hints.
    pub span: Span,
    pub sign: Sign,
    /// `None` if it has no braces.
    pub hints: Option<Vec<Hint>>,
    pub line: Phrase,
}

/// What stands between two commas.
#[derive(Clone)]
pub struct Hint {
    pub text: String,
    pub span: Span,
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Sign::Equal { "=" } else { "~" })
    }
}

pub(super) fn sign(token: &Token) -> Option<Sign> {
    match token.text {
        "=" => Some(Sign::Equal),
        "~" => Some(Sign::UpToOrder),
        _ => None,
    }
}

pub(super) fn is_sign(token: &Token) -> bool {
    sign(token).is_some()
}

fn starts_a_step(tokens: &[Token]) -> bool {
    matches!(tokens, [first, Token { text: "{", .. }, ..] if is_sign(first) || first.text == "==")
}

fn starts_a_split(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { text: "by", .. }, Token { text: "induction" | "cases", .. }, ..])
}

/// A case of a proof, unlike Haskell's, has no `of` on its line.
fn starts_a_case(tokens: &[Token]) -> bool {
    let [Token { text: "case" | "Case", starts_line: true, .. }, rest @ ..] = tokens else {
        return false;
    };
    rest.iter().take_while(|it| !it.starts_line).all(|it| it.text != "of")
}

fn first(tokens: &[Token], wanted: fn(&[Token]) -> bool) -> Option<usize> {
    (0..tokens.len()).find(|&at| wanted(&tokens[at..]))
}

/// Where the first `by`, or the first sign with a hint, is.
pub(super) fn proof_start(tokens: &[Token]) -> Option<usize> {
    first(tokens, |rest| starts_a_step(rest) || starts_a_split(rest))
}

pub(super) fn has_several_steps(tokens: &[Token]) -> bool {
    tokens.iter().filter(|it| is_sign(it) && it.starts_line).count() > 1
}

pub(super) fn script(tokens: &[Token], source: &str) -> Checked<Script> {
    nested(tokens, source, 0)
}

fn nested(tokens: &[Token], source: &str, depth: usize) -> Checked<Script> {
    if tokens.is_empty() {
        return Ok(Script::Omitted);
    }
    if !starts_a_split(tokens) {
        return calculation(tokens, source).map(|(first, steps)| Script::Calculation(first, steps));
    }
    let (heading, mut rest) = tokens.split_at(first(tokens, starts_a_case).unwrap_or(tokens.len()));
    let span = heading[0].span.to(heading[heading.len() - 1].span);
    let (subject, using) =
        heading.split_at(heading.iter().position(|it| it.text == "using").unwrap_or(heading.len()));
    let [_, _, Token { text: "on", .. }, subject @ ..] = subject else {
        return Err(
            span.mistake("expected `by induction on` a variable, or `by cases on` an expression")
        );
    };
    if depth == MOST_NESTING {
        return Err(span.mistake(format!("cases may nest {MOST_NESTING} deep")));
    }
    let (subject, mut cases) = (phrase(subject, span)?, Vec::new());
    while let Some((case, after)) = rest.split_first() {
        // The cases of an inner `by` are indented further.
        let end = (0..after.len())
            .find(|&at| starts_a_case(&after[at..]) && after[at].column <= case.column);
        let (own, later) = after.split_at(end.unwrap_or(after.len()));
        let length = (0..own.len())
            .take_while(|&at| !own[at].starts_line && !starts_a_split(&own[at..]))
            .count();
        let pattern = if length > 1 && [":", "."].contains(&own[length - 1].text) {
            &own[..length - 1]
        } else {
            &own[..length]
        };
        cases.push((phrase(pattern, case.span)?, nested(&own[length..], source, depth + 1)?));
        rest = later;
    }
    let using = hints(using.get(1..).unwrap_or(&[]), source);
    Ok(Script::Split(Split {
        span,
        is_induction: heading[1].text == "induction",
        subject,
        using,
        cases,
    }))
}

/// All of the tokens, which come after `before`.
fn phrase(tokens: &[Token], before: Span) -> Checked<Phrase> {
    let (phrase, parser) = leading(tokens, before)?;
    parser.end().map(|()| phrase)
}

fn leading<'t>(tokens: &'t [Token<'t>], before: Span) -> Checked<(Phrase, Parser<'t>)> {
    if tokens.is_empty() {
        return Err(before.mistake("expected an expression after this"));
    }
    let mut parser = Parser::new(tokens);
    Ok((parser.expression()?, parser))
}

fn hints(tokens: &[Token], source: &str) -> Vec<Hint> {
    let parts = tokens.split(|it| [",", ";"].contains(&it.text)).filter(|it| !it.is_empty());
    parts
        .map(|part| Hint {
            text: tidy(part, source),
            span: part[0].span.to(part[part.len() - 1].span),
        })
        .collect()
}

/// A line, and then one or more of `SIGN {HINT, ...} LINE`.
pub(super) fn calculation(tokens: &[Token], source: &str) -> Checked<(Phrase, Vec<Step>)> {
    if is_sign(&tokens[0]) {
        return Err(tokens[0]
            .span
            .mistake("a calculation starts with an expression, on the line above this"));
    }
    let (start, mut rest) = line(tokens, tokens[0].span)?;
    let mut steps = Vec::new();
    while let [opening, after @ ..] = rest {
        let (mut span, mut hinted, mut after) = (opening.span, None, after);
        if starts_a_step(rest) {
            let end = after
                .iter()
                .position(|it| it.text == "}")
                .ok_or_else(|| after[0].span.mistake("this hint is never closed with `}`"))?;
            (span, hinted, after) =
                (span.to(after[end].span), Some(hints(&after[1..end], source)), &after[end + 1..]);
        }
        let (next, later) = line(after, span)?;
        steps.push(Step {
            span,
            sign: sign(opening).unwrap_or(Sign::Equal),
            hints: hinted,
            line: next,
        });
        rest = later;
    }
    if steps.is_empty() {
        return Err(start.span.mistake("expected a step after this, such as `= {def map} ...`"));
    }
    Ok((start, steps))
}

/// An expression, and the tokens from the sign after it.
fn line<'t>(tokens: &'t [Token<'t>], before: Span) -> Checked<(Phrase, &'t [Token<'t>])> {
    let end = first(tokens, starts_a_step).unwrap_or(tokens.len());
    if let Some(at) = first(&tokens[..end], starts_a_case) {
        return Err(tokens[at]
            .span
            .mistake("this case belongs to no `by`")
            .advising("Line it up with the other cases of its `by`."));
    }
    let (phrase, parser) = leading(&tokens[..end], before)?;
    if !parser.rest().first().is_some_and(is_sign) {
        parser.end()?;
    }
    Ok((phrase, &tokens[end - parser.rest().len()..]))
}
