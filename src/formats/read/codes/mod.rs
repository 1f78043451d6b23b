//! Other programs' one-word codes for a puzzle, one to a file. Nothing is fetched.

mod hodoku;
pub mod killer_code;
mod solo;
mod sudokuwiki;

pub mod grid_code;
mod link;

use super::error::Cause;
use crate::Puzzle;
use crate::setters::link::Link;

/// `None` if the text is not meant as this code, however damaged.
type Decoded = Option<Result<Puzzle, Cause>>;

/// The code on a line, as a slice of it, and its puzzle.
pub fn find(line: &str) -> Option<(&str, Result<Puzzle, Cause>)> {
    let line = line.trim();
    if line.len() < 5 {
        return None;
    }
    if let Some((text, link)) = Link::on(line) {
        return Some((text, link.read().map_err(Cause::from)));
    }
    if let Some(found) = hodoku::read(line).or_else(|| killer_code::read(line)) {
        return Some((line, found));
    }
    if !line.contains([':', '/']) && !line.contains("S9B") {
        return None;
    }
    line.split([' ', '\t', '"', '\'', '<', '>', '(', ')']).find_map(|word| {
        let found =
            link::read(word).or_else(|| solo::read(word)).or_else(|| sudokuwiki::read(word));
        Some((word, found?))
    })
}
