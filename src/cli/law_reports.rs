//! What checking a law or an equation found, and what a law rests on, as text and as JSON.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use pearl_check::blocks::indented;
use pearl_formats::draw::printable;
use pearl_report::equations::verdict;
use serde_json::json;

use crate::laws::{Chapter, Config, Evidence, Expect, Finding, Law, Mix, Report};

/// A law, and the chapter that it is in.
pub(crate) type Entry = (Chapter, Law);

/// Styles a text, if its destination takes colour.
type Paint = fn(Style, &str) -> String;

pub(crate) fn law_text(law: &Law, report: &Report, paint: Paint) -> String {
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

pub(crate) fn law_json(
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
pub(crate) fn tree<'a>(law: &'a Law, all: &'a [Entry], shown: &mut Vec<&'a str>) -> String {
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

pub(crate) fn tree_json(law: &Law, all: &[Entry]) -> serde_json::Value {
    json!({
        "name": law.name(),
        "statement": law.statement(),
        "evidence": law.evidence().name(),
        "rests_on": law.rests_on(),
        "cites": cited(law, all).into_iter().map(|it| tree_json(it, all)).collect_vec(),
    })
}

fn cited<'a>(law: &Law, all: &'a [Entry]) -> Vec<&'a Law> {
    all.iter()
        .map(|(_, it)| it)
        .filter(|it| law.cites().iter().any(|name| name == it.name()))
        .collect()
}

pub(crate) fn listing_json((chapter, law): &Entry) -> serde_json::Value {
    json!({
        "name": law.name(),
        "chapter": chapter.name(),
        "statement": law.statement(),
        "evidence": law.evidence().name(),
    })
}

pub(crate) fn finding_text(finding: &Finding, seed: u64, paint: Paint) -> String {
    let (word, evidence) = verdict(finding, seed);
    let colour = if finding.ok() { AnsiColor::Green } else { AnsiColor::Red };
    format!("{}  {}  ({evidence})\n", paint(colour.on_default(), word), printable(&finding.name))
}
