//! lz-string's decompression from base 64, which f-puzzles packs its links with.

use std::ops::Range;

use super::fault::Fault;

pub(crate) const DAMAGED: Fault = Fault::Said("the link is damaged or cut short");

/// The text, if it has at most `most` UTF-16 units. It can grow as the square of the payload.
pub fn unpack(payload: &str, most: usize) -> Result<String, Fault> {
    let mut bits = Bits { payload: payload.as_bytes(), read: 0 };
    let mut text: Vec<u16> = Vec::new();
    // Every entry has been output before, so it is a stretch of the text. The first three are codes.
    let mut entries: Vec<Range<usize>> = vec![0..0; 3];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        match (bits.number(entries.len().ilog2() + 1)?, previous.clone()) {
            (2, _) => return Ok(String::from_utf16_lossy(&text)),
            (code @ (0 | 1), _) => {
                text.push(bits.number(8 << code)? as u16);
                entries.push(start..start + 1);
            }
            (code, _) if code < entries.len() => text.extend_from_within(entries[code].clone()),
            (code, Some(previous)) if code == entries.len() => {
                text.extend_from_within(previous.clone());
                text.push(text[previous.start]);
            }
            _ => return Err(DAMAGED),
        }
        if text.len() > most {
            return Err(Fault::Said("the link unpacks to more than 16 MiB"));
        }
        entries.extend(previous.replace(start..text.len()).map(|it| it.start..it.end + 1));
    }
}

/// Six bits a character, highest first.
struct Bits<'a> {
    payload: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    /// A number is built lowest bit first.
    fn number(&mut self, width: u32) -> Result<usize, Fault> {
        (0..width).try_fold(0, |number, place| {
            let six = self.payload.get(self.read / 6).copied().and_then(value).ok_or(DAMAGED)?;
            let bit = six >> (5 - self.read % 6) & 1;
            self.read += 1;
            Ok(number | usize::from(bit) << place)
        })
    }
}

/// Somewhere on its way a link may have had each `+` turned into a space.
fn value(symbol: u8) -> Option<u8> {
    match symbol {
        b'A'..=b'Z' => Some(symbol - b'A'),
        b'a'..=b'z' => Some(symbol - b'a' + 26),
        b'0'..=b'9' => Some(symbol - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' => Some(63),
        _ => None,
    }
}
