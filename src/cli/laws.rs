//! `pearl laws`.

use std::num::NonZeroUsize;

use anstyle::AnsiColor;
use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use serde_json::json;

use super::batch::replies;
use super::console::{Reply, Status, fresh_seed, paint, print, refuse};
use super::options::Threads;
use crate::laws::{Chapter, Config, Evidence, Expect, Law, Mix, Report};
use crate::text::draw::indented;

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
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to try each law on
    #[arg(long, value_name = "N", default_value = "200")]
    cases: NonZeroUsize,
    /// Write one JSON object a law
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

/// A law, and the chapter that it is in.
type Entry = (Chapter, Law);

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

    fn listed(&self, (chapter, law): &Entry) -> String {
        let (chapter, name, statement) = (chapter.name(), law.name(), law.statement());
        match self.json {
            true => {
                json!({"name": name, "chapter": chapter, "statement": statement, "evidence": law.evidence().name()}).to_string() + "\n"
            }
            false => format!("{chapter:<12} {name:<22} {statement}\n"),
        }
    }

    fn check(&self, (chapter, law): &Entry, config: Config) -> Reply {
        let report = law.check(config);
        let mut reply = Reply::default();
        match self.json {
            true => reply.line(as_json(*chapter, law, &report, config)),
            false => reply.push(&as_text(law, &report)),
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

fn cited<'a>(law: &Law, all: &'a [Entry]) -> Vec<&'a Law> {
    all.iter()
        .map(|(_, it)| it)
        .filter(|it| law.cites().iter().any(|name| name == it.name()))
        .collect()
}

/// A law, and under it those that it cites. A calculation that has been `shown` is not shown again.
fn tree<'a>(law: &'a Law, all: &'a [Entry], shown: &mut Vec<&'a str>) -> String {
    let is_repeat = shown.contains(&law.name()) && !law.cites().is_empty();
    shown.push(law.name());
    let line = format!(
        "{} ({}{})\n",
        law.name(),
        law.evidence(),
        if is_repeat { ", as above" } else { "" }
    );
    let below = if is_repeat { vec![] } else { cited(law, all) };
    let branch = |(at, law): (usize, &&'a Law)| {
        let (first, later) = if at + 1 == below.len() { ("`- ", "   ") } else { ("|- ", "|  ") };
        let prefixes = std::iter::once(first).chain(std::iter::repeat(later));
        tree(law, all, shown)
            .lines()
            .zip(prefixes)
            .map(|(line, prefix)| format!("{prefix}{line}\n"))
            .join("")
    };
    line + &below.iter().enumerate().map(branch).join("")
}

fn tree_json(law: &Law, all: &[Entry]) -> serde_json::Value {
    json!({
        "name": law.name(),
        "statement": law.statement(),
        "evidence": law.evidence().name(),
        "rests_on": law.rests_on(),
        "cites": cited(law, all).into_iter().map(|it| tree_json(it, all)).collect_vec(),
    })
}

fn failure(law: &Law, config: Config) -> String {
    let (name, seed, cases) = (law.name(), config.seed(), config.cases());
    format!(
        "{name} failed with seed {seed}; repeat with: pearl laws --seed {seed} --cases {cases} {name}"
    )
}

fn as_json(chapter: Chapter, law: &Law, report: &Report, config: Config) -> serde_json::Value {
    let Mix { unsolvable, unique, multiple } = report.mix;
    json!({
        "name": law.name(),
        "chapter": chapter.name(),
        "statement": law.statement(),
        "expect": if report.expect == Expect::Holds { "holds" } else { "fails" },
        "ok": report.ok(),
        "cases": report.cases,
        "told": report.told,
        "evidence": law.evidence().name(),
        "rests_on": law.rests_on(),
        "mix": {"unsolvable": unsolvable, "unique": unique, "multiple": multiple},
        "counterexample": report.counterexample,
        "seed": config.seed(),
    })
}

fn as_text(law: &Law, report: &Report) -> String {
    let (colour, verdict) = match (report.expect, report.ok()) {
        (Expect::Holds, true) => (AnsiColor::Green, "holds"),
        (Expect::Fails, true) => (AnsiColor::Yellow, "false"),
        (_, false) => (AnsiColor::Red, "FAILS"),
    };
    let Report { cases, told, mix: Mix { unsolvable, unique, multiple }, .. } = *report;
    let counts = format!("{cases} {}, {told} told", if cases == 1 { "case" } else { "cases" });
    let counts = match law.evidence() {
        Evidence::Tested => counts,
        Evidence::Proved(_) => law.evidence().to_string(),
        evidence => format!("{evidence}; {counts}"),
    };
    let tried = match &report.counterexample {
        Some(_) => format!("refuted by case {cases}, which shrinks to this"),
        None if report.mix == Mix::default() => counts,
        None => format!("{counts}; {unsolvable} unsolvable, {unique} unique, {multiple} multiple"),
    };
    let drawing = report.counterexample.as_ref().map(|it| format!("\n{}\n", indented(11, it)));
    let verdict = paint(colour.on_default(), verdict);
    let statement = indented(7, &folded(law.statement()));
    format!("{verdict}  {}  ({tried})\n{statement}{}", law.name(), drawing.unwrap_or_default())
}

/// A long equation, broken before its sign.
fn folded(statement: &str) -> String {
    let sign = statement.find(" = ").or(statement.find(" ~ "));
    match sign.filter(|_| statement.len() > 80) {
        Some(at) => format!("  {}\n{}", &statement[..at], &statement[at + 1..]),
        None => statement.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_gives_the_command_that_repeats_it() {
        let message = failure(&crate::laws::all()[0], Config::default().with_seed(7).with_cases(9));
        assert!(message.ends_with("pearl laws --seed 7 --cases 9 map-id"), "{message}");
    }
}
