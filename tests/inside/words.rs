//! Numbers as people read them, and lines as bytes.

use itertools::Itertools;

use crate::bytes::byte_lines;
use crate::numbers::{amount, duration};

#[test]
fn numbers_are_written_for_people() {
    assert_eq!(amount(59_049f64.log10()), "59,049");
    assert_eq!(amount(f64::NEG_INFINITY), "0");
    assert_eq!(amount(44.85), "10^44.9");
    assert_eq!(duration(0.0025f64.log10()), "2.5 ms");
    assert_eq!(duration(900.0), "10^892.5 years");
}

#[test]
fn every_byte_is_kept_however_the_input_is_cut() {
    let utf16 = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let cases: [(&[u8], [&[u8]; 2]); 3] = [
        (b"\xe9 \x85\xc3\xa9\r\n\xff", [b"\xe9 \x85\xc3\xa9", b"\xff"]),
        (b"\xef\xbb\xbfa\r\xe8\n", [b"a", b"\xe8"]),
        (&utf16, ["é".as_bytes(), b"b"]),
    ];
    for ((input, [first, second]), size) in cases.into_iter().cartesian_product(1..6) {
        let read = byte_lines(input.chunks(size).map(Vec::from)).map(Result::unwrap);
        assert_eq!(read.collect_vec(), [(1, first.to_vec()), (2, second.to_vec())]);
    }
}
