//! The links to `src/derivation/lean`: its theorems are our laws, and its definitions are our functions.
//!
//! These tests need Lean, so they run only by `.ci/lean`.

use std::process::Command;

use itertools::Itertools;
use pearl_derivation::cases::kinds;
use pearl_derivation::cases::puzzles::givens;
use pearl_derivation::cases::size::Size;
use pearl_derivation::*;
use pearl_haskell::data::{Data, Labels};
use pearl_haskell::program::library;
use pearl_haskell::syntax::tokens;
use pearl_haskell::types::Type;
use quickcheck::Gen;

use crate::built_in::{PROVED_IN_LEAN, entries, theory};
use crate::claims::{Claim, claim};
use crate::kernel::{Constant, Form, Sign, Term, Variable};

/// The theorems that `docs/proofs.md` names, besides the laws.
const THEOREMS: [&str; 8] = [
    "mem_solveNaive",
    "nodup_solveNaive",
    "solvePrune_eq",
    "solveStable_eq",
    "stable_ends",
    "solveSearch_perm",
    "Strategy.search_perm",
    "bird",
];

/// What Lean prints for a file, if it accepts it.
fn lean(name: &str, text: &str) -> Result<String, String> {
    let file = std::env::temp_dir().join(format!("pearl-{}-{name}.lean", std::process::id()));
    std::fs::write(&file, format!("import Pearl.Laws\nimport Pearl.AnySearch\nopen Pearl\n{text}"))
        .unwrap();
    let run = Command::new("lake")
        .args(["env", "lean"])
        .arg(&file)
        .current_dir("../derivation/lean")
        .output()
        .expect("Lean is installed");
    std::fs::remove_file(file).unwrap();
    let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    if run.status.success() { Ok(printed) } else { Err(printed) }
}

fn lean_type(it: &Type) -> String {
    it.item().map_or("α".into(), |item| format!("(List {})", lean_type(item)))
}

/// What a variable's type says of its squares.
fn squares(name: &str, it: &Type) -> Option<String> {
    match it.cell() {
        Some(_) => Some(format!("Square s {name}")),
        None => Some(format!("∀ m ∈ {name}, {}", squares("m", it.item()?)?)),
    }
}

fn lean_term(term: &Term, variables: &[Variable], depth: u32) -> String {
    match term.form() {
        Form::Variable(id) => variables.iter().find(|it| it.id == *id).unwrap().name.to_string(),
        Form::Bound(index) => format!("x{}", depth - 1 - index),
        Form::Lambda(_, body) => {
            format!("(fun x{depth} => {})", lean_term(body, variables, depth + 1))
        }
        Form::Apply(f, x) => {
            format!("({} {})", lean_term(f, variables, depth), lean_term(x, variables, depth))
        }
        Form::Constant(Constant::Global(global)) => match &*library()[*global].name {
            "map" => "List.map".into(),
            "filter" => "List.filter".into(),
            "concat" => "List.flatten".into(),
            "not" => "Bool.not".into(),
            name @ ("boxs" | "complete" | "solutions" | "prune" | "blocked" | "search") => {
                format!("(Pearl.{name} s)")
            }
            name => format!("Pearl.{name}"),
        },
        Form::Constant(other) => panic!("{other:?} has no name in Lean yet"),
    }
}

/// That Lean's theorem of this name proves what the kernel takes the claim to say.
fn example(name: &str, claim: &Claim) -> String {
    let rule = theory().rules_of(claim).into_iter().exactly_one().unwrap();
    assert!(rule.conditions.is_empty());
    let binder = |Variable { name, of, .. }: &Variable| {
        format!(
            "∀ {name} : {}, {}",
            lean_type(of),
            squares(name, of).map_or(String::new(), |it| format!("({it}) → "))
        )
    };
    let [left, right] = rule.sides.each_ref().map(|it| lean_term(it, &rule.variables, 0));
    let relation = if rule.sign == Sign::Equal { "Eq" } else { "List.Perm" };
    let binders = rule.variables.iter().map(binder).join("");
    format!(
        "example (s : Shape) (α : Type) [DecidableEq α] [Inhabited α] : {binders}{relation} {left} {right} := «law {name}» s\n"
    )
}

#[test]
#[ignore = "needs Lean"]
fn lean_proves_each_law_as_it_is_stated_and_from_its_standard_axioms() {
    let own =
        |name: &str| example(name, &entries().iter().find(|it| it.name() == name).unwrap().claim);
    let names = PROVED_IN_LEAN
        .map(|name| format!("«law {name}»"))
        .into_iter()
        .chain(THEOREMS.map(String::from))
        .collect_vec();
    let printed = lean(
        "laws",
        &(PROVED_IN_LEAN.map(own).concat()
            + &names.iter().map(|it| format!("#print axioms {it}\n")).join("")),
    )
    .unwrap();
    let lists = printed
        .split("depends on axioms: [")
        .skip(1)
        .map(|it| it.split(']').next().unwrap())
        .collect_vec();
    assert_eq!(lists.len(), names.len(), "{printed}");
    assert!(
        lists.iter().flat_map(|it| it.split(',')).all(|it| [
            "propext",
            "Classical.choice",
            "Quot.sound"
        ]
        .contains(&it.trim())),
        "{printed}"
    );
}

#[test]
#[ignore = "needs Lean"]
fn lean_refuses_a_law_that_has_been_edited() {
    let edited = [
        ("expand-cols", "map cols . expand = expand . cols"),
        ("expand-boxs", "map boxs . expand ~ expand . cols"),
        ("prune-keeps", "filter complete . expand . prune . prune = filter complete . expand"),
    ];
    let examples =
        edited.map(|(name, text)| example(name, &claim(&tokens(text), text, library()).unwrap()));
    assert_eq!(
        lean("edited", &examples.concat()).unwrap_err().matches(": error").count(),
        edited.len()
    );
}

#[test]
#[ignore = "needs Lean"]
fn lean_s_definitions_give_what_the_rust_does() {
    assert_eq!(first_difference("cases", boxs), None);
}

#[test]
#[ignore = "needs Lean"]
fn a_wrong_boxs_is_noticed() {
    let difference = first_difference("wrong", |m| cols(&boxs(m)));
    assert!(difference.is_some_and(|it| it.starts_with("boxs")));
}

/// The first call on which Lean's definitions and the Rust differ, with this for the Rust's `boxs`.
fn first_difference(name: &str, boxs: View<Choices>) -> Option<String> {
    let grids = |grids: &mut dyn Iterator<Item = Filled>| {
        Data::List(grids.map(|it| Labels::Numbers.grid(&it.map(|&digit| Some(digit)))).collect())
    };
    let marks = |m: &Matrix<Choices>| Labels::Numbers.marks(m);
    let shown = |data: &Data| library().datatypes.show(data, &Type::Variable(0)).to_lowercase();
    let (mut text, mut expected) = (String::new(), Vec::new());
    for (seed, (width, height)) in (0..60).zip(
        [(2, 2), (2, 2), (3, 2), (2, 2), (2, 3), (3, 3), (2, 2), (4, 2), (2, 2), (2, 4)]
            .into_iter()
            .cycle(),
    ) {
        let (mut g, shape) =
            (Gen::from_size_and_seed(16, seed), Shape::new(width, height).unwrap());
        let (m, puzzle) = (
            kinds::matrix(&mut g, shape, Size::grids(128)),
            givens(kinds::puzzle(&mut g, shape, Size::grids(256))),
        );
        let calls = [
            ("cols m", marks(&cols(&m))),
            ("boxs s m", marks(&boxs(&m))),
            ("(expand m).take 5", grids(&mut expand(m.clone()).take(5))),
            ("solutions s m", grids(&mut expand(m.clone()).filter(complete))),
            ("prune s m", marks(&prune(&m))),
            ("stable (prune s) m", marks(&stable(prune, m.clone()))),
            ("blocked s m", Data::truth(blocked(&m))),
            ("expand1 m", Data::List(expand1(&m).iter().map(marks).collect())),
            ("search s m", grids(&mut search(m.clone()))),
            ("choices s g", marks(&choices(&puzzle))),
            ("solveSearch s g", grids(&mut solve_search(&puzzle))),
        ];
        let (m, g) = (shown(&marks(&m)), shown(&Labels::Numbers.grid(&puzzle)));
        if seed == 0 {
            let lines =
                calls.iter().map(|it| format!("  IO.println (toString ({}))\n", it.0)).join("");
            text += &format!(
                "def run (s : Shape) (m : Matrix (List Nat)) (g : Matrix Nat) : IO Unit := do\n{lines}"
            );
        }
        text += &format!("#eval run {{ width := {width}, height := {height} }} {m} {g}\n");
        expected.extend(calls.map(|(call, value)| {
            (format!("{call}, for {shape}, m = {m}, g = {g}"), shown(&value))
        }));
    }
    let printed = lean(name, &text).unwrap();
    let mut results = printed.lines().zip_eq(expected);
    let (line, (call, value)) =
        results.find(|(line, (_, value))| line.replace(' ', "") != *value)?;
    Some(format!("{call}: Lean gives {line}, and the Rust {value}"))
}
