//! What runs for a built-in name agrees with that name's definition in Haskell.

use std::sync::Arc;

use pearl_check::runner::{Config, Law};
use pearl_check::show::Plain;
use pearl_check::verdict::{Verdict, equal, told_if};
use pearl_derivation::cases::Factors;
use pearl_derivation::grid::Shape;
use pearl_derivation::list::{cp, cp_fold, cp_rec, stable};
use pearl_haskell::data::Data;
use pearl_haskell::machine::{Code, Library, Machine};
use pearl_haskell::program::library;

use super::stated;
use crate::testing::{Plan, Undefined, test, weakest};

/// Each law's name, and the functions that it is about.
const FUNCTIONS: [(&str, &[&str]); 8] = [
    ("rust-views", &["cols", "boxs"]),
    ("rust-choices", &["choicesMap", "choicesComp"]),
    ("rust-expand", &["take 50 . expand"]),
    ("rust-complete", &["map complete . take 8 . expand", "map nodups"]),
    ("rust-prune", &["pruneRow", "prune"]),
    ("rust-split", &["\\m -> (blocked m, expand1 m)"]),
    ("rust-search", &["take 3 . search", "take 3 . searchRec", "take 3 . searchFirst"]),
    (
        "runtime-basics",
        &[
            "\\xs -> (length xs, sum xs, product xs, reverse xs, maximum (0:xs), minimum (0:xs))",
            "concat",
            "sortBy (comparing (`mod` 3))",
        ],
    ),
];

pub fn laws() -> Vec<Law> {
    let law = |(name, functions): (&str, &'static [&str])| {
        let statement =
            format!("as it is run, and as it is defined in Haskell: {}", functions.join("; "));
        Law::checked_by(name, statement, move |config: Config| {
            let config = config.with_cases(config.cases().div_ceil(4));
            let tested = |function: &&str| {
                let equation =
                    &stated(&format!("({function}) = ({function})")).instances[0].equation;
                test(
                    &Plan::with(equation, library(), [Library::Fastest, Library::AsDefined]),
                    config,
                    Undefined::Refutes,
                )
            };
            weakest(&mut functions.iter().map(tested)).report
        })
    };
    let statement = "in Rust, and as they are defined in Haskell: cp; cpRec; cpFold; stable";
    FUNCTIONS.into_iter().map(law).chain([Law::new("rust-lists", statement, lists_agree)]).collect()
}

/// The evaluator has no use for these Rust functions, so they are called here.
fn lists_agree(Factors(factors): &Factors) -> Verdict {
    let lists = |lists: &[Vec<u8>]| {
        Data::List(
            lists
                .iter()
                .map(|it| Data::List(it.iter().map(|&n| Data::Int(n.into())).collect()))
                .collect(),
        )
    };
    let first =
        |picks: &mut dyn Iterator<Item = Vec<u8>>| lists(&picks.take(100).collect::<Vec<_>>());
    let in_rust = [
        first(&mut cp(factors.clone())),
        first(&mut cp_rec(factors)),
        first(&mut cp_fold(factors)),
        lists(&stable(
            |it: &Vec<Vec<u8>>| it.iter().skip(usize::from(it.len() > 2)).cloned().collect(),
            factors.clone(),
        )),
    ];
    static CODE: std::sync::LazyLock<Vec<Arc<Code>>> = std::sync::LazyLock::new(|| {
        let functions = [
            "take 100 . cp",
            "take 100 . cpRec",
            "take 100 . cpFold",
            "stable (\\xs -> if length xs > 2 then tail xs else xs)",
        ];
        let code = |function| {
            let equation = &stated(&format!("{function} = {function}")).instances[0].equation;
            Plan::new(equation, library()).left_side()
        };
        functions.map(code).into()
    });
    for (code, rust) in CODE.iter().zip(in_rust) {
        let haskell =
            Machine::new(code.clone(), Shape::CLASSIC, 50_000_000).value(&[lists(factors)]);
        equal(("Rust", Plain(Ok(rust))), ("Haskell", Plain(haskell)))?;
    }
    told_if(factors.len() > 1)
}
