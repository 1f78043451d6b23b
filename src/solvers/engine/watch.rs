//! The rules that no table holds: propagators, and constraints that can only be asked.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Grid, Matrix, Shape};

use super::board::Board;
use super::plan::Candidate;
use super::sight::Sight;
use crate::packed::Lists;
use crate::rules::{Constraint, Prepared, Propagator, unlisted_parts};

/// A propagator, and the indices of the cells that it watches.
pub(super) struct Watcher {
    pub rule: Box<dyn Propagator>,
    pub cells: Vec<usize>,
}

impl Watcher {
    /// What it leaves of the choices of its cells, unless it leaves some cell none.
    pub fn narrowed(&self, board: &Board) -> Option<Vec<Choices>> {
        let before = self.cells.iter().map(|&cell| board.choices(cell)).collect_vec();
        let mut after = match self.rule.prepared() {
            Some(fact) => fact.narrowed(&before)?,
            None => self.rule.narrow(&before),
        };
        after.resize(before.len(), Choices::NONE);
        let is_left = |(&before, &after): (&Choices, &Choices)| !(before & after).is_empty();
        before.iter().zip(&after).all(is_left).then_some(after)
    }
}

/// A constraint that can only be asked, and the indices of the cells in its scope.
struct Check {
    rule: Box<dyn Constraint>,
    cells: Vec<usize>,
}

pub(super) struct Watchers {
    pub propagators: Vec<Watcher>,
    checks: Vec<Check>,
    /// For each cell, the propagators that watch it: words of a set, each with its number.
    propagators_of: Lists<(usize, u64)>,
    /// For each cell, the numbers of the checks that watch it.
    checks_of: Lists<usize>,
    blank: Grid,
}

impl Watchers {
    /// `Err` is a watched cell that lies outside the grid.
    pub fn new(sight: &Sight, constraint: &(dyn Constraint + 'static)) -> Result<Watchers, Cell> {
        let shape = sight.shape;
        let inside = |cells: Vec<Cell>| match cells.iter().find(|&&cell| !shape.contains(cell)) {
            Some(&cell) => Err(cell),
            None => Ok(cells),
        };
        let differ = |a, b| sight.differ(a, b);
        let watcher = |rule: Box<dyn Propagator>| {
            inside(rule.watched())?;
            let sharper = rule.prepared().map(|fact| fact.knowing(shape, &differ));
            let rule = sharper.map_or(rule, |fact| Box::new(fact));
            Ok(Watcher {
                cells: rule.watched().into_iter().map(|it| shape.index(it)).collect(),
                rule,
            })
        };
        let propagators: Vec<Watcher> =
            constraint.propagators(shape).into_iter().map(watcher).try_collect()?;
        let check = |part: &(dyn Constraint + 'static)| {
            let scope = inside(part.scope(shape).unwrap_or_else(|| shape.cells().collect()))?;
            let cells = scope.into_iter().map(|cell| shape.index(cell)).collect();
            Ok(Check { rule: dyn_clone::clone_box(part), cells })
        };
        let checks: Vec<Check> = unlisted_parts(constraint).into_iter().map(check).try_collect()?;
        let numbers = by_cell(shape, propagators.iter().map(|it| &it.cells[..]));
        let words = |numbers: &[usize]| -> Vec<(usize, u64)> {
            let word = |run: &[usize]| (run[0] / 64, run.iter().fold(0, |w, n| w | 1 << (n % 64)));
            numbers.chunk_by(|a, b| a / 64 == b / 64).map(word).collect()
        };
        Ok(Watchers {
            propagators_of: numbers.iter().map(words).collect(),
            checks_of: by_cell(shape, checks.iter().map(|it| &it.cells[..])),
            propagators,
            checks,
            blank: Grid::blank(shape),
        })
    }

    /// Its facts, if it has nothing else.
    pub fn facts(&self) -> Option<Vec<&Prepared>> {
        let facts = self.propagators.iter().map(|it| it.rule.prepared());
        facts.collect::<Option<_>>().filter(|_| self.checks.is_empty())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.propagators.is_empty() && self.checks.is_empty()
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
        for Check { rule, cells } in checks {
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
}

fn by_cell<'a>(shape: Shape, all: impl Iterator<Item = &'a [usize]> + Clone) -> Lists<usize> {
    let pairs = all.enumerate().flat_map(|(number, it)| it.iter().map(move |&cell| (cell, number)));
    Lists::grouped(shape.area(), pairs)
}

/// The watchers that have a change to look at.
#[derive(Clone)]
pub(super) struct Awake {
    /// A bit for each.
    propagators: Vec<u64>,
    checks: Vec<bool>,
    /// Where the round of the propagators has got to.
    next: usize,
}

impl Awake {
    pub fn new(watchers: &Watchers) -> Awake {
        Awake {
            propagators: vec![0; watchers.propagators.len().div_ceil(64)],
            checks: vec![false; watchers.checks.len()],
            next: 0,
        }
    }

    pub fn rest(&mut self) {
        self.propagators.fill(0);
        self.checks.fill(false);
        self.next = 0;
    }

    pub fn wake_all(&mut self, watchers: &Watchers) {
        watchers.all_propagators().for_each(|it| self.propagators[it / 64] |= 1 << (it % 64));
        self.checks.fill(true);
    }

    /// Wakes the watchers of a cell that has changed. A check sees only cells that are fixed.
    #[inline]
    pub fn notice(&mut self, watchers: &Watchers, cell: usize, left: u32) {
        for &(word, bits) in &watchers.propagators_of[cell] {
            self.propagators[word] |= bits;
        }
        if !self.checks.is_empty() && left.is_power_of_two() {
            watchers.checks_of[cell].iter().for_each(|&it| self.checks[it] = true);
        }
    }

    #[inline]
    pub fn lull(&mut self, number: usize) {
        self.propagators[number / 64] &= !(1 << (number % 64));
    }

    /// A propagator that is awake, which goes back to sleep.
    #[inline]
    pub fn next_propagator(&mut self) -> Option<usize> {
        let (word, bit) = (self.next / 64, self.next % 64);
        let ahead = self.propagators.get(word).map_or(0, |awake| awake >> bit);
        let number = if ahead != 0 {
            self.next + ahead.trailing_zeros() as usize
        } else {
            let words = self.propagators.len();
            let word = (word + 1..words).chain(0..words).find(|&it| self.propagators[it] != 0)?;
            word * 64 + self.propagators[word].trailing_zeros() as usize
        };
        self.lull(number);
        self.next = number + 1;
        Some(number)
    }

    /// The checks that are awake, which go back to sleep.
    pub fn take_checks(&mut self) -> Vec<usize> {
        self.checks.iter_mut().positions(std::mem::take).collect()
    }
}
