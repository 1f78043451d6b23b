//! Pairs, triples and quads. Naked: n cells with n digits between them take those digits from the
//! rest of the group. Hidden: n digits with n places between them leave no room there for others.

use itertools::Itertools;
use sudoku_pearl::Choices;

use super::board::{Board, Removal, at, confined, places};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    TripleFromTwo,
    QuadFromThree,
    /// Trusts a cell or digit with one member too many, by reading only its first n.
    ReadsTooFew,
}

/// The subsets of two, three and four: which of `sets` make each, and their union.
fn subsets(sets: &[Choices], slip: Option<Slip>) -> Vec<(Choices, Choices)> {
    let of_size = |size| match (slip, size) {
        (Some(Slip::TripleFromTwo), 3) => confined(sets, 2, size),
        (Some(Slip::QuadFromThree), 4) => confined(sets, 3, size),
        (Some(Slip::ReadsTooFew), _) => {
            let read = |&set: &Choices| match set.len() == size + 1 {
                true => set.into_iter().take(size).collect(),
                false => set,
            };
            confined(&sets.iter().map(read).collect_vec(), size, size)
        }
        _ => confined(sets, size, size),
    };
    (2..=4).flat_map(of_size).collect()
}

pub fn naked(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let mut found = vec![];
    for group in board.groups() {
        let choices = group.iter().map(|&cell| board.cells[cell]).collect_vec();
        for (cells, digits) in subsets(&choices, slip) {
            found.extend(at(&group, board.shape.digits() - cells).map(|&cell| (cell, digits)));
        }
    }
    found
}

pub fn hidden(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let mut found = vec![];
    for group in board.groups() {
        let places_of = |digit| places(&group, |cell| board.cells[cell].contains(digit));
        let places = board.shape.digits().into_iter().map(places_of).collect_vec();
        for (digits, cells) in subsets(&places, slip) {
            found.extend(at(&group, cells).map(|&cell| (cell, board.shape.digits() - digits)));
        }
    }
    found
}
