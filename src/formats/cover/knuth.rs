//! Knuth's DLX format: a line of items, then an option a line, with colours and multiplicities.
//!
//! It is read as bytes. His colours are single bytes, and his generators use those above 127.

use std::fmt;

use itertools::Itertools;
use pearl_solvers::cover::Problem;
use pearl_solvers::cover::models::TooLarge;
use pearl_solvers::cover::table::{Bounds, Entry, MOST_ITEMS, OptionTable};
use pearl_solvers::lists::Lists;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bytes::{plainly_spaced, spelled, split_once, words};
use super::{Cause, Fault, Lines, Numbered, Options, quoted};

pub struct Dlx {
    pub problem: Problem<OptionLine>,
    /// The lines of the options that hold no primary item.
    pub dropped: Vec<usize>,
}

/// An option as it was written. It prints with single spaces, and with odd bytes spelled out.
pub struct OptionLine(Vec<u8>);

impl fmt::Display for OptionLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        words(&self.0).map(spelled).format(" ").fmt(f)
    }
}

pub fn read(mut lines: Lines<Vec<u8>>) -> Result<Dlx, Fault> {
    // Where the names are not UTF-8, two bytes of one may spell a Unicode space by chance.
    let spaced = |text: Vec<u8>, is_utf8: bool| {
        Some(if is_utf8 { plainly_spaced(text) } else { text }).filter(|text| !is_ignored(text))
    };
    let first = lines.find_map(|(line, text)| {
        let is_utf8 = str::from_utf8(&text).is_ok();
        Some((line, spaced(text, is_utf8)?, is_utf8))
    });
    let (line, header, is_utf8) = first.ok_or(Cause::Empty("items").on(1))?;
    let options = lines.filter_map(|(line, text)| Some((line, spaced(text, is_utf8)?)));
    problem(line, &header, options).map_err(|fault| match fault.cause {
        Cause::Unknown(_) | Cause::Twice(_) if may_be_counts(&header) => {
            Cause::Counts { cause: Box::new(fault.cause), line }.on(fault.line)
        }
        _ => fault,
    })
}

/// A blank line, or a comment.
fn is_ignored(text: &[u8]) -> bool {
    words(text).next().is_none_or(|word| word.starts_with(b"|"))
}

/// Other programs start with the numbers of items and options, but numbers are good names too.
fn may_be_counts(header: &[u8]) -> bool {
    words(header).count() <= 4 && words(header).flatten().all(u8::is_ascii_digit)
}

fn problem(
    line: usize,
    header: &[u8],
    options: impl Iterator<Item = Numbered<Vec<u8>>>,
) -> Result<Dlx, Fault> {
    let (names, table) = items(header).map_err(|cause| cause.on(line))?;
    let mut reading =
        Reading { names, colours: FxHashMap::default(), options: Options::new(table) };
    let (mut texts, mut dropped, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for (line, text) in options {
        for word in words(&text) {
            entries.push(reading.entry(word, line).map_err(|cause| cause.on(line))?);
        }
        if !entries.iter().any(|&entry| reading.options.table.is_primary(entry)) {
            dropped.push(line);
        }
        reading.options.push(entries.drain(..)).map_err(|cause| cause.on(line))?;
        texts.push(OptionLine(text));
    }
    Ok(Dlx { problem: Problem::new(reading.options.table, texts), dropped })
}

type Names<'a> = FxHashMap<&'a [u8], usize>;

fn items(header: &[u8]) -> Result<(Names<'_>, OptionTable), Cause> {
    let count = words(header).filter(|&word| word != b"|").count();
    if count > MOST_ITEMS {
        return Err(TooLarge.into());
    }
    let mut names = Names::with_capacity_and_hasher(count, FxBuildHasher);
    let (mut bounds, mut primary) = (Vec::new(), true);
    for word in words(header) {
        // The bar before the secondary items needs no space after it.
        let word = match word.strip_prefix(b"|") {
            Some(rest) if std::mem::take(&mut primary) => rest,
            _ => word,
        };
        if word.is_empty() {
            continue;
        }
        let item = item(word).filter(|(name, _)| primary || *name == word);
        let (name, own_bounds) = item.ok_or_else(|| Cause::Item(quoted(word)))?;
        if names.insert(name, names.len()).is_some() {
            return Err(Cause::Twice(quoted(name)));
        }
        bounds.extend(primary.then_some(own_bounds));
    }
    let table = OptionTable { bounds, items: names.len(), options: Lists::new() };
    Ok((names, table))
}

/// `name`, `k|name`, `a:b|name`, or `:b|name` for `0:b|name`.
fn item(word: &[u8]) -> Option<(&[u8], Bounds)> {
    let (times, name) = split_once(word, b'|').unwrap_or((b"1", word));
    let times = str::from_utf8(times).ok()?;
    let (least, most) = times.split_once(':').unwrap_or((times, times));
    let least = if least.is_empty() { 0 } else { least.parse().ok()? };
    let bounds = Bounds { least, most: most.parse().ok()? };
    (bounds.least <= bounds.most && is_name(name)).then_some((name, bounds))
}

fn is_name(word: &[u8]) -> bool {
    !word.is_empty() && !word.iter().any(|byte| b":|".contains(byte))
}

/// Any one byte, as for Knuth, or any name.
fn is_colour(word: &[u8]) -> bool {
    word.len() == 1 || is_name(word)
}

struct Reading<'a> {
    names: Names<'a>,
    colours: FxHashMap<Vec<u8>, u32>,
    options: Options,
}

impl Reading<'_> {
    fn entry(&mut self, word: &[u8], line: usize) -> Result<Entry, Cause> {
        let (name, colour) =
            split_once(word, b':').map_or((word, None), |(name, colour)| (name, Some(colour)));
        let &item = self.names.get(name).ok_or_else(|| Cause::Unknown(quoted(name)))?;
        let (entry, fresh) = (Entry::plain(item), self.colours.len() as u32 + 1);
        match colour {
            _ if self.options.is_repeat(item, line) => Err(Cause::Twice(quoted(name))),
            None => Ok(entry),
            Some(_) if self.options.table.is_primary(entry) => {
                Err(Cause::PrimaryColour(quoted(name)))
            }
            Some(colour) if !is_colour(colour) => Err(Cause::Colour(quoted(word))),
            Some(colour) => {
                let known = self.colours.get(colour).copied();
                let colour =
                    known.unwrap_or_else(|| *self.colours.entry(colour.into()).or_insert(fresh));
                Ok(Entry { colour, ..entry })
            }
        }
    }
}
