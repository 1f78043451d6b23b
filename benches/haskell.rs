//! `pearl eval` against GHCi, on solvers that are written in Haskell and use none of the Rust.
//!
//! Each figure is the best of five runs of the whole process, less that of evaluating `1` with the same
//! file loaded. Without `ghc` there is only our own column.

use std::process::Command;
use std::time::{Duration, Instant};

const NEEDS_SEARCH: &str = r#"(chop 9 ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8")"#;
const HARD: &str = r#"(chop 9 "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")"#;

fn main() {
    let sudoku = "src/derivation/Sudoku.hs";
    let jobs = [
        (
            "naive, 65,536 grids",
            "tests/data/haskell/Exam.hs",
            "length (filter complete (expand (choices tiny)))".into(),
        ),
        (
            "search, 20 times 7 nodes",
            sudoku,
            format!("sum [length (solveSearch {NEEDS_SEARCH}) | _ <- [1..20]]"),
        ),
        ("search, 3,599 nodes", sudoku, format!("length (solveSearch {HARD})")),
    ];
    println!("{:26} {:>10} {:>10} {:>6}", "", "pearl", "GHCi", "ratio");
    for (name, file, expression) in jobs {
        let ours = net(
            &|it| {
                time(Command::new(env!("CARGO_BIN_EXE_pearl")).args(["eval", "--load", file, it]))
            },
            &expression,
        );
        let ours = ours.expect("pearl gives a value");
        match net(&|it| time(Command::new("ghc").args(["-e", it, file])), &expression) {
            Some(theirs) => println!(
                "{name:26} {ours:>10.0?} {theirs:>10.0?} {:>6.2}",
                ours.div_duration_f64(theirs)
            ),
            None => println!("{name:26} {ours:>10.0?}"),
        }
    }
}

fn time(command: &mut Command) -> Option<Duration> {
    let start = Instant::now();
    command.output().ok().filter(|it| it.status.success()).map(|_| start.elapsed())
}

fn net(time: &dyn Fn(&str) -> Option<Duration>, expression: &str) -> Option<Duration> {
    let best = |expression| (0..5).map(|_| time(expression)).min().flatten();
    Some(best(expression)?.saturating_sub(best("1")?))
}
