//! The lines that hold setters' clues. They are only picked out here, and `joiner` reads them.

use itertools::Itertools;

use super::Reader;
use crate::read::entries::{ClueLine, Entry, Part};
use crate::read::error::{Cause, ReadError};
use crate::read::formats::lines::among_fields;
use crate::read::formats::rows::is_title;
use crate::read::formats::setters::placed;
use crate::read::formats::value::Values;
use crate::read::options::ReadOptions;
use crate::read::pasted::classify::Line;
use crate::read::span::Span;
use crate::setters::link::Link;
use crate::setters::{iss, plain};

/// The last line of each kind.
#[derive(Default)]
pub(super) struct Clued {
    /// Of ISS's text, and whether it stopped in the middle of an item.
    iss: Option<(usize, bool)>,
    clue: Option<usize>,
    /// A clue line that can be nothing else.
    sure: Option<usize>,
    /// A clue line directly under its grid, which may yet be the title of the next.
    attached: Option<usize>,
}

/// Collections have millions of titles and of lines with other fields, which must cost next to nothing.
fn is_plainly_classic(line: &str) -> bool {
    match among_fields(line) {
        Some(cells) => {
            !plain::has_a_sign(&line[..cells.start]) && !plain::has_a_sign(&line[cells.end..])
        }
        None => is_title(line) && plain::is_numbered(line),
    }
}

impl Reader {
    /// `Some` if the line is ISS's text, a setter's link, or has clues.
    pub(super) fn with_clues(&mut self, line: Span) -> Option<()> {
        let content = self.decoder.text().of(line).trim();
        let is_next = |above: usize| above + 1 == line.line;
        if content.is_empty() && self.clued.attached.is_some_and(is_next) {
            self.entries.push_part(Part::Gap);
        }
        if content.is_empty() || content.starts_with('#') || content.starts_with("//") {
            return None;
        }
        let above = self.clued.iss.filter(|it| is_next(it.0));
        if above.is_none() && is_plainly_classic(content) {
            return None;
        }
        let likeness = plain::likeness(content);
        if iss::starts(content)
            || likeness.is_none() && above.is_some_and(|it| iss::continues(content, it.1))
        {
            self.clued.iss = Some((line.line, content.ends_with(['~', '_'])));
            let part = Part::Iss(line.line, content.into());
            self.gather_record(Line::Prose);
            self.entries.push_part(part);
        } else if let Some(likeness) = likeness {
            // Directly under a clue, what could be a title is more likely another.
            let is_listed =
                self.clued.sure.is_some_and(is_next) && content.starts_with(char::is_lowercase);
            let likeness = if is_listed { plain::Likeness::Clue } else { likeness };
            let clue = ClueLine { line: line.line, text: content.into(), likeness };
            // What is left of a grid above a clue is no title, or the clue would go to another grid.
            let stub = self.gatherer.title(self.decoder.text()).map(|row| (row.span, row.width()));
            if let Some((span, found)) =
                stub.filter(|it| is_next(it.0.line) && likeness == plain::Likeness::Clue)
            {
                self.gatherer.abandon();
                self.entries.push(Err(Cause::CellCount { found, needed: 81 }.on(span)));
            }
            self.gather(Line::Prose);
            let ends = [
                self.before.record.map(|it| it.0),
                self.before.stacked.map(|it| it.1),
                self.clued.clue,
            ];
            self.clued.attached = ends.into_iter().flatten().any(is_next).then_some(line.line);
            self.clued.clue = Some(line.line);
            self.entries.push_part(Part::Clue(clue));
            if likeness != plain::Likeness::Clue {
                return Some(());
            }
            self.clued.sure = Some(line.line);
        } else if let Some(link) = Link::on(content) {
            let found = placed(link.read(), line.line, self.values.options);
            self.gather_record(Line::Prose);
            self.entries.push(found);
        } else {
            let (cells, clues) = content.split_at(plain::beside_cells(content)?);
            let cells = cells.trim_end_matches([' ', '\t', ';']);
            let grid = self.grid_of(cells, self.decoder.text().part(line, cells))?;
            let clue =
                ClueLine { line: line.line, text: clues.into(), likeness: plain::Likeness::Clue };
            self.gather_record(Line::Prose);
            self.entries.push_part(grid);
            self.entries.push_part(Part::Clue(clue));
        }
        self.after_record(line.line, None);
        Some(())
    }

    /// The one grid that stands before the clues on a line.
    fn grid_of(&self, cells: &str, start: Span) -> Option<Part> {
        let values = self.values;
        let found = (values.options.depth < ReadOptions::LENIENT)
            .then(|| values.all(cells, start).into_iter().exactly_one().ok())??;
        let rows_only = found.as_ref().err().and_then(ReadError::boxless);
        let boxless = rows_only.and_then(|shape| {
            Values { options: values.options.with_shape(shape), ..values }.one(cells, start).ok()
        });
        Some(match (boxless, found) {
            (Some(puzzle), Err(error)) => Part::Boxless(puzzle, error),
            (_, found) => Part::Entry(Entry::One(found)),
        })
    }
}
