//! The two things a constraint can list so that the solver prunes by it: groups and pairs.

use std::fmt;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Shape};
use rustc_hash::FxHashSet;

/// Cells that may not repeat a digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    name: GroupName,
    cells: Vec<Cell>,
}

/// What messages call a group. Numbers count from 0, and print from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GroupName {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// An irregular region, in the order of their first cells.
    Region(usize),
    /// Any other group.
    Other(String),
}

impl Group {
    /// A group of these cells. A cell given twice counts once.
    pub fn new(name: impl Into<GroupName>, cells: impl IntoIterator<Item = Cell>) -> Group {
        Group { name: name.into(), cells: each_once(cells.into_iter().collect()) }
    }

    /// What messages call it.
    pub fn name(&self) -> &GroupName {
        &self.name
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// False if `cell` is in the group and another of its cells holds `digit`.
    pub fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        !self.cells.contains(&cell) || absent(grid, self.cells.iter().copied(), cell, digit)
    }
}

/// The cells in the order that they first come.
pub(super) fn each_once(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = FxHashSet::default();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

/// Whether none of `cells`, apart from `cell` itself, holds `digit`.
pub(super) fn absent(
    grid: &Grid,
    cells: impl Iterator<Item = Cell>,
    cell: Cell,
    digit: Digit,
) -> bool {
    cells.filter(|&other| other != cell).all(|other| grid.get(other) != Some(&Some(digit)))
}

impl From<&str> for GroupName {
    fn from(name: &str) -> GroupName {
        GroupName::Other(name.into())
    }
}

impl fmt::Display for GroupName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GroupName::Row(index) => write!(f, "row {}", index + 1),
            GroupName::Column(index) => write!(f, "column {}", index + 1),
            GroupName::Box(index) => write!(f, "box {}", index + 1),
            GroupName::Region(index) => write!(f, "region {}", index + 1),
            GroupName::Other(name) => f.write_str(name),
        }
    }
}

/// Which digits may not stand in the first and the second cell of a [`Pair`]. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    /// For each first digit, the second digits that it rules out.
    forbidden: Arc<[Choices; Shape::MAX_SIDE]>,
}

impl Relation {
    /// Forbids `first` with `second` wherever `forbids(first, second)`. It need not be symmetric.
    pub fn new(forbids: impl Fn(Digit, Digit) -> bool) -> Relation {
        Relation::up_to(Shape::MAX_SIDE, &forbids)
    }

    /// The same for the digits of one side, which is far quicker to tabulate.
    pub(crate) fn up_to(side: usize, forbids: &dyn Fn(Digit, Digit) -> bool) -> Relation {
        let mut forbidden = [Choices::NONE; Shape::MAX_SIDE];
        for (first, row) in forbidden[..side].iter_mut().enumerate() {
            let digits = (0..side).map(Digit::at);
            *row = digits.filter(|&second| forbids(Digit::at(first), second)).collect();
        }
        Relation { forbidden: Arc::new(forbidden) }
    }

    /// Whether it forbids these two, in this order.
    pub fn forbids(&self, first: Digit, second: Digit) -> bool {
        self.forbidden(first).contains(second)
    }

    pub(crate) fn forbidden(&self, first: Digit) -> Choices {
        self.forbidden[first.index()]
    }
}

/// Forbids equal digits.
impl Default for Relation {
    fn default() -> Relation {
        Relation {
            forbidden: Arc::new(std::array::from_fn(|first| Choices::only(Digit::at(first)))),
        }
    }
}

/// Two different cells whose digits may not stand in some relation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub(super) rule: Arc<str>,
    /// Whether `rule` is all that a clue is called, and not just the name of a rule.
    pub(super) of_clue: bool,
    pub(super) cells: [Cell; 2],
    pub(super) relation: Relation,
}

impl Pair {
    /// A pair, with the name of its rule for messages.
    pub fn new(rule: impl Into<Arc<str>>, first: Cell, second: Cell, forbidden: Relation) -> Pair {
        Pair { rule: rule.into(), of_clue: false, cells: [first, second], relation: forbidden }
    }

    pub(super) fn of_clue(clue: Arc<str>, cells: [Cell; 2], forbidden: Relation) -> Pair {
        Pair { rule: clue, of_clue: true, cells, relation: forbidden }
    }

    /// What messages call it: `the anti-knight rule`, or `the thermometer at r1c1`.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        if self.of_clue { self.rule.to_string() } else { format!("the {} rule", self.rule) }
    }

    pub(crate) fn is_a_clue(&self) -> bool {
        self.of_clue
    }

    /// The first cell and the second.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// What is forbidden between them.
    pub fn relation(&self) -> &Relation {
        &self.relation
    }
}
