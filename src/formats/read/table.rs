//! A table with a header, as RFC 4180 has it, with commas, semicolons or tabs. Each row is a record.

use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use itertools::Itertools;

use super::account::Mention;
use super::decode::{Decoder, LONGEST_RECORD};
use super::error::{Cause, ReadError};
use super::fields::{self, Field, may_be_grid};
use super::json;
use super::names::{Role, cell_columns, role};
use super::options::ReadOptions;
use super::pasted::{Line, classify, is_fence};
use super::record::{Givens, Note, Record};
use super::records::Records;
use crate::setters::geometry::place;
use crate::table_row::TableRow;

/// The fields of each record, as its lines come.
pub struct Splitter {
    parser: Box<csv_core::Reader>,
    /// The fields so far, run together, and where each ends. Both have room to spare.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
    is_within_record: bool,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Splitter {
        let parser = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Splitter {
            parser,
            bytes: vec![0; 256],
            ends: vec![0; 16],
            filled: (0, 0),
            is_within_record: false,
        }
    }

    /// Takes a line, and gives the fields if it ends a record.
    pub fn line(&mut self, line: &str) -> Option<Vec<&str>> {
        if !self.is_within_record {
            self.filled = (0, 0);
        }
        self.feed(line.as_bytes());
        self.is_within_record = !self.feed(b"\n");
        if self.is_within_record {
            return None;
        }
        let text = str::from_utf8(&self.bytes[..self.filled.0]).expect("only ASCII was taken out");
        let ends = [0].iter().chain(&self.ends[..self.filled.1]);
        Some(ends.tuple_windows().map(|(&start, &end)| &text[start..end]).collect())
    }

    /// Whether the input ends a record.
    fn feed(&mut self, mut input: &[u8]) -> bool {
        while !input.is_empty() {
            let (bytes, ends) = (&mut self.bytes[self.filled.0..], &mut self.ends[self.filled.1..]);
            let (result, read, written, fields) = self.parser.read_record(input, bytes, ends);
            (input, self.filled) =
                (&input[read..], (self.filled.0 + written, self.filled.1 + fields));
            match result {
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => return true,
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        false
    }
}

pub struct Table {
    splitter: Splitter,
    header: Header,
    /// The line that the current record starts on.
    start: usize,
    /// How many quotes it has so far.
    quotes: usize,
    /// The lines of rows with no field filled. A spreadsheet leaves them at its end, so they are
    /// records only if one follows.
    empty_rows: Range<usize>,
}

struct Header {
    options: ReadOptions,
    delimiter: u8,
    names: Vec<String>,
    roles: Vec<Role>,
    /// The columns, if there is one for each cell.
    cells: Option<Range<usize>>,
}

impl Table {
    pub fn new(delimiter: u8, names: Vec<String>, options: ReadOptions) -> Table {
        let (roles, cells) = (names.iter().map(|name| role(name)).collect(), cell_columns(&names));
        let header = Header { options, delimiter, names, roles, cells };
        Table { splitter: Splitter::new(delimiter), header, start: 0, quotes: 0, empty_rows: 0..0 }
    }

    /// Cuts as many records as the text so far has. Fails if the table can be read no further.
    pub fn cut(&mut self, decoder: &mut Decoder, records: &mut Records) -> Result<(), ReadError> {
        while let Some(line) = decoder.next_line() {
            match line {
                Ok((number, line)) => self.line(number, line, records)?,
                Err(error) => records.push(Record::damaged(error)),
            }
        }
        if decoder.has_ended() { self.end() } else { Ok(()) }
    }

    fn line(&mut self, number: usize, line: &str, records: &mut Records) -> Result<(), ReadError> {
        if !self.splitter.is_within_record {
            if line.trim_matches(' ').is_empty() || is_fence(line) {
                return Ok(());
            }
            if self.header.delimiter == b'|' && is_beside_markdown_rows(line) {
                return Ok(());
            }
            (self.start, self.quotes) = (number, 0);
        }
        self.quotes += memchr::memchr_iter(b'"', line.as_bytes()).count();
        if self.splitter.filled.0 > LONGEST_RECORD && self.splitter.is_within_record {
            return self.end();
        }
        let Some(values) = self.splitter.line(line) else { return Ok(()) };
        if values.len() > 1 && values.iter().all(|value| value.is_empty()) {
            let first = if self.empty_rows.is_empty() { number } else { self.empty_rows.start };
            self.empty_rows = first..first + self.empty_rows.len() + 1;
        } else if !values.iter().map(|value| value.trim()).eq(self
            .header
            .names
            .iter()
            .map(|name| name.trim()))
        {
            for line in std::mem::take(&mut self.empty_rows) {
                records.push(self.header.record(&vec![""; self.header.names.len()], line));
            }
            self.header.row(&values, self.start, records);
        }
        // The parser lets a stray quote pair with one of a later row, and takes the rows between for text.
        if let Some(record) =
            records.open.as_mut().filter(|_| number > self.start && self.quotes % 2 == 1)
        {
            record.grid = Givens::Damaged(Cause::StrayQuote(number).on(self.start));
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), ReadError> {
        if !std::mem::take(&mut self.splitter.is_within_record) {
            return Ok(());
        }
        Err(Cause::OpenQuote.on(self.start))
    }
}

/// A row of dashes, or harmless prose between Markdown tables.
fn is_beside_markdown_rows(line: &str) -> bool {
    match classify(1, line, ReadOptions::default()) {
        Line::Comment | Line::Text(_, None) => !line.contains('|'),
        _ => line.contains('-') && line.chars().all(|c| "|:- ".contains(c)),
    }
}

impl Header {
    /// A row with nothing but clues in it belongs to the record above.
    fn row(&self, values: &[&str], line: usize, records: &mut Records) {
        let record = self.record(values, line);
        let clue = |value: &&str| {
            Note::new(line, value).filter(|it| it.mention != Mention::Iss && !may_be_grid(value))
        };
        if !record.has_grid()
            && !self.options.is_by_lines()
            && let Some(above) = &mut records.open
            && let Some(notes) =
                values.iter().filter(|it| !it.is_empty()).map(clue).collect::<Option<Vec<_>>>()
            && !notes.is_empty()
        {
            return above.add_below(notes);
        }
        records.push(record);
    }

    fn record(&self, values: &[&str], line: usize) -> Record {
        let mut fields = Vec::with_capacity(values.len());
        for (at, value) in values.iter().enumerate() {
            let name = self.names.get(at).map_or("a field with no header", |name| name);
            let role = self.roles.get(at).copied().unwrap_or(Role::Other);
            fields.push(Field { name, role, value: value.trim_matches(' ').into() });
        }
        let cells =
            self.cells.clone().map(|it| it.start.min(values.len())..it.end.min(values.len()));
        if let Some(cells) = &cells {
            let value = values[cells.clone()].join(",").into();
            fields.splice(cells.clone(), [Field { name: "cells", role: Role::Puzzle(0), value }]);
        }
        let (own, mut record) = fields::choose(&fields, line, self.options);
        if let Some(object) = own.map(|at| &*fields[at].value).filter(|it| it.starts_with("{\"")) {
            record =
                json::first_value(object).map_or(record, |it| json::record(it, line, self.options));
        }
        let states_rules = matches!(&record.grid, Givens::Read(puzzle) if puzzle.states_rules);
        let has_clues_beside = record.notes.is_empty() && !states_rules;
        let mut record = fields::with_others(record, own, &fields, self.options);
        if let Some(cause) = self.fault(values, &record) {
            record.spoil(cause.on(line));
        }
        if !self.options.forgetful {
            let columns = cells.or(own.map(|at| at..at + 1)).unwrap_or_default();
            let fields = values.iter().copied().map(String::from).collect();
            record.table_row =
                Some(TableRow::new(self.delimiter, fields, columns, has_clues_beside).into());
        }
        record
    }

    /// Why a row cannot be trusted to have its puzzle where the header says.
    fn fault(&self, values: &[&str], record: &Record) -> Option<Cause> {
        let is_ragged = values.len() != self.names.len();
        let Some(cells) = self.cells.clone() else {
            // Its solution may have slipped into the puzzle's place.
            return (is_ragged && record.is_full()).then_some(Cause::NoPuzzle);
        };
        if !self.names[cells].iter().filter_map(|name| place(name)).is_sorted() {
            return Some(Cause::Said("the columns of the cells are not in reading order"));
        }
        is_ragged.then_some(Cause::RowWidth { found: values.len(), needed: self.names.len() })
    }
}
