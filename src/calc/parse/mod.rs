//! From tokens to definitions, laws and theorems, with their names looked up and their types checked.

mod terms;

use std::sync::Arc;

use itertools::Itertools;

use crate::infer::Signature;
use crate::item::{Claim, Hint, Instance, Item, Step};
use crate::mistake::{Mistake, Span};
use crate::term::{Atom, Body, Equation, Function, Head, MOST_DEPTH, Named, Sign, Term};
use crate::theory::Theory;
use crate::tokens::{Token, stranger};
use crate::types::Type;

const KEYWORDS: [&str; 3] = ["def", "law", "theorem"];

type Parsed<T> = Result<T, Mistake>;

/// An expression by itself.
pub fn expression(source: &str, theory: &Theory) -> Parsed<Term> {
    let tokens = crate::tokens::tokens(source);
    stranger(&tokens).map_or(Ok(()), Err)?;
    Parser::new(&tokens, theory).whole(Parser::term)
}

/// One of the items of a text. An equation with no keyword is a law, and is its own name.
pub fn item(tokens: &[Token], theory: &Theory) -> Parsed<Item> {
    stranger(tokens).map_or(Ok(()), Err)?;
    let mut parser = Parser::new(tokens, theory);
    let keyword = KEYWORDS.into_iter().find(|word| parser.eat(word));
    match keyword {
        Some("def") => parser.whole(Parser::definition),
        Some(keyword) => parser.claim(keyword == "theorem").map(Item::Claim),
        None if parser.sign().is_ok() => Err(tokens[0].span.mistake("indent each step")),
        None => {
            let is_new_name = tokens[0].is_word() && parser.head(&tokens[0]).is_err();
            let advice = "\nAn item is an equation, or starts with def, law or theorem.";
            let advice = if is_new_name { advice } else { "" };
            let instance = parser
                .whole(|it| it.instance(false))
                .map_err(|it| it.span.mistake(it.cause + advice))?;
            let (name, span) =
                (instance.equation.to_string(), tokens[0].span.to(tokens[tokens.len() - 1].span));
            Ok(Item::Claim(Claim {
                statement: name.clone(),
                name,
                span,
                steps: vec![],
                instances: vec![instance],
            }))
        }
    }
}

/// The name that an item has as a fact, even if the rest of it cannot be read.
pub fn name_of(tokens: &[Token]) -> Option<String> {
    match (tokens.first()?.text, tokens.get(1).filter(|it| it.is_word())?.text) {
        ("def", name) => Some(format!("def-{name}")),
        ("law" | "theorem", name) => Some(name.into()),
        _ => None,
    }
}

#[derive(Clone)]
struct Parser<'a> {
    rest: &'a [Token<'a>],
    /// Just after the last token that was taken.
    end: Span,
    theory: &'a Theory,
    alias: Option<(char, Function)>,
    /// The function that is being defined, which hides an older one and cannot use itself.
    defining: Option<&'a str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(rest: &'a [Token<'a>], theory: &'a Theory) -> Parser<'a> {
        Parser { rest, end: Span::default(), theory, alias: None, defining: None, depth: 0 }
    }

    /// `NAME VARIABLE... = TERM`
    fn definition(&mut self) -> Parsed<Item> {
        let name = self.take("a name of two or more letters", |it| {
            it.text.starts_with(char::is_alphabetic) && it.letter().is_none()
        })?;
        let parameters = self.while_(|it| it.letter().is_some());
        if let Some(again) = parameters.iter().duplicates_by(|it| it.text).next() {
            return Err(again.span.mistake("each parameter needs a letter of its own"));
        }
        let parameters = parameters.iter().filter_map(Token::letter).collect_vec();
        self.take("a one-letter parameter or `=`", |it| it.text == "=")?;
        self.defining = Some(name.text);
        let term = self.term()?;
        only_variables(&term, &parameters, "a parameter of this definition")?;
        let Signature { variables, value } = Signature::of(&term)?;
        let scheme = parameters.iter().rfold(value, |result, letter| {
            let used = variables.iter().find(|it| it.0 == *letter).map(|it| it.1.clone());
            Type::function(used.unwrap_or(Type::Variable(usize::MAX - *letter as usize)), result)
        });
        let used = term.atoms().into_iter().filter_map(Atom::function);
        let depth = used.map(|it| it.depth + 1).max().unwrap_or(0);
        if depth > MOST_DEPTH {
            return Err(name.span.mistake(format!("definitions nest over {MOST_DEPTH} deep")));
        }
        let arguments = parameters.iter().map(|&it| Term::of(Head::Variable(it), name.span));
        let (arguments, arity, uses) = (arguments.collect_vec(), parameters.len(), term.uses());
        let body = Body::Defined { parameters, term: term.clone() };
        let named = Named {
            name: name.text.into(),
            scheme,
            body,
            arity,
            uses,
            largest: term.largest(),
            depth,
        };
        let function = Function(Arc::new(named));
        let head = Term::of(Head::Function(function.clone()), name.span);
        let left = arguments.into_iter().fold(head, Term::applied_to);
        Ok(Item::Definition(function, Equation { left, sign: Sign::Equal, right: term }))
    }

    /// `NAME [for VARIABLE in NAME...]: EQUATION`, and for a theorem its calculation.
    fn claim(&mut self, is_theorem: bool) -> Parsed<Claim> {
        let name = self.take("a name", Token::is_word)?;
        let (mut aliases, mut prefix) = (vec![None], String::new());
        if self.eat("for") {
            let letter = self.take("one letter", |it| it.letter().is_some())?;
            self.take("`in`", |it| it.text == "in")?;
            self.clone().take("a name", Token::is_word)?;
            let names = self.while_(Token::is_word);
            let alias = |name| Ok(letter.letter().zip(Some(self.function(name)?)));
            aliases = names.iter().unique_by(|it| it.text).map(alias).collect::<Parsed<_>>()?;
            prefix =
                format!("for {} in {}: ", letter.text, names.iter().map(|it| it.text).join(" "));
        }
        self.take("`:` after the name", |it| it.text == ":")?;
        let instance = |alias| Parser { alias, ..self.clone() }.whole(|it| it.instance(is_theorem));
        let instances = aliases.into_iter().map(instance).try_collect()?;
        let statement = prefix + &self.equation(is_theorem)?.to_string();
        let steps = if is_theorem { self.calculation(|_| Ok(()))? } else { vec![] };
        let steps = steps.iter().map(|step| step.equation.to_string()).collect();
        Ok(Claim { name: name.text.into(), span: name.span, statement, steps, instances })
    }

    fn instance(&mut self, is_theorem: bool) -> Parsed<Instance> {
        let equation = self.equation(is_theorem)?;
        let signature = Signature::of_equation(&equation)?;
        let variables = signature.variables.iter().map(|it| it.0).collect_vec();
        let fits = |line: &Term| {
            only_variables(line, &variables, "a variable of this theorem")?;
            signature.admits(line, false)
        };
        let steps = if is_theorem { self.calculation(fits)? } else { vec![] };
        Ok(Instance { alias: self.alias.clone(), equation, signature, steps })
    }

    fn equation(&mut self, is_theorem: bool) -> Parsed<Equation> {
        let left = self.term()?;
        let sign = self.sign()?;
        self.next();
        let right = if is_theorem { self.right_side(&left)? } else { self.term()? };
        Ok(Equation { left, sign, right })
    }

    /// Nothing marks where a theorem's statement ends and its first line begins. But that is at the
    /// start of a line, and the first line should be one of the two sides.
    fn right_side(&mut self, left: &Term) -> Parsed<Term> {
        let length = self.rest.iter().take_while(|it| !["=", "~"].contains(&it.text)).count();
        let part = |tokens| Parser { rest: tokens, ..self.clone() }.whole(Parser::term);
        let cuts = (1..length).filter(|&at| self.rest[at].starts_line).take(MOST_DEPTH);
        let fitting = |&at: &usize| match (part(&self.rest[..at]), part(&self.rest[at..length])) {
            (Ok(right), Ok(first)) if [left.normal(), right.normal()].contains(&first.normal()) => {
                0
            }
            (Ok(_), Ok(_)) => 1,
            _ => 2 + usize::from(self.rest[at].text == "." || self.rest[at - 1].text == "."),
        };
        let Some(cut) = cuts.min_by_key(fitting) else {
            let last = self.rest[..length].last().map_or(self.end, |it| it.span);
            return Err(last.mistake("a theorem needs a calculation, which starts with one of its sides on a new, indented line"));
        };
        let right = part(&self.rest[..cut]);
        self.rest = &self.rest[cut..];
        right
    }

    /// `TERM`, and then one or more of `SIGN {HINT, ...} TERM`.
    fn calculation(&mut self, fits: impl Fn(&Term) -> Parsed<()>) -> Parsed<Vec<Step>> {
        let line = |parser: &mut Parser| parser.term().and_then(|line| fits(&line).map(|()| line));
        let (mut steps, mut left) = (Vec::new(), line(self)?);
        while steps.is_empty() || !self.rest.is_empty() {
            let (sign, start) = (self.sign()?, self.next().span);
            self.take("a hint, such as {map-map} or {?}", |it| it.text == "{")?;
            let hints = self.list("}", Parser::hint)?;
            let (span, right) = (start.to(self.end), line(self)?);
            steps.push(Step {
                equation: Equation { left, sign, right: right.clone() },
                hints,
                span,
            });
            left = right;
        }
        Ok(steps)
    }

    fn hint(&mut self) -> Parsed<(Hint, Span)> {
        let first = self.take("the name of a law", |it| it.is_word() || it.text == "?")?;
        let second = self.rest.first().filter(|it| it.is_word()).map(|it| it.text.to_owned());
        let hint = match (first.text, second) {
            ("?", _) => return Ok((Hint::Question, first.span)),
            ("def", Some(name)) => Hint::Definition(name),
            ("stable", Some(name)) => Hint::Stable(name),
            (name, _) => return Ok((Hint::Law(name.into()), first.span)),
        };
        Ok((hint, first.span.to(self.next().span)))
    }

    /// Items with commas between them, up to and including `closing`.
    fn list<T>(&mut self, closing: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let (mut items, before) = (Vec::new(), self.rest.len());
        while !self.eat(closing) {
            if !items.is_empty() {
                self.take(&format!("`,` or `{closing}`"), |it| it.text == ",")?;
            }
            items.push(item(self)?);
            self.within_limits(0, before)?;
        }
        Ok(items)
    }

    /// The sign that comes next, which is left to be taken.
    fn sign(&self) -> Parsed<Sign> {
        let sign = self.clone().take("`=` or `~`", |it| ["=", "~"].contains(&it.text))?;
        Ok(if sign.text == "=" { Sign::Equal } else { Sign::UpToOrder })
    }

    fn whole<T>(mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let parsed = parse(&mut self)?;
        match self.rest.first() {
            None => Ok(parsed),
            Some(extra) => Err(extra.span.mistake(format!("`{}` was not expected", extra.text))),
        }
    }

    fn take(&mut self, what: &str, wanted: impl Fn(&Token<'a>) -> bool) -> Parsed<Token<'a>> {
        match self.rest.first() {
            Some(token) if wanted(token) => Ok(self.next()),
            Some(token) => {
                Err(token.span.mistake(format!("expected {what}, not `{}`", token.text)))
            }
            None => Err(self.end.mistake(format!("expected {what}"))),
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.first().is_some_and(|it| it.text == text) && self.next().text == text
    }

    fn while_(&mut self, wanted: impl Fn(&Token<'a>) -> bool) -> Vec<Token<'a>> {
        let count = self.rest.iter().take_while(|it| wanted(it)).count();
        (0..count).map(|_| self.next()).collect()
    }

    /// The caller has seen that there is one.
    fn next(&mut self) -> Token<'a> {
        let token = self.rest[0];
        (self.rest, self.end) = (&self.rest[1..], Span { start: token.span.end, ..token.span });
        token
    }
}

/// Fails at the first variable that is not among `allowed`.
pub fn only_variables(term: &Term, allowed: &[char], what: &str) -> Parsed<()> {
    term.atoms().into_iter().try_for_each(|atom| match atom.head {
        Head::Variable(letter) if !allowed.contains(&letter) => {
            Err(atom.span.mistake(format!("`{letter}` is not {what}")))
        }
        _ => Ok(()),
    })
}
