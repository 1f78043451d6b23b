//! What checking a law or an equation found, and what a law rests on, as text and as JSON.

use anstyle::AnsiColor;
use pearl_check::blocks::indented;
use pearl_formats::draw::printable;
use pearl_report::equations::verdict;
use pearl_report::numbers::counted;
use serde_json::json;

use super::console::paint;
use crate::laws::{Chapter, Config, Evidence, Expect, Finding, Law, Mix, Report};

/// A law, and the chapter that it is in.
pub(super) type Entry = (Chapter, Law);

pub(super) fn law_text(law: &Law, report: &Report) -> String {
    let (colour, verdict) = match (report.expect, report.ok()) {
        (Expect::Holds, true) => (AnsiColor::Green, law.evidence().name()),
        (Expect::Fails, true) => (AnsiColor::Yellow, "false"),
        (_, false) => (AnsiColor::Red, "FAILS"),
    };
    let Report { cases, told, mix: Mix { unsolvable, unique, multiple }, .. } = *report;
    let counts = format!("{cases} {}, {told} told", if cases == 1 { "case" } else { "cases" });
    let counts = match law.evidence() {
        Evidence::Tested => format!("no counterexample in {counts}"),
        Evidence::Proved(scope) => scope.into(),
        Evidence::Exhaustive(scope) => format!("{scope}; {counts}"),
        Evidence::Calculated => format!("from {}; {counts}", counted(law.rests_on().len(), "law")),
    };
    let tried = match &report.counterexample {
        Some(_) => format!("refuted by case {cases}, which shrinks to this"),
        None if report.mix == Mix::default() || law.evidence() != Evidence::Tested => counts,
        None => format!("{counts}; {unsolvable} unsolvable, {unique} unique, {multiple} multiple"),
    };
    let drawing = report.counterexample.as_ref().map(|case| format!("\n{}\n", indented(16, case)));
    let verdict = paint(colour.on_default(), &format!("{verdict:10}"));
    let statement = indented(12, &folded(law.statement()));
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

pub(super) fn law_json(
    chapter: Chapter,
    law: &Law,
    report: &Report,
    config: Config,
) -> serde_json::Value {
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

/// A law, and under it those that it cites. A calculation that has been `shown` is not shown again.
pub(super) fn tree<'a>(law: &'a Law, all: &'a [Entry], shown: &mut Vec<&'a str>) -> String {
    let is_repeat = shown.contains(&law.name()) && !law.cites().is_empty();
    shown.push(law.name());
    if is_repeat {
        return format!("{} ({}, as above)\n", law.name(), law.evidence());
    }
    let mut text = format!("{} ({})\n", law.name(), law.evidence());
    let lemmas = cited(law, all);
    for (index, lemma) in lemmas.iter().enumerate() {
        let is_last = index + 1 == lemmas.len();
        let (mut prefix, later_prefix) = if is_last { ("`- ", "   ") } else { ("|- ", "|  ") };
        for line in tree(lemma, all, shown).lines() {
            text += &format!("{prefix}{line}\n");
            prefix = later_prefix;
        }
    }
    text
}

pub(super) fn tree_json(law: &Law, all: &[Entry]) -> serde_json::Value {
    json!({
        "name": law.name(),
        "statement": law.statement(),
        "evidence": law.evidence().name(),
        "rests_on": law.rests_on(),
        "cites": cited(law, all).into_iter().map(|lemma| tree_json(lemma, all)).collect::<Vec<_>>(),
    })
}

fn cited<'a>(law: &Law, all: &'a [Entry]) -> Vec<&'a Law> {
    let is_cited = |lemma: &&Law| law.cites().iter().any(|name| name == lemma.name());
    all.iter().map(|(_, lemma)| lemma).filter(is_cited).collect()
}

pub(super) fn listing_json((chapter, law): &Entry) -> serde_json::Value {
    json!({
        "name": law.name(),
        "chapter": chapter.name(),
        "statement": law.statement(),
        "evidence": law.evidence().name(),
    })
}

pub(super) fn finding_text(finding: &Finding, seed: u64) -> String {
    let (word, evidence) = verdict(finding, seed);
    let colour = if finding.ok() { AnsiColor::Green } else { AnsiColor::Red };
    let notices = finding.notices.iter().map(|notice| format!("    note: {}\n", printable(notice)));
    format!("{}  {}  ({evidence})\n", paint(colour.on_default(), word), printable(&finding.name))
        + &String::from_iter(notices)
}
