//! Laws and theorems as they are written in a `.calc` file.

// Each module uses only those above it.
pub mod items;

pub mod script;

mod heading;
mod statement;

mod equation;

use std::sync::Arc;

pub use equation::{Equation, Side, stages, unused_name};
use heading::Heading;
use pearl_haskell::mistake::{Checked, Span};
use pearl_haskell::program::Program;
use pearl_haskell::syntax::Token;
use pearl_haskell::syntax::tree::Name;
use script::{Script, is_sign, proof_start, script};
use statement::{Statement, statement};

/// Where a theorem's statement may end and its first line begin, no more places than this are tried.
const MOST_CUTS: usize = 32;

pub struct Claim {
    pub name: String,
    pub span: Span,
    /// On one line, and without its comments.
    pub statement: String,
    /// One for each name after `for v in`.
    pub instances: Vec<Instance>,
    /// A law has none.
    pub script: Option<Script>,
    /// Whether it is a calculation with no heading, as a book prints one.
    pub is_informal: bool,
}

pub struct Instance {
    /// The variable after `for`, and the name that it stands for here.
    pub alias: Option<(Arc<str>, Name)>,
    pub equation: Equation,
}

/// The name that an item has, even if the rest of it cannot be read.
pub fn name_of(tokens: &[Token], source: &str) -> Option<(String, Span)> {
    heading::name(tokens, source).map(|(name, span, _)| (name, span))
}

pub fn claim(tokens: &[Token], source: &str, program: &Program) -> Checked<Claim> {
    let (heading, body) = heading::heading(tokens, source)?;
    let whole = tokens[0].span.to(tokens[tokens.len() - 1].span);
    let read = |text: String, statement: Statement, script| {
        let instances = heading.aliases.iter().map(|alias| {
            Ok(Instance {
                alias: alias.clone(),
                equation: Equation::new(&statement, alias, source, program)?,
            })
        });
        let text = heading.prefix.clone() + &text;
        let (name, span) = heading.name.clone().unwrap_or((text.clone(), whole));
        let is_informal = heading.name.is_none() && Option::is_some(&script);
        Ok(Claim {
            name,
            span,
            statement: text,
            instances: instances.collect::<Checked<_>>()?,
            script,
            is_informal,
        })
    };
    if body.is_empty() {
        return Err(tokens[tokens.len() - 1].span.mistake("expected an equation after this"));
    }
    let cuts = match (&heading, proof_start(body)) {
        (Heading { keyword: "law", .. }, Some(at)) => {
            return Err(body[at]
                .span
                .mistake("a law is only tested, and has no proof")
                .advising("For one with a proof, write `theorem` in place of `law`."));
        }
        (_, Some(at)) if body[at].text == "by" => vec![at],
        (Heading { keyword: "theorem", .. }, start) => cuts(body, start.unwrap_or(body.len())),
        (Heading { keyword: "", .. }, start)
            if start.is_some() || script::has_several_steps(body) =>
        {
            let (text, statement, script) = statement::of_calculation(body, source)?;
            return read(text, statement, Some(script));
        }
        _ => return read(tidy(body, source), statement(body)?, None),
    };
    let attempt = |&cut: &usize| {
        read(
            tidy(&body[..cut], source),
            statement(&body[..cut])?,
            Some(script(&body[cut..], source)?),
        )
    };
    let mut attempts = cuts.iter().map(attempt);
    let Some(first) = attempts.next() else {
        statement(body)?;
        return Err(tokens[0].span.mistake("a theorem needs a proof").advising(
            "Go on with one of its sides on a new, indented line, or with `by induction on`. To test it only, write `law`.",
        ));
    };
    first.or_else(|mistake| attempts.find(Result::is_ok).unwrap_or(Err(mistake)))
}

/// Where the first line of a calculation may begin, the likeliest first. Nothing marks it. But it starts
/// a line, and should repeat one side of the statement. `end` is where it is known to be over.
fn cuts(body: &[Token], end: usize) -> Vec<usize> {
    let first_sign =
        body[..end].iter().position(|it| is_sign(it) || it.text == "==").map_or(1, |at| at + 2);
    let mut cuts: Vec<_> =
        (first_sign..end).filter(|&at| body[at].starts_line).take(MOST_CUTS).collect();
    let texts: Vec<_> = body[..end].iter().map(|it| it.text).collect();
    cuts.sort_by_key(|&cut| {
        let (statement, line) = texts.split_at(cut);
        let before = statement.strip_suffix(line).and_then(<[_]>::last);
        let is_right = before.is_some_and(|it| ["=", "~", "=="].contains(it));
        !(is_right
            || statement
                .windows(line.len() + 1)
                .any(|it| it.starts_with(line) && ["=", "~", "=="].contains(&it[line.len()])))
    });
    cuts
}

/// The tokens on one line, with one space wherever they had any.
pub fn tidy(tokens: &[Token], source: &str) -> String {
    let (mut text, mut end) = (String::new(), None);
    for Token { span, .. } in tokens {
        text += if end.is_some_and(|end| end < span.start) { " " } else { "" };
        text += &source[span.start..span.end];
        end = Some(span.end);
    }
    text
}
