//! Choosing the format of an input, by its first line of cells and the lines above that.

use itertools::Itertools;

use super::decode::{offset_in, split_lines};
use super::error::Cause;
use super::fields::TYPES;
use super::grid::row::Kind;
use super::grid::words::WIDEST_ROW;
use super::json::{Json, first_value, is_list_of_records, is_tuple};
use super::names::{Role, cell_columns, is_puzzle, role};
use super::options::ReadOptions;
use super::pasted::{Cutter, Line, classify};
use super::table::{Splitter, Table};

/// How much of an input is looked at, in bytes and in lines of words.
pub const HEAD: usize = 1 << 16;
const MOST_TITLES: usize = 64;

pub enum Format {
    Pasted(Cutter),
    Table(Table),
    Json(Json),
    /// Nothing of it can be read.
    Refused(Cause),
}

/// A format, and how much of the head is not its to read: the titles, and then a header or a bracket.
pub struct Detected<'a> {
    pub format: Format,
    pub titles: &'a str,
    pub opening: &'a str,
}

/// The head so far does not show the format.
pub struct TooShort;

/// `is_all` says that no more of the input will be looked at.
pub fn detect(head: &str, is_all: bool, options: ReadOptions) -> Result<Detected<'_>, TooShort> {
    let whole = |format| Detected { format, titles: "", opening: "" };
    let (mut texts, mut first) = (Vec::new(), None);
    for line in split_lines(head).take_while(|line| is_all || line.ends_with(['\n', '\r'])) {
        let (titles, rest) = head.split_at(offset_in(head, line));
        if texts.is_empty()
            && let Some(cause) = refusal(line, rest, is_all)?
        {
            return Ok(whole(Format::Refused(cause)));
        }
        if let Some((json, opening)) = json(rest, is_all, options)? {
            return Ok(Detected { format: Format::Json(json), titles, opening });
        }
        let text = line.trim_end_matches(['\n', '\r']);
        match classify(1, text, options) {
            Line::Empty => {}
            Line::Comment if !may_be_header(text) => {}
            Line::Row(row) if row.is_rule() || row.kind == Kind::Bare => {}
            Line::Comment | Line::Text(..) if texts.len() < MOST_TITLES => texts.push(line),
            _ => first = Some(text),
        }
        // Where each line is to be answered at once, only the first can be a header.
        if first.is_some() || (options.is_by_lines() && !texts.is_empty()) {
            break;
        }
    }
    if first.is_none() && !is_all && (!options.is_by_lines() || texts.is_empty()) {
        return Err(TooShort);
    }
    if let Some((titles, opening, names)) = markdown_header(head, &texts) {
        let format = Format::Table(Table::new(b'|', names, options));
        return Ok(Detected { format, titles, opening });
    }
    let Some((line, delimiter, names)) = header(&texts, first, options) else {
        return Ok(whole(Format::Pasted(Cutter::new(options))));
    };
    let format = Format::Table(Table::new(delimiter, names, options));
    Ok(Detected { format, titles: &head[..offset_in(head, line)], opening: line })
}

/// A header may start with `#`. It is taken for a comment unless that would lose a rule or a record.
fn may_be_header(comment: &str) -> bool {
    let names = || comment.split([',', ';', '\t']);
    comment.starts_with("#,")
        || (names().any(is_puzzle) && (names().any(holds_rules) || comment.starts_with("#id")))
}

fn holds_rules(name: &str) -> bool {
    matches!(role(name), Role::Rule | Role::Clues | Role::Ruleset)
}

/// The titles, the header with its row of dashes, and the names of a Markdown table that has a column
/// of rules. Any other is pasted text, so that other forms may follow it.
fn markdown_header<'a>(head: &'a str, texts: &[&str]) -> Option<(&'a str, &'a str, Vec<String>)> {
    let (titles, rest) = head.split_at(offset_in(head, texts.last()?));
    let (header, dashes) = split_lines(rest).next_tuple()?;
    let names = header.trim_end().split('|').map(|name| name.trim_matches([' ', '*', '`']));
    let is_one = dashes.contains('|')
        && dashes.trim_matches(|c: char| c.is_whitespace() || "|:-".contains(c)).is_empty()
        && names.clone().any(is_puzzle)
        && names.clone().any(|name| holds_rules(name) || TYPES.contains(&&*name.to_lowercase()));
    is_one
        .then(|| (titles, &rest[..header.len() + dashes.len()], names.map(String::from).collect()))
}

fn has_run_of_cells(text: &str, length: usize) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').any(|run| run.len() >= length)
}

/// Why an input that starts with this line cannot be read.
fn refusal(line: &str, head: &str, is_all: bool) -> Result<Option<Cause>, TooShort> {
    const NOT_TEXT: &str = "this is not text in UTF-8, or in UTF-16 with a byte-order mark";
    const XML: &str = "a game saved as XML is not read, unless its cells are one string of digits";
    let is_xml = line.starts_with("<?xml") || line.starts_with("<!DOCTYPE ksudoku");
    if line.contains('\0') {
        Ok(Some(Cause::Said(NOT_TEXT)))
    } else if !is_xml || has_run_of_cells(head, 16) {
        Ok(None)
    } else if is_all {
        Ok(Some(Cause::Said(XML)))
    } else {
        Err(TooShort)
    }
}

/// The reader for JSON that starts here, and the bracket that opens it if it is a long list. One grid
/// in brackets is pasted text, like its kin in other languages.
fn json(head: &str, is_all: bool, options: ReadOptions) -> Result<Option<(Json, &str)>, TooShort> {
    let text = head.trim_start_matches([' ', '\t']);
    let Some(inside) = text.strip_prefix(['{', '[']).map(str::trim_start) else { return Ok(None) };
    let values = (Json::values(options), "");
    if !is_all && !inside.contains(['\n', '\r']) {
        return Err(TooShort);
    }
    let first_line = split_lines(inside).next().unwrap_or("");
    if text.starts_with('{') {
        // In C, a list of strings starts so too.
        let inside = inside.trim_start_matches('{');
        let after_string =
            inside.strip_prefix('"').map(|it| it.split_once('"').map_or("", |it| it.1));
        let has_a_key =
            after_string.is_some_and(|it| !it.starts_with(',')) || first_line.contains("\":");
        return Ok(has_a_key.then_some(values));
    }
    let is_one_a_line = split_lines(text).next().is_some_and(|line| line.trim() == "[");
    let list = (Json::list(options), &head[..=offset_in(head, text)]);
    match first_value(text) {
        Ok(whole) if is_list_of_records(whole) && !is_tuple(whole) => Ok(Some(list)),
        Ok(whole) => Ok((is_list_of_records(whole) || is_one_a_line).then_some(values)),
        Err(error) if error.is_eof() && !is_all => Err(TooShort),
        Err(_) => {
            let inside = inside.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            let is_object =
                inside.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
            let is_record = |item| is_list_of_records(&format!("[{item}]"));
            let is_string = inside.starts_with('"') && has_run_of_cells(first_line, WIDEST_ROW + 1);
            Ok((is_object || is_string || first_value(inside).is_ok_and(is_record)).then_some(list))
        }
    }
}

/// The line that is the header of a table with this first record, and its delimiter and its names.
/// It names the puzzle or its cells, or else has as many fields as the record.
fn header<'a>(
    texts: &[&'a str],
    first: Option<&str>,
    options: ReadOptions,
) -> Option<(&'a str, u8, Vec<String>)> {
    let split = |line: &str, delimiter| {
        let mut splitter = Splitter::new(delimiter);
        let fields = splitter.line(line.trim_end_matches(['\n', '\r']))?;
        Some(fields.into_iter().map(String::from).collect::<Vec<_>>())
    };
    let is_whole = first.is_none_or(|line| matches!(classify(1, line, options), Line::Whole(_)));
    let mut unnamed = None;
    for &line in texts {
        let uses = |it: &u8| (line.bytes().filter(|byte| byte == it).count(), *it == b',');
        let delimiter = b",;\t".iter().copied().max_by_key(uses)?;
        let Some(names) = split(line, delimiter) else { continue };
        let is_named = names.iter().any(|name| is_puzzle(name)) || cell_columns(&names).is_some();
        // A record with an open quote has more fields to come.
        let record = first.and_then(|line| split(line, delimiter));
        let start = first.and_then(|line| split(&format!("{line}\""), delimiter));
        let is_filled = names.iter().skip(1).rev().skip(1).all(|name| !name.is_empty());
        let fits = match (&names[..], &record) {
            // A title has a capital.
            ([only], _) => is_whole && !only.starts_with(char::is_uppercase),
            (_, Some(it)) if it.len() == 1 => !is_whole && is_filled && !line.contains(' '),
            (_, Some(it)) => is_whole || (it.len() == names.len() && is_filled),
            (_, None) => true,
        };
        if is_named && fits {
            return Some((line, delimiter, names));
        }
        let is_alike =
            |it: Vec<String>| it.len() == names.len() && it.iter().any(|it| it.len() >= 16);
        if is_whole && is_filled && names.len() > 1 && record.or(start).is_some_and(is_alike) {
            unnamed = Some((line, delimiter, names));
        }
    }
    unnamed
}
