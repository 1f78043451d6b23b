//! What is known so far: the functions that have names, and the facts that a hint can cite.

use std::collections::{BTreeSet, HashMap};

use super::primitive::PRIMITIVES;
use super::term::{Equation, Function};

#[derive(Clone)]
pub struct Theory {
    pub functions: HashMap<String, Function>,
    pub facts: Vec<Fact>,
    /// The latest fact of each name.
    numbers: HashMap<String, usize>,
}

/// A definition's equation has the name `def-` and its own, and so has the law that says what a
/// primitive does.
#[derive(Clone)]
pub struct Fact {
    pub name: String,
    /// One, or one for each name after `for v in`.
    pub equations: Vec<Equation>,
    pub basis: Basis,
}

#[derive(Clone, PartialEq)]
pub enum Basis {
    Definition,
    /// A law, which is only as sure as its test.
    Asserted,
    /// A theorem, with the facts that its steps use.
    Calculated(BTreeSet<usize>),
    Failed,
}

impl Theory {
    pub fn of_primitives() -> Theory {
        let functions = PRIMITIVES.iter().map(|it| (it.1.into(), Function::of(it.0))).collect();
        Theory { functions, facts: vec![], numbers: HashMap::new() }
    }

    pub fn defining(mut self, function: Function, equation: Equation) -> Theory {
        let name = format!("def-{}", function.0.name);
        self.functions.insert(function.0.name.clone(), function);
        self.with(Fact { name, equations: vec![equation], basis: Basis::Definition })
    }

    /// The new fact hides any older one of its name.
    pub fn with(mut self, fact: Fact) -> Theory {
        self.numbers.insert(fact.name.clone(), self.facts.len());
        self.facts.push(fact);
        self
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The facts that are not hidden, with their numbers.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = (usize, &Fact)> {
        self.facts.iter().enumerate().filter(|(at, fact)| self.number(&fact.name) == Some(*at))
    }

    /// These facts and all that lie under them, but not under those numbered below `floor`.
    pub fn beneath(&self, cited: &BTreeSet<usize>, floor: usize) -> BTreeSet<usize> {
        // A fact cites only earlier ones, so one pass from the end finds them all.
        self.facts.iter().enumerate().skip(floor).rfold(cited.clone(), |mut found, (at, fact)| {
            if let (Basis::Calculated(more), true) = (&fact.basis, found.contains(&at)) {
                found.extend(more);
            }
            found
        })
    }
}
