//! Sudoku under any listed rules: every cell holds a digit, and every full group holds each digit.

use itertools::{Itertools, chain, iproduct};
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
    let (full, partial): (Vec<_>, Vec<_>) =
        (0..groups.len()).partition(|&group| groups[group].cells().len() == shape.side());
    let each_digit = |numbers: Vec<usize>| iproduct!(numbers, shape.digits());
    let actions = marks.entries().flat_map(|(cell, &choices)| {
        let own_groups =
            groups.iter().positions(|group| group.cells().contains(&cell)).collect_vec();
        let [firsts, seconds] = [0, 1]
            .map(|end| pairs.iter().positions(|pair| pair.cells()[end] == cell).collect_vec());
        (choices & shape.digits()).into_iter().map(move |digit| {
            let forbidding = each_digit(seconds.clone())
                .filter(|&(pair, first)| pairs[pair].relation().forbids(first, digit));
            let uses = chain!(
                [Use::Plain(CellCovered(cell))],
                own_groups.iter().map(|&group| Use::Plain(GroupCovered(group, digit))),
                firsts.iter().map(|&pair| Use::Plain(PairKept(pair, digit))),
                forbidding.map(|(pair, first)| Use::Coloured(PairKept(pair, first), 0)),
            );
            ((cell, digit), uses.collect_vec())
        })
    });
    Builder::<Requirement, _>::new()
        .exactly_once(shape.cells().map(CellCovered))
        .exactly_once(each_digit(full).map(|(group, digit)| GroupCovered(group, digit)))
        .optional(each_digit(partial).map(|(group, digit)| GroupCovered(group, digit)))
        .optional(each_digit((0..pairs.len()).collect()).map(|(pair, digit)| PairKept(pair, digit)))
        .actions(actions)
        .build()
        .map_err(|_| TooLarge)
}
