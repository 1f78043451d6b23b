//! What a file holds: definitions, laws and theorems.

use super::infer::Signature;
use super::mistake::Span;
use super::term::{Equation, Function};
use super::theory::{Basis, Fact};

pub enum Item {
    Definition(Function, Equation),
    Claim(Claim),
}

/// A law or a theorem.
pub struct Claim {
    pub name: String,
    pub span: Span,
    /// As it was written, tidied.
    pub statement: String,
    /// Each step of a theorem, likewise.
    pub steps: Vec<String>,
    /// One, or one for each name after `for v in`.
    pub instances: Vec<Instance>,
}

#[derive(Clone)]
pub struct Instance {
    /// What the `v` of `for v in` stands for here.
    pub alias: Option<(char, Function)>,
    pub equation: Equation,
    pub signature: Signature,
    /// None for a law.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The line above, the sign, and the line below.
    pub equation: Equation,
    pub hints: Vec<(Hint, Span)>,
    /// The sign and the braces.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    Law(String),
    Definition(String),
    Stable(String),
    Question,
}

impl Claim {
    pub fn fact(&self, basis: Basis) -> Fact {
        let equations = self.instances.iter().map(|it| it.equation.clone()).collect();
        Fact { name: self.name.clone(), equations, basis }
    }
}

impl Hint {
    /// The name of the fact that it cites.
    pub fn name(&self) -> Option<String> {
        match self {
            Hint::Question => None,
            Hint::Definition(name) => Some(format!("def-{name}")),
            Hint::Law(name) | Hint::Stable(name) => Some(name.clone()),
        }
    }
}
