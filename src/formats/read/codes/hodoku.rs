//! HoDoKu's library line: `:technique:digits:cells:deleted:...`. A `+` marks a digit as placed, and a
//! deleted candidate is a digit, a row and a column. The later fields are the step that was found.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::Decoded;
use crate::Puzzle;
use crate::read::account::mention;
use crate::read::error::Cause;
use crate::read::grid::cells::PLACED;

const FORM: &str = "a HoDoKu line is :technique:digits:cells:deleted candidates:";

pub(super) fn read(line: &str) -> Decoded {
    if !line.contains([':', '+']) {
        return None;
    }
    let is_cells =
        |field: &str| field.bytes().filter(|it| it.is_ascii_digit() || *it == b'.').count() >= 60;
    let fields = line.splitn(6, ':').collect_vec();
    let is_numbered = matches!(fields[..], ["", code, _, ..] if code.len() >= 4 && code.starts_with(char::is_numeric));
    let (cells, deleted) = match fields[..] {
        [.., step] if fields.len() == 6 && line.starts_with(':') && mention(step).is_some() => {
            return Some(Err(Cause::Said("after a HoDoKu line, clues go on lines of their own")));
        }
        ["", _, _, cells, deleted, ..] if is_numbered || is_cells(cells) => (cells, deleted),
        [cells] if givens(cells).is_ok() => (cells, ""),
        _ if is_numbered || (fields.len() == 6 && line.ends_with("::") && is_cells(line)) => {
            return Some(Err(Cause::Said(FORM)));
        }
        _ => return None,
    };
    let notice = cells.contains('+').then(|| PLACED.into());
    let cells = givens(cells).and_then(|givens| without(&givens, deleted));
    Some(cells.map(|cells| Puzzle { notice, ..Puzzle::new(Shape::CLASSIC, cells) }))
}

fn givens(field: &str) -> Result<Vec<Choices>, Cause> {
    let cell = |symbol: char| match (symbol, digit(symbol)) {
        ('.' | '0', _) => Ok(Shape::CLASSIC.digits()),
        (_, Some(digit)) => Ok(Choices::only(digit)),
        _ => Err(Cause::Symbol { found: symbol.into(), side: 9 }),
    };
    let symbols = field.chars().filter(|&symbol| symbol != '+');
    let cells: Vec<_> = symbols.take(1000).map(cell).try_collect()?;
    if cells.len() != 81 {
        return Err(Cause::CellCount { found: cells.len(), needed: 81 });
    }
    Ok(cells)
}

/// They are deleted from the pencil marks, so such a cell also loses the digits that it can see.
fn without(givens: &[Choices], deleted: &str) -> Result<Vec<Choices>, Cause> {
    let shape = Shape::CLASSIC;
    let seen = |cell: Cell| {
        let sees = |other: &Cell| {
            other.row == cell.row
                || other.col == cell.col
                || shape.box_of(*other) == shape.box_of(cell)
        };
        shape.cells().filter(sees).filter_map(|other| givens[shape.index(other)].single()).collect()
    };
    let mut cells = givens.to_vec();
    for word in deleted.split_whitespace().unique() {
        let Some([Some(gone), Some(row), Some(col)]) = word.chars().map(digit).collect_array()
        else {
            let form = "a deleted candidate is three digits: itself, its row and its column";
            return Err(Cause::Said(form));
        };
        let cell = Cell::new(row.index(), col.index());
        if givens[shape.index(cell)].len() > 1 {
            cells[shape.index(cell)] = cells[shape.index(cell)] - seen(cell) - Choices::only(gone);
        }
    }
    Ok(cells)
}

fn digit(symbol: char) -> Option<Digit> {
    Digit::new(symbol.to_digit(10)? as usize)
}
