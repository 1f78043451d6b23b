//! Tiling a board with the twelve pentominoes: every piece is used, and every square is covered.

use itertools::{Itertools, chain, iproduct};
use pearl_derivation::grid::Cell;

use super::SOUND;
use crate::cover::{Builder, Problem};

pub const SQUARES: usize = 60;

const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#"),
    ('N', "###/..##"),
    ('P', "###/##"),
    ('T', "###/.#/.#"),
    ('U', "#.#/###"),
    ('V', "#/#/###"),
    ('W', "#/##/.##"),
    ('X', ".#/###/.#"),
    ('Y', "####/.#"),
    ('Z', "##/.#/.##"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Requirement {
    Piece(char),
    Square(Cell),
}

/// A piece's letter, and the squares that it covers.
pub(crate) type Placement = (char, Vec<Cell>);

/// `board` has [`SQUARES`] squares.
pub fn pentominoes(board: &[Cell]) -> Problem<Placement> {
    use Requirement::{Piece, Square};
    let turned = PIECES.iter().flat_map(|&(name, picture)| {
        images(&squares_of(picture.split('/'))).unique().map(move |shape| (name, shape))
    });
    let placements = iproduct!(turned.collect_vec(), board).filter_map(|((name, shape), first)| {
        let moved = |at: &Cell| {
            Some(Cell::new(first.row + at.row, (first.col + at.col).checked_sub(shape[0].col)?))
        };
        let squares: Option<Vec<Cell>> =
            shape.iter().map(|at| moved(at).filter(|it| board.contains(it))).collect();
        Some((name, squares?))
    });
    let uses = |(name, squares): &Placement| {
        chain!([Piece(*name)], squares.iter().copied().map(Square)).collect_vec()
    };
    Builder::new()
        .exactly_once(chain!(
            PIECES.map(|(name, _)| Piece(name)),
            board.iter().copied().map(Square)
        ))
        .actions(placements.map(|placement| (placement.clone(), uses(&placement))))
        .build()
        .expect(SOUND)
}

/// How many turns and flips leave the board as it is. None leaves a tiling as it is, since the F
/// has no symmetry, so the tilings come in families of this size.
pub fn symmetries(board: &[Cell]) -> usize {
    let all = images(board).collect_vec();
    all.iter().filter(|&image| *image == all[0]).count()
}

/// The squares of a picture: all but `.` and white space.
pub fn squares_of<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Cell> {
    let in_line = |(row, line): (usize, &'a str)| {
        line.chars()
            .positions(|c| c != '.' && !c.is_whitespace())
            .map(move |col| Cell::new(row, col))
    };
    lines.enumerate().flat_map(in_line).collect()
}

/// The eight turns and flips of a shape, each in reading order and moved to the top left corner.
fn images(shape: &[Cell]) -> impl Iterator<Item = Vec<Cell>> + use<> {
    let shape = shape.to_vec();
    iproduct!([false, true], [1, -1], [1, -1]).map(move |(swap, down, right)| {
        let image = |at: &Cell| {
            let (row, col) = if swap { (at.col, at.row) } else { (at.row, at.col) };
            (down * row as isize, right * col as isize)
        };
        let (top, left) = shape
            .iter()
            .map(image)
            .fold((isize::MAX, isize::MAX), |(a, b), (row, col)| (a.min(row), b.min(col)));
        shape
            .iter()
            .map(image)
            .map(|(row, col)| Cell::new(row.abs_diff(top), col.abs_diff(left)))
            .sorted()
            .collect()
    })
}
