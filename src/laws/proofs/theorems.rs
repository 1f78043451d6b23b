//! The four theorems about one sweep, and what to say when one fails.

use pearl_check::show::{Show, side_by_side};
use pearl_derivation::grid::{Cell, Choices, Matrix, Shape};

use super::circuit::{Circuit, Values};
use super::claims::{Cells, Run, Sweep};
use super::lemmas;
use super::proof::{Claim, Failure, Outcome, Proof, prove};

#[derive(Clone, Copy)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: &'static str,
    claim: for<'c> fn(&Run<'c>) -> Claim<'c>,
    lemmas: fn(&Run, &mut Proof) -> Option<()>,
    /// Whether a counterexample comes with a solution of its matrix.
    pub has_solution: bool,
}

pub const DELETES: Theorem = Theorem {
    name: "triads-deletes",
    statement: "sweep m <= m, cell by cell",
    claim: |run| run.only_deletes(),
    lemmas: lemmas::only_deletes,
    has_solution: false,
};

pub const KEEPS: Theorem = Theorem {
    name: "triads-keeps",
    statement: "every solution of m is a solution of sweep m",
    claim: |run| run.keeps_solutions(),
    lemmas: lemmas::keeps_solutions,
    has_solution: true,
};

pub const BLOCKED: Theorem = Theorem {
    name: "triads-blocked",
    statement: "if m has a solution, sweep does not call it blocked",
    claim: |run| run.blocks_no_solution(),
    lemmas: lemmas::blocks_no_solution,
    has_solution: true,
};

pub const SOLVED: Theorem = Theorem {
    name: "triads-solved",
    statement: "if sweep calls m solved, sweep m is a valid grid",
    claim: |run| run.solves_only_validly(),
    lemmas: lemmas::solves_only_validly,
    has_solution: false,
};

pub const THEOREMS: [Theorem; 4] = [DELETES, KEEPS, BLOCKED, SOLVED];

impl Theorem {
    pub fn attempt(self, run: &Run) -> Outcome {
        let claim = (self.claim)(run);
        prove(claim, &run.example(), |proof| (self.lemmas)(run, proof))
    }

    /// How many questions the SAT solver was asked, and why the theorem fails if it does.
    pub fn check(self, sweep: Sweep) -> (usize, Option<String>) {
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
        (queries, counterexample)
    }

    pub fn drawn(self, run: &Run, values: &Values) -> String {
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
    matrix(&cells.map(|cell| cell.value(values)))
}

pub fn matrix(cells: &[u16; 81]) -> Matrix<Choices> {
    let digits = |Cell { row, col }| {
        Shape::CLASSIC
            .digits()
            .into_iter()
            .filter(|it| cells[9 * row + col] >> (it.get() - 1) & 1 == 1)
            .collect()
    };
    Matrix::from_fn(Shape::CLASSIC, digits)
}
