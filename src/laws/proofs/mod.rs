//! Proofs about the shipped `sweep`, for all 2^729 matrices, by a SAT solver.
//!
//! The sweep is generic over its words. Run on `symbolic` words, whose bits are wires, it builds a
//! `circuit`. Each of the `claims` is one wire implying another, and `sat` asks whether that can
//! fail, and checks the `certificate` of the answer. The whole question is too hard, so `lemmas` break it into small ones, and `proof` keeps
//! account of what has been shown. `theorems` pairs each claim with its lemmas.

// Each module uses only those above it.
mod certificate;
mod circuit;

mod symbolic;

mod sat;

mod proof;

mod claims;

mod lemmas;

mod theorems;

#[cfg(test)]
mod tests;

use pearl_check::runner::{Evidence, Expect, Law, Mix, Report};
use pearl_solvers::lanes::triads::sweep;

use self::theorems::Theorem;

pub(super) fn laws() -> Vec<Law> {
    theorems::THEOREMS.map(law).into()
}

/// Each question to the SAT solver counts as a case.
fn law(theorem: Theorem) -> Law {
    let check = move |_| {
        let (queries, counterexample) = theorem.check(|cells| sweep(cells));
        let mix = Mix::default();
        Report { expect: Expect::Holds, cases: queries, told: queries, mix, counterexample }
    };
    Law::checked_by(theorem.name, theorem.statement, check).known_by(Evidence::Proved(
        "by a SAT solver with checked certificates, for all 2^729 matrices",
    ))
}
