//! SudokuWiki's packed boards, which have two characters for each cell of a 9x9.

use pearl_derivation::grid::{Choices, Digit, Shape};

use super::Decoded;
use crate::Puzzle;
use crate::read::error::Cause;
use crate::read::grid::cells::PLACED;

/// A cell's choices, and whether they are a digit that the player has placed.
type Entry = (Choices, bool);

/// After `S9B`, in base 36: 1 to 9 a given, 10 to 18 a placed digit plus 9, and above that a mask of
/// candidates plus 18.
pub(super) fn read(word: &str) -> Decoded {
    let code = word.strip_prefix("S9B").filter(|code| code.len() > 81)?;
    Some(board(code, 36, |value| match value {
        0 => (Shape::CLASSIC.digits(), false),
        1..=18 => (Choices::only(Digit::at((value as usize - 1) % 9)), value > 9),
        _ => (Choices::from_bits(value - 18), false),
    }))
}

/// With no prefix, in base 32: twice a mask of candidates, plus 1 for a given.
pub(super) fn read_masks(code: &str) -> Result<Puzzle, Cause> {
    board(code, 32, |value| match Choices::from_bits(value / 2) {
        Choices::NONE => (Shape::CLASSIC.digits(), false),
        marks => (marks, marks.len() == 1 && value % 2 == 0),
    })
}

fn board(code: &str, base: u32, entry: fn(u32) -> Entry) -> Result<Puzzle, Cause> {
    let cell = |pair: &[u8]| {
        let value = u32::from_str_radix(str::from_utf8(pair).ok()?, base).ok()?;
        Some(entry(value)).filter(|(marks, _)| marks.is_subset(Shape::CLASSIC.digits()))
    };
    let entries: Option<Vec<Entry>> = code.as_bytes().chunks(2).take(82).map(cell).collect();
    let entries = entries.filter(|_| code.len() == 162);
    let entries =
        entries.ok_or(Cause::Said("a packed board is 81 cells of two characters each"))?;
    let notice = entries.iter().any(|entry| entry.1).then(|| PLACED.into());
    Ok(Puzzle { notice, ..Puzzle::new(Shape::CLASSIC, entries.iter().map(|it| it.0).collect()) })
}
