//! `--rules`, `--box`, `pearl candidates`, `pearl generate` and `pearl reduce`.
#![cfg(feature = "cli")]

use crate::common::pearl;

#[test]
fn rules_and_boxes_change_the_count() {
    assert_eq!(pearl("count --rules diagonals", ".".repeat(16)).out, "48\n");
    assert_eq!(pearl("count --rules diagonals --box 2x3", ".".repeat(36)).out, "8640\n");
    assert_eq!(pearl("count --box 3x2 --example tiny", "").status, 2);
}

#[test]
fn birds_rungs_refuse_other_rules() {
    let run = pearl("solve --solver search --rules anti-king --example tiny", "");
    assert_eq!((run.out.as_str(), run.status), ("invalid\n", 2));
    assert!(run.err.contains("groups"));
}

#[test]
fn candidates_are_the_digits_of_all_solutions() {
    for solver in ["auto", "naive"] {
        let run = pearl(&format!("candidates --solver {solver}"), "..34342143122143");
        assert_eq!((&run.out[..8], run.out.len(), run.status), ("1....2..", 65, 0));
    }
    assert!(pearl("candidates", "..34..12..43..21").out.starts_with("12..12....3....4"));
    assert_eq!(pearl("candidates", ".".repeat(81)).out, "123456789".repeat(81) + "\n");
    let none = pearl("candidates", format!("{:.<16}", "11"));
    assert_eq!((none.out, none.status), (".".repeat(64) + "\n", 1));
    assert_eq!(pearl("candidates --budget 5 --example hard", "").out, "gave-up\n");
}

#[test]
fn generating_reports_its_seed_and_does_not_depend_on_threads() {
    let run = pearl("generate --count 4 --symmetry --threads 3", "");
    let seed = run.err.split_whitespace().nth(2).unwrap();
    assert_eq!(
        pearl(&format!("generate --count 4 --symmetry --threads 1 --seed {seed}"), "").out,
        run.out
    );
    assert_eq!(pearl("count", &run.out).out, "1\n".repeat(4));
    let pattern = || run.lines()[0].chars().map(|cell| cell == '.');
    assert!(pattern().eq(pattern().rev()));
}

#[test]
fn rules_that_admit_no_grid_are_reported_once() {
    let run = pearl("generate --seed 1 --count 1000 --box 2x2 --rules anti-king", "");
    assert_eq!(
        (run.out.as_str(), run.err.as_str(), run.status),
        ("", "pearl: no grid keeps these rules\n", 1)
    );
}

#[test]
fn a_puzzle_that_may_not_be_minimal_says_so() {
    let run = pearl("generate --seed 1 --box 4x4 --budget 250", "");
    assert!(run.err.contains("may not be minimal") && run.status == 0);
}

#[test]
fn reducing_keeps_the_solution_and_is_idempotent() {
    let reduced = pearl("reduce --example passes", "").out;
    assert!(reduced.matches('.').count() > 50);
    assert_eq!(pearl("solve", &reduced).out, pearl("solve --example passes", "").out);
    assert_eq!(pearl("reduce", &reduced).out, reduced);
    let run = pearl("reduce --example two-solutions", "");
    assert_eq!((run.out.as_str(), run.status), ("multiple\n", 1));
}
