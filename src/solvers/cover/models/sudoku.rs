//! Sudoku under any listed rules: every cell holds a digit, and every full group holds each digit.

use pearl_derivation::grid::{Cell, Choices, Digit, Matrix};

use super::TooLarge;
use crate::cover::{Builder, Problem, Use};
use crate::engine::Rules;

/// Groups and pairs go by their numbers in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Requirement {
    CellCovered(Cell),
    GroupCovered(usize, Digit),
    /// This digit in the pair's first cell takes it. The digits that it forbids in the second cell
    /// colour it, so that they shut out the first and not one another.
    PairKept(usize, Digit),
}

pub(crate) fn sudoku(
    rules: &Rules,
    marks: &Matrix<Choices>,
) -> Result<Problem<(Cell, Digit)>, TooLarge> {
    use Requirement::{CellCovered, GroupCovered, PairKept};
    let (shape, groups, pairs) = (rules.shape(), rules.groups(), rules.pairs());
    let mut builder = Builder::<Requirement, _>::new().exactly_once(shape.cells().map(CellCovered));
    // For each cell, the numbers of its groups, and of the pairs that it is the first and second of.
    let [mut groups_of, mut first_of, mut second_of] = [(); 3].map(|()| vec![vec![]; shape.area()]);
    for (number, group) in groups.iter().enumerate() {
        let each_digit = shape.digits().into_iter().map(|digit| GroupCovered(number, digit));
        let is_full = group.cells().len() == shape.side();
        builder =
            if is_full { builder.exactly_once(each_digit) } else { builder.optional(each_digit) };
        for &cell in group.cells() {
            groups_of[shape.index(cell)].push(number);
        }
    }
    for (number, pair) in pairs.iter().enumerate() {
        builder = builder.optional(shape.digits().into_iter().map(|digit| PairKept(number, digit)));
        first_of[shape.index(pair.cells()[0])].push(number);
        second_of[shape.index(pair.cells()[1])].push(number);
    }
    let mut actions = Vec::new();
    for (index, cell) in shape.cells().enumerate() {
        for digit in marks[cell] & shape.digits() {
            let mut uses = vec![Use::Plain(CellCovered(cell))];
            for &group in &groups_of[index] {
                uses.push(Use::Plain(GroupCovered(group, digit)));
            }
            for &pair in &first_of[index] {
                uses.push(Use::Plain(PairKept(pair, digit)));
            }
            for &pair in &second_of[index] {
                for first in shape.digits() {
                    if pairs[pair].relation().forbids(first, digit) {
                        uses.push(Use::Coloured(PairKept(pair, first), 0));
                    }
                }
            }
            actions.push(((cell, digit), uses));
        }
    }
    builder.actions(actions).build().map_err(|_| TooLarge)
}
