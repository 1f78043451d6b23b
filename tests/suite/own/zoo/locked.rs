//! Locked candidates: if a digit's places in one group all lie in a second, the rest of the second
//! loses it. From a box to a line that is pointing, and from a line to a box it is claiming.

use itertools::Itertools;
use sudoku_pearl::Choices;

use super::board::{Board, Group, Removal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Compares the first two places and forgets a third.
    FirstTwoPlaces,
    /// Compares the ends, which says nothing of the middle in a column of a box.
    FirstAndLastPlace,
    /// Overlooks that the digit may be fixed in the group already.
    OpenCellsOnly,
    /// Mixes up the width and height of a box.
    TurnedBoxes,
}

pub fn pointing(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    locked(board, &boxes(board, slip), &board.lines(), slip)
}

pub fn claiming(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    locked(board, &board.lines(), &boxes(board, slip), slip)
}

fn boxes(board: &Board, slip: Option<Slip>) -> Vec<Group> {
    match slip {
        Some(Slip::TurnedBoxes) => board.tiles(board.shape.height(), board.shape.width()),
        _ => board.boxes(),
    }
}

fn locked(board: &Board, from: &[Group], to: &[Group], slip: Option<Slip>) -> Vec<Removal> {
    let mut found = vec![];
    for (first, digit) in from.iter().cartesian_product(board.shape.digits()) {
        let counts = |&cell: &usize| slip != Some(Slip::OpenCellsOnly) || board.is_open(cell);
        let holders = board.holders(first, digit).filter(counts).collect_vec();
        let compared = match (slip, &holders[..]) {
            (_, [] | [_]) => continue,
            (Some(Slip::FirstTwoPlaces), &[a, b, _]) => vec![a, b],
            (Some(Slip::FirstAndLastPlace), &[a, .., z]) => vec![a, z],
            _ => holders,
        };
        for second in to.iter().filter(|it| compared.iter().all(|cell| it.contains(cell))) {
            let rest = second.iter().filter(|cell| !first.contains(cell));
            found.extend(rest.map(|&cell| (cell, Choices::only(digit))));
        }
    }
    found
}
