//! The grid code of the `sudoku-variants` crate: `3x3;1, ,2,...`. A box's width and height come first,
//! and then the cells, which may go on over several lines.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use crate::read::error::{Cause, Found};
use crate::read::grid::cells;
use crate::read::grid::row::Row;
use crate::read::grid::words::{MOST_WORDS, is_space};
use crate::read::options::ReadOptions;

/// The boxes, if a line starts as this code does.
pub fn boxes(line: &str) -> Option<Shape> {
    let (head, tail) = line.split_once(';')?;
    let is_code = tail.contains(',') || tail.trim().is_empty();
    head.trim_matches(is_space).parse().ok().filter(|_| is_code)
}

/// Whether a line could be more of the cells.
pub fn is_more(line: &str) -> bool {
    line.contains(',') && !line.contains(';')
}

/// Whether cells are still missing, and the last line stopped between two.
pub fn goes_on(code: &str, boxes: Shape) -> bool {
    let code = code.trim_end();
    code.ends_with([',', ';']) && code.matches(',').count() + 1 < boxes.area()
}

pub fn read(line: usize, code: &str, boxes: Shape, options: ReadOptions) -> Found {
    let fields = code.split_once(';').map_or("", |it| it.1).split(',').take(MOST_WORDS);
    let cells = fields.map(|field| field.trim_start_matches('\n')).map(|field| {
        let word = field.trim_matches(is_space);
        if word.is_empty() { &field[..0] } else { word }
    });
    let row = Row::new(line, code, &cells.collect_vec(), true);
    if row.width() != boxes.area() {
        return Err(Cause::CellCount { found: row.width(), needed: boxes.area() }.on(line));
    }
    cells::line(&row, options.with_shape(boxes)).map_err(|error| error.moved_to(line))
}
