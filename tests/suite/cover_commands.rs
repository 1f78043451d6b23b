//! `pearl cover`.
#![cfg(feature = "cli")]

use itertools::{Itertools, iproduct};

use crate::common::pearl;

#[test]
fn recorded_runs_are_repeated() {
    for line in include_str!("../data/cover/runs.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |field: &str| case[field].as_str();
        let run = pearl(
            &format!("cover {}", text("arguments").unwrap()),
            text("input").unwrap().replace('\n', "\r\n"),
        );
        match text("output") {
            Some(output) => assert_eq!(
                (run.out.trim_end(), run.status),
                (output.trim_end(), 0),
                "{}",
                case["name"]
            ),
            None => assert!(matches!(run.status, 1 | 2) && !run.err.is_empty(), "{}", case["name"]),
        }
    }
}

#[test]
fn problems_in_knuths_format_have_their_known_counts() {
    for (file, count) in
        [("colour_latin6", "9408"), ("multi_tetro5x8", "3106"), ("domino6x8", "167089")]
    {
        assert_eq!(pearl(&format!("cover count tests/data/cover/{file}.dlx"), "").lines(), [count]);
    }
}

#[test]
fn solve_prints_options_by_their_own_names() {
    let problem = "| a comment\na b | x\nb  x:red\nx\na x:red\na b\n";
    let run = pearl("cover solve", problem);
    assert_eq!((run.out.as_str(), run.status), ("a x:red\nb x:red\n", 0));
    assert!(run.err.starts_with("<stdin>:4: dropped"));
    assert_eq!(pearl("cover solve --all", problem).out, "a x:red\nb x:red\n\na b\n\n");
    assert_eq!(pearl("cover solve", "a b\na").out, "none\n");
    assert_eq!(pearl("cover count --budget 1", problem).out, "gave-up\n");
}

#[test]
fn the_parts_add_up_whatever_the_threads() {
    let part = |k: u32| pearl(&format!("cover nqueens 10 --part {k}/3 --threads {k}"), "").out;
    let count = |out: String| out.split_whitespace().last().unwrap().parse::<u32>().unwrap();
    let counts = [1, 2, 3].map(part).map(count);
    assert!(
        counts.iter().sum::<u32>() == 724 && counts.iter().all(|&count| count > 150),
        "{counts:?}"
    );
    assert_eq!(pearl("cover nqueens 10 --part 4/3", "").status, 2);
}

#[test]
fn knights_queens_and_pentominoes() {
    assert!(
        pearl("cover npieces 8 8 5 5", "").out.ends_with("\n\nSolutions for 8x8, N=5, Q=5: 16\n")
    );
    assert!(pearl("cover npieces 4 3 1 1", "").out.ends_with(": 12\n"));
    assert!(pearl("cover polyomino 20x3", "").out.ends_with("Tilings: 8, or 2 up to symmetry\n"));
    assert!(pearl("cover polyomino", "").out.ends_with("Tilings: 520, or 65 up to symmetry\n"));
    assert_eq!(pearl("cover polyomino -", "###\n#.#").status, 2);
}

#[test]
fn an_empty_grid_becomes_a_puzzle_that_its_seed_repeats() {
    let made = || pearl("cover sudoku -v -f oneline --seed 5", ".\n".repeat(81)).out;
    let text = made();
    let (puzzle, solution) = text.split_once('\n').unwrap();
    assert_eq!((pearl("solve", puzzle).out.as_str(), made()), (solution, text.clone()));
}

#[test]
fn bad_input_names_its_line_and_huge_input_is_refused_at_once() {
    for (command, input, start) in [
        ("dlx", "1000000000\n", "<stdin>:1: too large"),
        ("dlx -s", "3\n0 1\n\n2 2\n", "<stdin>:4: \"2\" comes twice"),
        ("count", "a 2:1|b\n", "<stdin>:1: \"2:1|b\" is not an item"),
        ("sudoku", "1..4\n.41.\n2..3\n.3.1\n\n123\n", "<stdin>:6: 3 cells"),
        ("nqueens 4000000000", "", "pearl: 4000000000 is too large"),
        ("npieces 4000000000 4000000000 1 1", "", "pearl: too large"),
    ] {
        let run = pearl(&format!("cover {command}"), input);
        assert!(run.status == 2 && run.err.starts_with(start), "{command}: {run:?}");
    }
}

#[test]
fn odd_input_is_neither_echoed_nor_fatal() {
    assert!(!pearl("cover solve", "a\u{1b}b\na\u{1b}b").out.contains('\u{1b}'));
    assert!(!pearl("cover sudoku", "1..4\u{1b}\n.41.\n2..3\n.3.1").out.contains('\u{1b}'));
    let wide = format!("1..4{}\n.41.\n2..3\n.3.1", "-".repeat(70_000));
    assert!(pearl("cover sudoku", wide).out.ends_with("4321\n"));
    assert!(pearl("cover sudoku", "---").err.starts_with("<stdin>:1: 0 cells"));
    assert_eq!(pearl("cover dlx -pp", "1\n1").out, "0\nsolutions: 1\n");
}

#[test]
fn bytes_that_are_not_utf8_stay_distinct_and_are_spelled_out() {
    assert_eq!(pearl("cover count", b"a b | x\na x:\xe9\nb x:\xe8\n").out, "0\n");
    let run = pearl("cover solve", b"\xe8 \xe9 \xc2\xa0 | x\n\xe8 x:\x85\n\xe9 x:\x85\n\xc2\xa0\n");
    assert_eq!(run.lines(), [r"\xe8 x:\x85", r"\xe9 x:\x85", "\u{a0}"]);
    assert!(pearl("cover count", b"\xe8\n\xe9").err.starts_with(r#"<stdin>:2: "\xe9" is not in"#));
    assert_eq!(pearl("cover solve", "\u{feff}é\u{a0}b\nb\u{a0}é").out, "b é\n");
}

#[test]
fn what_knuths_programs_accept_is_accepted() {
    for (problem, count) in [
        ("a b |x y\na x\nb x\nb y\n", "1"),
        ("a b | x\na x::\nb x::\nb x:|\na x:|\n", "2"),
        (":2|a\na\na\na\n", "7"),
    ] {
        assert_eq!(pearl("cover count", problem).lines(), [count], "{problem}");
    }
    for problem in
        ["a |x |y\n", "a | | x\n", "2:|a\n", "a |2|x\n", "a | x\na x:\n", "a | x\na x:b:\n"]
    {
        assert_eq!(pearl("cover count", problem).status, 2, "{problem}");
    }
}

#[test]
fn a_line_of_counts_before_the_items_gets_one_refusal() {
    for problem in ["2 1\na b\na b\n", "2 2\na b\na\nb\n", "3\n1 2 3\n1 2 3\n"] {
        let run = pearl("cover count", problem);
        assert_eq!((run.out.as_str(), run.status, run.err.lines().count()), ("", 2, 1));
        assert!(run.err.contains("if line 1 gives counts"), "{run:?}");
    }
    assert_eq!(pearl("cover count", "2 1\n1\n2\n1 2\n").out, "2\n");
}

#[test]
fn a_matrix_needs_no_line_of_counts() {
    for matrix in [
        "1,1,0\n0,0,1\n1,0,0\n",
        "1 1 0\n0 0 1\n1 0 0\n",
        "1\t1\t0\r\n0\t0\t1\r\n",
        "\"1\";\"1\";\"0\"\n\"0\";\"0\";\"1\"\n",
        "110\n001\n100\n",
        "1 0\n0 1\n",
        "1.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n",
        "[[1 1 0]\n [0 0 1]]\n",
        "[\n  [True, True, False],\n  [False, False, True],\n]\n",
        "3\n1,1,0\n001\n",
    ] {
        assert_eq!(pearl("cover dlx -p", matrix).out, "0 1\nsolutions: 1\n", "{matrix}");
    }
    assert_eq!(pearl("cover dlx -p", "1 0\n1\n").out, "0\nsolutions: 1\n");
    for matrix in [
        "1,1,0\n0,1\n",
        "1,,1\n,1,1\n",
        "1\t\t1\n\t1\t1\n",
        "a,b\n1,1\n",
        "10\n1 1\n",
        "1 1 0\n0 .5 1\n",
    ] {
        let run = pearl("cover dlx", matrix);
        assert_eq!((run.out.as_str(), run.status, run.err.lines().count()), ("", 2, 1), "{matrix}");
    }
    assert!(pearl("cover dlx", "2 2\n1 0\n0 1\n").err.contains("every column secondary"));
    assert_eq!(pearl("cover dlx -s", "0 1 1\n").status, 2);
}

#[test]
fn a_line_of_white_space_separates_sudokus_but_not_the_rows_of_one() {
    let solved = |text: String| pearl("cover sudoku -s -f oneline", text).out;
    let four = "1234341221434321\n".repeat(4);
    for puzzle in
        ["1..4\n.41.\n2..3\n.3.1\n", "1..4\n \n.41.\n \n2..3\n \n.3.1\n", "1..4.41.2..3.3.1\n"]
    {
        assert_eq!(solved([puzzle; 4].join(" \t\n")), four, "{puzzle}");
    }
    assert_eq!(solved("1..4\n.41\n2..3\n.3.1\n \n1..4.41.2..3.3.1".into()), four[..17]);
    let [easy, answer] = [include_str!("../data/easy.txt"), include_str!("../data/easy.solutions")];
    let rows: Vec<&str> = (0..9).map(|row| &easy[9 * row..9 * row + 9]).collect();
    assert_eq!(solved(rows.join("\n \n")).trim_end(), &answer[..81]);
}

/// `k` squares of side `k`, for `k` up to 8, fill a square of side 36.
#[test]
fn the_partridge_puzzle_is_solved_within_a_budget() {
    let cells = |x, y, side| iproduct!(x..x + side, y..y + side).map(|(x, y)| format!("{x},{y}"));
    let items = (1..=8).map(|k| format!("{k}|s{k}")).chain(cells(0, 0, 36)).join(" ");
    let places = (1..=8).flat_map(|k| iproduct!([k], 0..=36 - k, 0..=36 - k));
    let options = places.map(|(k, x, y)| format!("s{k} {}", cells(x, y, k).join(" "))).join("\n");
    let run = pearl("cover solve --budget 250000", format!("{items}\n{options}"));
    let used = run.out.split_whitespace().counts();
    assert!(cells(0, 0, 36).all(|cell| used.get(&*cell) == Some(&1)), "{}", run.err);
    assert!((1..=8).all(|k| used[&*format!("s{k}")] == k));
}

#[test]
fn one_item_may_have_very_many_options() {
    assert_eq!(pearl("cover count", "a\n".repeat(50_001)).lines(), ["50000"]);
}

/// A copy of the state at each choice would take gigabytes.
#[cfg(target_os = "linux")]
#[test]
fn many_open_choices_take_little_memory() {
    let path = crate::common::scratch("open-choices.dlx");
    let options = (0..200_000).map(|option| option / 2).join("\n");
    std::fs::write(&path, format!("{}\n{options}", (0..100_000).join(" "))).unwrap();
    let script = r#"ulimit -v 300000 && exec "$0" cover solve "$1""#;
    let mut limited = std::process::Command::new("sh");
    let run = limited.args(["-c", script, env!("CARGO_BIN_EXE_pearl"), &path]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stdout).lines().count(), 100_000);
}

#[test]
fn a_jigsaw_that_algorithm_x_is_lost_in_gets_its_verdict() {
    let run = pearl("cover sudoku tests/data/cover/jigsaw.txt", "");
    assert!(run.status == 1 && run.err.contains("several solutions"), "{run:?}");
    assert_eq!(run.out, include_str!("../data/cover/jigsaw.txt"));
    assert_eq!(pearl("cover sudoku -s tests/data/cover/jigsaw.txt", "").out, "");
}
