//! GHC as the oracle for `pearl eval`, on seeded random expressions.
//!
//! They need `ghc`, so they run only with `cargo test --test suite ghc:: -- --ignored`.
#![cfg(feature = "cli")]

use std::process::Command;

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};
use sudoku_pearl::laws::Case;

use crate::common::{pearl, scratch};

/// Functions, with what each takes and then what it gives. `i`, `b` and `c` are `Int`, `Bool` and `Char`,
/// and `x` and `y` are variables. `L` is a list and `M` a `Maybe` of the next type, and `P` is a pair and
/// `F` a function of the next two.
const FUNCTIONS: &str = "
    (+) (-) (*) div mod quot rem gcd lcm subtract: i i i; negate abs signum pred: i i; even odd: i b;
    (==) (/=) (<) (<=) (>) (>=): x x b; max min: x x x; (&&) (||): b b b; not: b b; divMod quotRem: i i Pii;
    const: x y x; seq: y x x; ($): Fyx y x; fst: Pxy x; snd: Pyx x; (,): x y Pxy; Just: x Mx; maybe: x Fyx My x;
    fromMaybe: x Mx x; catMaybes: LMx Lx; mapMaybe: FyMx Ly Lx; listToMaybe: Lx Mx; isJust: Mx b; show: x Lc;
    (:) insert delete intersperse: x Lx Lx; (++) (\\\\) union intersect: Lx Lx Lx; (!!): Lx i x;
    head last maximum minimum: Lx x; tail init reverse nub sort: Lx Lx; null: Lx b; length: Lx i;
    map: Fyx Ly Lx; filter takeWhile dropWhile: Fxb Lx Lx; span break partition: Fxb Lx PLxLx;
    concat: LLx Lx; concatMap: FyLx Ly Lx; foldr: FyFxx x Ly x; foldl foldl': FxFyx x Ly x; foldr1 foldl1: FxFxx Lx x;
    scanl: FxFyx x Ly Lx; scanr: FyFxx x Ly Lx; scanl1: FxFxx Lx Lx; sum: Li i; and or: Lb b; all any: Fxb Lx b;
    take drop: i Lx Lx; splitAt: i Lx PLxLx; (replicate.(`mod`4)): i x Lx; elem notElem: x Lx b; lookup: y LPyx Mx;
    zip: Lx Ly LPxy; zipWith: FyFix Ly Li Lx; unzip: LPxy PLxLy; inits tails group (subsequences.take(4)): Lx LLx;
    transpose: LLx LLx; intercalate: Lx LLx Lx; isPrefixOf isSuffixOf isInfixOf: Lx Lx b; find: Fxb Lx Mx;
    elemIndex: x Lx Mi; findIndices: Fxb Lx Li; sortOn: Fxy Lx Lx; nubBy: FxFxb Lx Lx; groupBy: FxFxb Lx LLx;
    (maximumBy.comparing) (minimumBy.comparing): Fxy Lx x; words lines: Lc LLc; unwords unlines: LLc Lc;
    ord digitToInt: c i; toUpper toLower succ: c c; isDigit isSpace isAlpha isUpper isAlphaNum: c b";

#[derive(Clone, PartialEq)]
struct Type(char, Vec<Type>);

impl Type {
    fn read(letters: &mut std::str::Chars) -> Type {
        let letter = letters.next().unwrap();
        let parts = match letter {
            'L' | 'M' => 1,
            'P' | 'F' => 2,
            _ => 0,
        };
        Type(letter, (0..parts).map(|_| Type::read(letters)).collect())
    }

    fn of(text: &str) -> Type {
        Type::read(&mut text.chars())
    }

    fn random(g: &mut Gen) -> Type {
        Type::of(
            g.choose(&[
                "i", "i", "b", "c", "Li", "Li", "Lc", "Lb", "LLi", "LLc", "Pic", "Mi", "LPib",
                "MLc",
            ])
            .unwrap(),
        )
    }

    /// Whether values for `x` and `y` make it `wanted`.
    fn fits(&self, wanted: &Type, values: &mut [Option<Type>; 2]) -> bool {
        match "xy".find(self.0) {
            Some(at) => values[at].get_or_insert(wanted.clone()) == wanted,
            None => {
                self.0 == wanted.0
                    && self.1.iter().zip(&wanted.1).all(|(own, wanted)| own.fits(wanted, values))
            }
        }
    }

    fn with(&self, values: &[Type; 2]) -> Type {
        "xy".find(self.0).map_or_else(
            || Type(self.0, self.1.iter().map(|it| it.with(values)).collect()),
            |at| values[at].clone(),
        )
    }

    fn haskell(&self) -> String {
        match (self.0, &self.1.iter().map(Type::haskell).collect_vec()[..]) {
            ('L', [item]) => format!("[{item}]"),
            ('M', [item]) => format!("(Maybe {item})"),
            ('P', [a, b]) => format!("({a}, {b})"),
            (letter, _) => ["Int", "Bool", "Char"]["ibc".find(letter).unwrap()].into(),
        }
    }
}

fn below(g: &mut Gen, count: usize) -> usize {
    *g.choose(&(0..count).collect_vec()).unwrap()
}

/// A well-typed expression, which may use the variables `v0`, `v1`, ... of these types.
fn expression(g: &mut Gen, it: &Type, scope: &[Type], depth: usize) -> String {
    let (new, other, next) =
        (format!("v{}", scope.len()), Type::random(g), depth.saturating_sub(1));
    let with = |types: &[&Type]| scope.iter().chain(types.iter().copied()).cloned().collect_vec();
    let list = Type('L', vec![other.clone()]);
    let variables = scope.iter().positions(|known| known == it).collect_vec();
    let text = match (it.0, below(g, 14)) {
        ('F', _) => {
            return format!("(\\{new} -> {})", expression(g, &it.1[1], &with(&[&it.1[0]]), depth));
        }
        (_, choice) if !variables.is_empty() && (choice > 9 || depth == 0) => {
            return format!("v{}", g.choose(&variables).unwrap());
        }
        _ if depth == 0 => literal(g, it),
        (_, 0) => format!(
            "if {} then {} else {}",
            expression(g, &Type::of("b"), scope, next),
            expression(g, it, scope, next),
            expression(g, it, scope, next)
        ),
        (_, 1) => format!(
            "let {new} = {} in {}",
            expression(g, &other, scope, next),
            expression(g, it, &with(&[&other]), next)
        ),
        (_, 2) => {
            let (subject, body) = (
                expression(g, &list, scope, next),
                expression(g, it, &with(&[&other, &list]), next),
            );
            let guard = expression(g, &Type::of("b"), &with(&[&other, &list]), next);
            format!(
                "case {subject} of {{ {new} : v{} | {guard} -> {body}; _ -> {} }}",
                scope.len() + 1,
                expression(g, it, scope, 0)
            )
        }
        ('L', 3) => {
            let (item, test) = (
                expression(g, &it.1[0], &with(&[&other]), next),
                expression(g, &Type::of("b"), &with(&[&other]), next),
            );
            format!("[{item} | {new} <- {}, {test}]", expression(g, &list, scope, next))
        }
        ('L', 4) if it.1[0].1.is_empty() => {
            let [a, b, c] = [(); 3].map(|()| literal(g, &it.1[0]));
            format!(
                "take 5 [{a}{} .. {}]",
                g.choose(&[String::new(), format!(", {b}")]).unwrap(),
                g.choose(&["", &c]).unwrap()
            )
        }
        _ => call(g, it, scope, next),
    };
    format!("(({text}) :: {})", it.haskell())
}

fn call(g: &mut Gen, it: &Type, scope: &[Type], depth: usize) -> String {
    loop {
        let (names, types) =
            g.choose(&FUNCTIONS.split(';').collect_vec()).unwrap().rsplit_once(':').unwrap();
        let (mut types, mut values) =
            (types.split_whitespace().map(Type::of).collect_vec(), [None, None]);
        if types.pop().unwrap().fits(it, &mut values) {
            let (name, values) = (
                *g.choose(&names.split_whitespace().collect_vec()).unwrap(),
                values.map(|it| it.unwrap_or_else(|| Type::random(g))),
            );
            return format!(
                "{name} {}",
                types.iter().map(|it| expression(g, &it.with(&values), scope, depth)).join(" ")
            );
        }
    }
}

fn literal(g: &mut Gen, it: &Type) -> String {
    match (it.0, &it.1[..]) {
        ('i', _) => format!("({})", below(g, 9) as i32 - 2),
        ('b', _) => ["False", "True"][below(g, 2)].into(),
        ('c', _) => {
            format!("'{}'", g.choose(&["a", "b", "F", "1", " ", "\\n", "\\\"", "\\233"]).unwrap())
        }
        ('L', [item]) => format!("[{}]", (0..below(g, 5)).map(|_| literal(g, item)).join(", ")),
        ('M', [item]) if below(g, 3) > 0 => format!("(Just {})", literal(g, item)),
        ('P', [a, b]) => format!("({}, {})", literal(g, a), literal(g, b)),
        _ => "Nothing".into(),
    }
}

/// GHC and `pearl eval` must show the same for each expression, or both find it undefined.
fn assert_agreement(name: &str, imports: &str, expressions: &[String]) {
    let program = format!(
        "import Control.Exception (SomeException, evaluate, try)\n{imports}\n\
         main = mapM_ answer [{}]\n\
         answer s = try (evaluate (length s)) >>= putStrLn . either (\\e -> const \"invalid\" (e :: SomeException)) (const s)",
        expressions.iter().map(|it| format!("\n  show ({it})")).join(",")
    );
    let (theirs, ours) = (scratch(&format!("{name}.hs")), scratch(&format!("{name}Imports.hs")));
    std::fs::write(&theirs, program).unwrap();
    std::fs::write(&ours, imports).unwrap();
    let ghc = Command::new("ghc")
        .args(["-w", "-isrc/derivation", "-e", "main", &theirs])
        .output()
        .expect("ghc is installed");
    assert!(ghc.status.success(), "{}", String::from_utf8_lossy(&ghc.stderr));
    let (expected, run) = (
        String::from_utf8(ghc.stdout).unwrap(),
        pearl(&format!("eval --load {ours}"), expressions.join("\n")),
    );
    assert_eq!(run.lines().len(), expressions.len(), "{}", run.err);
    for ((expression, ours), theirs) in expressions.iter().zip(run.lines()).zip_eq(expected.lines())
    {
        assert_eq!(ours, theirs, "{expression}");
    }
    assert!(4 * expected.matches("invalid").count() < expressions.len());
}

fn seeded(count: u64) -> impl Iterator<Item = Gen> {
    let seed: u64 = std::env::var("PEARL_SEED").map_or(1, |it| it.parse().unwrap());
    (0..count).map(move |at| Gen::from_size_and_seed(8, seed << 32 | at))
}

#[test]
#[ignore = "needs GHC"]
fn random_expressions_have_the_values_that_ghc_gives() {
    let random = |mut g| {
        let it = Type::random(&mut g);
        expression(&mut g, &it, &[], 3)
    };
    assert_agreement(
        "Random",
        "import Data.Char\nimport Data.List\nimport Data.Maybe\nimport Data.Ord\n",
        &seeded(1500).map(random).collect_vec(),
    );
}

#[test]
#[ignore = "needs GHC"]
fn both_files_load_in_ghc_and_the_rust_agrees_with_it() {
    let functions = [
        "boxs",
        "cols",
        "prune",
        "stable prune",
        "expand1",
        "blocked",
        "take 3 . solutions",
        "take 3 . search",
        "take 3 . searchFirst",
    ];
    let matrices = seeded(200)
        .map(|mut g| Case::arbitrary(&mut g).0)
        .filter(|m| [4, 9].contains(&m.shape().side()));
    let cell = |cell: &sudoku_pearl::Choices| cell.to_string().replace('?', "");
    let texts = matrices.map(|m| {
        format!("{:?}", m.iter().map(|row| row.iter().map(cell).collect_vec()).collect_vec())
    });
    let calls =
        texts.zip(functions.iter().cycle()).map(|(m, function)| format!("({function}) {m}"));
    assert_agreement("Matrices", "import Sudoku\nimport qualified Basics\n", &calls.collect_vec());
}
