//! A matrix drawn with its boxes.

use std::fmt;

use itertools::Itertools;

use super::{Cell, Choices, Grid, Matrix, Shape};

/// Draws the matrix with its boxes, each cell's choices run together, and `?` for none.
impl fmt::Display for Matrix<Choices> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text =
            |cell: Cell| if self[cell].is_empty() { "?".into() } else { self[cell].to_string() };
        f.write_str(boxed(self.shape(), &text, UNPAINTED).trim_end())
    }
}

/// Draws a puzzle with its boxes, and `.` for a blank.
pub fn boxed_grid(grid: &Grid) -> String {
    boxed(grid.shape(), &|cell| grid[cell].map_or(".".into(), |digit| digit.to_string()), UNPAINTED)
}

/// Adds colour to a cell's text, without changing its width.
pub type Paint<'a> = &'a dyn Fn(Cell, &str) -> String;

/// Adds none.
pub const UNPAINTED: Paint = &|_, text| text.to_owned();

/// Draws each cell's `text` inside a frame, with walls between the boxes and each column as wide as
/// it needs.
pub fn boxed(shape: Shape, text: &dyn Fn(Cell) -> String, paint: Paint) -> String {
    let lines = (0..shape.side()).collect_vec();
    let length = |row, col| text(Cell::new(row, col)).chars().count();
    let width = |&col: &usize| lines.iter().map(|&row| length(row, col)).max().unwrap_or(0);
    let widths = lines.iter().map(width).collect_vec();
    let across = |show: &dyn Fn(usize) -> String, gap: &str, wall: &str| {
        let stack = |cols: &[usize]| cols.iter().map(|&col| show(col)).join(gap);
        let inside = lines.chunks(shape.width().max(1)).map(stack).join(&[gap, wall, gap].concat());
        format!("{wall}{gap}{inside}{gap}{wall}\n")
    };
    let padded = |row, col| {
        let cell = Cell::new(row, col);
        paint(cell, &text(cell)) + &" ".repeat(widths[col] - length(row, col))
    };
    let rule = across(&|col| "-".repeat(widths[col]), "-", "+");
    let row = |&row: &usize| across(&|col| padded(row, col), " ", "|");
    let band = |rows: &[usize]| rows.iter().map(row).join("") + &rule;
    let bands = lines.chunks(shape.height().max(1)).map(band).join("");
    format!("{rule}{bands}")
}
