//! `pearl laws`.

use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use super::batch::replies;
use super::console::{Reply, Status, fresh_seed, paint, print, refuse};
use super::law_reports::{Entry, law_json, law_text, listing_json, tree, tree_json};
use super::options::Threads;
use crate::laws::{Chapter, Config, Law};

#[derive(Args)]
pub(super) struct Laws {
    /// Check only the law of this name, or else those whose names contain it
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Check only these chapters; bird is all those about the first four rungs
    #[arg(long = "chapter", value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = chapter_names())]
    chapters: Vec<String>,
    /// List the laws, and check none
    #[arg(long)]
    list: bool,
    /// Show what this law rests on, and how each of those is known; check nothing
    #[arg(long, value_name = "NAME", conflicts_with_all = ["names", "list", "chapters"])]
    why: Option<String>,
    /// The seed of the random cases, which repeats them within one build [default: a fresh one]
    #[arg(long, value_name = "S", conflicts_with_all = ["list", "why"])]
    seed: Option<u64>,
    /// How many cases to try each law on
    #[arg(long, value_name = "N", default_value = "200", conflicts_with_all = ["list", "why"])]
    cases: NonZeroUsize,
    /// Write one JSON object a law
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

fn chapter_names() -> PossibleValuesParser {
    let names = Chapter::ALL.iter().map(|chapter| chapter.name());
    PossibleValuesParser::new(std::iter::once("bird").chain(names))
}

impl Laws {
    pub fn run(&self) -> Status {
        let chapters = Chapter::ALL.iter().filter(|chapter| self.includes(chapter));
        let all = chapters.flat_map(|&it| it.laws().into_iter().map(move |law| (it, law)));
        let all = all.collect_vec();
        let names = self.names.iter().chain(&self.why).collect_vec();
        if let Some(name) = names.iter().find(|name| named(&all, name).is_empty()) {
            return refuse(format!("no law has {name:?} in its name; pearl laws --list shows all"));
        }
        let chosen = match names.is_empty() {
            true => all.iter().collect(),
            false => names.iter().flat_map(|name| named(&all, name)).collect_vec(),
        };
        if self.why.is_some() {
            print(chosen.iter().map(|(_, law)| self.grounds(law, &all)).join(""));
            return Status::Success;
        }
        if self.list {
            print(chosen.iter().map(|entry| self.listed(entry)).join(""));
            return Status::Success;
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let config = Config::default().with_seed(seed).with_cases(self.cases.get());
        if !self.json {
            print(format!(
                "Seed {seed}. = is equality, in order; ~ is equality up to order.\n\
                 A case told if the thing under test did something in it.\n\n"
            ));
        }
        let status = replies(self.threads.count(), chosen.iter(), |law| self.check(law, config));
        if !self.json && status == Status::Success {
            print(format!("\nAll as expected: {} checked.\n", chosen.len()));
        }
        status
    }

    fn includes(&self, chapter: &Chapter) -> bool {
        let has = |name: &str| self.chapters.iter().any(|it| it == name);
        self.chapters.is_empty()
            || has(chapter.name())
            || has("bird") && Chapter::BIRD.contains(chapter)
    }

    fn grounds(&self, law: &Law, all: &[Entry]) -> String {
        match self.json {
            true => format!("{}\n", tree_json(law, all)),
            false => {
                format!("{}: {}\n\n{}", law.name(), law.statement(), tree(law, all, &mut vec![]))
            }
        }
    }

    fn listed(&self, entry @ (chapter, law): &Entry) -> String {
        let (chapter, name, statement) = (chapter.name(), law.name(), law.statement());
        match self.json {
            true => format!("{}\n", listing_json(entry)),
            false => format!("{chapter:<12} {name:<22} {statement}\n"),
        }
    }

    fn check(&self, (chapter, law): &Entry, config: Config) -> Reply {
        let report = law.check(config);
        let mut reply = Reply::default();
        match self.json {
            true => reply.line(law_json(*chapter, law, &report, config)),
            false => reply.push(&law_text(law, &report, paint)),
        }
        if !report.ok() {
            reply.say(failure(law, config));
            reply.mark(Status::Unsolved);
        }
        reply
    }
}

fn named<'a>(all: &'a [Entry], name: &str) -> Vec<&'a Entry> {
    match all.iter().find(|(_, law)| law.name() == name) {
        Some(entry) => vec![entry],
        None => all.iter().filter(|(_, law)| law.name().contains(name)).collect(),
    }
}

/// What is said of a law that has failed.
fn failure(law: &Law, config: Config) -> String {
    let (name, seed, cases) = (law.name(), config.seed(), config.cases());
    format!(
        "{name} failed with seed {seed}; repeat with: pearl laws --seed {seed} --cases {cases} {name}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_gives_the_command_that_repeats_it() {
        let law = Law::new("mine", "", |_: &crate::laws::Factors| Err("no".into()));
        let message = failure(&law, Config::default().with_seed(7).with_cases(9));
        assert!(message.ends_with("pearl laws --seed 7 --cases 9 mine"), "{message}");
    }
}
