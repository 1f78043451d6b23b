//! The sample files, whole and mangled.

use super::*;

#[test]
fn every_sample_is_solved_in_its_own_labels_and_form() {
    for (fields, bytes) in samples("readable") {
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let expected = std::fs::read_to_string(format!("tests/data/readable/{stem}.expected"));
        let puzzles: Vec<Puzzle> = read(&bytes).try_collect().expect(stem);
        let answers = puzzles.iter().map(|puzzle| solved(puzzle).write(Layout::Line)).join("");
        assert_eq!(answers, expected.unwrap(), "{stem}");
        for puzzle in puzzles {
            let preserved = puzzle.write(Layout::Preserve);
            assert_eq!(lines(&preserved), [puzzle.write(Layout::Line).trim_end()], "{preserved}");
        }
    }
}

#[test]
fn every_damaged_sample_is_refused_at_its_line() {
    for (fields, bytes) in samples("refused").into_iter().filter(|(fields, _)| fields[1] == "2") {
        let (good, bad): (Vec<_>, Vec<_>) = read(&bytes).partition_result();
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let others = std::fs::read_to_string(format!("tests/data/refused/{stem}.good"));
        assert_eq!(
            good.iter().map(|it| solved(it).write(Layout::Line)).join(""),
            others.unwrap_or_default()
        );
        let named = |line: &str| bad.iter().any(|error| error.line().to_string() == line);
        assert!(fields[2] == "-" || fields[2].split(',').any(named), "{stem}: {bad:?}");
    }
}

#[test]
fn every_file_from_another_program_is_read_or_refused_once() {
    for (fields, bytes) in samples("brought").into_iter().filter(|(fields, _)| fields[1] == "solve")
    {
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let expected = std::fs::read_to_string(format!("tests/data/brought/{stem}.expected"));
        let answer = |found: Result<Puzzle, _>| {
            found.map_or("invalid\n".into(), |it| solved(&it).write(Layout::Line))
        };
        let answers = read(&bytes).map(answer).join("");
        let is_refused = fields[2] == "may" && ["", "invalid\n"].contains(&&*answers);
        assert!(answers == expected.unwrap() || is_refused, "{stem}: {answers}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn every_file_with_a_rule_in_an_unusual_place_is_answered_rightly_or_refused() {
    for (fields, bytes) in samples("faithful") {
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let expected = std::fs::read_to_string(format!("tests/data/faithful/{stem}.expected"));
        let run = crate::common::pearl(&fields[1], bytes);
        let is_refused = fields[2] == "may" && run.out == "invalid\n";
        assert!(run.out == expected.unwrap() || is_refused, "{stem}: {run:?}");
    }
}

#[test]
fn a_solution_in_hexadecimal_reads_back_in_hexadecimal() {
    let puzzle = read(include_str!("../../data/readable/size16_hex.txt")).next().unwrap().unwrap();
    let solution = solved(&puzzle).write(Layout::Line);
    assert_eq!(lines(&solution), [solution.trim_end()]);
}

/// Splices pieces of the samples into one another, by a fixed sequence.
#[test]
fn no_mangled_sample_causes_a_panic() {
    let files = ["readable", "refused", "brought", "faithful"].map(samples).concat();
    let files = files.into_iter().map(|(_, bytes)| bytes).filter(|it| !it.is_empty()).collect_vec();
    let mut state = 1u64;
    let mut below = |n: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % n
    };
    let mut puzzles = 0;
    for round in 0..4000 {
        let mut bytes = files[round % files.len()].clone();
        for _ in 0..1 + below(3) {
            let (donor, at) = (&files[below(files.len())], below(bytes.len() + 1));
            let piece = donor[below(donor.len())..].iter().take(below(6)).copied();
            bytes.splice(at..bytes.len().min(at + below(6)), piece);
        }
        for puzzle in read_chunks(bytes.chunks(1 + below(300)), ReadOptions::default()).flatten() {
            assert_eq!(puzzle.marks().cells().count(), puzzle.shape().side().pow(2));
            assert!(puzzle.write(Layout::Preserve).ends_with('\n'));
            puzzles += 1;
        }
    }
    assert!(puzzles > 1000);
}

#[test]
fn every_example_in_the_manual_is_the_same_puzzle() {
    let blocks = include_str!("../../../docs/formats.md").split("```text").skip(1);
    let found = blocks.flat_map(|block| lines(block.split("```").next().unwrap()));
    assert_eq!(found.collect_vec(), [TINY; 14]);
}
