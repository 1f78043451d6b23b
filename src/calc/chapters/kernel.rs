//! The kernel's own law: whatever it accepts has the same value on both sides.
//!
//! Each case is a random text with one theorem, which is about as often false as true. The prover does
//! its best, no test stands guard, and what the kernel accepts is then run.

use itertools::Itertools;
use pearl_check::runner::{Config, Law, Tried, run};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, told_if};
use pearl_derivation::cases::random::{below, one_in, pick, shuffled};
use pearl_haskell::syntax::tokens;
use quickcheck::Gen;

use crate::built_in::{entries, theory};
use crate::checking::Definitions;
use crate::claims::claim;
use crate::prover::prove;
use crate::testing::{Plan, Undefined, test};

/// They overlap, and some of the bodies do not end.
const PATTERNS: [&str; 7] =
    ["[] ys", "[x] ys", "(x:xs) []", "(x:xs) ys", "(0:xs) ys", "(x:xs) (y:ys)", "xs ys"];
const GUARDS: [&str; 5] = ["", "", "", "| even x", "| null ys"];
const BODIES: [&str; 12] = [
    "[]",
    "ys",
    "[x]",
    "xs ++ ys",
    "x : f xs ys",
    "f xs (x:ys)",
    "f xs ys",
    "y : f xs ys",
    "f xs ys ++ [x]",
    "x + 1 : f xs []",
    "f ys xs",
    "1 : f xs ys",
];

/// What may stand to the left of a line. Some of them see the order of a list.
const CONTEXTS: [&str; 7] =
    ["id", "id", "concat", "map (take 1)", "take 2", "reverse", "take 3 . concat"];
/// What may stand to the right. Some of them leave no square.
const SOURCES: [&str; 7] = [
    "rows",
    "boxs",
    "map reverse . rows",
    "reverse . rows",
    "tail . rows",
    "map (take 3) . rows",
    "zipWith take [1..] . rows",
];

pub fn laws() -> Vec<Law> {
    let statement = "whatever the kernel accepts has the same value on both sides";
    let check = |config: Config| {
        run(
            config
                .with_cases(config.cases().div_ceil(2))
                .sources()
                .map(|mut g| Text::random(&mut g)),
            Text::holds_if_accepted,
        )
    };
    vec![Law::checked_by("rewrites-hold", statement, check)]
}

struct Text {
    definitions: String,
    theorem: String,
}

impl Text {
    fn random(g: &mut Gen) -> Text {
        let (context, source) = (pick(g, CONTEXTS), pick(g, SOURCES));
        let step = |left: String, sign, hint, right: String| Text {
            definitions: String::new(),
            theorem: format!(
                "theorem t: {left} {sign} {right}\n  {left}\n  {sign} {{{hint}}} {right}"
            ),
        };
        match below(g, 6) {
            0 => step(format!("boxs . boxs . {source}"), '=', "boxs-involution", source.into()),
            1 => step(
                format!("{context} . map cols . expand . {source}"),
                '~',
                "expand-cols",
                format!("{context} . expand . cols . {source}"),
            ),
            _ => Text::of_two_functions(g),
        }
    }

    /// That a random function is the same as one with a slip in it, which may not matter.
    fn of_two_functions(g: &mut Gen) -> Text {
        let mut first = (0..2 + below(g, 3)).map(|_| clause(g)).collect_vec();
        first.extend(one_in(g, 2).then(|| "f xs ys = ys".into()));
        let mut second = first.clone();
        let at = below(g, second.len());
        match below(g, 4) {
            0 => second = shuffled(g, second),
            1 => second[at] = clause(g),
            2 => second.insert(at, clause(g)),
            _ => second.push(clause(g)),
        }
        let defined = |name: &str, clauses: &[String]| {
            format!("def {name} :: [Int] -> [Int] -> [Int]\n")
                + &clauses
                    .iter()
                    .map(|it| format!("def {}\n", it.replace("f ", &format!("{name} "))))
                    .join("")
        };
        let theorem = format!(
            "theorem t: one xs ys = two xs ys\n  by induction on {}",
            pick(g, ["xs", "xs", "xs", "ys"])
        );
        Text { definitions: defined("one", &first) + &defined("two", &second), theorem }
    }

    fn holds_if_accepted(&self) -> Verdict {
        let program = Definitions::default().with_file("random.calc", &self.definitions)?.program;
        let claim = claim(&tokens(&self.theorem), &self.theorem, &program)
            .map_err(|it| it.told(&self.theorem))?;
        let theory = theory().about(program);
        if prove(&theory, entries().len(), (&claim, &claim.instances[0]), &self.theorem).is_err() {
            return told_if(false);
        }
        let plan = Plan::new(&claim.instances[0].equation, &theory.program);
        test(&plan, Config::default().with_cases(30), Undefined::IsAllowed)
            .report
            .counterexample
            .map_or(told_if(true), Err)
    }
}

/// One whose guard and body use only the variables of its patterns.
fn clause(g: &mut Gen) -> String {
    let patterns = pick(g, PATTERNS);
    let is_bound = |word: &str| {
        !["x", "y", "xs", "ys"].contains(&word) || tokens(patterns).iter().any(|it| it.text == word)
    };
    let mut suitable = |texts: &[&'static str]| {
        pick(
            g,
            texts.iter().copied().filter(|text| tokens(text).iter().all(|it| is_bound(it.text))),
        )
    };
    format!("f {patterns} {} = {}", suitable(&GUARDS), suitable(&BODIES))
}

impl Show for Text {
    fn show(&self) -> String {
        self.definitions.clone() + &self.theorem
    }
}

impl Tried for Text {
    fn smaller(&self) -> Box<dyn Iterator<Item = Text>> {
        Box::new(std::iter::empty())
    }
}
