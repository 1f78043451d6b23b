//! Cases that are chosen, and not random.

use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pearl_derivation::grid::{Choices, Digit, Grid, Matrix, Shape};
use pearl_derivation::list::cp;
use pearl_derivation::naive::choices;

use super::arguments::{Arguments, Plan};
use crate::eval::value::Data;
use crate::types::Type;

/// Matrices that refute some tempting law, which random cases may not do.
const MATRICES: [&str; 9] = [
    "3 14 2 14  2 4 13 13  4 2 13 13  1 3 4 2",
    "12 2 3 4  3 4 1 2  2 1 4 3  4 3 2 1",
    "2 3 3 4  13 4 1 2  1 2 4 3  4 3 2 1",
    "12 12 3 4  3 4 12 12  12 12 4 3  4 3 12 12",
    "1 12 3 4  13 4 1 2  2 1 4 3  4 3 2 1",
    "123 2 3 4  3 4 1 2  2 1 4 3  4 3 2 12",
    "234 24 34 1  34 1 34 2  1 3 2 4  24 24 1 3",
    // It needs five passes.
    "13 4 2 2  34 2 1 2  14 13 2 14  2 13 2 2",
    // It has no solution, and pruning cannot see that.
    "34 34 1 2  34 2 34 34  2 1 34 34  34 34 2 1",
];

/// Too large to expand: one that takes many passes, and one on which they stall.
const PUZZLES: [&str; 2] = [
    ".2.8.9.7.5.36.2..8187.5.9..6.498..522...6...47...4.61...1..8..59...3.......5...6.",
    ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8",
];

/// The awkward cases that suit an equation of one matrix or one puzzle.
pub fn awkward(plan: &Rc<Plan>) -> impl Iterator<Item = Arguments> {
    let takes_marks = plan.sole_input().is_some_and(Type::is_marks);
    let takes_a_puzzle = plan.sole_input().is_some_and(Type::is_grid) && plan.aim.takes_puzzles;
    let matrices = MATRICES.iter().filter(move |_| takes_marks).map(|cells| {
        let set = |cell: &str| cell.chars().filter_map(Digit::from_label).collect();
        let m = Matrix::from_cells(small(), &cells.split_whitespace().map(set).collect_vec());
        Arguments::of(plan, small(), Data::of_matrix(&m, Data::of_choices))
    });
    let fit = (takes_marks || takes_a_puzzle) && !plan.aim.multiplies;
    let puzzles = PUZZLES.iter().filter(move |_| fit).map(move |cells| {
        let grid: Grid = cells.parse().expect("it is a puzzle");
        let data = match takes_marks {
            true => Data::of_matrix(&choices(&grid), Data::of_choices),
            false => Data::of_grid(&grid),
        };
        Arguments::of(plan, grid.shape(), data)
    });
    matrices.chain(puzzles)
}

/// Every case that matters, and what they are, if the input is a row or a matrix of anything.
///
/// A function on a `Matrix a` cannot look at a cell, so one matrix of distinct labels stands for all
/// of its shape. `nodups` and the like can look, so this is only for laws without them.
pub fn every_case(plan: &Rc<Plan>) -> Option<(&'static str, Box<dyn Iterator<Item = Arguments>>)> {
    let (input, plan) = (plan.sole_input()?.clone(), plan.clone());
    if input.item_as(Type::Line).is_some_and(Type::is_choices) {
        let cells = (0..16).map(|bits| Data::of_choices(&Choices::from_bits(bits))).collect_vec();
        let rows =
            cp(vec![cells; 4]).map(move |row| Arguments::of(&plan, small(), Data::List(row)));
        return Some(("all 65,536 rows of side 4", Box::new(rows)));
    }
    matches!(input.cell()?, Type::Variable(_)).then_some(())?;
    let shapes =
        iproduct!(1..=Shape::MAX_SIDE, 1..=Shape::MAX_SIDE).flat_map(|(w, h)| Shape::new(w, h));
    let matrices = shapes.sorted_by_key(|shape| shape.side()).map(move |shape| {
        let labels = Matrix::from_fn(shape, |cell| Data::Number(1 + shape.index(cell) as u64));
        Arguments::of(&plan, shape, Data::of_matrix(&labels, Data::clone))
    });
    Some(("distinct labels in all 119 box shapes", Box::new(matrices)))
}

fn small() -> Shape {
    Shape::new(2, 2).expect("2x2 is a box shape")
}
