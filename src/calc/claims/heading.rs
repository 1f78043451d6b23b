//! What stands before the colon of a law or a theorem.

use std::sync::Arc;

use itertools::Itertools;
use pearl_haskell::mistake::{Checked, Span};
use pearl_haskell::program::is_variable;
use pearl_haskell::syntax::tree::Name;
use pearl_haskell::syntax::{Class, Token};

use super::tidy;

const MOST_ALIASES: usize = 16;

pub(super) struct Heading {
    /// `law`, `theorem`, or nothing.
    pub keyword: &'static str,
    pub name: Option<(String, Span)>,
    pub aliases: Vec<Option<(Arc<str>, Name)>>,
    /// `for v in rows cols boxs: `, or nothing.
    pub prefix: String,
}

fn keyword(tokens: &[Token]) -> &'static str {
    match tokens[0].text {
        "law" => "law",
        "theorem" | "lemma" => "theorem",
        _ => "",
    }
}

fn is_word(token: &Token) -> bool {
    token.text == "-" || token.text.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

/// The item's name, where that is, and how many tokens it and the keyword take.
pub(super) fn name(tokens: &[Token], source: &str) -> Option<(String, Span, usize)> {
    let start = usize::from(!keyword(tokens).is_empty());
    let words = tokens[start..].iter().take_while(|it| is_word(it)).count();
    let is_for = |at: &usize| {
        tokens[*at].text == "for" && tokens.get(at + 2).is_some_and(|it| it.text == "in")
    };
    let end = (start..start + words).find(is_for).unwrap_or(start + words);
    let last = tokens[start..end].last()?;
    // With no keyword, `x: xs = ...` starts with a list.
    let colon = tokens.get(start + words).filter(|it| it.text == ":");
    let is_a_name = start == 1
        || colon.is_some_and(|colon| {
            colon.span.start == tokens[words - 1].span.end
                && source[colon.span.end..].starts_with(char::is_whitespace)
        }) && last.class != Class::Number
            && !(is_variable(last.text) && tokens[words..].iter().any(|it| it.text == last.text));
    is_a_name.then(|| (tidy(&tokens[start..end], source), tokens[start].span.to(last.span), end))
}

/// The heading of an item, and the rest of it.
pub(super) fn heading<'t>(
    tokens: &'t [Token<'t>],
    source: &str,
) -> Checked<(Heading, &'t [Token<'t>])> {
    let (keyword, named) = (keyword(tokens), name(tokens, source));
    let mut heading = Heading { keyword, name: None, aliases: vec![None], prefix: String::new() };
    let mut rest = match named {
        Some((name, span, length)) => {
            heading.name = Some((name, span));
            &tokens[length..]
        }
        None if !keyword.is_empty() => {
            return Err(tokens[0].span.mistake("expected a name after this, and then `:`"));
        }
        None if tokens[0].text == "for" => tokens,
        None => return Ok((heading, tokens)),
    };
    if let [Token { text: "for", .. }, variable, Token { text: "in", .. }, after @ ..] = rest {
        let (names, after) = after.split_at(after.iter().take_while(|it| is_word(it)).count());
        let alias =
            |it: &Token| Some((variable.text.into(), Name { text: it.text.into(), span: it.span }));
        heading.aliases = names.iter().unique_by(|it| it.text).map(alias).collect();
        if !(1..=MOST_ALIASES).contains(&heading.aliases.len()) {
            return Err(variable
                .span
                .mistake(format!("`in` takes from 1 to {MOST_ALIASES} names")));
        }
        heading.prefix = tidy(&rest[..rest.len() - after.len()], source) + ": ";
        rest = after;
    }
    match rest {
        [Token { text: ":", .. }, body @ ..] => Ok((heading, body)),
        _ => Err(tokens[usize::from(tokens.len() > 1)]
            .span
            .mistake("expected a name and then `:`, as in `law twice: not . not = id`")),
    }
}
