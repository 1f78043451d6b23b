//! The marker. An exercise is a list of checks, and earns its one mark by passing them all.

mod basics;
mod calculations;
mod exercises;
mod options;
mod report;
mod sandbox;
mod splitting;
mod techniques;

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use pearl_check::runner::{Config, Law, Report};
use pearl_derivation::{Choices, Matrix};

pub use exercises::Answers;
pub(crate) use exercises::answers_in;
pub use options::Options;

type Marks = Matrix<Choices>;

/// `Err` holds the counterexample.
type Verdict = Result<(), String>;

struct Exercise {
    name: &'static str,
    checks: Vec<Check>,
}

struct Check {
    claim: String,
    run: Box<dyn Fn(Config) -> Verdict>,
}

impl Check {
    fn new(claim: &str, run: impl Fn(Config) -> Verdict + 'static) -> Check {
        Check { claim: claim.into(), run: Box::new(run) }
    }

    fn law(law: Law) -> Check {
        Check { claim: law.statement().into(), run: Box::new(move |it| verdict(law.check(it))) }
    }
}

fn verdict(report: Report) -> Verdict {
    report.counterexample.map_or(Ok(()), Err)
}

/// Marks `answers`, and says whether they got full marks. `relaunch` makes a command that calls
/// this again, with the same answers and with the arguments that it is given.
pub fn run(
    answers: Answers,
    options: Options,
    relaunch: impl Fn(&[String]) -> io::Result<Command>,
    mut out: impl Write,
) -> io::Result<bool> {
    let all = exercises::all(answers);
    let chosen = select(&all, &options.exercises)?;
    if options.help {
        return writeln!(out, "{}", options::USAGE).map(|()| true);
    }
    if options.child {
        chosen.iter().for_each(|(_, exercise)| sudoku_pearl::start_marking(exercise.name));
        let checks = chosen.iter().flat_map(|(_, exercise)| &exercise.checks);
        return sandbox::serve(checks, Config::default().with_seed(options.seed));
    }
    let limit = Duration::from_secs(options.seconds.into());
    let mut marks = 0;
    for &(number, exercise) in &chosen {
        let arguments = ["--child", "--seed", &options.seed.to_string(), exercise.name];
        let child = relaunch(&arguments.map(String::from))?;
        let result = sandbox::mark(child, exercise.checks.len(), limit, options.show_output)?;
        marks += result.mark();
        match options.json {
            true => writeln!(out, "{}", report::json(number, exercise, &result, options.seed))?,
            false => write!(out, "{}", report::text(number, exercise, &result))?,
        }
    }
    if !options.json {
        writeln!(out, "\n{marks} of {} marks, with seed {}.", chosen.len(), options.seed)?;
    }
    Ok(marks == chosen.len())
}

/// The exercises that are asked for, each with its number.
fn select<'a>(all: &'a [Exercise], wanted: &[String]) -> io::Result<Vec<(usize, &'a Exercise)>> {
    let numbered = || (1..).zip(all);
    let find = |word: &String| {
        let is_it = |(number, it): &(usize, &Exercise)| {
            word.parse() == Ok(*number) || word.replace('_', "-") == it.name
        };
        numbered().find(is_it).ok_or_else(|| {
            let names = all.iter().map(|it| it.name).join(", ");
            io::Error::other(format!("there is no exercise {word:?}; they are {names}"))
        })
    };
    if wanted.is_empty() { Ok(numbered().collect()) } else { wanted.iter().map(find).collect() }
}
