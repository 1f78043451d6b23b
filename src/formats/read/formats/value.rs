//! The puzzle in one field of a table or one value of JSON, which may itself be in any form.

use crate::Puzzle;
use crate::read::entries::Entries;
use crate::read::error::{Cause, ReadError};
use crate::read::options::ReadOptions;
use crate::read::span::Span;

pub type Found = Result<Puzzle, ReadError>;

#[derive(Clone, Copy)]
pub struct Values {
    pub options: ReadOptions,
    /// The whole reader, which the formats are part of and so cannot name.
    pub read: fn(&str, ReadOptions) -> Vec<Found>,
}

impl Values {
    /// Whether 81 digits and dots can go straight into a run.
    pub(crate) fn packs(&self) -> bool {
        self.options.forgetful && self.options.is_classic()
    }

    /// Whatever is in `text`, which starts at `start`.
    pub fn all(&self, text: &str, start: Span) -> Vec<Found> {
        let options = ReadOptions {
            depth: self.options.depth + 1,
            forgetful: false,
            typed: false,
            ..self.options
        };
        let placed = |found: Found| match found {
            Ok(puzzle) => Ok(Puzzle { line: start.line + puzzle.line - 1, ..puzzle }),
            Err(error) => Err(error.inside(start)),
        };
        (self.read)(text, options).into_iter().map(placed).collect()
    }

    /// The same, for a text that a format has just failed on.
    pub(crate) fn leniently(&self, text: &str, start: Span) -> Vec<Found> {
        Values { options: ReadOptions { depth: ReadOptions::LENIENT, ..self.options }, ..*self }
            .all(text, start)
    }

    /// The one puzzle that `text` should be.
    pub fn one(&self, text: &str, start: Span) -> Found {
        let mut all = self.all(text, start).into_iter();
        match (all.next(), all.next()) {
            (None, _) => Err(Cause::NotAPuzzle.at(start)),
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(error),
            (Some(_), Some(_)) => Err(Cause::TwoPuzzles.at(start)),
            (Some(only), None) => only,
        }
    }

    /// Adds `text` to the run if it is plain and may go there. False if not.
    #[inline]
    pub fn packed(&self, text: &str, line: usize, entries: &mut Entries) -> bool {
        plain(text.as_bytes())
            .filter(|_| self.packs())
            .map(|it| entries.push_plain(line, it))
            .is_some()
    }
}

/// The bytes, if they are 81 digits and dots. With no early exit, so that it vectorises.
#[inline]
pub fn plain(bytes: &[u8]) -> Option<&[u8; 81]> {
    let cells: &[u8; 81] = bytes.try_into().ok()?;
    cells
        .iter()
        .fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
        .then_some(cells)
}

/// A full grid may be only the solution of a puzzle that was lost.
pub(crate) fn has_blanks(found: &Found) -> bool {
    found.as_ref().is_ok_and(|puzzle| puzzle.cells.iter().any(|cell| cell.len() != 1))
}
