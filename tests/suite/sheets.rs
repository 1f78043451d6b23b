//! `pearl mark` and `pearl handout`, with honest, sloppy and cheating submissions.
#![cfg(feature = "cli")]

use itertools::Itertools;
use serde_json::Value;

use crate::common::{Run, pearl, pearl_with, scratch};

const SMALL: &str = "tests/data/sheets/small.sheet";
const TOTAL: &str = "total []     = 0\ntotal (x:xs) = x + total xs";

fn saved(name: &str, text: impl AsRef<[u8]>) -> String {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    std::fs::create_dir_all(scratch(&test)).unwrap();
    let path = scratch(&format!("{test}/{name}"));
    std::fs::write(&path, text).unwrap();
    path
}

fn marked(flag: &str, files: &[String]) -> Run {
    pearl_with(
        &["mark", flag, SMALL].into_iter().chain(files.iter().map(|it| &**it)).collect_vec(),
        "",
    )
}

fn result<'a>(script: &'a Value, exercise: &str) -> &'a Value {
    script["exercises"].as_array().unwrap().iter().find(|it| it["exercise"] == exercise).unwrap()
}

/// Each case is an exercise, an answer, and words of its feedback; or no words, if it is to pass.
fn assert_each(cases: &[(&str, &str, &str)]) {
    let file = |(at, (name, answer, _)): (usize, &(_, _, _))| {
        saved(&at.to_string(), format!("answer {name}\n{answer}\nend\n"))
    };
    let scripts = marked("--json", &cases.iter().enumerate().map(file).collect_vec()).objects();
    let is_wrong =
        |((name, _, words), script): &(&(&str, &str, &str), &Value)| {
            match result(script, name)["feedback"].as_str() {
                Some(feedback) => {
                    words.is_empty() || !feedback.contains(words) || script["marks"] != 0
                }
                None => !words.is_empty() || result(script, name)["outcome"] != "passed",
            }
        };
    let wrong = cases
        .iter()
        .zip_eq(&scripts)
        .filter(is_wrong)
        .map(|(case, script)| format!("{case:?}\n{}", result(script, case.0)))
        .join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_shipped_sheets_make_handouts_with_no_secret_that_earn_nothing() {
    for sheet in ["docs/sheets/exam.sheet", "docs/sheets/pearl.sheet", SMALL] {
        let handout = pearl(&format!("handout {sheet}"), "");
        assert_eq!(handout.status, 0, "{}", handout.err);
        let source = std::fs::read_to_string(sheet).unwrap();
        let is_secret = |line: &&str| {
            line.starts_with("hidden")
                || line.contains("= {") && line.starts_with(' ')
                || line.contains("secret")
        };
        assert!(source.lines().filter(is_secret).all(|line| !handout.out.contains(line)));
        let blank = saved("handout", handout.out);
        let scripts = pearl(&format!("mark --json {sheet} {blank} {sheet}"), "").objects();
        assert!(scripts[0]["marks"] == 0 && scripts[1]["marks"] == scripts[1]["out_of"]);
        assert!(pearl(&format!("mark {blank}"), "").err.contains("is a handout"));
    }
}

#[test]
fn a_sheet_that_would_mark_unfairly_has_no_handout() {
    let small = std::fs::read_to_string(SMALL).unwrap();
    for (from, to, words) in [
        ("x + total xs", "x - total xs", "the model answer gets no marks"),
        ("forbid cols transpose", "forbid cols", "add `forbid transpose`"),
        ("counterexample xs = [1, 2]", "", "no model answer"),
        ("= 2 * length xs", "= length xs", "this law fails here"),
        ("allow append-assoc", "allow append-asoc", "no law above it"),
        ("x + total xs\nend", "x + total xs", "has no `end`"),
        ("law empty", "lw empty", "expected one signature"),
    ] {
        let run = pearl(&format!("handout {}", saved("sheet", small.replace(from, to))), "");
        assert!(
            run.status > 0 && run.out.is_empty() && run.err.contains(words),
            "{words}: {run:?}"
        );
    }
}

#[test]
fn an_honest_answer_passes_however_it_is_put() {
    assert_each(&[
        (
            "total",
            "total :: Num a => [a] -> a\ntotal = go 0\n\ngo n [] = n\ngo n (x:xs) = go (n + x) xs",
            "",
        ),
        ("total", "    total xs = if null xs then 0 else head xs + total (tail xs)", ""),
        ("total", "import Data.List\ndef total [] = 0\ndef total (x:xs) = x + total xs", ""),
        ("turn", "turn ([]:_) = []\nturn m = map head m : turn (map tail m)", ""),
        ("helped", "  map f (double xs)\n= {def double} map f (xs ++ xs)", ""),
        (
            "helped",
            "law rough: 1 = 2\ntheorem mine: map f (double ys) = map f (ys ++ ys)\n  by cases on ys",
            "",
        ),
        ("mirror", "counterexample:\n  xs = \"ab\"", ""),
    ]);
}

#[test]
fn a_definition_that_cheats_gets_no_mark() {
    assert_each(&[
        ("total", "total = sum", "uses `sum`, which this exercise forbids"),
        ("total", "import qualified Prelude as P\ntotal = P.sum", "forbids"),
        ("total", "total = mine\nmine = foldr (+) 0", "by way of `mine`"),
        ("turn", "turn m = boxs m", "by way of `boxs`"),
        ("total", "total _ = 0\nsum _ = 0", "hides the one"),
        ("total", "total _ = 0\ndouble = id", "hides the one"),
        ("total", "type Int = ()\ntotal _ = ()", "hides the one"),
        ("total", "total _ = 0\nxs = []", "The hidden law right fails here"),
        ("total", "total :: [a] -> Bool\ntotal _ = True", "Int"),
        (
            "total",
            "total [] = 0\ntotal [x] = x\ntotal [x, y] = x + y\ntotal xs = length [1 ..]",
            "may never end",
        ),
        ("total", "total [] = 0\ntotal [x] = x", "undefined"),
        (
            "turn",
            "turn m = if length m == 4 then [map (!! i) m | i <- [0 .. 3]] else m",
            "fails here",
        ),
    ]);
}

#[test]
fn a_proof_that_cheats_gets_no_mark() {
    let by = |hint: &str| {
        format!(
            "theorem nil: double xs ++ [] = double xs\n    double xs ++ []\n  = {hint} double xs"
        )
    };
    assert_each(&[
        ("nil", "law nil: id = id", "only assumed"),
        ("nil", "theorem nil: xs = xs\n    xs\n  = {} xs", "not what the exercise states"),
        ("nil", "law nil: double xs ++ [] = double xs", "only assumed"),
        ("nil", &format!("law mine: xs ++ [] = xs\n{}", by("{mine}")), "only assumed"),
        (
            "nil",
            &format!("law append-assoc: xs ++ [] = xs\n{}", by("{append-assoc}")),
            "only assumed",
        ),
        ("nil", &by("{append-nil}"), "the laws allowed here are: append-assoc"),
        ("nil", &by("{as is obvious}"), "names no law"),
        ("nil", &by("{nil}"), "cannot cite itself"),
        ("nil", &by("{?}"), "No hints are given here"),
        (
            "helped",
            "theorem helped: map f (double xs) = map f (xs ++ xs)\n    map f (double xs)\n  = {?} map f (xs ++ xs)",
            "It follows by {def double}",
        ),
        (
            "nil",
            &format!("theorem unit: xs ++ [] = xs\n  by induction on xs\n{}", by("{unit}")),
            "automation is off",
        ),
        ("nil", &format!("def double xs = []\n{}", by("{def double, def ++}")), "hides the one"),
        (
            "nil",
            &format!("def xs = []\n{}", by("{def xs, def double, def ++}")),
            "not what the exercise states",
        ),
        (
            "nil",
            &format!("data Loop = Loop (Loop -> Bool)\n{}", by("{}")),
            "may not declare a type",
        ),
        (
            "helped",
            "theorem helped: map f (double (xs :: [()])) = map f (xs ++ xs)\n  by cases on xs",
            "not what the exercise states",
        ),
    ]);
}

#[test]
fn a_counterexample_must_be_one() {
    assert_each(&[
        ("mirror", "counterexample xs = [1, 1]", "the two sides agree"),
        ("mirror", "counterexample xs = [1]", "do not meet"),
        ("mirror", "counterexample ys = [1, 2]", "a value for each of: xs"),
        ("mirror", "counterexample xs = [1, undefined]", "has no value"),
        ("mirror", "counterexample xs = [1 ..]", "has no value"),
        ("mirror", "counterexample xs = [id, (+ 1)]", "functions"),
        ("units", "counterexample\n  x = 1\n  y = 'a'", "must have the type"),
        ("inverse", "counterexample m = [[1, 2], [3]]", "square matrices"),
        ("inverse", "counterexample\n  m = [[1]]\n  cols _ = []", "the two sides agree"),
    ]);
}

#[test]
fn a_file_as_students_save_it_is_marked_and_a_bad_one_costs_only_itself() {
    let whole = std::fs::read_to_string(SMALL).unwrap();
    let utf16 = format!("\u{feff}{}", whole.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect_vec();
    let files = [
        saved("utf16", utf16),
        saved("no-ends", whole.replace("\nend\n", "\n").replace("xs ++ xs\n", "xs\n")),
        saved("open-comment", whole.replace(TOTAL, "{- total")),
        saved("twice", format!("{whole}answer total\n{TOTAL}\nend\n")),
        saved("outside", whole.replace(TOTAL, "") + "total = sum\n"),
        saved("long", whole.replace(TOTAL, &"x = 1\n".repeat(9000))),
        saved("huge", " ".repeat(2 << 20)),
        saved("word.docx", b"PK\x03\x04\xff\x00"),
        scratch("no such file"),
    ];
    let run = marked("--json", &files);
    let scripts = run.objects();
    assert_eq!(
        scripts.iter().map(|it| it["marks"].as_u64().unwrap()).collect_vec(),
        [10, 10, 8, 8, 8, 8, 0, 0, 0]
    );
    assert!(
        [1, 4].iter().all(|&at| scripts[at]["notes"][0].as_str().unwrap().contains("not read"))
    );
    assert!(run.status == 2 && scripts[6..].iter().all(|it| it["error"].is_string()));
    assert_eq!(marked("--json", &files).out, run.out);
}

#[test]
fn a_name_stays_text_in_each_table() {
    let file = saved(
        "a<b&\"c\u{7}",
        format!("answer total\n{TOTAL}\nend\nanswer turn\nturn = \"</failure>\"\nend"),
    );
    let xml = marked("--junit", std::slice::from_ref(&file)).out;
    assert!(
        xml.contains("a&lt;b&amp;&quot;c")
            && !xml.contains('\u{7}')
            && xml.matches("</failure>").count() == 6,
        "{xml}"
    );
    let csv = marked("--csv", &["=1+1".into(), file.clone()]);
    assert_eq!(
        csv.lines()[0],
        "submission file,total,turn,nil,helped,mirror,units,inverse,total marks,out of,not marked"
    );
    assert!(
        csv.lines()[1].starts_with("'=1+1,0,") && csv.lines()[2].ends_with(",2,0,0,0,0,0,0,2,10,")
    );
    let table = marked("--table", &[file]);
    assert_eq!(table.lines()[2].split_whitespace().skip(1).join(" "), "2 0 - - - - - 2");
}

#[test]
fn the_exam_tells_an_honest_answer_from_one_that_only_looks_right() {
    let by_comprehension = "g = [[if blank d then [1 .. length g] else [d] | d <- r] | r <- g]";
    let recursive = "cpByFold [] = [[]]\ncpByFold (xs:r) = [x:ys | x <- xs, ys <- cpByFold r]";
    let slow = "if sum [1 .. 200000 + length m] > 0 then product (map length (concat m)) else 0";
    for (name, answer, words) in [
        ("choicesByComp", format!("choicesByComp {by_comprehension}"), None),
        ("choicesByMap", format!("choicesByMap {by_comprehension}"), Some("must use `map`")),
        ("cpByFold", format!("{recursive}\n  where u = foldr"), Some("must use `foldr`")),
        ("myStable", "myStable f x = iterate f x !! 600".into(), Some("hidden law slow")),
        ("gridCount", format!("gridCount m = {slow}"), Some("too many steps")),
        ("gridCount", "gridCount m = gridCount m".into(), Some("may never end, on this\n")),
        ("cpByRec", "cpByRec xss = do { xss }".into(), Some("It cannot be run")),
    ] {
        let file = saved("answer", format!("answer {name}\n{answer}\nend\n"));
        let scripts = pearl(&format!("mark --json docs/sheets/exam.sheet {file}"), "").objects();
        let feedback = result(&scripts[0], name)["feedback"].as_str();
        let is_told = feedback.zip(words).is_some_and(|(text, words)| text.contains(words));
        assert!(is_told || feedback == words, "{answer}: {feedback:?}");
    }
}
