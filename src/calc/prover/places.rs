//! The places in a term where a step can be taken.

use std::sync::Arc;

use pearl_haskell::program::expr::Local;

use crate::kernel::{Constant, Form, Term};

/// The prover's own variables are numbered from these, clear of a goal's and of each other.
pub(super) const UNKNOWNS: u32 = 1 << 30;
const OPENED: u32 = 1 << 31;

/// The variable that stands for a bound one, with so many others round it.
pub(super) fn opened(depth: usize) -> Local {
    Local(OPENED + depth as u32)
}

pub(super) fn is_opened(term: &Term) -> bool {
    matches!(term.form(), Form::Variable(id) if id.0 >= OPENED)
}

/// A function with all the arguments that it has there. The lambdas round it are opened, so it has a
/// variable for each.
pub(super) struct Place {
    pub term: Term,
    /// How many lambdas are round it.
    pub depth: usize,
    /// Whether it is in a branch of an undecided match.
    pub is_in_a_branch: bool,
    path: Option<Arc<Turn>>,
}

/// How a place sits in the term round it.
struct Turn {
    into: Into,
    outer: Option<Arc<Turn>>,
}

enum Into {
    Argument(Term, Vec<Term>, usize),
    Body(Local, Arc<str>),
}

impl Place {
    /// The whole term, with `new` here.
    pub fn filled(&self, new: Term) -> Term {
        let (mut whole, mut path) = (new, &self.path);
        while let Some(turn) = path {
            whole = match &turn.into {
                Into::Argument(head, arguments, at) => {
                    head.apply(&arguments[..*at]).apply(&[whole]).apply(&arguments[at + 1..])
                }
                Into::Body(local, name) => whole.lambda(*local, name),
            };
            path = &turn.outer;
        }
        whole
    }
}

/// The places of a normal term, each before those inside it, from left to right. `depth` lambdas are
/// open already.
pub(super) fn places(term: &Term, depth: usize) -> impl Iterator<Item = Place> + use<> {
    let mut pending = vec![Place { term: term.clone(), depth, is_in_a_branch: false, path: None }];
    std::iter::from_fn(move || {
        let place = pending.pop()?;
        let turn = |into| Some(Arc::new(Turn { into, outer: place.path.clone() }));
        if let Form::Lambda(hint, body) = place.term.form() {
            let (local, depth) = (opened(place.depth), place.depth + 1);
            let path = turn(Into::Body(local, hint.0.clone()));
            pending.push(Place { term: body.opened(&Term::variable(local)), depth, path, ..place });
        }
        let (head, arguments) = place.term.spine();
        for (at, argument) in arguments.iter().enumerate().rev() {
            let is_in_a_branch =
                place.is_in_a_branch || at > 0 && matches!(head.head(), Some(Constant::Match(_)));
            let path = turn(Into::Argument(head.clone(), arguments.clone(), at));
            pending.push(Place {
                term: argument.clone(),
                depth: place.depth,
                is_in_a_branch,
                path,
            });
        }
        Some(place)
    })
}
