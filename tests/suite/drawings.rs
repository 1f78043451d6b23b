//! `--format svg`, the files that `--html` and `--svg` write, and how a trace explains itself.
#![cfg(feature = "cli")]

use itertools::Itertools;
use sudoku_pearl::text::{Layout, read};

use crate::common::{pearl, pearl_with, scratch};

const TINY: &str = "1..4.41.2..3.3.1";

/// The words of each `text` element of this size.
fn words(svg: &str, size: usize) -> Vec<&str> {
    let sized = svg
        .split("<text ")
        .filter(|it| it.split('>').next().unwrap().contains(&format!("font-size=\"{size}\"")));
    sized.map(|it| it.split(['>', '<']).nth(1).unwrap()).collect()
}

#[test]
fn a_puzzle_a_solution_and_a_matrix_are_drawn() {
    let drawn = |command: &str, puzzle| pearl(&format!("{command} --format svg"), puzzle).out;
    assert_eq!(words(&drawn("convert", TINY), 62).concat(), TINY.replace('.', ""));
    let solution = drawn("solve", TINY);
    assert_eq!(words(&solution, 62).concat(), pearl("solve", TINY).out.trim());
    assert_eq!(solution.matches("font-weight").count(), 8, "only the givens are bold");
    let matrix = drawn("candidates", "12343412.1.3.3.1");
    assert_eq!(words(&matrix, 37).concat(), "24242424");
    let several = pearl("solve --format svg --example two-solutions", "");
    assert!(several.out.ends_with("</svg>\n") && several.err.contains("multiple"));
}

#[test]
fn a_file_gets_one_drawing_and_nothing_else() {
    let one = pearl("solve --format svg", TINY).out;
    for rest in [TINY, "11..............", "n/a"] {
        let run = pearl("solve --format svg", format!("{TINY}\n{rest}"));
        assert!(run.out == one && run.status > 0, "{run:?}");
    }
    assert_eq!(pearl("generate --count 2 --format svg", "").status, 2);
}

#[test]
fn every_clue_changes_the_picture_or_is_named_and_no_two_look_alike() {
    let clues = include_str!("../data/every_clue.txt").lines().skip(1).collect_vec();
    let draw = |clue: &str| {
        let text = format!("{}\n{clue}\n", ".".repeat(81));
        read(&text).next().unwrap().unwrap().write(Layout::Svg)
    };
    let (bare, drawn) = (&draw(""), clues.iter().map(|clue| draw(clue)).collect_vec());
    assert!(drawn.iter().all_unique());
    let shapes = |svg: &str| {
        svg.matches('<').count() - 2 * svg.matches("font-size=\"22\" fill=\"#16191d\"").count()
    };
    for (clue, svg) in clues.iter().zip(&drawn) {
        let has_cells = clue.contains(|c: char| c.is_ascii_digit()) || clue.contains("diagonal");
        assert!(!words(svg, 22).is_empty(), "{clue} has no words");
        assert_eq!(shapes(svg) > shapes(bare), has_cells, "{clue}");
    }
}

#[test]
fn only_a_page_or_a_plot_of_ours_is_replaced() {
    let (puzzle, page) = (scratch("precious.txt"), scratch("replaced.html"));
    for (slip, text) in [
        ("trace P --html P", TINY),
        ("explain --example tiny --html P", "<!doctype html><title>Mine</title>"),
        ("compare --budget 9 --svg P", "<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>"),
    ] {
        std::fs::write(&puzzle, text).unwrap();
        let run = pearl(&slip.replace('P', &puzzle), "");
        assert!(run.status == 2 && run.err.contains("not overwritten"), "{run:?}");
        assert_eq!(std::fs::read_to_string(&puzzle).unwrap(), text);
    }
    for command in ["trace", "explain"] {
        assert_eq!(pearl(&format!("{command} --html {page}"), TINY).status, 0);
    }
    assert_eq!(pearl(&format!("compare --budget 9 --svg {page}"), "").status, 2);
}

#[test]
fn a_trace_ends_with_its_result() {
    let text = pearl("trace --example two-solutions", "").out;
    assert!(text.contains("split 2 ways at r1c2") && text.contains("backtrack to node 1"));
    assert!(
        text.contains("result: 2 solutions\n    found at node 2 (step 12) and node 3 (step 18)")
    );
    let none = pearl("trace 11..............", "").out;
    assert!(none.contains("both hold 1 in row 1") && none.contains("result: no solution"));
    assert!(
        pearl("trace --steps 3 --example hard", "").out.contains("cut short: there may still be")
    );
    let help = pearl("trace --help", "").out;
    assert!(help.contains("search, groups]") && !help.contains("lanes"));
}

#[test]
fn a_groups_trace_has_a_reason_for_every_removal() {
    for arguments in [
        "--example hard",
        "--example lines",
        "--rules non-consecutive,anti-king 1...................................",
    ] {
        let steps = pearl(&format!("trace --json --solver groups {arguments}"), "").objects();
        let removing = steps.iter().filter(|it| it["remove"] != serde_json::json!([]));
        let headings = removing.map(|it| it["step"].as_str().unwrap()).collect_vec();
        let unexplained = ["the rules together", "singles and locked candidates"];
        assert!(
            headings.len() > 20 && !headings.iter().any(|it| unexplained.contains(it)),
            "{headings:?}"
        );
    }
}

#[test]
fn a_groups_trace_words_its_steps_as_explain_does() {
    let lettered = "A . . .\n. . B .\n. C . .\n. . . D";
    let explained = &pearl("explain --json", lettered).objects()[0]["steps"][0];
    let traced = pearl("trace --json --solver groups", lettered).objects();
    assert_eq!(traced[1]["step"], "fixed digits");
    assert_eq!(traced[2]["step"], explained["technique"]);
    assert_eq!(traced[2]["why"], explained["text"]);
}

#[test]
fn a_groups_trace_does_not_use_the_rule_of_45_which_the_solver_lacks() {
    assert!(pearl("explain --example killer", "").out.contains("the rule of 21"));
    let text = pearl("trace --steps 5000 --example killer", "").out;
    assert!(text.contains("result: 1 solution") && !text.contains("the rule of"));
}

#[test]
fn a_pipeline_visits_each_grid_once_however_late_it_comes_out() {
    let tails = [
        "filter complete . reverse . expand",
        "reverse . filter complete . expand",
        "filter complete . concat . map (reverse . expand) . expand1",
    ];
    for pipeline in tails.map(|it| format!("{it} . choices")) {
        let arguments = ["compare", "--json", "--solver", "naive", "--pipeline", &pipeline];
        let rows = pearl_with(&arguments, "1.3.3.1.21434321").objects();
        assert_eq!((&rows[0]["visited"], &rows[1]["visited"]), (&256.into(), &256.into()));
    }
}
