//! Telling words from cells, and comments from both.

use itertools::Itertools;

use crate::read::grid::words::*;

/// A line that is mostly cells is a puzzle or a damaged one, and never a title. `said` are the words
/// that are not empty, of so many `fields`.
pub fn is_prose(said: &[&str], fields: usize) -> bool {
    let length: usize = said.iter().map(|word| word.chars().count()).sum();
    let numbers = said.iter().filter(|word| is_small_number(word)).count();
    // One word among the numbers of a sheet's row or of a triple is a damaged cell.
    let has_a_slip = numbers + 1 == said.len()
        && numbers >= 2
        && ((fields >= 9 && fields > said.len()) || (fields == 3 && !is_wordy(said[0])));
    if said.is_empty() || has_a_slip {
        return false;
    }
    if said.iter().any(|word| is_wordy(word) || is_date(word)) {
        // Beside words, dates and ratings and rows of dashes are not cells.
        let is_apart =
            |word: &str| is_wordy(word) || is_date(word) || is_decimal(word) || is_ornament(word);
        let rest = said.iter().filter(|word| !is_apart(word)).collect_vec();
        let is_labelled_number = is_wordy(said[0]) && matches!(rest[..], [only] if is_digits(only));
        let cells: usize = rest.iter().map(|word| cells_in(word)).sum();
        return is_labelled_number || cells < (length / 2 + 1).max(8);
    }
    let is_name = |word: &&str| {
        word.bytes().take(4).filter(u8::is_ascii_lowercase).count() == 4
            && cells_in(word) < word.len()
    };
    let cells: usize = said.iter().map(|word| cells_in(word)).sum();
    !(fields >= 4 && length == said.len()) && (said.iter().any(is_name) || 2 * cells <= length)
}

/// A row of a grid with letters for labels, which would otherwise pass for words.
pub fn is_lettered(said: &[&str]) -> bool {
    let all = said.concat();
    let letters = || all.chars().filter(|&c| c.is_alphabetic() && !is_blank(c));
    let blanks = all.matches(['0', '.', '_', '*', '-']).count();
    let is_label = |c: char| c.to_digit(36).is_some_and(|value| (value as usize) < 10 + all.len());
    // A row may have one clash in it, but words repeat their letters freely.
    let has_few_repeats =
        || all.len() >= 100 || letters().duplicates().count() <= usize::from(blanks > 1);
    (all.len() > 9 || (blanks > 0 && all.len() >= 4))
        && !is_mixed_case(&all)
        && said.iter().map(|word| word.len()).all_equal()
        && all.chars().all(|c| is_blank(c) || is_label(c))
        && letters().next().is_some()
        && has_few_repeats()
}

pub fn is_ornament(word: &str) -> bool {
    word.chars().all(|c| "-*_".contains(c))
}

/// `2024-01-31` or `31.01.2024`, whose separators would pass for blanks.
fn is_date(word: &str) -> bool {
    let pattern = || word.replace(|c: char| c.is_ascii_digit(), "n");
    word.len() == 10
        && matches!(&*pattern(), "nnnn-nn-nn" | "nn-nn-nnnn" | "nn.nn.nnnn" | "nn/nn/nnnn")
}

fn is_decimal(word: &str) -> bool {
    word.split_once('.').is_some_and(|(whole, part)| is_digits(whole) && is_digits(part))
}

/// The line as far as a `#` or a `//` that starts a comment.
pub fn without_comment(line: &str) -> &str {
    let longest_run = |text: &str| text.split(|c| !is_cell(c)).map(str::len).max().unwrap_or(0);
    let starts_a_comment = |&at: &usize| {
        let (before, after) = line.split_at(at);
        let is_apart = before.is_empty() || before.ends_with(char::is_whitespace);
        let is_after_cells = before.ends_with(|c| is_cell(c) || c == ',') && !before.contains(':');
        match after.as_bytes() {
            _ if is_spreadsheet_error(after) => false,
            // The `#` in `Daily #2` before a puzzle is part of its name.
            _ if !before.trim().is_empty()
                && longest_run(before) < 16
                && longest_run(after) >= 16 =>
            {
                false
            }
            // So is that in `Sudoku #12, anti-knight`, and `| # |` heads a column.
            [b'#', b'0'..=b'9', ..]
                if is_wordy(before.trim_end().rsplit(' ').next().unwrap_or("")) =>
            {
                false
            }
            [b'#', ..]
                if before.trim_end().ends_with('|') && after[1..].trim_start().starts_with('|') =>
            {
                false
            }
            [b'/', b'/', ..] | [b'#', b'0'..=b'9' | b'.' | b',', ..] => is_apart,
            [b'#', ..] => is_apart || is_after_cells,
            _ => false,
        }
    };
    let mut marks = memchr::memchr2_iter(b'#', b'/', line.as_bytes()).take(64);
    &line[..marks.find(starts_a_comment).unwrap_or(line.len())]
}

/// `#N/A` or `#DIV/0!`, which is a damaged cell.
fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
        .iter()
        .any(|it| text.starts_with(it))
}
