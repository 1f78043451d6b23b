//! Each law of `pearl laws` as a test of its own name: `cargo test --test laws prune-row`.
//!
//! `PEARL_SEED=7 PEARL_CASES=1000` tries other cases. To read the derivation's laws as plain
//! QuickCheck properties, see `src/derivation/laws.rs`, which `cargo test -p pearl-derivation` runs.

use libtest_mimic::{Arguments, Failed, Trial};
use sudoku_pearl::laws::{Chapter, Config, Expect, Law, Mix};

/// For each private generator of puzzles, one law that uses it.
const MIXED: [&str; 5] =
    ["groups-rules", "groups-keeps", "cover-representations", "cover-compacting", "triads-groups"];

fn main() -> std::process::ExitCode {
    let trials = Chapter::ALL.iter().flat_map(|chapter| {
        let trial = |law: Law| Trial::test(law.name().to_owned(), move || check(&law, config()));
        chapter.laws().into_iter().map(move |law| trial(law).with_kind(chapter.name()))
    });
    let trials: Vec<_> = trials.collect();
    assert!(MIXED.iter().all(|name| trials.iter().any(|trial| trial.name() == *name)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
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

/// A true law must hold, and a false one must be refuted. At the default settings a quarter of a true
/// law's cases must also tell, and its puzzles must be unsolvable, unique and multiple.
fn check(law: &Law, config: Config) -> Result<(), Failed> {
    let (report, name) = (law.check(config), law.name());
    let Mix { unsolvable, unique, multiple } = report.mix;
    let is_weak = report.expect == Expect::Holds && 4 * report.told < report.cases
        || MIXED.contains(&name) && unsolvable.min(unique).min(multiple) < 10;
    if report.ok() && !(is_weak && config == Config::default()) {
        return Ok(());
    }
    let (seed, cases) = (config.seed(), config.cases());
    let repeat = format!("cargo run -- laws --seed {seed} --cases {cases} {name}");
    Err(format!("{}\n{report}repeat with: {repeat}", law.statement()).into())
}
