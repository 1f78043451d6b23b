//! Finding a whole puzzle on a line that also holds ids, ratings, comments or a solution.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use crate::read::error::{Cause, ReadError};
use crate::read::span::{Span, Text};
use crate::read::words::*;

pub enum Field {
    /// This word is the puzzle.
    Puzzle(Span),
    /// This word is a full grid, and the puzzle may be spread over the other words.
    Full(Span),
}

/// The longest word of cells decides, so that a damaged puzzle is not passed over for an id.
pub(crate) fn longest_field(text: &Text, words: &[Span]) -> Option<Result<Field, ReadError>> {
    let length = |&word: &Span| text.of(word).chars().count();
    let fields = words.iter().copied().filter(|&word| is_field(text.of(word))).collect_vec();
    let longest = fields.iter().map(length).max()?;
    let (long, short): (Vec<Span>, Vec<Span>) =
        fields.iter().partition(|&word| length(word) == longest);
    let tiny = longest == 16
        && words.len() > 1
        && long.len() <= 2
        && long.iter().all(|&it| is_tiny(text.of(it)));
    let in_groups = short.is_empty() && long.len() > 2 && !is_square(longest);
    if longest <= Shape::MAX_SIDE && !tiny || in_groups {
        return None;
    }
    let has_blank = |&word: &Span| {
        symbols(text.of(word)).any(|c| c == '0' || is_blank(c) || !c.is_alphanumeric())
    };
    Some(match long.iter().copied().filter(has_blank).collect_vec()[..] {
        [puzzle] => Ok(Field::Puzzle(puzzle)),
        [_, second, ..] => Err(Cause::TwoPuzzles.at(second)),
        [] => Ok(
            match long.iter().find(|&&word| text.of(word).contains(['O', 'o']) && longest <= 81) {
                Some(&damaged) => Field::Puzzle(damaged),
                None => Field::Full(long[0]),
            },
        ),
    })
}

fn is_field(word: &str) -> bool {
    let length = word.chars().count();
    let lettered = length >= 100 && !is_mixed_case(word);
    length >= 9 && (2 * cells_in(word) > length || lettered) && !is_hash(word) && !is_date(word)
}

/// A word that may have been the puzzle that `full` solves. If there is one, `full` is not a puzzle.
pub(crate) fn lost_puzzle(text: &Text, words: &[Span], full: Span) -> Option<Span> {
    let is_name = |word: &str| word.len() > 3 && is_wordy(word) || word.len() >= 8 && is_hash(word);
    let is_stamp = |word: &str| is_digits(word) && word.len() <= 14;
    words.iter().copied().find(|&word| match word.start.cmp(&full.start) {
        std::cmp::Ordering::Less => !is_name(text.of(word)),
        std::cmp::Ordering::Equal => false,
        std::cmp::Ordering::Greater => {
            is_field(text.of(word)) && !is_stamp(text.of(word)) && text.of(word) != text.of(full)
        }
    })
}

/// `2.00090E+72`
pub(crate) fn is_rounded_puzzle(field: &str) -> bool {
    let exponent = field
        .trim_matches('"')
        .rsplit_once(['E', 'e'])
        .filter(|(digits, _)| digits.bytes().all(|b| b.is_ascii_digit() || b == b'.'));
    exponent.is_some_and(|(digits, power)| {
        !digits.is_empty()
            && power.starts_with('+')
            && power.parse::<u32>().is_ok_and(|power| power > 30)
    })
}

/// Drops ids and ratings from the ends of a whole puzzle that is spaced out or in groups. It does so
/// only if a square number of cells is left, so a damaged puzzle stays damaged.
pub(crate) fn without_side_fields(text: &Text, words: Vec<Span>, spaced: bool) -> Vec<Span> {
    let length = |word: &Span| text.of(*word).chars().count();
    let size = |words: &[Span]| if spaced { words.len() } else { words.iter().map(length).sum() };
    let is_whole = |words: &[Span]| size(words) >= 36 && is_square(size(words));
    if size(&words) <= 36 || spaced && is_whole(&words) {
        return words;
    }
    let (first_half, second_half) = words.split_at(words.len() / 2);
    let is_given = |&word: &Span| {
        !text.of(word).is_empty() && !symbols(text.of(word)).any(|c| c == '0' || is_blank(c))
    };
    if is_whole(first_half)
        && size(first_half) == size(second_half)
        && second_half.iter().all(is_given)
    {
        return first_half.to_vec();
    }
    let usual = length(&words[words.len() / 2]);
    let blanks_are_written = words.iter().any(|&word| matches!(text.of(word), "0" | "." | "-1"));
    let belongs = |word: &Span| match (spaced, length(word)) {
        (true, 0) => !blanks_are_written,
        (true, length) => {
            length == 1
                || is_long_blank(text.of(*word))
                || words.len() >= 100 && is_small_number(text.of(*word))
        }
        (false, length) => length == usual,
    };
    let inner = words.iter().position(belongs).zip(words.iter().rposition(belongs));
    inner
        .map(|(first, last)| &words[first..=last])
        .filter(|inner| is_whole(inner))
        .unwrap_or(&words)
        .to_vec()
}
