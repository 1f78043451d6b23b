//! The three stages in a row, for input that comes in pieces.

use super::decode::{Decoder, split_lines};
use super::detect::{Detected, Format, HEAD, detect};
use super::entries::Entry;
use super::error::Cause;
use super::options::ReadOptions;
use super::pasted::{Line, classify};
use super::record::{Note, Record};
use super::records::{Closed, Records};

/// What it gives depends on the bytes alone, and never on how they are cut or when they come.
pub struct Reader {
    options: ReadOptions,
    decoder: Decoder,
    /// `None` until the head of the input has shown which.
    format: Option<Format>,
    /// What the lines above a table or JSON say, which goes with each of its records.
    titles: Vec<Note>,
    records: Records,
    /// How the open record stood when a pause had it answered.
    answered: Option<Version>,
}

/// A record's line, its number of notes, and whether it is damaged.
type Version = (usize, usize, bool);

fn version(record: &Record) -> Option<Version> {
    Some((record.line, record.notes.len(), record.is_damaged()))
}

impl Reader {
    pub fn new(options: ReadOptions) -> Reader {
        let (decoder, records) = (Decoder::new(), Records::default());
        Reader { options, decoder, format: None, titles: vec![], records, answered: None }
    }

    pub fn is_done(&self) -> bool {
        self.decoder.has_ended()
    }

    /// Takes more input, or `None` at its end, and gives the entries that it completes.
    pub fn push(&mut self, bytes: Option<&[u8]>) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.decoder.push(bytes);
        if self.format.is_none() {
            self.detect(&mut entries);
        }
        self.cut();
        if self.is_done() || self.options.is_by_lines() {
            self.records.close();
        }
        self.read_closed(&mut entries);
        entries
    }

    /// For a person who has stopped typing: gives the last puzzle as it stands, if it has changed.
    pub fn pause(&mut self) -> Vec<Entry> {
        let mut entries = Vec::new();
        if let Some(Format::Pasted(cutter)) = &mut self.format {
            cutter.pause(&mut self.records);
        }
        // Each record must now be told from its earlier versions.
        self.records.makes_runs = false;
        self.records.closed.extend(self.records.open.clone().map(Closed::One));
        let before = self.answered;
        self.read_closed(&mut entries);
        self.answered = self.records.open.as_ref().map_or(before, version);
        entries
    }

    fn detect(&mut self, entries: &mut Vec<Entry>) {
        let ahead = self.decoder.ahead();
        let end =
            (0..=ahead.len().min(HEAD)).rfind(|&end| ahead.is_char_boundary(end)).unwrap_or(0);
        let is_all = self.decoder.has_ended() || ahead.len() >= HEAD;
        let Ok(Detected { format, titles, opening }) = detect(&ahead[..end], is_all, self.options)
        else {
            return;
        };
        for (number, line) in (1..).zip(split_lines(titles)) {
            if let Line::Text(text, Some(mention)) = classify(number, line, self.options) {
                self.titles.extend(Note::of(mention, number, text).into_title());
            }
        }
        if matches!(format, Format::Table(_)) {
            let lines = split_lines(titles)
                .chain(split_lines(opening))
                .map(|it| it.trim_end_matches(['\n', '\r']));
            entries.extend(
                lines.filter(|it| !it.starts_with("```")).map(|it| Entry::Heading(it.into())),
            );
        }
        self.decoder.pass(titles.len() + opening.len());
        self.format = Some(format);
        self.records.makes_runs = self.titles.is_empty();
    }

    fn cut(&mut self) {
        let (decoder, records) = (&mut self.decoder, &mut self.records);
        let ending = match &mut self.format {
            None => Ok(()),
            Some(Format::Refused(cause)) => Err(cause.clone().on(1)),
            Some(Format::Json(json)) => return json.cut(decoder, records),
            Some(Format::Pasted(cutter)) => return cutter.cut(decoder, records),
            Some(Format::Table(table)) => table.cut(decoder, records),
        };
        if let Err(error) = ending {
            records.push(Record::damaged(error));
            decoder.stop();
        }
    }

    fn read_closed(&mut self, entries: &mut Vec<Entry>) {
        for closed in self.records.closed.drain(..) {
            let mut record = match closed {
                Closed::One(record) => record,
                Closed::Run(run) => {
                    entries.push(Entry::Plain(run));
                    continue;
                }
            };
            if self.answered.is_some() && self.answered.take() == version(&record) {
                continue;
            }
            for title in &self.titles {
                if title.is_title {
                    record.notes.push(title.clone());
                } else {
                    record.spoil(Cause::CluesAbove.on(title.line));
                }
            }
            entries.push(Entry::One(record.read(self.options)));
        }
    }
}
