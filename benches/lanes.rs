//! The last rung. `PEARL_PUZZLES=FILE` names puzzles to use in place of 2,000
//! generated ones.

mod common;

use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use itertools::Itertools;
use sudoku_pearl::lanes::{Packed, count_lanes, solve_lanes};
use sudoku_pearl::rules::Rules;
use sudoku_pearl::{Budget, Grid, Outcome, Shape, Solver, choices};

const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn unique<T>(outcomes: impl Iterator<Item = Outcome<T>>) -> usize {
    outcomes.filter(|outcome| matches!(outcome, Outcome::Unique(_))).count()
}

/// The same puzzles on each rung that can finish them, proving uniqueness.
fn batch(c: &mut Criterion) {
    let (rules, puzzles) = (Rules::classic(Shape::CLASSIC), common::puzzles(2000));
    let packed = puzzles.iter().filter_map(Packed::new).collect_vec();
    let mut group = c.benchmark_group("batch");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(packed.len() as u64));
    group.bench_function("lanes", |b| b.iter(|| unique(solve_lanes(packed.iter().copied()))));
    group.bench_function("lanes, one at a time", |b| {
        b.iter(|| unique(packed.iter().flat_map(|&puzzle| solve_lanes([puzzle]))))
    });
    let marks = puzzles.iter().map(choices).collect_vec();
    for solver in [Solver::Groups, Solver::Cover] {
        let outcome = |marks| solver.outcome(&rules, marks, Budget::UNLIMITED).unwrap();
        group.bench_function(solver.name(), |b| b.iter(|| unique(marks.iter().map(outcome))));
    }
}

/// One puzzle has no neighbours, so its branches go to the pool.
fn lone(c: &mut Criterion) {
    let puzzle = Packed::new(&HARD.parse::<Grid>().unwrap()).unwrap();
    c.bench_function("lone hard puzzle", |b| b.iter(|| unique(solve_lanes([puzzle]))));
    let empty = Packed::from_digits([0; 81]).unwrap();
    c.bench_function("a million grids", |b| b.iter(|| count_lanes([empty], 1_000_000).next()));
}

/// The commands that share the lanes among many puzzles, as whole processes on one thread.
fn commands(c: &mut Criterion) {
    let Some(pearl) = option_env!("CARGO_BIN_EXE_pearl").filter(|_| cfg!(feature = "cli")) else {
        return;
    };
    let (file, puzzles) = (concat!(env!("CARGO_TARGET_TMPDIR"), "/puzzles"), common::puzzles(2000));
    std::fs::write(file, puzzles.iter().cycle().take(20_000).join("\n")).unwrap();
    let mut group = c.benchmark_group("command");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(20_000));
    let generate = ["generate", "--seed=1", "--count=20000"];
    for arguments in [&["solve", file][..], &["candidates", file], &["reduce", file], &generate] {
        let mut command = Command::new(pearl);
        command.args(arguments).arg("--threads=1").stdout(Stdio::null()).stderr(Stdio::null());
        group.bench_function(arguments[0], |b| b.iter(|| command.status().unwrap()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    targets = batch, lone, commands
}
criterion_main!(benches);
