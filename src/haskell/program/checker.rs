//! The state of type checking, and its messages.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::Program;
use super::expr::{Global, Local};
use crate::mistake::{Checked, Mistake, Span};
use crate::types::{Clash, Scheme, Type, Unifier};

pub struct Checker<'a> {
    pub(super) program: &'a Program,
    pub(super) source: &'a str,
    pub unifier: Unifier<'a>,
    pub(super) locals: HashMap<Local, Scheme>,
    /// The types of the definitions that are being added.
    pub(super) added: HashMap<Global, Scheme>,
    /// Each use of an overloaded primitive, and its type there.
    pub(super) overloads: Vec<(Arc<OnceLock<Type>>, Type)>,
}

/// The first half of a message, from the type that was wanted.
pub type Demand<'a> = &'a dyn Fn(&str) -> String;

impl<'a> Checker<'a> {
    pub fn new(program: &'a Program, source: &'a str) -> Checker<'a> {
        let mut unifier = Unifier::new(&program.datatypes);
        unifier.level = 1;
        Checker {
            program,
            source,
            unifier,
            locals: HashMap::new(),
            added: HashMap::new(),
            overloads: vec![],
        }
    }

    /// Gives a variable one type.
    pub fn declare(&mut self, local: Local, it: Type) {
        self.locals.insert(local, Scheme { classes: vec![], body: it });
    }

    /// A type that is finished, for all values of its unknowns.
    pub fn scheme(&mut self, it: &Type, span: Span) -> Checked<Scheme> {
        let level = std::mem::take(&mut self.unifier.level);
        let scheme = self.unifier.generalised(it);
        self.unifier.level = level;
        scheme.map_err(|_| too_large(span))
    }

    /// Tells each overloaded primitive its type. Call it when nothing more will be learnt.
    pub fn finish(&mut self) {
        for (slot, it) in std::mem::take(&mut self.overloads) {
            slot.get_or_init(|| self.unifier.resolved(&it).unwrap_or(it));
        }
    }

    /// Makes the type of what stands at `span` the one that is wanted there.
    pub fn agree(
        &mut self,
        span: Span,
        (found, wanted): (&Type, &Type),
        demand: Demand,
    ) -> Checked<()> {
        self.agree_as(span, "is", (found, wanted), demand)
    }

    pub(super) fn agree_as(
        &mut self,
        span: Span,
        verb: &str,
        (found, wanted): (&Type, &Type),
        demand: Demand,
    ) -> Checked<()> {
        let Err(clash) = self.unifier.unify(found, wanted) else { return Ok(()) };
        let lacking = if let Clash::NoInstance(_, it) = &clash { it } else { found };
        let [wanted_text, found_text, lacking_text] = self.unifier.shown([wanted, found, lacking]);
        let quoted = span.quoted(self.source);
        let mistake =
            span.mistake(format!("{}, but {quoted} {verb} {found_text}", demand(&wanted_text)));
        Err(match clash {
            Clash::TooLarge => too_large(span),
            Clash::Circular => mistake.advising(
                "No type can hold itself. Is an item mixed up with a list, or `:` with `++`?",
            ),
            Clash::Different if wanted_text == found_text => mistake.advising(
                "These are two types of one name. One was declared again after the other.",
            ),
            Clash::Different => match self.advice(found, wanted) {
                Some(advice) => mistake.advising(advice),
                None => mistake,
            },
            Clash::NoInstance(class, it) => {
                let mistake = span.mistake(format!(
                    "{quoted} must be in the class {class} here, and {lacking_text} is not"
                ));
                mistake.advising(&match it.arrow() {
                    _ if self.unifier.is_rigid(&it) => {
                        format!("Add `{class} {lacking_text} =>` to the signature.")
                    }
                    Some(_) => {
                        "A function cannot be compared or shown. Is an argument missing?".into()
                    }
                    None if it.item().is_some() => format!("No list is in {class}."),
                    None if class == "Read" => "`read` gives only numbers here.".into(),
                    None => format!("Add `deriving {class}` to its `data`."),
                })
            }
        })
    }

    fn advice(&self, found: &Type, wanted: &Type) -> Option<&'static str> {
        let [found, wanted] = [found, wanted].map(|it| self.unifier.head(it));
        let holds =
            |list: &Type, item: &Type| list.item().is_some_and(|it| self.unifier.head(it) == *item);
        Some(match (found.arrow(), wanted.arrow()) {
            _ if holds(&wanted, &found) => {
                "One item is not a list. Put it in square brackets, or use `:`."
            }
            _ if holds(&found, &wanted) => {
                "A list is not one item. Is `map`, `head` or `++` what you meant?"
            }
            _ if self.unifier.is_rigid(&found) || self.unifier.is_rigid(&wanted) => {
                "A variable in a signature stands for every type. Name the type, or add `Num` for a number."
            }
            (Some(_), None) => "Is an argument missing, or a pair of brackets?",
            (None, Some(_)) => {
                "A function is wanted here. To apply one to a value, write `f (g x)` or `(f . g) x`."
            }
            _ => return None,
        })
    }
}

pub(super) fn too_large(span: Span) -> Mistake {
    span.mistake("the type of this is too large")
}
