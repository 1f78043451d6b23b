//! Nine rows of nine digits and dots, perhaps under a title, as in Project Euler's file.

use crate::read::span::Span;

/// The rows so far of such a grid.
pub struct PlainRows {
    pub first: Span,
    cells: [u8; 81],
    count: usize,
}

pub enum Progress<'a> {
    Going,
    Done(&'a [u8; 81]),
    /// This is some other kind of grid, and the lenient reader must see it from its first row.
    Broken,
}

impl PlainRows {
    pub(crate) fn starting(line: &str, first: Span) -> Option<PlainRows> {
        let mut rows = PlainRows { first, cells: [0; 81], count: 0 };
        matches!(rows.take(line), Progress::Going).then_some(rows)
    }

    #[inline]
    pub fn take(&mut self, line: &str) -> Progress<'_> {
        let row: Option<&[u8; 9]> = line.as_bytes().try_into().ok();
        let is_plain = |row: &&[u8; 9]| {
            row.iter().fold(true, |all, &it| all & (it.is_ascii_digit() | (it == b'.')))
        };
        let Some(row) = row.filter(is_plain) else { return Progress::Broken };
        self.cells[9 * self.count..][..9].copy_from_slice(row);
        self.count += 1;
        if self.count == 9 { Progress::Done(&self.cells) } else { Progress::Going }
    }
}

/// `Grid 01` or `Puzzle #7 (hard)`: a word with a capital, and too few cells to be a row.
pub(crate) fn is_title(line: &str) -> bool {
    let [first, second, third, ..] = line.as_bytes() else { return false };
    let is_word = first.is_ascii_uppercase()
        && [second, third].iter().all(|it| it.is_ascii_lowercase() && **it != b'x');
    let is_usual = |byte: &u8| byte.is_ascii_alphanumeric() || b" #:()".contains(byte);
    is_word
        && line.len() <= 40
        && line.as_bytes().iter().all(is_usual)
        && line.bytes().filter(u8::is_ascii_digit).count() < 8
}
