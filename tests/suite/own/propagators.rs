//! A propagator and a scope, each right and wrong.

use sudoku_pearl::laws::{Config, ConstraintReport, check_constraint};
use sudoku_pearl::rules::{Classic, Constraint, Custom, Propagator};
use sudoku_pearl::{Cell, Digit, Grid, Shape};

/// The first cells of the diagonal add up to a total.
fn sum(cells: usize, total: usize) -> Custom {
    let ok = move |digits: &[Digit]| digits.iter().map(|digit| digit.get()).sum::<usize>() == total;
    Custom::new("a sum", (0..cells).map(|index| Cell::new(index, index)), ok)
}

/// Allows what the first does, but gives the solver the propagator of the second.
#[derive(Clone)]
struct WithPropagator(Custom, Custom);

impl Constraint for WithPropagator {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit)
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        self.1.propagators(shape)
    }

    fn is_listed(&self) -> bool {
        true
    }
}

/// Allows what the first does, but gives the solver the cells of the second as its scope.
#[derive(Clone)]
struct WithScope(Custom, Custom);

impl Constraint for WithScope {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit)
    }

    fn scope(&self, _shape: Shape) -> Option<Vec<Cell>> {
        Some(self.1.watched())
    }
}

fn checked(constraint: impl Constraint + Clone + 'static) -> ConstraintReport {
    let config = Config::default().with_cases(60);
    check_constraint(Shape::new(3, 2).unwrap(), &(Classic, constraint), config).unwrap()
}

#[test]
fn a_right_propagator_and_a_right_scope_pass() {
    let (propagated, scoped) = (checked(sum(3, 9)), checked(WithScope(sum(3, 9), sum(3, 9))));
    assert!(propagated.ok() && propagated.lists_all.told > 30, "{propagated}");
    assert!(scoped.ok(), "{scoped}");
}

#[test]
fn a_wrong_propagator_and_a_wrong_scope_fail() {
    let other_total = checked(WithPropagator(sum(3, 9), sum(3, 10)));
    assert!(!other_total.lists_truly.ok() && !other_total.lists_all.ok());
    assert!(!checked(WithScope(sum(3, 9), sum(2, 9))).lists_all.ok());
}
