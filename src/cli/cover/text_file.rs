//! The numbered lines of a file or of standard input.

use std::cell::{OnceCell, RefCell};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use pearl_formats::ReadError;
use pearl_formats::cover::bytes::byte_lines;
use pearl_formats::cover::{Fault, Lines};
use pearl_formats::read::{Chunks, lines};

use crate::cli::console::complain;
use crate::cli::input::STDIN;
use crate::cli::saving::check_is_not_output;
use crate::cli::source::read_some;

/// As much as a pipe holds.
const CHUNK_SIZE: usize = 64 * 1024;

/// Its lines end early if it cannot be read, so call [`check`](TextFile::check) after them.
pub(super) struct TextFile {
    /// What messages call it.
    pub name: String,
    bytes: RefCell<Box<dyn Read>>,
    /// The message for the first error in reading.
    error: OnceCell<String>,
}

impl TextFile {
    /// No path, or `-`, is standard input. A person at a terminal is told what is `expected`.
    pub fn open(path: Option<&Path>, expected: &str) -> Result<TextFile, String> {
        check_is_not_output(path.unwrap_or(Path::new("-")))?;
        let (name, bytes): (String, Box<dyn Read>) = match path {
            Some(path) if path != Path::new("-") => {
                let name = path.display().to_string();
                let file = std::fs::File::open(path).map_err(|error| format!("{name}: {error}"))?;
                (name, Box::new(file))
            }
            _ => {
                if io::stdin().is_terminal() {
                    complain(format!("Type {expected}. Ctrl-D ends the input."));
                }
                (STDIN.into(), Box::new(io::stdin()))
            }
        };
        Ok(TextFile { name, bytes: RefCell::new(bytes), error: OnceCell::new() })
    }

    pub fn lines(&self) -> Lines<'_> {
        Box::new(lines(self.chunks()).map_while(|line| self.unless_error(line)))
    }

    pub fn byte_lines(&self) -> Lines<'_, Vec<u8>> {
        Box::new(byte_lines(self.chunks()).map_while(|line| self.unless_error(line)))
    }

    /// Fails if the lines ended early.
    pub fn check(&self) -> Result<(), String> {
        self.error.get().cloned().map_or(Ok(()), Err)
    }

    /// What a parser made of the lines. An error in reading comes before any fault that it caused.
    pub fn checked<T>(&self, parsed: Result<T, Fault>) -> Result<T, String> {
        self.check()?;
        parsed.map_err(|fault| format!("{}:{fault}", self.name))
    }

    fn chunks(&self) -> Chunks<'_> {
        Box::new(std::iter::from_fn(|| {
            let mut chunk = vec![0; CHUNK_SIZE];
            match read_some(&mut *self.bytes.borrow_mut(), &mut chunk) {
                Ok(0) => None,
                Ok(length) => {
                    chunk.truncate(length);
                    Some(chunk)
                }
                Err(error) => {
                    self.error.get_or_init(|| format!("{}: {error}", self.name));
                    None
                }
            }
        }))
    }

    fn unless_error<T>(&self, line: Result<T, ReadError>) -> Option<T> {
        line.map_err(|error| self.error.get_or_init(|| format!("{}:{error}", self.name))).ok()
    }
}
