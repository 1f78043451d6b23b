//! Drawing a matrix with the walls of its regions.

use pearl_derivation::grid::{Cell, Matrix};

/// Draws `texts` with no walls inside the frame.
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

/// `text` with any control character spelled out.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}
