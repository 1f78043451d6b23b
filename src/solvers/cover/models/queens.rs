//! `n` queens, none attacking another: every file and rank has one, and a diagonal at most one.

use itertools::iproduct;
use pearl_derivation::grid::Cell;

use super::{SOUND, TooLarge, fits};
use crate::cover::{Builder, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Line {
    File(usize),
    Rank(usize),
    Rising(usize),
    Falling(isize),
}

pub(super) fn lines(Cell { row, col }: Cell) -> [Line; 4] {
    [
        Line::File(col),
        Line::Rank(row),
        Line::Rising(row + col),
        Line::Falling(row as isize - col as isize),
    ]
}

pub fn queens(n: u32) -> Result<Problem<Cell>, TooLarge> {
    fits(6 * u128::from(n), 4 * u128::from(n).pow(2))?;
    let n = n as usize;
    let squares = iproduct!(0..n, 0..n).map(|(row, col)| Cell::new(row, col));
    let on_the_edge =
        squares.clone().filter(|square| [0, n - 1].contains(&square.col) || square.row == 0);
    let builder = Builder::new()
        .exactly_once((0..n).map(Line::File).chain((0..n).map(Line::Rank)))
        .optional(on_the_edge.flat_map(|square| lines(square).into_iter().skip(2)))
        .actions(squares.map(|square| (square, lines(square))));
    Ok(builder.build().expect(SOUND))
}
