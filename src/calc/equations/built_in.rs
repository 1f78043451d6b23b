//! Reading the built-in files, which every other text may cite.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use pearl_derivation::texts;

use crate::item::{Claim, Item};
use crate::parse::item;
use crate::theory::{Basis, Theory};
use crate::tokens::items;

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

/// A built-in law or theorem.
pub(super) struct Entry {
    pub file: File,
    pub source: &'static str,
    pub claim: Claim,
    /// What a theorem may cite, and what its hints do.
    pub above: Option<(Theory, BTreeSet<usize>)>,
}

/// The files are only read here. Their laws are tested and their steps checked by `pearl laws`.
static BUILT_IN: LazyLock<(Theory, Vec<Entry>)> = LazyLock::new(|| {
    let all = FILES
        .iter()
        .flat_map(|&(file, source)| items(source).into_iter().map(move |it| (file, source, it)));
    all.fold((Theory::of_primitives(), vec![]), |(theory, mut entries), (file, source, tokens)| {
        let claim = match item(&tokens, &theory).unwrap_or_else(|it| panic!("{}", it.told(source)))
        {
            Item::Definition(function, equation) => {
                return (theory.defining(function, equation), entries);
            }
            Item::Claim(claim) => claim,
        };
        let hints = claim.instances[0].steps.iter().flat_map(|step| &step.hints);
        let cited: BTreeSet<_> =
            hints.filter_map(|(hint, _)| theory.number(&hint.name()?)).collect();
        let above = (!cited.is_empty()).then(|| (theory.clone(), cited.clone()));
        let fact =
            claim.fact(if cited.is_empty() { Basis::Asserted } else { Basis::Calculated(cited) });
        entries.push(Entry { file, source, claim, above });
        (theory.with(fact), entries)
    })
});

/// Every built-in name and law.
pub fn theory() -> &'static Theory {
    &BUILT_IN.0
}

/// Each law and theorem as its file has it, with its name and whether it is a theorem.
pub fn texts() -> impl Iterator<Item = (&'static str, bool, &'static str)> {
    entries().filter_map(|Entry { source, claim, above, .. }| {
        let starts = |tokens: &Vec<_>| crate::parse::name_of(tokens).as_ref() == Some(&claim.name);
        let tokens = items(source).into_iter().find(starts)?;
        let text = &source[tokens.first()?.span.start..tokens.last()?.span.end];
        Some((claim.name.as_str(), above.is_some(), text))
    })
}

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    BUILT_IN.1.iter()
}

pub(super) fn entry(name: &str) -> &'static Entry {
    entries().find(|entry| entry.claim.name == name).expect("it is built in")
}
