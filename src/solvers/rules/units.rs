//! The constraints that are a family of regular groups.

use pearl_derivation::grid::{Cell, Digit, Grid, Shape};

use super::parts::absent;
use super::{Constraint, Group, GroupName};

/// No row repeats a digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rows;

/// No column repeats a digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Columns;

/// No box repeats a digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blocks;

/// Neither long diagonal repeats a digit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Diagonals;

/// The default rules: [`Rows`], [`Columns`] and [`Blocks`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

/// One group of a family.
#[derive(Clone, Copy)]
enum Unit {
    Row(usize),
    Column(usize),
    Block(usize),
    Falling,
    Rising,
}

impl Unit {
    fn cells(self, shape: Shape) -> impl Iterator<Item = Cell> {
        let (width, height) = (shape.width(), shape.height());
        (0..shape.side()).map(move |i| match self {
            Unit::Row(row) => Cell::new(row, i),
            Unit::Column(col) => Cell::new(i, col),
            Unit::Block(b) => Cell::new(b - b % height + i / width, b % height * width + i % width),
            Unit::Falling => Cell::new(i, i),
            Unit::Rising => Cell::new(i, shape.side() - 1 - i),
        })
    }

    fn group(self, shape: Shape) -> Group {
        let name = match self {
            Unit::Row(row) => GroupName::Row(row),
            Unit::Column(col) => GroupName::Column(col),
            Unit::Block(block) => GroupName::Box(block),
            Unit::Falling => "the falling diagonal".into(),
            Unit::Rising => "the rising diagonal".into(),
        };
        Group::new(name, self.cells(shape))
    }

    fn allows(self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let cells = || self.cells(grid.shape());
        !cells().any(|other| other == cell) || absent(grid, cells(), cell, digit)
    }
}

fn family(unit: fn(usize) -> Unit, shape: Shape) -> Vec<Group> {
    (0..shape.side()).map(|index| unit(index).group(shape)).collect()
}

impl Constraint for Rows {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        Unit::Row(cell.row).allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        family(Unit::Row, shape)
    }

    fn is_listed(&self) -> bool {
        true
    }
}

impl Constraint for Columns {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        Unit::Column(cell.col).allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        family(Unit::Column, shape)
    }

    fn is_listed(&self) -> bool {
        true
    }
}

impl Constraint for Blocks {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let shape = grid.shape();
        !shape.contains(cell) || Unit::Block(shape.box_of(cell)).allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        family(Unit::Block, shape)
    }

    fn is_listed(&self) -> bool {
        true
    }
}

impl Constraint for Diagonals {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        Unit::Falling.allows(grid, cell, digit) && Unit::Rising.allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        vec![Unit::Falling.group(shape), Unit::Rising.group(shape)]
    }

    fn is_listed(&self) -> bool {
        true
    }
}

impl Constraint for Classic {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        (Rows, (Columns, Blocks)).allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        (Rows, (Columns, Blocks)).groups(shape)
    }

    fn is_listed(&self) -> bool {
        true
    }
}
