//! A matrix drawn with its boxes.

use std::fmt;

use itertools::Itertools;

use super::{Cell, Choices, Grid, Matrix};

/// Draws the matrix with its boxes, each cell's choices run together, and `?` for none.
impl fmt::Display for Matrix<Choices> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |cell: &Choices| if cell.is_empty() { "?".into() } else { cell.to_string() };
        f.write_str(boxed(&self.map(label)).trim_end())
    }
}

/// Draws a puzzle with its boxes, and `.` for a blank.
pub fn boxed_grid(grid: &Grid) -> String {
    boxed(&grid.map(|cell| cell.map_or(".".into(), |digit| digit.to_string())))
}

/// Draws `texts` inside a frame, with walls between the boxes and each column as wide as it needs.
pub fn boxed(texts: &Matrix<String>) -> String {
    boxed_with(texts, |_, text| text.to_owned())
}

/// [`boxed`], where `paint` may add colour to a cell's text without changing its width.
pub fn boxed_with(texts: &Matrix<String>, paint: impl Fn(Cell, &str) -> String) -> String {
    let shape = texts.shape();
    let all = (0..shape.side()).collect_vec();
    let width_of = |col: usize| texts.iter().map(|row| row[col].chars().count()).max();
    let widths = all.iter().filter_map(|&col| width_of(col)).collect_vec();
    let across = |show: &dyn Fn(usize) -> String, gap: &str, wall: &str| {
        let stack = |cols: &[usize]| cols.iter().map(|&col| show(col)).join(gap);
        let stacks = all.chunks(shape.width().max(1)).map(stack);
        let inside = stacks.format(&format!("{gap}{wall}{gap}")).to_string();
        format!("{wall}{gap}{inside}{gap}{wall}\n")
    };
    let padded = |cell: Cell| {
        let room = widths[cell.col] - texts[cell].chars().count();
        paint(cell, &texts[cell]) + &" ".repeat(room)
    };
    let rule = across(&|col| "-".repeat(widths[col]), "-", "+");
    let row = |&row: &usize| across(&|col| padded(Cell::new(row, col)), " ", "|");
    let band = |rows: &[usize]| rows.iter().map(row).join("") + &rule;
    let bands = all.chunks(shape.height().max(1)).map(band).join("");
    format!("{rule}{bands}")
}
