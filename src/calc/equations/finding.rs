//! What checking says of one law or theorem.

use std::collections::BTreeSet;

use super::built_in::theory;
use crate::draw::Figure;
use crate::item::Item;
use crate::parse::item;
use crate::term::Equation;
use crate::theory::{Basis, Theory};
use crate::tokens::items;

/// How a law or a theorem came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A law that no case refuted.
    Tested,
    /// A theorem whose every step follows.
    Calculated,
    /// A case refutes it, or one of its steps.
    False,
    /// A step does not follow from its hint, or no case could be run.
    Unjustified,
    /// It has a fault of syntax, name or type.
    Unreadable,
}

/// What [`check_equations`](super::check_equations) found out about one law or theorem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its name. An equation with none is its own.
    pub name: String,
    /// Its equation, tidied.
    pub statement: String,
    /// How it came out.
    pub standing: Standing,
    /// The cases that its statement was tried on.
    pub cases: usize,
    /// How many of them told.
    pub told: usize,
    /// The line of the first bad step, from 1.
    pub line: Option<usize>,
    /// What is wrong, as `LINE:COLUMN: cause`, with the line and a caret under it.
    pub message: Option<String>,
    /// A shrunk case that refutes it or its bad step, drawn.
    pub counterexample: Option<String>,
    /// The laws under it that are known by running them, whether built in or not.
    pub rests_on: Vec<String>,
    /// The laws under it that the text itself asserts.
    pub assumes: Vec<String>,
    /// The built-in laws and theorems that it cites, itself or through the text's other theorems.
    pub cites: Vec<String>,
    pub(super) equations: Vec<Equation>,
    #[doc(hidden)]
    pub witness: Option<Witness>,
}

/// A counterexample in parts, for those who can draw more than text.
#[derive(Clone, Debug)]
pub struct Witness {
    pub inputs: Vec<Exhibit>,
    pub sides: [Exhibit; 2],
    /// Where the sides differ.
    pub contrast: String,
}

#[derive(Clone, Debug)]
pub struct Exhibit {
    pub name: String,
    pub text: String,
    pub figure: Option<Figure>,
}

impl Finding {
    /// Whether it is [tested](Standing::Tested) or [calculated](Standing::Calculated).
    pub fn ok(&self) -> bool {
        matches!(self.standing, Standing::Tested | Standing::Calculated)
    }

    /// Whether it says just what `statement` does, with every name meaning the built-in function.
    pub fn states(&self, statement: &str) -> bool {
        let text = format!(
            "law wanted {}{statement}",
            if statement.starts_with("for ") { "" } else { ": " }
        );
        let Ok(Item::Claim(wanted)) = item(&items(&text).concat(), theory()) else { return false };
        wanted
            .fact(Basis::Asserted)
            .equations
            .iter()
            .map(Equation::normal)
            .eq(self.equations.iter().map(Equation::normal))
    }

    pub(super) fn blank(name: &str) -> Finding {
        Finding {
            name: name.into(),
            statement: String::new(),
            standing: Standing::Unreadable,
            cases: 0,
            told: 0,
            line: None,
            message: None,
            counterexample: None,
            rests_on: vec![],
            assumes: vec![],
            cites: vec![],
            equations: vec![],
            witness: None,
        }
    }

    pub(super) fn resting_on(self, cited: &BTreeSet<usize>, known: &Theory) -> Finding {
        let built_in = theory().facts.len();
        let names = |numbers: BTreeSet<usize>, wanted: &dyn Fn(usize, &Basis) -> bool| {
            let numbers = numbers.into_iter().filter(|&at| wanted(at, &known.facts[at].basis));
            numbers.map(|at| known.facts[at].name.clone()).collect()
        };
        Finding {
            standing: Standing::Calculated,
            rests_on: names(known.beneath(cited, 0), &|_, basis| *basis == Basis::Asserted),
            assumes: names(known.beneath(cited, 0), &|at, basis| {
                at >= built_in && *basis == Basis::Asserted
            }),
            cites: names(known.beneath(cited, built_in), &|at, _| at < built_in),
            ..self
        }
    }
}
