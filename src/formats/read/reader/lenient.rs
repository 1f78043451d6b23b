//! The lines that no format takes, which go to the reader of pasted grids.

use super::{Mode, Reader};
use crate::read::entries::Part;
use crate::read::error::{Cause, Lines, ReadError};
use crate::read::formats::table::Table;
use crate::read::formats::value::has_blanks;
use crate::read::interpret::interpret;
use crate::read::pasted::classify::{Line, classify};
use crate::read::pasted::lists::Brackets;
use crate::read::span::Span;

impl Reader {
    pub(super) fn leniently(&mut self, line: Span) {
        let text = self.decoder.text();
        let has_a_stray = self.disowned == Some(line.start) && self.lists.was_stray(line);
        let stray = self.lists.stray();
        match if has_a_stray { None } else { self.lists.claim(text, line) } {
            Some(Line::Ignored) => return,
            Some(_) if stray.is_some_and(|it| it.line < line.line) => {
                self.lists = Brackets::after_stray(stray);
                return stray.into_iter().for_each(|it| self.read_again(it));
            }
            Some(ending) => {
                self.gather(ending);
                return self.decoder.rewind(line);
            }
            None => {}
        }
        let content = text.of(line);
        let follows = self.before.record.filter(|(above, _)| above + 1 == line.line);
        let lacks_its_puzzle = follows.and_then(|(_, fields)| fields).filter(|it| it.fit(content));
        match classify(text, line) {
            Line::Row(row) if has_a_stray && row.width() >= 6 => self.gather(Line::Row(row)),
            _ if has_a_stray => self.gather_record(Line::Damaged(Cause::Unclosed.on(line))),
            Line::Prose
                if content.contains('\0') && !std::mem::replace(&mut self.told_not_text, true) =>
            {
                self.gather(Line::Damaged(Cause::NotText.on(line)));
            }
            Line::Prose | Line::Row(_)
                if lacks_its_puzzle.is_some() && !Table::is_named(content) =>
            {
                self.gather(Line::Damaged(Cause::NoPuzzle.on(line)));
                self.after_record(line.line, lacks_its_puzzle);
            }
            Line::Prose
                if follows.is_some()
                    && !content.is_empty()
                    && content.bytes().all(|it| it == b'.') =>
            {
                self.gather(Line::Damaged(
                    Cause::CellCount { found: content.len(), needed: 81 }.on(line),
                ));
            }
            found @ (Line::Block(_) | Line::Damaged(_)) => {
                self.gather_record(found);
                self.after_record(line.line, follows.and_then(|(_, fields)| fields));
            }
            found => {
                let may_be_header = matches!(found, Line::Prose) || content.starts_with("#,");
                let table = (may_be_header && self.values.options.depth == 0)
                    .then(|| Table::under(content))
                    .flatten();
                self.gather(if table.is_some() { Line::Prose } else { found });
                self.mode = table.map_or(Mode::Open, Mode::Table);
            }
        }
    }

    /// Takes a bracket that was never closed for a stray, and reads its line and those after it again.
    pub(super) fn disown_bracket(&mut self) -> bool {
        let stray = self.lists.stray();
        stray.into_iter().for_each(|line| {
            self.lists = Brackets::after_stray(stray);
            self.read_again(line);
        });
        stray.is_some()
    }

    /// A line that is a whole puzzle.
    pub(super) fn gather_record(&mut self, line: Line) {
        self.report_cut_line();
        self.gather(line);
    }

    /// Gives a line to the lenient reader, and answers the puzzles that it completes.
    pub(super) fn gather(&mut self, line: Line) {
        if matches!(line, Line::Prose) && self.gatherer.oldest().is_none() {
            return;
        }
        for block in self.gatherer.take(self.decoder.text(), line) {
            let text = self.decoder.text();
            let lines = block
                .as_ref()
                .ok()
                .map(|it| Lines(it.span.line, it.span.beyond(text.of(it.span)).line));
            let options = self.values.options;
            let found =
                block.as_ref().map_err(Clone::clone).and_then(|it| interpret(text, it, options));
            let rows_only = found.as_ref().err().and_then(ReadError::boxless);
            let boxless = rows_only
                .zip(block.ok())
                .and_then(|(shape, block)| interpret(text, &block, options.with_shape(shape)).ok());
            let is_below =
                self.before.solution.take_if(|then| *then == self.entries.count).is_some();
            let found = found.map_err(|error| self.with_its_stack(error, lines));
            lines.filter(|it| it.0 < it.1).into_iter().for_each(|it| self.after_grid(it));
            match (boxless, found) {
                (Some(puzzle), Err(error)) => self.entries.push_part(Part::Boxless(puzzle, error)),
                (_, found) if is_below && found.is_ok() && !has_blanks(&found) => {}
                (_, found) => self.entries.push(found),
            }
        }
    }
}
