//! A puzzle from its cells, on one line or in rows.

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Digit, Shape};

use super::row::{Row, rows_of, usual_width};
use super::symbols::{CellError, Content, Spacing, contents, is_placed};
use super::walls::{Drawn, drawn};
use crate::Puzzle;
use crate::puzzle::Source;
use crate::read::error::{Cause, Found};
use crate::read::options::{Form, ReadOptions};
use crate::setters::geometry::usual_shape;

pub const PLACED: &str = "the digits that a player has placed were taken as givens";

/// A puzzle with every cell in one row.
pub fn line(row: &Row, options: ReadOptions) -> Found {
    let (found, cells) = (row.width(), row.words().collect_vec());
    let spacing = if row.is_spaced { Spacing::Words } else { Spacing::RunTogether };
    let frame = |side| frame(side, Drawn::Nothing, options).map_err(|cause| cause.on(row.line));
    let at_its_cell = |(index, cause)| row.error_at(index, cause);
    let cube = (2..=Shape::MAX_SIDE).find(|side| side.pow(3) == found);
    if let Some(side) = cube.filter(|&side| are_marks(&cells, side, options)) {
        return marks(&cells, spacing, frame(side)?).map_err(at_its_cell);
    }
    let side = found.isqrt();
    if side * side != found || !(1..=Shape::MAX_SIDE).contains(&side) {
        return Err(miscount(&cells, options).on(row.line));
    }
    let puzzle = filled(&cells, spacing, frame(side)?, options).map_err(at_its_cell)?;
    Ok(Puzzle { source: source(std::slice::from_ref(row)), ..puzzle })
}

/// Measures a line against the nearest usual size that could hold its digits.
fn miscount(cells: &[&str], options: ReadOptions) -> Cause {
    let found = cells.len();
    let digits = cells.iter().filter_map(|cell| cell.parse::<usize>().ok());
    let highest = digits.filter(|&digit| digit <= 9).max().unwrap_or(0);
    let usual = [16, 36, 64, 81, 100, 144, 256, 400, 625, 729, 1024].into_iter();
    let nearest = usual.filter(|&area| area >= highest.pow(2)).min_by_key(|it| it.abs_diff(found));
    match options.shape.map(Shape::area).or(nearest.filter(|_| found < 1100)) {
        Some(needed) => Cause::CellCount { found, needed },
        None => Cause::TooLarge,
    }
}

/// 64 cells are an 8x8 or a 4x4's marks, and 729 are a 27x27 or a 9x9's. Marks would clash as a
/// grid, since each digit keeps to its own place, and a 27x27 needs labels above 9.
fn are_marks(cells: &[&str], side: usize, options: ReadOptions) -> bool {
    let digit = |(at, cell): (usize, &&str)| Some((at, Digit::new(cell.parse().ok()?)?));
    let digits = || cells.iter().enumerate().filter_map(digit);
    let is_above_nine = |cell: &&&str| {
        (cell.len() == 2 && cell.parse::<u8>().is_ok())
            || cell.starts_with(|c: char| c.is_ascii_alphabetic() && c != 'x')
    };
    let keep_their_places = || digits().all(|(at, digit)| digit.index() == at % side);
    match (options.shape, side) {
        (Some(shape), _) => shape.side() == side,
        _ if options.form == Some(Form::Marks) => true,
        (None, ..=4) => digits().count() > 2 * side && keep_their_places(),
        (None, 9) => cells.iter().filter(is_above_nine).count() < 9,
        _ => true,
    }
}

/// A character for each digit of each cell.
fn marks(slots: &[&str], spacing: Spacing, frame: Puzzle) -> Result<Puzzle, CellError> {
    let side = frame.shape.side();
    let (labels, slots) = contents(slots, side, spacing, None)?;
    let mut cells = vec![Choices::NONE; side * side];
    for (index, slot) in slots.into_iter().enumerate() {
        let own = Choices::only(Digit::at(index % side));
        match slot {
            Content::Blank => {}
            Content::Digits(found) if found == own => {
                cells[index / side] = cells[index / side] | own
            }
            Content::Digits(_) => return Err((index, Cause::MisplacedMark(labels.list(own)))),
        }
    }
    Ok(Puzzle { cells, labels, source: Source::Marks, ..frame })
}

/// A puzzle from its rows, and the rules between and around them. There is at least one row.
pub fn rows(lines: &[Row], options: ReadOptions) -> Found {
    let (rows, side) = (rows_of(lines).collect_vec(), usual_width(lines));
    check_square(&rows, side)?;
    let frame = drawn(lines).and_then(|walls| frame(side, walls, options));
    let frame = frame.map_err(|cause| cause.on(rows[0].line))?;
    let cells = rows.iter().flat_map(|row| row.words()).collect_vec();
    let spacing = if rows.iter().any(|row| !row.is_spaced) {
        Spacing::RunTogether
    } else if rows.len() < lines.len() {
        Spacing::Drawn
    } else {
        Spacing::Words
    };
    let at_its_cell = |(index, cause): CellError| rows[index / side].error_at(index % side, cause);
    let mut puzzle = filled(&cells, spacing, frame, options).map_err(at_its_cell)?;
    // Five 9x9s that overlap are drawn in a square of 21, which would pass for boxes of 7x3.
    let givens = || puzzle.cells.iter().filter(|cell| cell.len() == 1);
    let are_small = givens().all(|cell| cell.is_subset(Shape::CLASSIC.digits()));
    if side == 21 && puzzle.shape_assumed && givens().count() > 40 && are_small {
        return Err(Cause::Said(SAMURAI).on(rows[0].line));
    }
    if cells.iter().any(|cell| is_placed(cell)) {
        puzzle.add_notice(PLACED);
    } else if puzzle.has_pencil_marks() && puzzle.cells.iter().all(|cell| cell.len() < 2) {
        puzzle.add_notice("? was taken as a cell with no choice; a blank is .");
    }
    Ok(Puzzle { source: source(lines), ..puzzle })
}

const SAMURAI: &str = "this is a Samurai puzzle of five grids, and only single grids can be solved";

fn check_square(rows: &[&Row], width: usize) -> Result<(), crate::ReadError> {
    let odd = rows.iter().filter(|row| row.width() != width).collect_vec();
    let is_letter = |word: &str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    let cause = match odd[..] {
        // Two grids side by side for six rows, and then the third between them.
        _ if rows.iter().map(|row| row.width()).take(7).eq([18, 18, 18, 18, 18, 18, 21]) => {
            Cause::Said(SAMURAI)
        }
        [_, _, _, ..] => Cause::Said(
            "the rows that start here differ in width; if a blank is a space, or numbers are run together, the cells cannot be told apart",
        ),
        [row, ..] => return Err(Cause::RowWidth { found: row.width(), needed: width }.on(row.line)),
        [] if rows.len() == width + 1 && rows[0].words().all(is_letter) => {
            Cause::Said("the letters of a Wordoku are not read; write digits for them")
        }
        [] if rows.len() != width => Cause::RowCount { rows: rows.len(), width },
        [] => return Ok(()),
    };
    Err(cause.on(rows[0].line))
}

fn filled(
    cells: &[&str],
    spacing: Spacing,
    frame: Puzzle,
    options: ReadOptions,
) -> Result<Puzzle, CellError> {
    let (labels, read) = contents(cells, frame.shape.side(), spacing, options.form)?;
    let choices = |content| match content {
        Content::Blank => frame.shape.digits(),
        Content::Digits(digits) => digits,
    };
    Ok(Puzzle { cells: read.into_iter().map(choices).collect(), labels, ..frame })
}

/// The text of some lines, and where in it each cell stands.
fn source(lines: &[Row]) -> Source {
    let (mut text, mut spots) = (String::new(), Vec::new());
    for (index, row) in lines.iter().enumerate() {
        if index > 0 && lines[index - 1].line < row.line {
            text += &"\n".repeat(1 + row.gap.min(2));
        }
        spots.extend(row.cells.iter().map(|cell| text.len() + cell.start..text.len() + cell.end));
        text += &row.text;
    }
    Source::Text(text.into(), spots.into())
}

/// A puzzle with its boxes or regions settled, and no cells yet. A prime side gets rows for boxes,
/// since a clue line may yet give it regions.
pub(super) fn frame(side: usize, walls: Drawn, options: ReadOptions) -> Result<Puzzle, Cause> {
    let empty = |shape| Puzzle::new(shape, vec![]);
    match (walls, options.shape) {
        (_, Some(shape)) if shape.side() != side => Err(Cause::BoxSize { side, shape }),
        (Drawn::Boxes(shape), _) | (Drawn::Nothing, Some(shape)) => Ok(empty(shape)),
        (Drawn::Nothing, None) => Ok(Puzzle { shape_assumed: true, ..empty(usual_shape(side)?) }),
        (Drawn::Regions(own), _) => {
            Ok(Puzzle { regions: Some(own), ..empty(Shape::new(side, 1)?) })
        }
    }
}
