//! Grouping a row of operands and operators by their fixities.

use super::expr::{Expr, Kind};
use super::resolver::{MOST_DEPTH, Resolver, shallow, too_deep};
use crate::data::Data;
use crate::mistake::{Checked, Span};
use crate::syntax::tree::{Fixity, Grouping, Name, Phrase, Piece};

/// A part of the row, in the order of a stack machine.
pub(super) enum Postfix<'a> {
    Operand(&'a Phrase),
    Operator(&'a Name),
    Negate(Span),
}

const MINUS: Fixity = Fixity(Grouping::Left, 6);

impl Resolver<'_> {
    pub(super) fn infix(&mut self, pieces: &[Piece]) -> Checked<Expr> {
        let mut stack: Vec<Expr> = Vec::new();
        for part in self.postfix(pieces)? {
            let expr = match part {
                Postfix::Operand(phrase) => self.phrase(phrase)?,
                Postfix::Operator(name) => {
                    self.name(name)?.applied_to(stack.split_off(stack.len() - 2))
                }
                Postfix::Negate(span) => self.negated(span, stack.remove(stack.len() - 1)),
            };
            stack.push(expr);
        }
        // Checking each row keeps a tree of rows from growing too deep to drop.
        shallow(stack.remove(0))
    }

    fn negated(&self, minus: Span, operand: Expr) -> Expr {
        match *operand.kind {
            Kind::Literal(Data::Int(number)) => {
                Expr::at(minus.to(operand.span), Kind::Literal(Data::Int(-number)))
            }
            _ => self
                .built_in("-", minus)
                .applied_to(vec![Expr::at(minus, Kind::Literal(Data::Int(0))), operand]),
        }
    }

    /// Dijkstra's shunting yard.
    pub(super) fn postfix<'p>(&self, pieces: &'p [Piece]) -> Checked<Vec<Postfix<'p>>> {
        let (mut output, mut waiting) = (Vec::new(), Vec::<(Postfix, Fixity)>::new());
        for (at, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Operand(phrase) if at > 2 * MOST_DEPTH => return Err(too_deep(phrase.span)),
                Piece::Operand(phrase) => output.push(Postfix::Operand(phrase)),
                Piece::Minus(span)
                    if waiting.last().is_some_and(|(_, before)| before.1 >= MINUS.1) =>
                {
                    return Err(
                        span.mistake("a negative number needs brackets here, as in `2 * (-1)`")
                    );
                }
                Piece::Minus(span) => waiting.push((Postfix::Negate(*span), MINUS)),
                Piece::Operator(name) => {
                    let fixity = self.fixity(name);
                    while let Some((_, before)) = waiting.last()
                        && binds_first(*before, fixity, name)?
                    {
                        output.extend(waiting.pop().map(|it| it.0));
                    }
                    waiting.push((Postfix::Operator(name), fixity));
                }
            }
        }
        output.extend(waiting.into_iter().rev().map(|it| it.0));
        Ok(output)
    }

    fn fixity(&self, Name { text, .. }: &Name) -> Fixity {
        let program = self.program;
        if self.meaning(text).is_some() || self.added.contains_key(text) {
            return self.fixities.get(text).copied().unwrap_or_default();
        }
        let of_constructor =
            || program.constructors.get(text).map(|&id| program.datatypes[id].fixity);
        program
            .named(text)
            .map(|global| program[global].fixity)
            .or_else(of_constructor)
            .unwrap_or_default()
    }
}

/// Whether an operator takes the operand on its right before the next one, `name`, can.
fn binds_first(before: Fixity, after: Fixity, name: &Name) -> Checked<bool> {
    if before.1 != after.1 {
        return Ok(before.1 > after.1);
    }
    if before.0 != after.0 || after.0 == Grouping::Neither {
        let cause = format!(
            "`{}` binds as tightly as the operator before it, so brackets must say which is first",
            name.text
        );
        return Err(name.span.mistake(cause));
    }
    Ok(after.0 == Grouping::Left)
}
