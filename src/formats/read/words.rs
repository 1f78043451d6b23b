//! Cutting a line into words, and what a word can be.

use itertools::Itertools;
use pearl_derivation::grid::{Digit, Shape};

use super::block::MOST_WORDS;
use super::span::{Span, Text, narrow};
use super::walls::upright;
use crate::Labels;

/// The words of a line. An empty field, or a walled cell of spaces, is an empty word.
pub(super) fn words(text: &Text, line: Span) -> Vec<Span> {
    // Beside commas or semicolons, a tab only indents.
    let tabs_separate = !text.of(line).contains([',', ';']);
    let separates = |c: char| matches!(c, ',' | ';') || (c == '\t' && tabs_separate);
    let mut words: Vec<Span> = Vec::new();
    // The last separator or wall, if no word has come since.
    let mut open: Option<(Span, char)> = Some((line.point(), ','));
    let mut separated = false;
    for (at, c) in text.chars(line) {
        if words.len() > MOST_WORDS {
            break;
        } else if separates(c) {
            words.extend(open.filter(|&(_, last)| separates(last)).map(|_| at.point()));
            (open, separated) = (Some((at, c)), true);
        } else if upright(c).is_some() && !(c == '+' && ends_in_an_exponent(text, words.last(), at))
        {
            let walled = open.filter(|&(wall, last)| !separates(last) && wall.end < at.start);
            words.extend(walled.map(|(wall, _)| middle(text, wall, at)));
            open = Some((at, c));
        } else if !is_space(c) {
            match words.last_mut() {
                Some(word) if word.end == at.start && !word.is_empty() => word.end = at.end,
                _ => words.push(at),
            }
            open = None;
        }
    }
    let last_is_empty = separated && open.is_some_and(|(_, last)| separates(last));
    words.extend(last_is_empty.then(|| text.after(line, line.end - line.start)));
    words.into_iter().flat_map(|word| cut_at_slashes(text, word)).take(MOST_WORDS + 1).collect()
}

/// Whether `next` is the sign in `5.00e+00`, and so no wall.
fn ends_in_an_exponent(text: &Text, word: Option<&Span>, next: Span) -> bool {
    let word = word.filter(|word| word.end == next.start).map(|&word| text.of(word));
    word.and_then(|it| it.strip_suffix(['e', 'E'])).is_some_and(is_decimal)
}

/// The empty word halfway between two walls.
fn middle(text: &Text, left: Span, right: Span) -> Span {
    let halfway = (right.column - left.column) / 2;
    text.chars(left.through(right)).nth(halfway).map_or(right, |(at, _)| at).point()
}

/// A slash separates the parts of a long word, unless they are pencil marks: `3/11/14/16`.
fn cut_at_slashes(text: &Text, word: Span) -> impl Iterator<Item = Span> {
    let whole = word.end - word.start < 11
        || !text.of(word).contains('/')
        || text.of(word).split('/').all(is_small_number);
    let mut rest = Some(word);
    std::iter::from_fn(move || {
        let word = rest.take()?;
        let Some(slash) = text.of(word).find('/').filter(|_| !whole) else { return Some(word) };
        rest = Some(text.after(word, slash + 1));
        Some(Span { end: word.start + slash, ..word })
    })
    .filter(move |piece| whole || !piece.is_empty())
}

/// White space, and the punctuation that may stand round a cell or a puzzle and means nothing.
pub(super) fn is_space(c: char) -> bool {
    const INVISIBLE: [char; 3] = ['\u{FEFF}', '\u{200B}', '\u{1A}'];
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace() || INVISIBLE.contains(&c) || "\"'`:=<>()[]{}".contains(c))
}

pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '_' | '*' | '-' | 'x' | 'X' | '·')
}

/// Whether a grid of up to 9x9 could hold it.
pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c)
}

pub(super) fn symbols(word: &str) -> impl Iterator<Item = char> + Clone {
    word.chars().map(narrow)
}

pub(super) fn is_small_number(word: &str) -> bool {
    (1..=2).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A blank that is written as more than one character.
pub(super) fn is_long_blank(word: &str) -> bool {
    matches!(word, "-1" | ".." | "--" | "__" | "null" | "None" | "Nothing" | "NaN" | "nan")
}

/// Whether the word could be one cell of a grid with this side: a symbol, a number or pencil marks.
pub(super) fn is_one_cell(word: &str, side: usize) -> bool {
    let highest = if side > 9 { side + 9 } else { side };
    let values =
        || symbols(word).map(|c| c.to_digit(36).filter(|&value| value as usize <= highest));
    let rises =
        || values().all(|value| value.is_some()) && values().tuple_windows().all(|(a, b)| a < b);
    match word.chars().count() {
        ..=1 => true,
        _ if side > 9 && word.split('/').all(is_small_number) => true,
        _ if is_long_blank(word) => side > 9 || !word.chars().all(is_blank),
        _ => rises() && (side > 9 || !word.starts_with('0')),
    }
}

/// What `1..9` stands for, in any labels, if the range is every digit of a grid with this side.
/// `1..4` is no range: it is a row of a 4x4.
pub(super) fn spelled_out(word: &str, side: usize) -> Option<String> {
    let (first, last) = word.split_once("..").filter(|_| side > 4)?;
    let mut all = Labels::ALL.into_iter();
    let digits = Shape::new(side, 1).ok()?.digits();
    let ends = |it: Labels| [0, side - 1].map(|index| it.label(Digit::at(index)));
    all.find(|&labels| ends(labels) == [first, last]).map(|labels| labels.list(digits))
}

/// The number that `5.0`, `5.` or `5.000e+00` stands for, as pandas and numpy write a grid.
pub(super) fn whole_float(word: &str) -> Option<usize> {
    let is_spelled_so = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
    let value: f64 = word.parse().ok().filter(|_| is_spelled_so)?;
    (value.fract() == 0.0 && value <= Shape::MAX_SIDE as f64).then_some(value as usize)
}

/// The digits of pencil marks that a forum has annotated: `36*`, `(3)69`, `7-8`, `7/9` or `a45`.
pub(super) fn unannotated(word: &str) -> Option<String> {
    let is_note = |c: char| c.is_ascii_alphabetic() || "*#()[]{}<>-+^@%&$'~=/".contains(c);
    let digits: String = word.chars().filter(|&c| !is_note(c)).collect();
    let letters = word.chars().filter(char::is_ascii_alphabetic).count();
    (is_digits(&digits) && !digits.contains('0') && letters <= 2).then_some(digits)
}

/// Whether the words are a row of a matrix of choices: each one cell, and some of them lists.
pub(super) fn are_marks(words: &[&str]) -> bool {
    let side = words.len();
    let is_letter =
        |c: char| c.to_digit(36).is_some_and(|it| (10..10 + side).contains(&(it as usize)));
    let is_lettered =
        |word: &str| word.chars().all(is_letter) && word.chars().is_sorted_by(|a, b| a < b);
    let is_cell = |word: &&str| {
        is_one_cell(word, side) || is_lettered(word) || spelled_out(word, side).is_some()
    };
    (4..=Shape::MAX_SIDE).contains(&side)
        && words.iter().all(is_cell)
        && words.iter().any(|word| word.chars().count() > 1 && !is_long_blank(word))
}

/// Mostly letters, and more than one of them.
pub(super) fn is_wordy(word: &str) -> bool {
    let letters = symbols(word).filter(|&c| c.is_alphabetic() && !is_blank(c)).count();
    letters > 1
        && 2 * letters >= word.chars().count()
        && cells_in(word) < word.chars().count()
        && !is_long_blank(word)
}

/// `2024-01-31` or `31.01.2024`, whose separators would pass for blanks.
pub(super) fn is_date(word: &str) -> bool {
    let pattern = symbols(word).take(11).map(|c| if c.is_ascii_digit() { 'n' } else { c });
    word.len() == 10
        && matches!(
            &*pattern.collect::<String>(),
            "nnnn-nn-nn" | "nn-nn-nnnn" | "nn.nn.nnnn" | "nn/nn/nnnn"
        )
}

pub(super) fn is_decimal(word: &str) -> bool {
    word.split_once('.').is_some_and(|(whole, part)| is_digits(whole) && is_digits(part))
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A hexadecimal hash or a UUID, which can be as long as a small puzzle.
pub(super) fn is_hash(word: &str) -> bool {
    word.len() <= 64
        && word.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
        && word.chars().filter(char::is_ascii_alphabetic).count() > 2
}

/// How many of a word's characters are cells. `O` and `?` among digits were surely meant as blanks.
pub(super) fn cells_in(word: &str) -> usize {
    let meant = |c: char| is_cell(c) || matches!(c, 'O' | 'o' | '?');
    if symbols(word).all(meant) {
        word.chars().count()
    } else {
        symbols(word).filter(|&c| is_cell(c)).count()
    }
}

/// Whether a 4x4 could be written with these symbols.
pub(super) fn is_tiny(cells: &str) -> bool {
    symbols(cells).all(|c| matches!(c, '0'..='4') || is_blank(c))
}

pub(super) fn is_mixed_case(text: &str) -> bool {
    text.contains(|c: char| c.is_lowercase() && c != 'x')
        && text.contains(|c: char| c.is_uppercase() && c != 'X')
}

pub(super) fn is_square(number: usize) -> bool {
    number.isqrt().pow(2) == number
}

/// Whether `grid` is `puzzle` with all its blanks filled.
pub(super) fn solves(grid: &str, puzzle: &str) -> bool {
    let blank = |c: char| c == '0' || is_blank(c);
    grid.len() == puzzle.len()
        && grid != puzzle
        && !grid.contains(blank)
        && grid.chars().zip(puzzle.chars()).all(|(digit, given)| digit == given || blank(given))
}
