//! Proofs about the shipped `sweep`, for all 2^729 matrices, by a SAT solver.

// Each module uses only those above it.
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

pub(super) fn laws() -> impl Iterator<Item = Law> {
    theorems::THEOREMS.into_iter().map(|theorem| {
        let check = move |_| {
            let ((queries, counterexample), mix) =
                (theorem.check(|cells| sweep(cells)), Mix::default());
            Report { expect: Expect::Holds, cases: queries, told: queries, mix, counterexample }
        };
        Law::checked_by(theorem.name, theorem.statement, check)
            .known_by(Evidence::Proved("all 2^729 matrices"))
    })
}
