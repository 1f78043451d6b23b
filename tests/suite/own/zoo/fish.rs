//! Fish: if a digit's places in n rows lie in n columns, the rest of those columns loses it. The
//! same holds with rows and columns exchanged.

use itertools::Itertools;
use sudoku_pearl::Choices;

use super::board::{Board, Group, Removal, at, confined, places};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Lets n rows spread over n + 1 columns.
    OneLineTooMany,
    /// Trusts a row with one place too many, by reading only its first n.
    IgnoresFin,
    /// Stops one cell short of the end of each line.
    SkipsLastCell,
}

pub fn x_wing(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    fish(board, 2, slip)
}

pub fn swordfish(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    fish(board, 3, slip)
}

fn fish(board: &Board, size: usize, slip: Option<Slip>) -> Vec<Removal> {
    let spread = size + usize::from(slip == Some(Slip::OneLineTooMany));
    let length = board.side() - usize::from(slip == Some(Slip::SkipsLastCell));
    let mut found = vec![];
    for (lines, digit) in
        [board.rows(), board.cols()].iter().cartesian_product(board.shape.digits())
    {
        let places_in = |line: &Group| {
            let all = places(&line[..length], |cell| board.cells[cell].contains(digit));
            match slip {
                Some(Slip::IgnoresFin) if all.len() == size + 1 => {
                    all.into_iter().take(size).collect()
                }
                _ => all,
            }
        };
        for (base, cover) in confined(&lines.iter().map(places_in).collect_vec(), size, spread) {
            let rest = at(lines, board.shape.digits() - base).flat_map(|line| at(line, cover));
            found.extend(rest.map(|&cell| (cell, Choices::only(digit))));
        }
    }
    found
}
