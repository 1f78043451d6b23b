//! The grammar of expressions.

use num_bigint::BigInt;

use super::parser::Parser;
use super::tokens::Class;
use super::tree::{Form, Name, Phrase, Piece, Qualifier};
use crate::mistake::{Checked, Span};

/// Reading a number takes time that grows with the square of this.
const MOST_DIGITS: usize = 100_000;

impl Parser<'_> {
    /// The longest expression that the tokens start with.
    pub fn expression(&mut self) -> Checked<Phrase> {
        self.nested(|parser| {
            let phrase = parser.infix()?;
            if !parser.eat("::") {
                return Ok(phrase);
            }
            let (start, signature) = (phrase.span, parser.signature()?);
            Ok(parser.since(start, Form::Typed(phrase, signature)))
        })
    }

    fn since(&self, start: Span, form: Form) -> Phrase {
        Phrase { span: start.to(self.last), form: Box::new(form) }
    }

    /// Operands with operators between them. It stops before the operator of a section.
    pub(super) fn infix(&mut self) -> Checked<Phrase> {
        let mut pieces = Vec::new();
        loop {
            if self.eat("-") {
                pieces.push(Piece::Minus(self.last));
            }
            pieces.push(Piece::Operand(self.operand()?));
            let mut ahead = self.clone();
            match ahead.operator()? {
                Some(operator) if !ahead.sees(")") => pieces.push(Piece::Operator(operator)),
                _ => return Ok(joined(pieces)),
            }
            *self = ahead;
        }
    }

    pub(super) fn operator(&mut self) -> Checked<Option<Name>> {
        if self.sees_a(Class::Operator) {
            return Ok(Some(self.advance()));
        }
        if !self.eat("`") {
            return Ok(None);
        }
        let class =
            if self.sees_a(Class::Constructor) { Class::Constructor } else { Class::Variable };
        let start = self.last;
        let name = self.name(class, "a name between the backticks")?;
        self.expect("`")?;
        Ok(Some(Name { span: start.to(self.last), ..name }))
    }

    fn operand(&mut self) -> Checked<Phrase> {
        let start = self.peek().map_or(self.last, |token| token.span);
        let form = if self.eat("\\") {
            let patterns = self.atoms()?;
            self.expect("->")?;
            Form::Lambda(patterns, self.expression()?)
        } else if self.eat("let") {
            let declarations = self.local_declarations()?;
            self.expect("in")?;
            Form::Let(declarations, self.expression()?)
        } else if self.eat("if") {
            self.conditional()?
        } else if self.eat("case") {
            self.case()?
        } else if self.eat("do") {
            return Err(start.outside("`do`"));
        } else {
            let mut atoms = self.atoms()?;
            let function = atoms.remove(0);
            if atoms.is_empty() {
                return Ok(function);
            }
            Form::Apply(function, atoms)
        };
        Ok(self.since(start, form))
    }

    fn conditional(&mut self) -> Checked<Form> {
        let test = self.expression()?;
        self.expect("then")?;
        let yes = self.expression()?;
        self.expect("else").map_err(|it| it.advising("Every `if` needs an `else`."))?;
        Ok(Form::If([test, yes, self.expression()?]))
    }

    fn case(&mut self) -> Checked<Form> {
        let (subject, mut clauses) = (self.expression()?, Vec::new());
        self.expect("of")?;
        self.block(&mut |parser| {
            let pattern = parser.infix()?;
            clauses.push(parser.clause(vec![pattern], "->")?);
            Ok(())
        })?;
        if clauses.is_empty() {
            return Err(self.unexpected("a pattern"));
        }
        Ok(Form::Case(subject, clauses))
    }

    fn atoms(&mut self) -> Checked<Vec<Phrase>> {
        let mut atoms = vec![self.atom()?];
        while self.peek().is_some_and(|token| match token.class {
            Class::Reserved => ["(", "[", "_"].contains(&token.text),
            _ => token.class != Class::Operator,
        }) {
            atoms.push(self.atom()?);
        }
        Ok(atoms)
    }

    fn atom(&mut self) -> Checked<Phrase> {
        let Some(token) = self.peek() else { return Err(self.unexpected("an expression")) };
        let is_literal_or_name =
            !matches!(token.class, Class::Reserved | Class::Operator | Class::Stray(_));
        if !is_literal_or_name && !["(", "[", "_"].contains(&token.text) {
            return Err(self.unexpected("an expression"));
        }
        let name = self.advance();
        let form = match &token.class {
            Class::Variable if self.eat("@") => Form::As(name, self.nested(Parser::atom)?),
            Class::Constructor if self.sees("{") => return Err(token.span.outside("a record")),
            Class::Variable | Class::Constructor => Form::Name(name),
            Class::Number => Form::Number(number(&name)?),
            Class::Fraction => return Err(token.span.outside("a number with a fraction")),
            Class::Char(value) => Form::Char(*value),
            Class::Text(value) => Form::Text(value.clone()),
            _ if token.text == "(" => self.in_round_brackets()?,
            _ if token.text == "[" => self.in_square_brackets()?,
            _ => Form::Wildcard,
        };
        Ok(self.since(token.span, form))
    }

    fn in_round_brackets(&mut self) -> Checked<Form> {
        let (opening, mut ahead) = (self.last, self.clone());
        let form = match ahead.operator()? {
            Some(operator) if ahead.sees(")") || &*operator.text != "-" => {
                *self = ahead;
                if self.sees(")") {
                    Form::Name(operator)
                } else {
                    Form::RightSection(operator, self.expression()?)
                }
            }
            _ if self.sees(")") => Form::Tuple(vec![]),
            _ if self.sees(",") => {
                let commas = self.separated(",", |_| Ok(""))?.join(",");
                Form::Name(Name { text: format!("({commas})").into(), span: opening.to(self.last) })
            }
            _ => {
                let mut items = self.separated(",", Parser::expression)?;
                match if items.len() == 1 { self.operator()? } else { None } {
                    Some(operator) => Form::LeftSection(items.remove(0), operator),
                    None => Form::Tuple(items),
                }
            }
        };
        self.close(opening, ")")?;
        Ok(form)
    }

    fn in_square_brackets(&mut self) -> Checked<Form> {
        let opening = self.last;
        let mut items =
            if self.sees("]") { vec![] } else { self.separated(",", Parser::expression)? };
        let form = if items.len() == 1 && self.eat("|") {
            Form::Comprehension(items.remove(0), self.separated(",", Parser::qualifier)?)
        } else if matches!(items.len(), 1 | 2) && self.eat("..") {
            let last = if self.sees("]") { None } else { Some(self.expression()?) };
            Form::Range(items.remove(0), items.pop(), last)
        } else {
            Form::List(items)
        };
        self.close(opening, "]")?;
        Ok(form)
    }

    pub(super) fn qualifier(&mut self) -> Checked<Qualifier> {
        let start = self.peek().map_or(self.last, |token| token.span);
        if self.eat("let") {
            let declarations = self.local_declarations()?;
            if !self.eat("in") {
                return Ok(Qualifier::Let(declarations));
            }
            let form = Form::Let(declarations, self.expression()?);
            return Ok(Qualifier::Test(self.since(start, form)));
        }
        let phrase = self.nested(Parser::infix)?;
        Ok(if self.eat("<-") {
            Qualifier::From(phrase, self.expression()?)
        } else {
            Qualifier::Test(phrase)
        })
    }
}

/// The phrase of one or more pieces.
pub(super) fn joined(mut pieces: Vec<Piece>) -> Phrase {
    let span = |piece: &Piece| match piece {
        Piece::Operand(Phrase { span, .. })
        | Piece::Operator(Name { span, .. })
        | Piece::Minus(span) => *span,
    };
    let span = span(&pieces[0]).to(span(&pieces[pieces.len() - 1]));
    match pieces.pop() {
        Some(Piece::Operand(only)) if pieces.is_empty() => only,
        last => {
            pieces.extend(last);
            Phrase { span, form: Box::new(Form::Infix(pieces)) }
        }
    }
}

fn number(Name { text, span }: &Name) -> Checked<BigInt> {
    let (digits, radix) = text.strip_prefix("0x").map_or((&**text, 10), |digits| (digits, 16));
    let value =
        (digits.len() <= MOST_DIGITS).then(|| BigInt::parse_bytes(digits.as_bytes(), radix));
    value.flatten().ok_or_else(|| span.mistake(format!("a number may have {MOST_DIGITS} digits")))
}
