//! The numbered lines of a file or of standard input.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use pearl_formats::ReadError;
use pearl_formats::cover::Numbered;
use pearl_formats::cover::bytes::byte_lines;
use pearl_formats::read::lines;

use crate::cli::console::complain;
use crate::cli::input::STDIN;
use crate::cli::patient::read_some;

/// Calls `consume` with the source's name and lines. If they end early in an error, that is the result.
pub(super) fn with_lines<T>(
    path: Option<&Path>,
    expected: &str,
    consume: impl FnOnce(&str, &mut dyn Iterator<Item = Numbered>) -> T,
) -> Result<T, String> {
    with_chunks(path, expected, |name, chunks| {
        itertools::process_results(lines(chunks), |mut lines| consume(name, &mut lines))
    })
}

/// The same, with the lines as bytes.
pub(super) fn with_byte_lines<T>(
    path: Option<&Path>,
    expected: &str,
    consume: impl FnOnce(&str, &mut dyn Iterator<Item = Numbered<Vec<u8>>>) -> T,
) -> Result<T, String> {
    with_chunks(path, expected, |name, chunks| {
        itertools::process_results(byte_lines(chunks), |mut lines| consume(name, &mut lines))
    })
}

fn with_chunks<T>(
    path: Option<&Path>,
    expected: &str,
    consume: impl FnOnce(&str, &mut dyn Iterator<Item = Vec<u8>>) -> Result<T, ReadError>,
) -> Result<T, String> {
    let path = path.filter(|&path| path != Path::new("-"));
    let name = path.map_or(STDIN.into(), Path::to_string_lossy);
    let mut source: Box<dyn Read> = match path {
        Some(path) => {
            Box::new(std::fs::File::open(path).map_err(|error| format!("{name}: {error}"))?)
        }
        None => Box::new(io::stdin()),
    };
    if path.is_none() && io::stdin().is_terminal() {
        complain(format!("Type {expected}. Ctrl-D ends the input."));
    }
    let chunks = std::iter::from_fn(|| {
        let mut buffer = vec![0; 64 * 1024];
        let length = read_some(&mut source, &mut buffer).map(|length| buffer.truncate(length));
        Some(length.map(|()| buffer)).filter(|chunk| !chunk.as_ref().is_ok_and(Vec::is_empty))
    });
    let read = itertools::process_results(chunks, |mut chunks| consume(&name, &mut chunks));
    read.map_err(|error| format!("{name}: {error}"))?.map_err(|error| format!("{name}:{error}"))
}
