//! `pearl eval`, `pearl check` and `pearl compare --pipeline`.
#![cfg(feature = "cli")]

use crate::common::{Run, pearl, pearl_with};
use itertools::Itertools;
use sudoku_pearl::laws::{Config, Finding, Standing, check_equations};

const TINY: &str = "1..4.41.2..3.3.1";

fn last(text: &str) -> Finding {
    check_equations(text, Config::default()).last().unwrap()
}

fn assert_refused(text: &str, standing: Standing, words: &str) {
    let found = last(text);
    let said = found.message.unwrap_or_default() + &found.counterexample.unwrap_or_default();
    assert!(
        found.standing == standing && said.contains(words),
        "{text}\n{:?} {said}",
        found.standing
    );
}

/// A theorem of one step.
fn step(left: &str, sign: char, hint: &str, right: &str) -> String {
    format!("theorem t: {left} {sign} {right}\n  {left}\n  {sign} {{{hint}}} {right}\n")
}

fn eval(expression: &str, puzzle: &str) -> Run {
    pearl_with(&["eval", expression], puzzle)
}

#[test]
fn true_equations_hold_and_false_ones_are_refuted() {
    for row in include_str!("../data/calculations/equations.tsv").lines().skip(1) {
        let (equation, verdict) = row.split_once('\t').unwrap();
        let expected = if verdict == "holds" { Standing::Tested } else { Standing::False };
        assert_eq!(last(equation).standing, expected, "{equation}");
    }
}

#[test]
fn each_file_gets_its_status_and_its_line() {
    for row in include_str!("../data/calculations/INDEX.tsv").lines().skip(1) {
        let (file, status, line) = row.split('\t').next_tuple().unwrap();
        let run = pearl(&format!("check --seed 1 --cases 50 tests/data/calculations/{file}"), "");
        assert_eq!(run.status.to_string(), status, "{run:?}");
        assert!(line == "-" || run.err.contains(&format!("{file}:{line}:")), "{run:?}");
    }
}

#[test]
fn the_derivation_passes_as_a_file_of_ones_own() {
    let found = check_equations(
        include_str!("../../src/derivation/laws/derivation.calc"),
        Config::default().with_cases(20),
    );
    let found = found.collect_vec();
    assert!(found.iter().all(Finding::ok), "{found:?}");
    let derivation = found.iter().find(|it| it.name == "derivation").unwrap();
    assert_eq!(derivation.assumes, ["prune-row"]);
}

#[test]
fn a_counterexample_says_if_only_the_order_is_wrong_and_shows_random_functions() {
    assert_refused("map cols . expand = expand . cols", Standing::False, "holds as ~");
    assert!(!last("expand . prune = expand").counterexample.unwrap().contains("holds as ~"));
    assert_refused("map f = id", Standing::False, "\nf ");
    assert_refused("take 40 = id", Standing::False, "They have 40 and 41 items");
    assert_refused("cols . take 0 . rows = id", Standing::False, "They have 0 and");
}

#[test]
fn a_law_that_no_case_can_run_does_not_hold() {
    assert_refused(
        "head [] = not (head [])",
        Standing::Unjustified,
        "head was given an empty list",
    );
    assert_refused("stable not = not . stable not", Standing::Unjustified, "gave up");
    assert_refused("length xs < 0 ==> xs = []", Standing::Unjustified, "met the conditions");
    assert_refused("[f] = [f . not]", Standing::Unjustified, "no test can compare");
}

#[test]
fn a_stable_that_never_ends_equals_nothing_that_does() {
    assert_refused("stable reverse = id", Standing::Unjustified, "may never end");
    let text = "law same: length . reverse = length\n".to_owned()
        + &step("length . stable reverse", '=', "stable same", "length");
    assert_refused(&text, Standing::Unjustified, "may never end");
}

#[test]
fn equations_that_only_large_or_rare_cases_refute_are_false() {
    for text in [
        "map (take 3) = id",
        "take 4 . map reverse = map reverse",
        "take 6 . nub = nub",
        "take n = take 5 . take n",
        "take 1000 = id",
        "abs n = n",
        "isUpper c ==> toLower c /= 'Z' && c /= pred '['",
        "length (subsequences xs) <= 100",
        "x + y == 100 ==> x /= y",
        "square m ==> length m /= 5",
        "x /= 7001",
        "nub . expand = expand",
        "head . expand = map (map minimum)",
        "data T = L | N T T\ndef depth L = 0\ndef depth (N a b) = 1 + max (depth a) (depth b)\ndepth t < 4",
        "def most = take 20\nmost = id",
        "expand . stable prune = expand . prune . prune . prune",
        "stable prune . choices = prune . prune . prune . choices",
        "not . null . search = not . blocked . stable prune",
    ] {
        assert_eq!(last(text).standing, Standing::False, "{text}");
    }
}

#[test]
fn a_deeply_nested_type_gets_cases_of_a_usual_size() {
    let holds =
        |text: &str| check_equations(text, Config::default().with_cases(20)).all(|it| it.ok());
    assert!(holds(&format!("{0}id = {0}id", "concat . ".repeat(40))));
    assert!(holds(
        "data T a = L a | N (T (a, a))\ndef d :: T a -> Int\ndef d (L _) = 0\ndef d (N t) = 1 + d t\nd t < 100"
    ));
    assert!(holds("rows . map (map (rows . map (map (rows . map (map rows))))) = id"));
}

#[test]
fn a_law_fits_a_line_whether_or_not_they_name_their_argument() {
    let above = "law back: reverse (reverse x) = x\nlaw any-order: reverse x ~ x\n\
                 def twice f x = f (f x)\n";
    let theorem =
        |left, sign, hint, right| last(&(above.to_owned() + &step(left, sign, hint, right)));
    for found in [
        theorem("filter p (map f x)", '=', "filter-map", "map f (filter (p . f) x)"),
        theorem("concat (map cols (expand m))", '~', "expand-cols", "concat (expand (cols m))"),
        theorem("reverse . reverse . map f", '=', "back", "map f"),
        theorem("twice prune", '=', "def twice", "prune . prune"),
        theorem("map f [1, 2]", '~', "any-order", "map f (reverse [1, 2])"),
    ] {
        assert!(found.ok(), "{found:?}");
    }
    let inside = theorem("take 0 (reverse x)", '~', "any-order", "take 0 x");
    assert_eq!(inside.standing, Standing::Unjustified);
}

#[test]
fn bad_steps_are_refused() {
    let unjustified = |text: &str, words| assert_refused(text, Standing::Unjustified, words);
    let maps = ["map f . map g . map h . map i . map j . map k", "map (f . g . h . i . j . k)"];
    unjustified(&step(maps[0], '=', "map-map", maps[1]), "4 uses");
    unjustified(&step("cols . cols", '=', "?", "id"), "It follows by {");
    unjustified(&step("map f . map g", '=', "map-mop", "map (f . g)"), "did you mean `map-map`?");
    unjustified(&step("map f . map g", '=', "stable cp-filter", "map (f . g)"), "g . f = g");
    // True, but `~` reaches neither inside an argument nor past `reverse`.
    let inside =
        ["map (length . map cols . expand) . expand1", "map (length . expand . cols) . expand1"];
    unjustified(&step(inside[0], '~', "expand-cols", inside[1]), "a ~ law applies only");
    unjustified(
        &step("reverse . map cols . expand", '~', "expand-cols", "reverse . expand . cols"),
        "~ law",
    );
    unjustified("theorem t: map id = id\n  map id\n  ~ {map-id} id", "only = steps");
}

#[test]
fn a_view_of_what_is_not_square_is_refused() {
    let text = step("cols . cols . expand", '=', "cols-involution", "expand");
    assert_refused(&text, Standing::Unjustified, "needs a square");
    let detour = "theorem t: map reverse = map reverse\n  map reverse\n  = {cols-involution} \
                  map reverse . cols . cols\n  = {cols-involution} map reverse";
    assert_eq!((last(detour).ok(), last(detour).line), (false, Some(3)));
}

#[test]
fn a_law_of_one_type_does_not_reach_another() {
    let laws = "law twice: not . not = id\nlaw thrice: not . f . f . f = not . f\n";
    let direct = last(&(laws.to_owned() + &step("f . f . f", '=', "twice, thrice", "f")));
    assert!(direct.message.unwrap().contains("do not meet"));
    let narrowed = "theorem t: f = f\n  f\n  = {twice} not . not . f\n  = {twice} f";
    assert!(last(&(laws.to_owned() + narrowed)).message.unwrap().contains("fewer types"));
}

#[test]
fn a_built_in_law_says_nothing_of_your_own_function() {
    let text = "def cols = reverse . reverse\n".to_owned()
        + &step("cols . cols", '=', "cols-involution", "id");
    assert_refused(&text, Standing::Unjustified, "do not meet");
}

#[test]
fn lines_may_break_anywhere() {
    let text = "theorem t:\n map f .\n map g = map\n (f . g)\n map\n f . map g = {\n map-map } map (f\n . g)";
    assert!(last(text).ok(), "{:?}", last(text));
}

#[test]
fn a_fault_is_explained_and_costs_only_its_own_item() {
    let unreadable = |text: &str, words| assert_refused(text, Standing::Unreadable, words);
    unreadable("prune . complete = prune", "`prune` takes Matrix [a], but `complete` gives Bool");
    unreadable("complete ~ complete", "~ compares lists");
    unreadable("def twice f = g . g", "`g` is not defined");
    unreadable("twice f = f . f", "start the line with `def`");
    unreadable("def same = id\n  law a: same = id", "Each item starts in column 1");
    unreadable("f f = f", "No type can hold itself");
    unreadable("reverse list = list", "`forall list.`");
    unreadable("law a: id = id\n  id\n  = {} id", "write `theorem` in place of `law`");
    unreadable("theorem a: map id == id", "a theorem needs a proof");
    unreadable("def broken = 1 + True\nbroken = broken", "its definition has a fault");
    unreadable("law a: id = id\nlaw a: id = id", "2:5: an item above already has this name");
    unreadable(&format!("{}id = id", "(".repeat(100_000)), "nests over 64 deep");
    unreadable(&format!("def dup x f = f x x\n{0}id = {0}id", "dup . ".repeat(40)), "too large");
    let run = pearl("check --json", "law a: prun = id\nlaw b: map id = id");
    assert_eq!(
        (run.status, run.objects().iter().map(|it| it["ok"].clone()).join(" ")),
        (2, "false true".into())
    );
    assert_eq!(pearl("check", "-- nothing").status, 2);
    assert!(pearl("check", " ".repeat(2 << 20)).err.contains("1 MiB"));
}

#[test]
fn eval_is_lazy() {
    assert_eq!(eval("cp [[1,2],[3]]", "").out, "[[1,3],[2,3]]\n");
    assert_eq!(eval("length . expand . choices", TINY).out, "65536\n");
    for pipeline in ["expand", "cp . map cp"] {
        let run = eval(&format!("complete . head . {pipeline} . choices"), &".".repeat(81));
        assert_eq!(run.out, "False\n");
    }
}

#[test]
fn stages_show_a_view_at_work_and_only_the_grids_that_were_made() {
    let run =
        pearl_with(&["eval", "--stages", "--json", "head . expand . pruneBy cols . choices"], TINY);
    let stages = run.objects()[0]["stages"].as_array().unwrap().clone();
    let names = stages.iter().map(|it| it["stage"].as_str().unwrap()).join(", ");
    assert_eq!(names, "choices, cols, map pruneRow, cols, expand, head");
    assert!(stages[4]["value"].as_str().unwrap().contains("1 item was made"));
}

#[test]
fn eval_honours_pencil_marks_and_refuses_other_rules() {
    let marks = "
+------+-----+
| 12 2 | 3 4 |
| 3  4 | 1 2 |
+------+-----+
| 2  1 | 4 3 |
| 4  3 | 2 1 |
+------+-----+";
    assert_eq!(eval("length . expand . choices", marks).out, "2\n");
    assert_eq!(eval("length . expand", marks).out, "2\n");
    assert_eq!(eval("complete", marks).status, 2);
    assert_eq!(pearl("eval --rules diagonals choices", TINY).status, 2);
}

#[test]
fn an_endless_evaluation_gives_up() {
    let run = eval("length . reverse . expand . choices", &".".repeat(81));
    assert_eq!((run.out.as_str(), run.status), ("gave-up\n", 1));
    assert_eq!(eval("length . cp . expand", &".".repeat(81)).out, "gave-up\n");
    let tower = "def twice f = f . f\ntwice twice twice twice twice (map id) = id";
    assert_refused(tower, Standing::Unjustified, "gave up");
}

#[test]
fn a_pipeline_races_beside_the_rungs() {
    let race = |pipeline| {
        pearl_with(
            &["compare", "--json", "--solver", "prune", "--budget", "5000", "--pipeline", pipeline],
            TINY,
        )
    };
    let row = &race("filter complete . expand . pruneBy rows . choices").objects()[1];
    assert!(row["visited"] == 256 && row["solutions"] == 1 && row["agree"] == true, "{row}");
    assert_eq!(race("solveNaive").objects()[1]["gave_up"], true);
    let row = &race("filter complete . cp . map cp . choices").objects()[1];
    assert!(row["gave_up"] == true && row["visited"] == 5000, "{row}");
    assert_eq!(race("expand . pruneBy rows . choices").status, 1);
    assert_eq!(
        (race("length . solveNaive").status, race("expand . take 1 . choices").status),
        (2, 2)
    );
}

#[test]
fn why_shows_the_evidence_of_each_leaf() {
    let tree = pearl("laws --why derivation", "").out;
    assert!(
        tree.contains("- prune-row (proved: in Lean") && tree.contains("- cp-filter (proved: "),
        "{tree}"
    );
}

#[test]
fn the_specification_is_tried_on_a_puzzle_with_four_solutions() {
    assert_eq!(pearl("check --seed 1", "solveNaive = take 3 . solveStable").status, 1);
}
