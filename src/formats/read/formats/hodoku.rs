//! HoDoKu's library line: `:technique:digits:cells:deleted:...`. A `+` marks a digit as placed, and a
//! deleted candidate is a digit, a row and a column.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::value::Found;
use crate::Puzzle;
use crate::read::error::Cause;
use crate::read::span::{Span, Text};

pub fn read(text: &Text, line: Span) -> Option<Found> {
    let content = text.of(line).trim();
    let is_cells =
        |field: &str| field.bytes().filter(|it| it.is_ascii_digit() || *it == b'.').count() >= 60;
    let is_named = content.starts_with(':')
        && content.matches(':').count() > 1
        && content.as_bytes().get(1..5).is_some_and(|it| it.iter().all(u8::is_ascii_digit));
    let fields = content.split(':').take(9).collect_vec();
    let at = |part| text.part(line, part);
    Some(
        match fields[..] {
            ["", _, _, cells, deleted, ..] if is_named || is_cells(cells) => givens(cells)
                .map_err(|it| it.at(at(cells)))
                .and_then(|cells| without(cells, deleted).map_err(|it| it.at(at(deleted)))),
            [cells]
                if cells.contains('+') && !cells.starts_with('+')
                    || cells.starts_with('+') && is_cells(cells) =>
            {
                Ok(givens(cells).ok()?)
            }
            _ if is_named && !is_cells(fields[1])
                || fields.len() > 5
                    && !content.starts_with('#')
                    && fields.iter().any(|it| is_cells(it))
                    && content.ends_with(':') =>
            {
                Err(Cause::Format("a HoDoKu line is :technique:digits:cells:deleted candidates:")
                    .on(line))
            }
            _ => return None,
        }
        .map(|cells| Puzzle { line: line.line, ..Puzzle::new(Shape::CLASSIC, cells) }),
    )
}

fn givens(field: &str) -> Result<Vec<Choices>, Cause> {
    let cell = |symbol: char| match symbol {
        '.' | '0' => Ok(Shape::CLASSIC.digits()),
        _ => {
            digit(symbol).map(Choices::only).ok_or(Cause::Symbol { found: symbol.into(), side: 9 })
        }
    };
    let cells: Vec<_> =
        field.chars().filter(|&symbol| symbol != '+').take(1000).map(cell).try_collect()?;
    if cells.len() == 81 {
        Ok(cells)
    } else {
        Err(Cause::CellCount { found: cells.len(), needed: 81 })
    }
}

/// They are deleted from the pencil marks, so such a cell also loses the digits that it can see.
fn without(givens: Vec<Choices>, deleted: &str) -> Result<Vec<Choices>, Cause> {
    let shape = Shape::CLASSIC;
    let seen = |cell: Cell| {
        let sees = |other: &Cell| {
            other.row == cell.row
                || other.col == cell.col
                || shape.box_of(*other) == shape.box_of(cell)
        };
        shape.cells().filter(sees).filter_map(|other| givens[shape.index(other)].single()).collect()
    };
    deleted.split_whitespace().try_fold(givens.clone(), |mut cells, word| {
        let Some([Some(gone), Some(row), Some(col)]) = word.chars().map(digit).collect_array()
        else {
            return Err(Cause::Format(
                "a deleted candidate is three digits: itself, its row and its column",
            ));
        };
        let cell = Cell::new(row.index(), col.index());
        if givens[shape.index(cell)].len() > 1 {
            cells[shape.index(cell)] = cells[shape.index(cell)] - seen(cell) - Choices::only(gone);
        }
        Ok(cells)
    })
}

fn digit(symbol: char) -> Option<Digit> {
    Digit::new(symbol.to_digit(10)? as usize)
}
