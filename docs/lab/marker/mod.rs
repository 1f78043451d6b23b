//! The marker. An exercise is a list of checks, and earns its one mark by passing them all.

mod basics;
mod calculations;
mod exercises;
mod report;
mod sandbox;
mod splitting;
mod techniques;

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use sudoku_pearl::laws::{Config, Law, Report};
use sudoku_pearl::{Choices, Matrix};

pub use exercises::Answers;
pub(crate) use exercises::answers_in;
#[allow(unused_imports, reason = "a finished sheet has no blanks")]
pub use sandbox::blank;

type Marks = Matrix<Choices>;

/// `Err` holds the counterexample.
type Verdict = Result<(), String>;

/// Marks the answers in docs/lab/sheet.rs and sheet.calc. The status is 0 only on full marks.
#[derive(clap::Parser)]
#[command(name = "lab")]
pub struct Options {
    /// The exercises to mark, by name or number [default: all]
    exercises: Vec<String>,
    /// Chooses the random cases; a seed repeats within one build
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object for each exercise
    #[arg(long)]
    json: bool,
    /// The time limit for each exercise
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Show what your answers print, on standard error
    #[arg(long)]
    show_output: bool,
    /// Run the checks in this process, as the marker's child
    #[arg(long, hide = true)]
    child: bool,
}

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
    if options.child {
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
