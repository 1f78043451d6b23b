//! `n` queens, none attacking another: every file and rank has one, and a diagonal at most one.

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
    let (mut diagonals, mut actions) = (Vec::new(), Vec::new());
    for row in 0..n {
        for col in 0..n {
            let square = Cell::new(row, col);
            // Every diagonal meets the top or a side.
            if row == 0 || col == 0 || col == n - 1 {
                diagonals.extend_from_slice(&lines(square)[2..]);
            }
            actions.push((square, lines(square)));
        }
    }
    let builder = Builder::new()
        .exactly_once((0..n).map(Line::File))
        .exactly_once((0..n).map(Line::Rank))
        .optional(diagonals)
        .actions(actions);
    Ok(builder.build().expect(SOUND))
}
