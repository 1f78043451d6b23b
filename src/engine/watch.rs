//! The rules that no table holds: propagators, and constraints that can only be asked.

use std::iter::repeat;

use itertools::Itertools;

use super::board::Board;
use super::plan::Candidate;
use crate::grid::{Cell, Choices, Grid, Matrix, Shape};
use crate::packed::Lists;
use crate::rules::{Constraint, Propagator, unlisted_parts};

/// A rule, and the indices of the cells that it watches.
struct Watching<Rule> {
    rule: Rule,
    cells: Vec<usize>,
}

pub(super) struct Watchers {
    propagators: Vec<Watching<Box<dyn Propagator>>>,
    checks: Vec<Watching<Box<dyn Constraint>>>,
    /// For each cell, the numbers of the propagators that watch it.
    propagators_of: Lists<usize>,
    /// For each cell, the numbers of the checks that watch it.
    checks_of: Lists<usize>,
    blank: Grid,
}

impl Watchers {
    /// `Err` is a watched cell that lies outside the grid.
    pub fn new(shape: Shape, constraint: &(dyn Constraint + 'static)) -> Result<Watchers, Cell> {
        let propagators = constraint.propagators(shape).into_iter();
        let propagators: Vec<_> =
            propagators.map(|it| Watching::new(shape, it.watched(), it)).try_collect()?;
        let check = |part: &(dyn Constraint + 'static)| {
            let scope = part.scope(shape).unwrap_or_else(|| shape.cells().collect());
            Watching::new(shape, scope, dyn_clone::clone_box(part))
        };
        let checks: Vec<_> = unlisted_parts(constraint).into_iter().map(check).try_collect()?;
        Ok(Watchers {
            propagators_of: by_cell(shape, &propagators),
            checks_of: by_cell(shape, &checks),
            propagators,
            checks,
            blank: Grid::blank(shape),
        })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.propagators.is_empty() && self.checks.is_empty()
    }

    pub fn watched_by(&self, propagator: usize) -> &[usize] {
        &self.propagators[propagator].cells
    }

    /// The candidates that a propagator would remove. None, if one of its cells is empty already.
    pub fn unsupported(&self, propagator: usize, board: &Board) -> Vec<Candidate> {
        let Watching { rule, cells } = &self.propagators[propagator];
        let before = cells.iter().map(|&cell| board.choices(cell)).collect_vec();
        if before.contains(&Choices::NONE) {
            return Vec::new();
        }
        let after = rule.narrow(&before).into_iter().chain(repeat(Choices::NONE));
        let lost = |(&cell, after): (&usize, Choices)| {
            (board.choices(cell) - after).into_iter().map(move |it| Candidate::new(cell, it))
        };
        cells.iter().zip(after).flat_map(lost).collect()
    }

    /// The candidates that these checks refuse, in order, given the cells that count as filled.
    pub fn refused(
        &self,
        checks: &[usize],
        board: &Board,
        is_filled: impl Fn(usize) -> bool,
    ) -> Vec<Candidate> {
        let checks = checks.iter().map(|&number| &self.checks[number]);
        let (shape, cells) = (self.blank.shape(), checks.clone().flat_map(|it| &it.cells));
        let digit = |cell: usize| board.choices(cell).single().filter(|_| is_filled(cell));
        // An update copies a row, so for many cells it is quicker to build the grid whole.
        let grid = match cells.clone().nth(shape.side()) {
            Some(_) => Matrix::from_fn(shape, |cell| digit(shape.index(cell))),
            None => (cells.filter(|&&cell| digit(cell).is_some()))
                .fold(self.blank.clone(), |grid, &cell| grid.update(shape.cell(cell), digit(cell))),
        };
        let mut refused = Vec::new();
        for Watching { rule, cells } in checks {
            for &cell in cells {
                let digits = board.choices(cell).into_iter();
                let digits = digits.filter(|&digit| !rule.allows(&grid, shape.cell(cell), digit));
                refused.extend(digits.map(|digit| Candidate::new(cell, digit)));
            }
        }
        refused.sort_unstable();
        refused
    }

    pub fn all_propagators(&self) -> std::ops::Range<usize> {
        0..self.propagators.len()
    }

    pub fn all_checks(&self) -> Vec<usize> {
        (0..self.checks.len()).collect()
    }
}

impl<Rule> Watching<Rule> {
    fn new(shape: Shape, cells: Vec<Cell>, rule: Rule) -> Result<Watching<Rule>, Cell> {
        let index = |cell| if shape.contains(cell) { Ok(shape.index(cell)) } else { Err(cell) };
        Ok(Watching { rule, cells: cells.into_iter().map(index).try_collect()? })
    }
}

fn by_cell<Rule>(shape: Shape, all: &[Watching<Rule>]) -> Lists<usize> {
    let numbered = all.iter().enumerate();
    let pairs = numbered.flat_map(|(number, it)| it.cells.iter().map(move |&cell| (cell, number)));
    Lists::grouped(shape.area(), pairs)
}

/// The watchers that have a change to look at.
///
/// It finds the changes by comparing boards, so that rules with no watcher pay nothing for it.
pub(super) struct Awake {
    /// Each cell's choices when its watchers were last woken.
    seen: Vec<u32>,
    propagators: Vec<bool>,
    checks: Vec<bool>,
}

impl Awake {
    pub fn new(watchers: &Watchers) -> Awake {
        Awake {
            seen: vec![0; if watchers.is_empty() { 0 } else { watchers.blank.shape().area() }],
            propagators: vec![false; watchers.propagators.len()],
            checks: vec![false; watchers.checks.len()],
        }
    }

    /// Takes `board` to be one that every watcher has seen.
    pub fn rest(&mut self, board: &Board) {
        let area = self.seen.len();
        self.seen.copy_from_slice(&board.open[..area]);
        self.set_all(false);
    }

    pub fn set_all(&mut self, awake: bool) {
        self.propagators.fill(awake);
        self.checks.fill(awake);
    }

    /// Wakes the watchers of each cell that has changed. A check sees only cells that are fixed.
    pub fn notice(&mut self, watchers: &Watchers, board: &Board) {
        for (cell, (seen, &now)) in self.seen.iter_mut().zip(&board.open).enumerate() {
            if std::mem::replace(seen, now) != now {
                watchers.propagators_of[cell].iter().for_each(|&it| self.propagators[it] = true);
                if now.is_power_of_two() {
                    watchers.checks_of[cell].iter().for_each(|&it| self.checks[it] = true);
                }
            }
        }
    }

    /// A propagator that is awake, which goes back to sleep.
    pub fn next_propagator(&mut self) -> Option<usize> {
        self.propagators.iter_mut().position(std::mem::take)
    }

    /// The checks that are awake, which go back to sleep.
    pub fn take_checks(&mut self) -> Vec<usize> {
        self.checks.iter_mut().positions(std::mem::take).collect()
    }
}
