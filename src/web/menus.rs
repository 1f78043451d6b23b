//! What the page offers to start from.

use itertools::Itertools;
use pearl_calc::built_in::entries;
use pearl_calc::checking::Definitions;
use pearl_formats::examples::{EXAMPLES, Example};
use pearl_formats::svg::dark_style;
use pearl_formats::variant::Variant;
use pearl_laws::chapters::tempting::TEMPTATIONS;
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::trace::TRACED;
use serde_json::{Value, json};

use super::host::tell;
use super::lab::SHEETS;
use super::lessons::{definition, lessons};
use super::request::{FORMS, by_rows};

const PIPELINES: [(&str, &str); 7] = [
    ("Prune once, then test every grid", "filter complete . expand . prune . choices"),
    ("One view at a time", "pruneBy cols . pruneBy rows . choices"),
    ("Prune until nothing changes", "filter complete . expand . stable prune . choices"),
    ("How many grids are left?", "product . map length . concat . prune . choices"),
    ("One split", "expand1 . stable prune . choices"),
    ("The search", "search . choices"),
    ("The first few grids, lazily", "take 2 . expand . choices"),
];

const OWN_LAWS: [(&str, &str); 2] = [
    ("A calculation", include_str!("starters/sound.calc")),
    ("A calculation with a bad step", include_str!("starters/unsound.calc")),
];

pub(super) fn tell_menus() {
    let entry = |(name, text): (&str, &str)| json!({"name": name, "text": text.trim_end()});
    let group = |name: &str, entries: Vec<Value>| json!({"name": name, "entries": entries});
    let built_in = |theorems: bool| {
        entries()
            .iter()
            .filter(|it| it.is_a_theorem() == theorems)
            .map(|it| entry((it.name(), it.text)))
            .collect()
    };
    let example = |it: &Example| entry((&format!("{}: {}", it.name, it.lesson), &by_rows(it.text)));
    let blank = entry(("blank: a 9x9 to fill in", &by_rows(&".".repeat(81))));
    let names = |all: &[Solver]| all.iter().map(|it| it.name()).collect_vec();
    let menus = json!({
        "style": dark_style(),
        "lessons": lessons(),
        "pipeline": [group("Pipelines", PIPELINES.map(entry).into())],
        "law": [
            group("Tempting: are they true?", TEMPTATIONS.map(|(name, text, _)| entry((name, text))).into()),
            group("To learn the notation", OWN_LAWS.map(entry).into()),
            group("The laws of the derivation", built_in(false)),
            group("Its theorems", built_in(true)),
        ],
        "puzzle": [group("Puzzles", EXAMPLES.iter().map(example).chain([blank]).collect())],
        "sheet": [group("Sheets", SHEETS.map(entry).into())],
        "rules": Variant::NAMED.map(|(name, _)| name),
        "form": FORMS.map(|(name, _)| name),
        "solver": names(&TRACED),
        "rungs": names(Solver::ALL),
        "functions": Definitions::default().signatures().into_iter().rev().map(|(name, it)| json!({"name": name, "type": it, "definition": definition(name)})).collect_vec(),
    });
    tell("menus", menus);
}
