//! A killer from nothing: start with a cage for each cell, and join cages while one solution is left.

use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::searches::outcome;
use super::symmetry::Symmetry;
use crate::budget::Budget;
use crate::engine::Rules;
use crate::outcome::Outcome;
use crate::random::Random;
use crate::rules::Clue;

/// The most cells in a cage. Larger cages make puzzles that few people could finish.
const LARGEST: usize = 4;

/// Two neighbouring cells, in reading order.
type Wall = [Cell; 2];

/// Takes down each wall, with its images under the symmetry, if the cages then stay proper.
pub(super) fn cages(
    shape: Shape,
    solution: &[Digit],
    symmetry: Symmetry,
    random: &mut Random,
    is_proper: &mut dyn FnMut(Vec<Clue>) -> bool,
) -> Vec<Clue> {
    let orbits = wall_orbits(shape, symmetry);
    let mut untried = random.shuffled(0..orbits.len());
    let mut partition = Partition { shape, cage_of: (0..shape.area()).collect() };
    // Lone cells are joined first, since each that is left is as good as a given.
    for (most_in_smaller, most_in_larger) in [(1, 1), (1, LARGEST), (LARGEST, LARGEST)] {
        for orbit in std::mem::take(&mut untried) {
            let [a, b] = orbits[orbit][0].map(|cell| partition.cage(cell));
            if a == b {
                continue;
            }
            if a.len().min(b.len()) > most_in_smaller || a.len().max(b.len()) > most_in_larger {
                untried.push(orbit);
                continue;
            }
            let joined = partition.without(&orbits[orbit]);
            if joined.clues(solution).is_some_and(&mut *is_proper) {
                partition = joined;
            }
        }
    }
    partition.clues(solution).expect("only sound cages are kept")
}

/// Whether the cages are proved, within the budget, to leave one solution under the rules.
pub(super) fn is_proper(rules: &Rules, cages: Vec<Clue>, budget: Budget) -> bool {
    let Ok(rules) = rules.and(cages) else { return false };
    let blank = vec![rules.shape().digits(); rules.shape().area()];
    matches!(outcome(&rules, blank, budget), Outcome::Unique(_))
}

/// The walls, in the sets that the symmetry maps onto one another.
fn wall_orbits(shape: Shape, symmetry: Symmetry) -> Vec<Vec<Wall>> {
    let (mut orbits, mut seen) = (vec![], vec![]);
    for cell in shape.cells() {
        for neighbour in [Cell::new(cell.row, cell.col + 1), Cell::new(cell.row + 1, cell.col)] {
            let (mut wall, mut orbit) = ([cell, neighbour], vec![]);
            while shape.contains(neighbour) && !seen.contains(&wall) {
                seen.push(wall);
                orbit.push(wall);
                let [a, b] = wall.map(|side| symmetry.image(shape, side));
                wall = [a.min(b), a.max(b)];
            }
            if !orbit.is_empty() {
                orbits.push(orbit);
            }
        }
    }
    orbits
}

/// The grid, cut into cages.
struct Partition {
    shape: Shape,
    /// For each cell, the index of the first cell of its cage.
    cage_of: Vec<usize>,
}

impl Partition {
    /// The cells of the cage that a cell is in, in reading order.
    fn cage(&self, cell: Cell) -> Vec<Cell> {
        let cage_of = |cell| self.cage_of[self.shape.index(cell)];
        self.shape.cells().filter(|&other| cage_of(other) == cage_of(cell)).collect()
    }

    /// The partition with these walls taken down.
    fn without(&self, walls: &[Wall]) -> Partition {
        let mut cage_of = self.cage_of.clone();
        for wall in walls {
            let [a, b] = wall.map(|cell| cage_of[self.shape.index(cell)]);
            for cage in cage_of.iter_mut().filter(|cage| **cage == a.max(b)) {
                *cage = a.min(b);
            }
        }
        Partition { shape: self.shape, cage_of }
    }

    /// The cages with their totals, unless one of them is too large or repeats a digit.
    fn clues(&self, solution: &[Digit]) -> Option<Vec<Clue>> {
        let mut clues = vec![];
        for first in (0..self.cage_of.len()).filter(|&index| self.cage_of[index] == index) {
            let cells = self.cage(self.shape.cell(first));
            let digits: Choices =
                cells.iter().map(|&cell| solution[self.shape.index(cell)]).collect();
            if cells.len() > LARGEST || digits.len() < cells.len() {
                return None;
            }
            clues.push(Clue::Cage(digits.into_iter().map(Digit::get).sum(), cells));
        }
        Some(clues)
    }
}
