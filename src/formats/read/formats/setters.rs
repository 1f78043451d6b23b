//! Finding the formats of `text/setters` among other text.

use super::value::Found;
use crate::Puzzle;
use crate::read::error::Cause;
use crate::read::options::ReadOptions;
use crate::setters::link::Link;
use crate::setters::{Fault, iss, plain};

/// A setter's puzzle that starts on this line, if it has the boxes that were asked for.
pub fn placed(found: Result<Puzzle, Fault>, line: usize, options: ReadOptions) -> Found {
    let puzzle = found.map_err(|fault| Cause::Setter(fault).on_line(line))?;
    match options.shape {
        Some(asked) if asked != puzzle.shape || puzzle.regions.is_some() => {
            Err(Cause::BoxConflict(asked).on_line(line))
        }
        _ => Ok(Puzzle { line, ..puzzle }),
    }
}

/// The puzzle with the clues of some lines, each with its number.
pub(crate) fn with_lines(puzzle: Puzzle, lines: &[(usize, &str)], options: ReadOptions) -> Found {
    let (start, texts): (_, Vec<&str>) = (puzzle.line, lines.iter().map(|it| it.1).collect());
    match plain::read(puzzle, &texts) {
        Ok(puzzle) => placed(Ok(puzzle), start, options),
        Err((at, fault)) => placed(Err(fault), lines[at].0, options),
    }
}

/// Whether a text is meant as a setter's puzzle, however damaged, and so is no name of a file.
pub fn is_meant(text: &str) -> bool {
    iss::starts(text) && text.contains('~')
        || Link::on(text).is_some()
        || text.contains(' ')
            && text.lines().any(|line| {
                plain::likeness(line) == Some(plain::Likeness::Clue)
                    || plain::beside_cells(line).is_some()
            })
}
