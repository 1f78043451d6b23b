//! Tables as RFC 4180 has them, with commas, semicolons, tabs or bars. The header says which field is
//! the puzzle, and every record gets one answer.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use itertools::Itertools;

use super::value::{Found, Values, has_blanks};
use crate::Puzzle;
use crate::puzzle::Source;
use crate::read::entries::Entries;
use crate::read::error::{Cause, Lines};
use crate::read::names::{is_solution, puzzle_rank};
use crate::read::span::{Span, Text, offset_in};

/// The most lines that a quoted field may run over.
const MOST_LINES: usize = 500;

const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct Table {
    splitter: Splitter,
    width: usize,
    /// The columns that may hold the puzzle, the likeliest first. One, once a record has shown which.
    columns: Vec<usize>,
    /// The header, until a record has shown that it is one.
    header: Option<String>,
    is_named: bool,
    state: State,
    /// Rows with no field filled. A spreadsheet leaves them at its end, so they are records only if
    /// one follows.
    empty_rows: Option<Lines>,
}

#[derive(Clone, Copy)]
enum State {
    Between,
    /// A quoted field of this record goes on in the next line.
    Quoted(Span),
    /// This line is no record. It is a damaged one if the table goes on after it.
    Stray(Span),
    /// After an empty line, only a record goes on with the table.
    Gap,
}

/// What became of a line.
pub enum Taken {
    Yes,
    /// The table has ended, and the reading goes on from here.
    Ended(Span),
}

impl Table {
    /// The table that a line of words may be the header of.
    pub fn under(line: &str) -> Option<Table> {
        let used = DELIMITERS
            .into_iter()
            .max_by_key(|&it| (line.bytes().filter(|&byte| byte == it).count(), it == b','))?;
        let mut splitter = Splitter::new(used);
        splitter.split(line);
        let names =
            splitter.fields.iter().map(|field| unquoted(&line[field.clone()])).collect_vec();
        let is_named = names.iter().any(|name| puzzle_rank(name).is_some());
        let is_header = match names[..] {
            // A title has a capital.
            [only] => is_named && !only.starts_with(char::is_uppercase),
            _ if !is_named && line.contains(['{', '}']) => false,
            _ => used == b'|' || names[1..].iter().rev().skip(1).all(|name| !name.is_empty()),
        };
        let columns = names.iter().positions(|name| !is_solution(name));
        let columns =
            columns.sorted_by_key(|&at| puzzle_rank(names[at]).unwrap_or(usize::MAX)).collect_vec();
        let (width, header) = (names.len(), Some(line.into()));
        (is_header && !columns.is_empty()).then_some(Table {
            splitter,
            width,
            columns,
            header,
            is_named,
            state: State::Between,
            empty_rows: None,
        })
    }

    /// Whether a line names a puzzle among its fields.
    pub(crate) fn is_named(line: &str) -> bool {
        Table::under(line).is_some_and(|table| table.is_named)
    }

    /// The table, with no header, whose first record holds `puzzle` and goes on in a quoted field.
    pub(crate) fn from_record(line: &str, puzzle: &Range<usize>) -> Option<Table> {
        memchr::memchr(b'"', line.as_bytes())
            .filter(|_| line.bytes().filter(|&it| it == b'"').count() % 2 == 1)?;
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let is_open = !splitter.split(line);
            let column = splitter.fields.iter().position(|it| it.contains(&puzzle.start))?;
            let width = splitter.fields.len();
            (is_open && column + 1 < width).then(|| Table {
                splitter,
                width,
                columns: vec![column],
                header: None,
                is_named: true,
                state: State::Between,
                empty_rows: None,
            })
        })
    }

    /// The earliest offset whose text is still needed.
    pub(crate) fn oldest(&self) -> Option<usize> {
        match self.state {
            State::Quoted(span) | State::Stray(span) => Some(span.start),
            State::Between | State::Gap => None,
        }
    }

    pub fn take(
        &mut self,
        text: &Text,
        line: Span,
        values: &Values,
        entries: &mut Entries,
    ) -> Taken {
        let content = text.of(line);
        let state = std::mem::replace(&mut self.state, State::Between);
        if let State::Quoted(record) = state {
            // A line that is a good record by itself shows that the quote was a stray.
            self.splitter.split(content);
            if self.puzzle(text, line, values).is_none() && line.line - record.line < MOST_LINES {
                return self.record(text, record.through(line), State::Between, values, entries);
            }
            if line.line - record.line > 2 {
                return Taken::Ended(self.unclosed(text, record, values, entries).unwrap_or(line));
            }
            self.answer(text, record, values, entries);
        }
        let is_fence = content.starts_with("```");
        match state {
            State::Stray(stray) if is_fence || content.trim().is_empty() => {
                self.end_with(stray, text, values, entries, line)
            }
            State::Between if self.is_empty_row(content) => {
                let first = self.empty_rows.map_or(line.line, |it| it.0);
                self.empty_rows = Some(Lines(first, line.line));
                Taken::Yes
            }
            _ if is_fence || content.trim_matches(' ').is_empty() => {
                (self.state, self.empty_rows) = (State::Gap, None);
                Taken::Yes
            }
            _ if self.is_no_record(content) => {
                self.state = if matches!(state, State::Quoted(_)) { State::Between } else { state };
                Taken::Yes
            }
            _ => {
                for line in self.empty_rows.take().into_iter().flat_map(|it| it.0..=it.1) {
                    entries.push(Err(Cause::NoPuzzle.on(Span { line, ..Span::default() })));
                }
                self.record(text, line, state, values, entries)
            }
        }
    }

    fn is_empty_row(&self, line: &str) -> bool {
        self.header.is_none()
            && !line.is_empty()
            && line.bytes().all(|it| it == self.splitter.delimiter)
    }

    /// At the end of the input. What is left to read in another way, if anything.
    pub fn end(&mut self, text: &Text, values: &Values, entries: &mut Entries) -> Option<Span> {
        match self.state {
            State::Stray(line) if self.header.is_some() => return Some(line),
            State::Quoted(record) => return self.unclosed(text, record, values, entries),
            State::Stray(record) => self.answer(text, record, values, entries),
            State::Between | State::Gap => {}
        }
        None
    }

    /// Answers the first line of a record whose quote was never closed. Gives its second, if any.
    fn unclosed(
        &mut self,
        text: &Text,
        record: Span,
        values: &Values,
        entries: &mut Entries,
    ) -> Option<Span> {
        let whole = text.of(record);
        let (first, rest) = whole.split_at(whole.find(['\n', '\r']).unwrap_or(whole.len()));
        if self.is_named {
            self.answer(text, text.part(record, first), values, entries);
        }
        let rest = rest.trim_start_matches(['\n', '\r']);
        let holds_cells =
            rest.bytes().filter(|it| it.is_ascii_digit() || *it == b'.').count() >= 16;
        if self.is_named { holds_cells.then(|| text.part(record, rest)) } else { Some(record) }
    }

    fn end_with(
        &mut self,
        stray: Span,
        text: &Text,
        values: &Values,
        entries: &mut Entries,
        gap: Span,
    ) -> Taken {
        // A title may follow a table, but has no delimiter in it.
        if self.header.is_some() || !text.of(stray).contains(char::from(self.splitter.delimiter)) {
            return Taken::Ended(stray);
        }
        self.answer(text, stray, values, entries);
        Taken::Ended(gap)
    }

    /// `#` starts a comment, unless it starts an id such as `#12`. Nor is the tail of a note a record,
    /// where a stray quote has cut it off.
    fn is_no_record(&self, line: &str) -> bool {
        let is_tail = line.find('"') == Some(line.len() - 1)
            && !line
                .contains(|c: char| c.is_ascii_digit() || c == char::from(self.splitter.delimiter));
        is_tail
            || line.starts_with('#')
                && (self.columns[0] == 0 || !line[1..].starts_with(|c: char| c.is_ascii_digit()))
    }

    fn record(
        &mut self,
        text: &Text,
        record: Span,
        before: State,
        values: &Values,
        entries: &mut Entries,
    ) -> Taken {
        let content = text.of(record);
        if !self.splitter.split(content)
            && (self.is_named || self.splitter.fields.len() == self.width)
        {
            if let State::Stray(stray) = before {
                self.answer(text, stray, values, entries);
            }
            self.state = State::Quoted(record);
            return Taken::Yes;
        }
        let is_even = self.splitter.fields.len() == self.width;
        let is_usual = is_even && self.header.is_none() && !matches!(before, State::Stray(_));
        if is_usual
            && values.packed(self.splitter.field(content, self.columns[0]), record.line, entries)
        {
            return Taken::Yes;
        }
        let found = self.puzzle(text, record, values);
        let names = || (0..self.splitter.fields.len()).map(|at| self.splitter.field(content, at));
        let is_worded =
            |name: &str| name.contains(char::is_alphabetic) && !name.contains(char::is_numeric);
        if found.is_none()
            && (!self.is_named && names().count() > 1 && names().all(is_worded)
                || names().any(|it| puzzle_rank(it).is_some())
                || self.width == 1 && is_solution(content))
        {
            return Taken::Ended(if let State::Stray(stray) = before { stray } else { record });
        }
        let is_record = found.is_some()
            || is_even && self.is_named && self.width > 1 && !matches!(before, State::Gap);
        match before {
            State::Stray(stray) if !is_record => return Taken::Ended(stray),
            State::Gap if !is_record => return Taken::Ended(record),
            _ if !is_record && !self.is_named && self.width >= 16 => {
                // A column for each cell is for the lenient reader.
                entries.push_heading(self.header.take().filter(|_| is_even && self.width >= 16));
                return Taken::Ended(record);
            }
            _ if !is_record => self.state = State::Stray(record),
            _ => {
                entries.push_heading(self.header.take());
                if let Some((column, _)) = &found {
                    (self.columns, self.is_named) = (vec![*column], true);
                }
                if let State::Stray(stray) = before {
                    self.answer(text, stray, values, entries);
                }
                match found {
                    Some((_, puzzle)) => entries.push(Ok(puzzle)),
                    None => self.answer(text, record, values, entries),
                }
            }
        }
        Taken::Yes
    }

    /// The column and the puzzle of the record that was last split, if it has one. In a ragged record
    /// the solution may have slipped into the puzzle's place.
    fn puzzle(&self, text: &Text, record: Span, values: &Values) -> Option<(usize, Puzzle)> {
        let is_even = self.splitter.fields.len() == self.width;
        let columns =
            if is_even { &self.columns[..] } else { &self.columns[..usize::from(self.is_named)] };
        columns.iter().enumerate().find_map(|(rank, &column)| {
            let found = self.field(text, record, column, values, 16)?;
            let is_trusted = is_even && rank == 0 && self.is_named;
            Some((column, (is_trusted || has_blanks(&found)).then_some(found)?.ok()?))
        })
    }

    /// What a field holds, unless it is missing or shorter than `least`.
    fn field(
        &self,
        text: &Text,
        record: Span,
        column: usize,
        values: &Values,
        least: usize,
    ) -> Option<Found> {
        let content = text.of(record);
        let field = self.splitter.fields.get(column).map(|it| unquoted(&content[it.clone()]))?;
        (field.len() >= least).then(|| {
            let found = values.one(field, text.part(record, field));
            found.map(|puzzle| embedded(puzzle, content, field, record.line))
        })
    }

    /// Gives a record its one answer, whatever is wrong with it.
    fn answer(&mut self, text: &Text, record: Span, values: &Values, entries: &mut Entries) {
        self.splitter.split(text.of(record));
        let is_even = self.splitter.fields.len() == self.width;
        let alone =
            || Some(values.one(text.of(record), record)).filter(|it| !is_even && has_blanks(it));
        let own = self.field(text, record, self.columns[0], values, 1);
        entries.push(match own {
            Some(found) if has_blanks(&found) || is_even && found.is_ok() => found,
            Some(Err(error)) => alone().unwrap_or(Err(error)),
            _ => alone().unwrap_or(Err(Cause::NoPuzzle.on(record))),
        });
    }
}

/// The puzzle of a field, with its whole record as the text to write it back in.
fn embedded(puzzle: Puzzle, record: &str, field: &str, line: usize) -> Puzzle {
    let Source::Text(own, spots) = &puzzle.source else { return Puzzle { line, ..puzzle } };
    // Its clues would be written both in the record and under it.
    if puzzle.states_rules {
        return Puzzle { line, source: Source::Line, ..puzzle };
    }
    let start = offset_in(record, field) + field.find(&**own).unwrap_or(0);
    let spots = spots.iter().map(|spot| start + spot.start..start + spot.end).collect();
    Puzzle { line, source: Source::Text(record.into(), spots), ..puzzle }
}

fn unquoted(field: &str) -> &str {
    let field = field.trim_matches(' ');
    field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(field)
}

struct Splitter {
    delimiter: u8,
    /// Made when the first quote is met, since that takes longer than reading a puzzle.
    grammar: Option<Box<csv_core::Reader>>,
    /// Where each field of the last record is, quotes and all.
    fields: Vec<Range<usize>>,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        Splitter { delimiter, grammar: None, fields: vec![] }
    }

    fn field<'a>(&self, record: &'a str, column: usize) -> &'a str {
        unquoted(&record[self.fields[column].clone()])
    }

    /// False if the record ends inside a quoted field.
    fn split(&mut self, record: &str) -> bool {
        let (bytes, mut start) = (record.as_bytes(), 0);
        self.fields.clear();
        let mut end_field =
            |end: usize| self.fields.push(std::mem::replace(&mut start, end + 1)..end);
        if memchr::memchr(b'"', bytes).is_none() {
            memchr::memchr_iter(self.delimiter, bytes).chain([bytes.len()]).for_each(end_field);
            return true;
        }
        let grammar = self.grammar.get_or_insert_with(|| {
            Box::new(ReaderBuilder::new().delimiter(self.delimiter).build())
        });
        grammar.reset();
        let (mut read, scratch) = (0, &mut [0; 256]);
        while read < bytes.len() {
            let (result, taken, _) = grammar.read_field(&bytes[read..], scratch);
            read += taken;
            if let ReadFieldResult::Field { .. } = result {
                end_field(read - 1);
            }
        }
        end_field(bytes.len());
        matches!(grammar.read_field(&[self.delimiter], scratch).0, ReadFieldResult::Field { .. })
    }
}
