//! Gathering classified lines into records: rows into grids, and text to the grid that it goes with.

use super::between::{self, Habits, Next, Text};
use super::grids;
use super::plain_rows::PlainRows;
use super::stack::{self, Cut};
use crate::read::account::Mention;
use crate::read::decode::LONGEST_RECORD;
use crate::read::error::Cause;
use crate::read::grid::row::Row;
use crate::read::names::{is_puzzle_label, is_solution};
use crate::read::options::ReadOptions;
use crate::read::record::{Givens, Note, Record};
use crate::read::records::Records;
use crate::setters::iss;

/// The most rows that wait to be counted together, and the most harmless lines that are kept.
const MOST_LINES: usize = 4096;

#[derive(Default)]
pub struct Gatherer {
    options: ReadOptions,
    /// The empty lines since the last line with something on it.
    gap: usize,
    /// The text since the last record, and then the rows since that.
    texts: Vec<Text>,
    stack: Vec<Row>,
    /// Rows that wait in place of a stack, while all are plain and touch.
    plain: PlainRows,
    /// The size of the text and the stack.
    bytes: usize,
    habits: Habits,
    last: Last,
}

/// What the last record was, where that bears on the next.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Puzzle,
    /// A full grid that is labelled as a solution, and had no puzzle above it.
    Solution,
    /// A line of ISS's text with a Shape.
    Iss,
    /// A grid that lacks so many rows.
    Fragment(usize),
}

impl Gatherer {
    pub fn new(options: ReadOptions) -> Gatherer {
        Gatherer { options, ..Gatherer::default() }
    }

    pub fn empty_line(&mut self, records: &mut Records) {
        self.unpack();
        self.gap += 1;
        if stack::is_one_whole_band(&self.stack) {
            self.cut_stack(records);
        }
    }

    /// [`Gatherer::row`] for nine digits and dots whose text will not be written back.
    #[inline]
    pub fn plain_row(&mut self, line: usize, text: &str, step: usize, records: &mut Records) {
        if self.plain.line + self.plain.rows.len() != line || self.plain.is_spaced != (step > 1) {
            self.unpack();
        }
        if self.plain.rows.is_empty() {
            self.plain.is_spaced = step > 1;
            (self.plain.line, self.plain.gap) = (line, std::mem::take(&mut self.gap));
        }
        self.plain.rows.push(std::array::from_fn(|at| text.as_bytes()[step * at]));
        if self.plain.rows.len() + self.stack.len() < MOST_LINES {
            return;
        }
        let Some(grids) = self.stack.is_empty().then(|| self.plain.settled_grids()).flatten()
        else {
            self.unpack();
            return self.cut_rows(true, records);
        };
        for (index, (line, grid)) in grids.into_iter().enumerate() {
            if index > 0 {
                records.push_plain(line, grid);
            } else {
                let next = Next { gap: std::mem::take(&mut self.plain.gap), is_line: false };
                self.start(Record::new(line, Givens::Plain(grid)), next, "", records);
            }
        }
    }

    #[inline]
    fn unpack(&mut self) {
        if !self.plain.rows.is_empty() {
            self.stack.extend(self.plain.unpacked(0));
            self.plain.rows.clear();
        }
    }

    pub fn row(&mut self, row: Row, records: &mut Records) {
        self.unpack();
        self.bytes += row.text.len();
        self.stack.push(Row { gap: std::mem::take(&mut self.gap), ..row });
        if self.stack.len() >= MOST_LINES || self.bytes > LONGEST_RECORD {
            self.cut_rows(true, records);
        }
    }

    /// A puzzle on one line, where `label` is what stands before its cells.
    #[inline]
    pub fn whole(&mut self, record: Record, label: &str, records: &mut Records) {
        self.cut_stack(records);
        let gap = std::mem::take(&mut self.gap);
        self.start(record, Next { gap, is_line: true }, label, records);
    }

    /// A grid of several lines, where no rows are waiting.
    pub fn grid(&mut self, record: Record, records: &mut Records) {
        let gap = std::mem::take(&mut self.gap);
        self.start(record, Next { gap, is_line: false }, "", records);
    }

    pub fn has_rows(&self) -> bool {
        !self.stack.is_empty() || !self.plain.rows.is_empty()
    }

    /// ISS reads a text as one puzzle. So a line of it starts another only if it has a Shape, and is
    /// under a line like itself or under a grid that it could not be about.
    pub fn iss(&mut self, number: usize, text: &str, records: &mut Records) {
        self.cut_stack(records);
        let is_about_the_grid = records.open.as_ref().is_some_and(|above| {
            let is_a_setters = matches!(&above.grid, Givens::Read(it) if it.states_rules);
            self.last != Last::Iss && !is_a_setters && !above.is_damaged() && !iss::has_givens(text)
        });
        let is_under_items = || self.texts.iter().any(|it| iss::starts(&it.text));
        if !iss::has_shape(text) || is_about_the_grid || is_under_items() {
            return self.text(number, text, Some(Mention::Iss), records);
        }
        let notes = vec![Note::of(Mention::Iss, number, text)];
        self.whole(Record { notes, ..Record::new(number, Givens::Absent) }, "", records);
        self.last = Last::Iss;
    }

    pub fn text(
        &mut self,
        line: usize,
        text: &str,
        mention: Option<Mention>,
        records: &mut Records,
    ) {
        let gap = std::mem::take(&mut self.gap);
        if mention.is_none() && self.texts.len() >= MOST_LINES {
            return;
        }
        self.bytes += text.len() + size_of::<Text>();
        if self.bytes <= LONGEST_RECORD {
            self.texts.push(Text { line, text: text.trim().into(), mention, gap });
        } else if mention.is_some() {
            let above = records.open.get_or_insert_with(|| Record::new(line, Givens::Absent));
            above.spoil(Cause::LongRecord.on(above.line));
        }
    }

    /// A person has stopped typing, so whatever is whole is given to its record.
    pub fn pause(&mut self, records: &mut Records) {
        self.unpack();
        if stack::looks_finished(&self.stack, self.gap) {
            self.cut_stack(records);
        }
        if self.stack.is_empty() && records.open.is_some() {
            self.settle_texts(None, records);
        }
    }

    pub fn end(&mut self, records: &mut Records) {
        self.cut_stack(records);
        self.settle_texts(None, records);
    }

    #[inline]
    pub fn cut_stack(&mut self, records: &mut Records) {
        self.unpack();
        if !self.stack.is_empty() {
            self.cut_rows(false, records);
        }
    }

    fn cut_rows(&mut self, unfinished: bool, records: &mut Records) {
        let mut lines = std::mem::take(&mut self.stack);
        let cuts = stack::cut(&mut lines, unfinished, self.options);
        let end = cuts.last().filter(|_| unfinished).map_or(lines.len(), |(_, last)| last.end);
        for (cut, range) in cuts {
            self.take_cut(cut, &lines[range], records);
        }
        lines.drain(..end);
        self.bytes = lines.iter().map(|row| row.text.len()).sum();
        self.stack = lines;
    }

    fn take_cut(&mut self, cut: Cut, lines: &[Row], records: &mut Records) {
        let short = grids::missing_rows(lines).filter(|_| matches!(cut, Cut::Grid));
        match (cut, self.last, short) {
            (Cut::Title, ..) => self.texts.extend(grids::as_texts(lines, None)),
            (Cut::Grid, ..) if grids::is_map(lines) => {
                self.texts.extend(grids::as_texts(lines, Some(Mention::Map)));
            }
            (Cut::Grid, ..) if records.open.is_some() && grids::are_stray_numbers(lines) => {
                self.texts.extend(grids::as_texts(lines, Some(Mention::Clue)));
            }
            // The rest of a grid that some other line has cut in two is no second record.
            (_, Last::Fragment(lacks), Some((has, _))) if has <= lacks => {
                self.last = Last::Fragment(lacks - has);
            }
            (cut, ..) => {
                let next = Next { gap: lines[0].gap, is_line: lines.len() == 1 };
                self.start(grids::record(cut, lines, self.options), next, "", records);
                if let Some((_, lacks)) = short {
                    self.last = Last::Fragment(lacks);
                }
            }
        }
    }

    /// Opens a record, unless it is only the solution of the one above.
    #[inline]
    fn start(&mut self, mut record: Record, next: Next, label: &str, records: &mut Records) {
        let mut last = Last::Puzzle;
        if !self.texts.is_empty() || !label.is_empty() {
            if record.is_full() && self.take_solution_label(label) {
                match self.texts.pop_if(|it| is_puzzle_label(&it.text)) {
                    Some(label) => record = Record::damaged(Cause::NoPuzzle.on(label.line)),
                    None if records.open.is_some() && self.last != Last::Solution => return,
                    None => last = Last::Solution,
                }
            }
            self.habits.has_labels = is_puzzle_label(label);
            self.settle_texts(Some((&mut record, next)), records);
        }
        self.habits.has_clues_above &= record.is_damaged();
        self.habits.lines_in_a_row = if next.is_line { self.habits.lines_in_a_row + 1 } else { 0 };
        self.last = last;
        records.push(record);
    }

    /// Whether a grid is called a solution, by this label or by its title.
    fn take_solution_label(&mut self, label: &str) -> bool {
        let says_so = |it: &mut Text| {
            it.mention.is_none() && is_solution(&it.text) && it.text.split(' ').count() <= 3
        };
        is_solution(label) || self.texts.pop_if(says_so).is_some()
    }

    /// Gives the waiting text to the record above it, or to the one `below`.
    fn settle_texts(&mut self, below: Option<(&mut Record, Next)>, records: &mut Records) {
        let mut texts = std::mem::take(&mut self.texts);
        between::mark_maps(&mut texts, records.open.as_ref());
        let mut rest = &texts[..];
        // Clues under what is left of a lost grid are not those of the grid above that.
        while let Some(at) = between::lost_grid(rest).filter(|_| records.open.is_some()) {
            self.share_out(&rest[..at], None, records);
            records.push(Record::damaged(Cause::LostRecord.on(rest[at].line)));
            rest = &rest[at + 1..];
        }
        self.share_out(rest, below, records);
        texts.clear();
        (self.texts, self.bytes) = (texts, 0);
    }

    fn share_out(
        &mut self,
        texts: &[Text],
        below: Option<(&mut Record, Next)>,
        records: &mut Records,
    ) {
        let next = below.as_ref().map(|it| it.1);
        let lost = between::lost_records(texts, next, self.habits);
        if records.open.is_none() {
            self.habits.has_titles = texts.iter().any(Text::is_a_title);
        }
        let rest = between::share_out(texts, records.open.as_mut(), next, self.habits);
        if let Some((record, _)) = below {
            self.habits.has_clues_above = rest.error.is_some();
            record.notes.extend(rest.titles);
            if let Some(error) = rest.error {
                record.spoil(error);
            }
        } else if records.open.is_none() {
            records.open = between::without_grid(texts);
        }
        for line in lost {
            records.push(Record::damaged(Cause::LostRecord.on(line)));
        }
    }
}
