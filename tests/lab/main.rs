//! The lab's own marker, on the model answers and on sheets that should not get its marks.

#[path = "../../docs/lab/marker/mod.rs"]
mod marker;
mod model;
mod sheets;

use std::env;
use std::io;
use std::process::Command;

use pearl_lab::sheet;
use serde_json::Value;

/// Whether the sheet got full marks, and what the marker printed.
fn lab(sheet: &str, arguments: &str) -> io::Result<(bool, String)> {
    let relaunch = |arguments: &[String]| {
        let mut command = Command::new(env::current_exe()?);
        command.args(["--exact", "child", "--ignored", "--nocapture"]);
        command.env("LAB_SHEET", sheet).env("LAB_ARGUMENTS", arguments.join(" "));
        Ok(command)
    };
    let options = marker::Options::parse(arguments.split_whitespace().map(String::from))?;
    let mut out = vec![];
    let full = marker::run(sheets::named(sheet), options, relaunch, &mut out)?;
    Ok((full, String::from_utf8(out).unwrap()))
}

#[test]
#[ignore = "not a test: the marker starts it, as its child process"]
fn child() {
    if let (Ok(sheet), Ok(arguments)) = (env::var("LAB_SHEET"), env::var("LAB_ARGUMENTS")) {
        lab(&sheet, &arguments).unwrap();
    }
}

/// The JSON for each exercise. The time limit is too long for a busy machine to meet.
fn marked(sheet: &str, arguments: &str) -> Vec<Value> {
    let (full, out) = lab(sheet, &format!("--json --seconds 120 {arguments}")).unwrap();
    let objects: Vec<Value> = out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(full, objects.iter().all(|it| it["mark"] == 1));
    objects
}

fn assert_all(objects: &[Value], count: usize, outcome: &str, words: &str) {
    assert_eq!(objects.len(), count);
    for it in objects {
        let why = it["counterexample"].as_str().unwrap_or_default();
        assert!(it["outcome"] == outcome && why.contains(words), "{it}\n{why}");
        assert_eq!(it["mark"], u8::from(outcome == "passed"));
    }
}

#[test]
fn the_model_answers_get_full_marks() {
    assert_all(&marked("model", ""), 13, "passed", "");
}

#[test]
fn so_do_other_right_answers() {
    assert_all(&marked("otherwise", "--seed 2 prune-row expand1 8 naked_pairs"), 4, "passed", "");
}

/// Only what is still blank is marked, so that a student's answers do not fail this.
#[test]
fn the_blank_sheet_gets_none() {
    let functions = include_str!("../../docs/lab/sheet.rs").split("\npub fn ").skip(1);
    let is_blank = |it: &&str| it.lines().nth(1).is_some_and(|it| it.starts_with("    blank("));
    for name in functions.filter(is_blank).filter_map(|it| it.split(['(', '<']).next()) {
        assert_all(&marked("student", name), 1, "blank", "");
    }
    let theorems =
        sheet::CALCULATIONS.split("\ntheorem ").skip(1).filter(|it| it.trim().lines().count() == 1);
    for name in theorems.filter_map(|it| it.split([':', ' ']).next()) {
        assert_all(&marked("student", name), 1, "blank", "");
    }
}

#[test]
fn doing_nothing_new_gets_none_and_the_unchanged_prune_is_too_weak() {
    let objects = marked("idle", "");
    assert_all(&objects, 13, "failed", "");
    assert_all(&objects[7..9], 2, "failed", "Too weak");
    assert_all(&objects[9..10], 1, "failed", "100%");
}

/// One function marks both exercises, and these answers are slow to check, so each gets one.
#[test]
fn a_prune_that_calls_search_fails() {
    assert_all(&marked("searches", "8"), 1, "failed", "Too ");
    assert_all(&marked("searches-when-stuck", "9"), 1, "failed", "Too strong");
}

#[test]
fn a_prune_that_adds_another_technique_fails() {
    assert_all(&marked("does-both", "8 9"), 2, "failed", "Too strong");
}

#[test]
fn one_slip_costs_the_mark() {
    assert_all(&marked("nearly", ""), 13, "failed", "");
}

#[test]
fn a_theorem_that_is_asserted_cited_or_redefined_gets_no_mark() {
    let objects = marked("nearly", "11 12 13");
    assert_all(&objects[0..1], 1, "failed", "only assumed");
    assert_all(&objects[1..2], 1, "failed", "hides the one that is built in");
    assert_all(&objects[2..], 1, "failed", "the laws allowed here are");
}

#[test]
fn an_answer_that_calls_the_librarys_own_function_gets_no_mark() {
    assert_all(
        &marked("borrowed", "1 2 3 4 5 6 7"),
        7,
        "failed",
        "may not be used in the exercise",
    );
}

#[test]
fn an_endless_loop_costs_only_its_own_mark() {
    let (full, out) = lab("unruly", "--seconds 5 cp boxs").unwrap();
    assert!(!full);
    for line in ["0/1  timed-out", "1/1  passed", "1 of 2 marks, with seed 1."] {
        assert!(out.contains(line), "{out}");
    }
}

#[test]
fn a_panic_or_a_crash_costs_only_its_own_mark() {
    let objects = marked("unruly", "expand prune-row stable blocked expand1");
    assert_all(&objects[0..1], 1, "crashed", "MiB of memory");
    assert_all(&objects[1..2], 1, "failed", "tests/lab/sheets.rs:");
    assert_all(&objects[2..3], 1, "crashed", "ended the process");
    assert_all(&objects[3..4], 1, "crashed", "overflowed the stack");
    assert_all(&objects[4..], 1, "passed", "");
}

#[test]
fn an_unknown_exercise_is_refused_with_the_names() {
    let error = lab("model", "cp 99").unwrap_err().to_string();
    assert!(error.starts_with("there is no exercise \"99\"; they are cp, expand,"), "{error}");
}
