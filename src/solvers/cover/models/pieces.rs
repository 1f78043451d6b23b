//! Knights and queens, none attacking another: a use for multiplicities and colours.
//!
//! A piece takes what it attacks along for itself, and only *stands* on what the other kind attacks
//! along. Any number can stand on the same line, since they all give it the same colour.

use itertools::{chain, iproduct};
use pearl_derivation::grid::Cell;

use super::queens::{Line, lines};
use super::{SOUND, TooLarge, fits};
use crate::cover::{Builder, Problem, Use};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Queen,
    Knight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Requirement {
    Supply(Piece),
    Square(Cell),
    Along(Line),
    Leap(Cell, Cell),
}

const STANDS: usize = 0;

pub fn pieces(
    width: u32,
    height: u32,
    knights: u32,
    queens: u32,
) -> Result<Problem<(Piece, Cell)>, TooLarge> {
    use Requirement::{Along, Leap, Square, Supply};
    let area = u128::from(width) * u128::from(height);
    fits(5 * area + 3 * (u128::from(width) + u128::from(height)) + 2, 28 * area)?;
    let (width, height) = (width as usize, height as usize);
    let squares = iproduct!(0..height, 0..width).map(|(row, col)| Cell::new(row, col));
    let leaps = move |from: Cell| {
        let moves =
            iproduct!(-2..=2isize, -2..=2isize).filter(|(down, right)| (down * right).abs() == 2);
        let ends = moves.map(move |(down, right)| {
            Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right))
        });
        ends.filter(move |to| to.row < height && to.col < width)
            .map(move |to| Leap(from.min(to), from.max(to)))
    };
    let uses = move |(piece, square): (Piece, Cell)| {
        let by = move |owner| {
            move |it| if piece == owner { Use::Plain(it) } else { Use::Coloured(it, STANDS) }
        };
        let (along, leaps) =
            (lines(square).map(Along).map(by(Piece::Queen)), leaps(square).map(by(Piece::Knight)));
        chain!([Supply(piece), Square(square)].map(Use::Plain), along, leaps)
    };
    let builder = Builder::<Requirement, _>::new()
        .between(queens..=queens, [Supply(Piece::Queen)])
        .between(knights..=knights, [Supply(Piece::Knight)])
        .optional(
            squares.clone().flat_map(|square| {
                chain!([Square(square)], lines(square).map(Along), leaps(square))
            }),
        )
        .actions(
            iproduct!([Piece::Queen, Piece::Knight], squares).map(|action| (action, uses(action))),
        );
    Ok(builder.build().expect(SOUND))
}
