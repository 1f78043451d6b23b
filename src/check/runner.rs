//! What a law is, and how one is checked.
//!
//! QuickCheck generates and shrinks the cases. The loop around them is written here, because
//! QuickCheck's own keeps the counterexample private and does not classify cases.

use std::any::Any;
use std::fmt;
use std::iter::successors;
use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

use super::show::Show;
use super::verdict::{Passed, Verdict};
use crate::blocks::indented;

const PANICKED: &str = "It panicked: ";

/// Something a law can be tried on: one of this crate's generators.
pub trait Input: Arbitrary + Show + Send + Sync {
    /// How many solutions it has, counting no further than 2, if it is a puzzle of some kind.
    fn solutions(&self) -> Option<usize> {
        None
    }
}

/// What the runner needs of a case, which may have come from somewhere other than [`Arbitrary`].
pub trait Tried: Show + Sized {
    fn smaller(&self) -> Box<dyn Iterator<Item = Self>>;

    fn solutions(&self) -> Option<usize> {
        None
    }
}

impl<I: Input> Tried for I {
    fn smaller(&self) -> Box<dyn Iterator<Item = I>> {
        self.shrink()
    }

    fn solutions(&self) -> Option<usize> {
        Input::solutions(self)
    }
}

/// How to check a law.
///
/// Within one build, the same settings always try the same cases. QuickCheck promises no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    seed: u64,
    cases: usize,
}

impl Default for Config {
    fn default() -> Config {
        Config { seed: 1, cases: 200 }
    }
}

impl Config {
    /// The same, with another seed.
    pub fn with_seed(self, seed: u64) -> Config {
        Config { seed, ..self }
    }

    /// The same, with another number of cases.
    pub fn with_cases(self, cases: usize) -> Config {
        Config { cases, ..self }
    }

    /// The seed.
    pub fn seed(self) -> u64 {
        self.seed
    }

    /// The number of random cases.
    pub fn cases(self) -> usize {
        self.cases
    }

    /// One source of randomness a case. They grow, so that the first to fail tends to be small.
    #[doc(hidden)]
    pub fn sources(self) -> impl Iterator<Item = Gen> {
        (0..self.cases).map(move |index| {
            let seed = self.seed.rotate_left(32) ^ index as u64;
            Gen::from_size_and_seed((4 + index / 4).min(24), seed)
        })
    }

    #[doc(hidden)]
    pub fn inputs<I: Input>(self) -> impl Iterator<Item = I> {
        self.sources().map(|mut g| I::arbitrary(&mut g))
    }
}

/// Whether a law is true, or only tempting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// No case should refute it.
    Holds,
    /// Some case should.
    Fails,
}

/// How many of the cases had no solution, one, and several. All 0 if they were not puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    /// No solution.
    pub unsolvable: usize,
    /// Exactly one.
    pub unique: usize,
    /// Two or more.
    pub multiple: usize,
}

/// What came of checking a law. Print it to see the counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What should have come of it.
    pub expect: Expect,
    /// The cases tried, up to and including the first that failed.
    pub cases: usize,
    /// How many of them [told](Passed::Told). One that fails has.
    pub told: usize,
    /// What kind of cases they were.
    pub mix: Mix,
    /// The failing case, shrunk, and both sides of the law on it, drawn as text.
    pub counterexample: Option<String>,
}

impl Report {
    /// Whether a true law passed at least one case and failed none, or a false one was refuted.
    pub fn ok(&self) -> bool {
        match self.expect {
            Expect::Holds => self.counterexample.is_none() && self.cases > 0,
            Expect::Fails => self.counterexample.is_some(),
        }
    }

    /// What tells one fault from another. A panic is the same fault on whatever case it comes.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<&str> {
        let drawing = self.counterexample.as_deref()?;
        Some(drawing.split_once(PANICKED).map_or(drawing, |(_, message)| message))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.counterexample {
            None => writeln!(f, "yes, in {} cases, of which {} told", self.cases, self.told),
            Some(drawing) => write!(f, "NO\n{}", indented(4, drawing)),
        }
    }
}

/// Each part by its name. One fault often fails several, and is drawn only for the first.
pub fn write_parts(f: &mut fmt::Formatter<'_>, parts: &[(&str, &Report)]) -> fmt::Result {
    parts.iter().enumerate().try_for_each(|(index, (name, report))| {
        let is_same = |(_, other): &(_, &Report)| other.fault() == report.fault();
        match !report.ok() && report.cases > 0 && parts[..index].iter().any(is_same) {
            true => writeln!(f, "{name}: NO, as above"),
            false => write!(f, "{name}: {report}"),
        }
    })
}

/// How a law is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Random cases agree with it.
    Tested,
    /// Every case of this scope agrees with it.
    Exhaustive(&'static str),
    /// A SAT solver finds no counterexample among these inputs.
    Proved(&'static str),
    /// Checked steps lead to it from other laws, so it is only as sure as they are.
    Calculated,
}

impl Evidence {
    /// One word for it.
    pub fn name(self) -> &'static str {
        match self {
            Evidence::Tested => "tested",
            Evidence::Exhaustive(_) => "exhaustive",
            Evidence::Proved(_) => "proved",
            Evidence::Calculated => "calculated",
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Evidence::Exhaustive(scope) | Evidence::Proved(scope) => {
                write!(f, "{}: {scope}", self.name())
            }
            Evidence::Tested | Evidence::Calculated => f.write_str(self.name()),
        }
    }
}

/// An equation with a name and a way to check it.
pub struct Law {
    name: String,
    statement: String,
    evidence: Evidence,
    cites: Vec<String>,
    rests_on: Vec<String>,
    check: Box<dyn Fn(Config) -> Report + Send + Sync>,
}

impl Law {
    /// A law about every case of one of the generators. A case on which it panics refutes it.
    ///
    /// ```
    /// # use pearl_derivation::cases::Case;
    /// # use pearl_check::runner::{Config, Law};
    /// # use pearl_check::verdict::{equal, told_if};
    /// # use pearl_derivation::prune;
    /// let law = Law::new("once-is-enough", "prune . prune = prune", |Case(m)| {
    ///     equal(("twice", prune(&prune(m))), ("once", prune(m)))?;
    ///     told_if(prune(m) != *m)
    /// });
    /// let report = law.check(Config::default());
    /// assert!(!report.ok());
    /// println!("{report}");
    /// ```
    pub fn new<I: Input>(
        name: impl Into<String>,
        statement: impl Into<String>,
        property: impl Fn(&I) -> Verdict + Send + Sync + 'static,
    ) -> Law {
        Law::checked_by(name, statement, move |config| run(config.inputs(), &property))
    }

    #[doc(hidden)]
    pub fn checked_by(
        name: impl Into<String>,
        statement: impl Into<String>,
        check: impl Fn(Config) -> Report + Send + Sync + 'static,
    ) -> Law {
        let (name, statement) = (name.into(), statement.into());
        Law {
            name,
            statement,
            evidence: Evidence::Tested,
            cites: vec![],
            rests_on: vec![],
            check: Box::new(check),
        }
    }

    #[doc(hidden)]
    pub fn known_by(self, evidence: Evidence) -> Law {
        Law { evidence, ..self }
    }

    #[doc(hidden)]
    pub fn calculated_from(self, cites: Vec<String>, rests_on: Vec<String>) -> Law {
        Law { evidence: Evidence::Calculated, cites, rests_on, ..self }
    }

    /// How it is known, if its check passes.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// The laws at the bottom of its calculation, which are not themselves calculated.
    pub fn rests_on(&self) -> &[String] {
        &self.rests_on
    }

    /// The laws that its calculation uses directly.
    #[doc(hidden)]
    pub fn cites(&self) -> &[String] {
        &self.cites
    }

    /// A short name to select it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The equation, in Haskell's notation. `=` is equality, of lists in order too, and `~` is
    /// equality up to order.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// Tries it on random cases, and shrinks the first that fails.
    pub fn check(&self, config: Config) -> Report {
        (self.check)(config)
    }
}

pub fn run<I: Tried>(inputs: impl Iterator<Item = I>, property: impl Fn(&I) -> Verdict) -> Report {
    let property = |input: &I| {
        catch_unwind(AssertUnwindSafe(|| property(input))).unwrap_or_else(|it| Err(panicked(it)))
    };
    let (mix, counterexample) = (Mix::default(), None);
    let start = Report { expect: Expect::Holds, cases: 0, told: 0, mix, counterexample };
    let tried = inputs
        .map(|input| (property(&input), input))
        .take_while_inclusive(|(verdict, _)| verdict.is_ok());
    tried.fold(start, |report, (verdict, input)| Report {
        cases: report.cases + 1,
        told: report.told + usize::from(verdict != Ok(Passed::Idle)),
        mix: report.mix.with(input.solutions()),
        counterexample: verdict.err().map(|why| shrunk(input, why, property)),
        ..report
    })
}

fn panicked(payload: Box<dyn Any + Send>) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied());
    format!("{PANICKED}{}", message.unwrap_or("(with no message)"))
}

/// Moves to a smaller failing case for as long as there is one, and draws the last.
fn shrunk<I: Tried>(input: I, why: String, property: impl Fn(&I) -> Verdict) -> String {
    let failing = |input: I| property(&input).err().map(|why| (input, why));
    let smaller = |(input, _): &(I, String)| input.smaller().find_map(failing);
    let smallest = successors(Some((input, why)), smaller).last();
    let (input, why) = smallest.expect("the sequence starts with the failing case");
    format!("{}\n{why}", input.show().trim_end()).trim_start_matches('\n').into()
}

impl Mix {
    fn with(self, solutions: Option<usize>) -> Mix {
        Mix {
            unsolvable: self.unsolvable + usize::from(solutions == Some(0)),
            unique: self.unique + usize::from(solutions == Some(1)),
            multiple: self.multiple + usize::from(solutions > Some(1)),
        }
    }
}
