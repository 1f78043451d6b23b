//! Proofs by induction and by cases, and attempts to prove what is false.
#![cfg(feature = "cli")]

use itertools::Itertools;
use sudoku_pearl::laws::{Config, Evidence, Finding, Standing, check_equations};

use crate::common::pearl;

const LISTS: &str = include_str!("../../src/derivation/laws/lists.calc");

fn all(text: &str) -> Vec<Finding> {
    check_equations(text, Config::default().with_cases(30)).collect()
}

fn last(text: &str) -> Finding {
    all(text).pop().unwrap()
}

fn is_proved(found: &Finding) -> bool {
    matches!(found.evidence, Some(Evidence::Proved(_)))
}

/// The kernel, and no test, must be what refuses it. So the message is about a step or a case.
fn assert_rejected(text: &str, words: &str) {
    let found = last(text);
    assert!(
        !found.ok() && found.line.is_some() && found.message.as_ref().unwrap().contains(words),
        "{text}\n{:?}",
        found.message
    );
}

#[test]
fn each_file_is_proved_or_rejected() {
    for row in include_str!("../data/proofs/INDEX.tsv").lines().skip(1) {
        let (file, verdict) = row.split_once('\t').unwrap();
        let found = all(&std::fs::read_to_string(format!("tests/data/proofs/{file}")).unwrap());
        let last = found.last().unwrap();
        assert!(
            if verdict == "proved" {
                found.iter().all(is_proved)
            } else {
                !last.ok() && last.line.is_some()
            },
            "{file}: {found:?}"
        );
    }
}

#[test]
fn a_missing_case_is_printed_with_its_goal_and_hypothesis() {
    let message = last("theorem t: xs ++ ys ++ [] = xs ++ ys\n  by induction on xs\n  case []")
        .message
        .unwrap();
    assert!(message.contains("the case `x : xs` is missing\n"), "{message}");
    assert!(message.ends_with("To show: (x : xs) ++ ys ++ [] = (x : xs) ++ ys\nIH:      xs ++ ys ++ [] = xs ++ ys, for all ys"), "{message}");
}

#[test]
fn a_stuck_proof_shows_where_and_a_false_one_why() {
    let stuck = last("theorem t: reverse (reverse xs) = xs\n  by induction on xs");
    assert!(stuck.message.unwrap().contains("To show: reverse (reverse xs ++ [x]) = x : xs"));
    let wrong = last("theorem t: reverse xs = xs\n  by induction on xs");
    assert!(
        wrong.standing == Standing::False && wrong.counterexample.unwrap().starts_with("xs = [")
    );
}

const AUTOMATIC: &str = "
data Nat = Z | S Nat
def plus Z n = n
def plus (S m) n = S (plus m n)
def minus Z _ = Z
def minus m Z = m
def minus (S m) (S n) = minus m n
def weave [] ys = ys
def weave (x:xs) ys = x : weave ys xs
theorem cancel: minus (plus n m) n = m
  by induction on n
theorem woven: length (weave xs ys) = length xs + length ys
  by induction on xs
theorem rejoined: takeWhile p xs ++ dropWhile p xs = xs
  by induction on xs
theorem within: elem x xs ==> elem x (xs ++ ys)
  by induction on xs
theorem back: reverse (xs ++ ys) = reverse ys ++ reverse xs
  by induction on xs using append-nil, append-assoc
theorem twice: reverse . reverse = id
  by induction on xs using back
";

#[test]
fn what_the_checker_finds_for_itself_checks_as_a_written_proof() {
    let found = all(AUTOMATIC);
    assert!(found.iter().all(is_proved), "{found:?}");
    let written = found
        .iter()
        .map(|it| format!("theorem {}: {}\n{}", it.name, it.statement, it.proof().unwrap()))
        .join("");
    let again = all(&(AUTOMATIC.split("theorem").next().unwrap().to_owned() + &written));
    assert!(
        again.len() == 6 && again.iter().all(is_proved),
        "{written}\n{:?}",
        again.iter().flat_map(|it| &it.message).collect_vec()
    );
}

#[test]
fn fusion_is_used_where_its_condition_is_shown() {
    let fused = |step: &str| {
        format!(
            "theorem t: (* 2) . foldr (+) 0 = foldr ({step}) 0\n  (* 2) . foldr (+) 0\n  = {{fold-fusion}} foldr ({step}) 0"
        )
    };
    assert!(is_proved(&last(&fused("\\x y -> 2 * x + y"))));
    assert_rejected(&fused("\\x y -> x + y"), "its condition is not shown");
}

#[test]
fn evidence_says_what_a_theorem_rests_on() {
    let text = "law own: reverse (reverse xs) = xs\ntheorem t: cols . cols . reverse . reverse = rows\n  cols . cols . reverse . reverse\n  = {own, cols-involution, def rows} rows";
    let object = pearl("check --json", text).objects().pop().unwrap();
    let fields = ["evidence", "rests_on", "assumes", "cites", "file"]
        .map(|field| object[field].to_string())
        .join(" ");
    assert_eq!(fields, r#""calculated" ["own"] ["own"] ["cols-involution","def-rows"] "<stdin>""#);

    let endless = last(
        "theorem t: take n (map id (repeat x)) = take n (repeat x)\n  take n (map id (repeat x))\n  = {map-id} take n (repeat x)",
    );
    assert!(
        endless.evidence == Some(Evidence::Calculated)
            && endless.notices[0].contains("`repeat` is taken to end")
    );
    let partial = last("theorem t: (head xs == head xs) = True\n  head xs == head xs\n  = {} True");
    assert!(is_proved(&partial) && partial.notices[0].contains("undefined for xs = []"));
}

#[test]
fn a_step_in_words_is_only_tested() {
    let calculation = |last: &str| {
        format!("  map f . map g\n= {{ fusing the maps }}\n  map (f . g)\n= {{map-id}}\n  {last}")
    };
    let found = last(&calculation("map id . map (f . g)"));
    assert!(
        found.evidence == Some(Evidence::Tested)
            && found.notices[0].ends_with("the step on line 2"),
        "{found:?}"
    );
    assert_eq!(last(&calculation("map (f . g) . reverse")).line, Some(4));
    assert_eq!(last("reverse xs\n= { it is a palindrome }\nxs").standing, Standing::False);
}

#[test]
fn hiding_a_built_in_name_gets_a_notice_and_none_of_its_laws() {
    let found = last("def map f xs = []\ntheorem t: map id xs = xs\n  map id xs\n  = {map-id} xs");
    assert!(!found.ok() && found.notices[0].contains("your `map` hides"), "{found:?}");
    assert_rejected(
        "def a + b = a\ntheorem t: a + b = b + a\n  a + b\n  = {arithmetic} b + a",
        "do not meet",
    );
    assert_rejected("def id x = []\ntheorem t: id xs = xs\n  id xs\n  = {} xs", "do not meet");
}

#[test]
fn a_law_of_a_small_type_says_nothing_of_a_larger() {
    let units =
        "data U = U\ntheorem all: (x :: U) = y\n  by cases on x\n  case U\n    by cases on y\n";
    assert!(is_proved(&last(units)));
    assert_rejected(
        &format!("{units}theorem t: True = False\n  True\n  = {{all}} False"),
        "do not meet",
    );
}

#[test]
fn a_condition_for_all_values_keeps_its_type() {
    assert_rejected(
        "theorem t: (forall x y. (x :: ()) = y) ==> reverse xs = xs\n  reverse xs\n  = {given} xs",
        "do not meet",
    );
    // The condition is about `()`, so it may not be shown of another type.
    let lemma =
        "theorem l: (forall x y. (x :: Bool) = y) ==> True = False\n  True\n  = {given} False\n";
    assert!(is_proved(&last(lemma)));
    assert_rejected(
        &format!(
            "{lemma}theorem t: (forall x y. (x :: ()) = y) ==> True = False\n  True\n  = {{l}} False"
        ),
        "",
    );
    for condition in ["p x", "p x == True"] {
        assert!(is_proved(&last(&format!(
            "theorem t: (forall x. {condition}) ==> all p xs\n  by induction on xs"
        ))));
    }
    assert!(
        last("law l: (forall x. f x = x) ==> map f xs = xs")
            .message
            .unwrap()
            .contains("state it as a theorem")
    );
}

#[test]
fn what_a_tested_law_cannot_say_is_passed_on_as_a_notice() {
    let partial = last(
        "law l: head (reverse xs) = last xs\ntheorem t: head (reverse (x:xs)) = last (x:xs)\n  head (reverse (x:xs))\n  = {l} last (x:xs)",
    );
    assert!(partial.notices[0].contains("where both its sides are undefined"), "{partial:?}");
    let endless = last(
        "law l: head (repeat x) = x\ntheorem t: x + 0 = id x\n  x + 0\n  = {l} head (repeat x)\n  = {l} id x",
    );
    assert!(endless.notices[0].contains("`repeat` is taken to end"), "{endless:?}");
}

#[test]
fn the_books_hints_and_recursion_under_a_constructor_are_read() {
    let text = "theorem t: scanl f e ((x:xs) ++ ys) = e : scanl f (f e x) (xs ++ ys)\n  scanl f e ((x:xs) ++ ys)\n  = {++.2} scanl f e (x : xs ++ ys)\n  = {applying scanl} e : scanl f (f e x) (xs ++ ys)";
    assert!(is_proved(&last(text)), "{:?}", last(text));
    assert!(is_proved(&last(
        "theorem t: length (inits xs) = 1 + length xs\n  by induction on xs using length-map\n  Case [].\n  Case x:xs."
    )));
}

#[test]
fn a_hypothesis_holds_only_of_its_own_part_and_under_its_conditions() {
    assert_rejected(
        "theorem t: null xs = True\n  by induction on xs\n  case []\n  case y:ys\n    null (y:ys)\n  = {IH} True",
        "do not meet",
    );
    assert_rejected(
        "theorem t: xs = []\n  by cases on xs\n  case []\n  case y:ys\n    y:ys\n  = {IH} []",
        "no induction hypothesis",
    );
    assert_rejected(
        "theorem t: length xs == 1 ==> tail xs = []\n  by induction on xs\n  case []\n  case x:xs\n    tail (x:xs)\n  = {def tail} xs\n  = {IH} []",
        "",
    );
    assert_rejected(
        "theorem t: p x = True\n  by cases on p x\n  case True\n    p x\n  = {case} True\n  case False\n    p x\n  = {case} True",
        "do not meet",
    );
    assert_rejected(
        "theorem t: x : xs = xs\n  by induction on xs\n  case x:xs\n  case []",
        "another variable already",
    );
}

#[test]
fn a_bound_name_is_never_captured() {
    assert_rejected(
        "def k x = \\y -> x\ntheorem t: k y z = (\\y -> y) z\n  k y z\n  = {def k} (\\y -> y) z",
        "do not meet",
    );
    assert_rejected(
        "theorem t: [x | x <- xs] = [x | y <- xs]\n  [x | x <- xs]\n  = {} [x | y <- xs]",
        "do not meet",
    );
}

#[test]
fn what_may_not_end_is_not_unfolded() {
    let paradox = |definitions: &str, call: &str| {
        format!(
            "{definitions}\ntheorem t: {call} = not ({call})\n  {call}\n  = {{def f, def g}} not ({call})"
        )
    };
    for (definitions, call) in [
        ("def f (x:xs) = not (g (x:xs))\ndef g xs = f xs", "f [1]"),
        ("def g = id\ndef f (x:xs) ys = not (f (x:xs) ys)", "f [1] []"),
        ("def g = id\ndef f (x:xs) ys = not (f ys (x:xs))", "f [1] [1]"),
        ("def g = id\ndef f (x:xs) = let xs = x:xs in not (f xs)", "f [1]"),
        ("def g = id\ndef f = let b = not b in b", "f"),
        ("data D = D (D -> Bool)\ndef g (D h) = h\ndef f d = not (g d d)", "f (D f)"),
    ] {
        assert_rejected(&paradox(definitions, call), "cannot be unfolded");
    }
    assert_rejected(
        "data S = C S\ndef f :: S -> Bool\ndef f s = True\ntheorem t: f s = False\n  by induction on s",
        "no finite value",
    );
}

#[test]
fn missing_clauses_are_unknown_and_not_equal() {
    assert_rejected(
        "theorem t: head [] = last []\n  head []\n  = {def head, def last} last []",
        "do not meet",
    );
    assert_rejected("def f x | x > 0 = 1\ntheorem t: f x = 1\n  f x\n  = {def f} 1", "do not meet");
}

#[test]
fn a_square_is_known_only_where_each_stage_keeps_it() {
    let twice = |source: &str| {
        format!(
            "theorem t: {source} = {}\n  {source}\n  = {{cols-involution}} {0}",
            source.replace("cols . cols", "id")
        )
    };
    for source in [
        "map (cols . cols) . expand . stable prune",
        "cols . cols . map reverse . boxs",
        "filter (complete . cols . cols) . search",
    ] {
        assert!(last(&twice(source)).ok(), "{source}");
    }
    for source in [
        "cols . cols . tail . rows",
        "cols . cols . map tail . rows",
        "map (cols . cols) . (++ [[[]]]) . expand",
        "stable (tail . cols . cols) . rows",
    ] {
        assert_rejected(&twice(source), "needs a square");
    }
    let tidy = "theorem t: nub . expand . prune . choices = cpRec . map cpRec . prune . choices\n  nub . expand . prune . choices\n  = {expand-once} cpRec . map cpRec . prune . choices";
    assert_eq!(last(tidy).rests_on, ["choices-tidy", "expand-once", "prune-tidy"]);
}

/// Each built-in proof, with one of its hints replaced by another law. And some with a wrong line.
#[test]
fn a_built_in_proof_with_a_slip_is_rejected() {
    let files = [
        LISTS,
        include_str!("../../src/derivation/laws/matrices.calc"),
        include_str!("../../src/derivation/laws/derivation.calc"),
    ];
    let theorems =
        files.iter().flat_map(|file| file.split("\n\n")).filter(|it| it.starts_with("theorem"));
    let mut count = 0;
    for theorem in theorems.map(|it| it.replacen("theorem ", "theorem my-", 1)) {
        assert!(last(&theorem).ok(), "{theorem}");
        for (at, _) in theorem.match_indices(" {") {
            let (before, after) = (&theorem[..at], theorem[at..].split_once('}').unwrap().1);
            let mutant = format!("{before} {{search-rec}}{after}");
            assert!(
                !check_equations(&mutant, Config::default().with_cases(1)).last().unwrap().ok(),
                "{mutant}"
            );
            count += 1;
        }
    }
    assert!(count > 100);
    for (right, wrong) in [
        ("x : (xs ++ [])", "x : xs"),
        ("f (g x) : map f (map g xs)", "map f (map g xs)"),
        ("length yss + length zs", "1 + length zs"),
        ("h x (f (foldr g e xs))", "h x (f e)"),
    ] {
        let found = all(&LISTS.replacen(right, wrong, 1));
        assert!(found.iter().any(|it| it.line.is_some()), "{wrong}");
    }
}

#[test]
fn latex_has_bird_s_layout_and_keeps_text_as_text() {
    let run = pearl(
        "check --latex",
        "theorem a_b: map f . map g = map (f . g)\n  map f . map g\n  = {map-map} map (f . g)\nlaw no: xs = []",
    );
    assert!(
        run.out.starts_with("\\noindent\\textbf{Theorem} (a\\_b)")
            && run.out.contains("= & \\quad \\{\\mbox{map-map}\\} \\\\\n"),
        "{}",
        run.out
    );
    assert!(
        run.out.contains("\\cdot")
            && !run.out.contains("false")
            && run.err.contains("false")
            && run.status == 1
    );
    let hostile = pearl(
        "check --latex",
        "  xs ++ \"\\\\input{x}%\"\n= { see \\input x $ }\n  xs ++ \"\\\\input{x}%\"",
    )
    .out;
    assert!(
        hostile.contains("input") && !hostile.contains("\\input") && hostile.contains("\\%"),
        "{hostile}"
    );
}
