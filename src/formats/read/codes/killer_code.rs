//! The killer code of JSudoku and SudoCue: `3x3::k:`, or `3x3:d:k:` with diagonals, and then for each
//! cell 256 times its cage's total plus the cage's number. A total of 0 is no cage.

use itertools::Itertools;
use pearl_derivation::grid::Shape;
use pearl_solvers::rules::Clue;

use super::Decoded;
use crate::Puzzle;
use crate::read::error::Cause;
use crate::read::maps::members;
use crate::setters::Fault;
use crate::setters::geometry::number;
use crate::variant::Variant;

const ARROWS: &str =
    "this killer code, with < and ^ for the cells of a cage, is not read; use the 3x3::k: code";

pub(super) fn read(line: &str) -> Decoded {
    if line.len() == 81 && line.matches(['<', '^']).count() > 16 {
        return Some(Err(Cause::Said(ARROWS)));
    }
    let [boxes, flags, "k" | "K", cells] = line.splitn(4, ':').collect_array()? else {
        return None;
    };
    let shape = boxes.parse().ok()?;
    Some(killer(shape, flags, cells))
}

/// Whether the text is a code that stops short, as one does that a forum has wrapped.
pub fn goes_on(text: &str) -> bool {
    let Some([boxes, _, "k" | "K", cells]) = text.trim().splitn(4, ':').collect_array() else {
        return false;
    };
    let is_short = |shape: Shape| cells.matches(':').count() < shape.area();
    is_more(cells) && boxes.parse().is_ok_and(is_short)
}

pub fn is_more(line: &str) -> bool {
    let line = line.trim();
    line.contains(':') && line.bytes().all(|byte| byte.is_ascii_digit() || byte == b':')
}

fn killer(shape: Shape, flags: &str, cells: &str) -> Result<Puzzle, Cause> {
    if shape.width() != shape.height() {
        return Err(Cause::Said("a killer code is read only with square boxes, such as 3x3"));
    }
    let mut clues = match flags {
        "" => vec![],
        "d" => Variant::Diagonals.clues(),
        _ => return Err(Fault::word(flags, "a flag of the killer code that is read here").into()),
    };
    let words = cells.trim_end_matches(':').split(':').take(2 * shape.area());
    let codes: Vec<usize> = words.map(number).try_collect()?;
    if codes.len() != shape.area() {
        return Err(Cause::CellCount { found: codes.len(), needed: shape.area() });
    }
    let cages = codes.iter().filter(|&code| code / 256 > 0).unique().collect_vec();
    if !cages.iter().map(|&code| code % 256).all_unique() {
        return Err(Cause::Said("in this killer code, one cage has two totals"));
    }
    clues.extend(cages.iter().map(|&code| Clue::Cage(code / 256, members(shape, &codes, code))));
    Ok(Puzzle::blank(shape).with_clues(clues))
}
