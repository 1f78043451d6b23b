//! `pearl check`.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use pearl_calc::checking::Definitions;
use pearl_check::blocks::indented;
use pearl_formats::draw::printable;
use pearl_report::equations::finding_json;

use super::console::{Status, complain, complain_at, fresh_seed, print, refuse};
use super::input::{ARGUMENT, STDIN};
use super::law_reports::finding_text;
use super::loading::{Load, source_text};
use crate::laws::{Config, Finding, Standing};

#[derive(Args)]
#[command(after_help = "For example: pearl check 'prune . prune = prune'")]
pub(super) struct Check {
    /// Equations, or files of definitions, laws and theorems; none, or -, is standard input
    #[arg(value_name = "EQUATION|FILE", default_value = "-", hide_default_value = true)]
    arguments: Vec<String>,
    #[command(flatten)]
    load: Load,
    /// The seed of the random cases, which repeats them within one build [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to try each equation on [default: up to 3,000, while they are cheap]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    #[command(flatten)]
    style: Style,
}

#[derive(Args, Default)]
#[group(multiple = false)]
pub(super) struct Style {
    /// Print each proof, with the steps that the checker found for itself
    #[arg(long)]
    show: bool,
    /// Write each theorem and its proof as LaTeX, in Bird's layout
    #[arg(long)]
    latex: bool,
    /// Write one JSON object a law or theorem
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(&self) -> Status {
        let Some(definitions) = self.load.definitions() else { return Status::Invalid };
        if let hidden @ [_, ..] = &definitions.hidden()[..] {
            complain(format!(
                "note: your definitions hide these built-in names: {}",
                hidden.join(" ")
            ));
        }
        let config = Config::default().with_seed(self.seed.unwrap_or_else(fresh_seed));
        let config = self.cases.map_or(config, |cases| config.with_cases(cases.get()));
        let mut status = Status::Success;
        for argument in &self.arguments {
            status = status.max(match opened(argument) {
                (name, Ok(source)) => self.style.check(
                    &definitions,
                    (name, &source),
                    config,
                    self.arguments.len() > 1,
                ),
                (name, Err(error)) => refuse(format!("{name}: {error}")),
            });
        }
        status
    }
}

impl Style {
    /// Checks the text of a file. If it is one of several, each result says which.
    pub fn check(
        &self,
        definitions: &Definitions,
        (file, source): (&str, &str),
        config: Config,
        is_one_of_several: bool,
    ) -> Status {
        let place = if is_one_of_several && file != ARGUMENT {
            format!("{}: ", printable(file))
        } else {
            String::new()
        };
        let statuses = definitions
            .check(source, config)
            .map(|finding| self.write((file, &place), &finding, config.seed()));
        statuses.max().unwrap_or_else(|| refuse(format!("{file}: no law or theorem found")))
    }

    fn write(&self, (file, place): (&str, &str), finding: &Finding, seed: u64) -> Status {
        // What is not LaTeX goes with the messages, so that the output can be typeset as it is.
        let say = |text: String| if self.latex { complain(text.trim_end()) } else { print(text) };
        if self.json {
            let mut object = finding_json(finding, seed);
            object["file"] = file.into();
            print(format!("{object}\n"));
        } else if finding.standing != Standing::Unreadable {
            say(format!("{place}{}", finding_text(finding, seed)));
        }
        // There is no need to point out which of one equation is false.
        let is_plain =
            file == ARGUMENT && finding.standing == Standing::False && finding.line.is_none();
        if !is_plain && let Some(message) = &finding.message {
            complain_at(file, message);
        }
        if let Some(drawing) = finding.counterexample.as_ref().filter(|_| !self.json) {
            say(format!("\n{}\n", indented(4, drawing)));
        }
        match (finding.proof(), finding.latex()) {
            (Some(proof), _) if self.show => print(format!("{proof}\n")),
            (_, Some(latex)) if self.latex => print(latex),
            _ => {}
        }
        match finding.standing {
            Standing::Tested | Standing::Calculated => Status::Success,
            Standing::False | Standing::Unjustified => Status::Unsolved,
            Standing::Unreadable => Status::Invalid,
        }
    }
}

/// What messages call an argument, and its text.
fn opened(argument: &str) -> (&str, io::Result<String>) {
    let is_equation = argument.contains(['=', '~', ' ']) && !argument.ends_with(".calc");
    match argument {
        "-" => {
            if io::stdin().is_terminal() {
                complain("Type an equation, such as prune . prune = prune. Ctrl-D ends the input.");
            }
            (STDIN, source_text(io::stdin()))
        }
        _ if is_equation && !Path::new(argument).exists() => {
            (ARGUMENT, source_text(argument.as_bytes()))
        }
        _ if argument.ends_with(".hs") || argument.ends_with(".lhs") => (
            argument,
            Err(io::Error::other(
                "a Haskell file has no laws; give it with --load, and then an equation",
            )),
        ),
        _ => (argument, std::fs::File::open(argument).and_then(source_text)),
    }
}
