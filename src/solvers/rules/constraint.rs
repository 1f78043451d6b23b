use dyn_clone::DynClone;
use pearl_derivation::grid::{Cell, Digit, Grid, Shape};

use super::{Clue, Group, Pair, Propagator};

/// A rule of the puzzle. Only [`allows`](Constraint::allows) is needed, and `Clone`.
///
/// Constraints compose by conjunction: statically as a pair `(a, b)`, and at run time as a
/// `Vec<Box<dyn Constraint>>`. Both are `Clone`.
///
/// The main diagonal, with its group listed so that the solver prunes by it:
///
/// ```
/// # use pearl_solvers::rules::{Classic, Constraint, Group};
/// # use pearl_solvers::engine::Rules;
/// # use pearl_derivation::{Cell, Digit, Grid, Shape};
/// #[derive(Clone)]
/// struct MainDiagonal;
///
/// impl Constraint for MainDiagonal {
///     fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
///         self.groups(grid.shape())[0].allows(grid, cell, digit)
///     }
///     fn groups(&self, shape: Shape) -> Vec<Group> {
///         vec![Group::new("the main diagonal", (0..shape.side()).map(|i| Cell::new(i, i)))]
///     }
/// }
///
/// let shape = Shape::new(2, 2)?;
/// let rules = Rules::new(shape, (Classic, MainDiagonal))?;
/// assert_eq!(rules.solve(&Grid::blank(shape))?.count(), 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A killer cage, with only the check and the cells that it concerns:
///
/// ```
/// # use pearl_solvers::rules::{Classic, Constraint};
/// # use pearl_solvers::engine::Rules;
/// # use pearl_derivation::{Cell, Digit, Grid, Shape, nodups};
/// #[derive(Clone)]
/// struct Cage(Vec<Cell>, usize);
///
/// impl Constraint for Cage {
///     fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
///         let Cage(cells, total) = self;
///         if !cells.contains(&cell) {
///             return true;
///         }
///         let held = |&at: &Cell| if at == cell { Some(digit) } else { grid[at] };
///         let digits: Vec<usize> = cells.iter().filter_map(held).map(Digit::get).collect();
///         let (sum, full) = (digits.iter().sum::<usize>(), digits.len() == cells.len());
///         nodups(&digits) && if full { sum == *total } else { sum < *total }
///     }
///     fn scope(&self, _: Shape) -> Option<Vec<Cell>> {
///         Some(self.0.clone())
///     }
/// }
///
/// let shape = Shape::new(2, 2)?;
/// let cage = Cage(vec![Cell::new(0, 0), Cell::new(0, 1)], 3);
/// let rules = Rules::new(shape, (Classic, cage))?;
/// assert_eq!(rules.solve(&Grid::blank(shape))?.count(), 48); // Those that start 12 or 21.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Constraint: DynClone + Send + Sync {
    /// Whether `digit` may stand at `cell`, whatever stands there now.
    ///
    /// The grid may be partly filled, and a blank is a digit not yet known. So answer `false` only
    /// if no way of filling the blanks would mend it.
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool;

    /// Sets of cells in which `allows` forbids a repeat.
    fn groups(&self, _shape: Shape) -> Vec<Group> {
        Vec::new()
    }

    /// Pairs of cells between which `allows` forbids a relation.
    fn pairs(&self, _shape: Shape) -> Vec<Pair> {
        Vec::new()
    }

    /// Prunes over any number of cells, which remove only what `allows` would come to forbid.
    fn propagators(&self, _shape: Shape) -> Vec<Box<dyn Propagator>> {
        Vec::new()
    }

    /// The cells that it concerns, if not all: `allows` reads no other cell, and is true of every
    /// other. The solver then asks only about these, and only when one of them is filled.
    fn scope(&self, _shape: Shape) -> Option<Vec<Cell>> {
        None
    }

    /// If it is just a conjunction, the constraints that it joins. The solver then asks only those
    /// that are not listed. It still takes the groups, pairs and propagators from the whole.
    fn parts(&self) -> Vec<&(dyn Constraint + 'static)>
    where
        Self: 'static,
    {
        Vec::new()
    }

    /// Itself, if it is a setter's clue. The solver never has to ask one of those.
    #[doc(hidden)]
    fn clue(&self) -> Option<&Clue> {
        None
    }

    /// Whether its groups, pairs and propagators say all that `allows` does. If so, the solver never
    /// calls `allows`, which is many times faster.
    fn is_listed(&self) -> bool {
        false
    }

    /// Whether `cell` is blank or holds a digit that is allowed there.
    fn check_cell(&self, grid: &Grid, cell: Cell) -> bool {
        let digit = grid.get(cell).copied().flatten();
        digit.is_none_or(|digit| self.allows(grid, cell, digit))
    }

    /// Whether every cell of a whole or partial grid passes [`check_cell`](Constraint::check_cell).
    fn check(&self, grid: &Grid) -> bool {
        grid.shape().cells().all(|cell| self.check_cell(grid, cell))
    }
}

dyn_clone::clone_trait_object!(Constraint);

/// The smallest parts of a constraint that the solver has to ask.
pub fn unlisted_parts<'a>(
    constraint: &'a (dyn Constraint + 'static),
) -> Vec<&'a (dyn Constraint + 'static)> {
    if constraint.is_listed() || constraint.clue().is_some() {
        return Vec::new();
    }
    match constraint.parts() {
        parts if parts.is_empty() => vec![constraint],
        parts => joined(parts.iter().map(|&part| unlisted_parts(part))),
    }
}

/// The setters' clues among the parts of a constraint.
pub fn clues<'a>(constraint: &'a (dyn Constraint + 'static)) -> Vec<&'a Clue> {
    let mut found = Vec::from_iter(constraint.clue());
    for part in constraint.parts() {
        found.append(&mut clues(part));
    }
    found
}

/// The lists end to end. It is far cheaper to compile than `flatten`, for each type of constraint.
fn joined<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let mut all = Vec::new();
    for mut list in lists {
        all.append(&mut list);
    }
    all
}

/// Both.
impl<A: Constraint + Clone, B: Constraint + Clone> Constraint for (A, B) {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit) && self.1.allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        joined([self.0.groups(shape), self.1.groups(shape)])
    }

    fn pairs(&self, shape: Shape) -> Vec<Pair> {
        joined([self.0.pairs(shape), self.1.pairs(shape)])
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        joined([self.0.propagators(shape), self.1.propagators(shape)])
    }

    fn parts(&self) -> Vec<&(dyn Constraint + 'static)>
    where
        Self: 'static,
    {
        vec![&self.0, &self.1]
    }

    fn is_listed(&self) -> bool {
        self.0.is_listed() && self.1.is_listed()
    }

    fn check(&self, grid: &Grid) -> bool {
        self.0.check(grid) && self.1.check(grid)
    }
}

/// All of them.
impl<C: Constraint + Clone> Constraint for Vec<C> {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.iter().all(|each| each.allows(grid, cell, digit))
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        joined(self.iter().map(|each| each.groups(shape)))
    }

    fn pairs(&self, shape: Shape) -> Vec<Pair> {
        joined(self.iter().map(|each| each.pairs(shape)))
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        joined(self.iter().map(|each| each.propagators(shape)))
    }

    fn parts(&self) -> Vec<&(dyn Constraint + 'static)>
    where
        Self: 'static,
    {
        self.iter().map(|each| each as &dyn Constraint).collect()
    }

    fn is_listed(&self) -> bool {
        self.iter().all(C::is_listed)
    }

    fn check(&self, grid: &Grid) -> bool {
        self.iter().all(|each| each.check(grid))
    }
}

impl Constraint for Box<dyn Constraint> {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        (**self).allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        (**self).groups(shape)
    }

    fn pairs(&self, shape: Shape) -> Vec<Pair> {
        (**self).pairs(shape)
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        (**self).propagators(shape)
    }

    fn parts(&self) -> Vec<&(dyn Constraint + 'static)> {
        vec![&**self]
    }

    fn is_listed(&self) -> bool {
        (**self).is_listed()
    }

    fn check(&self, grid: &Grid) -> bool {
        (**self).check(grid)
    }
}
