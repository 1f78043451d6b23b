//! The forms that collections have by the million, read straight from the text ahead. Each function
//! takes only what the general rules would read as the same puzzle, and leaves them the rest.

use pearl_solvers::lanes::Packed;

use super::line::is_numbered_title;
use super::rows::plain_step;
use crate::read::account::mention;
use crate::read::entries::plain;
use crate::read::grid::words::is_hash;

/// A line of 81 digits and dots, and the text after it.
#[inline]
pub fn bare_line(text: &[u8]) -> Option<(Packed, &[u8])> {
    let (line, rest) = text.split_at_checked(81)?;
    let rest = after_ending(rest)?;
    Some((plain(line)?, rest))
}

/// Nine plain rows above an empty line or a title, and how many bytes they take.
pub fn nine_rows(text: &str) -> Option<(Packed, usize)> {
    let (mut cells, mut rest) = ([0; 81], text.as_bytes());
    let length = if after_ending(rest.get(9..)?).is_some() { 9 } else { 17 };
    for row in cells.chunks_mut(9) {
        let line = rest.get(..length)?;
        let step = plain_step(line)?;
        for (at, cell) in row.iter_mut().enumerate() {
            *cell = line[step * at];
        }
        rest = after_ending(&rest[length..])?;
    }
    let taken = text.len() - rest.len();
    let below = text[taken..taken + memchr::memchr(b'\n', rest)?].trim_end_matches('\r');
    let is_over = below.is_empty() || is_numbered_title(below);
    Some((unmistakable(&cells).filter(|_| is_over)?, taken))
}

/// The grid of these 81 cells, unless it has so few blanks that it may be a map.
#[inline]
pub fn unmistakable(cells: &[u8]) -> Option<Packed> {
    plain(cells).filter(|grid| grid.digits().iter().filter(|&&digit| digit == 0).count() > 18)
}

#[inline]
fn after_ending(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// 81 digits and dots with a blank, among short harmless fields and full grids.
pub fn among_fields(line: &str) -> Option<Packed> {
    let separates = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
    let is_quiet = |text: &str| {
        let is_usual =
            |it: u8| it.is_ascii() && !matches!(it, b':' | b'#' | b'/' | b'[' | b'{' | 0x1B);
        text.bytes().all(is_usual) && mention(text.trim_matches([',', ';', '"'])).is_none()
    };
    let (bytes, mut at, mut start, mut found) = (line.as_bytes(), 0, 0, None);
    if bytes.len() < 81 || memchr::memchr_iter(b'"', bytes).count() % 2 == 1 {
        return None;
    }
    while at < bytes.len() {
        let field = bytes.get(at..at + 81).filter(|_| bytes.get(at + 81).is_none_or(separates));
        let Some(grid) = field.and_then(plain) else {
            let length = bytes[at..].iter().take_while(|byte| !separates(byte)).count();
            at += Some(length).filter(|&it| it < 16 || is_hash(&line[at..at + it]))? + 1;
            continue;
        };
        let is_second = grid.digits().contains(&0) && found.replace(grid).is_some();
        if is_second || !is_quiet(&line[start..at]) {
            return None;
        }
        (start, at) = (at + 81, at + 82);
    }
    found.filter(|_| is_quiet(&line[start..]))
}
