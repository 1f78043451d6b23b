//! Hidden singles: a digit with one place in a group goes there.

use itertools::Itertools;
use sudoku_pearl::Choices;

use super::board::{Board, Removal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Overlooks that the digit may be fixed in the group already.
    OpenCellsOnly,
    /// Wrong only where a cell has more than five choices.
    ReadsFiveChoices,
    /// Panics on a smaller grid, and misses places in a larger one.
    NineCells,
    SquareBoxes,
}

pub fn hidden(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let boxes = match slip {
        Some(Slip::SquareBoxes) => board.tiles(board.side().isqrt(), board.side().isqrt()),
        _ => board.boxes(),
    };
    let read = |cell: usize| match slip {
        Some(Slip::OpenCellsOnly) if !board.is_open(cell) => Choices::NONE,
        Some(Slip::ReadsFiveChoices) => board.cells[cell].into_iter().take(5).collect(),
        _ => board.cells[cell],
    };
    let mut found = vec![];
    for group in board.lines().into_iter().chain(boxes) {
        let length = if slip == Some(Slip::NineCells) { 9 } else { group.len() };
        let cells = (0..length).map(|i| (group[i], read(group[i]))).collect_vec();
        for digit in board.shape.digits() {
            let holders = cells.iter().filter(|(_, choices)| choices.contains(digit));
            if let Ok(&(cell, _)) = holders.exactly_one() {
                found.push((cell, board.cells[cell] - Choices::only(digit)));
            }
        }
    }
    found
}
