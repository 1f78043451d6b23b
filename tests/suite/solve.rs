//! `pearl solve` and `pearl count`.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};

use crate::common::{command, pearl, scratch};

const EASY: &str = include_str!("../data/easy.txt");
const SOLVED: &str = include_str!("../data/easy.solutions");

fn first(lines: &str) -> &str {
    lines.lines().next().unwrap()
}

#[test]
fn each_rung_that_can_solves_the_easy_puzzles() {
    for solver in ["auto", "stable", "search", "groups"] {
        let run = pearl(&format!("solve --solver {solver}"), EASY);
        assert_eq!((run.out.as_str(), run.status), (SOLVED, 0), "{solver}");
    }
}

#[test]
fn files_arguments_and_rows_are_read() {
    let minimal = include_str!("../data/minimal.solutions");
    assert_eq!(pearl("solve tests/data/minimal.txt -", EASY).out, format!("{minimal}{SOLVED}"));
    assert_eq!(pearl(&format!("solve {}", first(EASY)), "").lines(), [first(SOLVED)]);
    assert_eq!(pearl("solve", "1..4\n.41.\n2..3\n.3.1").out, "1234341221434321\n");
}

#[test]
fn several_solutions_are_flagged_unless_one_or_all_are_asked_for() {
    let run = pearl("solve --example two-solutions", "");
    assert!(run.out.ends_with("\tmultiple\n") && run.status == 1);
    for (flag, lines) in [("--first", 1), ("--all", 2)] {
        let run = pearl(&format!("solve --example two-solutions {flag}"), "");
        assert_eq!((run.out.len(), run.status), (82 * lines, 0));
    }
}

#[test]
fn clashing_givens_are_both_named_by_every_rung() {
    for solver in ["auto", "naive", "search"] {
        let run = pearl(&format!("solve --solver {solver}"), format!("{:.<81}", "1..1"));
        assert_eq!((run.out.as_str(), run.status), ("none\n", 1));
        assert_eq!(run.err, "<stdin>:1: r1c1 and r1c4 both hold 1 in row 1\n");
    }
}

#[test]
fn a_bad_line_is_named_and_the_batch_goes_on() {
    let (puzzle, solved) = (first(EASY), first(SOLVED));
    let run = pearl("solve", format!("{puzzle}\n{}\n{puzzle}\n", &puzzle[1..]));
    assert_eq!((run.lines(), run.status), (vec![solved, "invalid", solved], 2));
    assert!(run.err.starts_with("<stdin>:2:"), "{}", run.err);
}

#[test]
fn a_missing_file_loses_no_other() {
    let run = pearl("solve no-such-file -", first(EASY));
    assert_eq!((run.lines(), run.status), (vec!["invalid", first(SOLVED)], 2));
    assert!(run.err.starts_with("no-such-file: "));
}

#[test]
fn a_budget_gives_up_and_says_how_to_lift_it() {
    let run = pearl("solve --solver naive --budget 1000", first(EASY));
    assert_eq!((run.out.as_str(), run.status), ("gave-up\n", 1));
    assert!(run.err.contains("--budget"));
    assert_eq!(pearl("count --budget 3 --example hard", "").out, "gave-up\n");
}

#[test]
fn counts_stop_at_the_limit_and_zero_is_a_success() {
    let run = pearl("count", format!("{:.<16}\n\n{:.<16}", "", "11"));
    assert_eq!((run.out.as_str(), run.status), ("288\n0\n", 0));
    assert_eq!(pearl("count --limit 288", ".".repeat(16)).out, "288+\n");
}

#[test]
fn counts_that_are_shared_among_threads_keep_their_order_and_lines() {
    let run = pearl("count --threads 3", format!("{EASY}{:.<81}\n{EASY}", "11"));
    assert_eq!(run.out, format!("{0}0\n{0}", "1\n".repeat(20)));
    assert!(run.err.starts_with("<stdin>:21: "), "{}", run.err);
}

#[test]
fn json_has_the_puzzle_the_outcome_and_the_grid() {
    let expected = r#"{"puzzle":"1..4.41.2..3.3.1","outcome":"solved","grid":"1234341221434321"}"#;
    assert_eq!(pearl("solve --json --example tiny", "").lines(), [expected]);
}

#[test]
fn the_answers_do_not_depend_on_the_threads() {
    let batch = format!("{EASY}{:.<81}\nnonsense 123...\n", "").repeat(200);
    assert_eq!(pearl("solve --threads 1", &batch).out, pearl("solve --threads 5", &batch).out);
}

/// A long run of bare lines takes the fast path, and a single line does not.
#[test]
fn a_run_of_bare_lines_is_answered_as_its_lines_are_one_by_one() {
    let puzzles = format!("{:.<81}\n{:.<81}\n{EASY}", "11", "12");
    for command in
        ["solve", "solve --json", "count --limit 3", "count --limit 3 --json", "candidates"]
    {
        let together = pearl(command, &puzzles);
        let alone: Vec<_> = puzzles.lines().map(|line| pearl(command, line)).collect();
        assert_eq!(
            together.out,
            alone.iter().map(|run| &*run.out).collect::<String>(),
            "{command}"
        );
        assert_eq!(together.err, alone[0].err, "{command}");
        assert_eq!(together.status, alone[0].status, "{command}");
    }
}

#[test]
fn with_form_lines_each_line_is_answered_before_the_next_comes() {
    let object = format!("{{\"puzzle\": \"{}\"}}", first(EASY));
    for (line, answer) in
        [(first(EASY), first(SOLVED)), (&object, first(SOLVED)), ("n/a", "invalid")]
    {
        let mut child = command("solve --form lines").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            writeln!(stdin, "{line}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().success(), answer != "invalid");
    }
}

#[test]
fn answers_are_never_appended_to_their_own_input() {
    let path = scratch("appended.txt");
    std::fs::write(&path, EASY).unwrap();
    for arguments in ["solve --example tiny P", "solve", "cover sudoku P"] {
        let appended = std::fs::OpenOptions::new().append(true).open(&path).unwrap();
        let mut command = command(&arguments.replace('P', &path));
        command.stdin(std::fs::File::open(&path).unwrap()).stdout(appended);
        assert_eq!(command.output().unwrap().status.code(), Some(2));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), EASY);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let mut child = command(&format!("solve --all {:.<81}", "1")).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = command("solve --example tiny").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

const TINY: &str = "1..4.41.2..3.3.1";

#[test]
fn a_flag_that_could_not_be_honoured_is_a_usage_error() {
    for command in [
        "generate --solver naive",
        "reduce --solver auto",
        "count --format grid",
        "hint --format grid",
        "rate --format grid",
        "compare --threads 2",
        "check --threads 2",
        "trace --threads 2",
        &format!("explain --html {} --format grid", scratch("unwritten.html")),
        "laws --list --cases 200",
        "laws --why derivation --seed 1",
    ] {
        let run = pearl(command, TINY);
        assert_eq!((run.out.as_str(), run.status), ("", 2), "{command}");
        assert!(run.err.contains("Usage:"), "{command}: {}", run.err);
    }
}

#[test]
fn a_harmless_flag_changes_nothing() {
    for (command, flag, input) in [
        ("solve --all", "--threads 2", TINY),
        ("laws --list", "--threads 2", ""),
        ("cover count --budget 9", "--threads 2", "a\na"),
        ("cover dlx -t", "--threads 2", "1\n1"),
        ("cover dlx -v", "-p", "1\n1"),
        ("cover sudoku -s", "-v", TINY),
    ] {
        let (without, with) = (pearl(command, input), pearl(&format!("{command} {flag}"), input));
        assert_eq!((with.out, with.status, with.err.as_str()), (without.out, 0, ""), "{command}");
    }
}

#[test]
fn colour_in_a_pipe_follows_the_environment() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = command("solve --format grid --example tiny");
        let output = command.env_clear().envs(variables.iter().copied()).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!is_coloured(&[("CLICOLOR", "1"), ("TERM", "xterm")]));
}

#[test]
fn a_layout_that_leaves_out_regions_or_boxes_says_so_once() {
    const JIGSAW: &str = "\
+-+-+-+-+
|1 2 3|4|
+ +-+-+ +
|4|. 2 3|
+-+-+-+-+
|3 4 1|2|
+ +-+-+ +
|2|3 4 1|
+-+-+-+-+

";
    let notices = |command: &str, input: &str| {
        let run = pearl(command, input.repeat(3));
        assert_eq!(run.status, 0, "{command}: {run:?}");
        run.err.matches("leaves out").count()
    };
    for command in [
        "solve --threads 3",
        "solve --all --format compact",
        "candidates",
        "explain --format line",
        "cover sudoku -f oneline",
    ] {
        assert_eq!(notices(command, JIGSAW), 1, "{command}");
        assert_eq!(notices(command, &format!("{TINY}\n\n")), 0, "{command}");
    }
    for command in
        ["solve --format grid", "solve --format preserve", "reduce", "count", "cover sudoku"]
    {
        assert_eq!(notices(command, JIGSAW), 0, "{command}");
    }
    let tall = |format| pearl(&format!("generate --seed 1 --box 2x3 --format {format}"), "").out;
    assert_eq!(notices("solve", &tall("grid")), 1);
    assert_eq!(notices("solve --box 2x3", &tall("line")), 0);
}

#[test]
fn preserve_writes_a_table_back_under_its_header() {
    let table = "id,puzzle,note\n7,1..4.41.2..3.3.1,\"a, b\"\n";
    let solved = table.replace("1..4.41.2..3.3.1", "1234341221434321");
    assert_eq!(pearl("solve --format preserve", table).out, solved);
    assert_eq!(pearl("solve", table).out, "1234341221434321\n");
}

#[test]
fn preserve_keeps_every_row_and_field_of_a_table() {
    let table = |first: &str, second: &str| {
        format!(
            "Week 3\nid;puzzle;clues\n1;{first};odd r1c3\n2;lost;\n3;11..............;\n4;{second};\n"
        )
    };
    let (given, full) = (table(TINY, "12343412.1.3.3.1"), "1234341221434321");
    let run = pearl("solve --format preserve", &given);
    assert_eq!((run.out, run.status), (table(full, full), 2));
    assert!(run.err.contains(":5: none") && run.err.contains(":6: multiple"), "{}", run.err);
    let ruled = pearl("convert --format preserve --rules anti-king", &given).out;
    assert_eq!(pearl("convert", ruled).lines()[0], format!("{TINY}; anti-king; odd r1c3"));
}
