//! One file, pipe or terminal, read as batches of puzzles.

use std::fmt::Display;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use pearl_formats::read::{Entry, PlainRun, Reader};
use pearl_formats::{Puzzle, ReadOptions};

pub(super) const STDIN: &str = "<stdin>";
pub(super) const ARGUMENT: &str = "<argument>";

/// Enough for a run of 1,024 bare lines, which is what the lanes are given at a time.
const BUFFER_SIZE: usize = 128 * 1024;

/// Longer than between two lines that are pasted together, and too short for a person to mind.
const PAUSE: Duration = Duration::from_millis(100);

/// Enough puzzles to fill the lanes several times over, in little memory.
const LONGEST_MIXED_BATCH: usize = 256;

/// Fewer bare lines than this would not fill the lanes, so they join the items around them.
const SHORTEST_PLAIN_BATCH: usize = 16;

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
    /// A damaged puzzle or an unreadable source, with its row if it is in a table to be written back.
    Invalid {
        message: String,
        table_row: Option<String>,
    },
    /// The header of a table or a line above it, which is written back as it is.
    Heading(String),
}

/// Items that were ready together, so that none of them waits for more input. It is never empty.
pub(super) enum Batch {
    /// Classic puzzles with nothing else to them.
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

pub(super) enum Bytes {
    Stream(Box<dyn Read + Send>),
    /// What a person types. `std` has no timeout on a read, so a thread waits for each line.
    Typed(Receiver<io::Result<Vec<u8>>>),
}

impl Bytes {
    pub fn typed() -> Bytes {
        let (sender, lines) = sync_channel(0);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 4096];
            loop {
                let read = read_some(&mut io::stdin(), &mut buffer);
                let goes_on = matches!(read, Ok(1..));
                if sender.send(read.map(|length| buffer[..length].to_vec())).is_err() || !goes_on {
                    return;
                }
            }
        });
        Bytes::Typed(lines)
    }
}

/// One read, which is tried again if a signal interrupts it.
pub(super) fn read_some(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

pub(super) struct Source {
    name: SourceName,
    /// `None` once it has ended or failed.
    bytes: Option<io::Result<Bytes>>,
    buffer: Vec<u8>,
    reader: Reader,
    ready: std::vec::IntoIter<Batch>,
    has_a_record: bool,
    writes_headings: bool,
}

impl Source {
    pub fn new(name: &str, bytes: io::Result<Bytes>, options: ReadOptions) -> Source {
        Source {
            name: SourceName(name.into()),
            bytes: Some(bytes),
            buffer: vec![0; BUFFER_SIZE],
            reader: Reader::new(options),
            ready: Vec::new().into_iter(),
            has_a_record: false,
            writes_headings: !options.forgetful,
        }
    }

    /// Reads once. Only at a terminal does it matter when the bytes come.
    fn read(&mut self, mut bytes: Bytes) -> io::Result<Vec<Entry>> {
        let typed;
        let piece = match &mut bytes {
            Bytes::Stream(stream) => {
                let length = read_some(stream, &mut self.buffer)?;
                Some(&self.buffer[..length])
            }
            Bytes::Typed(lines) => match lines.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Timeout) => None,
                line => {
                    typed = line.unwrap_or(Ok(vec![]))?;
                    Some(&typed[..])
                }
            },
        };
        let entries = match piece {
            None => self.reader.pause(),
            Some([]) => self.reader.push(None),
            Some(piece) => self.reader.push(Some(piece)),
        };
        self.has_a_record |= entries.iter().any(|entry| !matches!(entry, Entry::Heading(_)));
        if !self.reader.is_done() {
            self.bytes = Some(Ok(bytes));
        } else if !self.has_a_record {
            return Err(io::Error::other("no puzzle found"));
        }
        Ok(entries)
    }

    fn batches(&self, entries: Vec<Entry>) -> Vec<Batch> {
        let mut batches = Vec::new();
        for entry in entries {
            let items = match entry {
                Entry::Plain(run) if run.grids.len() >= SHORTEST_PLAIN_BATCH => {
                    batches.push(Batch::Plain(run));
                    continue;
                }
                Entry::Plain(run) => Batch::Plain(run).into_items(),
                Entry::One(Ok(puzzle)) => vec![Item::Puzzle(puzzle)],
                Entry::One(Err(error)) => {
                    let message = format!("{}:{error}", self.name);
                    vec![Item::Invalid { message, table_row: error.table_row }]
                }
                Entry::Heading(line) if self.writes_headings => vec![Item::Heading(line)],
                Entry::Heading(_) => continue,
            };
            match batches.last_mut() {
                Some(Batch::Mixed(last)) if last.len() < LONGEST_MIXED_BATCH => last.extend(items),
                _ => batches.push(Batch::Mixed(items)),
            }
        }
        batches
    }
}

impl Iterator for Source {
    type Item = (SourceName, Batch);

    fn next(&mut self) -> Option<(SourceName, Batch)> {
        loop {
            if let Some(batch) = self.ready.next() {
                return Some((self.name.clone(), batch));
            }
            let batches = match self.bytes.take()?.and_then(|bytes| self.read(bytes)) {
                Ok(entries) => self.batches(entries),
                Err(error) => {
                    let message = format!("{}: {error}", self.name);
                    vec![Batch::Mixed(vec![Item::Invalid { message, table_row: None }])]
                }
            };
            self.ready = batches.into_iter();
        }
    }
}
