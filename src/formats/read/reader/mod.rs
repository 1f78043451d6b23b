//! Recognising each format where it starts, and giving it the text until it ends.

mod clued;
mod context;
mod lenient;

use std::iter::from_fn;

use self::clued::Clued;
use self::context::Before;
use super::block::Block;
use super::decode::{Decoder, LONGEST_LINE};
use super::entries::{Entries, Entry};
use super::error::Lines;
use super::formats::hodoku;
use super::formats::json_list::{Opening, Records, opening};
use super::formats::lines::{self, Fields};
use super::formats::links::{self, GridCode};
use super::formats::rows::{PlainRows, Progress, is_title};
use super::formats::sadman;
use super::formats::table::{Table, Taken};
use super::formats::value::{Found, Values};
use super::joiner::Joiner;
use super::options::ReadOptions;
use super::pasted::classify::Line;
use super::pasted::gather::Gatherer;
use super::pasted::lists::Brackets;
use super::span::Span;
use crate::setters::plain;

/// The caller pushes bytes whenever it has no entry to give.
pub struct Reader {
    values: Values,
    decoder: Decoder,
    mode: Mode,
    lists: Brackets,
    gatherer: Gatherer,
    entries: Entries,
    joiner: Joiner,
    before: Before,
    clued: Clued,
    /// A line that is being read again, without the format that first claimed it.
    disowned: Option<usize>,
    /// Binary data is reported once, not for each of its accidental lines.
    told_not_text: bool,
}

/// Which format has the text.
enum Mode {
    /// None, so each line is offered to them all, and then to the lenient reader.
    Open,
    Rows(PlainRows),
    Table(Table),
    Json(Records),
    Code(GridCode),
    /// A section that belongs to the puzzle above it.
    Section,
    Done,
}

impl Reader {
    pub fn new(options: ReadOptions) -> Reader {
        let read = |text: &str, options| Reader::new(options).puzzles([text].into_iter()).collect();
        Reader {
            values: Values { options, read },
            decoder: Decoder::new(),
            mode: Mode::Open,
            lists: Brackets::default(),
            gatherer: Gatherer::new(options),
            entries: Entries::default(),
            joiner: Joiner::new(options),
            before: Before::default(),
            clued: Clued::default(),
            disowned: None,
            told_not_text: false,
        }
    }

    pub fn puzzles(
        mut self,
        mut chunks: impl Iterator<Item: AsRef<[u8]>>,
    ) -> impl Iterator<Item = Found> {
        let entries = from_fn(move || {
            loop {
                match self.next_entry() {
                    None if !self.is_done() => self.push(chunks.next().as_ref().map(AsRef::as_ref)),
                    entry => return entry,
                }
            }
        });
        entries.flat_map(|entry| match entry {
            Entry::One(result) => vec![result],
            Entry::Plain(run) => (0..run.grids.len()).map(|index| Ok(run.puzzle(index))).collect(),
            Entry::Heading(_) => vec![],
        })
    }

    /// Takes more input, or `None` at its end.
    pub fn push(&mut self, bytes: Option<&[u8]>) {
        self.decoder.push(bytes, self.oldest());
    }

    pub fn is_done(&self) -> bool {
        matches!(self.mode, Mode::Done) && self.entries.queue.is_empty() && self.joiner.is_empty()
    }

    /// The next entry, or `None` if that takes more input.
    pub fn next_entry(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.joiner.pop() {
                return Some(entry);
            }
            while (!self.entries.is_ripe() || self.awaits_sections()) && self.step().is_some() {}
            match if self.awaits_sections() { None } else { self.entries.queue.pop_front() } {
                Some(part) => self.joiner.take(part),
                None if matches!(self.mode, Mode::Done) => {
                    self.joiner.end();
                    return self.joiner.pop();
                }
                None => return None,
            }
        }
    }

    /// The stage that holds a puzzle back for its clue lines, for a caller who cannot wait for ever.
    pub fn joiner(&mut self) -> &mut Joiner {
        &mut self.joiner
    }

    /// The earliest offset whose text is still needed.
    fn oldest(&self) -> Option<usize> {
        let own = match &self.mode {
            Mode::Rows(rows) => Some(rows.first.start),
            Mode::Table(table) => table.oldest(),
            Mode::Code(code) => Some(code.span.start),
            _ => None,
        };
        [own, self.lists.oldest(), self.gatherer.oldest()].into_iter().flatten().min()
    }

    /// Reads a little. `None` if that takes more input.
    fn step(&mut self) -> Option<()> {
        match &mut self.mode {
            Mode::Done => return None,
            Mode::Json(records) => {
                records.step(&mut self.decoder, &self.values, &mut self.entries)?;
                if records.is_done() {
                    self.mode = Mode::Open;
                }
                return Some(());
            }
            _ => {}
        }
        if matches!(self.mode, Mode::Open) && self.goes_on_without_a_line()? {
            return Some(());
        }
        // All the text after an open puzzle is being kept.
        if self.oldest().is_some_and(|start| self.decoder.position() - start > LONGEST_LINE + 2) {
            self.end_mode();
            let error = self.lists.abandon().or_else(|| self.gatherer.abandon());
            error.into_iter().for_each(|it| self.entries.push(Err(it)));
            return Some(());
        }
        match self.decoder.next_line() {
            Some(Ok(line)) => self.line(line),
            Some(Err(error)) => {
                self.end_mode();
                self.gather(Line::Damaged(error));
            }
            None if self.decoder.has_ended() => self.end(),
            None => return None,
        }
        Some(())
    }

    /// Goes on in a list, or starts a format that does not wait for the end of a line.
    fn goes_on_without_a_line(&mut self) -> Option<bool> {
        if !self.lists.is_idle() {
            let found = self.lists.resume(self.decoder.text());
            let is_found = found.map(|line| self.gather(line)).is_some();
            return Some(
                is_found || self.lists.is_idle() || self.lists.overflows() && self.disown_bracket(),
            );
        }
        let ReadOptions { depth, .. } = self.values.options;
        let is_quiet =
            self.gatherer.oldest().is_none() && self.before.solution != Some(self.entries.count);
        if depth == 0
            && is_quiet
            && self.values.options.is_classic()
            && lines::bare(&mut self.decoder, &mut self.entries)
        {
            self.after_record(self.decoder.here().line - 1, None);
            return Some(true);
        }
        let ended = self.decoder.has_ended();
        match opening(self.decoder.ahead(), ended)? {
            found @ (Opening::Object | Opening::List) if depth < ReadOptions::LENIENT => {
                self.gather(Line::Prose);
                self.mode = Mode::Json(Records::new(found));
                Some(true)
            }
            _ => Some(false),
        }
    }

    fn line(&mut self, line: Span) {
        let text = self.decoder.text();
        match &mut self.mode {
            Mode::Rows(rows) => match (rows.first, rows.take(text.of(line))) {
                (_, Progress::Going) => {}
                (first, Progress::Done(cells)) => {
                    self.entries.push_plain(first.line, cells);
                    self.after_grid(Lines(first.line, line.line));
                    self.mode = Mode::Open;
                }
                (first, Progress::Broken) => self.read_again(first),
            },
            Mode::Table(table) => match table.take(text, line, &self.values, &mut self.entries) {
                Taken::Yes => {}
                Taken::Ended(from) => self.read_again(from),
            },
            Mode::Code(code) if text.of(line).contains(',') && !text.of(line).contains(';') => {
                code.span = code.span.through(line);
                if !code.goes_on(text) {
                    self.end_mode();
                }
            }
            Mode::Section
                if !text.of(line).trim().is_empty()
                    && sadman::section(text.of(line)).is_none()
                    && plain::likeness(text.of(line)).is_none() => {}
            Mode::Code(_) | Mode::Section => {
                self.end_mode();
                self.decoder.rewind(line);
            }
            _ => {
                let taken = self.lists.is_idle().then(|| self.by_a_format(line)).flatten();
                taken.unwrap_or_else(|| self.leniently(line));
            }
        }
    }

    fn read_again(&mut self, line: Span) {
        self.decoder.rewind(line);
        (self.mode, self.disowned) = (Mode::Open, Some(line.start));
    }

    /// Answers whatever the current format holds.
    fn end_mode(&mut self) {
        let text = self.decoder.text();
        match std::mem::replace(&mut self.mode, Mode::Open) {
            Mode::Rows(rows) => self.read_again(rows.first),
            Mode::Table(mut table) => {
                table
                    .end(text, &self.values, &mut self.entries)
                    .into_iter()
                    .for_each(|it| self.read_again(it));
            }
            Mode::Code(code) => self.gather(Line::Block(code.block(text))),
            _ => {}
        }
    }

    fn end(&mut self) {
        if !matches!(self.mode, Mode::Open) {
            self.end_mode();
        } else if !self.disown_bracket() {
            let last = self.lists.abandon().map_or(Line::Prose, Line::Damaged);
            self.report_cut_line();
            self.gather(last);
            self.report_label(self.before.label);
            self.mode = Mode::Done;
        }
    }

    /// `Some` if one of the formats takes the line.
    fn by_a_format(&mut self, line: Span) -> Option<()> {
        let (text, options) = (self.decoder.text(), self.values.options);
        let (content, is_own) = (text.of(line), self.disowned != Some(line.start));
        let is_quiet = self.gatherer.oldest().is_none();
        let packs = self.values.packs()
            && self.before.section != Some(self.entries.count)
            && self.before.solution != Some(self.entries.count);
        if is_quiet
            && is_own
            && packs
            && options.form.is_none()
            && let Some(rows) = PlainRows::starting(content, line)
        {
            self.mode = Mode::Rows(rows);
            return Some(());
        }
        if self.with_clues(line).is_some() {
            return Some(());
        }
        let content = self.decoder.text().of(line);
        if let Some(section) = sadman::section(content) {
            return self.section(section);
        }
        let label = lines::label(content);
        if let Some(label) = label
            && self.labelled(label, line)
        {
            return Some(());
        }
        let text = self.decoder.text();
        let content = text.of(line);
        if is_quiet && is_title(content) {
            return Some(());
        }
        let is_hodoku = content.starts_with(':') || content.ends_with(':');
        if !is_hodoku && let Some(field) = lines::among_fields(content) {
            if is_own
                && options.depth == 0
                && let Some(table) = Table::from_record(content, &field)
            {
                self.report_cut_line();
                self.gather(Line::Prose);
                self.mode = Mode::Table(table);
                self.line(line);
                return Some(());
            }
            let fields = Fields::of(content, &field);
            if !(is_quiet
                && packs
                && self.values.packed(&content[field.clone()], line.line, &mut self.entries))
            {
                let block = Block::field(text, line, text.part(line, &content[field]));
                self.gather_record(Line::Block(block));
            }
            self.after_record(line.line, fields);
            return Some(());
        }
        match GridCode::starting(text, line) {
            Some(Ok(code)) if code.goes_on(text) => {
                self.gather(Line::Prose);
                self.mode = Mode::Code(code);
            }
            Some(code) => self
                .gather_record(code.map_or_else(Line::Damaged, |it| Line::Block(it.block(text)))),
            None => {
                let is_link = content.starts_with("http");
                let found =
                    hodoku::read(text, line).or_else(|| links::read(text, line, options))?;
                self.gather_record(Line::Prose);
                self.entries.push(found);
                self.after_record(line.line, is_link.then_some(Fields::Link));
            }
        }
        Some(())
    }
}
