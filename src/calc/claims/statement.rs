//! The grammar of a statement: `forall names. condition ==> left = right`.

use itertools::Itertools;
use pearl_haskell::mistake::Checked;
use pearl_haskell::syntax::tree::{Form, Name, Phrase};
use pearl_haskell::syntax::{Class, Parser, Token};

use super::script::{Script, Step, calculation, sign};
use crate::kernel::Sign;

/// Two sides, or one expression that is to be true.
pub(super) struct Relation {
    pub left: Phrase,
    pub right: Option<(Sign, Phrase)>,
}

pub(super) struct Statement {
    pub quantified: Vec<Name>,
    pub conditions: Vec<Relation>,
    pub conclusion: Relation,
}

pub(super) fn statement(tokens: &[Token]) -> Checked<Statement> {
    let (quantified, mut rest) = quantifiers(tokens)?;
    let mut conditions = Vec::new();
    while let Some(at) = rest.iter().position(|it| it.text == "==>") {
        if at == 0 || at + 1 == rest.len() {
            return Err(rest[at].span.mistake("`==>` stands between a condition and an equation"));
        }
        conditions.push(condition(&rest[..at])?);
        rest = &rest[at + 1..];
    }
    Ok(Statement { quantified, conditions, conclusion: relation(rest)? })
}

/// The statement that a calculation's first line is its last, with its text, and the calculation.
pub(super) fn of_calculation(
    tokens: &[Token],
    source: &str,
) -> Checked<(String, Statement, Script)> {
    let (first, steps) = calculation(tokens, source)?;
    let sign =
        if steps.iter().all(|it| it.sign == Sign::Equal) { Sign::Equal } else { Sign::UpToOrder };
    let Step { line: last, .. } = &steps[steps.len() - 1];
    let text = format!("{} {sign} {}", first.span.text(source), last.span.text(source));
    let conclusion = Relation { left: first.clone(), right: Some((sign, last.clone())) };
    Ok((
        text,
        Statement { quantified: vec![], conditions: vec![], conclusion },
        Script::Calculation(first, steps),
    ))
}

fn quantifiers<'t>(tokens: &'t [Token<'t>]) -> Checked<(Vec<Name>, &'t [Token<'t>])> {
    let [Token { text: "forall", span, .. }, rest @ ..] = tokens else {
        return Ok((vec![], tokens));
    };
    let count = rest.iter().take_while(|it| it.class == Class::Variable).count();
    match rest.split_at(count) {
        (names @ [_, ..], [Token { text: ".", .. }, rest @ ..]) if !rest.is_empty() => Ok((
            names.iter().map(|it| Name { text: it.text.into(), span: it.span }).collect(),
            rest,
        )),
        _ => Err(span.mistake(
            "`forall` takes names, a dot and a statement, as in `forall list. list ++ [] = list`",
        )),
    }
}

/// One in brackets may have variables of its own. It then says that two functions of those are equal.
fn condition(tokens: &[Token]) -> Checked<Relation> {
    let inner = match (tokens, relation(tokens)) {
        ([Token { text: "(", .. }, inner @ .., Token { text: ")", .. }], plain)
            if !inner.is_empty() && (plain.is_err() || inner[0].text == "forall") =>
        {
            inner
        }
        (_, plain) => return plain,
    };
    let (names, rest) = quantifiers(inner)?;
    let Relation { left, right } =
        with_equality_as_sign(rest).map_or_else(|| relation(rest), Ok)?;
    if names.is_empty() {
        return Ok(Relation { left, right });
    }
    let named = |name: &Name| Phrase { span: name.span, form: Box::new(Form::Name(name.clone())) };
    let function = |body: Phrase| Phrase {
        span: body.span,
        form: Box::new(Form::Lambda(names.iter().map(named).collect(), body)),
    };
    let (sign, right) =
        right.unwrap_or((Sign::Equal, named(&Name { text: "True".into(), span: left.span })));
    Ok(Relation { left: function(left), right: Some((sign, function(right))) })
}

/// The two sides of the one `==`, if no operator binds more loosely.
fn with_equality_as_sign(tokens: &[Token]) -> Option<Relation> {
    let loosest = tokens
        .iter()
        .positions(|it| ["==", "=", "&&", "||", "$", "if", "\\", "|"].contains(&it.text))
        .exactly_one()
        .ok()?;
    let side =
        |tokens: &[Token]| (!tokens.is_empty()).then(|| relation(tokens).ok())?.map(|it| it.left);
    let (left, right) = (side(&tokens[..loosest])?, side(&tokens[loosest + 1..])?);
    (tokens[loosest].text == "==").then_some(Relation { left, right: Some((Sign::Equal, right)) })
}

fn relation(tokens: &[Token]) -> Checked<Relation> {
    let mut parser = Parser::new(tokens);
    let left = parser.expression()?;
    let Some((sign, rest)) =
        parser.rest().split_first().and_then(|(first, rest)| Some((sign(first)?, rest)))
    else {
        return parser.end().map(|()| Relation { left, right: None });
    };
    if rest.is_empty() {
        return Err(parser.rest()[0].span.mistake("expected an expression after this"));
    }
    let mut parser = Parser::new(rest);
    let right = parser.expression()?;
    parser.end().map(|()| Relation { left, right: Some((sign, right)) })
}
