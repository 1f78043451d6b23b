//! A comparison says only what it knows.
#![cfg(feature = "cli")]

use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};
use sudoku_pearl::report::{Limit, compare};
use sudoku_pearl::rules::Rules;
use sudoku_pearl::{Solver, choices};

use crate::common::{Run, pearl, pearl_with, scratch};

fn race(pipeline: &str, flags: &str, puzzle: &str) -> Run {
    let arguments = ["compare", "--pipeline", pipeline].into_iter().chain(flags.split_whitespace());
    pearl_with(&arguments.collect::<Vec<_>>(), puzzle)
}

fn column(run: &Run, field: &str) -> Value {
    run.objects().iter().map(|object| object[field].clone()).collect()
}

#[test]
fn a_grid_that_is_no_solution_is_not_credited() {
    let run = race("take 1 . expand . choices", "--solver groups --example hard --json", "");
    assert_eq!((column(&run, "solutions"), run.status), (json!([1, null]), 1));
    assert!(column(&run, "fault")[1].as_str().unwrap().contains("row 1 has 1 twice"));
    for (pipeline, words) in [
        ("map cols . solveSearch", "does not allow"),
        ("concat . map (take 1) . map solveSearch . map head . map expand . expand1 . choices", ""),
    ] {
        let run = race(pipeline, "--solver search", "12..............");
        assert!(
            run.status == 1
                && run.out.contains(&format!("`{pipeline}`"))
                && run.out.contains(words),
            "{run:?}"
        );
    }
}

#[test]
fn a_rung_that_finishes_with_fewer_than_another_has_found_disagrees() {
    let run = race("take 1 . solveSearch", "--solver groups --budget 500", &".".repeat(81));
    assert!(run.status == 1 && run.out.contains("before it gave up"), "{run:?}");
}

#[test]
fn a_sweep_names_a_wrong_rung_once() {
    let run = race("take 1 . expand . choices", "--solver search --sweep --example tiny", "");
    assert_eq!((run.err.matches("is wrong").count(), run.status), (1, 1), "{run:?}");
}

#[test]
fn one_rung_that_finishes_agrees_with_nothing() {
    let run = pearl("compare --json --solver naive,search --budget 9 --example passes", "");
    assert_eq!((column(&run, "agree"), run.status), (json!([null, null]), 0));
}

#[test]
fn each_row_names_its_puzzle() {
    let run = pearl("compare --json --solver search", "1..4.41.2..3.3.1\n12..............");
    assert_eq!(column(&run, "puzzle"), json!(["1..4.41.2..3.3.1", "12.............."]));
    assert_eq!(column(&run, "line"), json!([1, 2]));
}

#[test]
fn only_a_rung_that_enumerates_has_an_estimate() {
    let run =
        race("take 1 . solveNaive", "--json --solver naive,groups --budget 2000", &".".repeat(81));
    let estimates = column(&run, "log10_estimated_seconds");
    assert!(estimates[0].as_f64() > Some(60.0) && estimates[1].is_null() && estimates[2].is_null());
}

#[test]
fn a_disturbed_timing_is_taken_again() {
    let marks = choices(&"1..4.41.2..3.3.1".parse().unwrap());
    for (limit, solver) in [
        (Limit::Visits(99), Solver::Search),
        (Limit::Time(Duration::from_millis(900)), Solver::Naive),
    ] {
        // Each reading takes a tenth of a millisecond, but the second takes a second.
        let readings = Cell::new(0);
        let clock = || {
            let count = readings.replace(readings.get() + 1);
            Duration::from_micros(100 * count + if count > 0 { 1_000_000 } else { 0 })
        };
        let table = compare(&[solver.into()], &Rules::classic(marks.shape()), &marks, limit, clock)
            .unwrap();
        assert!(
            table.rows()[0].seconds() < 0.5 && table.rows()[0].solutions() == Some(1),
            "{table}"
        );
    }
}

#[test]
fn a_summary_counts_a_run_that_gave_up_as_the_slowest() {
    let puzzles = "123434122143432.\n1234341221434...\n................\n12345";
    let run = pearl("compare --summary --csv --solver naive --budget 100", puzzles);
    let fields: Vec<_> = run.lines()[1].split(',').collect();
    assert_eq!(
        run.lines()[0],
        "solver,puzzles,gave_up,wrong,median_seconds,worst_seconds,median_visited,worst_visited"
    );
    assert_eq!([&fields[..4], &fields[5..]].concat(), ["naive", "3", "1", "0", "", "64", ""]);
    assert_eq!((run.lines().len(), run.status), (2, 2));
}

#[test]
fn a_plot_has_the_puzzles_name_and_powers_of_ten() {
    let path = scratch("named.svg");
    pearl(&format!("compare --solver search --example tiny --svg {path}"), "");
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("solution: tiny<") && svg.contains(">10⁻³ s<"));
}
