//! Cutting a stack of rows, rules and empty lines into grids. No grid takes a row from another.

use std::ops::Range;

use itertools::Itertools;

use super::bands::{demote, drop_margin, drop_row_labels, separators, settle_blanks};
use crate::read::error::{Cause, ReadError};
use crate::read::grid::row::{Kind, Row, rows_of, usual_width};
use crate::read::grid::triples;
use crate::read::grid::words::{is_digits, is_tiny, is_written_blank};
use crate::read::options::{Form, ReadOptions};

/// What some lines of a stack are.
pub enum Cut {
    /// One row, which is a whole puzzle.
    Line,
    Grid,
    Triples,
    /// One row, which is a count or a number for the puzzle under it.
    Title,
    Damaged(ReadError),
}

/// How many grids at the end of an unfinished stack show whether a row was lost above them. They wait
/// for the next stretch, since a row lost among them may not show yet.
pub const GRIDS_IN_DOUBT: usize = 32;

type Cuts = Vec<(Cut, Range<usize>)>;

/// If the stack is `unfinished`, the lines after the last cut are yet to be joined by others.
pub fn cut(lines: &mut [Row], unfinished: bool, options: ReadOptions) -> Cuts {
    let mut cuts = Vec::new();
    let triples = lines.iter().filter(|row| row.kind == Kind::Triple).count();
    if triples > 1 && 2 * triples > lines.len() {
        let mut start = 0;
        while start < lines.len() {
            let end = start + triples::first_length(&lines[start..]);
            cuts.push((Cut::Triples, start..end));
            start = end;
        }
    } else {
        lines.chunk_by_mut(|_, next| next.gap == 0).for_each(settle_blanks);
        for part in parts(lines) {
            let is_last = part.end == lines.len();
            let own = if part.len() == 1 && is_title(lines, part.start) {
                vec![(Cut::Title, 0..1)]
            } else {
                cut_part(&mut lines[part.clone()], unfinished && is_last, options)
            };
            cuts.extend(
                own.into_iter().map(|(cut, it)| (cut, part.start + it.start..part.start + it.end)),
            );
        }
    }
    if unfinished && cuts.len() > 1 {
        // Rules between the grids show a lost row at once.
        let waiting = if lines.iter().any(Row::is_rule) { 1 } else { GRIDS_IN_DOUBT };
        cuts.truncate(cuts.len() - waiting.min(cuts.len() / 2));
    }
    cuts
}

/// Whether the lines have all the rows of a grid and no empty line, so that one now ends them.
pub fn is_one_whole_band(lines: &[Row]) -> bool {
    lines.iter().skip(1).all(|row| row.gap == 0) && has_all_rows(lines) && !is_tiny_row(&lines[0])
}

/// Whether a person who has typed these lines, and then so many empty ones, expects an answer.
pub fn looks_finished(lines: &[Row], gap: usize) -> bool {
    let are_triples = lines.iter().all(|row| row.kind == Kind::Triple);
    has_all_rows(lines) || lines.iter().all(is_tiny_row) || (are_triples && gap > 0)
}

fn has_all_rows(lines: &[Row]) -> bool {
    let rows = || lines.iter().filter(|row| matches!(row.kind, Kind::Cells | Kind::Counting));
    rows().next_back().is_some_and(|last| rows().count() >= last.width().max(4))
}

/// A number or a triple that is not as wide as the rows around it.
fn is_title(lines: &[Row], at: usize) -> bool {
    let row = &lines[at];
    let is_number = row.text.len() <= 7 && is_digits(row.text.trim()) && !row.text.starts_with('0');
    let is_like = |other: Option<&Row>| other.is_some_and(|it| it.width() == row.width());
    (is_number || row.kind == Kind::Triple)
        && !is_like(rows_of(&lines[at + 1..]).next())
        && !is_like(lines[..at].iter().rfind(|line| !line.is_rule()))
}

/// The stretches that no grid runs out of.
fn parts(lines: &[Row]) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut rows) = (Vec::<Range<usize>>::new(), 0, 0);
    for end in 1..=lines.len() {
        rows += usize::from(!lines[end - 1].is_rule());
        if end == lines.len() || lines[end].gap > 0 || is_a_break(lines, end, rows) {
            match parts.last_mut() {
                Some(part)
                    if goes_on(&lines[part.clone()], &lines[start..end])
                        && !is_a_break(lines, start, 1) =>
                {
                    part.end = end
                }
                _ => parts.push(start..end),
            }
            (start, rows) = (end, 0);
        }
    }
    parts
}

/// Whether another grid starts at this line, after so many rows, even with no empty line above it.
fn is_a_break(lines: &[Row], at: usize, rows: usize) -> bool {
    let (above, below) = (&lines[at - 1], &lines[at]);
    if above.is_rule() || below.is_rule() {
        let is_frame = |row: &Row| row.is_rule() && row.text.contains(|c| !"| ".contains(c));
        let is_closed = at > 1 && is_frame(above) && rows == lines[at - 2].width();
        let is_next_frame = is_frame(above) && is_frame(below);
        let is_beside_title = is_title(lines, at - 1) || is_title(lines, at);
        return is_beside_title
            || (rows > 0 && (is_next_frame || (is_closed && below.width() > rows + 2)));
    }
    if opens_a_list_of_rows(below) {
        return true;
    }
    if above.width() == below.width() {
        return false;
    }
    let is_new_size = rows.is_multiple_of(above.width())
        && lines.get(at + 1).is_some_and(|next| next.width() == below.width());
    let leaves_tiny = |a: &Row, b: &Row| is_tiny_row(a) && b.width() <= 9;
    is_new_size
        || leaves_tiny(above, below)
        || leaves_tiny(below, above)
        || is_title(lines, at - 1)
        || is_title(lines, at)
}

fn opens_a_list_of_rows(row: &Row) -> bool {
    let before_cells = &row.text[..row.cells.first().map_or(0, |cell| cell.start)];
    before_cells.matches(['[', '{']).count() > 1
}

/// Whether a band is more of the grids in `part`: it is under an empty line like the others, and fits.
fn goes_on(part: &[Row], band: &[Row]) -> bool {
    let count = |lines: &[Row]| rows_of(lines).filter(|row| row.kind != Kind::Counting).count();
    let first_band = part.chunk_by(|_, next| next.gap == 0).next().unwrap_or(part);
    let (side, usual_gap) = (usual_width(first_band), part.get(first_band.len()).map(|it| it.gap));
    band[0].gap > 0
        && usual_gap.is_none_or(|gap| band[0].gap <= gap)
        && count(first_band) < side
        && [0, side].contains(&usual_width(band))
        && count(part) % side + count(band) <= side
        && count(band) < side
}

fn cut_part(lines: &mut [Row], unfinished: bool, options: ReadOptions) -> Cuts {
    let rows = |lines: &[Row]| lines.iter().positions(|line| !line.is_rule()).collect_vec();
    if are_whole_puzzles(lines, options) {
        return rows(lines).into_iter().map(|at| (Cut::Line, at..at + 1)).collect();
    }
    drop_row_labels(lines);
    drop_margin(lines);
    let (all, side) = (rows(lines), usual_width(lines).max(1));
    let is_doubtful =
        |&at: &usize| lines[at].kind != Kind::Cells && options.form != Some(Form::Rows);
    let Some(spare) = separators(&all.iter().map(is_doubtful).collect_vec(), side, unfinished)
    else {
        let cause = "an empty row here may be a row of blanks or a separator; remove the separators, or give --form rows";
        return vec![(Cut::Damaged(Cause::Said(cause).on(lines[0].line)), 0..lines.len())];
    };
    spare.into_iter().for_each(|row| demote(&mut lines[all[row]]));
    let rows = rows(lines);
    // One row over is part of the last grid, and not another.
    let grids = rows.len().saturating_sub(usize::from(!unfinished)).div_ceil(side);
    let is_ragged = 4 * rows.iter().filter(|&&at| lines[at].width() != side).count() > rows.len();
    let grids = if is_ragged { 1 } else { grids.max(1).min(rows.len()) };
    let is_lost = if unfinished {
        is_out_of_step(&rows_of(lines).collect_vec(), side)
    } else {
        grids > 1 && !rows.len().is_multiple_of(side) && !is_last_at_fault(lines, side)
    };
    let (mut cuts, mut start) = (Vec::new(), 0);
    for grid in 1..=grids {
        // A grid takes one rule under its last row.
        let end = if grid == grids {
            lines.len()
        } else {
            (rows[grid * side - 1] + 2).min(rows[grid * side])
        };
        let lost = Cause::LostRow(lines[0].line, lines[lines.len() - 1].line).on(lines[start].line);
        cuts.push((if is_lost { Cut::Damaged(lost) } else { Cut::Grid }, start..end));
        start = end;
    }
    cuts
}

/// Whether the last grids repeat digits in their columns, and would not if they started on other rows.
pub fn is_out_of_step(rows: &[&Row], side: usize) -> bool {
    let start = (rows.len() / side).saturating_sub(GRIDS_IN_DOUBT) * side;
    let has_a_repeat = |grid: &&[&Row]| {
        let is_given = |(_, word): &(usize, &str)| !word.is_empty() && !is_written_blank(word);
        let givens = grid.iter().flat_map(|row| row.words().enumerate().filter(is_given));
        givens.sorted_unstable().tuple_windows().any(|(a, b)| a == b)
    };
    let repeats = |shift: usize| {
        rows[rows.len().min(start + shift)..].chunks(side).filter(has_a_repeat).count()
    };
    let unshifted = repeats(0);
    unshifted > 2 && (1..side).any(|shift| 2 * repeats(shift) < unshifted)
}

/// Whether even bands show that all the grids before the last are whole.
fn is_last_at_fault(lines: &[Row], side: usize) -> bool {
    let bands =
        lines.chunk_by(|_, next| next.gap == 0).map(|band| rows_of(band).count()).collect_vec();
    let (rows, usual) = (bands.iter().sum::<usize>(), bands[0].max(1));
    let even: usize = bands.iter().take_while(|&&band| band == usual).sum();
    side.is_multiple_of(usual) && even < rows && even >= rows - rows % side
}

/// Sixteen cells of 1 to 4 are a 4x4, unless sixteen such rows make a 16x16 with no clash. A few long
/// rows are puzzles that were cut short.
fn are_whole_puzzles(lines: &[Row], options: ReadOptions) -> bool {
    if options.form == Some(Form::Rows) || lines.iter().any(Row::is_rule) {
        return false;
    }
    if lines.len() <= 3 {
        return lines.iter().all(|row| row.width() > 9 && row.kind == Kind::Cells);
    }
    let tiny = lines.iter().filter(|row| is_tiny_row(row)).count();
    let may_be_tiny =
        options.shape.is_none_or(|shape| shape.side() == 4) && 2 * tiny >= lines.len();
    may_be_tiny && (!lines.len().is_multiple_of(16) || clash_as_rows(&lines[..16]))
}

fn clash_as_rows(lines: &[Row]) -> bool {
    let mut places = Vec::new();
    for (row, line) in lines.iter().enumerate().filter(|(_, line)| is_tiny_row(line)) {
        for (col, digit) in line.words().enumerate().filter(|(_, it)| ("1"..="4").contains(it)) {
            places.extend([(row, digit), (16 + col, digit)]);
        }
    }
    !places.into_iter().all_unique()
}

pub fn is_tiny_row(row: &Row) -> bool {
    let symbol = |cell| if matches!(cell, "" | "-1") { "." } else { cell };
    row.width() == 16
        && row.kind == Kind::Cells
        && is_tiny(&row.words().map(symbol).collect::<String>())
}
