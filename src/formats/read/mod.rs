//! Reading puzzles as people save them.
//!
//! `decode` turns bytes into text. Then `reader` asks whether one of the `formats` starts here, and if
//! so that format's own grammar reads it. What none of them claims is `pasted`: grids, drawings and
//! prose, which are read leniently. Both hand their cells, as a `block`, to `interpret`. Last, the
//! `joiner` gives each puzzle the clue lines under it.

// Each module uses only those above it.
mod names;
mod options;
mod span;

mod error;

mod block;
mod decode;
mod walls;
mod words;

mod symbols;

mod entries;
mod interpret;

mod formats;
mod pasted;

mod joiner;

mod reader;

pub use entries::{Entry, PlainRun};
pub use error::ReadError;
pub use formats::setters::is_meant as is_a_setters;
pub use options::{Form, ReadOptions};
pub use reader::Reader;

use self::decode::Decoder;
use super::Puzzle;

/// Every puzzle in `input`, or in its place what is wrong with it.
///
/// ```
/// # use pearl_formats::{Layout, read};
/// let puzzles: Vec<_> = read("Monday\n1,,,4\n,4,1,\n2,,,3\n,3,,1\n\n12345.7\n").collect();
/// assert_eq!(puzzles[0].clone()?.write(Layout::Line), "1..4.41.2..3.3.1\n");
/// assert_eq!(puzzles[1].as_ref().unwrap_err().line(), 7);
/// # Ok::<(), pearl_formats::ReadError>(())
/// ```
pub fn read<Input: AsRef<[u8]> + ?Sized>(
    input: &Input,
) -> impl Iterator<Item = Result<Puzzle, ReadError>> {
    read_chunks(input.as_ref().chunks(64 * 1024), ReadOptions::default())
}

/// [`read`] for input that comes in pieces, cut anywhere. It takes a piece only when it needs one,
/// and its memory does not grow with the number of puzzles. Clue lines may follow any puzzle, so it
/// gives one when the next starts or the input ends.
pub fn read_chunks(
    chunks: impl IntoIterator<Item = impl AsRef<[u8]>>,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Puzzle, ReadError>> {
    Reader::new(options).puzzles(chunks.into_iter())
}

/// Input in pieces, cut anywhere.
pub type Chunks<'a> = Box<dyn Iterator<Item = Vec<u8>> + 'a>;

/// Each line with its number, for formats that have their own rules.
pub fn lines<'a>(
    mut chunks: Chunks<'a>,
) -> Box<dyn Iterator<Item = Result<(usize, String), ReadError>> + 'a> {
    let mut decoder = Decoder::new();
    Box::new(std::iter::from_fn(move || {
        loop {
            match decoder.next_line() {
                None if !decoder.has_ended() => decoder.push(chunks.next().as_deref(), None),
                line => {
                    return Some(line?.map(|span| (span.line, decoder.text().of(span).to_owned())));
                }
            }
        }
    }))
}
