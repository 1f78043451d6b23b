//! `pearl cover count` on one thread, as a whole process, on each `.dlx` file of a folder.
//!
//! `PEARL_COVER=FOLDER` names another folder. `PEARL_PEER=PROGRAM` also times a program that reads
//! Knuth's format from standard input.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use itertools::{Itertools, iproduct};

fn run(command: &mut Command, problem: &Path) {
    command.stdin(File::open(problem).unwrap()).stdout(Stdio::null()).stderr(Stdio::null());
    command.status().expect("the program starts");
}

fn counting(c: &mut Criterion) {
    let folder = std::env::var("PEARL_COVER").unwrap_or("tests/data/cover".into());
    let files = std::fs::read_dir(folder)
        .expect("PEARL_COVER names a folder")
        .map(|entry| entry.unwrap().path());
    let mut group = c.benchmark_group("cover");
    group.sampling_mode(SamplingMode::Flat);
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "dlx")).sorted() {
        let id = |program| BenchmarkId::new(program, file.file_stem().unwrap().display());
        let mut pearl = Command::new(env!("CARGO_BIN_EXE_pearl"));
        pearl.args(["cover", "count", "--threads", "1"]);
        group.bench_function(id("pearl"), |b| b.iter(|| run(&mut pearl, &file)));
        if let Ok(peer) = std::env::var("PEARL_PEER") {
            group.bench_function(id("peer"), |b| b.iter(|| run(&mut Command::new(&peer), &file)));
        }
    }
}

/// `k` squares of side `k`, for `k` up to `order`, are to fill a square.
fn partridge(order: usize) -> String {
    let side = order * (order + 1) / 2;
    let cells = |x, y, k| iproduct!(x..x + k, y..y + k).map(|(x, y)| format!("{x},{y}")).join(" ");
    let supplies = (1..=order).map(|k| format!("{k}|s{k}")).join(" ");
    let places = (1..=order).flat_map(|k| iproduct!([k], 0..=side - k, 0..=side - k));
    let options = places.map(|(k, x, y)| format!("s{k} {}\n", cells(x, y, k))).join("");
    format!("{supplies} {}\n{options}", cells(0, 0, side))
}

/// Problems of extreme shapes, which are made here.
fn tails(c: &mut Criterion) {
    let twins = (0..200_000).map(|option| option / 2).join("\n");
    let problems = [
        ("one item", "count", "a\n".repeat(300_001)),
        ("open choices", "solve", format!("{}\n{twins}", (0..100_000).join(" "))),
        ("partridge 6", "count", partridge(6)),
        ("partridge 8", "solve", partridge(8)),
    ];
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tail.dlx");
    let mut group = c.benchmark_group("tails");
    group.sampling_mode(SamplingMode::Flat);
    for (name, command, problem) in problems {
        std::fs::write(&file, problem).unwrap();
        let mut pearl = Command::new(env!("CARGO_BIN_EXE_pearl"));
        pearl.args(["cover", command]).args((command == "count").then_some("--threads=1"));
        group.bench_function(name, |b| b.iter(|| run(&mut pearl, &file)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    targets = counting, tails
}
criterion_main!(benches);
