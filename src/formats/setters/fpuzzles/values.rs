//! The values in f-puzzles' JSON. A missing key is `null`, and means an empty list or no number.

use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::Edge;
use serde_json::Value;

use crate::setters::fault::{Fault, require};
use crate::setters::geometry::{cell_at, number, place};

pub fn list(value: &Value) -> Result<&[Value], Fault> {
    match value {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        other => Err(Fault::word(&text(other), "a list")),
    }
}

/// Numbers come both as numbers and as strings.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        other => other.to_string(),
    }
}

pub fn optional(value: &Value) -> Result<Option<usize>, Fault> {
    Some(text(value)).filter(|it| !it.is_empty()).map(|it| number(&it)).transpose()
}

/// The row and the column, from 1, of a cell that may be outside the grid.
pub fn position(value: &Value) -> Result<(usize, usize), Fault> {
    place(&text(value)).ok_or_else(|| Fault::word(&text(value), "a cell such as R1C1"))
}

pub fn cell(shape: Shape, value: &Value) -> Result<Cell, Fault> {
    let (row, col) = position(value)?;
    cell_at(shape, row, col, &text(value))
}

pub fn cells(shape: Shape, value: &Value) -> Result<Vec<Cell>, Fault> {
    require(!list(value)?.is_empty(), "a clue has no cells")?;
    list(value)?.iter().map(|it| cell(shape, it)).collect()
}

pub fn edge(shape: Shape, value: &Value) -> Result<Edge, Fault> {
    let (inside, beyond) = (1..=shape.side(), shape.side() + 1);
    match position(value)? {
        (row, 0) if inside.contains(&row) => Ok(Edge::Left(row - 1)),
        (0, col) if inside.contains(&col) => Ok(Edge::Top(col - 1)),
        (row, col) if inside.contains(&row) && col == beyond => Ok(Edge::Right(row - 1)),
        (row, col) if inside.contains(&col) && row == beyond => Ok(Edge::Bottom(col - 1)),
        _ => Err(Fault::word(&text(value), "at the end of a row or a column")),
    }
}
