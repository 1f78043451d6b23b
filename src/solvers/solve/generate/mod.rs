//! Making puzzles: fill a grid at random, then take away every given that the others imply.

// Each module uses only those in the paragraphs above it.
mod error;
mod searches;
mod symmetry;

mod fill;
mod killer;
mod thin;

use pearl_derivation::grid::{Choices, Grid, Matrix, Shape};
use pearl_derivation::naive::choices;

pub use self::error::GenerateError;
use self::fill::random_grid;
use self::searches::outcome;
pub use self::symmetry::Symmetry;
pub use self::thin::FlatPuzzle;
use super::classic;
use super::solver::{Solver, flat_choices};
use crate::budget::{Budget, GaveUp};
use crate::engine::Rules;
use crate::lanes::search::{Cells, narrowed, solution};
use crate::outcome::{Outcome, Tally};
use crate::random::Random;
use crate::rules::Clue;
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
    rules: Rules,
    symmetry: Symmetry,
    budget: Option<Budget>,
    level: Option<Level>,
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

type Made = Result<FlatPuzzle, GenerateError>;

/// How many classic puzzles to make at once: enough that the lanes are seldom left idle.
const BATCH: u64 = 256;

/// The same for the attempts at one level, of which all after the first that has it are wasted.
const ATTEMPT_BATCH: usize = 8;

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
    /// A new classic 9x9 grid is filled without a search, and spends none of it.
    pub fn with_budget(self, budget: Budget) -> Generator {
        Generator { budget: Some(budget), ..self }
    }

    /// The same, making puzzles until one has this level.
    pub fn with_level(self, level: Level) -> Generator {
        Generator { level: Some(level), ..self }
    }

    /// A puzzle that is a pure function of the seed, the same on every platform.
    pub fn generate(&self, seed: u64) -> Result<Reduced, GenerateError> {
        Ok(self.finish(&self.generate_flat(seed, &|| ())?))
    }

    /// The puzzle less its redundant givens, which are tried in reading order.
    pub fn reduce(&self, puzzle: &Grid) -> Result<Reduced, GenerateError> {
        self.rules.fit(puzzle.shape())?;
        Ok(self.finish(&self.reduce_cells(flat_choices(&choices(puzzle)), &|| ())?))
    }

    /// Cages that cover the grid, and leave one solution under the rules with no given at all.
    ///
    /// They are a pure function of the seed. With a symmetry, they are placed symmetrically.
    ///
    /// ```
    /// # use pearl_solvers::rules::Classic;
    /// # use pearl_solvers::engine::Rules;
    /// # use pearl_solvers::solve::generate::Generator;
    /// # use pearl_derivation::{Grid, Shape};
    /// let shape = Shape::new(3, 2)?;
    /// let cages = Generator::new(&Rules::classic(shape)).killer(1)?;
    /// assert_eq!(Rules::new(shape, (Classic, cages))?.solve(&Grid::blank(shape))?.count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn killer(&self, seed: u64) -> Result<Vec<Clue>, GenerateError> {
        self.cages(seed, &|| ())
    }

    /// How many times `progress` is called in the making of one puzzle.
    #[doc(hidden)]
    pub fn progress_steps(&self) -> usize {
        self.orbits().len()
    }

    /// How many seeds to give [`drafts`](Generator::drafts) at a time.
    #[doc(hidden)]
    pub fn batch_size(&self) -> u64 {
        if self.uses_lanes() && self.level.is_none() { BATCH } else { 1 }
    }

    /// [`generate`](Generator::generate), reporting its progress.
    #[doc(hidden)]
    pub fn generate_flat(&self, seed: u64, progress: &dyn Fn()) -> Made {
        self.generate_batch(&[seed], progress).remove(0)
    }

    /// The puzzle of each seed, which does not depend on the other seeds.
    #[doc(hidden)]
    pub fn generate_batch(&self, seeds: &[u64], progress: &dyn Fn()) -> Vec<Made> {
        let Some(level) = self.level else { return self.minimal_puzzles(seeds, progress) };
        let mut made = vec![];
        for &seed in seeds {
            made.push(self.first_of_level(level, seed));
            call_times(progress, self.progress_steps());
        }
        made
    }

    /// [`reduce`](Generator::reduce), reporting its progress. Pencil marks stay as they are.
    #[doc(hidden)]
    pub fn reduce_cells(&self, cells: Vec<Choices>, progress: &dyn Fn()) -> Made {
        if self.uses_lanes() {
            return Generator::reduce_batch(&[narrowed(&cells)], self.symmetry).remove(0);
        }
        let budget = self.search_budget();
        let solution = only_solution(outcome(&self.rules, cells.clone(), budget), budget)?;
        let mut draft = FlatPuzzle { cells, solution, unproven: 0 };
        for orbit in self.orbits() {
            progress();
            draft.try_without(&orbit, &self.rules, self.proof_budget());
        }
        Ok(draft)
    }

    /// [`reduce`](Generator::reduce), for many classic 9x9 puzzles at once.
    #[doc(hidden)]
    pub fn reduce_batch(puzzles: &[Cells], symmetry: Symmetry) -> Vec<Made> {
        let (orbits, tallies) = (symmetry.orbits(Shape::CLASSIC), classic::tallies(puzzles, 2));
        // A puzzle that is not proper is emptied, which leaves it no given to try.
        let if_proper =
            |(&cells, tally): (_, &Tally<_>)| if tally.count == 1 { cells } else { [0; 81] };
        let mut thinned: Vec<Cells> = puzzles.iter().zip(&tallies).map(if_proper).collect();
        classic::thin(&mut thinned, &orbits, &vec![Vec::from_iter(0..orbits.len()); puzzles.len()]);
        let made = |(cells, tally): (_, Tally<_>)| {
            Ok(FlatPuzzle::classic(cells, only_solution(tally.outcome(), Budget::UNLIMITED)?))
        };
        thinned.iter().zip(tallies).map(made).collect()
    }

    /// [`killer`](Generator::killer), reporting its progress.
    #[doc(hidden)]
    pub fn cages(&self, seed: u64, progress: &dyn Fn()) -> Result<Vec<Clue>, GenerateError> {
        let mut random = Random::new(seed);
        let solution = random_grid(&self.rules, self.search_budget(), &mut random)?;
        // How many proofs it takes is not known beforehand, so the progress is cut or made up.
        let mut calls_left = self.progress_steps();
        let mut is_proper = |cages: Vec<Clue>| {
            if calls_left > 0 {
                calls_left -= 1;
                progress();
            }
            killer::is_proper(&self.rules, cages, self.proof_budget())
        };
        let shape = self.rules.shape();
        let cages = killer::cages(shape, &solution, self.symmetry, &mut random, &mut is_proper);
        call_times(progress, calls_left);
        Ok(cages)
    }

    /// A user's budget counts the nodes of `groups`, so it leaves the proofs to that rung.
    fn uses_lanes(&self) -> bool {
        self.budget.is_none() && Solver::auto(&self.rules) == Solver::Lanes
    }

    fn minimal_puzzles(&self, seeds: &[u64], progress: &dyn Fn()) -> Vec<Made> {
        let orbits = self.orbits();
        if !self.uses_lanes() {
            let one = |&seed| self.minimal_puzzle(seed, &orbits, progress);
            return seeds.iter().map(one).collect();
        }
        let mut randoms: Vec<Random> = seeds.iter().copied().map(Random::new).collect();
        let grids = classic::random_grids(&mut randoms);
        let orders: Vec<_> =
            randoms.iter_mut().map(|random| random.shuffled(0..orbits.len())).collect();
        let mut puzzles = grids.clone();
        classic::thin(&mut puzzles, &orbits, &orders);
        call_times(progress, seeds.len() * orbits.len());
        let made = |(puzzle, grid)| Ok(FlatPuzzle::classic(puzzle, solution(grid)));
        puzzles.iter().zip(&grids).map(made).collect()
    }

    /// Tries each set of givens once. One pass is enough: fewer givens never mean fewer solutions,
    /// so a set that is needed now is needed later too.
    fn minimal_puzzle(&self, seed: u64, orbits: &[Vec<usize>], progress: &dyn Fn()) -> Made {
        let mut random = Random::new(seed);
        let solution = random_grid(&self.rules, self.search_budget(), &mut random)?;
        let cells = solution.iter().copied().map(Choices::only).collect();
        let mut draft = FlatPuzzle { cells, solution, unproven: 0 };
        for index in random.shuffled(0..orbits.len()) {
            progress();
            draft.try_without(&orbits[index], &self.rules, self.proof_budget());
        }
        Ok(draft)
    }

    /// Makes minimal puzzles, from seeds that this one gives, until one has the level.
    fn first_of_level(&self, level: Level, seed: u64) -> Made {
        let mut random = Random::new(seed);
        let seeds: Vec<u64> = (0..self.most_attempts()).map(|_| random.word()).collect();
        for batch in seeds.chunks(if self.uses_lanes() { ATTEMPT_BATCH } else { 1 }) {
            for made in self.minimal_puzzles(batch, &|| ()) {
                let draft = made?;
                let marks = Matrix::from_cells(self.rules.shape(), &draft.cells);
                if Position::new(&self.rules, &marks)?.has_level(level) {
                    return Ok(draft);
                }
            }
        }
        Err(GenerateError::Level(level, seeds.len()))
    }

    /// How many puzzles to try for a level. Each takes far longer under pairs, or above 9x9.
    fn most_attempts(&self) -> usize {
        match self.rules.shape().side() {
            ..=9 if self.rules.pairs().is_empty() => 3000,
            ..=9 => 200,
            10..=16 => 30,
            _ => 3,
        }
    }

    /// For finding the solution to start from: about ten seconds' worth of nodes, whatever their size.
    fn search_budget(&self) -> Budget {
        self.budget.unwrap_or(Budget::visits(400_000_000 / self.rules.shape().area() as u64))
    }

    /// For each proof that a given can go. It is ample up to 9x9. Above that a full proof can take
    /// hours, and there are hundreds to make.
    fn proof_budget(&self) -> Budget {
        self.budget.unwrap_or(Budget::visits(match self.rules.shape().side() {
            ..=9 => 2_000_000,
            10..=12 => 200_000,
            13..=16 => 30_000,
            _ => 1_000,
        }))
    }

    fn orbits(&self) -> Vec<Vec<usize>> {
        self.symmetry.orbits(self.rules.shape())
    }

    fn finish(&self, draft: &FlatPuzzle) -> Reduced {
        let givens: Vec<_> = draft.cells.iter().map(|choices| choices.single()).collect();
        let puzzle = Matrix::from_cells(self.rules.shape(), &givens);
        Reduced { puzzle, unproven: draft.unproven }
    }
}

fn only_solution<T>(outcome: Outcome<T>, budget: Budget) -> Result<T, GenerateError> {
    match outcome {
        Outcome::Unique(solution) => Ok(solution),
        Outcome::Multiple(_) => Err(GenerateError::Multiple),
        Outcome::None => Err(GenerateError::NoSolution),
        Outcome::GaveUp => Err(GaveUp { visited: budget.most() }.into()),
    }
}

fn call_times(progress: &dyn Fn(), times: usize) {
    for _ in 0..times {
        progress();
    }
}
