//! How many false laws does `pearl check` refute, with its default cases?
//!
//! Wrong laws are made from the built-in ones by one mechanical change each. Those that a long search
//! refutes are certainly false, and each is then checked on ten other seeds.
//! `PEARL_EVERY=5` takes every fifth of them.

use itertools::Itertools;
use sudoku_pearl::laws::{Chapter, Config, Standing, check_equations};

const VIEWS: [&str; 3] = ["rows", "cols", "boxs"];
const SOLVERS: [&str; 4] = ["solveNaive", "solvePrune", "solveStable", "solveSearch"];
const LONG_SEARCH: usize = 20_000;

fn main() {
    let every = std::env::var("PEARL_EVERY").map_or(1, |text| text.parse().expect("a number"));
    let laws = Chapter::BIRD.iter().filter(|&&it| it != Chapter::Tempting).flat_map(|it| it.laws());
    let statements = laws.flat_map(|law| instances(law.statement())).collect_vec();
    let mutants = statements
        .iter()
        .flat_map(|statement| mutants(statement))
        .unique()
        .step_by(every)
        .collect_vec();
    let (mut false_laws, mut refuted) = (0, [0; 10]);
    for mutant in &mutants {
        let found: [bool; 10] = std::array::from_fn(|at| {
            is_refuted(mutant, Config::default().with_seed(at as u64 + 1))
        });
        let long = Config::default().with_seed(1000).with_cases(LONG_SEARCH);
        if found.contains(&true) || is_refuted(mutant, long) {
            false_laws += 1;
            refuted = std::array::from_fn(|at| refuted[at] + usize::from(found[at]));
            if found.contains(&false) {
                println!("missed on {} seeds: {mutant}", found.iter().filter(|&&it| !it).count());
            }
        }
    }
    println!(
        "{} mutants, of which {false_laws} are false. Refuted with the seeds 1 to 10: {refuted:?}",
        mutants.len()
    );
}

fn is_refuted(law: &str, config: Config) -> bool {
    check_equations(law, config).any(|finding| finding.standing == Standing::False)
}

/// A law about any view, for each view.
fn instances(statement: &str) -> Vec<String> {
    match statement.strip_prefix("for v in rows cols boxs: ") {
        None => vec![statement.into()],
        Some(law) => VIEWS
            .map(|view| {
                words(law).into_iter().map(|word| if word == "v" { view } else { word }).join("")
            })
            .into(),
    }
}

/// The names of a text, and each other character.
fn words(text: &str) -> Vec<&str> {
    let chunks =
        text.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    chunks.map(|chunk| str::from_utf8(chunk).expect("the laws are ASCII")).collect()
}

fn mutants(statement: &str) -> Vec<String> {
    let Some(sign) = [" = ", " ~ "].into_iter().find(|sign| statement.contains(sign)) else {
        return vec![];
    };
    let (left, right) = statement.split_once(sign).expect("it has that sign");
    let mut mutants = vec![format!("{left} = {right}")];
    mutants.extend(changed(left).into_iter().map(|left| format!("{left}{sign}{right}")));
    mutants.extend(changed(right).into_iter().map(|right| format!("{left}{sign}{right}")));
    mutants.retain(|mutant| mutant != statement);
    mutants
}

/// A side with a stage dropped, a `take` put in, or a view or a solver exchanged for another.
fn changed(side: &str) -> Vec<String> {
    let (stages, words) = (stages(side), words(side));
    let mut sides = vec![];
    for at in 0..stages.len() {
        let dropped = [&stages[..at], &stages[at + 1..]].concat();
        sides.push(if dropped.is_empty() { "id".into() } else { dropped.join(" . ") });
    }
    sides.extend([1, 2, 3, 8].map(|count| format!("take {count} . {side}")));
    for (at, word) in words.iter().enumerate() {
        for family in [&VIEWS[..], &SOLVERS[..]].into_iter().filter(|family| family.contains(word))
        {
            sides.extend(
                family
                    .iter()
                    .map(|&other| [&words[..at], &[other], &words[at + 1..]].concat().concat()),
            );
        }
    }
    sides
}

/// The parts of a composition.
fn stages(side: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_joint = |symbol| {
        depth += i32::from("([".contains(symbol)) - i32::from(")]".contains(symbol));
        symbol == '.' && depth == 0
    };
    side.split(is_joint).map(str::trim).collect()
}
