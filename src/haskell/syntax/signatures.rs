//! The grammar of types.

use super::parser::Parser;
use super::tokens::Class;
use super::tree::{Name, Signature, TypePhrase};
use crate::mistake::{Checked, Span};

impl Parser<'_> {
    pub(super) fn signature(&mut self) -> Checked<Signature> {
        let first = self.type_phrase()?;
        if !self.eat("=>") {
            return Ok(Signature { context: vec![], body: first });
        }
        let constraints = if first.0.text.starts_with('(') { first.1 } else { vec![first] };
        let mut context = Vec::new();
        for TypePhrase(class, arguments) in constraints {
            match &arguments[..] {
                [TypePhrase(variable, none)] if none.is_empty() => {
                    context.push((class, variable.clone()))
                }
                _ => {
                    return Err(class
                        .span
                        .mistake("a constraint is a class and a variable, as in `Eq a`"));
                }
            }
        }
        Ok(Signature { context, body: self.type_phrase()? })
    }

    pub(super) fn type_phrase(&mut self) -> Checked<TypePhrase> {
        self.nested(|parser| {
            let from = parser.applied_type()?;
            if !parser.sees("->") {
                return Ok(from);
            }
            Ok(TypePhrase(parser.advance(), vec![from, parser.type_phrase()?]))
        })
    }

    pub(super) fn applied_type(&mut self) -> Checked<TypePhrase> {
        let mut applied = self.type_atom()?;
        applied.1.extend(self.type_atoms()?);
        Ok(applied)
    }

    pub(super) fn type_atoms(&mut self) -> Checked<Vec<TypePhrase>> {
        let mut atoms = Vec::new();
        while self.sees_a(Class::Variable)
            || self.sees_a(Class::Constructor)
            || self.sees("(")
            || self.sees("[")
        {
            atoms.push(self.type_atom()?);
        }
        Ok(atoms)
    }

    fn type_atom(&mut self) -> Checked<TypePhrase> {
        let named = |text: &str, span: Span| Name { text: text.into(), span };
        if self.eat("[") {
            let (opening, item) = (self.last, self.type_phrase()?);
            self.close(opening, "]")?;
            return Ok(TypePhrase(named("[]", opening), vec![item]));
        }
        if self.eat("(") {
            let opening = self.last;
            let mut items =
                if self.sees(")") { vec![] } else { self.separated(",", Parser::type_phrase)? };
            self.close(opening, ")")?;
            let name = format!("({})", vec![""; items.len()].join(","));
            return Ok(if items.len() == 1 {
                items.remove(0)
            } else {
                TypePhrase(named(&name, opening), items)
            });
        }
        let class = if self.sees_a(Class::Variable) { Class::Variable } else { Class::Constructor };
        Ok(TypePhrase(self.name(class, "a type")?, vec![]))
    }
}
