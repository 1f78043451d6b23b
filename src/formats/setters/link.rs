//! Links to the setters' tools. Nothing is fetched, so a link must hold its whole puzzle.

use serde_json::Value;

use super::fault::Fault;
use super::{fpuzzles, iss, lz};
use crate::Puzzle;

const LONGEST_UNPACKED: usize = 16 << 20;

pub enum Link<'a> {
    Iss(&'a str),
    FPuzzles(&'a str),
    /// A link to one of the tools that cannot be read, and why.
    Empty(&'static str),
}

const SHORT: &str = "a short link holds no puzzle, and nothing is fetched; \
    open it, and copy the long f-puzzles link that it leads to";
const DRAWING: &str = "SudokuPad's scl, ctc and scf links hold a drawing, and not its rules; \
    use the puzzle's f-puzzles link";

impl<'a> Link<'a> {
    /// The link on a line, and the stretch of the line that it takes. One that holds no puzzle counts
    /// only if it is all that the line says, since among words it is a credit.
    pub fn on(line: &'a str) -> Option<(&'a str, Link<'a>)> {
        let ends = |c: char| "\t,;\"<>()".contains(c);
        memchr::memchr2(b'/', b'N', line.as_bytes())?;
        let mut words = line.split(|c| ends(c) || c == ' ');
        let word = words.find(|word| Link::at(word).is_some())?;
        let rest = &line[line.find(word)?..];
        // A space in a payload was a `+` once, so only the payload's own end tells where that is.
        let is_cut =
            matches!(Link::at(word)?, Link::FPuzzles(payload) if unpacked(payload).is_err());
        let text = if is_cut { rest.split(ends).next().unwrap_or(rest) } else { word };
        let link = Link::at(text)?;
        (!matches!(link, Link::Empty(_)) || text == line).then_some((text, link))
    }

    fn at(text: &'a str) -> Option<Link<'a>> {
        let after = |host: &str| Some(&text[text.find(host)? + host.len()..]);
        Some(if let Some(bare) = Link::bare(text) {
            bare
        } else if let Some(text) = parameter(text, "q").filter(|it| iss::starts(&unescaped(it))) {
            Link::Iss(text)
        } else if let Some(rest) = after("Interactive-Sudoku-Solver") {
            parameter(rest, "q").map_or(Link::Empty("this link holds no puzzle"), Link::Iss)
        } else if let Some(rest) = after("f-puzzles.com/") {
            parameter(rest, "load").map_or(Link::Empty(SHORT), Link::FPuzzles)
        } else if let Some(rest) =
            after("sudokupad.app/").or_else(|| after("crackingthecryptic.com/"))
        {
            let path = ["sudoku/", "puzzle/"].iter().find_map(|it| rest.strip_prefix(it));
            Link::sudokupad(parameter(rest, "puzzleid").or(path).unwrap_or(rest))
        } else {
            after("tinyurl.com/").map(|_| Link::Empty(SHORT))?
        })
    }

    /// A payload with no address. `N4I` is how lz-string packs `{"`.
    fn bare(line: &'a str) -> Option<Link<'a>> {
        let prefix =
            ["fpuzzles", "fpuz", "scl", "ctc", "scf"].iter().find_map(|it| line.strip_prefix(it));
        let payload = prefix.unwrap_or(line).strip_prefix("N4I")?;
        payload.find(|c: char| c.is_ascii_lowercase() && c != 'x')?;
        Some(if prefix.is_some() { Link::sudokupad(line) } else { Link::FPuzzles(line) })
    }

    fn sudokupad(id: &'a str) -> Link<'a> {
        let is_drawing = id.len() > 24 && ["scl", "ctc", "scf"].iter().any(|it| id.starts_with(it));
        match ["fpuzzles", "fpuz"].iter().find_map(|prefix| id.strip_prefix(prefix)) {
            Some(payload) => Link::FPuzzles(payload),
            None => Link::Empty(if is_drawing { DRAWING } else { SHORT }),
        }
    }

    pub fn read(&self) -> Result<Puzzle, Fault> {
        match *self {
            Link::Iss(text) => iss::read_over(None, &unescaped(&text.replace('+', " "))),
            Link::FPuzzles(payload) => fpuzzles::read(&unpacked(payload)?),
            Link::Empty(why) => Err(Fault::Said(why)),
        }
    }
}

/// Some servers turn `//` into `/`, so a short payload that fails is tried with each `/` doubled.
fn unpacked(payload: &str) -> Result<Value, Fault> {
    let payload = &unescaped(payload).replace('=', "");
    let json = |payload: &str, most| {
        serde_json::from_str(&lz::unpack(payload, most)?).or(Err(lz::DAMAGED))
    };
    json(payload, LONGEST_UNPACKED).or_else(|fault| {
        let mut slashes =
            payload.match_indices('/').take(if payload.len() < 1 << 14 { 256 } else { 0 });
        let mended = |(at, _)| json(&[&payload[..=at], &payload[at..]].concat(), 1 << 17).ok();
        slashes.find_map(mended).ok_or(fault)
    })
}

fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let (_, query) = link.split_once('?')?;
    query.split(['&', '?', '#']).find_map(|it| it.strip_prefix(name)?.strip_prefix('='))
}

/// With each `%7E` as its byte. A `+` stays.
pub fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap_or("").as_bytes().to_vec();
    for part in parts {
        let byte = part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        bytes.push(byte.unwrap_or(b'%'));
        bytes.extend(&part.as_bytes()[if byte.is_some() { 2 } else { 0 }..]);
    }
    String::from_utf8_lossy(&bytes).into()
}
