//! The built-in laws and theorems, which every other text may cite.

use std::sync::LazyLock;

use pearl_check::runner::Evidence;
use pearl_derivation::texts;
use pearl_haskell::program::library;
use pearl_haskell::syntax::tokens;

use crate::claims::items::items;
use crate::claims::{Claim, claim};
use crate::kernel::Uses;
use crate::prover::prove;
use crate::testing::{Plan, every_case};
use crate::theory::{Basis, Support, Theory};

/// The files of `src/derivation/laws`. Each sees those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum File {
    Lists,
    Matrices,
    Derivation,
    Pruning,
    Search,
}

const FILES: [(File, &str); 5] = [
    (File::Lists, texts::LISTS),
    (File::Matrices, texts::MATRICES),
    (File::Derivation, texts::DERIVATION),
    (File::Pruning, texts::PRUNING),
    (File::Search, texts::SEARCH),
];

/// The laws that `src/derivation/lean` proves. The test in `lean.rs` has Lean check each against its text.
pub(crate) const PROVED_IN_LEAN: [&str; 10] = [
    "prune-row",
    "cols-involution",
    "boxs-involution",
    "expand-cols",
    "expand-boxs",
    "stable-ends",
    "expand1",
    "blocked",
    "prune-keeps",
    "search-naive",
];

/// A built-in law or theorem. Its place in the list is its number as a fact.
pub struct Entry {
    pub(crate) file: File,
    pub(crate) source: &'static str,
    pub(crate) claim: Claim,
    /// As its file has it.
    pub text: &'static str,
}

/// The files are only read here. A proof is checked when something first rests on it.
static BUILT_IN: LazyLock<(Theory, Vec<Entry>)> = LazyLock::new(|| {
    let (mut theory, mut entries) = (Theory::of(library().clone()), Vec::new());
    for (file, source) in FILES {
        for item in items(&tokens(source), source) {
            let claim =
                claim(item, source, library()).unwrap_or_else(|it| panic!("{}", it.told(source)));
            theory.add(&claim.name, theory.rules_of(&claim), None, vec![]);
            entries.push(Entry {
                file,
                source,
                claim,
                text: &source[item[0].span.start..item[item.len() - 1].span.end],
            });
        }
    }
    (theory, entries)
});

pub(crate) fn theory() -> &'static Theory {
    &BUILT_IN.0
}

pub fn entries() -> &'static [Entry] {
    &BUILT_IN.1
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.claim.name
    }

    pub fn is_a_theorem(&self) -> bool {
        self.claim.script.is_some()
    }
}

/// What a built-in theorem's proof uses, or what is wrong with it.
pub(crate) fn support(number: usize) -> Result<Support, String> {
    let Entry { claim, source, .. } = &entries()[number];
    let mut support = Support::default();
    for instance in &claim.instances {
        let proved = prove(theory(), number, (claim, instance), source)
            .map_err(|it| it.mistake.told(source))?;
        if let Some((span, _)) = proved.worded.first() {
            return Err(span.mistake("a built-in proof must name its laws").told(source));
        }
        support.add(&proved.uses, theory(), number);
    }
    Ok(support)
}

impl Support {
    pub(crate) fn add(&mut self, uses: &Uses, theory: &Theory, visible: usize) {
        self.facts.extend(uses.rules.iter().map(|&rule| theory.owner(rule)));
        self.definitions.extend(&uses.definitions);
        if uses.has_stable_prune {
            self.facts.extend(self::theory().number("stable-ends", visible.min(entries().len())));
        }
    }
}

impl Theory {
    pub(crate) fn basis(&self, number: usize) -> &Basis {
        self.facts[number].basis.get_or_init(|| {
            let claim = &entries()[number].claim;
            if claim.script.is_some() {
                return support(number).map_or(Basis::Failed, Basis::Theorem);
            }
            if PROVED_IN_LEAN.contains(&claim.name.as_str()) {
                return Basis::Law(Evidence::Proved("in Lean"));
            }
            let scope =
                every_case(&Plan::new(&claim.instances[0].equation, library())).map(|it| it.0);
            Basis::Law(scope.map_or(Evidence::Tested, Evidence::Exhaustive))
        })
    }

    /// These facts and all that they rest on. Those below `floor` are not opened.
    pub(crate) fn beneath(&self, support: &Support, floor: usize) -> Support {
        let (mut all, mut pending) = (
            Support { facts: Default::default(), ..support.clone() },
            Vec::from_iter(support.facts.clone()),
        );
        while let Some(number) = pending.pop() {
            if let (true, Basis::Theorem(inner)) =
                (all.facts.insert(number) && number >= floor, self.basis(number))
            {
                pending.extend(&inner.facts);
                all.definitions.extend(&inner.definitions);
            }
        }
        all
    }

    /// The laws at the bottom that are not proved, and how well all that rests on them is known.
    pub(crate) fn leaves(&self, support: &Support) -> (Vec<usize>, Evidence) {
        let laws = self
            .beneath(support, 0)
            .facts
            .into_iter()
            .filter(|&it| !matches!(self.basis(it), Basis::Theorem(_)));
        let (in_lean, unproved): (Vec<_>, Vec<_>) =
            laws.partition(|&it| matches!(self.basis(it), Basis::Law(Evidence::Proved(_))));
        let evidence = match (&unproved[..], &in_lean[..]) {
            ([], []) => Evidence::Proved("by equations and induction"),
            ([], _) => {
                Evidence::Proved("by equations and induction, from laws that are proved in Lean")
            }
            _ => Evidence::Calculated,
        };
        (unproved, evidence)
    }

    pub(crate) fn names(&self, numbers: impl IntoIterator<Item = usize>) -> Vec<String> {
        numbers.into_iter().map(|at| self.facts[at].name.clone()).collect()
    }
}
