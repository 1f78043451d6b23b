//! What the solver takes on trust from a constraint.

use std::fmt;

use itertools::Itertools;
use pearl_check::runner::{Config, Report, Tried, run, write_parts};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, require, told_if};
use pearl_derivation::cases::random::{Origin, below, pick, shuffled};
use pearl_derivation::grid::{Cell, Digit, Filled, Grid, Matrix, Shape};
use pearl_solvers::engine::{Rules, RulesError};
use pearl_solvers::rules::{Constraint, Group, Pair};
use quickcheck::Gen;

use super::propagators::{PropagatorsOnly, keeps_allowed, keeps_to_scope};
use crate::cases::ruled::{CheckOnly, some_solutions};

/// Checks your own constraint, on grids of one shape, against what the solver assumes of it.
///
/// ```
/// # use pearl_check::runner::Config;
/// # use pearl_derivation::{Cell, Digit, Grid, Shape};
/// # use pearl_laws::own::check_constraint;
/// # use pearl_solvers::rules::Constraint;
/// #[derive(Clone)]
/// struct EvenCorner;
///
/// impl Constraint for EvenCorner {
///     fn allows(&self, _: &Grid, cell: Cell, digit: Digit) -> bool {
///         cell != Cell::new(0, 0) || digit.get() % 2 == 0
///     }
///     fn is_listed(&self) -> bool {
///         true // But it lists nothing, so the solver would ignore it.
///     }
/// }
///
/// let report = check_constraint(Shape::new(2, 2)?, &EvenCorner, Config::default())?;
/// assert!(report.waits_for_blanks.ok() && !report.lists_all.ok());
/// println!("{report}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_constraint(
    shape: Shape,
    constraint: &(impl Constraint + Clone + 'static),
    config: Config,
) -> Result<ConstraintReport, RulesError> {
    check_boxed(shape, Box::new(constraint.clone()), config)
}

fn check_boxed(
    shape: Shape,
    boxed: Box<dyn Constraint>,
    config: Config,
) -> Result<ConstraintReport, RulesError> {
    let constraint = &*boxed;
    let listing =
        GroupsAndPairs { groups: constraint.groups(shape), pairs: constraint.pairs(shape) };
    let all_listed = (listing.clone(), PropagatorsOnly(boxed.clone()));
    let by_lists = Rules::new(shape, all_listed.clone())?;
    let by_allows = Rules::new(shape, (listing.clone(), CheckOnly(boxed.clone())))?;
    let by_allows = if constraint.propagators(shape).is_empty() { None } else { Some(&by_allows) };
    let samples =
        config.sources().map(|mut g| SampleGrid::new(&mut g, &by_lists, by_allows)).collect_vec();
    let check = |property: &dyn Fn(&SampleGrid) -> Verdict| run(samples.iter().cloned(), property);
    Ok(ConstraintReport {
        waits_for_blanks: check(&|sample| waits_for_blanks(constraint, sample)),
        ignores_own_cell: check(&|sample| ignores_own_cell(constraint, sample)),
        lists_truly: check(&|sample| {
            let propagators = match &sample.allowed {
                Some(full) => keeps_allowed(constraint, full, &sample.partial(&full.into())),
                None => told_if(false),
            };
            each([propagators, lists_truly(constraint, &listing, sample)])
        }),
        lists_all: check(&|sample| {
            keeps_to_scope(constraint, &(&sample.full).into(), sample.digit)?;
            lists_all(constraint, &all_listed, sample)
        }),
    })
}

/// What [`check_constraint`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConstraintReport {
    /// What it allows in a full grid, it allows when some of the cells are still blank.
    pub waits_for_blanks: Report,
    /// Its answer for a cell does not depend on what stands there now.
    pub ignores_own_cell: Report,
    /// `allows` forbids whatever its groups, pairs and propagators do.
    pub lists_truly: Report,
    /// If it says `is_listed`, `allows` forbids nothing else. If it gives a scope, `allows` keeps to it.
    pub lists_all: Report,
}

impl ConstraintReport {
    /// Whether no part is refuted, and some part was put to the test. Not every part applies to every
    /// constraint.
    pub fn ok(&self) -> bool {
        self.parts().iter().all(|(_, report)| report.counterexample.is_none())
            && self.parts().iter().any(|(_, report)| report.ok())
    }

    fn parts(&self) -> [(&str, &Report); 4] {
        [
            ("waits for the blanks", &self.waits_for_blanks),
            ("ignores what the cell holds now", &self.ignores_own_cell),
            ("forbids all that it lists", &self.lists_truly),
            ("lists all that it forbids, if it says so", &self.lists_all),
        ]
    }
}

impl fmt::Display for ConstraintReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_parts(f, &self.parts())
    }
}

/// A constraint's groups and pairs, without its `allows`.
#[derive(Clone)]
struct GroupsAndPairs {
    groups: Vec<Group>,
    pairs: Vec<Pair>,
}

impl GroupsAndPairs {
    /// The digits in other cells that `digit` in `cell` rules out.
    fn conflicts(&self, shape: Shape, cell: Cell, digit: Digit) -> Vec<(Cell, Digit)> {
        let mut conflicts = Vec::new();
        for group in self.groups.iter().filter(|group| group.cells().contains(&cell)) {
            for &peer in group.cells().iter().filter(|&&peer| peer != cell) {
                conflicts.push((peer, digit));
            }
        }
        for pair in self.pairs.iter().filter(|pair| pair.cells().contains(&cell)) {
            let [first, second] = pair.cells();
            for other in shape.digits() {
                if cell == first && pair.relation().forbids(digit, other) {
                    conflicts.push((second, other));
                } else if cell == second && pair.relation().forbids(other, digit) {
                    conflicts.push((first, other));
                }
            }
        }
        conflicts
    }
}

impl Constraint for GroupsAndPairs {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let conflicts = self.conflicts(grid.shape(), cell, digit);
        conflicts.into_iter().all(|(other, forbidden)| grid[other] != Some(forbidden))
    }

    fn groups(&self, _shape: Shape) -> Vec<Group> {
        self.groups.clone()
    }

    fn pairs(&self, _shape: Shape) -> Vec<Pair> {
        self.pairs.clone()
    }

    fn is_listed(&self) -> bool {
        true
    }
}

/// A full grid, which keeps the listed rules if a short search finds one, and the cells of it that
/// are shown. It shrinks by showing fewer.
#[derive(Clone)]
struct SampleGrid {
    full: Filled,
    /// A grid found without the propagators, which they must keep if `allows` does.
    allowed: Option<Filled>,
    shown: Vec<Cell>,
    /// Any digit, to ask about.
    digit: Digit,
}

impl SampleGrid {
    fn new(g: &mut Gen, by_lists: &Rules, by_allows: Option<&Rules>) -> SampleGrid {
        let shape = by_lists.shape();
        let origin = some_solutions(g, by_lists, 1).pop().unwrap_or_else(|| Origin::new(g, shape));
        let shown = shuffled(g, shape.cells()).split_off(below(g, shape.area()));
        let digit = pick(g, shape.digits());
        let allowed = by_allows.and_then(|rules| Some(some_solutions(g, rules, 1).pop()?.filled()));
        SampleGrid { full: origin.filled(), allowed, shown, digit }
    }

    /// The grid with only the shown cells filled.
    fn partial(&self, full: &Grid) -> Grid {
        Matrix::from_fn(full.shape(), |cell| full[cell].filter(|_| self.shown.contains(&cell)))
    }
}

impl Tried for SampleGrid {
    fn smaller(&self) -> Box<dyn Iterator<Item = SampleGrid>> {
        let mut smaller = Vec::new();
        if !self.shown.is_empty() {
            smaller.push(SampleGrid { shown: Vec::new(), ..self.clone() });
        }
        for index in 0..self.shown.len() {
            let mut fewer = self.clone();
            fewer.shown.remove(index);
            smaller.push(fewer);
        }
        Box::new(smaller.into_iter())
    }
}

/// Each property draws the grid that it asked about.
impl Show for SampleGrid {
    fn show(&self) -> String {
        format!("With {} boxes:", self.full.shape())
    }
}

/// A random grid seldom keeps a clue, so each refused digit gives way to one that is allowed.
fn mended(constraint: &dyn Constraint, full: &Filled) -> Grid {
    let (shape, mut grid) = (full.shape(), Grid::from(full));
    for cell in shape.cells() {
        let is_allowed = |&digit: &Digit| constraint.allows(&grid, cell, digit);
        if !is_allowed(&full[cell])
            && let Some(digit) = shape.digits().into_iter().find(is_allowed)
        {
            grid = grid.update(cell, Some(digit));
        }
    }
    grid
}

fn waits_for_blanks(constraint: &dyn Constraint, sample: &SampleGrid) -> Verdict {
    let full = mended(constraint, &sample.full);
    let (partial, mut allows_any) = (sample.partial(&full), false);
    for (cell, digit) in full.givens() {
        let allowed = constraint.allows(&full, cell, digit);
        require(!allowed || constraint.allows(&partial, cell, digit), || {
            let (partial, full) = (partial.show(), full.show());
            format!("it refuses {digit} at {cell} in\n{partial}but allows it in\n{full}")
        })?;
        allows_any |= allowed;
    }
    told_if(allows_any && partial != full)
}

fn ignores_own_cell(constraint: &dyn Constraint, sample: &SampleGrid) -> Verdict {
    let grid = sample.partial(&(&sample.full).into());
    for (cell, own) in grid.givens() {
        let blanked = grid.update(cell, None);
        for digit in [own, sample.digit] {
            let [now, blank] = [&grid, &blanked].map(|grid| constraint.allows(grid, cell, digit));
            require(now == blank, || {
                let drawn = grid.show();
                format!("{drawn}allows({cell}, {digit}) is {now}, but {blank} if {cell} is blank.")
            })?;
        }
    }
    told_if(!sample.shown.is_empty())
}

/// A few of the shown digits, each alone in the grid, must make `allows` refuse all that they rule
/// out.
fn lists_truly(
    constraint: &dyn Constraint,
    listing: &GroupsAndPairs,
    sample: &SampleGrid,
) -> Verdict {
    let (shape, mut told) = (sample.full.shape(), false);
    for &given in sample.shown.iter().take(8) {
        let grid = Grid::blank(shape).update(given, Some(sample.full[given]));
        for (cell, digit) in listing.conflicts(shape, given, sample.full[given]) {
            require(!constraint.allows(&grid, cell, digit), || {
                let drawn = grid.show();
                format!(
                    "{drawn}allows({cell}, {digit}) is true, but its groups or pairs forbid that."
                )
            })?;
            told = true;
        }
    }
    told_if(told)
}

/// In a full grid, where `allows` has no blanks to look ahead through.
fn lists_all(
    constraint: &dyn Constraint,
    listing: &dyn Constraint,
    sample: &SampleGrid,
) -> Verdict {
    let full = Grid::from(&sample.full);
    if !constraint.is_listed() || !listing.check(&full) {
        return told_if(false);
    }
    match full.givens().find(|&(cell, digit)| !constraint.allows(&full, cell, digit)) {
        None => told_if(true),
        Some((cell, digit)) => Err(format!(
            "{}This keeps all that it lists, but it does not allow {digit} at {cell}.",
            full.show()
        )),
    }
}
