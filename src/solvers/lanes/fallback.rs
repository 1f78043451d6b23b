//! Handing a puzzle over to the engine, which is slower on most puzzles but has no heavy tail.
//!
//! A sparse grid with no solution can keep the triad prune guessing for seconds, since a lane has
//! neither blame nor restarts. The engine refutes the same grid in milliseconds.

use std::iter::once;

use itertools::Either;
use pearl_derivation::grid::Shape;
use pearl_derivation::walk::{Step, Visit, walk};

use super::digits::Packed;
use super::search::{Cells, solution, step, widened};
use crate::engine::{self, Board, Rules};

/// The guesses with no solution after which the engine takes over. Few proper puzzles need so many.
pub(super) const GUESS_LIMIT: u32 = 4000;

/// One puzzle's search, with the usual limit.
pub(crate) fn visits(cells: Cells) -> impl Iterator<Item = Visit<Packed>> {
    visits_with_limit(GUESS_LIMIT, cells)
}

/// Where the walk of the triad prune stops.
enum Leaf {
    Solution(Packed),
    ForEngine(Cells),
}

/// One puzzle's search. Once it has made more than `limit` guesses with no solution, each branch
/// that is left goes whole to the engine, so no solution is lost or found twice.
pub fn visits_with_limit(limit: u32, cells: Cells) -> impl Iterator<Item = Visit<Packed>> {
    let (mut guesses, mut rules) = (0, None);
    let limited_step = move |cells| match step(cells) {
        Step::Fail => Step::Fail,
        Step::Done(solution) => {
            guesses = 0;
            Step::Done(Leaf::Solution(solution))
        }
        Step::Split(_) if guesses > limit => Step::Done(Leaf::ForEngine(cells)),
        Step::Split(children) => {
            guesses += 1;
            Step::Split(children)
        }
    };
    walk(cells, limited_step).flat_map(move |Visit { depth, step, note }| {
        let step = match step {
            Step::Fail => Step::Fail,
            Step::Split(children) => Step::Split(children),
            Step::Done(Leaf::Solution(solution)) => Step::Done(solution),
            Step::Done(Leaf::ForEngine(cells)) => {
                let rules = rules.get_or_insert_with(|| Rules::classic(Shape::CLASSIC));
                return Either::Right(engine_visits(rules, &cells, depth));
            }
        };
        Either::Left(once(Visit { depth, step, note }))
    })
}

/// The engine's search of a branch that lies at this depth.
pub(super) fn engine_visits(
    rules: &Rules,
    cells: &Cells,
    depth: usize,
) -> Box<dyn Iterator<Item = Visit<Packed>> + Send + Sync> {
    let packed = |board: Board| solution(&std::array::from_fn(|cell| board.open(cell) as u16));
    let visits = engine::visits(rules, widened(cells));
    Box::new(visits.map(move |visit| Visit { depth: depth + visit.depth, ..visit.map(packed) }))
}
