//! Telling titles and other text from cells.

use itertools::Itertools;

use crate::read::words::*;

/// A line that is mostly cells is a puzzle or a damaged one, and never a title.
pub(crate) fn is_prose(words: &[&str], fields: usize) -> bool {
    let all = words.concat();
    let length = all.chars().count();
    let cells = |word: &&str| cells_in(word);
    if words.len() >= 9 && words.iter().all(|word| is_column_name(word)) {
        true
    } else if is_lettered(words, &all) || words.is_empty() {
        false
    } else if words.iter().any(|word| is_wordy(word) || is_date(word)) {
        // Beside words, dates and times and rows of dashes are not cells.
        let is_ornament = |word: &str| word.chars().all(|c| "-*_".contains(c));
        let plain = words.iter().filter(|word| {
            !(is_wordy(word) || is_date(word) || is_decimal(word) || is_ornament(word))
        });
        let is_labelled_number =
            is_wordy(words[0]) && plain.clone().exactly_one().is_ok_and(|word| is_digits(word));
        is_labelled_number || plain.map(cells).sum::<usize>() < (length / 2 + 1).max(8)
    } else if fields >= 4 && words.iter().all(|word| word.chars().count() == 1) {
        false
    } else {
        let too_short = length < 4 && !symbols(&all).any(|c| c.is_ascii_digit());
        let is_name = words.iter().any(|word| {
            symbols(word).take(4).filter(char::is_ascii_lowercase).count() == 4
                && cells_in(word) < word.len()
        });
        too_short || is_name || 2 * words.iter().map(cells).sum::<usize>() <= length
    }
}

/// `R1C1`, `c12` or `cell_3`.
pub(crate) fn is_column_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.ends_with(|c: char| c.is_ascii_digit())
        && !word.contains('.')
}

/// Whether names like `R1C2` count along each row in turn. Names of other kinds tell us nothing.
pub(crate) fn in_reading_order(names: &[&str]) -> bool {
    let place = |name: &&str| {
        let (row, col) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        row.parse::<u8>().ok().zip(col.parse::<u8>().ok())
    };
    names.iter().filter_map(place).is_sorted()
}

/// A row of a grid above 9x9, whose labels would otherwise pass for words.
fn is_lettered(words: &[&str], all: &str) -> bool {
    let even = words.iter().map(|word| word.len()).all_equal();
    let each_a_cell = || words.len() > 9 && words.iter().all(|word| is_one_cell(word, words.len()));
    // A row may have one clash in it, but words repeat their letters freely.
    let repeats =
        || symbols(all).filter(|&c| c.is_alphabetic() && !is_blank(c)).duplicates().count();
    let blanks = || symbols(all).filter(|&c| c == '0' || is_blank(c) && !c.is_alphabetic()).count();
    let unlike_words = || all.len() >= 100 || repeats() <= usize::from(blanks() > 1);
    let symbolic = symbols(all).all(|c| c.is_ascii_alphanumeric() || is_blank(c));
    all.len() > 9
        && symbolic
        && !is_mixed_case(all)
        && (each_a_cell() || even && unlike_words())
        && !is_date(all)
}
