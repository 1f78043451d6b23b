//! Every command either honours a puzzle's clues or says that it cannot.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};

use itertools::Itertools;
use serde_json::json;

use crate::common::{command, pearl, pearl_with};

/// Four cells can be filled in two ways, and the clue picks one.
const TWO: &str =
    "7.84195.24592367182.18759.4682743195915628473347591286523187649196354827874962351";
const CLUES: [&str; 2] = ["odd r1c2", "even r1c2"];

fn clued(clue: &str) -> String {
    format!("{TWO}\n{clue}\n")
}

#[test]
fn the_edge_cases_have_their_counts() {
    let table = include_str!("../../data/setters.tsv");
    let run = pearl("count", table);
    assert_eq!(run.lines().len(), 60);
    for (row, found) in table.lines().skip(1).zip(run.lines()) {
        assert_eq!(row.rsplit('\t').next(), Some(found), "{row}");
    }
}

#[test]
fn a_clue_among_bare_lines_keeps_its_puzzle_out_of_the_lanes() {
    let bare = format!("{TWO}\n").repeat(1023);
    for threads in [1, 2] {
        let text =
            format!("{bare}{}{bare}{}{}", clued(CLUES[0]), clued("sum 1 r1c2"), clued(CLUES[1]));
        let run = pearl(&format!("count --threads {threads}"), text);
        let runs = run.lines().into_iter().dedup_with_count().collect_vec();
        assert_eq!(runs, [(1023, "2"), (1, "1"), (1023, "2"), (1, "0"), (1, "1")]);
    }
}

#[test]
fn each_command_tells_the_two_clues_apart() {
    for command in [
        "solve",
        "solve --first",
        "solve --all",
        "candidates",
        "reduce",
        "explain",
        "hint",
        "trace",
    ] {
        let [odd, even] = CLUES.map(|clue| pearl(command, clued(clue)));
        assert!(odd.status == 0 && even.status == 0, "{command}: {odd:?}");
        assert_ne!(odd.out.replace(CLUES[0], ""), even.out.replace(CLUES[1], ""), "{command}");
    }
    assert_eq!(pearl("rate", TWO).lines(), ["multiple"]);
    assert_eq!(pearl("rate", clued(CLUES[0])).status, 0);
}

#[test]
fn a_rung_either_takes_the_clues_or_says_so() {
    for solver in sudoku_pearl::Solver::ALL {
        let run = pearl(&format!("count --solver {solver}"), clued("cage 11 r1c2 r1c3 r1c3"));
        let refused = run.status == 2 && run.err.contains(solver.name());
        assert!(refused || run.lines() == ["0"], "{solver}: {run:?}");
    }
    let compared = pearl("compare --json", clued(CLUES[0]));
    assert!(
        compared.objects().iter().all(|it| it["solutions"] == 1) && compared.err.contains("lanes")
    );
    assert!(!compared.out.is_empty());
    assert!(pearl("eval choices", clued(CLUES[0])).err.contains("only rows, columns and boxes"));
    for text in [clued(CLUES[0]), format!("{TWO}; anti-king"), ".Cage~3~R1C1~R1C2.~R2C2_5".into()] {
        let run = pearl("cover sudoku", &text);
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains("clues"),
            "{text}: {run:?}"
        );
    }
}

#[test]
fn a_puzzle_keeps_its_clues_and_regions_in_every_format() {
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333.Thermo~R1C1~R1C2";
    for format in [
        "--format line",
        "--format grid",
        "--format compact",
        "--format preserve",
        "--format iss",
        "--json",
    ] {
        let made = pearl_with(
            &[
                &["generate", "--seed", "1", "--count", "2", jigsaw][..],
                &format.split(' ').collect_vec(),
            ]
            .concat(),
            "",
        );
        for text in [made.out.clone(), pearl(&format!("reduce {format}"), &made.out).out] {
            assert_eq!(pearl("count", &text).lines(), ["1", "1"], "{text}");
            assert_eq!(
                pearl("convert", &text)
                    .out
                    .matches("; jigsaw 1112 1222 3334 3444; thermo r1c1 r1c2\n")
                    .count(),
                2,
                "{text}"
            );
        }
    }
}

#[test]
fn an_answer_repeats_the_clues_only_where_that_was_asked_for() {
    assert_eq!(pearl("solve", clued(CLUES[0])).out.len(), 82);
    assert!(pearl("candidates --format grid", clued(CLUES[0])).out.contains(CLUES[0]));
    for command in ["solve", "count", "candidates", "reduce", "explain", "hint", "rate", "convert"]
    {
        let run = pearl(&format!("{command} --json"), clued(CLUES[0]));
        assert_eq!(run.objects()[0]["clues"], json!([CLUES[0]]), "{command}");
    }
}

#[test]
fn iss_is_given_the_rules_of_the_flags_or_is_refused() {
    assert!(
        pearl("generate --box 3x2 --seed 1 --rules anti-king --format iss", "")
            .out
            .ends_with(".AntiKing\n")
    );
    let run = pearl("convert --format iss", clued("white 3 r1c1 r1c2") + TWO);
    assert!(
        run.status == 2
            && run.lines()[0] == "invalid"
            && run.lines()[1].starts_with(".Shape~9x9.~")
    );
    assert!(run.err.contains("white dot of 3"));
}

#[test]
fn the_examples_with_clues_have_one_solution() {
    assert_eq!(pearl("count --example killer --example lines", "").lines(), ["1", "1"]);
}

#[test]
fn a_link_or_clues_may_be_an_argument_even_if_damaged() {
    assert_eq!(pearl("count .Shape~4x4.Cage~3~R2C2", "").lines(), ["72"]);
    for damaged in [".Cage~x~R1C1", "f-puzzles.com/?load=N4Igzgl/gX", "cage 3 r0c1"] {
        assert!(pearl_with(&["count", damaged], "").err.starts_with("<argument>:1: "), "{damaged}");
    }
}

#[test]
fn a_clue_that_comes_late_down_a_pipe_is_still_its_puzzles() {
    let mut child = command("count").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
    // The first answer shows that the second grid has been read, and is waiting.
    write!(stdin, "{TWO}\n{TWO}\n").unwrap();
    assert_eq!(stdout.next().unwrap().unwrap(), "2");
    writeln!(stdin, "{}", CLUES[0]).unwrap();
    drop(stdin);
    assert_eq!(stdout.map(Result::unwrap).collect_vec(), ["1"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn what_is_made_under_flags_reads_back_without_them() {
    for (flags, format) in ["--rules anti-king --box 3x2", "--box 2x3", "--box 3x1"]
        .into_iter()
        .cartesian_product(["line", "grid", "compact", "preserve", "iss"])
    {
        let made = pearl(&format!("generate --seed 1 --count 2 {flags} --format {format}"), "").out;
        let bare = pearl("convert", &made)
            .lines()
            .iter()
            .map(|it| it.split(';').next().unwrap())
            .join("\n");
        for text in [made, pearl(&format!("reduce {flags} --json"), bare).out] {
            assert_eq!(pearl("count", &text).lines(), ["1", "1"], "{text}");
        }
    }
}

#[test]
fn a_setters_puzzle_that_has_lost_a_rule_is_answered_only_as_read() {
    let solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    for (keys, cause) in [
        (json!({"ruleset": "Digits on a line are prime."}), "ruleset"),
        (json!({"metadata": {"rules": "So are these."}}), "ruleset"),
        (json!({"line": [{}]}), "drawn"),
        (json!({"diagonal-": true, "solution": solution}), "stored solution"),
    ] {
        let text = super::fpuzzle(keys).to_string();
        for command in ["solve", "solve --first", "count", "candidates", "convert", "hint"] {
            let run = pearl(command, &text);
            assert!(
                run.out == "invalid\n" && run.status == 2 && run.err.contains(cause),
                "{run:?}"
            );
        }
        assert_eq!(pearl("count --as-read --limit 9", &text).lines(), ["9+"]);
    }
    assert_eq!(pearl("count", format!("Anti-Knight\n{}", clued(CLUES[0]))).lines(), ["1"]);
}

#[test]
fn sums_on_a_large_grid_are_decided_in_few_nodes() {
    let one_short = "cage 56 r1c1-r1c10; cage 153 r1c11-r1c20";
    assert_eq!(pearl("count --box 5x4 --budget 2000", one_short).lines(), ["0"]);
    assert_eq!(pearl("candidates --box 5x4 --budget 2000", one_short).lines(), [".".repeat(8000)]);
    for clues in ["sandwich 64 c2", "x-sum 79 left r1", "sandwich 40 r1; sandwich 41 r1"] {
        assert_eq!(pearl("count --box 4x3 --budget 2000", clues).lines(), ["0"], "{clues}");
    }
    assert_eq!(
        pearl("count --box 4x3 --limit 2 --budget 2000", "x-sum 77 right r3").lines(),
        ["2+"]
    );
    for clue in ["x-sum 200 left r5", "sandwich 300 left r5"] {
        assert_eq!(pearl("count --box 8x4 --limit 2 --budget 5000", clue).lines(), ["2+"]);
    }
}

/// util-linux's `script` gives the command a terminal. A test that would wait for ever fails instead.
#[cfg(target_os = "linux")]
fn on_a_terminal(arguments: &str) -> std::process::Child {
    use std::process::{Command, Stdio};
    let line = format!("exec '{}' {arguments}", env!("CARGO_BIN_EXE_pearl"));
    let mut script = Command::new("timeout");
    script
        .args(["60", "script", "-qec", &line, "/dev/null"])
        .env("TERM", "xterm")
        .env("SHELL", "/bin/sh");
    script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("script is installed")
}

/// Reads until the screen has shown `words`. False if the command ends first.
#[cfg(target_os = "linux")]
fn shows(screen: &mut impl BufRead, words: &str) -> bool {
    let mut seen = Vec::new();
    while !seen.ends_with(words.as_bytes()) {
        if screen.read_until(*words.as_bytes().last().unwrap(), &mut seen).unwrap() == 0 {
            return false;
        }
    }
    true
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_told_what_was_read_and_may_add_clues_one_by_one() {
    let mut child = on_a_terminal("count");
    let (mut keys, mut screen) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    writeln!(keys, "{TWO}").unwrap();
    assert!(shows(&mut screen, "\n2\r"));
    writeln!(keys, "{}", CLUES[0]).unwrap();
    assert!(shows(&mut screen, "read a 9x9 with 77 givens, odd") && shows(&mut screen, "1\r"));
    keys.write_all(b"\x04").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn long_work_shows_a_terminal_that_it_is_alive() {
    let endless = [
        "count --solver naive --budget 200000000 --example hard",
        "cover langford -v 29",
        "rate --solver naive --budget 200000000 --example hard",
    ];
    for arguments in endless {
        let mut child = on_a_terminal(arguments);
        let (mut keys, mut screen) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        assert!(shows(&mut screen, "working"), "{arguments}");
        keys.write_all(b"\x03").unwrap();
        assert!(!child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_listing_that_would_take_days_ends_with_its_pipe() {
    let mut child = on_a_terminal("cover nqueens -v 20 | head -n 20 | tr -cd Q");
    let mut screen = BufReader::new(child.stdout.take().unwrap());
    assert!(shows(&mut screen, &"Q".repeat(20)) && child.wait().unwrap().success());
}
