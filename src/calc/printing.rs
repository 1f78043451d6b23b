//! Terms as Haskell, in a form that reads back as the same term.

use std::sync::Arc;

use itertools::Itertools;
use pearl_haskell::data::Data;
use pearl_haskell::program::Program;
use pearl_haskell::program::expr::Local;
use pearl_haskell::syntax::is_operator;
use pearl_haskell::syntax::tree::{Fixity, Grouping};
use pearl_haskell::types::{ConstructorId, Type};

use crate::kernel::{Constant, Form, Term, Variable};

const APPLICATION: u8 = 10;
const ATOM: u8 = 11;

/// A text, and how tightly it holds together.
type Printed = (String, u8);

pub struct Printer<'a> {
    program: &'a Program,
    names: Vec<(Local, Arc<str>)>,
}

impl<'a> Printer<'a> {
    pub fn new<'v>(
        program: &'a Program,
        variables: impl IntoIterator<Item = &'v Variable>,
    ) -> Printer<'a> {
        Printer {
            program,
            names: variables.into_iter().map(|it| (it.id, it.name.clone())).collect(),
        }
    }

    pub fn text(&mut self, term: &Term) -> String {
        self.at(term, 0)
    }

    fn at(&mut self, term: &Term, level: u8) -> String {
        let (text, own) = self.printed(term);
        if own < level { format!("({text})") } else { text }
    }

    fn printed(&mut self, term: &Term) -> Printed {
        let (head, arguments) = term.spine();
        let (name, fixity) = match (head.form(), &arguments[..]) {
            (Form::Lambda(hint, body), []) => return self.lambda(&hint.0, body),
            (Form::Lambda(..), _) => (self.at(head, ATOM), Fixity::default()),
            (Form::Constant(Constant::Match(id)), [subject, yes, no, later @ ..]) => {
                let choice = self.choice(*id, subject, yes, no);
                return self.applied((choice, 0), later);
            }
            (Form::Constant(Constant::Constructor(ConstructorId::CONS)), [_, _])
                if items_of(term).is_some() =>
            {
                return (self.list(&items_of(term).unwrap_or_default()), ATOM);
            }
            (Form::Constant(Constant::Constructor(id)), _) => {
                let constructor = &self.program.datatypes[*id];
                if constructor.name.starts_with('(') && constructor.fields.len() == arguments.len()
                {
                    return (
                        format!("({})", arguments.iter().map(|it| self.text(it)).join(", ")),
                        ATOM,
                    );
                }
                (constructor.name.to_string(), constructor.fixity)
            }
            (Form::Constant(Constant::Global(global)), _) => {
                (self.program[*global].name.to_string(), self.program[*global].fixity)
            }
            (Form::Constant(Constant::Literal(literal)), _) => {
                return (self.literal(literal), ATOM);
            }
            (Form::Variable(id), _) => (
                self.names.iter().rfind(|it| it.0 == *id).map_or("_".into(), |it| it.1.to_string()),
                Fixity::default(),
            ),
            _ => return ("undefined".into(), ATOM),
        };
        if is_operator(&name) {
            self.operation(&name, fixity, &arguments)
        } else {
            self.applied((name, ATOM), &arguments)
        }
    }

    fn applied(&mut self, (head, own): Printed, arguments: &[Term]) -> Printed {
        if arguments.is_empty() {
            return (head, own);
        }
        let head = if own < APPLICATION { format!("({head})") } else { head };
        (format!("{head} {}", arguments.iter().map(|it| self.at(it, ATOM)).join(" ")), APPLICATION)
    }

    fn operation(
        &mut self,
        name: &str,
        Fixity(grouping, level): Fixity,
        arguments: &[Term],
    ) -> Printed {
        let inner = |side| level + u8::from(grouping != side);
        match arguments {
            [] => (format!("({name})"), ATOM),
            [left] => (format!("({} {name})", self.at(left, level + 1)), ATOM),
            [left, right, later @ ..] => {
                let text = format!(
                    "{} {name} {}",
                    self.at(left, inner(Grouping::Left)),
                    self.at(right, inner(Grouping::Right))
                );
                self.applied((text, level), later)
            }
        }
    }

    fn literal(&self, literal: &Data) -> String {
        self.program.datatypes.show_at(literal, &Type::Variable(0), ATOM)
    }

    fn list(&mut self, items: &[Term]) -> String {
        let character = |item: &Term| {
            if let Some(Constant::Literal(c @ Data::Char(_))) = item.head() {
                Some(c.clone())
            } else {
                None
            }
        };
        match items.iter().map(character).collect() {
            Some(text) => self.literal(&Data::List(text)),
            None => format!("[{}]", items.iter().map(|it| self.text(it)).join(", ")),
        }
    }

    /// Brings a variable into scope, with a name that hides no other.
    fn bind(&mut self, hint: &str) -> (Term, String) {
        let mut name = hint.to_owned();
        while self.names.iter().any(|it| *it.1 == name) || self.program.named(&name).is_some() {
            name.push('\'');
        }
        let local = Local(u32::MAX / 4 * 3 + self.names.len() as u32);
        self.names.push((local, name.as_str().into()));
        (Term::variable(local), name)
    }

    fn lambda(&mut self, hint: &str, body: &Term) -> Printed {
        let (variable, name) = self.bind(hint);
        let body = body.opened(&variable);
        let printed = match composed(&body, &variable).as_deref() {
            Some([]) => ("id".into(), ATOM),
            Some(stages) => (stages.iter().map(|it| self.at(it, APPLICATION)).join(" . "), 9),
            None => (format!("\\{name} -> {}", self.text(&body)), 0),
        };
        self.names.pop();
        printed
    }

    fn choice(&mut self, id: ConstructorId, subject: &Term, yes: &Term, no: &Term) -> String {
        let (subject, no, outer) = (self.text(subject), self.text(no), self.names.len());
        if id == ConstructorId::TRUE {
            return format!("if {subject} then {} else {no}", self.text(yes));
        }
        let (mut pattern, mut body) = (Term::constructor(id), yes.clone());
        for _ in &self.program.datatypes[id].fields {
            let field =
                self.bind(if let Form::Lambda(hint, _) = body.form() { &hint.0 } else { "x" }).0;
            pattern = pattern.apply(std::slice::from_ref(&field));
            body = if let Form::Lambda(_, inner) = body.form() {
                inner.opened(&field)
            } else {
                body.apply(&[field])
            };
        }
        let text = format!(
            "case {subject} of {{ {} -> {}; _ -> {no} }}",
            self.text(&pattern),
            self.text(&body)
        );
        self.names.truncate(outer);
        text
    }
}

/// The items of a list that ends in `[]`.
fn items_of(list: &Term) -> Option<Vec<Term>> {
    let (mut items, mut rest) = (Vec::new(), list.clone());
    while let (Some(Constant::Constructor(ConstructorId::CONS)), Ok([head, tail])) =
        (rest.head(), <[_; 2]>::try_from(rest.spine().1))
    {
        items.push(head);
        rest = tail;
    }
    (rest == Term::constructor(ConstructorId::NIL)).then_some(items)
}

/// `f` and `g`, if the term is `f (g variable)` and neither has the variable.
fn composed(term: &Term, variable: &Term) -> Option<Vec<Term>> {
    let (mut stages, mut rest) = (Vec::new(), term);
    while let Form::Apply(function, argument) = rest.form() {
        stages.push(function.clone());
        rest = argument;
    }
    let is_plain = |it: &Term| {
        it.count(&|part| part == variable) == 0
            && !matches!(it.head(), Some(Constant::Match(_) | Constant::Missing(_)))
    };
    (rest == variable && stages.iter().all(is_plain)).then_some(stages)
}
