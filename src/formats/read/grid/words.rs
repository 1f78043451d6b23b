//! Cutting a line into words, and what a word can be.

use itertools::Itertools;
use pearl_derivation::grid::{Digit, Shape};

use super::walls::upright;
use crate::Labels;

/// The pencil marks of the largest grid, and a few more for the fields beside them.
pub const MOST_WORDS: usize = Shape::MAX_SIDE.pow(3) + 64;

/// The widest row, with a label before it. A line of more cells is a whole puzzle.
pub const WIDEST_ROW: usize = Shape::MAX_SIDE + 1;

/// The words of a line. An empty field, or a walled cell of spaces, is an empty word.
pub fn words(line: &str) -> Vec<&str> {
    // Beside commas or semicolons, a tab only indents.
    let tabs_separate = !line.contains([',', ';']);
    let separates = |c: char| matches!(c, ',' | ';') || (c == '\t' && tabs_separate);
    // The sign in `5.00e+00` is no wall.
    let is_wall = |at: usize, c: char| {
        upright(c).is_some() && !(c == '+' && line[..at].ends_with(['e', 'E']))
    };
    let (mut words, mut start) = (Vec::new(), None);
    // The last separator or wall, and where it ends, if no word has come since.
    let mut open = Some((',', 0));
    for (at, c) in line.char_indices() {
        if !separates(c) && !is_wall(at, c) && !is_space(c) {
            (start, open) = (start.or(Some(at)), None);
            continue;
        }
        if let Some(start) = start.take() {
            push_word(&mut words, &line[start..at]);
        }
        match open {
            Some((last, _)) if separates(last) && separates(c) => words.push(&line[at..at]),
            Some((last, end)) if !separates(last) && upright(c).is_some() && end < at => {
                words.push(middle(&line[end..at]));
            }
            _ => {}
        }
        if !is_space(c) || separates(c) {
            open = Some((c, at + c.len_utf8()));
        }
        if words.len() > MOST_WORDS {
            return words;
        }
    }
    match (start, open) {
        (Some(start), _) => push_word(&mut words, &line[start..]),
        (_, Some((last, 1..))) if separates(last) => words.push(&line[line.len()..]),
        _ => {}
    }
    words
}

/// The empty word halfway along a gap.
fn middle(gap: &str) -> &str {
    let at = gap.char_indices().nth(gap.chars().count() / 2).map_or(0, |it| it.0);
    &gap[at..at]
}

/// A slash separates the parts of a long word, unless they are pencil marks: `3/11/14/16`.
fn push_word<'a>(words: &mut Vec<&'a str>, word: &'a str) {
    if word.len() < 11 || word.split('/').all(is_small_number) {
        words.push(word);
    } else {
        words.extend(word.split('/').filter(|part| !part.is_empty()).take(MOST_WORDS));
    }
}

/// Each character of some words, as a word of its own.
pub fn characters<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).take(MOST_WORDS).collect()
}

/// White space, and the punctuation that may stand round a cell or a puzzle and means nothing.
pub fn is_space(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || "\"'`:=<>()[]{}".contains(c))
}

pub fn is_blank(c: char) -> bool {
    matches!(c, '.' | '_' | '*' | '-' | 'x' | 'X' | '·')
}

/// Whether a grid of up to 9x9 could hold it.
pub fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c)
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_small_number(word: &str) -> bool {
    word.len() <= 2 && is_digits(word)
}

/// A blank that is written as more than one character.
pub fn is_long_blank(word: &str) -> bool {
    matches!(word, "-1" | ".." | "--" | "__" | "null" | "None" | "Nothing" | "NaN" | "nan")
}

/// Whether a cell's text is a blank that takes up room, as an empty field does not.
pub fn is_written_blank(cell: &str) -> bool {
    matches!(cell, "0" | "-1") || (!cell.is_empty() && cell != "X" && cell.chars().all(is_blank))
}

/// Whether the word could be one cell of a grid with this side: a symbol, a number or pencil marks.
pub fn is_one_cell(word: &str, side: usize) -> bool {
    let rises = |first: usize, last: usize| {
        let values = word.chars().map(|c| c.to_digit(36).map_or(usize::MAX, |it| it as usize));
        values.clone().all(|it| (first..=last).contains(&it)) && values.is_sorted_by(|a, b| a < b)
    };
    match word.chars().count() {
        ..=1 => true,
        _ if is_long_blank(word) => side > 9 || !word.chars().all(is_blank),
        _ if whole_float(word).is_some() || spelled_out(word, side).is_some() => true,
        _ if side > 9 => rises(0, side + 9) || word.split('/').all(is_small_number),
        _ => rises(1, side) || rises(10, side + 9) || word.split('/').all(|it| it.len() == 1),
    }
}

/// Whether the words are each a cell, as most of them look, and not groups of cells run together.
pub fn are_spaced(words: &[&str]) -> bool {
    let side = if words.len() > WIDEST_ROW { words.len().isqrt() } else { words.len() };
    let said = words.iter().filter(|word| !word.is_empty());
    let (all, cells) = (said.clone().count(), said.filter(|it| is_one_cell(it, side)).count());
    let are_numbers = words.len() >= 9 && words.iter().all(|word| is_small_number(word));
    words.len() >= 4 && (2 * cells > all || all == 0 || are_numbers)
}

/// What `1..9` stands for, in any labels, if the range is every digit of a grid with this side.
/// `1..4` is no range: it is a row of a 4x4.
pub fn spelled_out(word: &str, side: usize) -> Option<String> {
    let (first, last) = word.split_once("..").filter(|_| side > 4 && word.len() <= 5)?;
    let digits = Shape::new(side, 1).ok()?.digits();
    let ends = |labels: Labels| [0, side - 1].map(|index| labels.label(Digit::at(index)));
    Some(Labels::ALL.into_iter().find(|&labels| ends(labels) == [first, last])?.list(digits))
}

/// The number that `5.0`, `5.` or `5.000e+00` stands for, as pandas and numpy write a grid.
pub fn whole_float(word: &str) -> Option<usize> {
    let is_spelled_so = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', '+']);
    let value: f64 = word.parse().ok().filter(|_| is_spelled_so)?;
    (value.fract() == 0.0 && value <= Shape::MAX_SIDE as f64).then_some(value as usize)
}

/// The digits of pencil marks that a forum has annotated: `36*`, `(3)69`, `7-8`, `7/9` or `a45`.
pub fn unannotated(word: &str) -> Option<String> {
    let is_note = |c: char| c.is_ascii_alphabetic() || "*#()[]{}<>-+^@%&$'~=/".contains(c);
    let digits: String = word.chars().filter(|&c| !is_note(c)).collect();
    let letters = word.chars().filter(char::is_ascii_alphabetic).count();
    (is_digits(&digits) && !digits.contains('0') && letters <= 2).then_some(digits)
}

/// How many of a word's characters are cells. `O` and `?` among digits were surely meant as blanks.
pub fn cells_in(word: &str) -> usize {
    if word.chars().all(|c| is_cell(c) || matches!(c, 'O' | 'o' | '?')) {
        return word.chars().count();
    }
    word.chars().filter(|&c| is_cell(c)).count()
}

/// Mostly letters, and more than one of them.
pub fn is_wordy(word: &str) -> bool {
    let length = word.chars().count();
    let letters = word.chars().filter(|&c| c.is_alphabetic() && !is_blank(c)).count();
    letters > 1 && 2 * letters >= length && cells_in(word) < length && !is_long_blank(word)
}

/// A hexadecimal hash or a UUID, which can be as long as a small puzzle.
pub fn is_hash(word: &str) -> bool {
    word.len() <= 64
        && word.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
        && word.chars().filter(char::is_ascii_alphabetic).count() > 2
}

pub fn is_mixed_case(text: &str) -> bool {
    text.contains(|c: char| c.is_lowercase() && c != 'x')
        && text.contains(|c: char| c.is_uppercase() && c != 'X')
}

/// Whether these are the sixteen cells of a 4x4.
pub fn is_tiny(cells: &str) -> bool {
    cells.chars().all(|c| matches!(c, '0'..='4') || is_blank(c)) && cells.chars().count() == 16
}

pub fn is_square(number: usize) -> bool {
    number.isqrt().pow(2) == number
}

/// 0, 1, 2 or 1, 2, 3 or A, B, C, and so on to the end.
pub fn counts_up(words: &[&str]) -> bool {
    let symbol = |word: &str| word.chars().exactly_one().ok()?.to_digit(36);
    let value = |word: &str| word.parse().ok().or_else(|| symbol(word));
    let starts_at =
        |first: u32| words.iter().zip(first..).all(|(it, next)| value(it) == Some(next));
    [0, 1, 10].into_iter().any(starts_at)
}
