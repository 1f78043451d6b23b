use std::hash::Hash;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Digit, Grid, Shape};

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
        let labels = labels.into_iter().collect_vec();
        let side = labels.len().isqrt();
        let shape = Shape::new(side, 1).ok().filter(|shape| shape.area() == labels.len());
        let shape = shape.ok_or(RegionsError::Length(labels.len()))?;
        let members = labels.iter().zip(shape.cells()).into_group_map();
        let members = members.into_values().sorted().collect_vec();
        if let Some(cells) = members.iter().find(|cells| cells.len() != side) {
            let (at, found, needed) = (cells[0], cells.len(), side);
            return Err(RegionsError::Size { at, found, needed });
        }
        let number = |cell| members.iter().position(|cells| cells.contains(&cell));
        let numbers = shape.cells().filter_map(number).collect();
        let group = |(number, cells)| Group::new(GroupName::Region(number), cells);
        let groups = members.into_iter().enumerate().map(group).collect();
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
