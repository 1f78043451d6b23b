//! `pearl solve` on the same puzzles in each bulk format, as a ratio to bare lines.
//!
//! The formats run in turn, and each time is the best of five, so that a noisy machine spoils no ratio.

mod common;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use itertools::Itertools;
use sudoku_pearl::lanes::{Packed, solve_lanes};
use sudoku_pearl::{Grid, Outcome};

const RECORDS: usize = 300_000;

/// A name, the flags, the text before the records and after them, and a record from its number,
/// puzzle and solution.
type Job = (&'static str, &'static str, [&'static str; 2], fn(usize, &str, &str) -> String);

const JOBS: [Job; 8] = [
    ("bare lines", "", ["", ""], |_, p, _| format!("{p}\n")),
    ("CSV with solutions", "", ["quizzes,solutions\n", ""], |_, p, s| {
        format!("{},{s}\n", p.replace('.', "0"))
    }),
    ("lines with side fields", "", ["", ""], |n, p, _| format!("{n:012x} {p}  7.3\n")),
    ("JSON Lines", "", ["", ""], |n, p, s| {
        format!("{{\"id\":{n},\"puzzle\":\"{p}\",\"solution\":\"{s}\"}}\n")
    }),
    ("one JSON array", "", ["[", "]"], |n, p, _| {
        format!("{}{{\"id\":{n},\"puzzle\":\"{p}\"}}", if n > 0 { "," } else { "" })
    }),
    ("titled rows", "", ["", ""], |n, p, _| {
        format!("Grid {n}\n{}\n", (0..9).map(|row| &p[9 * row..][..9]).join("\n"))
    }),
    ("stacked rows", "", ["", ""], |_, p, _| {
        (0..9).map(|row| format!("{}\n", &p[9 * row..][..9])).join("")
    }),
    ("bare lines, --json", "--json", ["", ""], |_, p, _| format!("{p}\n")),
];

fn seconds(file: &Path, flags: &str, threads: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pearl"));
    command.args(["solve", "--threads", threads]).args(flags.split_whitespace()).arg(file);
    let start = Instant::now();
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
    start.elapsed().as_secs_f64()
}

fn main() {
    let solved = |grid: &Grid| match solve_lanes(Packed::new(grid)).next()? {
        Outcome::Unique(solution) => Some((grid.to_string(), solution.to_string())),
        _ => None,
    };
    let pairs = common::puzzles(2000).iter().filter_map(solved).collect_vec();
    let written = |(index, (_, _, [before, after], record)): (usize, &Job)| {
        let records =
            pairs.iter().cycle().take(RECORDS).enumerate().map(|(n, (p, s))| record(n, p, s));
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("reading-{index}"));
        std::fs::write(&file, format!("{before}{}{after}", records.format(""))).unwrap();
        file
    };
    let files = JOBS.iter().enumerate().map(written).collect_vec();
    let mut best = [[f64::MAX; 2]; JOBS.len()];
    for (_, job, threads) in itertools::iproduct!(0..5, 0..JOBS.len(), 0..2) {
        let time = seconds(&files[job], JOBS[job].1, ["1", "2"][threads]);
        best[job][threads] = best[job][threads].min(time);
    }
    println!("{:<24}{:>12}{:>14}{:>14}", "form", "µs a puzzle", "against bare", "two threads");
    for ((name, ..), [one, two]) in JOBS.iter().zip(best) {
        let (each, ratio) = (1e6 * one / RECORDS as f64, one / best[0][0]);
        println!("{name:<24}{each:>12.2}{ratio:>13.1}x{:>13.2}x", one / two);
    }
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
}
