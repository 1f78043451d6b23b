//! Knights and queens, none attacking another: a use for multiplicities and colours.
//!
//! A piece takes what it attacks along for itself, and only *stands* on what the other kind attacks
//! along. Any number can stand on the same line, since they all give it the same colour.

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
    use Requirement::{Along, Square, Supply};
    let area = u128::from(width) * u128::from(height);
    fits(5 * area + 3 * (u128::from(width) + u128::from(height)) + 2, 28 * area)?;
    let (width, height) = (width as usize, height as usize);
    let mut builder = Builder::<Requirement, _>::new()
        .between(queens..=queens, [Supply(Piece::Queen)])
        .between(knights..=knights, [Supply(Piece::Knight)]);
    for piece in [Piece::Queen, Piece::Knight] {
        for square in (0..width * height).map(|index| Cell::new(index / width, index % width)) {
            let (lines, leaps) = (lines(square).map(Along), leaps(square, width, height));
            let mut uses = vec![Use::Plain(Supply(piece)), Use::Plain(Square(square))];
            for (owner, attacks) in [(Piece::Queen, &lines[..]), (Piece::Knight, &leaps[..])] {
                for &attack in attacks {
                    uses.push(if piece == owner {
                        Use::Plain(attack)
                    } else {
                        Use::Coloured(attack, STANDS)
                    });
                }
            }
            // Both kinds use the same requirements, which are declared with the first.
            if piece == Piece::Queen {
                builder = builder.optional([Square(square)]).optional(lines).optional(leaps);
            }
            builder = builder.actions([((piece, square), uses)]);
        }
    }
    Ok(builder.build().expect(SOUND))
}

/// The knight's moves from a square, each named alike from both its ends.
fn leaps(from: Cell, width: usize, height: usize) -> Vec<Requirement> {
    let mut leaps = Vec::new();
    for (down, right) in [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)] {
        let to = Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
        if to.row < height && to.col < width {
            leaps.push(Requirement::Leap(from.min(to), from.max(to)));
        }
    }
    leaps
}
