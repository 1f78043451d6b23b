//! Which of some lines are a grid's rows, and which are rules, separators, headings or margins.

use std::borrow::Cow;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};

use super::classify::counts_up;
use crate::read::block::{Kind, TextRow, usual_width};
use crate::read::error::Cause;
use crate::read::span::{Span, Text};
use crate::read::words::{is_blank, symbols};

/// The lines that can be rows, given what the others use for a blank.
pub(crate) fn rows_of(text: &Text, lines: &[TextRow]) -> Vec<TextRow> {
    let lines = &*with_spaces_settled(text, lines);
    let firm = || lines.iter().filter(|row| matches!(row.kind, Kind::Cells | Kind::Number));
    let count = |wanted: &dyn Fn(&str) -> bool| {
        firm().flat_map(|row| &row.cells).filter(|&&cell| wanted(text.of(cell))).count()
    };
    let is_written_blank = |cell: &str| {
        matches!(cell, "0" | "-1") || !cell.is_empty() && cell != "X" && symbols(cell).all(is_blank)
    };
    let inner_empties = firm()
        .flat_map(|row| row.cells.iter().tuple_windows())
        .filter(|(a, b, _)| !a.is_empty() && b.is_empty());
    let blanks_are_written = count(&is_written_blank) > inner_empties.count();
    let widths = firm().map(TextRow::width).collect_vec();
    let fits = |row: &TextRow| widths.is_empty() || widths.contains(&row.width());
    let is_row = |row: &TextRow| match row.kind {
        Kind::Rule => false,
        Kind::Bare => !blanks_are_written && row.width() >= 4 && fits(row),
        Kind::Dashes(dash) => {
            fits(row) && (widths.is_empty() || count(&|cell| cell.starts_with(dash)) > 0)
        }
        _ => true,
    };
    let mut gap = 0;
    let kept = lines.iter().filter_map(|row| {
        gap = gap.max(row.gap);
        is_row(row).then(|| TextRow { gap: std::mem::take(&mut gap), ..row.clone() })
    });
    // Where blanks are written, an empty field at the end of a row is only a margin.
    let trimmed = |mut row: TextRow| {
        let (first, last) = (
            row.cells.iter().position(|it| !it.is_empty()),
            row.cells.iter().rposition(|it| !it.is_empty()),
        );
        if let Some((first, last)) = first.zip(last).filter(|_| {
            blanks_are_written && (row.kind != Kind::Counting || !widths.contains(&row.width()))
        }) {
            row.cells = row.cells[first..=last].to_vec();
        }
        row
    };
    let mut rows = kept.map(trimmed).collect_vec();
    if let [first, second, third, ..] = &mut rows[..]
        && first.width() != second.width()
        && second.width() == third.width()
        && first.kind == Kind::Cells
    {
        first.kind = Kind::Odd;
    }
    rows
}

/// A space is a blank only if every row allows that, and the rows make no small grid without it.
fn with_spaces_settled<'a>(text: &Text, lines: &'a [TextRow]) -> Cow<'a, [TextRow]> {
    if lines.iter().all(|row| row.words.is_none()) {
        return lines.into();
    }
    let rows =
        lines.iter().filter(|row| matches!(row.kind, Kind::Cells | Kind::Counting | Kind::Number));
    let as_words: Option<Vec<_>> = rows.map(|row| row.words.as_ref()).collect();
    let make_a_grid = |rows: Vec<&Vec<Span>>| {
        let side = rows.first().map_or(0, |row| row.len());
        let is_digit = |&word: &Span| text.of(word).parse().is_ok_and(|it: usize| it <= side);
        side >= 4 && rows.iter().all(|row| row.len() == side && row.iter().all(is_digit))
    };
    let plain = |row: &TextRow| TextRow {
        cells: row.words.as_ref().unwrap_or(&row.cells).clone(),
        ..row.clone()
    };
    if as_words.is_none_or(make_a_grid) { lines.iter().map(plain).collect() } else { lines.into() }
}

/// Rows that are too wide by a margin of empty fields, if it is plain which side that is on.
pub(crate) fn without_margin(rows: Vec<TextRow>) -> Vec<TextRow> {
    let (side, width) = (rows.len(), usual_width(&rows));
    let holds_all = |&start: &usize| {
        let is_margin =
            |(at, cell): (usize, &Span)| (start..start + side).contains(&at) || cell.is_empty();
        rows.iter().all(|row| row.width() == width && row.cells.iter().enumerate().all(is_margin))
    };
    match (0..(width + 1).saturating_sub(side)).filter(holds_all).exactly_one() {
        Ok(start) if Shape::for_side(side).is_ok() && side >= 9 => rows
            .iter()
            .map(|row| TextRow { cells: row.cells[start..start + side].to_vec(), ..row.clone() })
            .collect(),
        _ => rows,
    }
}

/// How many rows each run between empty lines has.
pub fn bands(rows: &[TextRow]) -> Vec<usize> {
    rows.chunk_by(|_, next| next.gap == 0).map(<[TextRow]>::len).collect()
}

/// The first grid of rows of which some may be separators or headings. A grid is believed if the rows
/// end, or another separator comes, right after it.
pub(crate) fn without_doubt(
    text: &Text,
    rows: &[TextRow],
    side: usize,
    ended: bool,
) -> Result<Vec<TextRow>, Cause> {
    let firsts = rows[1..side]
        .iter()
        .filter_map(|row| row.cells.first())
        .map(|&cell| text.of(cell))
        .collect_vec();
    if rows[0].kind == Kind::Counting && firsts.len() == side - 1 && counts_up(&firsts) {
        let unlabelled = |row: &TextRow| TextRow { cells: row.cells[1..].to_vec(), ..row.clone() };
        return Ok(rows[1..side].iter().map(unlabelled).collect());
    }
    let leading = rows.iter().take_while(|row| row.is_doubtful()).count();
    // A grid that is read from the wrong row nearly always has a clash, and a puzzle seldom does.
    let starts = (0..=leading.min(rows.len() - side))
        .filter(|&skip| !clashes(text, &rows[skip..skip + side]));
    if let (Kind::Bare, Ok(skip), true) =
        (rows[0].kind, starts.exactly_one(), rows.len() > side + 1)
    {
        return Ok(rows[skip..skip + side].to_vec());
    }
    let ends_well = |&skip: &usize| rows.get(skip + side).map_or(ended, TextRow::is_doubtful);
    let firm = rows
        .iter()
        .filter(|row| !row.is_doubtful() || row.kind == Kind::Odd)
        .cloned()
        .collect_vec();
    match (0..=leading.min(rows.len() - side)).filter(ends_well).collect_vec()[..] {
        [1] if rows[0].kind == Kind::Odd => Ok(rows[..1].to_vec()),
        _ if firm.is_empty() => Ok(rows[..side].to_vec()),
        _ if ended && firm.len() == side => Ok(firm),
        [skip] => Ok(rows[skip..skip + side].to_vec()),
        // The last reading has no doubtful row, so it is the only one that loses no firm one.
        [.., skip] if rows[skip..skip + side].iter().all(|row| !row.is_doubtful()) => {
            Ok(rows[skip..skip + side].to_vec())
        }
        [] => Ok(rows[..side].to_vec()),
        _ => Err(Cause::BlankOrSeparator),
    }
}

/// Whether a column or one of the usual boxes has the same digit twice.
fn clashes(text: &Text, rows: &[TextRow]) -> bool {
    let Ok(shape) = Shape::for_side(rows.len()) else { return false };
    let word = |cell: Cell| Some((cell, text.of(*rows[cell.row].cells.get(cell.col)?)));
    let givens = shape
        .cells()
        .filter_map(word)
        .filter(|(_, word)| word.starts_with(|c| matches!(c, '1'..='9')));
    let places = givens
        .flat_map(|(cell, word)| [(cell.col, word), (shape.side() + shape.box_of(cell), word)]);
    !places.into_iter().all_unique()
}
