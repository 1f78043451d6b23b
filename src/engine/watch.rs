//! The rules that no table holds: propagators, and constraints that can only be asked.

use std::iter::repeat;
use std::sync::Arc;

use fearless_simd::Level;
use itertools::Itertools;

use super::board::Board;
use super::plan::Candidate;
use super::sight::Sight;
use crate::grid::{Cell, Choices, Grid, Matrix, Shape, bits};
use crate::packed::Lists;
use crate::rules::prunes::{Linear, Prune};
use crate::rules::{Constraint, Propagator, unlisted_parts};

/// A propagator, and the indices of the cells that it watches.
pub(super) struct Watcher {
    rule: Rule,
    pub cells: Vec<usize>,
    /// Cells elsewhere that see some of these, and so lose a digit that must be among just those.
    onlookers: Vec<Onlookers>,
}

enum Rule {
    Quick(Prune),
    Foreign(Box<dyn Propagator>),
}

struct Onlookers {
    /// A bit for each watched cell that they do not see.
    unseen: u32,
    cells: Vec<usize>,
}

impl Watcher {
    fn new(sight: &Sight, cells: &[Cell], rule: Rule) -> Watcher {
        let cells = cells.iter().map(|&cell| sight.shape.index(cell)).collect_vec();
        let mut onlookers: Vec<Onlookers> = Vec::new();
        if matches!(rule, Rule::Quick(Prune::Cases(_))) && cells.len() < sight.shape.side() {
            for other in (0..sight.shape.area()).filter(|other| !cells.contains(other)) {
                let unseen = cells.iter().positions(|&cell| !sight.differ(cell, other));
                let unseen: u32 = unseen.map(|at| 1 << at).sum();
                match onlookers.iter_mut().find(|it| it.unseen == unseen) {
                    Some(alike) => alike.cells.push(other),
                    None => onlookers.push(Onlookers { unseen, cells: vec![other] }),
                }
            }
            onlookers.retain(|it| it.unseen.count_ones() as usize + 2 <= cells.len());
        }
        Watcher { rule, cells, onlookers }
    }

    pub fn of_equation(sight: &Sight, linear: &Linear) -> Watcher {
        let differ = |a, b| sight.differ(sight.shape.index(a), sight.shape.index(b));
        let (cells, prune) = linear.prune(sight.shape, &differ);
        Watcher::new(sight, &cells, Rule::Quick(prune))
    }

    /// Leaves in `left` the choices of its cells, narrowed, and gives digits that must be among them.
    #[inline]
    pub fn narrow(&self, level: Level, open: &[u32], left: &mut Vec<u32>) -> Option<Choices> {
        left.clear();
        left.extend(self.cells.iter().map(|&cell| open[cell]));
        match &self.rule {
            Rule::Quick(prune) => prune.narrow(level, left),
            Rule::Foreign(rule) => {
                let after =
                    rule.narrow(&left.iter().copied().map(Choices::from_bits).collect_vec());
                let after = after.into_iter().chain(repeat(Choices::NONE));
                left.iter_mut().zip(after).for_each(|(cell, after)| *cell &= after.bits());
                (!left.contains(&0)).then_some(Choices::NONE)
            }
        }
    }

    /// The cells elsewhere that lose some of the `needed` digits, with the digits.
    #[inline]
    pub fn pointed(&self, left: &[u32], needed: Choices) -> impl Iterator<Item = (&[usize], u32)> {
        let fixed = left.iter().map(|&cell| cell * u32::from(cell & (cell - 1) == 0));
        let needed = fixed.fold(needed.bits(), |needed, fixed| needed & !fixed);
        let onlookers = if needed == 0 { &[] } else { &self.onlookers[..] };
        let lost = onlookers.iter().map(move |it| {
            (&it.cells[..], bits(it.unseen).fold(needed, |lost, at| lost & !left[at]))
        });
        lost.filter(|&(_, lost)| lost != 0)
    }
}

/// A constraint that can only be asked, and the indices of the cells in its scope.
#[derive(Clone)]
struct Check {
    rule: Box<dyn Constraint>,
    cells: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Watchers {
    /// Those of the rules, and then any for derived equations.
    pub propagators: Vec<Arc<Watcher>>,
    /// The equations among the rules.
    #[expect(dead_code)]
    pub equations: Vec<Linear>,
    checks: Vec<Check>,
    /// For each cell, the propagators that watch it: words of a set, each with its number.
    propagators_of: Lists<(usize, u64)>,
    /// For each cell, the numbers of the checks that watch it.
    checks_of: Lists<usize>,
    blank: Grid,
    pub level: Level,
}

impl Watchers {
    /// `Err` is a watched cell that lies outside the grid.
    pub fn new(sight: &Sight, constraint: &(dyn Constraint + 'static)) -> Result<Watchers, Cell> {
        let shape = sight.shape;
        let inside = |cells: Vec<Cell>| match cells.iter().find(|&&cell| !shape.contains(cell)) {
            Some(&cell) => Err(cell),
            None => Ok(cells),
        };
        let (mut propagators, mut equations) = (Vec::new(), Vec::new());
        for rule in constraint.propagators(shape) {
            let cells = inside(rule.watched())?;
            propagators.push(Arc::new(match rule.prepared().map(|it| (&it.linear, &it.prune)) {
                Some((Some(linear), _)) => {
                    equations.push(linear.clone());
                    Watcher::of_equation(sight, linear)
                }
                Some((None, prune)) => Watcher::new(sight, &cells, Rule::Quick(prune.clone())),
                None => Watcher::new(sight, &cells, Rule::Foreign(rule)),
            }));
        }
        let check = |part: &(dyn Constraint + 'static)| {
            let scope = inside(part.scope(shape).unwrap_or_else(|| shape.cells().collect()))?;
            let cells = scope.into_iter().map(|cell| shape.index(cell)).collect();
            Ok(Check { rule: dyn_clone::clone_box(part), cells })
        };
        let checks: Vec<Check> = unlisted_parts(constraint).into_iter().map(check).try_collect()?;
        let none = Watchers {
            propagators: Vec::new(),
            propagators_of: Lists::new(),
            checks_of: by_cell(shape, checks.iter().map(|it| &it.cells[..])),
            equations,
            checks,
            blank: Grid::blank(shape),
            level: Level::new(),
        };
        Ok(none.with(propagators))
    }

    /// The same, with these propagators instead.
    pub fn with(self, propagators: Vec<Arc<Watcher>>) -> Watchers {
        let numbers = by_cell(self.blank.shape(), propagators.iter().map(|it| &it.cells[..]));
        let words = |numbers: &[usize]| -> Vec<(usize, u64)> {
            let word = |run: &[usize]| (run[0] / 64, run.iter().fold(0, |w, n| w | 1 << (n % 64)));
            numbers.chunk_by(|a, b| a / 64 == b / 64).map(word).collect()
        };
        Watchers { propagators_of: numbers.iter().map(words).collect(), propagators, ..self }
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
