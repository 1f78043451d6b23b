//! Input that is too large, or mangled.

use super::*;

#[test]
fn the_limits_are_errors() {
    // Each entry is one longer than the last, so 6,000 codes make 18 million characters.
    let growing = (4..6004usize).map(|size| (size, size.ilog2() + 1));
    let bomb = packed([(0, 2), (97, 8)].into_iter().chain(growing));
    assert_refused(&format!("https://f-puzzles.com/?load={bomb}"), "16 MiB");
    assert_refused(&format!("{P}\n{}", "anti-king\n".repeat(1300)), "100,000 cells");
    assert_refused(&".AntiKing".repeat(1300), "100,000 cells");
    assert_refused(&".Thermo~R1C1".repeat(60_000), "100,000 words");
}

/// Splices pieces of the samples into one another, by a fixed sequence. What is still read must read back.
#[test]
fn no_mangled_puzzle_causes_a_panic_or_changes_in_writing() {
    let rows = include_str!("../../data/setters.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').nth(1).unwrap());
    let plain = |text| read(text).next().unwrap().unwrap().write(Layout::Grid);
    let cells = json!(["R1C1", "R1C2", "R2C1", "R2C2"]);
    let entry = json!([{"cells": cells, "cloneCells": cells, "lines": [cells], "cell": "R0C2", "direction": "DR", "value": "3", "values": [1]}]);
    let keys =
        "killercage regionsumline whispers littlekillersum xsum quadruple clone rowindexer line"
            .split(' ');
    let json = keys.map(|key| fpuzzle(json!({key: entry, "negative": ["xv"]})).to_string());
    let samples = rows.flat_map(|text| [text.into(), plain(text)]).chain(json).collect_vec();
    let mut state = 1u64;
    let mut below = |n: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % n
    };
    let rounds = std::env::var("PEARL_CASES").map_or(4000, |it| 20 * it.parse::<usize>().unwrap());
    let mut kept = 0;
    for round in 0..rounds {
        let mut bytes = samples[round % samples.len()].clone().into_bytes();
        for _ in 0..1 + below(3) {
            let donor = samples[below(samples.len())].as_bytes();
            // The clues are at the end.
            let at = below(bytes.len() + 1).max(below(bytes.len() + 1));
            let piece = donor[below(donor.len())..].iter().take(below(8)).copied();
            bytes.splice(at..bytes.len().min(at + below(4)), piece);
        }
        for puzzle in read(&bytes).flatten().filter(|it| !it.clues().is_empty()) {
            let line = puzzle.write(Layout::Line);
            let again = read(&line).next().unwrap().unwrap_or_else(|error| panic!("{line}{error}"));
            assert_eq!(again.clues().len(), puzzle.clues().len(), "{line}");
            assert!(
                puzzle
                    .to_iss()
                    .ok()
                    .is_none_or(|text| read(&text).exactly_one().is_ok_and(|it| it.is_ok())),
                "{line}"
            );
            kept += 1;
        }
    }
    assert!(kept > rounds / 25, "{kept}");
}
