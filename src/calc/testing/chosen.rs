//! Cases that are chosen, and not random.

use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pearl_derivation::grid::{Digit, Grid, Matrix, Shape};
use pearl_derivation::naive::choices;
use pearl_haskell::data::Data;
use pearl_haskell::types::{Classes, Type};

use super::case::Case;
use super::plan::Plan;
use crate::literals::labels;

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

/// Two solutions, in the four blanks that the specification can afford on a 9x9. It is for a solver that takes no other side.
const RECTANGLE: &str =
    "4.681.5735.367.148187354926614983752259167834738245619361728495975436281842591367";

/// Four solutions, in the fewest blanks. Random cases that the specification can afford seldom have so many.
const FOURFOLD: &str = "1.3.3.1.2.4.4.2.";

/// The awkward cases that suit an equation of one matrix or one puzzle.
pub(super) fn awkward(plan: &Rc<Plan>) -> Vec<Case> {
    let Some(input) =
        plan.sole_input().filter(|it| it.is_marks() || it.is_grid() && plan.takes_puzzles)
    else {
        return vec![];
    };
    let (labels, mut cases) = (labels(input, plan.blank), Vec::new());
    for cells in MATRICES.iter().filter(|_| input.is_marks()) {
        let set = |cell: &str| cell.chars().filter_map(Digit::from_label).collect();
        let m = Matrix::from_cells(small(), &cells.split_whitespace().map(set).collect_vec());
        cases.push(Case::of(plan, small(), labels.marks(&m)));
    }
    for cells in PUZZLES
        .iter()
        .filter(|_| !plan.multiplies)
        .chain(plan.literals.has_own_code.then_some(&RECTANGLE))
        .chain(
            (input.is_grid() && plan.has_a_built_in_solver && !plan.literals.has_own_code)
                .then_some(&FOURFOLD),
        )
    {
        let grid: Grid = cells.parse().expect("it is a puzzle");
        cases.push(Case::of(
            plan,
            grid.shape(),
            if input.is_marks() { labels.marks(&choices(&grid)) } else { labels.grid(&grid) },
        ));
    }
    cases
}

/// Every case that matters, and what they are, if the input is a matrix of anything.
///
/// A function on a `Matrix a` cannot look at a cell unless `a` is in a class, so one matrix of distinct
/// labels stands for all of its shape.
pub fn every_case(plan: &Rc<Plan>) -> Option<(&'static str, Box<dyn Iterator<Item = Case>>)> {
    let (input, plan) = (plan.sole_input()?.clone(), plan.clone());
    matches!(input.cell()?, &Type::Variable(at) if plan.equation.classes[at as usize] == Classes::default()).then_some(())?;
    let shapes =
        iproduct!(1..=Shape::MAX_SIDE, 1..=Shape::MAX_SIDE).flat_map(|(w, h)| Shape::new(w, h));
    let matrices = shapes.sorted_by_key(|shape| shape.side()).map(move |shape| {
        let labels = Matrix::from_fn(shape, |cell| Data::Int(1 + shape.index(cell) as i64));
        Case::of(&plan, shape, Data::of_matrix(&labels, &Data::clone))
    });
    Some(("distinct labels in all 119 box shapes", Box::new(matrices)))
}

pub(super) fn small() -> Shape {
    Shape::new(2, 2).expect("2x2 is a box shape")
}
