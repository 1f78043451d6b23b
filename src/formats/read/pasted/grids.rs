//! The record for each cut of a stack.

use itertools::Itertools;

use super::between::Text;
use super::stack::{Cut, is_tiny_row};
use crate::read::account::Mention;
use crate::read::entries::plain;
use crate::read::grid::row::{Kind, Row, rows_of, usual_width};
use crate::read::grid::words::is_small_number;
use crate::read::grid::{cells, triples};
use crate::read::maps;
use crate::read::options::ReadOptions;
use crate::read::record::{Givens, Note, Record};

pub fn record(cut: Cut, lines: &[Row], options: ReadOptions) -> Record {
    let first = rows_of(lines).next().unwrap_or(&lines[0]);
    let mut record = match cut {
        Cut::Line | Cut::Title => Record::of(first.line, cells::line(first, options)),
        Cut::Triples => Record::of(first.line, triples::read(lines, options)),
        Cut::Damaged(error) => Record::damaged(error),
        Cut::Grid => {
            match plain_rows(lines).and_then(|it| plain(&it)).filter(|_| options.packs()) {
                Some(grid) => Record::new(first.line, Givens::Plain(grid)),
                None => Record::of(first.line, cells::rows(lines, options)),
            }
        }
    };
    let bands = lines.chunk_by(|_, next| next.gap == 0).map(|band| rows_of(band).count());
    if first.kind != Kind::Triple && !bands.filter(|&rows| rows > 0).all_equal() {
        record.add_notice("rows that an empty line cuts unevenly were taken for one grid");
    }
    if lines.len() == 16 && lines.iter().all(is_tiny_row) && options.shape.is_none() {
        record
            .add_notice("these lines were taken as one 16x16; for sixteen 4x4s, give --form lines");
    }
    let beside = |row: &Row| Some(Note::of(Mention::Map, row.line, row.map.as_ref()?));
    record.notes.extend(lines.iter().filter_map(beside));
    record
}

/// The cells of nine rows with a byte for each and no walls.
fn plain_rows(lines: &[Row]) -> Option<[u8; 81]> {
    let mut cells = [0; 81];
    let lines: &[Row; 9] = lines.try_into().ok()?;
    for (row, bytes) in lines.iter().zip(cells.chunks_mut(9)) {
        if row.width() != 9 || !matches!(row.text.len(), 9 | 17) || row.text.contains('|') {
            return None;
        }
        for (cell, byte) in row.cells.iter().zip(bytes) {
            *byte = *row.text.as_bytes().get(cell.start).filter(|_| cell.len() == 1)?;
        }
    }
    Some(cells)
}

/// Whether the rows are a map of cages or regions, or a damaged one: no label is as frequent as a
/// blank would be, and many are the same as the next.
pub fn is_map(lines: &[Row]) -> bool {
    let cells = || rows_of(lines).flat_map(Row::words);
    let is_label = |cell: &str| matches!(cell.as_bytes(), [first] | [first, _] if first.is_ascii_alphanumeric());
    let most = lines.len() + 2;
    if !cells().all(is_label) || cells().filter(|&cell| cell == "0").nth(most).is_some() {
        return false;
    }
    let labels = cells().collect_vec();
    // Pencil marks may have one pair of digits in two cells side by side, but never one digit.
    let doubled = labels.windows(2).filter(|it| it[0] == it[1] && it[0].len() == 1).count();
    let is_damaged =
        3 * doubled > labels.len() && labels.iter().counts().values().all(|&it| it <= most);
    doubled > 0 && lines.len() >= 4 && (is_damaged || maps::is_map(&labels))
}

/// Whether the rows touch the text above, make no grid, and have a number that no short row could
/// hold, as in `10 1 2 3`. They are then about that puzzle, and no record of their own.
pub fn are_stray_numbers(lines: &[Row]) -> bool {
    let cells = || lines.iter().flat_map(Row::words);
    lines[0].gap == 0
        && lines.iter().all(|row| row.is_spaced && row.width() < 9)
        && (missing_rows(lines).is_some() || !lines.iter().map(Row::width).all_equal())
        && cells().all(is_small_number)
        && cells().any(|cell| cell.len() > 1)
}

/// Rows that have turned out to be text.
pub fn as_texts(lines: &[Row], mention: Option<Mention>) -> impl Iterator<Item = Text> {
    rows_of(lines).map(move |row| {
        let text = row.words().join(if row.is_spaced { " " } else { "" });
        Text { line: row.line, text, mention, gap: row.gap }
    })
}

/// How many rows a grid has and how many more it needs, if it has too few.
pub fn missing_rows(lines: &[Row]) -> Option<(usize, usize)> {
    let rows = rows_of(lines).count();
    Some((rows, usual_width(lines).checked_sub(rows).filter(|&more| more > 0)?))
}
