//! Cutting pasted text into records, a line at a time.

use pearl_derivation::grid::Shape;

use super::gatherer::Gatherer;
use super::line::{Line, classify};
use super::rows::plain_step;
use super::{list, packed};
use crate::read::account::{Mention, mention};
use crate::read::codes::{grid_code, killer_code};
use crate::read::decode::{Decoder, normalised, split_lines};
use crate::read::entries::plain;
use crate::read::error::Cause;
use crate::read::grid::cells;
use crate::read::grid::row::Row;
use crate::read::grid::words::characters;
use crate::read::options::ReadOptions;
use crate::read::record::{Givens, Record};
use crate::read::records::Records;
use crate::setters::{iss, plain};

/// The sections of SadMan's `.sdk` that are a player's progress on the `[Puzzle]` above, and the rest
/// that go with it.
const PROGRESS: [&str; 2] = ["[State]", "[PencilMarks]"];
const TRIMMINGS: [&str; 5] =
    ["[Solution]", "[Colours]", "[Colors]", "[PencilMarkColours]", "[Annotations]"];

pub struct Cutter {
    options: ReadOptions,
    open: Open,
    gatherer: Gatherer,
}

/// What the line above began, and the next may be more of.
enum Open {
    Nothing,
    /// A quoted field of the last record.
    Quote,
    GridCode {
        line: usize,
        boxes: Shape,
        text: String,
    },
    KillerCode {
        line: usize,
        text: String,
    },
    /// A clue whose last numbers may have been wrapped to the next line.
    Clue {
        line: usize,
        text: String,
    },
    /// A section of a SadMan file, which is left out.
    Section,
    Iss {
        is_within_item: bool,
    },
}

/// The one record that a field's text should be, placed on the field's line.
pub fn record(text: &str, line: usize, options: ReadOptions) -> Record {
    if let Some(grid) = plain(text.as_bytes()).filter(|_| options.packs()) {
        return Record::new(line, Givens::Plain(grid));
    }
    // By itself, what would be a row is a whole 2x2 or 3x3.
    if matches!(text.len(), 4 | 9) && text.contains('.') && text.chars().all(|c| ".123".contains(c))
    {
        let row = Row::new(line, text, &characters(&[text]), false);
        return Record::of(line, cells::line(&row, options));
    }
    let form = options.form.filter(|_| !options.is_by_lines());
    let (mut cutter, mut records) =
        (Cutter::new(ReadOptions { form, ..options }), Records::default());
    for (number, text) in (1..).zip(split_lines(text)) {
        cutter.line(number, &normalised(text.trim_end_matches(['\n', '\r'])), &mut records);
    }
    cutter.end(&mut records);
    let mut all = records.into_all().into_iter();
    let mut record = all.next().unwrap_or_else(|| Record::damaged(Cause::NoPuzzle.on(line)));
    if let Givens::Damaged(error) = record.grid {
        record.grid = Givens::Damaged(error.moved_to(line));
    } else if all.next().is_some() {
        record.spoil(Cause::TwoGrids.on(line));
    }
    for note in &mut record.notes {
        note.line = line;
    }
    Record { line, ..record }
}

impl Cutter {
    pub fn new(options: ReadOptions) -> Cutter {
        Cutter { options, open: Open::Nothing, gatherer: Gatherer::new(options) }
    }

    /// Cuts as many records as the text so far has.
    pub fn cut(&mut self, decoder: &mut Decoder, records: &mut Records) {
        loop {
            let is_free = matches!(self.open, Open::Nothing) && self.options.is_classic();
            if is_free && self.cut_packed(decoder, records) {
                continue;
            }
            match decoder.next_line() {
                Some(Ok((number, line))) => self.any_line(number, line, is_free, records),
                Some(Err(error)) => {
                    self.close(records);
                    self.gatherer.whole(Record::damaged(error), "", records);
                }
                None => break,
            }
        }
        if decoder.has_ended() {
            self.end(records);
        }
    }

    /// Takes the bare lines or the nine plain rows that come next. False if there are none.
    fn cut_packed(&mut self, decoder: &mut Decoder, records: &mut Records) -> bool {
        let (ahead, first) = (decoder.ahead(), decoder.line());
        let (mut rest, mut lines) = (ahead.as_bytes(), 0);
        while let Some((grid, after)) = packed::bare_line(rest) {
            // After two, the gatherer has nothing more to learn from such lines.
            if lines < 2 {
                self.gatherer.whole(Record::new(first + lines, Givens::Plain(grid)), "", records);
            } else {
                records.push_plain(first + lines, grid);
            }
            (rest, lines) = (after, lines + 1);
        }
        let mut bytes = ahead.len() - rest.len();
        if lines == 0
            && self.options.packs()
            && !self.options.is_by_lines()
            && !self.gatherer.has_rows()
            && let Some((grid, taken)) = packed::nine_rows(ahead)
        {
            self.gatherer.grid(Record::new(first, Givens::Plain(grid)), records);
            (bytes, lines) = (taken, 9);
        }
        decoder.pass_lines(bytes, lines);
        lines > 0
    }

    fn any_line(&mut self, number: usize, line: &str, is_free: bool, records: &mut Records) {
        let among_fields = || self.options.packs().then(|| packed::among_fields(line))?;
        match is_free.then(|| plain(line.as_bytes()).or_else(among_fields)).flatten() {
            Some(grid) => {
                self.gatherer.whole(Record::new(number, Givens::Plain(grid)), "", records)
            }
            None if self.options.is_by_lines() => self.line_alone(number, line, records),
            None => match plain_step(line.as_bytes()) {
                Some(step) if is_free && self.options.packs() => {
                    self.gatherer.plain_row(number, line, step, records)
                }
                _ => self.line(number, &normalised(line), records),
            },
        }
    }

    pub fn pause(&mut self, records: &mut Records) {
        if matches!(self.open, Open::Clue { .. } | Open::KillerCode { .. }) {
            self.close(records);
        }
        self.gatherer.pause(records);
    }

    fn end(&mut self, records: &mut Records) {
        if let (Open::Quote, Some(last)) = (&self.open, &mut records.open) {
            last.spoil(Cause::OpenQuote.on(last.line));
        }
        self.close(records);
        self.gatherer.end(records);
    }

    fn line_alone(&mut self, number: usize, line: &str, records: &mut Records) {
        if matches!(classify(number, line, self.options), Line::Empty | Line::Comment) {
            return;
        }
        let mut record = record(line, number, self.options);
        if !record.has_grid() {
            let cause = "with --form lines, clues go on the line of their grid, after a ;";
            record.spoil(Cause::Said(cause).on(number));
        }
        records.push(record);
    }

    fn line(&mut self, number: usize, line: &str, records: &mut Records) {
        if self.continues(number, line, records) {
            return;
        }
        self.close(records);
        if let Some(boxes) = grid_code::boxes(line) {
            self.open = Open::GridCode { line: number, boxes, text: String::new() };
            self.continues(number, line, records);
        } else if killer_code::goes_on(line) {
            self.open = Open::KillerCode { line: number, text: line.trim().into() };
        } else if let Some(items) = list::items(number, line, self.options) {
            for item in items {
                self.take(number, "", item, records);
            }
        } else {
            self.take(number, line, classify(number, line, self.options), records);
        }
    }

    /// Takes the line if it is more of what is open.
    fn continues(&mut self, number: usize, line: &str, records: &mut Records) -> bool {
        match &mut self.open {
            Open::Quote => {
                if let Some(mention) = mention(line).filter(|it| !it.is_a_name()) {
                    self.gatherer.text(number, line, Some(mention), records);
                }
                if line.matches('"').count() % 2 == 1 {
                    self.close(records);
                }
            }
            Open::GridCode { boxes, text, .. } if text.is_empty() || grid_code::is_more(line) => {
                *text += if text.is_empty() { "" } else { "\n" };
                *text += line.split(" #").next().unwrap_or(line);
                if !grid_code::goes_on(text, *boxes) {
                    self.close(records);
                }
            }
            Open::KillerCode { text, .. }
                if killer_code::is_more(line) && killer_code::goes_on(text) =>
            {
                *text += line.trim()
            }
            Open::Clue { text, .. } if plain::is_rest_of(text, line) => {
                *text += &format!(" {line}")
            }
            Open::Section if !line.trim().is_empty() && !line.contains(char::is_alphabetic) => {}
            Open::Iss { is_within_item } if iss::continues(line.trim(), *is_within_item) => {
                *is_within_item = iss::stops_within_item(line);
                self.gatherer.text(number, line, Some(Mention::Iss), records);
            }
            _ => return false,
        }
        true
    }

    fn close(&mut self, records: &mut Records) {
        match std::mem::replace(&mut self.open, Open::Nothing) {
            Open::GridCode { line, boxes, text } => {
                let found = grid_code::read(line, &text, boxes, self.options);
                self.gatherer.whole(Record::of(line, found), "", records);
            }
            Open::KillerCode { line, text } => {
                self.take(line, &text, classify(line, &text, self.options), records)
            }
            Open::Clue { line, text } => self.gatherer.text(line, &text, mention(&text), records),
            Open::Nothing | Open::Quote | Open::Section | Open::Iss { .. } => {}
        }
    }

    fn take(&mut self, number: usize, line: &str, found: Line, records: &mut Records) {
        match found {
            Line::Comment => {}
            Line::Empty => self.gatherer.empty_line(records),
            Line::Row(row) => self.gatherer.row(row, records),
            Line::Whole(record) => {
                let label = line.split(|c: char| c.is_ascii_digit() || c == '.').next();
                self.gatherer.whole(record, label.unwrap_or(""), records);
                let before_quote = line.rsplit_once('"').map_or("", |it| it.0);
                if before_quote.ends_with([',', ';', '\t']) && line.matches('"').count() % 2 == 1 {
                    self.open = Open::Quote;
                }
            }
            Line::Text(text, Some(Mention::Iss)) => {
                self.gatherer.iss(number, text, records);
                self.open = Open::Iss { is_within_item: iss::stops_within_item(text) };
            }
            Line::Text(text, mention) => self.text(number, text, mention, records),
        }
    }

    fn text(&mut self, number: usize, text: &str, mention: Option<Mention>, records: &mut Records) {
        self.gatherer.cut_stack(records);
        let is_among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(text));
        match &mut records.open {
            Some(puzzle) if is_among(&PROGRESS) => {
                puzzle.add_notice(
                    "the saved progress after [Puzzle] was left out, since it may hold mistakes",
                );
                self.open = Open::Section;
            }
            Some(_) if is_among(&TRIMMINGS) => self.open = Open::Section,
            _ if mention.is_some() && plain::may_go_on(text) => {
                self.open = Open::Clue { line: number, text: text.into() };
            }
            _ => self.gatherer.text(number, text, mention, records),
        }
    }
}
