//! A killer from nothing: start with a cage for each cell, and join cages while one solution is left.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Digit, Shape};

use super::generate::{GenerateError, Generator};
use crate::budget::Budget;
use crate::engine;
use crate::outcome::{Outcome, Tally};
use crate::random::Random;
use crate::rules::Clue;

/// The most cells in a cage. Larger cages make puzzles that few people could finish.
const LARGEST: usize = 4;

/// The cells of each cage, in reading order.
#[derive(Clone)]
struct Cages(Vec<Vec<Cell>>);

impl Generator {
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

    /// It calls `tick` as many times as a reduction does.
    #[doc(hidden)]
    pub fn cages(&self, seed: u64, tick: &dyn Fn()) -> Result<Vec<Clue>, GenerateError> {
        let (shape, mut random) = (self.rules.shape(), Random::new(seed));
        let solution = self.fill(&mut random)?;
        let digit = |cell| solution[shape.index(cell)];
        let walls = random.shuffled(self.walls());
        let mut cages = Cages(shape.cells().map(|cell| vec![cell]).collect());
        let (mut untried, mut ticks) = (walls, 0..self.ticks());
        // Lone cells are joined first, since each that is left is as good as a given.
        for most in [[1, 1], [1, LARGEST], [LARGEST, LARGEST]] {
            untried.retain(|walls| {
                let Some(joined) = cages.joined(walls, most) else { return true };
                if joined.0.iter().all(|cage| is_cage(cage, &digit)) {
                    ticks.next().into_iter().for_each(|_| tick());
                    if self.is_proper(joined.clues(&digit)) {
                        cages = joined;
                    }
                }
                false
            });
        }
        ticks.for_each(|_| tick());
        Ok(cages.clues(&digit))
    }

    /// The pairs of neighbours, in the sets that the symmetry maps onto one another.
    fn walls(&self) -> Vec<Vec<[Cell; 2]>> {
        let shape: Shape = self.rules.shape();
        let beside =
            |it: Cell| [[it, Cell::new(it.row, it.col + 1)], [it, Cell::new(it.row + 1, it.col)]];
        let orbit = |wall| {
            let image = |wall: &[Cell; 2]| wall.map(|cell| self.symmetry.image(shape, cell));
            let images = itertools::iterate(wall, image).take(4);
            images.map(|[a, b]| [a.min(b), a.max(b)]).sorted().dedup().collect_vec()
        };
        shape
            .cells()
            .flat_map(beside)
            .filter(|wall| shape.contains(wall[1]))
            .map(orbit)
            .unique()
            .collect()
    }

    /// Whether they are proved, within the budget, to leave one solution.
    fn is_proper(&self, cages: Vec<Clue>) -> bool {
        let shape = self.rules.shape();
        self.rules.and(cages).is_ok_and(|rules| {
            let nodes = engine::nodes(&rules, vec![shape.digits(); shape.area()]);
            let found = Budget::visits(self.proof_budget()).spend(nodes);
            matches!(Tally::of(found, 2).outcome(), Outcome::Unique(_))
        })
    }
}

fn is_cage(cells: &[Cell], digit: &dyn Fn(Cell) -> Digit) -> bool {
    cells.len() <= LARGEST && cells.iter().map(|&cell| digit(cell)).all_unique()
}

impl Cages {
    /// With these walls taken down, if the first parts two cages of no more than `most` cells.
    fn joined(&self, walls: &[[Cell; 2]], most: [usize; 2]) -> Option<Cages> {
        let [a, b] = self.beside(*walls.first()?)?.map(|cage| self.0[cage].len());
        (a.min(b) <= most[0] && a.max(b) <= most[1]).then_some(())?;
        Some(walls.iter().fold(self.clone(), |mut cages, &wall| {
            if let Some([first, second]) = cages.beside(wall) {
                let cells = cages.0.remove(second);
                cages.0[first] = cages.0[first].iter().copied().merge(cells).collect();
            }
            cages
        }))
    }

    /// The numbers of the cages on the two sides of a wall, in order, if they differ.
    fn beside(&self, wall: [Cell; 2]) -> Option<[usize; 2]> {
        self.0.iter().positions(|cage| wall.iter().any(|cell| cage.contains(cell))).collect_array()
    }

    fn clues(&self, digit: &dyn Fn(Cell) -> Digit) -> Vec<Clue> {
        let total = |cage: &[Cell]| cage.iter().map(|&cell| digit(cell).get()).sum();
        self.0.iter().map(|cage| Clue::Cage(total(cage), cage.clone())).collect()
    }
}
