//! What the lines above a line say about it: labels, sections, and runs of whole puzzles.

use super::{Mode, Reader};
use crate::read::entries::{Entry, Part};
use crate::read::error::{Cause, Lines, ReadError};
use crate::read::formats::lines::{Fields, Label};
use crate::read::formats::sadman::{self, Section};
use crate::read::pasted::classify::Line;
use crate::read::span::Span;

#[derive(Default)]
pub(super) struct Before {
    /// The last line that was a whole puzzle, and its fields.
    pub record: Option<(usize, Option<Fields>)>,
    /// Whether such lines have been seen to stand under titles such as `12.`.
    pub are_numbered: bool,
    /// The lines of the last grids that had nothing between them.
    pub stacked: Option<Lines>,
    /// The last `puzzle:` label, and the count of entries then.
    pub label: Option<(Span, u64)>,
    /// The count of entries at the last `[Puzzle]`, and at the last `Solution` title.
    pub section: Option<u64>,
    pub solution: Option<u64>,
    /// How many full grids were answered though they are labelled as solutions.
    pub solutions_answered: u64,
}

impl Reader {
    /// The puzzle under `[Puzzle]` gets a notice if saved progress follows it.
    pub(super) fn awaits_sections(&self) -> bool {
        let is_fresh = self.before.section.is_some_and(|then| self.entries.count == then + 1);
        is_fresh
            && self.entries.queue.len() == 1
            && !self.values.options.typed
            && matches!(self.mode, Mode::Open)
    }

    pub(super) fn section(&mut self, section: Section) -> Option<()> {
        self.gather(Line::Prose);
        let belongs = self.before.section.is_some_and(|then| self.entries.count == then + 1);
        match (section, self.entries.queue.back_mut()) {
            (Section::Puzzle, _) => self.before.section = Some(self.entries.count),
            (Section::Other, _) => self.before.section = None,
            (_, last) if belongs => {
                if let (Section::Progress, Some(Part::Entry(Entry::One(Ok(puzzle))))) =
                    (section, last)
                {
                    puzzle.notice = Some(sadman::NOTICE.into());
                }
                self.mode = Mode::Section;
            }
            _ => return None,
        }
        Some(())
    }

    /// Whether a label accounts for the whole line. A solution is no second puzzle, but with no puzzle
    /// above it, it is what there is to answer.
    pub(super) fn labelled(&mut self, label: Label, line: Span) -> bool {
        self.gather(Line::Prose);
        let count = self.entries.count;
        let follows_a_puzzle = count > self.before.solutions_answered;
        match (label, self.before.label.take()) {
            (Label::Puzzle, last) => {
                self.report_label(last);
                self.before.label = Some((line, self.entries.count));
            }
            (Label::Solution, last @ Some((_, then))) if then == count => {
                self.report_label(last);
                return true;
            }
            (Label::Solution, _) if follows_a_puzzle => return true,
            (Label::SolutionBelow, _) if follows_a_puzzle => self.before.solution = Some(count),
            _ => self.before.solutions_answered = count + 1,
        }
        false
    }

    /// A `puzzle:` that nothing has answered to has lost its puzzle.
    pub(super) fn report_label(&mut self, label: Option<(Span, u64)>) {
        if let Some((line, _)) = label.filter(|(_, then)| *then == self.entries.count) {
            self.entries.push(Err(Cause::NoPuzzle.on(line)));
        }
    }

    /// Among whole puzzles, a line such as `53.` is one that was cut short, unless they are numbered.
    pub(super) fn report_cut_line(&mut self) {
        let Some(row) = self.gatherer.title(self.decoder.text()) else { return };
        let (span, found) = (row.span, row.width());
        match self.before.record {
            Some((above, _)) if above + 1 == span.line && !self.before.are_numbered => {
                self.gatherer.abandon();
                self.entries.push(Err(Cause::CellCount { found, needed: 81 }.on(span)));
            }
            // The first line may be a count, which says nothing of those after it.
            _ => {
                self.before.are_numbered |= span.line > 1
                    || matches!(self.decoder.text().of(span).trim(), "0" | "1" | "1." | "01")
            }
        }
    }

    pub(super) fn after_record(&mut self, line: usize, fields: Option<Fields>) {
        (self.before.record, self.gatherer.started) = (Some((line, fields)), true);
    }

    pub(super) fn after_grid(&mut self, Lines(first, last): Lines) {
        let above = self.before.stacked.filter(|above| above.1 + 1 == first);
        self.before.stacked = Some(Lines(above.map_or(first, |it| it.0), last));
        self.gatherer.started = true;
    }

    /// Rows left over under other grids may have come from any of them.
    pub(super) fn with_its_stack(&self, error: ReadError, lines: Option<Lines>) -> ReadError {
        match (error.cause(), self.before.stacked, lines) {
            (Cause::TooFewRows { .. }, Some(above), Some(own)) if above.1 + 1 == own.0 => {
                Cause::LostRow(Lines(above.0, own.1)).on(Span { line: own.0, ..Span::default() })
            }
            _ => error,
        }
    }
}
