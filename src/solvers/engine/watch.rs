//! The rules that no table holds, and the queue of those that have a change to look at.
//!
//! A *watcher* runs only when one of its cells has changed. There are two kinds. A propagator
//! narrows the choices of its cells. An *unlisted* constraint has only `allows`, so whenever one of
//! its cells is fixed it is asked about every candidate in its scope, which is forward checking.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Grid, Matrix, Shape};

use super::board::Board;
use super::candidate::Candidate;
use super::peers::Peers;
use crate::lists::Lists;
use crate::rules::{Constraint, PreparedFact, Propagator, unlisted_parts};

/// A rule, and the indices of the cells that it watches.
pub(super) struct Watcher<Rule: ?Sized> {
    rule: Box<Rule>,
    pub cells: Vec<usize>,
}

impl Watcher<dyn Propagator> {
    /// What the propagator leaves of the choices of its cells, unless it leaves some cell none.
    pub fn narrowed(&self, board: &Board) -> Option<Vec<Choices>> {
        let before = self.cells.iter().map(|&cell| board.choices(cell)).collect_vec();
        let mut after = match self.rule.prepared() {
            // A fact can fail even if it has no cells.
            Some(fact) => fact.narrowed(&before)?,
            None => self.rule.narrow(&before),
        };
        after.resize(before.len(), Choices::NONE);
        if before.iter().zip(&after).any(|(&before, &after)| (before & after).is_empty()) {
            return None;
        }
        Some(after)
    }
}

pub(super) struct Watchers {
    pub propagators: Vec<Watcher<dyn Propagator>>,
    unlisted: Vec<Watcher<dyn Constraint>>,
    /// For each cell, the propagators that watch it, as words of a bit set, each with its index.
    propagators_of: Lists<(usize, u64)>,
    /// For each cell, the numbers of the unlisted constraints that watch it.
    unlisted_of: Lists<usize>,
    blank: Grid,
}

impl Watchers {
    /// `Err` is a watched cell that lies outside the grid.
    pub fn new(
        shape: Shape,
        peers: &Peers,
        constraint: &(dyn Constraint + 'static),
    ) -> Result<Watchers, Cell> {
        let mut propagators = Vec::new();
        for mut rule in constraint.propagators(shape) {
            let mut cells = indices(shape, &rule.watched())?;
            if let Some(fact) = rule.prepared() {
                // A sum prunes more once it knows which cells differ, and reads them in another
                // order.
                rule = Box::new(fact.knowing(shape, &|a, b| peers.differ(a, b)));
                cells = indices(shape, &rule.watched())?;
            }
            propagators.push(Watcher { rule, cells });
        }
        let mut unlisted = Vec::new();
        for part in unlisted_parts(constraint) {
            let scope = part.scope(shape).unwrap_or_else(|| shape.cells().collect());
            let cells = indices(shape, &scope)?;
            unlisted.push(Watcher { rule: dyn_clone::clone_box(part), cells });
        }
        let mut propagators_of = Lists::new();
        for numbers in by_cell(shape, &propagators).iter() {
            propagators_of.push(numbers.chunk_by(|a, b| a / 64 == b / 64).map(as_word));
        }
        let unlisted_of = by_cell(shape, &unlisted);
        Ok(Watchers {
            propagators,
            unlisted,
            propagators_of,
            unlisted_of,
            blank: Grid::blank(shape),
        })
    }

    /// The fact behind each propagator, if every watcher comes from a setter's clue.
    pub fn facts(&self) -> Option<Vec<&PreparedFact>> {
        if !self.unlisted.is_empty() {
            return None;
        }
        self.propagators.iter().map(|watcher| watcher.rule.prepared()).collect()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.propagators.is_empty() && self.unlisted.is_empty()
    }

    /// The candidates that the unlisted constraints with these numbers refuse, in order.
    pub fn refused(&self, numbers: &[usize], board: &Board) -> Vec<Candidate> {
        let grid = self.fixed_cells(numbers, board);
        let mut refused = Vec::new();
        for &number in numbers {
            let Watcher { rule, cells } = &self.unlisted[number];
            for &cell in cells {
                for digit in board.choices(cell) {
                    if !rule.allows(&grid, grid.shape().cell(cell), digit) {
                        refused.push(Candidate::new(cell, digit));
                    }
                }
            }
        }
        refused.sort_unstable();
        refused
    }

    /// A grid that has at least the board's digits in the scopes of these unlisted constraints.
    fn fixed_cells(&self, numbers: &[usize], board: &Board) -> Grid {
        let shape = self.blank.shape();
        let scopes = numbers.iter().map(|&number| &self.unlisted[number].cells);
        let digit = |cell: usize| board.choices(cell).single();
        // An update copies a row, so for many cells it is quicker to build the grid whole.
        if scopes.clone().map(Vec::len).sum::<usize>() > shape.side() {
            return Matrix::from_fn(shape, |cell| digit(shape.index(cell)));
        }
        let mut grid = self.blank.clone();
        for &cell in scopes.flatten() {
            if digit(cell).is_some() {
                grid = grid.update(shape.cell(cell), digit(cell));
            }
        }
        grid
    }
}

/// The index of each cell, or else the first cell that is outside the grid.
fn indices(shape: Shape, cells: &[Cell]) -> Result<Vec<usize>, Cell> {
    match cells.iter().find(|&&cell| !shape.contains(cell)) {
        Some(&outside) => Err(outside),
        None => Ok(cells.iter().map(|&cell| shape.index(cell)).collect()),
    }
}

/// For each cell, the numbers of its watchers, in order.
fn by_cell<Rule: ?Sized>(shape: Shape, watchers: &[Watcher<Rule>]) -> Lists<usize> {
    let mut pairs = Vec::new();
    for (number, watcher) in watchers.iter().enumerate() {
        for &cell in &watcher.cells {
            pairs.push((cell, number));
        }
    }
    Lists::grouped(shape.area(), pairs.iter().copied())
}

/// For numbers that fall in one word of a bit set, that word's index and its bits.
fn as_word(numbers: &[usize]) -> (usize, u64) {
    (numbers[0] / 64, numbers.iter().fold(0, |word, number| word | 1 << (number % 64)))
}

/// The watchers that are due to run.
pub(super) struct WatcherQueue {
    /// A bit for each propagator.
    propagators: Vec<u64>,
    /// Propagators take turns, so that one which keeps waking itself cannot starve the rest. The
    /// next to run is the first that is due from this number on.
    turn: usize,
    /// A flag for each unlisted constraint.
    unlisted: Vec<bool>,
}

impl WatcherQueue {
    pub fn new(watchers: &Watchers) -> WatcherQueue {
        WatcherQueue {
            propagators: vec![0; watchers.propagators.len().div_ceil(64)],
            turn: 0,
            unlisted: vec![false; watchers.unlisted.len()],
        }
    }

    pub fn clear(&mut self) {
        self.propagators.fill(0);
        self.unlisted.fill(false);
        self.turn = 0;
    }

    pub(crate) fn wake_all(&mut self, watchers: &Watchers) {
        for number in 0..watchers.propagators.len() {
            self.propagators[number / 64] |= 1 << (number % 64);
        }
        self.unlisted.fill(true);
    }

    /// Wakes the watchers of a cell that has changed, and has these choices `left`.
    #[inline]
    pub(crate) fn wake(&mut self, watchers: &Watchers, cell: usize, left: u32) {
        for &(word, bits) in &watchers.propagators_of[cell] {
            self.propagators[word] |= bits;
        }
        // `allows` sees only the cells that are fixed.
        if !self.unlisted.is_empty() && left.is_power_of_two() {
            for &number in &watchers.unlisted_of[cell] {
                self.unlisted[number] = true;
            }
        }
    }

    /// Takes the next propagator off the queue.
    #[inline]
    pub(crate) fn pop_propagator(&mut self) -> Option<usize> {
        let (word, bit) = (self.turn / 64, self.turn % 64);
        let ahead = self.propagators.get(word).map_or(0, |due| due >> bit);
        let number = if ahead != 0 {
            self.turn + ahead.trailing_zeros() as usize
        } else {
            let words = self.propagators.len();
            let word =
                (word + 1..words).chain(0..words).find(|&word| self.propagators[word] != 0)?;
            word * 64 + self.propagators[word].trailing_zeros() as usize
        };
        self.propagators[number / 64] &= !(1 << (number % 64));
        self.turn = number + 1;
        Some(number)
    }

    /// Takes all the unlisted constraints off the queue.
    pub(crate) fn take_unlisted(&mut self) -> Vec<usize> {
        self.unlisted.iter_mut().positions(std::mem::take).collect()
    }
}
