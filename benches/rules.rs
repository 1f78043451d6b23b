//! `groups` under variant rules and setters' clues, and the generator.
//!
//! `PEARL_VARIANTS=FILE` names another table with the columns of `tests/data/variants.tsv`.
//! `PEARL_CLUES=FILE` names another table with a `puzzle` column, in any form that `pearl` reads.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use itertools::Itertools;
use sudoku_pearl::rules::{Classic, Constraint, Diagonals, Relative, Rules};
use sudoku_pearl::text::read;
use sudoku_pearl::{Budget, Generator, Grid, Shape, Solver, solve_search};

fn rules(shape: Shape, names: &str) -> Rules {
    let named = |name| -> Option<Box<dyn Constraint>> {
        Some(match name {
            "diagonals" => Box::new(Diagonals),
            "anti-knight" => Box::new(Relative::knights_move()),
            "anti-king" => Box::new(Relative::kings_move()),
            "non-consecutive" => Box::new(Relative::non_consecutive()),
            _ => return None,
        })
    };
    Rules::new(shape, (Classic, names.split(',').filter_map(named).collect_vec())).unwrap()
}

/// The whole table, preparing each row's rules and proving uniqueness.
fn variants(c: &mut Criterion) {
    let table = match std::env::var("PEARL_VARIANTS") {
        Ok(path) => std::fs::read_to_string(path).expect("PEARL_VARIANTS names a file"),
        Err(_) => include_str!("../tests/data/variants.tsv").into(),
    };
    let solve = |row: &str| {
        let (_, shape, names, puzzle) = row.split('\t').next_tuple().unwrap();
        let shape = shape.parse().unwrap();
        let grid = puzzle.parse::<Grid>().unwrap().with_shape(shape).unwrap();
        rules(shape, names).solve(&grid).unwrap().take(2).count()
    };
    c.bench_function("variants/table", |b| {
        b.iter(|| table.lines().skip(1).map(solve).sum::<usize>())
    });
    c.bench_function("variants/prepare 9x9", |b| b.iter(|| Rules::classic(Shape::CLASSIC)));
}

/// The whole table, from each puzzle's text to its last solution.
fn clues(c: &mut Criterion) {
    let table = match std::env::var("PEARL_CLUES") {
        Ok(path) => std::fs::read_to_string(path).expect("PEARL_CLUES names a file"),
        Err(_) => include_str!("../tests/data/killers.tsv").into(),
    };
    let column =
        table.split(['\t', '\n']).position(|name| name == "puzzle").expect("a puzzle column");
    let count = |row: &str| {
        let puzzle = read(row.split('\t').nth(column).unwrap()).next().unwrap().unwrap();
        let rules = Rules::new(puzzle.shape(), puzzle.constraint()).unwrap();
        Solver::auto(&rules).solutions(&rules, &puzzle.marks(), Budget::UNLIMITED).unwrap().count()
    };
    c.bench_function("clues/table", |b| b.iter(|| table.lines().skip(1).map(count).sum::<usize>()));
    let (generator, mut seeds) = (Generator::new(&Rules::classic(Shape::CLASSIC)), 0..);
    c.bench_function("generate/killer", |b| b.iter(|| generator.killer(seeds.next().unwrap())));
}

fn generating(c: &mut Criterion) {
    for name in ["classic", "diagonals", "anti-knight"] {
        let generator = Generator::new(&rules(Shape::CLASSIC, name));
        let mut seeds = 0..;
        c.bench_function(&format!("generate/{name}"), |b| {
            b.iter(|| generator.generate(seeds.next().unwrap()))
        });
    }
}

const EASY: &str = include_str!("../tests/data/easy.txt");
const MINIMAL: &str = include_str!("../tests/data/minimal.txt");
const ADVERSARIAL: &str = include_str!("../tests/data/adversarial.tsv");

/// Per set of 20, or for the one hard puzzle, proving uniqueness.
fn searches(c: &mut Criterion) {
    let mut group = c.benchmark_group("search");
    let rules = Rules::classic(Shape::CLASSIC);
    let hard = adversarial().filter(|(name, _)| *name == "inkala_2012").map(|(_, grid)| grid);
    for (set, grids) in
        [("easy", grids(EASY)), ("minimal", grids(MINIMAL)), ("hard", hard.collect())]
    {
        let id = |name| BenchmarkId::new(name, set);
        group.bench_function(id("search"), |b| {
            b.iter(|| grids.iter().flat_map(solve_search).count())
        });
        group.bench_function(id("groups"), |b| {
            b.iter(|| grids.iter().flat_map(|grid| rules.solve(grid).unwrap()).count())
        });
    }
    for (name, grid) in adversarial().take(6) {
        let count = || rules.solve(&grid).unwrap().take(1001).count();
        group.bench_function(BenchmarkId::new("groups", name), |b| b.iter(count));
    }
}

fn adversarial() -> impl Iterator<Item = (&'static str, Grid)> {
    ADVERSARIAL.lines().skip(1).map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        (fields[0], fields[1].parse().unwrap())
    })
}

fn grids(lines: &str) -> Vec<Grid> {
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    targets = searches, variants, clues, generating
}
criterion_main!(benches);
