//! The generator's path for classic 9x9 puzzles, which makes the same puzzles many at a time.

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Shape};

use super::{Draft, GenerateError, Generator, Symmetry};
use crate::lanes::Packed;
use crate::lanes::batch::Tallies;
use crate::lanes::job::Goal;
use crate::lanes::search::{Cells, narrowed, solution, widened};
use crate::outcome::Outcome;
use crate::random::Random;
use crate::solve::Solver;
use crate::solve::classic::{Thinning, filled, thin};

/// A puzzle to thin, with its solution.
type Start<'a> = Result<(Thinning<'a>, Packed), GenerateError>;

type Made = Result<Draft, GenerateError>;

impl Generator {
    /// A user's budget counts the nodes of `groups`, so it leaves everything to that rung.
    pub(super) fn suits_lanes(&self) -> bool {
        self.budget.is_none() && Solver::auto(&self.rules) == Solver::Lanes
    }

    /// How many seeds to give [`drafts`](Generator::drafts) at a time.
    #[doc(hidden)]
    pub fn best_together(&self) -> u64 {
        if self.suits_lanes() && self.level.is_none() { 256 } else { 1 }
    }

    /// `map draft`
    #[doc(hidden)]
    pub fn drafts(&self, seeds: &[u64], tick: &dyn Fn()) -> Vec<Made> {
        if self.best_together() == 1 {
            return seeds.iter().map(|&seed| self.draft(seed, tick)).collect();
        }
        let (orbits, mut sources) =
            (self.orbits(), seeds.iter().copied().map(Random::new).collect_vec());
        let drafts = thinned(self.starts(&orbits, &mut sources));
        (0..seeds.len() * self.ticks()).for_each(|_| tick());
        drafts
    }

    /// So many attempts from one source of numbers. The fills take turns, but thinning draws none.
    pub(super) fn attempts_in_turn(&self, random: &mut Random, attempts: usize) -> Vec<Made> {
        let orbits = self.orbits();
        let starts = (0..attempts).flat_map(|_| self.starts(&orbits, std::slice::from_mut(random)));
        thinned(starts.collect())
    }

    /// For each source, a full grid and an order for its givens. A fill in which a guess fails is
    /// made again by `groups`, from the beginning.
    fn starts<'a>(&self, orbits: &'a [Vec<usize>], sources: &mut [Random]) -> Vec<Start<'a>> {
        let start = |(quick, random): (Option<(Cells, Random)>, &mut Random)| {
            let cells = match quick {
                Some((cells, after)) => {
                    *random = after;
                    cells
                }
                None => narrowed(&self.fill(random)?.into_iter().map(Choices::only).collect_vec()),
            };
            let mut untried = random.shuffled(orbits.iter().map(Vec::as_slice));
            untried.reverse();
            Ok((Thinning { cells, untried }, solution(&cells)))
        };
        filled(&self.rules, sources).into_iter().zip(sources).map(start).collect()
    }

    /// `map reduce`
    #[doc(hidden)]
    pub fn reduced_together(puzzles: &[Cells], symmetry: Symmetry) -> Vec<Made> {
        let orbits = symmetry.orbits(Shape::CLASSIC);
        let tallies = Tallies::new(puzzles.iter().copied(), Goal::Witness { limit: 2 });
        let starts = puzzles.iter().zip(tallies).map(|(&cells, tally)| match tally.outcome() {
            Outcome::Unique(solution) => {
                let untried = orbits.iter().rev().map(Vec::as_slice).collect();
                Ok((Thinning { cells, untried }, solution))
            }
            Outcome::Multiple(_) => Err(GenerateError::Multiple),
            Outcome::None | Outcome::GaveUp => Err(GenerateError::NoSolution),
        });
        thinned(starts.collect())
    }
}

/// The errors keep their places.
fn thinned(starts: Vec<Start>) -> Vec<Made> {
    let mut puzzles = Vec::new();
    let place = |(puzzle, solution)| {
        puzzles.push(puzzle);
        (puzzles.len() - 1, solution)
    };
    let places = starts.into_iter().map_ok(place).collect_vec();
    thin(&mut puzzles);
    let draft = |(at, solution): (usize, Packed)| Draft {
        cells: widened(&puzzles[at].cells),
        solution: solution.flat(),
        unproven: 0,
    };
    places.into_iter().map_ok(draft).collect()
}
