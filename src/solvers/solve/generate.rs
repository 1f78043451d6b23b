//! Making puzzles: fill a grid at random, then take away every given that the others imply.

mod together;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Matrix, Shape};

use crate::budget::{Budget, GaveUp};
use crate::engine::{self, Board, Candidate};
use crate::engine::{Rules, RulesError};
use crate::lanes::search::narrowed;
use crate::outcome::{Outcome, Tally};
use crate::random::Random;
use crate::solve::Flat;
use crate::techniques::{Level, Position};

/// Makes and reduces puzzles under some rules.
///
/// ```
/// # use pearl_solvers::engine::Rules;
/// # use pearl_solvers::solve::generate::{Generator, Symmetry};
/// # use pearl_derivation::{Shape, solve_search};
/// let generator = Generator::new(&Rules::classic(Shape::CLASSIC)).with_symmetry(Symmetry::Rotational);
/// let made = generator.generate(7)?;
/// assert_eq!(solve_search(&made.puzzle).count(), 1);
/// assert_eq!(generator.generate(7)?, made);
/// # Ok::<(), pearl_solvers::solve::generate::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    pub(super) rules: Rules,
    pub(super) symmetry: Symmetry,
    budget: Option<u64>,
    level: Option<Level>,
}

/// The pattern that the givens make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern
    #[default]
    None,
    /// The same after a half turn
    Rotational,
    /// The same after a quarter turn
    Quarter,
    /// The same from left to right as from right to left
    Mirror,
    /// The same with rows and columns exchanged
    Diagonal,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reduced {
    /// Its givens.
    pub puzzle: Grid,
    /// How many givens stayed only because the budget ran out. If none did, the puzzle is minimal:
    /// it cannot lose a given, with those that the symmetry ties to it, and keep one solution.
    pub unproven: usize,
}

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The rules admit no grid, or the puzzle to reduce has no solution.
    #[error("no grid keeps these rules")]
    NoSolution,
    /// The puzzle to reduce has several solutions.
    #[error("the puzzle has several solutions")]
    Multiple,
    /// The budget ran out before there was a solution to start from.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// None of this many minimal puzzles had the level that was asked for.
    #[error("none of {1} minimal puzzles under these rules was {0}")]
    Level(Level, usize),
    /// The puzzle to reduce does not fit the rules.
    #[error(transparent)]
    Fit(#[from] RulesError),
}

/// Under clues, the nodes for finding a grid by guesses at random.
const RANDOM_NODES: u64 = 20_000;

/// Under clues, the nodes that the steered search gets before the faster one takes over.
const GLANCE: u64 = 200;

/// A puzzle partway through being reduced.
#[derive(Clone)]
pub struct Draft {
    pub cells: Vec<Choices>,
    pub solution: Flat,
    pub unproven: usize,
}

impl Generator {
    /// A generator with no symmetry, and budgets that suit the size of the grid.
    pub fn new(rules: &Rules) -> Generator {
        Generator { rules: rules.clone(), symmetry: Symmetry::None, budget: None, level: None }
    }

    /// The same, with givens that come and go in symmetric sets.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Generator {
        Generator { symmetry, ..self }
    }

    /// The same, with this budget for finding the solution and for each proof that a given can go.
    pub fn with_budget(self, budget: Budget) -> Generator {
        Generator { budget: Some(budget.most()), ..self }
    }

    /// The same, making puzzles until one has this level.
    pub fn with_level(self, level: Level) -> Generator {
        Generator { level: Some(level), ..self }
    }

    /// A puzzle that is a pure function of the seed, the same on every platform.
    pub fn generate(&self, seed: u64) -> Result<Reduced, GenerateError> {
        self.draft(seed, &|| ()).map(|draft| self.finish(&draft))
    }

    /// The puzzle less its redundant givens, which are tried in reading order.
    pub fn reduce(&self, puzzle: &Grid) -> Result<Reduced, GenerateError> {
        self.rules.fit(puzzle.shape())?;
        let cells = pearl_derivation::choices(puzzle).cells().copied().collect();
        self.reduce_cells(cells, &|| ()).map(|draft| self.finish(&draft))
    }

    /// How many times a reduction calls `tick`.
    #[doc(hidden)]
    pub fn ticks(&self) -> usize {
        self.orbits().len()
    }

    #[doc(hidden)]
    pub fn draft(&self, seed: u64, tick: &dyn Fn()) -> Result<Draft, GenerateError> {
        let mut random = Random::new(seed);
        let Some(level) = self.level else { return self.attempt(&mut random, tick) };
        let is_wanted = |draft: &Draft| {
            let position =
                Position::new(&self.rules, &Matrix::from_cells(self.rules.shape(), &draft.cells));
            position.is_ok_and(|position| position.has_level(level))
        };
        let some = || match self.suits_lanes() {
            true => self.attempts_in_turn(&mut random, 8),
            false => vec![self.attempt(&mut random, &|| ())],
        };
        let mut drafts = std::iter::repeat_with(some).flatten().take(self.attempts());
        let found = drafts.find(|draft| draft.as_ref().map_or(true, is_wanted));
        (0..self.ticks()).for_each(|_| tick());
        found.unwrap_or(Err(GenerateError::Level(level, self.attempts())))
    }

    fn attempt(&self, random: &mut Random, tick: &dyn Fn()) -> Result<Draft, GenerateError> {
        if self.suits_lanes() {
            let draft = self.attempts_in_turn(random, 1).remove(0);
            (0..self.ticks()).for_each(|_| tick());
            return draft;
        }
        let solution = self.fill(random)?;
        let full = solution.iter().copied().map(Choices::only).collect();
        Ok(self.thin(full, &solution, random.shuffled(self.orbits()), tick))
    }

    /// How many puzzles to try for a level. Each takes far longer under pairs, or above 9x9.
    fn attempts(&self) -> usize {
        match self.rules.shape().side() {
            ..=9 if self.rules.pairs().is_empty() => 3000,
            ..=9 => 200,
            10..=16 => 30,
            _ => 3,
        }
    }

    /// Pencil marks stay as they are.
    #[doc(hidden)]
    pub fn reduce_cells(
        &self,
        cells: Vec<Choices>,
        tick: &dyn Fn(),
    ) -> Result<Draft, GenerateError> {
        if self.suits_lanes() {
            return Generator::reduced_together(&[narrowed(&cells)], self.symmetry).remove(0);
        }
        let budget = Budget::visits(self.search_budget());
        let found = budget.spend(engine::nodes(&self.rules, cells.clone()));
        match Tally::of(found, 2).outcome() {
            Outcome::Unique(solution) => Ok(self.thin(cells, &solution, self.orbits(), tick)),
            Outcome::Multiple(_) => Err(GenerateError::Multiple),
            Outcome::None => Err(GenerateError::NoSolution),
            Outcome::GaveUp => Err(GaveUp { visited: budget.most() }.into()),
        }
    }

    /// A random solved grid. An unlucky early guess can cost without limit, so the search starts
    /// afresh with twice the patience each time. One that ends by itself proves there is no grid.
    pub(super) fn fill(&self, random: &mut Random) -> Result<Flat, GenerateError> {
        let shape = self.rules.shape();
        let (total, mut patience) = (self.search_budget(), 2 * shape.area() as u64);
        let mut spent = 0;
        while spent < total {
            let blank = vec![shape.digits(); shape.area()];
            if spent > RANDOM_NODES && !self.rules.clues().is_empty() {
                return self.pick(blank, Budget::visits(total - spent), random);
            }
            let visits = engine::steered(&self.rules, blank, |_| random.word(), |_, _| ());
            match Budget::visits(patience.min(total - spent)).spend(visits).next() {
                Some(Ok(board)) => return Ok(self.digits(&board)),
                Some(Err(GaveUp { visited })) => spent += visited,
                None => return Err(GenerateError::NoSolution),
            }
            patience = patience.saturating_mul(2);
        }
        Err(GaveUp { visited: spent }.into())
    }

    /// One of the first solutions, for clues that leave too few for guesses at random to find one.
    fn pick(
        &self,
        blank: Vec<Choices>,
        budget: Budget,
        random: &mut Random,
    ) -> Result<Flat, GenerateError> {
        let found = budget.spend(engine::nodes(&self.rules, blank)).take(1000);
        let (solutions, gave_up): (Vec<Flat>, Vec<GaveUp>) = found.partition_result();
        let none = gave_up.first().map_or(GenerateError::NoSolution, |&it| it.into());
        random.shuffled(solutions).pop().ok_or(none)
    }

    /// Tries each set of givens once. One pass is enough: fewer givens never mean fewer solutions,
    /// so a set that is needed now is needed later too.
    fn thin(
        &self,
        cells: Vec<Choices>,
        solution: &[Digit],
        orbits: Vec<Vec<usize>>,
        tick: &dyn Fn(),
    ) -> Draft {
        let all = self.rules.shape().digits();
        let try_without = |draft: Draft, orbit: Vec<usize>| {
            tick();
            let givens =
                orbit.into_iter().filter(|&cell| draft.cells[cell].len() == 1).collect_vec();
            let mut fewer = draft.cells.clone();
            givens.iter().for_each(|&cell| fewer[cell] = all);
            match givens.iter().find_map(|&cell| self.rival(&fewer, solution, cell)) {
                None => Draft { cells: fewer, ..draft },
                Some(Ok(())) => draft,
                Some(Err(_)) => Draft { unproven: draft.unproven + givens.len(), ..draft },
            }
        };
        orbits
            .into_iter()
            .fold(Draft { cells, solution: solution.to_vec(), unproven: 0 }, try_without)
    }

    /// Whether a solution differs from `solution` at `cell`. One is likeliest to lie close by, so
    /// `groups` tries the known digits first.
    fn rival(
        &self,
        cells: &[Choices],
        solution: &[Digit],
        cell: usize,
    ) -> Option<Result<(), GaveUp>> {
        let mut cells = cells.to_vec();
        cells[cell] = cells[cell] - Choices::only(solution[cell]);
        let strays = |option: Candidate| u64::from(option.digit() != solution[option.cell()]);
        let close = engine::steered(&self.rules, cells.clone(), strays, |_, _| ());
        let budget = Budget::visits(self.proof_budget());
        if self.rules.clues().is_empty() {
            return budget.spend(close).next().map(|found| found.map(drop));
        }
        // If there is none close by, clues have a faster search.
        match Budget::visits(GLANCE.min(budget.most())).spend(close).next()? {
            Ok(_) => Some(Ok(())),
            Err(_) => budget.spend(engine::nodes(&self.rules, cells)).next().map(|it| it.map(drop)),
        }
    }

    /// About ten seconds' worth of nodes, whatever their size.
    fn search_budget(&self) -> u64 {
        self.budget.unwrap_or(400_000_000 / self.rules.shape().area() as u64)
    }

    /// Ample up to 9x9. Above that a full proof can take hours, and there are hundreds to make.
    pub(super) fn proof_budget(&self) -> u64 {
        self.budget.unwrap_or(match self.rules.shape().side() {
            ..=9 => 2_000_000,
            10..=12 => 200_000,
            13..=16 => 30_000,
            _ => 1_000,
        })
    }

    fn orbits(&self) -> Vec<Vec<usize>> {
        self.symmetry.orbits(self.rules.shape())
    }

    fn digits(&self, board: &Board) -> Flat {
        board.digits(self.rules.shape().area())
    }

    fn finish(&self, draft: &Draft) -> Reduced {
        let puzzle = Matrix::from_cells(self.rules.shape(), &draft.cells).map(|cell| cell.single());
        Reduced { puzzle, unproven: draft.unproven }
    }
}

impl Symmetry {
    /// The sets of cells that it maps onto one another, by their first cells.
    fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |cell| {
            let images = std::iter::successors(Some(cell), |&cell| Some(self.image(shape, cell)));
            let orbit = images.take(4).map(|cell| shape.index(cell)).sorted().dedup().collect_vec();
            (orbit[0] == shape.index(cell)).then_some(orbit)
        };
        shape.cells().filter_map(orbit).collect()
    }

    #[doc(hidden)]
    pub fn image(self, shape: Shape, Cell { row, col }: Cell) -> Cell {
        let last = shape.side() - 1;
        match self {
            Symmetry::None => Cell::new(row, col),
            Symmetry::Rotational => Cell::new(last - row, last - col),
            Symmetry::Quarter => Cell::new(col, last - row),
            Symmetry::Mirror => Cell::new(row, last - col),
            Symmetry::Diagonal => Cell::new(col, row),
        }
    }
}
