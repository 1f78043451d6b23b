//! `pearl laws`, `pearl compare` and `pearl trace`, and the lesson of each built-in example.
#![cfg(feature = "cli")]

use std::time::Duration;

use crate::common::{pearl, scratch};
use itertools::Itertools;
use serde_json::Value;
use sudoku_pearl::report::{Limit, Quantity, SweepError, compare, sweep, trace_page};
use sudoku_pearl::rules::{Classic, Constraint, Diagonals, Rules};
use sudoku_pearl::*;

/// One field of each of Bird's four rungs.
fn compared(example: &str, field: &str) -> Value {
    let run = pearl(&format!("compare --json --budget 70000 --example {example}"), "");
    assert_eq!(run.status, 0);
    run.objects().iter().take(4).map(|rung| rung[field].clone()).collect()
}

#[test]
fn naive_finishes_the_small_examples() {
    assert_eq!(compared("tiny", "solutions").to_string(), "[1,1,1,1]");
    assert_eq!(compared("two-solutions", "solutions").to_string(), "[2,2,2,2]");
    assert_eq!(compared("few-blanks", "visited").to_string(), "[59049,1,1,1]");
}

#[test]
fn each_larger_example_needs_one_rung_more() {
    assert_eq!(compared("passes", "solutions").to_string(), "[null,null,1,1]");
    assert_eq!(compared("needs-search", "gave_up").to_string(), "[true,true,true,false]");
}

#[test]
fn a_typed_search_has_the_space_of_its_pruned_root() {
    let arguments =
        ["compare", "--example", "tiny", "--solver", "naive", "--pipeline", "search . choices"];
    let run = crate::common::pearl_with(&arguments, "");
    assert_eq!(
        run.lines()[3].split_whitespace().take(6).collect::<Vec<_>>(),
        ["search", ".", "choices", "1", "1", "1"]
    );
}

#[test]
fn a_rung_that_gives_up_has_its_time_marked_as_an_estimate() {
    let run = pearl("compare --budget 1000 --example passes", "");
    assert!(run.lines()[2].contains("gave up") && run.lines()[2].ends_with("years (estimate)"));
    assert!(run.out.ends_with("found the same solutions.\n"));
}

#[test]
fn a_sweep_ends_at_the_puzzle_and_plots_every_rung() {
    let path = scratch("sweep.svg");
    let run = pearl(&format!("compare --budget 100 --json --example tiny --svg {path}"), "");
    assert_eq!(run.objects().last().unwrap()["blanks"], 8);
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(["naive", "prune", "stable", "search", "groups"].iter().all(|rung| svg.contains(rung)));
}

#[test]
fn laws_are_selected_by_name_and_repeat_with_their_seed() {
    let laws = |arguments: &str| pearl(&format!("laws --json --seed 3 --cases 20 {arguments}"), "");
    assert_eq!(laws("expand1").objects().len(), 1);
    assert_eq!(laws("involution").objects().len(), 3);
    assert_eq!(laws("naive").out, laws("naive").out);
    assert_eq!(laws("no-such-law").status, 2);
    let refuted = &laws("prune-idempotent").objects()[0];
    assert!(refuted["ok"] == true && refuted["expect"] == "fails");
    assert!(refuted["counterexample"].as_str().unwrap().contains("They differ at r"));
}

#[test]
fn laws_are_listed_and_selected_by_chapter() {
    let listed = pearl("laws --list --json --chapter bird", "").objects();
    assert!(listed.iter().any(|law| law["name"] == "naive-stable" && law.get("ok").is_none()));
    assert!(listed.iter().all(|law| law["chapter"] != "lanes"));
    let run = pearl("laws --json --seed 1 --cases 20 --chapter lists", "").objects();
    assert!(run.iter().all(|law| law["chapter"] == "lists" && law["told"].as_u64() > Some(0)));
    assert_eq!(pearl("laws --chapter lists prune", "").status, 2);
}

#[test]
fn a_trace_shows_each_view_and_a_falling_search_space() {
    let steps = pearl("trace --json --solver stable --example passes", "").objects();
    assert_eq!(steps[2]["step"], "pass 1: pruneBy cols");
    let spaces: Vec<f64> = steps.iter().map(|step| step["log10_space"].as_f64().unwrap()).collect();
    assert!(spaces.is_sorted_by(|a, b| a >= b) && spaces.last() == Some(&0.0));
    assert!(pearl("trace --example tiny", "").out.contains("r1c2<>14"));
}

#[test]
fn a_long_trace_is_cut_with_a_notice() {
    let run = pearl("trace --json --steps 40 --example hard", "");
    assert_eq!((run.lines().len(), run.status), (40, 0));
    assert!(run.err.contains("cut after 40 steps"));
}

#[test]
fn the_rungs_that_are_named_run_in_the_order_given() {
    let run = pearl("compare --json --solver search,naive,auto --example tiny", "");
    assert_eq!(
        run.objects().iter().map(|it| &it["solver"]).join(" "),
        r#""search" "naive" "groups""#
    );
    let run = pearl("compare --json --solver lanes,prune --example tiny", "");
    assert_eq!((run.objects().len(), run.status), (1, 2));
    assert!(run.err.contains("only 9x9"));
    let run = pearl("compare --sweep --solver lanes --example tiny", "");
    assert_eq!((run.lines(), run.status), (vec!["invalid"], 2));
}

#[test]
fn a_sweep_shows_and_plots_visits() {
    let path = scratch("visits.svg");
    let flags = "--solver naive,search --measure visits --budget 100 --example tiny";
    let run = pearl(&format!("compare {flags} --svg {path}"), "");
    let words = |line: usize| run.lines()[line].split_whitespace().join(" ");
    assert_eq!([words(0), words(4), words(5)], ["blanks naive search", "3 64 1", "4 ~256 1"]);
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("visited") && svg.contains("search") && !svg.contains("prune"));
}

type Marks = Matrix<Choices>;

fn loose() -> (Rules, Marks) {
    let marks = choices(&"1234341.........".parse().unwrap());
    (Rules::classic(marks.shape()), marks)
}

fn last_open(m: &Marks) -> Option<Cell> {
    m.shape().cells().filter(|&cell| m[cell].len() > 1).last()
}

#[test]
fn our_functions_as_a_rung_of_ones_own_give_our_rows() {
    let (rules, marks) = loose();
    let table = |rungs: &[Rung]| {
        compare(rungs, &rules, &marks, Limit::Visits(200), || Duration::ZERO).unwrap().to_string()
    };
    let own = [Rung::expanding("prune", prune), Rung::searching("search", prune, smallest_open)];
    assert_eq!(table(&own), table(&[Solver::Prune.into(), Solver::Search.into()]));
}

#[test]
fn a_rung_that_loses_a_solution_disagrees() {
    let (rules, marks) = loose();
    let hasty = Rung::searching("hasty", |m| expand1(&prune(m))[0].clone(), smallest_open);
    let rungs = [Solver::Search.into(), hasty];
    let table = compare(&rungs, &rules, &marks, Limit::Visits(200), || Duration::ZERO).unwrap();
    assert!(
        !table.agree() && table.to_string().contains("`hasty` disagrees: it found 1 solution, and")
    );
}

#[test]
fn the_clock_that_is_given_stops_a_rung() {
    let (rules, marks) = loose();
    let now = std::cell::Cell::new(0);
    let clock = || Duration::from_secs(now.replace(now.get() + 1));
    let limit = Limit::Time(Duration::from_secs(2));
    let table = compare(&[Solver::Naive.into()], &rules, &marks, limit, clock).unwrap();
    let row = &table.rows()[0];
    assert_eq!((row.solutions(), row.visited(), row.seconds()), (None, 95, 4.0));
}

#[test]
fn a_rung_of_ones_own_refuses_other_rules() {
    let (_, marks) = loose();
    let rules = Rules::new(marks.shape(), (Classic, Diagonals)).unwrap();
    let found = Rung::expanding("mine", prune).solutions(&rules, &marks, Budget::UNLIMITED);
    assert_eq!(found.err(), Some(Unsupported::OwnRules("mine".into())));
}

#[test]
fn a_plot_names_every_rung_however_many() {
    let (rules, marks) = loose();
    let rungs = (0..12).map(|n| Rung::searching(format!("<{n}>"), prune, last_open)).collect_vec();
    let swept = |marks| sweep(&rungs, &rules, marks, Limit::Visits(50), || Duration::ZERO);
    for quantity in [Quantity::Time, Quantity::Visits] {
        let svg = swept(&marks).unwrap().plot(quantity);
        assert!((0..12).all(|n| svg.contains(&format!("&lt;{n}&gt;"))));
    }
    assert_eq!(swept(&marks.map(|_| Choices::NONE)).err(), Some(SweepError::NoSolution));
}

#[test]
fn a_page_shows_the_passes_and_the_guesses_of_ones_own_rung() {
    let (rules, marks) = loose();
    let page = |rung: &Rung, budget| trace_page(rung, &rules, &marks, budget).unwrap();
    let searching = Rung::searching("backwards", prune, last_open);
    let whole = page(&searching, Budget::UNLIMITED);
    assert!(whole.contains("pass 1: prune\"") && whole.contains("try r4c4 = 1"));
    assert_eq!(whole.matches(r#""fate":"solved""#).count(), search(marks.clone()).count());
    assert!(!whole.contains("is cut") && page(&searching, Budget::visits(2)).contains("is cut"));
    let expanding = page(&Rung::expanding("once", prune), Budget::visits(10));
    assert!(expanding.contains("pass 1: prune\"") && expanding.contains("gave up after 10 of"));
}

#[test]
fn a_page_of_groups_accounts_for_a_rule_that_has_only_allows() {
    #[derive(Clone)]
    struct OddCorner;
    impl Constraint for OddCorner {
        fn allows(&self, _: &Grid, cell: Cell, digit: Digit) -> bool {
            cell != Cell::new(3, 3) || digit.get() % 2 == 1
        }
    }
    let (_, marks) = loose();
    let rules = Rules::new(marks.shape(), (Classic, OddCorner)).unwrap();
    let page = trace_page(&Solver::Groups.into(), &rules, &marks, Budget::UNLIMITED).unwrap();
    let solutions = Solver::Groups.solutions(&rules, &marks, Budget::UNLIMITED).unwrap();
    assert_eq!(page.matches(r#""fate":"solved""#).count(), solutions.count());
    assert!(page.contains("fixed digits") && !page.contains("the rules together"));
}

/// For each cell and digit, whether a step of `trace --json` has it.
fn slots(step: &Value) -> Vec<bool> {
    let marks = step["marks"].as_str().unwrap();
    match marks.contains(' ') {
        true => marks.split(' ').map(|slot| slot != ".").collect(),
        false => marks.chars().map(|slot| slot != '.').collect(),
    }
}

/// Each matrix in the trace of `puzzle` is the same matrix to `pearl` and to `parse_choices`.
fn pastes_back(flags: &str, puzzle: &str) {
    let trace = |json| pearl(&format!("trace {flags} {json}"), puzzle);
    let is_drawn = |step: &&Value| {
        let heading = step["step"].as_str().unwrap();
        heading == "choices" || heading.ends_with("boxs") || heading.starts_with("singles")
    };
    let expected = trace("--json").objects().iter().filter(is_drawn).map(slots).collect_vec();
    let text = trace("").out;
    let lines = text.lines().collect_vec();
    let runs = lines.split(|line| !line.starts_with(['+', '|'])).filter(|run| !run.is_empty());
    let drawings = runs.map(|run| run.join("\n")).collect_vec();
    let pasted = pearl("trace --json --steps 1", drawings.join("\n\n")).objects();
    assert!(drawings.len() > 1 && drawings.len() == expected.len(), "{puzzle}");
    for ((drawing, expected), pasted) in drawings.iter().zip(expected).zip_eq(pasted) {
        assert!(pasted["marks"].is_string() && slots(&pasted) == expected, "{pasted}\n{drawing}");
        let parsed = sudoku_pearl::parse_choices(drawing).unwrap();
        let pairs = parsed.cells().cartesian_product(parsed.shape().digits());
        assert!(pairs.map(|(cell, digit)| cell.contains(digit)).eq(expected), "{drawing}");
    }
}

#[test]
fn every_matrix_of_a_trace_pastes_back() {
    let hard = include_str!("../data/minimal.txt").lines().next().unwrap();
    let lettered =
        hard.chars().map(|c| c.to_digit(10).map_or('.', |d| b".ABCDEFGHI"[d as usize].into()));
    let lettered: String = lettered.collect();
    let puzzles = [
        "1...............",
        "123....4........",
        hard,
        &lettered.chars().collect_vec().chunks(9).map(|row| row.iter().join(" ")).join("\n"),
        include_str!("../data/readable/size6_tall_drawn.txt"),
        include_str!("../data/readable/jigsaw5.txt"),
        include_str!("../data/readable/size16_1g_line.txt"),
        include_str!("../data/readable/size16_hex.txt"),
        include_str!("../data/readable/size16_numbers.txt"),
    ];
    for puzzle in puzzles {
        pastes_back("--steps 70", puzzle);
        // Each single is a step, so a 16x16 takes many to reach its first pruned matrix.
        pastes_back("--steps 250 --solver groups", puzzle);
    }
    for side in [8, 10, 12, 16] {
        pastes_back("--steps 70", &format!("1{}", ".".repeat(side * side - 1)));
    }
    pastes_back("--steps 70", &format!("16{}", " 0".repeat(255)));
}

#[test]
fn an_empty_cell_pastes_back_in_either_spelling() {
    let emptied = loose().1.update(Cell::new(3, 3), Choices::NONE).to_string();
    for text in [emptied.clone(), emptied.replace('?', "-")] {
        assert_eq!(pearl("count", text).lines(), ["0"]);
    }
    let solved = search(loose().1).next().unwrap().map(|&digit| Choices::only(digit));
    let emptied = solved.update(Cell::new(3, 3), Choices::NONE).to_string();
    let run = pearl("count", &emptied);
    assert!(run.lines() == ["0"] && run.err.contains("a blank is ."));
    // With no list beside it, a dash is the blank that it has always been.
    assert_eq!(pearl("count", emptied.replace('?', "-")).lines(), ["1"]);
}
