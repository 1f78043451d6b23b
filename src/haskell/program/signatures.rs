//! Looking up the names in a type.

use std::sync::Arc;

use super::expr::Signature;
use super::{Program, TypeName};
use crate::mistake::{Checked, Mistake, counted, nearest};
use crate::syntax::tree::{self, Name, TypePhrase};
use crate::types::{Classes, Scheme, Type, TypeId};

const MOST_PARTS: usize = 500;

const OUTSIDE: [&str; 7] = ["IO", "Float", "Double", "Rational", "FilePath", "Word", "ShowS"];

/// What each variable of a type stands for.
pub(super) type Variables<'a> = &'a mut dyn FnMut(&Name, Vec<Type>) -> Checked<Type>;

impl Program {
    pub(super) fn signature(
        &self,
        tree::Signature { context, body }: &tree::Signature,
    ) -> Checked<Signature> {
        let (mut names, mut classes) = (Vec::<Arc<str>>::new(), Vec::new());
        let body = self.type_of_phrase(body, &mut |variable, mut arguments| {
            let mut own = Classes::default();
            for (class, _) in context.iter().filter(|it| it.1.text == variable.text) {
                match &*class.text {
                    "Num" | "Integral" | "Real" => return Ok(Type::plain(TypeId::INT)),
                    "Foldable" if arguments.len() == 1 => {
                        return Ok(Type::list(arguments.remove(0)));
                    }
                    name => {
                        own = own.and(Classes::named(name).ok_or_else(|| unknown_class(class))?)
                    }
                }
            }
            if !arguments.is_empty() {
                return Err(variable.span.outside("a type variable with an argument"));
            }
            if !names.contains(&variable.text) {
                names.push(variable.text.clone());
                classes.push(own);
            }
            Ok(Type::Variable(
                names.iter().take_while(|&name| *name != variable.text).count() as u32
            ))
        })?;
        Ok(Signature { scheme: Scheme { classes, body }, names })
    }

    pub(super) fn type_of_phrase(
        &self,
        TypePhrase(name, phrases): &TypePhrase,
        variables: Variables,
    ) -> Checked<Type> {
        let arguments: Vec<_> =
            phrases.iter().map(|it| self.type_of_phrase(it, variables)).collect::<Checked<_>>()?;
        if name.text.starts_with(|c: char| c.is_lowercase() || c == '_') {
            return variables(name, arguments);
        }
        let TypeName(count, body) =
            self.types.get(&name.text).ok_or_else(|| self.unknown_type(name))?;
        if *count != arguments.len() {
            let (wanted, given) = (counted(*count, "argument"), arguments.len());
            return Err(name.span.mistake(format!(
                "the type `{}` takes {wanted}, but has {given} here",
                name.text
            )));
        }
        let whole = body.with(&arguments);
        if whole.size(MOST_PARTS) > MOST_PARTS {
            return Err(name.span.mistake("this type is too large"));
        }
        Ok(whole)
    }

    fn unknown_type(&self, Name { text, span }: &Name) -> Mistake {
        if OUTSIDE.contains(&&**text) || self.missing_module.is_some() {
            return span.outside(&format!("the type `{text}`"));
        }
        let guess = nearest(text, &mut self.types.keys().map(|it| &**it));
        span.mistake(format!("no type is called `{text}`{guess}"))
    }
}

fn unknown_class(class: &Name) -> Mistake {
    class.span.outside(&format!("the class `{}`", class.text))
}
