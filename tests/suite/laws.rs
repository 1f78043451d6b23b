//! The list of laws as a whole. Each of them is a test of its own, in `tests/laws.rs`.
#![cfg(feature = "laws")]

use itertools::Itertools;
use sudoku_pearl::laws::{self, Chapter, Config, Law};

#[test]
fn each_law_has_a_name_of_its_own() {
    let all = laws::all();
    assert!(all.iter().map(Law::name).all_unique());
}

#[test]
fn the_known_cases_refute_each_tempting_law_unaided() {
    for law in Chapter::Tempting.laws() {
        assert!(law.check(Config::default().with_cases(0)).ok(), "{}", law.name());
    }
}

#[test]
fn the_rust_that_the_notes_quote_is_the_source() {
    let read = |file| std::fs::read_to_string(format!("src/derivation/{file}.rs")).unwrap();
    let source = ["naive", "pruned", "search", "list", "grid/views"].map(read).concat();
    let blocks = include_str!("../../NOTES.md").split("```rust,ignore\n").skip(1);
    let functions =
        blocks.flat_map(|rest| rest.split("```").next().unwrap().split("\n\n")).collect_vec();
    assert!(functions.len() > 15);
    for function in functions {
        assert!(source.contains(function.trim_end()), "{function}");
    }
}

#[test]
fn the_calculations_in_the_notes_are_lines_of_the_checked_files() {
    let read = |file: std::io::Result<std::fs::DirEntry>| std::fs::read_to_string(file?.path());
    let files: Vec<_> =
        std::fs::read_dir("src/derivation/laws").unwrap().map(read).try_collect().unwrap();
    let blocks = include_str!("../../NOTES.md").split("```calc\n").skip(1);
    let items =
        blocks.flat_map(|rest| rest.split("```").next().unwrap().split("\n\n")).collect_vec();
    for item in &items {
        assert!(files.iter().any(|it| it.contains(&format!("\n{}\n", item.trim_end()))), "{item}");
    }
    let derivation = include_str!("../../src/derivation/laws/derivation.calc");
    for theorem in derivation.lines().filter(|line| line.starts_with("theorem ")) {
        assert!(items.iter().any(|it| it.starts_with(theorem)), "{theorem}");
    }
}

#[test]
fn a_true_law_does_not_fail_for_want_of_cases() {
    let run = crate::common::pearl("laws --json --cases 1 --seed 1 lanes-sweep", "");
    let law = run.objects().pop().unwrap();
    assert!(run.status == 0 && law["told"] != 0 && law["cases"] != 1, "{run:?}");
}
