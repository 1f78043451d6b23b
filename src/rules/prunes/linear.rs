//! An equation on cells, and the choice of a prune for it.

use itertools::{Itertools, chain};

use super::{Cases, Prune, Sum, combinations};
use crate::grid::{Cell, Digit, Shape};
use crate::rules::Relation;

/// No clue reaches a total this large, so a larger one can stand as this, and nothing overflows.
const HUGE: i64 = 1 << 32;

/// Past this many sets of digits, bounds are the quicker prune.
const MOST_SETS: usize = 256;

/// The weighted digits of some cells have a total. No cell comes twice, and no weight is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

impl Linear {
    pub fn new(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Linear {
        let merge = |a: (Cell, i64), b: (Cell, i64)| {
            if a.0 == b.0 { Ok((a.0, (a.1 + b.1).min(HUGE))) } else { Err((a, b)) }
        };
        let terms = terms.into_iter().sorted().coalesce(merge).filter(|term| term.1 != 0);
        Linear { terms: terms.collect(), total }
    }

    pub fn total(cells: &[Cell], total: usize) -> Linear {
        Linear::new(weighed(cells, 1), i64::try_from(total).unwrap_or(HUGE).min(HUGE))
    }

    pub fn equal(left: &[Cell], right: &[Cell]) -> Linear {
        Linear::new(chain(weighed(left, 1), weighed(right, -1)), 0)
    }

    /// The digits of `number`, read as one, are the total of `right`.
    pub fn decimal(number: &[Cell], right: &[Cell]) -> Linear {
        let weights = itertools::iterate(1, |weight| (weight * 10).min(HUGE));
        Linear::new(chain(number.iter().rev().copied().zip(weights), weighed(right, -1)), 0)
    }

    /// If it has just two cells, those and what it forbids between them.
    pub fn as_pair(&self) -> Option<([Cell; 2], Relation)> {
        let &[(first, x), (second, y)] = &self.terms[..] else { return None };
        let value = |digit: Digit| digit.get() as i64;
        Some(([first, second], Relation::new(|a, b| x * value(a) + y * value(b) != self.total)))
    }

    /// Its cells in runs that have one weight and repeat no digit. Long runs prune most.
    pub fn runs(&self, differ: &dyn Fn(Cell, Cell) -> bool) -> Vec<(i64, Vec<Cell>)> {
        let (mut left, mut runs) = (self.terms.clone(), Vec::new());
        while !left.is_empty() {
            let grown = |from: usize| {
                let (mut run, weight) = (vec![left[from].0], left[from].1);
                for &(cell, other) in chain(&left[from + 1..], &left[..from]) {
                    if other == weight && run.iter().all(|&member| differ(member, cell)) {
                        run.push(cell);
                    }
                }
                (weight, run)
            };
            let tried = (0..left.len().min(Shape::MAX_SIDE)).map(grown);
            let longest = tried.max_by_key(|(_, run)| run.len()).expect("a term is left");
            left.retain(|(cell, _)| !longest.1.contains(cell));
            runs.push(longest);
        }
        runs
    }

    /// The cells to watch and their prune, given which cells are known to differ.
    pub fn prune(&self, shape: Shape, differ: &dyn Fn(Cell, Cell) -> bool) -> (Vec<Cell>, Prune) {
        let runs = self.runs(differ);
        let cells = runs.iter().flat_map(|(_, run)| run).copied().collect_vec();
        let prune = match self.sets(shape, &runs) {
            Some(cases) => Prune::Cases(cases),
            None => Prune::Sum(Sum::new(&runs, self.total, &|a, b| differ(cells[a], cells[b]))),
        };
        (cells, prune)
    }

    /// The sets of digits that it allows, if it is one run and they are few.
    fn sets(&self, shape: Shape, runs: &[(i64, Vec<Cell>)]) -> Option<Cases> {
        let [(weight @ (1 | -1), run)] = runs else { return None };
        let sets = combinations(shape.digits(), run.len(), (self.total * weight).try_into().ok()?);
        let sets = sets.take(MOST_SETS + 1).collect_vec();
        (sets.len() <= MOST_SETS).then(|| Cases::of_sets(sets))
    }
}

fn weighed(cells: &[Cell], weight: i64) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}
