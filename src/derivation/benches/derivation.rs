//! What each step of the derivation buys. `cargo bench --bench derivation -- blanks` runs one group.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use pearl_derivation::*;

const EASY: &str =
    ".2.8.9.7.5.36.2..8187.5.9..6.498..522...6...47...4.61...1..8..59...3.......5...6.";
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const NEEDS_SEARCH: &str =
    ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8";

/// One easy puzzle with all but `blanks` of its blanks filled in.
fn with_blanks(blanks: usize) -> Grid {
    let puzzle = &EASY.parse().unwrap();
    let solution = Grid::from(&solve_search(puzzle).next().unwrap());
    // 29 is prime to 81, so this visits the cells in a scattered order.
    let scattered = (0..81).map(|i| Cell::new(i * 29 % 81 / 9, i * 29 % 9));
    let chosen = scattered.filter(|&cell| puzzle[cell].is_none()).take(blanks);
    chosen.fold(solution, |grid, cell| grid.update(cell, None))
}

/// Each enumerating rung, for as long as it has at most a million grids to test.
fn blanks(c: &mut Criterion) {
    let mut group = c.benchmark_group("blanks");
    for blanks in [1, 2, 3, 4, 5, 6, 20, 30, 35, 40, 45] {
        let grid = with_blanks(blanks);
        let in_reach =
            |m: Matrix<Choices>| m.cells().map(|c| c.len() as f64).product::<f64>() < 1e6;
        let id = |name| BenchmarkId::new(name, blanks);
        if in_reach(choices(&grid)) {
            group.bench_function(id("naive"), |b| b.iter(|| solve_naive(&grid).count()));
        }
        if in_reach(prune(&choices(&grid))) {
            group.bench_function(id("prune"), |b| b.iter(|| solve_prune(&grid).count()));
        }
        group.bench_function(id("stable"), |b| b.iter(|| solve_stable(&grid).count()));
    }
}

fn products(c: &mut Criterion) {
    let mut group = c.benchmark_group("cp");
    let full = vec![vec![1, 2, 3]; 8];
    let late_empty = [full.clone(), vec![vec![]]].concat();
    for (case, factors) in [("3^8", full), ("late-empty", late_empty)] {
        let id = |name| BenchmarkId::new(name, case);
        group.bench_function(id("cp"), |b| {
            b.iter(|| cp(&factors).map(black_box).fold(0, |n, _| n + 1))
        });
        group.bench_function(id("cp_rec"), |b| b.iter(|| cp_rec(&factors).count()));
        group.bench_function(id("cp_fold"), |b| b.iter(|| cp_fold(&factors).count()));
    }
    let blank = Grid::blank(Shape::CLASSIC);
    group.bench_function("first grid of the empty 9x9", |b| {
        b.iter(|| expand(choices(&blank)).next())
    });
}

/// `search` beside one of your own. Put your prune and your choice of cell in place of these.
fn rungs(c: &mut Criterion) {
    let mut group = c.benchmark_group("rungs");
    let first_open = |m: &Matrix<Choices>| m.shape().cells().find(|&cell| m[cell].len() > 1);
    for (name, puzzle) in [("easy", EASY), ("needs-search", NEEDS_SEARCH), ("hard", HARD)] {
        let m = choices(&puzzle.parse().unwrap());
        let id = |rung| BenchmarkId::new(rung, name);
        group.bench_function(id("search"), |b| b.iter(|| search(m.clone()).count()));
        group.bench_function(id("first open"), |b| {
            b.iter(|| search_with(prune, first_open, m.clone()).count())
        });
    }
}

fn updates(c: &mut Criterion) {
    let mut group = c.benchmark_group("update");
    for side in [9, 25] {
        let matrix = choices(&Grid::blank(Shape::for_side(side).unwrap()));
        let nested = vec![vec![matrix.shape().digits(); side]; side];
        let flat = nested.concat();
        let id = |name| BenchmarkId::new(name, side);
        group.bench_function(id("persistent"), |b| {
            b.iter(|| matrix.update(Cell::new(4, 4), Choices::NONE))
        });
        group.bench_function(id("copy of rows"), |b| {
            b.iter(|| {
                let mut copy = nested.clone();
                copy[4][4] = Choices::NONE;
                copy
            })
        });
        group.bench_function(id("flat copy"), |b| {
            b.iter(|| {
                let mut copy = flat.clone();
                copy[4 * side + 4] = Choices::NONE;
                copy
            })
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800));
    targets = blanks, products, rungs, updates
}
criterion_main!(benches);
