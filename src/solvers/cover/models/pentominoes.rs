//! Tiling a board with the twelve pentominoes: every piece is used, and every square is covered.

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
    let mut actions = Vec::new();
    for (name, picture) in PIECES {
        let images = images(&squares_of(picture.split('/')));
        for (index, image) in images.iter().enumerate() {
            if images[..index].contains(image) {
                continue;
            }
            for squares in board.iter().filter_map(|&first| placed(image, first, board)) {
                let mut uses = vec![Piece(name)];
                uses.extend(squares.iter().copied().map(Square));
                actions.push(((name, squares), uses));
            }
        }
    }
    Builder::new()
        .exactly_once(PIECES.map(|(name, _)| Piece(name)))
        .exactly_once(board.iter().copied().map(Square))
        .actions(actions)
        .build()
        .expect(SOUND)
}

/// The squares that a shape covers with its own first square on `first`, if all are on the board.
fn placed(shape: &[Cell], first: Cell, board: &[Cell]) -> Option<Vec<Cell>> {
    let mut squares = Vec::new();
    for at in shape {
        let square = Cell::new(first.row + at.row, (first.col + at.col).checked_sub(shape[0].col)?);
        if !board.contains(&square) {
            return None;
        }
        squares.push(square);
    }
    Some(squares)
}

/// How many turns and flips leave the board as it is. None leaves a tiling as it is, since the F
/// has no symmetry, so the tilings come in families of this size.
pub fn symmetries(board: &[Cell]) -> usize {
    let all = images(board);
    all.iter().filter(|&image| *image == all[0]).count()
}

/// The squares of a picture: all but `.` and white space.
pub fn squares_of<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Cell> {
    let mut squares = Vec::new();
    for (row, line) in lines.enumerate() {
        for (col, c) in line.chars().enumerate() {
            if c != '.' && !c.is_whitespace() {
                squares.push(Cell::new(row, col));
            }
        }
    }
    squares
}

/// The eight turns and flips of a shape, each in reading order and moved to the top left corner.
fn images(shape: &[Cell]) -> Vec<Vec<Cell>> {
    let transposed: Vec<Cell> = shape.iter().map(|at| Cell::new(at.col, at.row)).collect();
    let mut images = Vec::new();
    for shape in [shape, &transposed] {
        let (rows, cols) = (shape.iter().map(|at| at.row), shape.iter().map(|at| at.col));
        // To measure from the far side is to flip.
        for row in [rows.clone().min(), rows.max()].map(Option::unwrap_or_default) {
            for col in [cols.clone().min(), cols.clone().max()].map(Option::unwrap_or_default) {
                let moved = |at: &Cell| Cell::new(at.row.abs_diff(row), at.col.abs_diff(col));
                let mut image: Vec<Cell> = shape.iter().map(moved).collect();
                image.sort_by_cached_key(|at| (at.row as u64) << 32 | at.col as u64);
                images.push(image);
            }
        }
    }
    images
}
