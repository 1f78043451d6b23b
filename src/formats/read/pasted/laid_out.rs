//! Rows whose cells are told apart by their places on the line, whatever is in them.

use itertools::Itertools;

use crate::read::block::{Kind, TextRow};
use crate::read::span::{Span, Text};
use crate::read::words::{unannotated, words};

/// No row of a grid up to 9x9 is longer.
const LONGEST: usize = 240;

pub(crate) fn laid_out(text: &Text, line: Span) -> Option<TextRow> {
    let is_short = line.end - line.start <= LONGEST;
    is_short.then(|| spaces_for_blanks(text, line).or_else(|| annotated(text, line)))?
}

/// `| 9 |1 3|   |` or `| 5 3   |   7   |       |`: two or three boxes, in which a blank is a space.
fn spaces_for_blanks(text: &Text, line: Span) -> Option<TextRow> {
    let inside = text.of(line).trim().strip_prefix('|')?.strip_suffix('|')?;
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
    let fits = |(at, c)| c == ' ' || places.contains(&at) && matches!(c, '1'..='9');
    if !boxes.iter().all(|it| it.char_indices().all(fits)) {
        return None;
    }
    let cell = |(part, &at): (&&str, _)| text.part(line, part[at..=at].trim_end());
    let kind = if inside.contains(char::is_numeric) { Kind::Cells } else { Kind::Bare };
    let row =
        TextRow::new(line, boxes.iter().cartesian_product(places).map(cell).collect(), kind, true);
    Some(TextRow { words: Some(words(text, line)), ..row })
}

/// Pencil marks with notes on them, as forums write them, and as SudoCue puts `u` before a placed digit.
fn annotated(text: &Text, line: Span) -> Option<TextRow> {
    let whole = text.of(line);
    let words = whole.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect_vec();
    let marks: Vec<_> = words.iter().map(|word| unannotated(word)).collect::<Option<_>>()?;
    let is_placed = |word: &&str| word.len() == 2 && word.starts_with('u');
    let looks_so =
        whole.contains('|') || marks.iter().any(|it| it.len() > 1) || words.iter().any(is_placed);
    let is_list = whole.trim_start().starts_with(['[', '{', '#']) && !whole.contains('|');
    (words.len() == 9 && words != marks && looks_so && !is_list).then(|| {
        TextRow::new(
            line,
            words.iter().map(|word| text.part(line, word)).collect(),
            Kind::Cells,
            true,
        )
    })
}
