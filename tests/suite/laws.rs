//! The headline laws as plain QuickCheck properties, and then every law of `laws::all`.
//!
//! `PEARL_SEED=7 PEARL_CASES=1000 cargo test --test suite laws::` tries other cases.
#![cfg(feature = "laws")]

use itertools::Itertools;
use quickcheck::{Gen, QuickCheck, Testable};
use sudoku_pearl::laws::{self, Case, Chapter, Config, Expect, Factors, FewBlanks, Law};
use sudoku_pearl::*;

/// QuickCheck's macro of this name, but seeded, so that a failure repeats.
macro_rules! quickcheck {
    ($(fn $name:ident($argument:tt: $kind:ty) -> bool $body:block)*) => {$(
        #[test]
        fn $name() {
            fn property($argument: $kind) -> bool $body
            seeded(property as fn($kind) -> bool);
        }
    )*};
}

quickcheck! {
    fn cp_is_its_recursion(xss: Factors) -> bool {
        cp(xss.0.clone()).eq(cp_rec(&xss.0))
    }

    fn prune_keeps_every_solution(m: Case) -> bool {
        expand(prune(&m.0)).filter(complete).eq(expand(m.0).filter(complete))
    }

    fn naive_is_stable(g: FewBlanks) -> bool {
        let naive = expand(choices(&g.0)).filter(complete);
        let pruned = expand(stable(prune, choices(&g.0))).filter(complete);
        naive.eq(pruned)
    }

    fn the_rungs_are_those_pipelines(g: FewBlanks) -> bool {
        let naive = || expand(choices(&g.0)).filter(complete);
        solve_naive(&g.0).eq(naive()) && solve_prune(&g.0).eq(naive()) && solve_stable(&g.0).eq(naive())
    }

    fn expand1_loses_no_grid_and_repeats_none(m: Case) -> bool {
        expand1(&m.0).into_iter().flat_map(expand).sorted().eq(expand(m.0).sorted())
    }

    fn search_is_naive_up_to_order(m: Case) -> bool {
        search(m.0.clone()).sorted().eq(expand(m.0).filter(complete).sorted())
    }
}

fn config() -> Config {
    fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
        let text = std::env::var(name).ok()?;
        Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
    }
    let default = Config::default();
    let seeded = default.with_seed(setting("PEARL_SEED").unwrap_or(default.seed()));
    seeded.with_cases(setting("PEARL_CASES").unwrap_or(default.cases()))
}

fn seeded(property: impl Testable) {
    let random = Gen::from_size_and_seed(16, config().seed());
    QuickCheck::new().rng(random).tests(config().cases() as u64).quickcheck(property);
}

/// For each private generator of puzzles, one law that uses it.
const MIXED: [&str; 5] =
    ["groups-rules", "groups-keeps", "cover-representations", "cover-compacting", "triads-groups"];

/// A true law must hold. At the default settings a quarter of its cases must tell, and its puzzles
/// must be unsolvable, unique and multiple. A false one must be refuted.
fn check(chapters: &[Chapter]) {
    let (config, laws) = (config(), chapters.iter().flat_map(|chapter| chapter.laws()));
    let failure = |law: Law| {
        let (report, name) = (law.check(config), law.name());
        let rarest = report.mix.unsolvable.min(report.mix.unique).min(report.mix.multiple);
        let is_weak = report.expect == Expect::Holds && 4 * report.told < report.cases
            || MIXED.contains(&name) && rarest < 10;
        let (seed, cases) = (config.seed(), config.cases());
        let repeat = format!("cargo run -- laws --seed {seed} --cases {cases} {name}");
        (!report.ok() || is_weak && config == Config::default())
            .then(|| format!("{name}: {}\n{report}repeat with: {repeat}", law.statement()))
    };
    let failures = laws.filter_map(failure).join("\n\n");
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn birds_chapters() {
    check(Chapter::BIRD);
}

#[test]
fn the_chapters_on_rules() {
    check(&[Chapter::Rules, Chapter::Making]);
}

#[test]
fn the_other_chapters() {
    let done = [Chapter::BIRD, &[Chapter::Rules, Chapter::Making]].concat();
    check(&Chapter::ALL.iter().copied().filter(|it| !done.contains(it)).collect_vec());
}

#[test]
fn each_law_has_a_name_of_its_own() {
    let all = laws::all();
    assert!(all.iter().map(Law::name).all_unique());
    assert!(MIXED.iter().all(|name| all.iter().any(|law| law.name() == *name)));
}

#[test]
fn the_known_cases_refute_each_tempting_law_unaided() {
    for law in Chapter::Tempting.laws() {
        assert!(law.check(Config::default().with_cases(0)).ok(), "{}", law.name());
    }
}

#[test]
fn a_rewriter_that_uses_a_law_with_a_tilde_anywhere_is_caught() {
    assert!(!laws::probes::careless_rewriting(Config::default().with_cases(600)).ok());
}

#[test]
#[cfg(feature = "cli")]
fn a_failure_gives_the_command_that_repeats_it() {
    let message = cli::failure(&laws::all()[0], Config::default().with_seed(7).with_cases(9));
    assert!(message.ends_with("pearl laws --seed 7 --cases 9 map-id"), "{message}");
}

#[test]
fn the_calculations_in_the_notes_are_lines_of_the_checked_files() {
    let read = |file: std::io::Result<std::fs::DirEntry>| std::fs::read_to_string(file?.path());
    let files: Vec<_> =
        std::fs::read_dir("src/derivation/laws").unwrap().map(read).try_collect().unwrap();
    let blocks = include_str!("../../NOTES.md").split("```calc\n").skip(1);
    let items =
        blocks.flat_map(|rest| rest.split("```").next().unwrap().split("\n\n")).collect_vec();
    for item in &items {
        assert!(files.iter().any(|it| it.contains(&format!("\n{}\n", item.trim_end()))), "{item}");
    }
    let derivation = include_str!("../../src/derivation/laws/derivation.calc");
    for theorem in derivation.lines().filter(|line| line.starts_with("theorem ")) {
        assert!(items.iter().any(|it| it.starts_with(theorem)), "{theorem}");
    }
}
