//! The Haskell of `pearl eval`: its values, its messages, its limits, and loading a student's file.
#![cfg(feature = "cli")]

use itertools::Itertools;

use crate::common::{Run, pearl, pearl_with, scratch};

const EXAM: &str = "tests/data/haskell/Exam.hs";

/// A solver over characters, for 9x9s only, in the manner of the books.
const OWN: &str = r#"
import Data.List

type Grid = Matrix Char
type Matrix a = [Row a]
type Row a = [a]

mySolve :: Grid -> [Grid]
mySolve = go . map (map options)
  where options c = if c == '0' then ['1'..'9'] else [c]

go :: Matrix [Char] -> [Grid]
go m | any clash (units m) = []
     | otherwise = case break (any open) m of
         (_, [])            -> [map concat m]
         (above, row:below) -> let (left, cs:right) = break open row
                               in concat [go (above ++ (left ++ [c]:right) : below) | c <- cs]
  where open cs = length cs > 1
        clash unit = let ds = concat (filter (not . open) unit) in nub ds /= ds

units m = m ++ transpose m ++ boxes
  where boxes = [concat [take 3 (drop c r) | r <- take 3 (drop b m)] | b <- [0,3,6], c <- [0,3,6]]
"#;

fn eval(expression: &str) -> Run {
    pearl_with(&["eval", expression], "")
}

fn saved(name: &str, text: impl AsRef<[u8]>) -> String {
    std::fs::write(scratch(name), text).unwrap();
    scratch(name)
}

#[test]
fn values_are_those_of_ghc() {
    for row in include_str!("../data/haskell/values.tsv").lines().skip(1) {
        let (file, expression, value) = row.split('\t').next_tuple().unwrap();
        let file = format!("tests/data/haskell/{file}");
        let load = if file.ends_with('-') { vec![] } else { vec!["--load", &file] };
        assert_eq!(pearl_with(&[&["eval", expression], &load[..]].concat(), "").lines(), [value]);
    }
    for (expression, value) in [
        ("expand [[[2,1]]] == (cp . map cp) [[[2,1]]]", "True"),
        (r#"pruneRow ["4","124","2","234"]"#, r#"["4","1","2","3"]"#),
        (r#"solveSearch ["1004","0410","2003","0301"]"#, r#"[["1234","3412","2143","4321"]]"#),
        ("length (cols [[undefined, 1], [2, 3]])", "2"),
        ("length (prune [[undefined]])", "1"),
        ("head (head (cols [[1..], [2..]]))", "1"),
        ("[1] : cols [[2]]", "[[1],[2]]"),
        ("let ones = 1 : twos; twos = 2 : ones in take 3 ones", "[1,2,1]"),
        (r#"(show "", show ([] :: [Int]), "\1234\&5\SOH")"#, r#"("\"\"","[]","\1234\&5\SOH")"#),
        ("[minBound .. maxBound] :: [Ordering]", "[LT,EQ,GT]"),
        ("-2^62 - 1 + 2^62", "-1"),
        ("(map succ · filter (≠ 2)) [1,2]", "[2]"),
    ] {
        assert_eq!(eval(expression).lines(), [value], "{expression}");
    }
}

#[test]
fn a_book_s_notation_is_read() {
    for row in include_str!("../data/haskell/notation.tsv").lines().skip(1) {
        let (file, verdicts) = row.split_once('\t').unwrap();
        let found =
            pearl(&format!("check --json --seed 1 --cases 200 tests/data/haskell/{file}"), "")
                .objects();
        let word =
            |it: &serde_json::Value| match (it["ok"] == true, it["counterexample"].is_string()) {
                (true, _) => "holds",
                (_, true) => "false",
                _ => "?",
            };
        assert_eq!(found.iter().map(word).join(" "), verdicts, "{file}");
    }
}

#[test]
fn a_mistake_has_its_place_its_cause_and_a_likely_fix() {
    for (source, place, words) in [
        ("f x = x + True", "1:11", "`+` takes Int here, but `True` is Bool"),
        ("f x = lenght x", "1:7", "did you mean `length`?"),
        ("f [] = 0\nf x:xs = 1", "2:1", "needs brackets"),
        ("f xs = xs ++ 1", "1:14", "takes [a] here"),
        ("f x = x : x", "1:11", "`:` with `++`"),
        ("f :: a -> a -> Bool\nf x y = x == y", "2:9", "Add `Eq a =>`"),
        ("data T = A\nf = A == A", "2:5", "Add `deriving Eq`"),
        ("f x = if x then 1", "1:17", "Every `if` needs an `else`"),
        ("f x = (x + 1", "1:7", "never closed"),
        ("f x = x\n g y = y", "2:6", "line it up"),
        ("f x x = x", "1:5", "named twice"),
        ("f x = x != 1", "1:9", "did you mean `/=`?"),
        ("f x = 2 * -x", "1:11", "needs brackets"),
        ("f = not True False", "1:14", "takes 1 argument, but is given 2"),
        ("f = “a”", "1:5", "curly quote"),
        ("f 0 = 1\ng = 2\nf n = n", "3:1", "must follow each other"),
        ("class C a where", "1:1", "`class` is outside"),
        ("data P = P { x :: Int }", "1:10", "a record is outside"),
    ] {
        let run = pearl_with(&["eval", "--load", &saved("mistake.hs", source), "1"], "");
        assert!(
            run.status == 2
                && run.err.contains(&format!("mistake.hs:{place}: "))
                && run.err.contains(words),
            "{source}\n{}",
            run.err
        );
    }
}

#[test]
fn what_is_outside_the_language_is_an_error_only_if_it_is_used() {
    let file = saved(
        "outside.hs",
        "import Data.Map\nhalf = 0.5\nboth = (half, 1)\nm = fromList []\nmain = do\n  print 1\none = 1",
    );
    let eval = |name| pearl_with(&["eval", "--load", &file, name], "");
    assert_eq!(eval("one").out, "1\n");
    for (name, words) in [
        ("both", "line 2 of its file, a number with a fraction"),
        ("m", "Data.Map"),
        ("main", "`do`"),
    ] {
        assert!(eval(name).status == 2 && eval(name).err.contains(words), "{:?}", eval(name));
    }
}

#[test]
fn a_file_is_the_same_however_it_was_saved() {
    let text = "f x\n\t| x > 0 = y\n\t| otherwise = 0\n        where y = x -- é\n";
    let utf16 =
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect_vec();
    for bytes in
        [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16]
    {
        assert_eq!(
            pearl_with(&["eval", "--load", &saved("saved.hs", bytes), "f 3"], "").out,
            "3\n"
        );
    }
    let literate = saved("notes.lhs", "Prose, isn't it.\n\\begin{code}\nf = 4\n\\end{code}\nMore.");
    assert_eq!(pearl_with(&["eval", "--load", &literate, "f"], "").out, "4\n");
}

#[test]
fn group_is_bird_s_unless_it_is_imported() {
    assert_eq!(eval("group [1,1,1,2]").out, "[[1,1],[1,2]]\n");
    let file =
        saved("imports.hs", "import Data.List\nimport qualified Data.Char as C\nf = map C.toUpper");
    assert_eq!(
        pearl_with(&["eval", "--load", &file, "group (f \"aab\")"], "").out,
        "[\"AA\",\"B\"]\n"
    );
}

#[test]
fn an_endless_or_huge_program_gives_up() {
    for expression in [
        "let f n = 1 + f (n + 1) in f 0",
        "let xs = [1..] in length xs + head xs",
        "let x = x in x",
        "2 ^ 2 ^ 40",
        "iterate (\\x -> x * x) 3",
        "let xs = replicate 3000 'a' in replicate 3000 xs",
    ] {
        assert_eq!(
            (eval(expression).out.as_str(), eval(expression).status),
            ("gave-up\n", 1),
            "{expression}"
        );
    }
    let deep = saved("deep.hs", "data N = Z | S N deriving (Eq, Show)\nn = iterate S Z !! 200000");
    assert_eq!(pearl_with(&["eval", "--load", &deep, "n == n"], "").out, "True\n");
    assert_eq!(pearl_with(&["eval", "--load", &deep, "n"], "").status, 1);
}

#[test]
fn a_text_past_a_limit_is_refused() {
    let doubling = (1..9).map(|at| format!("f{at} = f{0} . f{0}\n", at - 1)).join("");
    for (source, words) in [
        (format!("f0 x = (x, x)\n{doubling}"), "too large"),
        (format!("f = {}1", "(".repeat(100_000)), "nests over 64"),
        (format!("f = 1{}", "+1".repeat(100_000)), "nests over 300"),
        (format!("f [{}] = 1", vec!["_"; 5000].join(",")), "nests over 300"),
        ((0..6000).map(|at| format!("f{at} = f{}\n", at + 1)).join(""), "5000 definitions"),
    ] {
        let run = pearl_with(&["eval", "--load", &saved("large.hs", source), "1"], "");
        assert!(run.status == 2 && run.err.contains(words), "{words}: {}", run.err);
    }
}

#[test]
fn a_student_s_solver_is_tested_on_the_puzzles_that_it_is_written_for() {
    let check = |name, source: &str, law| {
        pearl_with(
            &["check", "--seed", "1", "--cases", "300", "--load", &saved(name, source), law],
            "",
        )
    };
    let right = check("right.hs", OWN, "mySolve ~ solveNaive");
    assert!(right.status == 0 && right.out.contains("only 9x9 squares"), "{right:?}");
    let wrong = check("wrong.hs", &OWN.replace(" ++ boxes", ""), "mySolve ~ solveNaive");
    assert!(wrong.status == 1 && wrong.out.contains("+-------+-------+-------+"), "{wrong:?}");
    assert_eq!(
        pearl_with(
            &[
                "check",
                "--seed",
                "1",
                "--load",
                &scratch("right.hs"),
                "take 2 . mySolve ~ solveNaive"
            ],
            ""
        )
        .status,
        1
    );
    let exam = pearl_with(&["check", "--seed", "1", "--load", EXAM, "solve = solveNaive"], "");
    assert!(
        exam.out.contains("only 4x4 squares")
            && exam.err.contains("hide these built-in names: choices"),
        "{exam:?}"
    );
}

#[test]
fn a_pipeline_that_breaks_keeps_its_row() {
    let arguments = ["compare", "--json", "--example", "tiny", "--solver", "search", "--pipeline"];
    let run = pearl_with(&[&arguments[..], &["tail . tail . solveSearch"]].concat(), "");
    let row = run.objects().pop().unwrap();
    assert!(run.status == 2 && row["fault"].is_string() && row["solutions"].is_null(), "{run:?}");
}

#[test]
fn a_student_s_solver_races() {
    let file = saved("racer.hs", OWN);
    let run = pearl_with(
        &[
            "compare",
            "--json",
            "--solver",
            "search",
            "--example",
            "few-blanks",
            "--load",
            &file,
            "--pipeline",
            "mySolve",
        ],
        "",
    );
    let row = &run.objects()[1];
    assert!(row["solutions"] == 1 && row["agree"] == true && row["visited"] == 46, "{row}");
}

#[test]
fn the_prompt_defines_types_checks_and_loads() {
    let lines = format!(
        "let f x = 2 * x\ng y = f y + 1\ng 4\nlet y = 2 in y\nnope\n:t nodups\n:check f n = n + n\n:load {EXAM}\nlength (solve tiny)\n:q\n1"
    );
    let run = pearl("eval", lines);
    let starts = ["9", "2", "nodups :: Eq a => [a] -> Bool", "tested  f n = n + n", "1"];
    assert!(
        run.lines().len() == 5
            && run.lines().iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{run:?}"
    );
    assert!(run.status == 2 && run.err.contains("`nope` is not defined"));
}

#[test]
fn each_haskell_block_of_the_notes_is_run() {
    let sudoku = include_str!("../../src/derivation/Sudoku.hs")
        .lines()
        .chain(include_str!("../../src/derivation/Basics.hs").lines())
        .collect_vec();
    let (mut own, mut asked) = (String::new(), 0);
    for block in include_str!("../../NOTES.md").split("```haskell\n").skip(1) {
        let block = block.split("```").next().unwrap();
        let (definitions, session) = block.split_at(block.find("pearl> ").unwrap_or(block.len()));
        // A block is either lines of the built-in files, or definitions of its own that it then tries.
        if !definitions.lines().all(|line| sudoku.contains(&line)) {
            assert!(!session.is_empty(), "this is neither built in nor tried:\n{block}");
            own += definitions;
        }
        for (expression, value) in session.lines().tuples() {
            let run = pearl_with(
                &["eval", "--load", &saved("notes.hs", &own), &expression["pearl> ".len()..]],
                "",
            );
            assert_eq!(run.lines(), [value], "{expression}\n{}", run.err);
            asked += 1;
        }
    }
    assert!(asked > 10);
}
