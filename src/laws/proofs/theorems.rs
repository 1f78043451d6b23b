//! The four theorems about one sweep, and what to say when one fails.

use pearl_check::show::{Show, side_by_side};
use pearl_derivation::grid::{Choices, Matrix, Shape};

use super::circuit::{Circuit, Values};
use super::claims::{SweepFn, SymbolicCells, SymbolicSweep};
use super::lemmas;
use super::proof::{Attempt, Claim, Proof, Unproved, prove};

#[derive(Clone, Copy)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: &'static str,
    claim: for<'c> fn(&SymbolicSweep<'c>) -> Claim<'c>,
    lemmas: fn(&SymbolicSweep, &mut Proof) -> Option<()>,
    /// Whether a counterexample comes with a solution of its matrix.
    pub has_solution: bool,
}

pub(crate) const DELETES: Theorem = Theorem {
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

pub(crate) const BLOCKED: Theorem = Theorem {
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

pub(crate) const THEOREMS: [Theorem; 4] = [DELETES, KEEPS, BLOCKED, SOLVED];

impl Theorem {
    pub(crate) fn attempt(self, run: &SymbolicSweep) -> Attempt {
        let claim = (self.claim)(run);
        prove(claim, &run.example(), |proof| (self.lemmas)(run, proof))
    }

    /// How many questions the SAT solver was asked, and why the theorem fails if it does.
    pub fn check(self, sweep: SweepFn) -> (usize, Option<String>) {
        let circuit = Circuit::new();
        let run = SymbolicSweep::of(sweep, &circuit);
        let Attempt { queries, failure } = self.attempt(&run);
        let counterexample = failure.map(|failure| match failure {
            Unproved::Refuted(values) => self.drawn(&run, &values),
            Unproved::Vacuous => {
                "Not proved: even a solved grid does not meet the hypothesis.\n".into()
            }
            Unproved::Undecided => {
                "Not proved: the lemmas do not fit this sweep, and no counterexample was found.\n"
                    .into()
            }
        });
        (queries, counterexample)
    }

    /// A counterexample, as the report shows it.
    pub fn drawn(self, run: &SymbolicSweep, values: &Values) -> String {
        let [before, after, solution] =
            [run.before, run.after, run.solution].map(|cells| marks(&cells, values));
        let mut drawing = side_by_side(("m", &before), ("sweep m", &after));
        if self.has_solution {
            drawing += &format!("a solution of m:\n{}", solution.show());
        }
        let [measure, blocked] =
            [run.swept.measure, run.swept.blocked].map(|word| word.value(values));
        let verdict = if blocked == 0 { "not blocked" } else { "blocked" };
        drawing + &format!("The sweep says {verdict}, with measure {measure}.\n")
    }
}

fn marks(cells: &SymbolicCells, values: &Values) -> Matrix<Choices> {
    matrix(&cells.map(|cell| cell.value(values)))
}

pub fn matrix(cells: &[u16; 81]) -> Matrix<Choices> {
    let choices = cells.map(|cell| Choices::from_bits(cell.into()) & Shape::CLASSIC.digits());
    Matrix::from_cells(Shape::CLASSIC, &choices)
}
