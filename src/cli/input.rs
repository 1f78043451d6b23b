//! From the arguments to a stream of puzzles.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use pearl_formats::examples::Example;
use pearl_formats::read::{Entry, PlainRun, Reader, is_a_setters};
use pearl_formats::{Form, Layout, Puzzle, ReadOptions, read_chunks};

use super::console::complain;
use super::options::RuleOptions;
use super::timed_reader::{Bytes, TimedReader};

#[derive(Args, Clone)]
pub(super) struct Input {
    /// Files of puzzles, or puzzles themselves; none, or -, is standard input
    #[arg(value_name = "FILE")]
    arguments: Vec<PathBuf>,
    /// Take a built-in puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    example: Vec<Example>,
    /// Force a reading of the input, where two are possible
    #[arg(long, value_name = "FORM", help_heading = "Input")]
    form: Option<Form>,
    #[command(flatten)]
    pub rules: RuleOptions,
    /// Whether the answers are written in the input's own text.
    #[arg(skip)]
    preserves: bool,
}

/// What messages call a source.
#[derive(Clone)]
pub(super) struct SourceName(Arc<str>);

impl SourceName {
    /// What the title of a page calls it.
    pub fn title(&self) -> &str {
        if [ARGUMENT, STDIN].contains(&&*self.0) { "your puzzle" } else { &self.0 }
    }

    /// `FILE:LINE: cause`
    pub fn about(&self, puzzle: &Puzzle, cause: &dyn Display) -> String {
        format!("{}:{}: {cause}", self.0, puzzle.line())
    }
}

impl Display for SourceName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub(super) enum Item {
    Puzzle(Puzzle),
    /// The message for a damaged puzzle or an unreadable source, which is answered with `invalid`.
    Invalid(String),
    /// The header row of a table, which is written back as it is.
    Heading(String),
}

/// Items that were ready together, so that none of them waits for more input. It is never empty.
pub(super) enum Batch {
    /// Bare lines of classic puzzles.
    Plain(PlainRun),
    Mixed(Vec<Item>),
}

impl Batch {
    pub fn len(&self) -> usize {
        match self {
            Batch::Plain(run) => run.grids.len(),
            Batch::Mixed(items) => items.len(),
        }
    }

    pub fn into_items(self) -> Vec<Item> {
        match self {
            Batch::Plain(run) => run.puzzles().into_iter().map(Item::Puzzle).collect(),
            Batch::Mixed(items) => items,
        }
    }
}

pub(super) const STDIN: &str = "<stdin>";
pub(super) const ARGUMENT: &str = "<argument>";

/// The name of a source, and its bytes or why it could not be opened.
type Opened = (String, io::Result<Bytes>);

impl Input {
    pub fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.example.is_empty()
    }

    /// Whether reading on would wait for a person.
    pub fn is_typed(&self) -> bool {
        self.is_empty() && io::stdin().is_terminal()
    }

    /// The same, with `example` if no input was named.
    pub fn or_example(&self, example: Example) -> Input {
        let example = if self.is_empty() { vec![example] } else { self.example.clone() };
        Input { example, ..self.clone() }
    }

    /// The same, keeping what is needed to write answers in this layout.
    pub fn written_as(&self, layout: Option<Layout>) -> Input {
        Input { preserves: layout == Some(Layout::Preserve), ..self.clone() }
    }

    pub fn batches(&self) -> impl Iterator<Item = (SourceName, Batch)> + Send {
        let options = ReadOptions {
            shape: self.rules.shape,
            form: self.form,
            forgetful: !self.preserves,
            ..ReadOptions::default()
        };
        let examples = self.example.iter().map(|example| -> Opened {
            (example.name.into(), Ok(Box::new(example.text.as_bytes())))
        });
        let arguments = self.arguments.iter().map(move |path| open(path, options));
        let sources = examples.chain(arguments).chain(self.is_empty().then(standard_input));
        sources.flat_map(move |source| Source::new(source, options))
    }
}

fn standard_input() -> Opened {
    if io::stdin().is_terminal() {
        complain("Type or paste a puzzle: 81 cells on a line or nine rows, with . for a blank.");
        complain("Ctrl-D ends the input. For a built-in puzzle, use --example passes.");
    }
    (STDIN.into(), Ok(Box::new(io::stdin())))
}

fn open(path: &Path, options: ReadOptions) -> Opened {
    let text = path.to_string_lossy().into_owned();
    if text == "-" {
        return standard_input();
    }
    match File::open(path) {
        Ok(file) => (text, Ok(Box::new(file))),
        Err(_) if is_meant_as_a_puzzle(&text, options) => {
            (ARGUMENT.into(), Ok(Box::new(io::Cursor::new(text))))
        }
        Err(error) => (text, Err(error)),
    }
}

/// A mistyped puzzle should be told what is wrong with it, not that there is no such file.
fn is_meant_as_a_puzzle(text: &str, options: ReadOptions) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    let is_mostly_cells = cells >= 15 && 10 * cells >= 9 * text.len();
    let reads_as_one = || read_chunks([text], options).any(|entry| entry.is_ok());
    (!text.contains('/') && reads_as_one())
        || text.contains("://")
        || is_a_setters(text)
        || is_mostly_cells
}

/// How long a puzzle waits for clue lines under it, when the input stops coming.
const PAUSE: Duration = Duration::from_millis(250);

/// Enough puzzles to fill the lanes several times over, in little memory.
const LONGEST_MIXED_BATCH: usize = 256;

/// Fewer bare lines than this would not fill the lanes, so they join the items around them.
const SHORTEST_PLAIN_BATCH: usize = 16;

/// One file, being read.
struct Source {
    name: SourceName,
    /// `None` once it has ended or failed.
    bytes: Option<io::Result<TimedReader>>,
    /// Whether what has come so far is all that there was, and ends with a line.
    may_pause: bool,
    /// Whether whoever writes it has been seen to wait for an answer.
    has_paused: bool,
    /// Whether a person is typing it.
    is_typed: bool,
    reader: Reader,
    /// A run that was read in looking for the end of a mixed batch.
    held: Option<PlainRun>,
    has_given_a_batch: bool,
    preserves: bool,
}

impl Source {
    fn new((name, bytes): Opened, options: ReadOptions) -> Source {
        let typed = name == STDIN && io::stdin().is_terminal();
        let reader = Reader::new(ReadOptions { typed, ..options });
        Source {
            name: SourceName(name.into()),
            bytes: Some(bytes.map(TimedReader::new)),
            may_pause: false,
            has_paused: false,
            is_typed: typed,
            reader,
            held: None,
            has_given_a_batch: false,
            preserves: !options.forgetful,
        }
    }

    /// What the reader can give without more input.
    fn ready(&mut self) -> Option<Batch> {
        let mut items = Vec::new();
        while self.held.is_none() && items.len() < LONGEST_MIXED_BATCH {
            match self.reader.next_entry() {
                None => break,
                Some(Entry::One(Ok(puzzle))) => items.push(Item::Puzzle(puzzle)),
                Some(Entry::One(Err(error))) => {
                    items.push(Item::Invalid(format!("{}:{error}", self.name)))
                }
                Some(Entry::Heading(row)) if self.preserves => items.push(Item::Heading(row)),
                Some(Entry::Heading(_)) => {}
                Some(Entry::Plain(run)) if run.grids.len() < SHORTEST_PLAIN_BATCH => {
                    items.extend(Batch::Plain(run).into_items())
                }
                Some(Entry::Plain(run)) => self.held = Some(run),
            }
        }
        if items.is_empty() {
            self.held.take().map(Batch::Plain)
        } else {
            Some(Batch::Mixed(items))
        }
    }

    fn next_batch(&mut self) -> Option<io::Result<Batch>> {
        loop {
            if let Some(batch) = self.ready() {
                self.has_given_a_batch = true;
                return Some(Ok(batch));
            }
            let bytes = match self.bytes.take()? {
                Ok(_) if self.reader.is_done() => {
                    return (!self.has_given_a_batch)
                        .then(|| Err(io::Error::other("no puzzle found")));
                }
                Ok(bytes) => bytes,
                Err(error) => return Some(Err(error)),
            };
            self.bytes = Some(self.read(bytes));
        }
    }

    /// Reads on, unless the input pauses under a puzzle, which is then given out with no more clues.
    fn read(&mut self, bytes: TimedReader) -> io::Result<TimedReader> {
        let joiner = self.reader.joiner();
        let timeout = (self.may_pause && joiner.is_waiting()).then_some(PAUSE);
        // A program that sends a puzzle and waits for each answer is kept waiting only once.
        if timeout.is_some() && self.has_paused && !self.is_typed && !joiner.has_met_clues() {
            joiner.release();
            return Ok(bytes);
        }
        let bytes = bytes.read(timeout, |read, is_full| {
            self.may_pause = !is_full && matches!(read.last(), Some(b'\n' | b'\r' | 0));
            self.reader.push((!read.is_empty()).then_some(read));
        })?;
        if matches!(bytes, TimedReader::TimedOut(_)) {
            self.has_paused = true;
            self.reader.joiner().release();
        }
        Ok(bytes)
    }
}

impl Iterator for Source {
    type Item = (SourceName, Batch);

    fn next(&mut self) -> Option<(SourceName, Batch)> {
        let batch = self.next_batch()?;
        let failed = |error| Batch::Mixed(vec![Item::Invalid(format!("{}: {error}", self.name))]);
        Some((self.name.clone(), batch.unwrap_or_else(failed)))
    }
}
