//! Proofs about the shipped `sweep`, for all 2^729 matrices, by a SAT solver.

// Each module uses only those above it.
mod circuit;

mod symbolic;

mod sat;

mod proof;

mod claims;

mod lemmas;

#[cfg(test)]
mod tests;

use circuit::{Circuit, Values};
use claims::{Cells, Run, Sweep};
use proof::{Claim, Failure, Outcome, Proof, prove};

use super::runner::{Evidence, Expect, Law, Mix, Report};
use super::show::{Show, side_by_side};
use crate::grid::{Choices, Matrix, Shape};
use crate::lanes::search::widened;
use crate::lanes::triads::sweep;

#[derive(Clone, Copy)]
struct Theorem {
    name: &'static str,
    statement: &'static str,
    claim: for<'c> fn(&Run<'c>) -> Claim<'c>,
    lemmas: fn(&Run, &mut Proof) -> Option<()>,
    /// Whether a counterexample comes with a solution of its matrix.
    has_solution: bool,
}

const DELETES: Theorem = Theorem {
    name: "triads-deletes",
    statement: "sweep m <= m, cell by cell",
    claim: |run| run.only_deletes(),
    lemmas: lemmas::only_deletes,
    has_solution: false,
};

const KEEPS: Theorem = Theorem {
    name: "triads-keeps",
    statement: "every solution of m is a solution of sweep m",
    claim: |run| run.keeps_solutions(),
    lemmas: lemmas::keeps_solutions,
    has_solution: true,
};

const BLOCKED: Theorem = Theorem {
    name: "triads-blocked",
    statement: "if m has a solution, sweep does not call it blocked",
    claim: |run| run.blocks_no_solution(),
    lemmas: lemmas::blocks_no_solution,
    has_solution: true,
};

const SOLVED: Theorem = Theorem {
    name: "triads-solved",
    statement: "if sweep calls m solved, sweep m is a valid grid",
    claim: |run| run.solves_only_validly(),
    lemmas: lemmas::solves_only_validly,
    has_solution: false,
};

const THEOREMS: [Theorem; 4] = [DELETES, KEEPS, BLOCKED, SOLVED];

pub(super) fn laws() -> impl Iterator<Item = Law> {
    THEOREMS.into_iter().map(|theorem| {
        let check = move |_| theorem.report(|cells| sweep(cells));
        Law::checked_by(theorem.name, theorem.statement, check)
            .known_by(Evidence::Proved("all 2^729 matrices"))
    })
}

impl Theorem {
    fn attempt(self, run: &Run) -> Outcome {
        let claim = (self.claim)(run);
        prove(claim, &run.example(), |proof| (self.lemmas)(run, proof))
    }

    fn report(self, sweep: Sweep) -> Report {
        let circuit = Circuit::new();
        let run = Run::of(sweep, &circuit);
        let Outcome { queries, failure } = self.attempt(&run);
        let counterexample = failure.map(|failure| match failure {
            Failure::Refuted(values) => self.drawn(&run, &values),
            Failure::Vacuous => {
                "Not proved: even a solved grid does not meet the hypothesis.\n".into()
            }
            Failure::Undecided => {
                "Not proved: the lemmas do not fit this sweep, and no counterexample was found.\n"
                    .into()
            }
        });
        let mix = Mix::default();
        Report { expect: Expect::Holds, cases: queries, told: queries, mix, counterexample }
    }

    fn drawn(self, run: &Run, values: &Values) -> String {
        let [before, after, solution] =
            [run.before, run.after, run.solution].map(|cells| marks(&cells, values));
        let mut drawing = side_by_side(("m", &before), ("sweep m", &after));
        if self.has_solution {
            drawing += &format!("a solution of m:\n{}", solution.show());
        }
        let [measure, blocked] = [run.swept.measure, run.swept.blocked].map(|it| it.value(values));
        let verdict = if blocked == 0 { "not blocked" } else { "blocked" };
        drawing + &format!("The sweep says {verdict}, with measure {measure}.\n")
    }
}

fn marks(cells: &Cells, values: &Values) -> Matrix<Choices> {
    Matrix::from_cells(Shape::CLASSIC, &widened(&cells.map(|cell| cell.value(values))))
}
