//! A rule over several cells, so that the laws reach the engine's propagators and scopes.

use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Shape};
use pearl_solvers::rules::{Constraint, Propagator};

/// The digits of some different cells add up to a total.
#[derive(Clone, Debug)]
pub struct Sum {
    pub cells: Vec<Cell>,
    pub total: usize,
    /// Whether the solver gets a propagator, or only the check and its scope.
    pub propagates: bool,
}

impl Constraint for Sum {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let held = |&at: &Cell| if at == cell { Some(digit) } else { grid[at] };
        let sum: Option<usize> = self.cells.iter().map(|at| held(at).map(Digit::get)).sum();
        !self.cells.contains(&cell) || sum.is_none_or(|sum| sum == self.total)
    }

    fn propagators(&self, _shape: Shape) -> Vec<Box<dyn Propagator>> {
        if self.propagates { vec![Box::new(self.clone())] } else { Vec::new() }
    }

    fn scope(&self, _shape: Shape) -> Option<Vec<Cell>> {
        Some(self.cells.clone())
    }

    fn is_listed(&self) -> bool {
        self.propagates
    }
}

/// A digit stays if the total lies between the least and the most that the sum could be with it.
impl Propagator for Sum {
    fn watched(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn narrow(&self, choices: &[Choices]) -> Vec<Choices> {
        let least = |set: &Choices| set.into_iter().map(Digit::get).min().unwrap_or(0);
        let most = |set: &Choices| set.into_iter().map(Digit::get).max().unwrap_or(0);
        let (low, high): (usize, usize) =
            (choices.iter().map(least).sum(), choices.iter().map(most).sum());
        let narrowed = |set: &Choices| {
            let (low, high) = (low - least(set), high - most(set));
            let fits =
                |digit: &Digit| (low + digit.get()..=high + digit.get()).contains(&self.total);
            set.into_iter().filter(fits).collect()
        };
        choices.iter().map(narrowed).collect()
    }
}
