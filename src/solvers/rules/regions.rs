use std::hash::Hash;

use pearl_derivation::grid::{Cell, Digit, Grid, Shape};
use rustc_hash::FxHashMap;

use super::{Constraint, Group, GroupName};

/// Irregular regions, none of which repeats a digit. With `Rows` and `Columns` they make a jigsaw.
///
/// A side with no box shape, such as 5, takes `Shape::new(5, 1)`.
///
/// ```
/// # use pearl_solvers::rules::{Columns, Regions, Rows};
/// # use pearl_solvers::engine::Rules;
/// # use pearl_derivation::{Grid, Shape};
/// let regions = Regions::new("aaab cabb ccdb cddd".replace(' ', "").chars())?;
/// let shape = Shape::new(4, 1)?;
/// let rules = Rules::new(shape, ((Rows, Columns), regions))?;
/// assert!(rules.solve(&Grid::blank(shape))?.next().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    groups: Vec<Group>,
    /// The number of each cell's region, in reading order.
    numbers: Vec<usize>,
}

/// Why labels do not describe regions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionsError {
    /// The labels do not fill a square grid of side 1 to 32.
    #[error("{0} cells do not make a square grid")]
    Length(usize),
    /// A region has more or fewer cells than a row.
    #[error("the region at {at} has {found} cells, not {needed}")]
    Size {
        /// Its first cell.
        at: Cell,
        /// How many it has.
        found: usize,
        /// The side of the grid.
        needed: usize,
    },
}

impl Regions {
    /// One label for each cell, in reading order. Cells with equal labels form a region.
    pub fn new<L: Eq + Hash>(labels: impl IntoIterator<Item = L>) -> Result<Regions, RegionsError> {
        let (mut numbers, mut known) = (Vec::new(), FxHashMap::default());
        for label in labels {
            let fresh = known.len();
            numbers.push(*known.entry(label).or_insert(fresh));
        }
        Regions::numbered(numbers, known.len())
    }

    fn numbered(numbers: Vec<usize>, regions: usize) -> Result<Regions, RegionsError> {
        let side = numbers.len().isqrt();
        let shape = Shape::new(side, 1).ok().filter(|shape| shape.area() == numbers.len());
        let shape = shape.ok_or(RegionsError::Length(numbers.len()))?;
        let mut members = vec![Vec::new(); regions];
        for (cell, &number) in shape.cells().zip(&numbers) {
            members[number].push(cell);
        }
        let mut groups = Vec::new();
        for (number, cells) in members.into_iter().enumerate() {
            if cells.len() != side {
                return Err(RegionsError::Size { at: cells[0], found: cells.len(), needed: side });
            }
            groups.push(Group::new(GroupName::Region(number), cells));
        }
        Ok(Regions { groups, numbers })
    }

    /// The number of a cell's region, if the grid has such a cell.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        let side = self.groups.len();
        (cell.row.max(cell.col) < side).then(|| self.numbers[cell.row * side + cell.col])
    }
}

impl Constraint for Regions {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let region = self.region_of(cell);
        region.is_none_or(|region| self.groups[region].allows(grid, cell, digit))
    }

    fn groups(&self, _shape: Shape) -> Vec<Group> {
        self.groups.clone()
    }

    fn is_listed(&self) -> bool {
        true
    }
}
