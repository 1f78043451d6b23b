//! A game id of Simon Tatham's Solo: `3x3:d9h5_2a`.
//!
//! Before the colon are a box's height and width, or a side and `j` for a jigsaw; then `x` for
//! diagonals and `k` for a killer. After it, with commas between, are the givens, a jigsaw's walls,
//! and a killer's walls and totals.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};
use pearl_solvers::rules::Clue;

use super::Decoded;
use crate::areas::areas;
use crate::read::error::Cause;
use crate::read::maps::{members, with_regions};
use crate::setters::geometry::number;
use crate::variant::Variant;
use crate::{Labels, Puzzle};

pub(super) fn read(id: &str) -> Decoded {
    let (kind, description) = id.split_once(':')?;
    let (height, rest) = leading_number(kind)?;
    let (width, flags) = match rest.strip_prefix('x').and_then(leading_number) {
        Some(found) => found,
        None => rest.starts_with('j').then_some((1, rest))?,
    };
    // With `x` or no letter at all, it is a size and then ordinary cells.
    description.find(|c: char| c.is_ascii_lowercase() && c != 'x')?;
    Some(game(width, height, flags, description))
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

fn game(width: usize, height: usize, flags: &str, description: &str) -> Result<Puzzle, Cause> {
    let shape = Shape::new(width, height)?;
    let mut parts = description.split(',');
    let mut part = || parts.next().ok_or(Cause::Said("this game id lacks its walls or its totals"));
    let mut puzzle = Puzzle::new(shape, givens(shape, part()?)?);
    if shape.side() > 9 {
        puzzle.labels = Labels::Numbers;
    }
    if flags.contains('j') || width == 1 {
        puzzle = with_regions(puzzle, &blocks(shape, part()?)?)?;
    }
    let mut clues = if flags.contains('x') { Variant::Diagonals.clues() } else { vec![] };
    if flags.contains('k') {
        clues.extend(cages(shape, &blocks(shape, part()?)?, &numbers(shape, part()?)?)?);
    }
    if parts.next().is_some() {
        return Err(Cause::Said("this game id has more parts than its kind of puzzle takes"));
    }
    Ok(puzzle.with_clues(clues))
}

/// A number for each cell, or 0. The letters `a` to `z` are runs of 1 to 26 cells with none.
fn numbers(shape: Shape, text: &str) -> Result<Vec<usize>, Cause> {
    let mut numbers = Vec::new();
    let words = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    for word in words.take(4 * shape.area()) {
        match word[0] {
            b'_' => {}
            run @ b'a'..=b'z' => numbers.extend((b'a'..=run).map(|_| 0)),
            _ => numbers.push(number(&String::from_utf8_lossy(word))?),
        }
    }
    let (found, needed) = (numbers.len(), shape.area());
    if found == needed { Ok(numbers) } else { Err(Cause::CellCount { found, needed }) }
}

fn givens(shape: Shape, text: &str) -> Result<Vec<Choices>, Cause> {
    let cell = |value: usize| match Digit::new(value) {
        _ if value > shape.side() => {
            Err(Cause::Symbol { found: value.to_string(), side: shape.side() })
        }
        Some(digit) => Ok(Choices::only(digit)),
        None => Ok(shape.digits()),
    };
    numbers(shape, text)?.into_iter().map(cell).collect()
}

/// A label for each cell's block. The edges are listed along each row, then down each column, and
/// one more ends the list. `_` is a wall, `a` to `y` are 1 to 25 open edges and then a wall, and `z`
/// is 25 with no wall.
fn blocks(shape: Shape, text: &str) -> Result<Vec<usize>, Cause> {
    const DAMAGED: Cause = Cause::Said("the walls in this game id do not fit its grid");
    let (side, mut is_open) = (shape.side(), Vec::new());
    let per_direction = side * (side - 1);
    for symbol in text.bytes().take(2 * per_direction + 2) {
        match symbol {
            b'_' => is_open.push(false),
            b'a'..=b'y' => is_open.extend((b'a'..=symbol).map(|_| true).chain([false])),
            b'z' => is_open.extend([true; 25]),
            _ => return Err(DAMAGED),
        }
    }
    if is_open.len() != 2 * per_direction + 1 {
        return Err(DAMAGED);
    }
    let edge = |a: Cell, b: Cell| {
        if a.row == b.row {
            a.row * (side - 1) + a.col
        } else {
            per_direction + a.col * (side - 1) + a.row
        }
    };
    Ok(areas(&vec![side; side], |a, b| is_open[edge(a, b)]).concat())
}

/// Each cage has its total in one of its cells.
fn cages(shape: Shape, blocks: &[usize], totals: &[usize]) -> Result<Vec<Clue>, Cause> {
    let cage = |block: &usize| {
        let cells = members(shape, blocks, block);
        let own = cells.iter().map(|&cell| totals[shape.index(cell)]).filter(|&total| total > 0);
        let total =
            own.exactly_one().or(Err(Cause::Said("a cage in this game id has not one total")))?;
        Ok(Clue::Cage(total, cells))
    };
    blocks.iter().unique().map(cage).collect()
}
