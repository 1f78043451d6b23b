//! Which lines of a band are rows, and which are rules, separators, headings or margins.
//!
//! A band is the lines between two empty ones. A line that is no row is made a rule.

use std::ops::Range;

use itertools::Itertools;

use crate::read::grid::row::{Kind, Row, rows_of, usual_width};
use crate::read::grid::words::{counts_up, is_written_blank};

/// Settles each line that depends on what the others use for a blank.
pub fn settle_blanks(band: &mut [Row]) {
    settle_spaces(band);
    if band.iter().all(|row| {
        matches!(row.kind, Kind::Cells | Kind::Rule) && !row.cells.iter().any(|it| it.is_empty())
    }) {
        return;
    }
    let firm = || band.iter().filter(|row| row.kind == Kind::Cells);
    let cells = || firm().flat_map(Row::words);
    let is_inner_empty = |(a, b, _): &(&str, &str, &str)| !a.is_empty() && b.is_empty();
    let empties = firm().flat_map(|row| row.words().tuple_windows()).filter(is_inner_empty).count();
    let blanks_are_written = cells().filter(|cell| is_written_blank(cell)).count() > empties;
    let dashes: String =
        "-_*".chars().filter(|&it| cells().any(|cell| cell.starts_with(it))).collect();
    let widths = firm().map(Row::width).unique().collect_vec();
    let trimmed = firm().map(|row| without_margin(row).len()).collect_vec();
    let is_as_wide_as_most =
        |row: &Row| 2 * trimmed.iter().filter(|&&it| it == row.width()).count() > trimmed.len();
    let is_alone = band.len() == 1;
    for row in band {
        let fits = row.width() >= 4 && (widths.is_empty() || widths.contains(&row.width()));
        match row.kind {
            Kind::Bare if blanks_are_written || !fits => demote(row),
            Kind::Dashes(dash)
                if is_alone || !fits || !(widths.is_empty() || dashes.contains(dash)) =>
            {
                demote(row)
            }
            // Where blanks are written, an empty field at either end of a long row is only a margin.
            _ if blanks_are_written && !is_as_wide_as_most(row) => {
                row.cells = row.cells[without_margin(row)].into();
            }
            _ => {}
        }
    }
}

/// The cells from the first that is not empty to the last.
fn without_margin(row: &Row) -> Range<usize> {
    let first = row.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
    first..row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(first, |last| last + 1)
}

/// A space is a blank only if every row allows that, and the rows make no small grid without it.
fn settle_spaces(band: &mut [Row]) {
    let rows = || band.iter().filter(|row| matches!(row.kind, Kind::Cells | Kind::Counting));
    let side = rows().map(Row::width).all_equal_value().ok().filter(|&side| side >= 4);
    let is_digit = |word: &str| word.parse().is_ok_and(|digit: usize| Some(digit) <= side);
    if rows().any(|row| row.by_place.is_none()) || rows().flat_map(Row::words).all(is_digit) {
        return;
    }
    for row in band {
        if let Some(cells) = row.by_place.take() {
            (row.cells, row.is_spaced) = (cells, true);
            row.kind = if row.kind == Kind::Bare { Kind::Bare } else { Kind::Cells };
        }
    }
}

pub fn demote(row: &mut Row) {
    (row.kind, row.cells) = (Kind::Rule, vec![]);
}

/// Takes off a first column that only numbers the rows.
pub fn drop_row_labels(lines: &mut [Row]) {
    let mut rows = lines.iter_mut().filter(|line| !line.is_rule()).collect_vec();
    let has_heading = rows.first().is_some_and(|row| row.kind == Kind::Counting);
    let (heading, rest) = rows.split_at_mut(usize::from(has_heading));
    let side = rest.len();
    if side < 4 || rest.iter().any(|row| row.width() != side + 1) {
        return;
    }
    if counts_up(&rest.iter().filter_map(|row| row.words().next()).collect_vec()) {
        if let [heading] = heading {
            demote(heading);
        }
        for row in rest {
            row.cells.remove(0);
        }
    }
}

/// Takes off a margin of empty fields, if it is plain which side that is on.
pub fn drop_margin(lines: &mut [Row]) {
    let (side, width) = (rows_of(lines).count(), usual_width(lines));
    let holds_all = |&start: &usize| {
        let fits =
            |(at, cell): (usize, &str)| (start..start + side).contains(&at) || cell.is_empty();
        rows_of(lines).all(|row| row.width() == width && row.words().enumerate().all(fits))
    };
    if side >= 9
        && width > side
        && let Ok(start) = (0..=width - side).filter(holds_all).exactly_one()
    {
        for row in lines.iter_mut().filter(|line| !line.is_rule()) {
            row.cells = row.cells[start..start + side].into();
        }
    }
}

/// Which rows are separators or headings, where some rows are `doubtful` and could be. The grids are
/// evenly spaced, and hold every other row. `None` unless there is just one way.
///
/// If the rows are `unfinished`, any number may be left after the last grid.
pub fn separators(doubtful: &[bool], side: usize, unfinished: bool) -> Option<Vec<usize>> {
    let (count, is_firm) = (doubtful.len(), |&row: &usize| !doubtful[row]);
    let Some((first, last)) = (0..count).find(is_firm).zip((0..count).rfind(is_firm)) else {
        return Some(if count == side { vec![] } else { (0..count).collect() });
    };
    let reading = |above: usize, between: usize| {
        let period = side + between;
        let grids = (count.min(last + side) + between - above) / period;
        let end = (above + grids * period).checked_sub(between)?;
        let is_spare =
            |&row: &usize| !(above..end).contains(&row) || (row - above) % period >= side;
        let spare = (0..if unfinished { end } else { count }).filter(is_spare).collect_vec();
        (grids > usize::from(between > 0) && !spare.iter().any(is_firm)).then_some(spare)
    };
    for between in (0..4).rev() {
        let aboves = (first + 1).saturating_sub(side)..=first;
        let mut readings = aboves.filter_map(|above| reading(above, between)).collect_vec();
        match &readings[..] {
            [] => {}
            [best, others @ ..] if others.is_empty() || best.is_empty() || unfinished => {
                return Some(readings.swap_remove(0));
            }
            _ => return None,
        }
    }
    // One grid, with separators between its bands.
    let is_one_grid = (0..count).filter(is_firm).count() == side;
    Some((0..count).filter(|row| is_one_grid && !is_firm(row)).collect())
}
