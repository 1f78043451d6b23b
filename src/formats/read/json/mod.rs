//! JSON: values one after another, as in JSON Lines, or a list of records of any length.
//!
//! `serde_json` says where each value ends. Only the commas of a long list are found here.

mod members;
mod value;

use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

pub use self::value::{is_list_of_records, is_tuple, record};
use super::decode::{Decoder, LONGEST_RECORD};
use super::error::Cause;
use super::options::ReadOptions;
use super::pasted::{Line, classify};
use super::record::{Note, Record};
use super::records::Records;

pub struct Json {
    options: ReadOptions,
    state: State,
    /// How much text must be ahead before an unfinished value is parsed again.
    awaited: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Before a value, which may run over lines unless the one above was a line by itself.
    Values {
        after_a_line: bool,
    },
    /// In a damaged value, which ends where a line starts with a bracket.
    Damage,
    /// In a list of records, before an item or after one.
    Item,
    Comma,
    /// After the list, where a comma shows that a stray bracket has closed it.
    Closed,
}

/// The value that a text starts with, or why it has none.
pub fn first_value(text: &str) -> serde_json::Result<&str> {
    Ok(<&RawValue>::deserialize(&mut Deserializer::from_str(text))?.get())
}

/// Whether the line that a value starts has nothing after it but another value or a comment.
fn is_all_of(line: &str, json: &str) -> bool {
    let rest = line.get(json.len()..).unwrap_or("").trim_start_matches([',', ']', ' ', '\t']);
    rest.is_empty()
        || rest.starts_with(['#', '/'])
        || (rest.starts_with(['{', '[']) && first_value(rest).is_ok())
}

/// The error without its place, which is within the value and not the input.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().into()
}

impl Json {
    pub fn values(options: ReadOptions) -> Json {
        Json { options, state: State::Values { after_a_line: false }, awaited: 0 }
    }

    /// For text that starts just after the bracket of a list.
    pub fn list(options: ReadOptions) -> Json {
        Json { state: State::Item, ..Json::values(options) }
    }

    /// Cuts as many records as the text so far has.
    pub fn cut(&mut self, decoder: &mut Decoder, records: &mut Records) {
        while decoder.ahead().len() >= self.awaited || decoder.has_ended() {
            self.awaited = 0;
            let has_gone_on = match self.state {
                State::Values { after_a_line } => self.value(after_a_line, decoder, records),
                State::Damage => self.damage(decoder),
                State::Item | State::Comma | State::Closed => self.item(decoder, records),
            };
            if !has_gone_on {
                return;
            }
        }
    }

    fn value(&mut self, after_a_line: bool, decoder: &mut Decoder, records: &mut Records) -> bool {
        let ahead = decoder.ahead();
        let ending = memchr::memchr2(b'\n', b'\r', ahead.as_bytes());
        let line = ahead[..ending.unwrap_or(ahead.len())].trim();
        if line.starts_with(',') {
            decoder.pass(ahead.find(',').map_or(0, |at| at + 1));
            return true;
        }
        let is_whole = ending.is_some() || decoder.has_ended();
        if !is_whole || !line.starts_with(['{', '[']) {
            return self.other_line(decoder, records);
        }
        let (number, indent) = (decoder.line(), ahead.len() - ahead.trim_start().len());
        if after_a_line && value::cut_object(line, number, self.options, records) {
            decoder.pass_lines(indent + line.len(), 0);
            return true;
        }
        let may_run_on = !self.options.is_by_lines() && (!after_a_line || line.len() == 1);
        match first_value(if may_run_on { &ahead[indent..] } else { line }) {
            Ok(json) if !is_all_of(line, json) => {
                let cause = Cause::Json("more follows the end of its value".into());
                records.push(Record::damaged(cause.on(number)));
                decoder.next_line();
            }
            Ok(json) => {
                value::cut(json, number, self.options, records);
                self.state = State::Values { after_a_line: json.len() <= line.len() };
                decoder.pass(indent + json.len());
            }
            Err(error) if may_run_on && self.awaits(&error, decoder) => return false,
            Err(error) => {
                let is_long = error.is_eof() && may_run_on && !decoder.has_ended();
                records.push(Record::damaged(
                    if is_long { Cause::LongRecord } else { Cause::Json(cause(&error)) }.on(number),
                ));
                self.state = if may_run_on { State::Damage } else { self.state };
                decoder.next_line();
            }
        }
        true
    }

    /// A line that is no value. If it is a clue, it belongs to the record above.
    fn other_line(&self, decoder: &mut Decoder, records: &mut Records) -> bool {
        let (number, line) = match decoder.next_line() {
            None => return false,
            Some(Ok(line)) => line,
            Some(Err(error)) => {
                records.push(Record::damaged(error));
                return true;
            }
        };
        if line.is_empty() {
            return true;
        }
        match (classify(number, line, self.options), &mut records.open) {
            (Line::Empty | Line::Comment, _) => {}
            (Line::Row(row), _) if row.is_rule() => {}
            (Line::Text(text, Some(mention)), Some(open)) if !self.options.is_by_lines() => {
                open.add_below(vec![Note::of(mention, number, text)]);
            }
            _ => {
                let cause =
                    "this line is not JSON like those above; other forms need a file of their own";
                records.push(Record::damaged(Cause::Said(cause).on(number)));
            }
        }
        true
    }

    fn damage(&mut self, decoder: &mut Decoder) -> bool {
        if decoder.ahead().starts_with(['{', '[']) {
            self.state = State::Values { after_a_line: false };
            return true;
        }
        decoder.next_line().is_some()
    }

    fn item(&mut self, decoder: &mut Decoder, records: &mut Records) -> bool {
        decoder.pass(decoder.ahead().len() - decoder.ahead().trim_start().len());
        let (ahead, line) = (decoder.ahead(), decoder.line());
        let broken = match (ahead.as_bytes().first(), self.state) {
            (None, _) if !decoder.has_ended() => return false,
            (Some(b','), State::Closed) => "a comma follows its end".into(),
            (_, State::Closed) => {
                self.state = State::Values { after_a_line: false };
                return true;
            }
            (None, _) => "it is never closed".into(),
            (Some(b']'), _) | (Some(b','), State::Comma) => {
                self.state = if ahead.starts_with(',') { State::Item } else { State::Closed };
                decoder.pass(1);
                return true;
            }
            (_, State::Comma) => "expected `,` or `]`".into(),
            _ => match first_value(ahead) {
                // More digits may follow a number.
                Ok(json) if json.len() == ahead.len() && !decoder.has_ended() => return false,
                Ok(json) => {
                    value::cut(json, line, self.options, records);
                    decoder.pass(json.len());
                    self.state = State::Comma;
                    return true;
                }
                Err(error) if self.awaits(&error, decoder) => return false,
                Err(error) if error.is_eof() && !decoder.has_ended() => {
                    "a record is longer than 16 MiB".into()
                }
                Err(error) => cause(&error),
            },
        };
        records.push(Record::damaged(Cause::JsonList(broken).on(line)));
        decoder.stop();
        self.state = State::Damage;
        false
    }

    /// Whether more text may yet finish the value. A long one is parsed again only once it has doubled.
    fn awaits(&mut self, error: &serde_json::Error, decoder: &Decoder) -> bool {
        let ahead = decoder.ahead();
        // A number that is cut after its sign or its point is reported as invalid.
        let is_cut = error.is_eof()
            || (ahead.ends_with(['-', '.', 'e', 'E', '+']) && cause(error) == "invalid number");
        let awaits = is_cut && !decoder.has_ended() && ahead.len() <= LONGEST_RECORD;
        if awaits && ahead.len() > 1 << 16 {
            self.awaited = (2 * ahead.len()).min(LONGEST_RECORD + 1);
        }
        awaits
    }
}
