//! What the solver takes on trust from a constraint's propagators and its scope.

use itertools::Itertools;
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, require, told_if};
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Grid, Matrix, Shape};
use pearl_solvers::rules::{Constraint, Propagator, unlisted_parts};

/// A constraint's propagators, without its `allows`.
#[derive(Clone)]
pub(super) struct PropagatorsOnly(pub Box<dyn Constraint>);

impl Constraint for PropagatorsOnly {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.check(&grid.update(cell, Some(digit)))
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        self.0.propagators(shape)
    }

    fn is_listed(&self) -> bool {
        true
    }

    fn check(&self, grid: &Grid) -> bool {
        let is_kept =
            |rule: &dyn Propagator| narrowed(rule, grid).iter().all(|(_, left)| !left.is_empty());
        self.propagators(grid.shape()).iter().all(|rule| is_kept(&**rule))
    }
}

/// Each watched cell, and what the propagator leaves it, where a blank could be any digit.
fn narrowed(propagator: &dyn Propagator, grid: &Grid) -> Vec<(Cell, Choices)> {
    let choices = |cell: Cell| grid[cell].map_or(grid.shape().digits(), Choices::only);
    let cells = propagator.watched();
    let after = propagator.narrow(&cells.iter().copied().map(choices).collect_vec());
    let left = |at: usize| after.get(at).copied().unwrap_or(Choices::NONE);
    cells.into_iter().enumerate().map(|(at, cell)| (cell, choices(cell) & left(at))).collect()
}

/// No propagator loses a grid that `allows` accepts, whether it sees all of it or only `partial`.
pub(super) fn keeps_allowed(constraint: &dyn Constraint, full: &Filled, partial: &Grid) -> Verdict {
    let whole = Grid::from(full);
    if !constraint.check(&whole) {
        return told_if(false);
    }
    let propagators = constraint.propagators(full.shape());
    for propagator in &propagators {
        for grid in [partial, &whole] {
            for (cell, left) in narrowed(&**propagator, grid) {
                require(left.contains(full[cell]), || {
                    let (seen, digit, whole) = (grid.show(), full[cell], whole.show());
                    format!(
                        "{seen}A propagator takes {digit} from {cell}, but `allows` accepts\n{whole}"
                    )
                })?;
            }
        }
    }
    told_if(!propagators.is_empty())
}

/// Each part that the solver asks allows anything outside its scope, and reads nothing there.
pub(super) fn keeps_to_scope(
    constraint: &(dyn Constraint + 'static),
    grid: &Grid,
    digit: Digit,
) -> Result<(), String> {
    let shape = grid.shape();
    for part in unlisted_parts(constraint) {
        let Some(scope) = part.scope(shape) else { continue };
        let within = Matrix::from_fn(shape, |cell| grid[cell].filter(|_| scope.contains(&cell)));
        for cell in shape.cells() {
            let by_scope = !scope.contains(&cell) || part.allows(&within, cell, digit);
            require(part.allows(grid, cell, digit) == by_scope, || {
                format!("{}allows({cell}, {digit}) concerns a cell outside its scope.", grid.show())
            })?;
        }
    }
    Ok(())
}
