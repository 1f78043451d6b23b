//! Finding the formats of `text/setters` among other lines.

use super::value::Found;
use crate::text::Puzzle;
use crate::text::read::error::Cause;
use crate::text::read::options::ReadOptions;
use crate::text::read::span::{Span, Text};
use crate::text::setters::{Fault, iss, link};

pub fn read(text: &Text, line: Span, options: ReadOptions) -> Option<Found> {
    let content = text.of(line).trim();
    let found = if iss::starts(content) { iss::read(content) } else { link::read(content)? };
    Some(placed(found, line, options))
}

fn placed(found: Result<Puzzle, Fault>, start: Span, options: ReadOptions) -> Found {
    let puzzle = found.map_err(|fault| Cause::Setter(fault).on(start))?;
    match options.shape {
        Some(asked) if asked != puzzle.shape => Err(Cause::BoxConflict(asked).on(start)),
        _ => Ok(Puzzle { line: start.line, ..puzzle }),
    }
}
