//! The boxes or regions that a drawing's walls enclose.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Regions, RegionsError};

use super::row::{Row, rows_of};
use crate::areas::areas;
use crate::read::error::Cause;

/// Drawings that fence every cell mark the boxes with heavier walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wall {
    Dotted,
    Light,
    Heavy,
}

pub(super) fn upright(c: char) -> Option<Wall> {
    match c {
        '┆' | '┊' | '╎' | '¦' => Some(Wall::Dotted),
        '|' | '!' | '│' | '+' => Some(Wall::Light),
        '┃' | '║' | '‖' => Some(Wall::Heavy),
        _ => None,
    }
}

fn level(c: char) -> Option<Wall> {
    match c {
        '┄' | '┈' | '╌' => Some(Wall::Dotted),
        '-' | '─' | '_' | '—' => Some(Wall::Light),
        '=' | '━' | '═' => Some(Wall::Heavy),
        _ => None,
    }
}

/// Whether a line is certainly part of a drawing and no row. One that is only dashes may be either.
pub fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| matches!(c, '─'..='╿' | '+' | '=' | '—' | '~');
    let never_in_a_row = |c: char| is_drawn(c) && (c == '+' || upright(c).is_none());
    let in_frame = |c: char| is_drawn(c) || c.is_whitespace() || "|!-_*.':`".contains(c);
    let cornered = line.contains("---")
        && line.contains(['*', '.', '\'', ':'])
        && line.matches('-').count() > line.len() / 2;
    line.chars().all(in_frame) && (line.contains(never_in_a_row) || cornered)
}

pub(super) enum Drawn {
    Nothing,
    Boxes(Shape),
    Regions(Regions),
}

/// `lines` are the rows of a square grid, and the rules between and around them.
pub(super) fn drawn(lines: &[Row]) -> Result<Drawn, Cause> {
    let right = rows_of(lines).map(between).collect_vec();
    let side = right.len();
    let rows = lines.iter().positions(|line| !line.is_rule()).tuple_windows();
    let below = rows.map(|(row, next)| under(&lines[row], &lines[row + 1..next])).collect_vec();
    let weights = right.iter().chain(&below).flatten().flatten().sorted().rev().dedup();
    let readings = weights.map(|&least| {
        let at_least = |walls: &[Vec<Option<Wall>>]| {
            walls
                .iter()
                .map(|line| line.iter().map(|&wall| wall >= Some(least)).collect())
                .collect_vec()
        };
        enclosed(side, &at_least(&right), &at_least(&below))
    });
    let telling = readings.filter(|reading| !matches!(reading, Ok(Drawn::Nothing)));
    telling.find_or_first(Result::is_ok).unwrap_or(Ok(Drawn::Nothing)).map_err(Cause::Walls)
}

/// The wall between each cell of a row and the next. Two bars side by side make a heavy one.
fn between(row: &Row) -> Vec<Option<Wall>> {
    let gaps = row.cells.windows(2).map(|pair| &row.text[pair[0].end..pair[1].start]);
    let wall = |gap: &str| match gap {
        // The end of a spreadsheet's `#REF!`.
        "!," | "!;" | "!\t" => None,
        _ if gap.contains("||") => Some(Wall::Heavy),
        _ => gap.chars().filter_map(upright).max(),
    };
    gaps.map(wall).collect()
}

/// The wall below each cell of a row.
fn under(row: &Row, rules: &[Row]) -> Vec<Option<Wall>> {
    let rule = rules.iter().find(|rule| rule.text.contains(|c| level(c).is_some()));
    let rule = rule.map_or("", |rule| &rule.text);
    let strokes = (0..row.width()).map(|cell| rule.chars().nth(row.column(cell))).collect_vec();
    // People misalign their rules, so one with no gap that runs most of the way is a wall all along.
    let only_strokes = rule.trim().chars().all(|c| c == ' ' || level(c).is_some());
    let unbroken =
        !rule.trim().contains("  ") && (only_strokes || !strokes[1..].contains(&Some(' ')));
    let long = 4 * strokes.iter().flatten().count() > 3 * strokes.len()
        && !rule.trim().ends_with('+')
        || !strokes.contains(&None);
    let starts = strokes[0] != Some(' ') || !rule.trim().starts_with('+');
    match rule.chars().filter_map(level).all_equal_value() {
        Ok(wall) if unbroken && long && starts => vec![Some(wall); strokes.len()],
        _ => strokes.into_iter().map(|stroke| level(stroke?)).collect(),
    }
}

/// `right[r][c]` and `below[r][c]` say whether there is a wall on that side of cell (r, c).
fn enclosed(side: usize, right: &[Vec<bool>], below: &[Vec<bool>]) -> Result<Drawn, RegionsError> {
    if right.iter().all_equal() && below.iter().all(|line| line.iter().all_equal()) {
        let period = |walls: Vec<bool>| {
            let step = walls.iter().position(|&wall| wall)? + 1;
            let regular = walls.iter().zip(1..).all(|(&wall, at)| wall == (at % step == 0));
            (regular && step > 1 && side.is_multiple_of(step)).then_some(step)
        };
        let (width, height) =
            (period(right[0].clone()), period(below.iter().map(|line| line[0]).collect()));
        let width = match (width, height) {
            (Some(width), Some(height)) if width * height != side => {
                return Err(RegionsError::Size {
                    at: Cell::new(0, 0),
                    found: width * height,
                    needed: side,
                });
            }
            _ => width.or(height.map(|height| side / height)),
        };
        let shape = width.and_then(|width| Shape::new(width, side / width).ok());
        return Ok(shape.map_or(Drawn::Nothing, Drawn::Boxes));
    }
    let joined =
        |a: Cell, b: Cell| !if a.row == b.row { right[a.row][a.col] } else { below[a.row][a.col] };
    Regions::new(areas(&vec![side; side], joined).concat()).map(Drawn::Regions)
}
