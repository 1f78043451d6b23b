//! Pruning by one clue alone, so that a trace can say what that clue removes.

use std::iter::repeat;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Marks, Shape};
use pearl_derivation::list::stable;

use crate::rules::{Constraint, Pair, Propagator};

/// A clue, or a constraint of one's own.
pub(super) struct Part {
    pub name: String,
    pub cells: Vec<Cell>,
    pub pairs: Vec<Pair>,
    propagators: Vec<Box<dyn Propagator>>,
}

impl Part {
    /// `None` if it lists only groups.
    pub fn new(part: &dyn Constraint, shape: Shape) -> Option<Part> {
        let (pairs, propagators) = (part.pairs(shape), part.propagators(shape));
        let watched = propagators.iter().flat_map(|it| it.watched());
        let cells = pairs.iter().flat_map(Pair::cells).chain(watched).unique().collect_vec();
        let name = part.clue().map(ToString::to_string).or(pairs.first().map(Pair::name));
        let name = name.unwrap_or("a further rule".into());
        (!cells.is_empty()).then_some(Part { name, cells, pairs, propagators })
    }

    /// Its own prune, to a fixed point.
    pub fn pruned(&self, marks: &Marks) -> Marks {
        let pass = |marks: &Marks| {
            let paired = self.pairs.iter().fold(marks.clone(), |marks, pair| {
                let [a, b] = pair.cells();
                let fits = |x, y| !pair.relation().forbids(x, y);
                narrowed(marks, &[a, b], |both| {
                    let first =
                        both[0].into_iter().filter(|&x| both[1].into_iter().any(|y| fits(x, y)));
                    let second =
                        both[1].into_iter().filter(|&y| both[0].into_iter().any(|x| fits(x, y)));
                    vec![first.collect(), second.collect()]
                })
            });
            self.propagators
                .iter()
                .fold(paired, |marks, it| narrowed(marks, &it.watched(), |all| it.narrow(all)))
        };
        stable(pass, marks.clone())
    }
}

/// If `narrow` would empty several cells it empties just the first, which is enough to show.
fn narrowed(marks: Marks, cells: &[Cell], narrow: impl Fn(&[Choices]) -> Vec<Choices>) -> Marks {
    let before = cells.iter().map(|&cell| marks[cell]).collect_vec();
    if before.contains(&Choices::NONE) {
        return marks;
    }
    let kept = narrow(&before).into_iter().chain(repeat(Choices::NONE));
    let changed =
        cells.iter().zip(kept).filter(|&(&cell, kept)| !marks[cell].is_subset(kept)).collect_vec();
    match changed.iter().find(|&&(&cell, kept)| (marks[cell] & kept).is_empty()) {
        Some(&(&cell, _)) => marks.update(cell, Choices::NONE),
        None => changed
            .into_iter()
            .fold(marks, |marks, (&cell, kept)| marks.update(cell, marks[cell] & kept)),
    }
}
