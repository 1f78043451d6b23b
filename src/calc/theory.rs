//! What is known at some point of a text: its definitions, and the laws and theorems above.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use pearl_check::runner::Evidence;
use pearl_haskell::program::Program;
use pearl_haskell::program::expr::Global;

use crate::claims::Claim;
use crate::kernel::{Kernel, Rule};

#[derive(Clone)]
pub struct Theory {
    pub program: Program,
    pub facts: Vec<Arc<Fact>>,
    rules: Vec<Rule>,
}

/// A law or a theorem.
pub struct Fact {
    pub name: String,
    /// One for each instance, or none if it failed or the kernel cannot state it.
    pub rules: Range<usize>,
    /// That of a built-in theorem is found when it is first asked for.
    pub basis: OnceLock<Basis>,
    /// Where a tested law says less than the kernel takes it to. Whatever rests on it gets these notices.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Basis {
    Law(Evidence),
    Theorem(Support),
    Failed,
}

/// What a proof uses directly.
#[derive(Clone, Debug, Default)]
pub struct Support {
    pub facts: BTreeSet<usize>,
    pub definitions: BTreeSet<Global>,
}

impl Theory {
    pub fn of(program: Program) -> Theory {
        Theory { program, facts: vec![], rules: vec![] }
    }

    /// The same facts, about a program that has more definitions.
    pub fn about(&self, program: Program) -> Theory {
        Theory { program, facts: self.facts.clone(), rules: self.rules.clone() }
    }

    /// One that knows only the first `visible` facts.
    pub fn kernel(&self, visible: usize) -> Kernel<'_> {
        let end = self.facts.get(visible).map_or(self.rules.len(), |it| it.rules.start);
        Kernel::new(&self.program, &self.rules[..end])
    }

    pub fn add(
        &mut self,
        name: &str,
        rules: Vec<Rule>,
        basis: Option<Basis>,
        caveats: Vec<String>,
    ) {
        let range = self.rules.len()..self.rules.len() + rules.len();
        self.rules.extend(rules);
        self.facts.push(Arc::new(Fact {
            name: name.into(),
            rules: range,
            basis: basis.map(OnceLock::from).unwrap_or_default(),
            caveats,
        }));
    }

    /// The last of the first `visible` facts that has this name.
    pub fn number(&self, name: &str, visible: usize) -> Option<usize> {
        self.facts[..visible].iter().rposition(|it| it.name == name)
    }

    /// The fact that a rule is an instance of.
    pub fn owner(&self, rule: usize) -> usize {
        self.facts.partition_point(|it| it.rules.end <= rule)
    }

    pub fn rules_of(&self, claim: &Claim) -> Vec<Rule> {
        let kernel = self.kernel(0);
        claim
            .instances
            .iter()
            .map(|it| it.equation.rule(&kernel))
            .collect::<Result<_, _>>()
            .unwrap_or_default()
    }
}
