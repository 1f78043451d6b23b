//! When the triad prune gives way to the engine, which is slower on most puzzles but has no heavy tail.

use std::iter::once;

use itertools::Either;
use pearl_derivation::grid::Shape;
use pearl_derivation::walk::{Step, Visit, walk};

use super::Packed;
use super::search::{Cells, solution, step, widened};
use crate::engine;
use crate::engine::Rules;

/// The guesses with no solution after which the engine takes over.
pub(super) const PATIENCE: u32 = 4000;

/// One puzzle's search. While its patience is spent, each branch that is left goes whole to the engine,
/// so no solution is lost or found twice.
pub(crate) fn visits(cells: Cells) -> impl Iterator<Item = Visit<Packed>> {
    visits_with(PATIENCE, cells)
}

pub fn visits_with(patience: u32, cells: Cells) -> impl Iterator<Item = Visit<Packed>> {
    let (mut guesses, mut rules) = (0, None);
    let own_or_handed = move |cells| match step(cells) {
        Step::Fail => Step::Fail,
        Step::Done(solution) => {
            guesses = 0;
            Step::Done(Either::Left(solution))
        }
        Step::Split(_) if guesses > patience => Step::Done(Either::Right(cells)),
        Step::Split(children) => {
            guesses += 1;
            Step::Split(children)
        }
    };
    walk(cells, own_or_handed).flat_map(move |visit| match visit.step {
        Step::Done(Either::Right(cells)) => {
            let rules = rules.get_or_insert_with(|| Rules::classic(Shape::CLASSIC));
            let deeper = move |it: Visit<Packed>| Visit { depth: visit.depth + it.depth, ..it };
            Either::Right(Box::new(by_the_engine(rules, &cells).map(deeper)))
        }
        _ => Either::Left(once(visit.map(|own| own.left_or_else(|cells| solution(&cells))))),
    })
}

pub(super) fn by_the_engine(
    rules: &Rules,
    cells: &Cells,
) -> impl Iterator<Item = Visit<Packed>> + use<> {
    let packed = |board: engine::Board| solution(&std::array::from_fn(|at| board.open(at) as u16));
    engine::visits(rules, widened(cells)).map(move |visit| visit.map(packed))
}
