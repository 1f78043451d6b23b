//! `pearl check`.

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use pearl_check::blocks::indented;
use pearl_formats::draw::printable;
use pearl_report::equations::finding_json;

use super::console::{Status, complain, complain_at, fresh_seed, print, refuse};
use super::input::{ARGUMENT, STDIN};
use super::law_reports::finding_text;
use crate::laws::{Config, Finding, Standing, check_equations};

/// Far more than anyone writes, and a guard against being given an endless device.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Args)]
#[command(after_help = "For example: pearl check 'prune . prune = prune'")]
pub(super) struct Check {
    /// Equations, or files of definitions, laws and theorems; none, or -, is standard input
    #[arg(value_name = "EQUATION|FILE", default_value = "-", hide_default_value = true)]
    arguments: Vec<String>,
    /// The seed of the random cases, which repeats them within one build [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to try each equation on [default: up to 3,000, while they are cheap]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// Write one JSON object a law or theorem
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(&self) -> Status {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let config = Config::default().with_seed(seed);
        let config = self.cases.map_or(config, |cases| config.with_cases(cases.get()));
        let mut status = Status::Success;
        for argument in &self.arguments {
            status = status.max(self.check(argument, config));
        }
        status
    }

    fn check(&self, argument: &str, config: Config) -> Status {
        let (name, source) = match opened(argument) {
            (name, Ok(source)) => (name, source),
            (name, Err(error)) => return refuse(format!("{name}: {error}")),
        };
        let findings = check_equations(&source, config);
        let worst = findings.map(|finding| self.write(name, &finding, config.seed())).max();
        worst.unwrap_or_else(|| refuse(format!("{name}: no law or theorem found")))
    }

    fn write(&self, file: &str, finding: &Finding, seed: u64) -> Status {
        if self.json {
            let mut object = finding_json(finding, seed);
            object["file"] = file.into();
            print(format!("{object}\n"));
        } else if finding.standing != Standing::Unreadable {
            let place = if self.arguments.len() > 1 && file != ARGUMENT {
                format!("{}: ", printable(file))
            } else {
                String::new()
            };
            print(place + &finding_text(finding, seed));
        }
        // There is no need to point out which of one equation is false.
        let is_plain =
            file == ARGUMENT && finding.standing == Standing::False && finding.line.is_none();
        if !is_plain && let Some(message) = &finding.message {
            complain_at(file, message);
        }
        if !self.json
            && let Some(drawing) = &finding.counterexample
        {
            print(format!("\n{}\n", indented(4, drawing)));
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
            (STDIN, text(io::stdin()))
        }
        _ if is_equation && !Path::new(argument).exists() => (ARGUMENT, text(argument.as_bytes())),
        _ => (argument, std::fs::File::open(argument).and_then(text)),
    }
}

fn text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    match source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 {
        ..=MOST_BYTES => {
            Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
        }
        _ => Err(io::Error::other("a file of equations may have at most 1 MiB")),
    }
}
