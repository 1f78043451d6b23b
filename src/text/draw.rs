//! Drawing a matrix with its boxes, and setting drawings side by side.

use itertools::{EitherOrBoth, Itertools};

use crate::grid::{Cell, Matrix};

/// Draws `texts` inside a frame, with walls between the boxes and each column as wide as it needs.
pub(crate) fn boxed(texts: &Matrix<String>) -> String {
    boxed_with(texts, |_, text| text.to_owned())
}

/// [`boxed`], where `paint` may add colour to a cell's text without changing its width.
pub(crate) fn boxed_with(texts: &Matrix<String>, paint: impl Fn(Cell, &str) -> String) -> String {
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

/// [`boxed_with`] with no walls inside the frame.
pub(crate) fn framed(texts: &Matrix<String>, paint: impl Fn(Cell, &str) -> String) -> String {
    let drawing = walled(texts, |cell| texts.shape().contains(cell).then_some(0), paint);
    let is_floor = |line: &str| line.trim_matches(['|', ' ']).is_empty();
    drawing.lines().filter(|line| !is_floor(line)).map(|line| format!("{line}\n")).collect()
}

/// Draws `texts` with a wall wherever `region` differs, which is `None` outside the grid.
pub(crate) fn walled(
    texts: &Matrix<String>,
    region: impl Fn(Cell) -> Option<usize>,
    paint: impl Fn(Cell, &str) -> String,
) -> String {
    let width = texts.cells().map(|text| text.chars().count()).max().unwrap_or(1);
    let canvas = canvas(texts.shape().side(), region);
    let piece = |y: usize, x: usize, stroke: char| match (y % 2, x % 2) {
        (1, 1) => {
            let cell = Cell::new(y / 2, x / 2);
            let room = width - texts[cell].chars().count();
            format!(" {:room$}{} ", "", paint(cell, &texts[cell]))
        }
        (0, 1) => stroke.to_string().repeat(width + 2),
        _ => stroke.to_string(),
    };
    let line = |(y, strokes): (usize, &Vec<char>)| {
        let pieces = strokes.iter().enumerate().map(|(x, &stroke)| piece(y, x, stroke));
        pieces.collect::<String>() + "\n"
    };
    canvas.iter().enumerate().map(line).collect()
}

/// The walls of a grid on a square of side `2 * side + 1`, where cell (r, c) is at (2r + 1, 2c + 1).
pub(crate) fn canvas(side: usize, region: impl Fn(Cell) -> Option<usize>) -> Vec<Vec<char>> {
    let at = |row: Option<usize>, col: Option<usize>| region(Cell::new(row?, col?));
    // The rows or columns of cells on either hand of a canvas position; the same one twice, inside it.
    let hands = |position: usize| [position.checked_sub(1).map(|p| p / 2), Some(position / 2)];
    let stroke = |y: usize, x: usize| {
        let ([above, below], [left, right]) = (hands(y), hands(x));
        let upright = [above, below].iter().any(|&row| at(row, left) != at(row, right));
        let level = [left, right].iter().any(|&col| at(above, col) != at(below, col));
        match (upright, level) {
            (true, true) => '+',
            (true, false) => '|',
            (false, true) => '-',
            (false, false) => ' ',
        }
    };
    let line = |y| (0..=2 * side).map(|x| stroke(y, x)).collect();
    (0..=2 * side).map(line).collect()
}

/// Two blocks of text side by side, with `gap` spaces after the longest line of the left one.
pub(crate) fn beside(left: &str, gap: usize, right: &str) -> String {
    let longest = left.lines().map(|line| line.chars().count()).max();
    let width = longest.unwrap_or(0) + gap;
    let join = |pair: EitherOrBoth<&str>| match pair.left_and_right() {
        (left, Some(right)) => {
            // A format's own padding stops at 65,535.
            let left = left.unwrap_or("");
            format!("{left}{}{right}\n", " ".repeat(width - left.chars().count()))
        }
        (left, None) => format!("{}\n", left.unwrap_or("")),
    };
    left.lines().zip_longest(right.lines()).map(join).collect()
}

/// Every line of `text`, moved right.
pub(crate) fn indented(by: usize, text: &str) -> String {
    let indent = |line: &str| format!("{:by$}{line}", "").trim_end().to_owned() + "\n";
    text.lines().map(indent).collect()
}

/// `text` with any control character spelled out.
pub(crate) fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}
