//! Links that hold a whole puzzle. Nothing is fetched.

use super::fault::Fault;
use super::iss;
use crate::text::Puzzle;

/// The puzzle in a link, if it is a link to one of the setters' tools.
pub fn read(link: &str) -> Option<Result<Puzzle, Fault>> {
    let text = parameter(link, "q").filter(|_| link.contains("Interactive-Sudoku-Solver"))?;
    Some(iss::read(&unescaped(text)))
}

fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let (_, query) = link.split_once('?')?;
    query.split(['&', '?', '#']).find_map(|it| it.strip_prefix(name)?.strip_prefix('='))
}

/// With each `%7E` as its byte. A `+` stays.
fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap_or("").as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([&[byte], &part.as_bytes()[2..]].concat()),
            None => bytes.extend([b"%", part.as_bytes()].concat()),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
