//! What the solver takes on trust from a constraint's propagators and its scope.

use itertools::Itertools;
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, require, told_if};
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Grid, Matrix, Shape};
use pearl_solvers::rules::{Constraint, Propagator, unlisted_parts};

/// A constraint's propagators, without its `allows`.
#[derive(Clone)]
pub(super) struct Propagated(pub Box<dyn Constraint>);

impl Constraint for Propagated {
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
        self.propagators(grid.shape())
            .iter()
            .all(|it| narrowed(&**it, grid).iter().all(|(_, left)| !left.is_empty()))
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
    each(propagators.iter().cartesian_product([partial, &whole]).map(|(propagator, grid)| {
        let left = narrowed(&**propagator, grid);
        match left.into_iter().find(|&(cell, left)| !left.contains(full[cell])) {
            None => told_if(true),
            Some((cell, _)) => Err(format!(
                "{}A propagator takes {} from {cell}, but `allows` accepts\n{}",
                grid.show(),
                full[cell],
                whole.show()
            )),
        }
    }))
}

/// Each part that the solver asks allows anything outside its scope, and reads nothing there.
pub(super) fn keeps_to_scope(
    constraint: &(dyn Constraint + 'static),
    grid: &Grid,
    digit: Digit,
) -> Result<(), String> {
    let shape = grid.shape();
    unlisted_parts(constraint).into_iter().try_for_each(|part| {
        let Some(scope) = part.scope(shape) else { return Ok(()) };
        let within = Matrix::from_fn(shape, |cell| grid[cell].filter(|_| scope.contains(&cell)));
        shape.cells().try_for_each(|cell| {
            let by_scope = !scope.contains(&cell) || part.allows(&within, cell, digit);
            require(part.allows(grid, cell, digit) == by_scope, || {
                let drawn = grid.show();
                format!("{drawn}allows({cell}, {digit}) concerns a cell outside its scope.")
            })
        })
    })
}
