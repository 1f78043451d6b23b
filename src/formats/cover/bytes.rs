//! Lines as bytes, for a format in which a byte that is not UTF-8 still has a meaning.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use super::Numbered;
use crate::ReadError;
use crate::draw::printable;
use crate::read::{Chunks, lines};

/// [`lines`], with every byte kept. UTF-16 that has a byte-order mark becomes UTF-8.
pub fn byte_lines<'a>(
    chunks: Chunks<'a>,
) -> Box<dyn Iterator<Item = Result<Numbered<Vec<u8>>, ReadError>> + 'a> {
    let (mut chunks, mut start) = (chunks.fuse(), Vec::new());
    while let Some(chunk) = (start.len() < 3).then(|| chunks.next()).flatten() {
        start.extend(chunk);
    }
    let is_utf16 = match Encoding::for_bom(&start) {
        Some((encoding, length)) if encoding == UTF_8 => {
            start.drain(..length);
            false
        }
        mark => mark.is_some(),
    };
    // Latin-1 has a character for each byte, so the bytes pass through the decoder unharmed.
    let widen = move |chunk: Vec<u8>| match is_utf16 || chunk.is_ascii() {
        true => chunk,
        false => decode_latin1(&chunk).into_owned().into_bytes(),
    };
    let narrow = move |text: String| match is_utf16 || text.is_ascii() {
        true => text.into_bytes(),
        false => encode_latin1_lossy(&text).into_owned(),
    };
    let wide = [start].into_iter().chain(chunks).map(widen);
    Box::new(lines(Box::new(wide)).map_ok(move |(line, text)| (line, narrow(text))))
}

/// What stands between white space, as C's `isspace` has it.
pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|word| !word.is_empty())
}

/// The line with a plain space for each of Unicode's, such as the no-break space of a web page.
pub(super) fn plainly_spaced(line: Vec<u8>) -> Vec<u8> {
    if line.is_ascii() {
        return line;
    }
    let pieces = line.utf8_chunks().map(|piece| {
        [piece.valid().replace(char::is_whitespace, " ").as_bytes(), piece.invalid()].concat()
    });
    pieces.concat()
}

/// What comes before and after the first `mark`.
pub(super) fn split_once(word: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = word.iter().position(|&byte| byte == mark)?;
    Some((&word[..at], &word[at + 1..]))
}

/// Text that is safe to print: a byte that is not UTF-8 is `\xe9`, and a control is spelled out too.
pub(super) fn spelled(bytes: &[u8]) -> String {
    let pieces = bytes
        .utf8_chunks()
        .map(|piece| format!("{}{}", printable(piece.valid()), piece.invalid().escape_ascii()));
    pieces.collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_byte_is_kept_however_the_input_is_cut() {
        let utf16 = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        let cases: [(&[u8], [&[u8]; 2]); 3] = [
            (b"\xe9 \x85\xc3\xa9\r\n\xff", [b"\xe9 \x85\xc3\xa9", b"\xff"]),
            (b"\xef\xbb\xbfa\r\xe8\n", [b"a", b"\xe8"]),
            (&utf16, ["é".as_bytes(), b"b"]),
        ];
        for ((input, [first, second]), size) in cases.into_iter().cartesian_product(1..6) {
            let read = byte_lines(Box::new(input.chunks(size).map(Vec::from))).map(Result::unwrap);
            assert_eq!(read.collect_vec(), [(1, first.to_vec()), (2, second.to_vec())]);
        }
    }
}
