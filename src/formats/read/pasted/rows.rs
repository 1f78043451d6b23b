//! A line as a row of a grid.

use itertools::Itertools;

use super::prose::is_lettered;
use crate::read::grid::row::{Kind, Row, ranges};
use crate::read::grid::words::*;
use crate::read::maps::totals;

/// The cells are the words if most words look like one cell, and otherwise the characters.
pub fn row(number: usize, line: &str, words: &[&str]) -> Row {
    let said = words.iter().copied().filter(|word| !word.is_empty()).collect_vec();
    let by_place = by_place(line).map(|cells| ranges(line, &cells));
    if words.len() == 3 && words.iter().all(|word| is_small_number(word)) && !line.contains('|') {
        return Row { kind: Kind::Triple, ..Row::new(number, line, words, true) };
    }
    let is_spaced = are_spaced(words);
    let cells = if is_spaced { words } else { &characters(words) };
    let kind = match said.iter().flat_map(|word| word.chars()).all_equal_value() {
        _ if said.is_empty() => Kind::Bare,
        Ok(dash @ ('-' | '_' | '*')) => Kind::Dashes(dash),
        _ if is_spaced && said.len() + 1 >= words.len() && counts_up(&said) => Kind::Counting,
        _ => Kind::Cells,
    };
    Row { kind, by_place, ..Row::new(number, line, cells, is_spaced) }
}

/// Nine digits and dots, run together or with one space or comma between, and the step from one to the
/// next. A row that counts may be a heading, so it is left to [`row`].
#[inline]
pub fn plain_step(line: &[u8]) -> Option<usize> {
    let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let is_spaced = |pair: &[u8]| is_cell(&pair[0]) && matches!(pair[1..], [] | [b' ' | b',']);
    let counts = || line[0] + 1 == line[2] && line[2] + 1 == line[4] && line[4] + 1 == line[6];
    match line.len() {
        9 if line.iter().all(is_cell) => Some(1),
        17 if line.chunks(2).all(is_spaced) && !counts() => Some(2),
        _ => None,
    }
}

pub fn plain_row(number: usize, line: &str) -> Option<Row> {
    let step = plain_step(line.as_bytes())?;
    let cells = (0..9).map(|cell| step * cell..step * cell + 1).collect();
    Some(Row { cells, ..Row::new(number, line, &[], step == 2) })
}

/// Whether the words are a row with labels or lists of choices that would pass for something else.
pub fn has_long_cells(words: &[&str]) -> bool {
    let is_a_cell = |word: &&str| is_one_cell(word, words.len());
    let are_cells = (4..WIDEST_ROW).contains(&words.len()) && words.iter().all(is_a_cell);
    let said = words.iter().copied().filter(|word| !word.is_empty()).collect_vec();
    are_cells
        || (said.iter().map(|word| word.len()).sum::<usize>() <= WIDEST_ROW && is_lettered(&said))
}

/// `| 9 |1 3|   |` or `| 5 3   |   7   |       |`: two or three boxes, in which a blank is a space.
fn by_place(line: &str) -> Option<Vec<&str>> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let boxes = inside.split('|').collect_vec();
    let places: &[usize] = match boxes.iter().map(|it| it.len()).all_equal_value().ok()? {
        _ if !(2..=3).contains(&boxes.len()) => return None,
        2 => &[0, 1],
        3 => &[0, 1, 2],
        5 => &[1, 3],
        7 => &[1, 3, 5],
        9 => &[1, 4, 7],
        _ => return None,
    };
    let fits = |(at, c)| c == ' ' || (places.contains(&at) && matches!(c, '1'..='9'));
    let cells = boxes.iter().cartesian_product(places).map(|(it, &at)| it[at..=at].trim_end());
    boxes.iter().all(|it| it.char_indices().all(fits)).then(|| cells.collect())
}

/// Pencil marks with notes on them, as forums write them, and as SudoCue puts `u` before a placed digit.
pub fn annotated(number: usize, line: &str) -> Option<Row> {
    let words =
        line.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect_array::<9>()?;
    let marks: Vec<_> = words.iter().map(|word| unannotated(word)).collect::<Option<_>>()?;
    let has_walls = line.contains('|');
    let looks_so = has_walls || marks.iter().any(|it| it.len() > 1) || line.contains('u');
    let is_other =
        !has_walls && (line.trim_start().starts_with(['[', '{', '#']) || totals(line).is_some());
    let are_cells = marks.iter().all(|it| it.len() <= 9) && !line.contains(['r', 'R']);
    (marks != words && looks_so && are_cells && !is_other)
        .then(|| Row::new(number, line, &words, true))
}

/// `.......2. abbbbccdd`: a row of givens, and beside it the same row of a killer's map.
pub fn beside_map(number: usize, line: &str, words: &[&str]) -> Option<Row> {
    let [givens, map] = *words else { return None };
    let is_pair = givens.len() == map.len()
        && (4..=9).contains(&map.len())
        && givens.bytes().all(|it| it.is_ascii_digit() || it == b'.')
        && map.bytes().all(|it| it.is_ascii_alphabetic());
    let text = line.split_once(map)?.0.trim_end();
    is_pair.then(|| Row {
        map: Some(map.into()),
        ..Row::new(number, text, &characters(&[givens]), false)
    })
}
