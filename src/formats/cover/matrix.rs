//! A matrix of 0s and 1s, dense or sparse, whose secondary columns come first.
//!
//! A dense one may come without its line of counts, as a spreadsheet or numpy writes it.

use itertools::Itertools;
use pearl_solvers::cover::Problem;
use pearl_solvers::cover::models::TooLarge;
use pearl_solvers::cover::table::{Bounds, Entry, MOST_ITEMS, OptionTable};
use pearl_solvers::lists::Lists;

use super::{Cause, Fault, Lines, Options, quoted};

#[derive(Clone, Copy, PartialEq)]
pub enum Density {
    /// A row is a 0 or a 1 for each column.
    Dense,
    /// A row is the numbers of its columns.
    Sparse,
}

/// Each row is an option, in order.
pub struct BitMatrix {
    pub problem: Problem<()>,
    density: Density,
}

pub fn read(lines: Lines, density: Density) -> Result<BitMatrix, Fault> {
    let mut lines = lines.filter(|(_, text)| !is_ignored(text)).peekable();
    let (line, first) = lines.next().ok_or(Cause::Empty("number of columns").on(1))?;
    let second = lines.peek().map(|(_, text)| text.as_str());
    let start = start(&first, second, density).map_err(|cause| cause.on(line))?;
    let (table, first_row) = match start {
        Start::Counts { columns, secondary } => (table(columns, secondary), None),
        Start::Row { columns } => (table(columns, 0), Some((line, first))),
    };
    // With no count to check a row against, an empty field between tabs would go unnoticed.
    let separators: &[char] = if first_row.is_some() { &[',', ';', '\t'] } else { &[',', ';'] };
    let mut options = Options::new(table.map_err(|cause| cause.on(line))?);
    for (line, text) in first_row.into_iter().chain(lines) {
        let fields = fields(&text, separators);
        add_row(&mut options, line, &fields, density).map_err(|cause| cause.on(line))?;
    }
    let rows = vec![(); options.table.options.len()];
    Ok(BitMatrix { problem: Problem::new(options.table, rows), density })
}

/// What the first line is.
enum Start {
    Counts { columns: usize, secondary: usize },
    Row { columns: usize },
}

/// `1 0` and `101` could be either. They are rows if the next line is like them, for then it is no
/// row of 1 column, or of 101.
fn start(first: &str, second: Option<&str>, density: Density) -> Result<Start, Cause> {
    let outline = |text| {
        let fields = fields(text, &[',', ';']);
        bits(&fields).map(|bits| (fields.len(), bits.len()))
    };
    let counts: Result<Vec<usize>, Cause> = first.split_whitespace().map(number).take(3).collect();
    let could_be_counts = counts.as_ref().is_ok_and(|counts| counts.len() <= 2);
    let is_like_next = || second.is_some_and(|second| outline(second) == outline(first));
    match (outline(first), counts.as_deref()) {
        (Ok((_, columns @ 2..)), _)
            if density == Density::Dense && (!could_be_counts || is_like_next()) =>
        {
            Ok(Start::Row { columns })
        }
        (_, Ok(&[columns])) => Ok(Start::Counts { columns, secondary: 0 }),
        (_, Ok(&[columns, secondary])) => Ok(Start::Counts { columns, secondary }),
        (Err(cause @ (Cause::EmptyField | Cause::NotANumber(_) | Cause::TooLarge(_))), _) => {
            Err(cause)
        }
        _ => Err(Cause::Header),
    }
}

/// A line without the brackets of a list, and without a comma at its end.
fn bare(text: &str) -> &str {
    let text = text.trim_end_matches(' ');
    let text = text.strip_suffix([',', ';']).unwrap_or(text);
    text.trim_matches([' ', '[', ']', '{', '}', '(', ')'])
}

fn is_ignored(text: &str) -> bool {
    bare(text).trim().is_empty()
}

/// Split at the first of `separators` that occurs, or else at white space.
fn fields<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let inside = bare(text.trim());
    match separators.iter().find(|&&separator| inside.contains(separator)) {
        Some('\t') => bare(text).split('\t').map(str::trim).collect(),
        Some(&separator) => inside.split(separator).map(str::trim).collect(),
        None => inside.split_whitespace().collect(),
    }
}

fn number(word: &str) -> Result<usize, Cause> {
    match word.bytes().all(|byte| byte.is_ascii_digit()) {
        _ if word.is_empty() => Err(Cause::EmptyField),
        true => word.parse().map_err(|_| TooLarge.into()),
        false => Err(Cause::NotANumber(quoted(word))),
    }
}

/// A dense row, whose digits may be run together.
fn bits(fields: &[&str]) -> Result<Vec<bool>, Cause> {
    match fields {
        [run] if !run.is_empty() && run.chars().all(|c| matches!(c, '0' | '1')) => {
            Ok(run.chars().map(|c| c == '1').collect())
        }
        _ => fields.iter().map(|field| bit(field.trim_matches('"'))).collect(),
    }
}

fn bit(field: &str) -> Result<bool, Cause> {
    match field {
        "0" | "False" | "false" | "FALSE" => Ok(false),
        "1" | "True" | "true" | "TRUE" => Ok(true),
        _ if field.contains('.') && field.parse() == Ok(0.0) => Ok(false),
        _ if field.contains('.') && field.parse() == Ok(1.0) => Ok(true),
        _ => match number(field)? {
            value @ 2.. => Err(Cause::NotABit(value)),
            value => Ok(value == 1),
        },
    }
}

fn table(columns: usize, secondary: usize) -> Result<OptionTable, Cause> {
    if columns > MOST_ITEMS {
        return Err(TooLarge.into());
    }
    let primary =
        columns.checked_sub(secondary).ok_or(Cause::Secondaries { secondary, columns })?;
    Ok(OptionTable { bounds: vec![Bounds::ONCE; primary], items: columns, options: Lists::new() })
}

fn add_row(
    options: &mut Options,
    line: usize,
    fields: &[&str],
    density: Density,
) -> Result<(), Cause> {
    let (columns, primaries) = (options.table.items, options.table.primaries());
    let chosen: Vec<usize> = match density {
        Density::Sparse => fields.iter().copied().map(number).try_collect()?,
        Density::Dense => match bits(fields)? {
            bits if bits.len() == columns => bits.into_iter().positions(|bit| bit).collect(),
            bits => return Err(Cause::Width { found: bits.len(), needed: columns }),
        },
    };
    let entry = |column: usize| match column {
        _ if column >= columns => Err(Cause::NoSuchColumn { column, columns }),
        _ if options.is_repeat(column, line) => Err(Cause::Twice(quoted(column.to_string()))),
        // A table numbers its primary items first, so the columns are turned round.
        _ => Ok(Entry::plain((column + primaries) % columns)),
    };
    let entries: Vec<_> = chosen.into_iter().map(entry).try_collect()?;
    options.push(entries.into_iter())
}

impl BitMatrix {
    /// `N N` above N rows makes every column secondary, but was more likely meant as the size.
    pub fn may_start_with_its_size(&self) -> bool {
        let table = &self.problem.table;
        table.primaries() == 0 && table.items > 0 && table.items == table.options.len()
    }

    /// A row, in the form that the matrix came in.
    pub fn row(&self, option: usize) -> String {
        let table = &self.problem.table;
        let column =
            |entry: &Entry| (entry.index() + table.items - table.primaries()) % table.items;
        let columns = table.options[option].iter().map(column).sorted().collect_vec();
        match self.density {
            Density::Sparse => columns.iter().join(" "),
            Density::Dense => (0..table.items)
                .map(|column| u8::from(columns.binary_search(&column).is_ok()))
                .join(" "),
        }
    }
}
