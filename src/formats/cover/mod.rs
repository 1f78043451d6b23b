//! The text formats of `pearl cover`.

pub mod bytes;
pub mod knuth;
pub mod matrix;
pub mod paragraphs;
pub mod picture;

use pearl_solvers::cover::models::TooLarge;
use pearl_solvers::cover::table::{Entry, MOST_ENTRIES, OptionTable};

/// A line with its number, from 1.
pub type Numbered<Text = String> = (usize, Text);

/// The lines of a file. They are boxed so that the parsers are compiled here, and for speed.
pub type Lines<'a, Text = String> = Box<dyn Iterator<Item = Numbered<Text>> + 'a>;

/// It prints as `LINE: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct Fault {
    pub line: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the input is empty; its first line should give the {0}")]
    Empty(&'static str),
    #[error(
        "the first line is the number of columns, and then perhaps how many are secondary; only a matrix of 0s and 1s can do without it"
    )]
    Header,
    #[error("a value is missing; an empty field is not taken for 0")]
    EmptyField,
    #[error("{0} is not a number")]
    NotANumber(String),
    #[error("{secondary} secondary columns, of only {columns}")]
    Secondaries { secondary: usize, columns: usize },
    #[error("this row has {found} values, where {needed} are needed; for a sparse matrix, give -s")]
    Width { found: usize, needed: usize },
    #[error("{0} is not 0 or 1; for a sparse matrix, give -s")]
    NotABit(usize),
    #[error("there is no column {column}; the {columns} columns are numbered from 0")]
    NoSuchColumn { column: usize, columns: usize },
    #[error("{0} comes twice")]
    Twice(String),
    #[error(
        "{0} is not an item: it should be NAME, or before the lone |, K|NAME or A:B|NAME with A <= B"
    )]
    Item(String),
    #[error("{0} is not in the item line")]
    Unknown(String),
    #[error(
        "{cause}; if line {line} gives counts, delete it, for this format starts with the names of the items"
    )]
    Counts { cause: Box<Cause>, line: usize },
    #[error("{0} is primary, so it cannot have a colour")]
    PrimaryColour(String),
    #[error("{0} is not NAME or NAME:COLOUR")]
    Colour(String),
    #[error("{0} cells do not make a square grid; only an empty line, or -l, separates puzzles")]
    NotSquare(usize),
    #[error("{found} labels, in a grid that has room for {side}")]
    Labels { found: usize, side: usize },
    #[error(transparent)]
    Shape(#[from] pearl_derivation::ShapeError),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl Cause {
    fn on(self, line: usize) -> Fault {
        Fault { line, cause: self }
    }
}

/// A word as a message quotes it, cut short if it is long.
fn quoted(word: impl AsRef<[u8]>) -> String {
    format!("\"{}\"", bytes::spelled(word.as_ref()).chars().take(40).collect::<String>())
}

/// Adds options to a table, within the limit on entries and with no item twice in one.
struct Options {
    table: OptionTable,
    /// For each item, the last line that used it.
    last_line: Vec<usize>,
}

impl Options {
    fn new(table: OptionTable) -> Options {
        Options { last_line: vec![0; table.items], table }
    }

    fn is_repeat(&mut self, item: usize, line: usize) -> bool {
        std::mem::replace(&mut self.last_line[item], line) == line
    }

    fn push(&mut self, entries: impl ExactSizeIterator<Item = Entry>) -> Result<(), Cause> {
        let options = &mut self.table.options;
        if options.total() + entries.len() > MOST_ENTRIES || options.len() == MOST_ENTRIES {
            return Err(TooLarge.into());
        }
        options.push(entries);
        Ok(())
    }
}
