//! An equation on cells.

use itertools::{Itertools, chain};
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::Machine;
use super::bounds::range;
use crate::rules::Relation;

/// No clue reaches a total this large, so a larger one can stand as this, and nothing overflows.
const HUGE: i64 = 1 << 32;

/// The weighted digits of some cells have a total. No cell comes twice, and no weight is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Linear {
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

impl Linear {
    pub fn new(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Linear {
        let mut linear = Linear { terms: Vec::new(), total };
        for (cell, weight) in terms {
            linear.add_term(cell, weight);
        }
        linear
    }

    /// Keeps the terms in the order of their cells.
    fn add_term(&mut self, cell: Cell, weight: i64) {
        match self.terms.binary_search_by_key(&cell, |term| term.0) {
            Ok(index) if self.terms[index].1 == -weight => {
                self.terms.remove(index);
            }
            Ok(index) => self.terms[index].1 = (self.terms[index].1 + weight).min(HUGE),
            Err(index) if weight != 0 => self.terms.insert(index, (cell, weight)),
            Err(_) => {}
        }
    }

    pub fn total(cells: &[Cell], total: usize) -> Linear {
        Linear::new(weighed(cells, 1), i64::try_from(total).unwrap_or(HUGE).min(HUGE))
    }

    pub fn equal(left: &[Cell], right: &[Cell]) -> Linear {
        Linear::new(chain(weighed(left, 1), weighed(right, -1)), 0)
    }

    /// The digits of `number`, read as one, are the total of `right`.
    pub(crate) fn decimal(number: &[Cell], right: &[Cell]) -> Linear {
        let weights = itertools::iterate(1, |weight| (weight * 10).min(HUGE));
        Linear::new(chain(number.iter().rev().copied().zip(weights), weighed(right, -1)), 0)
    }

    /// If it has just two cells, those and what it forbids between them.
    pub(crate) fn as_pair(&self, side: usize) -> Option<([Cell; 2], Relation)> {
        let &[(first, x), (second, y)] = &self.terms[..] else { return None };
        let value = |digit: Digit| digit.get() as i64;
        Some((
            [first, second],
            Relation::up_to(side, &|a, b| x * value(a) + y * value(b) != self.total),
        ))
    }

    /// Its cells in runs that have one weight and repeat no digit. Long runs prune most.
    pub fn runs(&self, differ: &dyn Fn(Cell, Cell) -> bool) -> Vec<(i64, Vec<Cell>)> {
        let (mut left, mut runs) = (self.terms.clone(), Vec::new());
        while !left.is_empty() {
            let grown = |from: usize| {
                let (mut run, weight) = (vec![left[from].0], left[from].1);
                for &(cell, other) in chain(&left[from + 1..], &left[..from]) {
                    if other == weight
                        && run.len() < Shape::MAX_SIDE
                        && run.iter().all(|&member| differ(member, cell))
                    {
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

    /// How far its total is from the nearer end of the range that its runs can come to.
    pub(crate) fn slack(
        &self,
        differ: &dyn Fn(Cell, Cell) -> bool,
        choices: &dyn Fn(Cell) -> Choices,
    ) -> i64 {
        let of_run = |(weight, cells): (i64, Vec<Cell>)| {
            range(weight, &cells.into_iter().map(|it| choices(it).bits()).collect_vec())
        };
        let (least, most) = self.runs(differ).into_iter().map(of_run).fold((0, 0), add);
        (self.total - least).min(most - self.total)
    }

    /// A machine that keeps the total so far, as long as the cells to come could make up the rest.
    ///
    /// The longest run comes first and the next longest last, where there are fewest totals to keep.
    pub fn machine(&self, runs: &[(i64, Vec<Cell>)], choices: &dyn Fn(Cell) -> Choices) -> Machine {
        let runs = chain(runs.first(), runs.iter().skip(1).rev()).collect_vec();
        let mut cells = Vec::new();
        for (_, run) in &runs {
            cells.extend_from_slice(run);
        }
        let choices = |cells: &[Cell]| cells.iter().map(|&it| choices(it).bits()).collect_vec();
        let runs = runs.iter().map(|(weight, cells)| (*weight, choices(cells))).collect_vec();
        let mut later = runs.iter().map(|(weight, run)| range(*weight, run)).fold((0, 0), add);
        let (mut earlier, mut wanted) = ((0, 0), Vec::new());
        for (weight, run) in &runs {
            let whole = range(*weight, run);
            later = add(later, (-whole.0, -whole.1));
            for (read, unread) in (1..=run.len()).map(|count| run.split_at(count)) {
                let so_far = add(earlier, range(*weight, read));
                let to_come = add(later, range(*weight, unread));
                let least = so_far.0.max(self.total - to_come.1);
                wanted.push((*weight, least..=so_far.1.min(self.total - to_come.0)));
            }
            earlier = add(earlier, whole);
        }
        let step = move |(sum, _), at: usize, digit: i64| {
            let (weight, range) = &wanted[at];
            Some((sum + weight * digit, 0)).filter(|(sum, _)| range.contains(sum))
        };
        let total = self.total;
        let machine = Machine::new(cells, step).ending(move |(sum, _)| sum == total);
        machine.in_runs(runs.iter().map(|(_, run)| run.len()).collect())
    }
}

fn add(a: (i64, i64), b: (i64, i64)) -> (i64, i64) {
    (a.0 + b.0, a.1 + b.1)
}

fn weighed(cells: &[Cell], weight: i64) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}
