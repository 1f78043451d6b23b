//! Reading a phrase as a pattern.

use super::expr::{Pattern, Test};
use super::operators::Postfix;
use super::resolver::{MOST_DEPTH, Resolver, too_deep, tuple};
use crate::data::Data;
use crate::mistake::{Checked, Mistake, Span, counted};
use crate::syntax::is_operator;
use crate::syntax::tree::{Form, Name, Phrase, Piece};
use crate::types::ConstructorId;

impl Resolver<'_> {
    /// Its variables stay in scope.
    pub fn pattern(&mut self, phrase: &Phrase) -> Checked<Pattern> {
        Ok(self.patterns(std::slice::from_ref(phrase))?.remove(0))
    }

    pub(super) fn patterns(&mut self, phrases: &[Phrase]) -> Checked<Vec<Pattern>> {
        let mut reader = Reader { first: self.mark(), resolver: self, parts: 0 };
        reader.all(phrases)
    }
}

/// The patterns of one clause.
struct Reader<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    /// Where their variables start in the scope.
    first: usize,
    /// Counting the constructors bounds the depth.
    parts: usize,
}

impl Reader<'_, '_> {
    fn all(&mut self, phrases: &[Phrase]) -> Checked<Vec<Pattern>> {
        phrases.iter().map(|phrase| self.one(phrase)).collect()
    }

    fn one(&mut self, Phrase { span, form }: &Phrase) -> Checked<Pattern> {
        let plain = |test| Pattern { span: *span, names: vec![], test };
        let pattern = match &**form {
            Form::Wildcard => plain(Test::Anything),
            Form::Name(name) if name.is_constructor() => self.named(name, vec![])?,
            Form::Name(name) => self.naming(name, plain(Test::Anything))?,
            Form::As(name, inner) => {
                let inner = self.one(inner)?;
                self.naming(name, inner)?
            }
            Form::Number(number) => plain(Test::Literal(Data::number(number.clone()))),
            Form::Char(c) => plain(Test::Literal(Data::Char(*c))),
            Form::Text(text) => self
                .list(text.chars().map(|c| plain(Test::Literal(Data::Char(c)))).collect(), *span)?,
            Form::List(items) => {
                let items = self.all(items)?;
                self.list(items, *span)?
            }
            Form::Tuple(items) if items.len() == 1 => self.one(&items[0])?,
            Form::Tuple(items) => {
                plain(Test::Constructor(tuple(items.len(), *span)?, self.all(items)?))
            }
            Form::Apply(function, fields) => match &*function.form {
                Form::Name(name) => {
                    let fields = self.all(fields)?;
                    self.named(name, fields)?
                }
                _ => return Err(no_pattern(*span)),
            },
            Form::Infix(pieces) => self.infix(pieces)?,
            _ => return Err(no_pattern(*span)),
        };
        Ok(Pattern { span: *span, ..pattern })
    }

    fn infix(&mut self, pieces: &[Piece]) -> Checked<Pattern> {
        let mut stack: Vec<Pattern> = Vec::new();
        for part in self.resolver.postfix(pieces)? {
            let pattern = match part {
                Postfix::Operand(phrase) => self.one(phrase)?,
                Postfix::Operator(name) => self.named(name, stack.split_off(stack.len() - 2))?,
                Postfix::Negate(span) => match stack.pop().map(|it| it.test) {
                    Some(Test::Literal(Data::Int(number))) => {
                        Pattern { span, ..Pattern::new(Test::Literal(Data::Int(-number))) }
                    }
                    _ => return Err(no_pattern(span)),
                },
            };
            stack.push(pattern);
        }
        Ok(stack.remove(0))
    }

    fn naming(&mut self, name: &Name, mut pattern: Pattern) -> Checked<Pattern> {
        if self.resolver.scope[self.first..].iter().any(|it| it.0 == name.text) {
            let mistake =
                name.span.mistake(format!("`{}` is named twice in these patterns", name.text));
            return Err(mistake
                .advising("Give the second another name, and compare them in a guard with `==`."));
        }
        pattern.names.push((self.resolver.bind(&name.text), name.text.clone()));
        Ok(pattern)
    }

    fn named(&mut self, name: &Name, fields: Vec<Pattern>) -> Checked<Pattern> {
        if !name.is_constructor() {
            let mistake = no_pattern(name.span);
            return Err(if is_operator(&name.text) {
                mistake
            } else {
                mistake.advising("In a clause, a pattern such as `x:xs` needs brackets round it.")
            });
        }
        let program = self.resolver.program;
        let id =
            *program.constructors.get(&name.text).ok_or_else(|| self.resolver.unknown(name))?;
        let count = program.datatypes[id].fields.len();
        if count != fields.len() {
            let cause = format!(
                "`{}` has {}, but this pattern gives it {}",
                name.text,
                counted(count, "field"),
                fields.len()
            );
            return Err(name
                .span
                .mistake(cause)
                .advising("A constructor and its fields go in brackets together."));
        }
        self.constructed(id, fields, name.span)
    }

    fn list(&mut self, items: Vec<Pattern>, span: Span) -> Checked<Pattern> {
        let mut list = self.constructed(ConstructorId::NIL, vec![], span)?;
        for item in items.into_iter().rev() {
            list = self.constructed(ConstructorId::CONS, vec![item, list], span)?;
        }
        Ok(list)
    }

    fn constructed(
        &mut self,
        id: ConstructorId,
        fields: Vec<Pattern>,
        span: Span,
    ) -> Checked<Pattern> {
        self.parts += 1;
        if self.parts > MOST_DEPTH {
            return Err(too_deep(span));
        }
        let span = fields.iter().fold(span, |span, field| span.to(field.span));
        Ok(Pattern { span, names: vec![], test: Test::Constructor(id, fields) })
    }
}

fn no_pattern(span: Span) -> Mistake {
    span.mistake("this cannot be in a pattern")
        .advising("A pattern has only variables, `_`, literals and constructors such as `:`.")
}
