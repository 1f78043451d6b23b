//! What the solver takes on trust from a constraint.

use std::fmt;

use itertools::{Itertools, iproduct};
use pearl_check::runner::{Config, Report, Tried, run, write_parts};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, require, told_if};
use pearl_derivation::cases::random::{Origin, below, pick, shuffled};
use pearl_derivation::grid::{Cell, Digit, Filled, Grid, Matrix, Shape};
use pearl_solvers::engine::{Rules, RulesError};
use pearl_solvers::rules::{Constraint, Group, Pair};
use quickcheck::Gen;

use super::propagators::{Propagated, keeps_allowed, keeps_to_scope};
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
    let listing = Listing { groups: constraint.groups(shape), pairs: constraint.pairs(shape) };
    let propagated = Propagated(Box::new(constraint.clone()));
    let listed = Rules::new(shape, (listing.clone(), propagated.clone()))?;
    let asked = Rules::new(shape, (listing.clone(), CheckOnly(Box::new(constraint.clone()))))?;
    let asked = Some(&asked).filter(|_| !constraint.propagators(shape).is_empty());
    let trials = config.sources().map(|mut g| Trial::new(&mut g, &listed, asked)).collect_vec();
    let check = |property: &dyn Fn(&Trial) -> Verdict| run(trials.iter().cloned(), property);
    Ok(ConstraintReport {
        waits_for_blanks: check(&|trial| waits_for_blanks(constraint, trial)),
        ignores_own_cell: check(&|trial| ignores_own_cell(constraint, trial)),
        lists_truly: check(&|trial| {
            let kept = |full| keeps_allowed(constraint, full, &trial.partial(&full.into()));
            each(trial.allowed.iter().map(kept).chain([lists_truly(constraint, &listing, trial)]))
        }),
        lists_all: check(&|trial| {
            keeps_to_scope(constraint, &(&trial.full).into(), trial.digit)?;
            lists_all(constraint, &(listing.clone(), propagated.clone()), trial)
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
    /// Whether all four hold.
    pub fn ok(&self) -> bool {
        self.parts().iter().all(|(_, report)| report.ok())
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
struct Listing {
    groups: Vec<Group>,
    pairs: Vec<Pair>,
}

impl Listing {
    /// Each two cells that it relates, with a digit for the second that `digit` in the first forbids.
    fn conflicts(&self, shape: Shape, first: Cell, digit: Digit) -> Vec<(Cell, Digit)> {
        let groups = self.groups.iter().filter(|group| group.cells().contains(&first));
        let peers = groups.flat_map(Group::cells).filter(|&&cell| cell != first);
        let paired = self.pairs.iter().filter(|pair| pair.cells().contains(&first));
        let related = iproduct!(paired, shape.digits()).filter_map(|(pair, other)| {
            let [a, b] = pair.cells();
            match a == first {
                true => pair.relation().forbids(digit, other).then_some((b, other)),
                false => pair.relation().forbids(other, digit).then_some((a, other)),
            }
        });
        peers.map(|&cell| (cell, digit)).chain(related).collect()
    }
}

impl Constraint for Listing {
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
struct Trial {
    full: Filled,
    /// A grid found without the propagators, which they must keep if `allows` does.
    allowed: Option<Filled>,
    shown: Vec<Cell>,
    digit: Digit,
}

impl Trial {
    fn new(g: &mut Gen, rules: &Rules, asked: Option<&Rules>) -> Trial {
        let shape = rules.shape();
        let origin = some_solutions(g, rules, 1).pop().unwrap_or_else(|| Origin::new(g, shape));
        let shown = shuffled(g, shape.cells()).split_off(below(g, shape.area()));
        let digit = pick(g, shape.digits());
        let allowed = asked.and_then(|asked| some_solutions(g, asked, 1).pop());
        Trial { full: origin.filled(), allowed: allowed.map(|it| it.filled()), shown, digit }
    }

    fn partial(&self, full: &Grid) -> Grid {
        Matrix::from_fn(full.shape(), |cell| full[cell].filter(|_| self.shown.contains(&cell)))
    }
}

impl Tried for Trial {
    fn smaller(&self) -> Box<dyn Iterator<Item = Trial>> {
        let but = |skip: &Cell| self.shown.iter().copied().filter(|cell| cell != skip).collect();
        let fewer = [vec![]].into_iter().filter(|_| !self.shown.is_empty());
        let fewer = fewer.chain(self.shown.iter().map(but));
        Box::new(fewer.map(|shown| Trial { shown, ..self.clone() }).collect_vec().into_iter())
    }
}

/// Each property draws the grid that it asked about.
impl Show for Trial {
    fn show(&self) -> String {
        format!("With {} boxes:", self.full.shape())
    }
}

/// A random grid seldom keeps a clue, so each refused digit gives way to one that is allowed.
fn mended(constraint: &dyn Constraint, full: &Filled) -> Grid {
    let shape = full.shape();
    shape.cells().fold(full.into(), |grid: Grid, cell| {
        let digits = grid[cell].into_iter().chain(shape.digits());
        match digits.into_iter().find(|&digit| constraint.allows(&grid, cell, digit)) {
            Some(digit) if grid[cell] != Some(digit) => grid.update(cell, Some(digit)),
            _ => grid,
        }
    })
}

fn waits_for_blanks(constraint: &dyn Constraint, trial: &Trial) -> Verdict {
    let full = mended(constraint, &trial.full);
    let partial = trial.partial(&full);
    each(full.givens().map(|(cell, digit)| {
        let allowed = constraint.allows(&full, cell, digit);
        require(!allowed || constraint.allows(&partial, cell, digit), || {
            let (partial, full) = (partial.show(), full.show());
            format!("it refuses {digit} at {cell} in\n{partial}but allows it in\n{full}")
        })?;
        told_if(allowed && partial != full)
    }))
}

fn ignores_own_cell(constraint: &dyn Constraint, trial: &Trial) -> Verdict {
    let grid = trial.partial(&(&trial.full).into());
    each(grid.givens().map(|(cell, own)| {
        let blanked = grid.update(cell, None);
        [own, trial.digit].into_iter().try_for_each(|digit| {
            let [now, blank] = [&grid, &blanked].map(|grid| constraint.allows(grid, cell, digit));
            require(now == blank, || {
                let drawn = grid.show();
                format!("{drawn}allows({cell}, {digit}) is {now}, but {blank} if {cell} is blank.")
            })
        })?;
        told_if(true)
    }))
}

fn lists_truly(constraint: &dyn Constraint, listing: &Listing, trial: &Trial) -> Verdict {
    let shape = trial.full.shape();
    each(trial.shown.iter().take(8).map(|&first| {
        let grid = Grid::blank(shape).update(first, Some(trial.full[first]));
        let conflicts = listing.conflicts(shape, first, trial.full[first]);
        match conflicts.iter().find(|&&(cell, digit)| constraint.allows(&grid, cell, digit)) {
            None => told_if(!conflicts.is_empty()),
            Some((cell, digit)) => Err(format!(
                "{}allows({cell}, {digit}) is true, but its groups or pairs forbid that.",
                grid.show()
            )),
        }
    }))
}

/// In a full grid, where `allows` has no blanks to look ahead through.
fn lists_all(constraint: &dyn Constraint, listing: &dyn Constraint, trial: &Trial) -> Verdict {
    let full = Grid::from(&trial.full);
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
