//! Reading puzzles as people save them, with nothing passed over that could be part of one.
//!
//! There are three stages, and none calls back. `detect` chooses the format of an input, once. That
//! format's module, `table`, `json` or `pasted`, cuts the input into records. Each `record` is then read
//! as one puzzle, or as one error. At every stage, `account` alone says which text is harmless.

// Each module uses only those above it.
mod error;
mod options;

mod decode;
mod entries;

mod grid;
mod maps;

mod account;
mod codes;
mod names;
mod record;

mod records;

mod pasted;

mod fields;
mod json;
mod table;

mod detect;
mod reader;

pub(crate) use account::rule_named_in;
pub use entries::{Entry, PlainRun};
pub use error::ReadError;
pub use options::{Form, ReadOptions};
pub use pasted::{has_clues, is_meant_as_a_puzzle};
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
/// gives one only once the next has come or the input has ended, unless the form is [`Form::Lines`].
pub fn read_chunks(
    chunks: impl IntoIterator<Item = impl AsRef<[u8]>>,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Puzzle, ReadError>> {
    let (mut chunks, mut reader) = (chunks.into_iter(), Reader::new(options));
    let batches = std::iter::from_fn(move || {
        (!reader.is_done()).then(|| reader.push(chunks.next().as_ref().map(AsRef::as_ref)))
    });
    batches.flatten().flat_map(Entry::into_puzzles)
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
            if let Some(line) = decoder.next_line() {
                return Some(line.map(|(number, text)| (number, text.to_owned())));
            }
            if decoder.has_ended() {
                return None;
            }
            decoder.push(chunks.next().as_deref());
        }
    }))
}
