//! `pearl laws`.

use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::console::{Reply, Status, fresh_seed, print, refuse};
use super::law_reports::{Entry, law_json, law_text, listing_json, tree, tree_json};
use super::options::Threads;
use super::pool::{Job, print_in_order};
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
        let all = self.laws_of_chapters();
        let mut chosen = Vec::new();
        for name in self.names.iter().chain(&self.why) {
            let matches = named(&all, name);
            if matches.is_empty() {
                return refuse(format!(
                    "no law has {name:?} in its name; pearl laws --list shows all"
                ));
            }
            chosen.extend(matches);
        }
        if chosen.is_empty() {
            chosen.extend(&all);
        }
        if self.why.is_none() && !self.list {
            return self.check_all(&chosen);
        }
        for entry in chosen {
            print(if self.list { self.listed(entry) } else { self.grounds(&entry.1, &all) });
        }
        Status::Success
    }

    fn laws_of_chapters(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for chapter in Chapter::ALL.iter().filter(|chapter| self.includes(chapter)) {
            entries.extend(chapter.laws().into_iter().map(|law| (*chapter, law)));
        }
        entries
    }

    fn check_all(&self, chosen: &[&Entry]) -> Status {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let config = Config::default().with_seed(seed).with_cases(self.cases.get());
        if !self.json {
            print(format!(
                "Seed {seed}. = is equality, in order; ~ is equality up to order.\n\
                 A case told if the thing under test did something in it.\n\n"
            ));
        }
        let mut jobs =
            chosen.iter().map(|entry| -> Job { Box::new(move || self.check(entry, config)) });
        let status = print_in_order(self.threads.count(), &mut jobs);
        if !self.json && status == Status::Success {
            print(format!("\nAll as expected: {} checked.\n", chosen.len()));
        }
        status
    }

    fn includes(&self, chapter: &Chapter) -> bool {
        let has = |name: &str| self.chapters.iter().any(|chosen| chosen == name);
        self.chapters.is_empty()
            || has(chapter.name())
            || (has("bird") && Chapter::BIRD.contains(chapter))
    }

    /// The answer to `--why`.
    fn grounds(&self, law: &Law, all: &[Entry]) -> String {
        if self.json {
            format!("{}\n", tree_json(law, all))
        } else {
            format!("{}: {}\n\n{}", law.name(), law.statement(), tree(law, all, &mut vec![]))
        }
    }

    fn listed(&self, entry @ (chapter, law): &Entry) -> String {
        let (chapter, name, statement) = (chapter.name(), law.name(), law.statement());
        if self.json {
            format!("{}\n", listing_json(entry))
        } else {
            format!("{chapter:<12} {name:<22} {statement}\n")
        }
    }

    fn check(&self, (chapter, law): &Entry, config: Config) -> Reply {
        let report = law.check(config);
        let mut reply = Reply::default();
        if self.json {
            reply.line(law_json(*chapter, law, &report, config));
        } else {
            reply.push(&law_text(law, &report));
        }
        if !report.ok() {
            reply.say(failure_message(law, config));
            reply.raise_status(Status::Unsolved);
        }
        reply
    }
}

/// The law of this name, or else those whose names contain it.
fn named<'a>(all: &'a [Entry], name: &str) -> Vec<&'a Entry> {
    match all.iter().find(|(_, law)| law.name() == name) {
        Some(entry) => vec![entry],
        None => all.iter().filter(|(_, law)| law.name().contains(name)).collect(),
    }
}

/// What is said of a law that has failed.
fn failure_message(law: &Law, config: Config) -> String {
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
        let message = failure_message(&law, Config::default().with_seed(7).with_cases(9));
        assert!(message.ends_with("pearl laws --seed 7 --cases 9 mine"), "{message}");
    }
}
