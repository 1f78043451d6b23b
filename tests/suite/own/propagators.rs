//! A propagator and a scope, each right and wrong.

use sudoku_pearl::laws::{Config, ConstraintReport, check_constraint};
use sudoku_pearl::rules::{Classic, Constraint, Propagator};
use sudoku_pearl::{Cell, Choices, Digit, Grid, Shape};

/// The digits of some different cells add up to a total.
#[derive(Clone, Debug)]
struct Sum {
    cells: Vec<Cell>,
    total: usize,
    /// Whether the solver gets a propagator, or only the check and its scope.
    propagates: bool,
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

fn sum(cells: usize, total: usize, propagates: bool) -> Sum {
    Sum { cells: (0..cells).map(|it| Cell::new(it, it)).collect(), total, propagates }
}

/// Allows what the first does, but tells the solver about the second.
#[derive(Clone)]
struct Mixed(Sum, Sum);

impl Constraint for Mixed {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit)
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        self.1.propagators(shape)
    }

    fn scope(&self, shape: Shape) -> Option<Vec<Cell>> {
        self.1.scope(shape)
    }

    fn is_listed(&self) -> bool {
        self.1.is_listed()
    }
}

fn checked(constraint: impl Constraint + Clone + 'static) -> ConstraintReport {
    let config = Config::default().with_cases(60);
    check_constraint(Shape::new(3, 2).unwrap(), &(Classic, constraint), config).unwrap()
}

#[test]
fn a_right_propagator_and_a_right_scope_pass() {
    let [propagated, scoped] = [true, false].map(|it| checked(sum(3, 9, it)));
    assert!(propagated.ok() && propagated.lists_all.told > 30, "{propagated}");
    assert!(scoped.ok(), "{scoped}");
}

#[test]
fn a_wrong_propagator_and_a_wrong_scope_fail() {
    let other_total = checked(Mixed(sum(3, 9, true), sum(3, 10, true)));
    assert!(!other_total.lists_truly.ok() && !other_total.lists_all.ok());
    assert!(!checked(Mixed(sum(3, 9, false), sum(2, 9, false))).lists_all.ok());
}
