//! Which labels a puzzle uses, and so what each of its cells means.

use pearl_derivation::grid::{Choices, Digit};

use super::words::{
    is_blank, is_digits, is_long_blank, is_small_number, spelled_out, unannotated, whole_float,
};
use crate::labels::{Labels, LetterCase};
use crate::read::error::Cause;
use crate::read::options::Form;

/// The index of the cell at fault, and what is wrong with it.
pub(super) type CellError = (usize, Cause);

/// What a cell's text says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Blank,
    Digits(Choices),
}

/// How a puzzle's cells are set apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    RunTogether,
    Words,
    /// Words, inside a drawing.
    Drawn,
}

pub(super) fn contents(
    cells: &[&str],
    side: usize,
    spacing: Spacing,
    form: Option<Form>,
) -> Result<(Labels, Vec<Content>), CellError> {
    let plainer = respelled(cells, side, spacing);
    let words = cells.iter().zip(&plainer);
    let words: Vec<&str> = words.map(|(cell, plain)| plain.as_deref().unwrap_or(cell)).collect();
    let labels = labels(&words, side, spacing != Spacing::RunTogether, form)?;
    let is_list = |word: &&&str| digits(word, labels, side).is_some_and(|it| it.len() > 1);
    let blanks = || words.iter().filter(|word| means_blank(word, labels, side));
    // In a drawn matrix `-` is a cell with no choice. One list among several dashes is a slip.
    let dash_is_empty = spacing == Spacing::Drawn
        && form != Some(Form::Marks)
        && blanks().all(|&word| word == "-")
        && words.iter().filter(is_list).count() >= blanks().count().min(2);
    // Among blanks, 12 is far likelier a slip than two pencil marks.
    let marked = form == Some(Form::Marks) || dash_is_empty || blanks().next().is_none();
    let has_lists = words.iter().any(|word| word.chars().nth(1).is_some());
    let may_be_empty =
        form == Some(Form::Marks) || marked && (has_lists || spacing == Spacing::Drawn);
    let read = |(index, &word): (usize, &&str)| {
        let found = || word.chars().take(12).collect();
        match digits(word, labels, side) {
            _ if word == "?" && may_be_empty || word == "-" && dash_is_empty => {
                Ok(Content::Digits(Choices::NONE))
            }
            _ if means_blank(word, labels, side) => Ok(Content::Blank),
            Some(digits) if digits.len() == 1 || marked => Ok(Content::Digits(digits)),
            Some(_) => Err((index, Cause::NumberOrMarks { found: found(), side })),
            None => Err((index, Cause::Symbol { found: found(), side })),
        }
    };
    Ok((labels, words.iter().enumerate().map(read).collect::<Result<_, _>>()?))
}

/// The plain spelling of each cell that has another: a range, a float, or marks with notes on them.
fn respelled(cells: &[&str], side: usize, spacing: Spacing) -> Vec<Option<String>> {
    let words = cells.iter().copied();
    if spacing == Spacing::RunTogether {
        return vec![None; cells.len()];
    }
    let marks: Option<Vec<_>> = words.clone().map(unannotated).collect();
    let has_lists = |marks: &Vec<String>| marks.iter().any(|it| it.len() > 1);
    match marks.filter(|it| side <= 9 && (has_lists(it) || words.clone().any(is_placed))) {
        Some(marks) if !words.clone().any(is_long_blank) => marks.into_iter().map(Some).collect(),
        _ => words
            .map(|it| spelled_out(it, side).or_else(|| Some(whole_float(it)?.to_string())))
            .collect(),
    }
}

/// SudoCue puts `u` before a digit that the player has placed.
pub(super) fn is_placed(word: &str) -> bool {
    matches!(word.as_bytes(), [b'u', b'1'..=b'9'])
}

fn means_blank(word: &str, labels: Labels, side: usize) -> bool {
    let mut rest = word.chars();
    match (rest.next(), rest.next()) {
        (None, _) => true,
        (Some('0'), None) | (Some('0'), Some('0')) if word.chars().count() <= 2 => {
            labels.first() != 0
        }
        (Some('X'), None) => labels != Labels::Letters(LetterCase::Upper) || side < 24,
        (Some('x'), None) => labels != Labels::Letters(LetterCase::Lower) || side < 24,
        (Some(symbol), None) => is_blank(symbol),
        _ => is_long_blank(word),
    }
}

/// One label or several, none of them twice.
fn digits(word: &str, labels: Labels, side: usize) -> Option<Choices> {
    let add = |all: Choices, value: Option<usize>| {
        let index = value?.checked_sub(labels.first()).filter(|&index| index < side)?;
        Some(all | Choices::only(Digit::at(index))).filter(|&more| more != all)
    };
    if labels.are_numbers() {
        let number = |part: &str| part.parse().ok().filter(|_| is_digits(part));
        return word.split('/').map(number).try_fold(Choices::NONE, add);
    }
    word.chars().map(|c| Some(c.to_digit(36)? as usize)).try_fold(Choices::NONE, add)
}

fn labels(
    words: &[&str],
    side: usize,
    spaced: bool,
    form: Option<Form>,
) -> Result<Labels, CellError> {
    let written = || words.iter().filter(|word| !is_long_blank(word));
    let all = || written().flat_map(|word| word.chars());
    let letters = || all().filter(|&c| c.is_ascii_alphabetic() && !is_blank(c));
    let case =
        if letters().any(|c| c.is_lowercase()) { LetterCase::Lower } else { LetterCase::Upper };
    let beyond_usual = |c: char| c.to_digit(36).is_some_and(|value| value as usize > side);
    if !all().any(|c| matches!(c, '1'..='9'))
        && (side > 9 && letters().any(beyond_usual) || letters().count() >= side.min(9))
    {
        return Ok(Labels::Letters(case));
    }
    if side <= 9 {
        return Ok(Labels::default());
    }
    let numeric = written()
        .filter(|word| word.chars().count() > 1)
        .all(|word| word.split('/').all(is_small_number));
    let may_be_lists = form == Some(Form::Marks) && !all().any(|c| c == '/');
    let pair = if !spaced || !numeric || letters().next().is_some() || may_be_lists {
        [Labels::FromOne(case), Labels::FromZero(case)]
    } else if side == 10 && !words.contains(&"10") {
        [Labels::Numbers, Labels::FromZero(case)]
    } else {
        [Labels::Numbers, Labels::NumbersFromZero]
    };
    from_one_or_zero(words, side, pair, form)
}

fn from_one_or_zero(
    words: &[&str],
    side: usize,
    [from_one, from_zero]: [Labels; 2],
    form: Option<Form>,
) -> Result<Labels, CellError> {
    // 0 is a value when something else is the blank and the last label is not in use.
    let holds = |word: &&str, labels, index| {
        digits(word, labels, side).is_some_and(|it| it.contains(Digit::at(index)))
    };
    let zeros = words.iter().filter(|word| holds(word, from_zero, 0)).count();
    let zero_in_list =
        words.iter().any(|word| holds(word, from_zero, 0) && !means_blank(word, from_one, side));
    let other_blank = words.iter().any(|word| means_blank(word, from_zero, side));
    let is_list = |word: &&str| digits(word, from_zero, side).is_some_and(|it| it.len() > 1);
    // Pencil marks that clash may have a 0 or two more or fewer, but blanks would be far more.
    let among_lists = form.is_none() && (1..2 * side).contains(&zeros) && words.iter().any(is_list);
    match words.iter().position(|word| holds(word, from_one, side - 1)) {
        // Exactly as many 0s as a digit has, and no last label: a solved grid.
        None if !other_blank && (zeros == side || among_lists) => Ok(from_zero),
        _ if !(zeros > 0 && other_blank || zero_in_list) => Ok(from_one),
        None => Ok(from_zero),
        Some(index) => {
            Err((index, Cause::TooManyLabels { top: from_one.label(Digit::at(side - 1)) }))
        }
    }
}
