//! Patterns whose solutions come in twos, and which a matrix with one solution must therefore avoid.

use itertools::Itertools;
use sudoku_pearl::Budget;
use sudoku_pearl::Choices;
use sudoku_pearl::Outcome;
use sudoku_pearl::Solver;
use sudoku_pearl::rules::Rules;

use super::board::{Board, Group, Removal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Sound only if the solution is unique.
    AssumesUnique,
    /// Accepts a rectangle in four boxes, where the two digits cannot change places.
    FourBoxes,
    /// Accepts a fourth corner that holds only one of the two digits.
    HalfACorner,
    /// Removes the digit that it should place.
    Backwards,
    /// Counts places in the wide cell's row, and in no other group.
    ChecksOneRow,
}

/// Three corners of a rectangle in two boxes hold just ab, so the fourth holds neither.
pub fn rectangle(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let (side, pairs, mut found) = (board.side(), board.with(2), vec![]);
    for &corner in &pairs {
        let ab = board.cells[corner];
        let twins = pairs.iter().copied().filter(|&it| it != corner && board.cells[it] == ab);
        let beside = twins.clone().filter(|it| it / side == corner / side);
        let below = twins.filter(|it| it % side == corner % side);
        for (beside, below) in beside.cartesian_product(below) {
            let (row, col) = (below / side, beside % side);
            let two_boxes = row / board.shape.height() == corner / side / board.shape.height()
                || col / board.shape.width() == corner % side / board.shape.width();
            let fourth = row * side + col;
            let both = ab.is_subset(board.cells[fourth]);
            if (two_boxes || slip == Some(Slip::FourBoxes))
                && (both || slip == Some(Slip::HalfACorner))
                && board.cells[fourth].len() > 2
            {
                found.push((fourth, ab));
            }
        }
    }
    if_unique(board, found, slip)
}

/// BUG+1. Without one digit of one cell, every open cell would have two choices and every open digit
/// two places in each group. So that digit goes there.
pub fn bug(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let wide = (0..board.cells.len()).filter(|&cell| board.cells[cell].len() > 2);
    let Some(wide) = wide.exactly_one().ok().filter(|&cell| board.cells[cell].len() == 3) else {
        return vec![];
    };
    let groups = match slip {
        Some(Slip::ChecksOneRow) => vec![board.rows().swap_remove(wide / board.side())],
        _ => board.groups(),
    };
    let in_twos_without = |extra, group: &Group| {
        board.shape.digits().into_iter().all(|digit| {
            let counts = |&cell: &usize| board.is_open(cell) && (cell, digit) != (wide, extra);
            matches!(board.holders(group, digit).filter(counts).count(), 0 | 2)
        })
    };
    let digits = board.cells[wide].into_iter();
    let extras = digits.filter(|&extra| groups.iter().all(|it| in_twos_without(extra, it)));
    let removals = extras.map(Choices::only).map(|extra| match slip {
        Some(Slip::Backwards) => (wide, extra),
        _ => (wide, board.cells[wide] - extra),
    });
    if_unique(board, removals.collect(), slip)
}

/// The proof comes last because it is slow, and has a budget because it may be very slow.
fn if_unique(board: &Board, found: Vec<Removal>, slip: Option<Slip>) -> Vec<Removal> {
    let is_unique = || {
        let rules = Rules::classic(board.shape);
        let outcome = Solver::Groups.outcome(&rules, &board.matrix(), Budget::visits(200));
        matches!(outcome, Ok(Outcome::Unique(_)))
    };
    let may_act = found.is_empty() || slip == Some(Slip::AssumesUnique) || is_unique();
    if may_act { found } else { vec![] }
}
