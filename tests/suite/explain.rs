//! `pearl explain`, `pearl hint` and `pearl rate`.
#![cfg(feature = "cli")]

use crate::common::pearl;
use itertools::Itertools;

#[test]
fn every_example_in_the_manual_is_what_the_command_says() {
    let lines = include_str!("../../docs/techniques.md").lines().tuple_windows();
    let examples = lines
        .filter_map(|(command, step)| Some((command.strip_prefix("$ pearl ")?, step)))
        .collect_vec();
    assert_eq!(examples.len(), 10);
    for (arguments, step) in examples {
        assert!(pearl(arguments, "").lines().contains(&step), "{step}");
    }
}

#[test]
fn paths_end_in_the_solutions() {
    let paths = pearl("explain --json tests/data/minimal.txt", "").objects();
    let grids = paths.iter().map(|path| path["grid"].as_str().unwrap());
    assert!(grids.eq(include_str!("../data/minimal.solutions").lines()));
}

#[test]
fn a_path_says_why_it_stops() {
    let outcome = |arguments: &str, input: &str| {
        let run = pearl(&format!("explain --json {arguments}"), input);
        (run.objects()[0]["outcome"].as_str().unwrap().to_owned(), run.status)
    };
    assert_eq!(outcome("--example two-solutions", ""), ("multiple".into(), 1));
    assert_eq!(outcome("--example hard --techniques naked-single,x-wing", ""), ("stuck".into(), 1));
    assert_eq!(outcome("", "11.............."), ("none".into(), 1));
    assert_eq!(pearl("explain --techniques guessing --example tiny", "").status, 2);
}

#[test]
fn a_hint_honours_pencil_marks_and_a_nudge_gives_no_digit() {
    let marks = "1 2 34 34\n34 34 12 12\n2 1 34 34\n34 34 12 1";
    assert_eq!(
        pearl("hint --techniques naked-single", marks).out,
        "naked-single: r4c4=1: it is the cell's only candidate\n"
    );
    assert_eq!(pearl("hint --nudge --example tiny", "").out, "full-house: look at column 4\n");
}

#[test]
fn a_hint_does_not_reason_about_a_grid_with_no_solution() {
    let run = pearl("hint", "13.4.41.2..3.3.1");
    assert_eq!((run.out.as_str(), run.status), ("none\n", 1));
}

#[test]
fn ratings_have_a_level_and_a_technique() {
    assert_eq!(pearl("rate --example tiny", "").out, "1.0\teasy\tfull-house\n");
    assert!(pearl("rate --example hard", "").out.ends_with("\textreme\tnested-contradiction\n"));
    assert_eq!(pearl("rate --example two-solutions", "").out, "multiple\n");
}

#[test]
fn a_level_that_cannot_be_reached_is_reported() {
    let run = pearl("generate --box 2x2 --difficulty extreme --seed 1", "");
    assert!(run.status == 1 && run.out.is_empty() && run.err.contains("was extreme"));
}

#[test]
fn a_few_pencil_marks_do_not_turn_the_givens_into_steps() {
    let marks = "1 1234 23 4\n1234 4 1 1234\n2 1234 1234 3\n1234 3 1234 1";
    assert_eq!(pearl("explain --json", marks).objects()[0]["steps"].as_array().unwrap().len(), 8);
}

#[test]
fn a_stuck_rating_claims_no_more_than_the_easiest_technique_left_out() {
    let rate = |list: &str| pearl(&format!("rate --example hard --techniques {list}"), "").out;
    assert_eq!(rate("aic"), "1.0+\teasy\tstuck\n");
    assert_eq!(rate("full-house,hidden-single,naked-single,aic"), "2.6+\tmedium\tstuck\n");
}

#[test]
fn every_rating_has_the_same_fields() {
    let run = pearl("rate --json", format!("1..4.41.2..3.3.1\n{:.<16}\n{:.<16}", "1", "11"));
    let objects = run.objects();
    let fields = objects.iter().map(|it| it.as_object().unwrap().keys().collect_vec());
    assert!(objects.len() == 3 && fields.dedup().count() == 1);
}

#[test]
fn the_common_flags_are_taken() {
    let run = pearl("explain --example tiny --solver stable --format line", "");
    assert!(run.lines().contains(&"1234341221434321"));
    assert_eq!(pearl("hint --example hard --solver naive --budget 9", "").out, "gave-up\n");
}

#[test]
fn a_locked_digit_can_rule_out_its_own_cells_neighbours() {
    // The 5 of row 1 is in one of two adjacent cells, so neither can hold 4 or 6.
    let row = |cell: &str| format!("123456789 123456789 {}\n", [cell; 7].join(" "));
    let marks = row("12346789") + &row("123456789").repeat(8);
    let run = pearl("hint --all --techniques claiming --rules non-consecutive", marks);
    assert!(run.out.contains("r1c12<>4,") && run.out.contains("r1c12<>6"), "{run:?}");
}

#[test]
fn a_stuck_puzzle_has_one_rating_and_says_what_stopped_it() {
    let run = |command: &str| {
        pearl(&format!("{command} --example hard --techniques naked-single,aic"), "")
    };
    assert_eq!(
        run("explain --json").objects()[0]["rating"],
        run("rate --json").objects()[0]["rating"]
    );
    assert!(run("explain").out.contains("no further step"));
    let large = |command: &str| pearl(command, ".".repeat(400));
    assert_eq!(large("hint --json").objects()[0]["limit"], "size");
    assert!(large("explain").out.contains("more than 4096 candidates"));
}

#[test]
fn json_carries_the_reason() {
    let hint = &pearl("hint --json --example tiny", "").objects()[0];
    let need = serde_json::json!({"group": "column 4", "digit": 2, "options": [[2, 4, 2]]});
    assert_eq!(hint["steps"][0]["reason"], serde_json::json!({"kind": "needs", "needs": [need]}));
}
