//! The law that a small change to a puzzle's text never makes it another puzzle.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, require, told_if};
use pearl_derivation::cases::random::{below, one_in, pick};
use pearl_formats::{Layout, Puzzle, read};
use quickcheck::{Arbitrary, Gen};

use super::clue_texts::Clued;
use super::texts::groups;

/// A puzzle with clues, and some texts of it that each have one change.
#[derive(Clone)]
struct Changed(Puzzle, Vec<String>);

/// A record that may follow the changed one.
const NEXT: &str = "1..4.41.2..3.3.1";

/// What people do to the words of a clue, where `@` stands for them.
const WORDINGS: [&str; 10] = [
    "@ (see the picture)",
    "@ - the hard part",
    "@.",
    "**@**",
    "`@`",
    "- @",
    "> @",
    "Rules: @",
    "and also @",
    "\"@\"",
];

pub(super) fn laws() -> Vec<Law> {
    vec![Law::new(
        "read-faithful",
        "after one small change to its text, p is read as p or refused, and never as another puzzle",
        |Changed(p, texts)| each(texts.iter().map(|text| is_same_or_refused(p, text))),
    )]
}

fn is_same_or_refused(p: &Puzzle, text: &str) -> Verdict {
    let mut found = read(text).collect_vec();
    if text.contains(NEXT) {
        let next = found.pop().and_then(Result::ok).map(|it| it.write(Layout::Line));
        require(next == Some(format!("{NEXT}\n")), || format!("{text}\nloses its last puzzle"))?;
    }
    require(found.len() == 1, || format!("{text}\nis {} records", found.len()))?;
    let Some(again) = found.pop().and_then(Result::ok).filter(|it| !it.may_lack_a_rule()) else {
        return told_if(true);
    };
    let clues = |p: &Puzzle| p.clues.iter().map(|clue| format!("{clue:?}")).sorted().collect_vec();
    let is_same =
        again.cells == p.cells && clues(&again) == clues(p) && groups(&again) == groups(p);
    require(is_same, || format!("{text}\nis read as\n{}", again.write(Layout::Grid)))?;
    told_if(true)
}

/// One of the clue lines with a remark, a capital, Markdown or a break in it.
fn reworded(g: &mut Gen, mut clues: Vec<String>) -> Vec<String> {
    let at = below(g, clues.len());
    let clue = &clues[at];
    let breaks = clue.match_indices(' ').map(|it| it.0).collect_vec();
    clues[at] = match below(g, 5) {
        0 => clue.to_uppercase(),
        1 => clue[..1].to_uppercase() + &clue[1..],
        2 if !breaks.is_empty() => {
            let (start, end) = clue.split_at(pick(g, breaks));
            format!("{start}\n{}", end.trim())
        }
        _ => pick(g, WORDINGS).replace('@', clue),
    };
    clues
}

/// The puzzle as a text, with one change to its clue lines, their place, their name or their separator.
fn changed(g: &mut Gen, p: &Puzzle) -> String {
    let (line, mut clues) = (p.one_line(), p.clue_lines());
    let is_reworded = one_in(g, 2);
    if is_reworded {
        clues = reworded(g, clues);
    }
    let mut other = |usual: &'static str, others: &[&'static str]| {
        if is_reworded { usual } else { pick(g, others.iter().copied()) }
    };
    let name = other("clues", &["Clues", "rules", "constraints", "extra", "notes", "cages"]);
    let separator = other("; ", &[";", ",", ", ", "\t", " ", " | ", " / "]);
    let rows = p.clone().without_clues();
    let rows = Puzzle { regions: None, ..rows }.write(Layout::Compact);
    match below(g, 4) {
        0 if !clues.concat().contains('\n') => {
            format!("{line}{separator}{}\n{NEXT}\n", clues.join(separator))
        }
        1 => {
            let list = clues.iter().map(|clue| format!("{clue:?}")).join(", ");
            format!(
                "{{\"puzzle\": \"{line}\", \"{name}\": [{list}]}}\n{{\"puzzle\": \"{NEXT}\"}}\n"
            )
        }
        2 => format!(
            "puzzle,{name}\n{line},\"{}\"\n{NEXT},\n",
            clues.join("; ").replace('"', "\"\"")
        ),
        _ => {
            let moved =
                if is_reworded { String::new() } else { clues.remove(below(g, clues.len())) };
            format!("{moved}\n{rows}{}\n\n{NEXT}\n", clues.join("\n"))
        }
    }
}

impl Arbitrary for Changed {
    fn arbitrary(g: &mut Gen) -> Changed {
        let mut puzzles = std::iter::repeat_with(|| Clued::arbitrary(g).0);
        let puzzle = puzzles.find(|p| !p.clues.is_empty()).expect("the list has no end");
        let texts = (0..6).map(|_| changed(g, &puzzle)).collect();
        Changed(puzzle, texts)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Changed>> {
        let Changed(puzzle, texts) = self.clone();
        let several = if texts.len() > 1 { texts } else { vec![] };
        Box::new(several.into_iter().map(move |text| Changed(puzzle.clone(), vec![text])))
    }
}

impl Show for Changed {
    fn show(&self) -> String {
        self.0.write(Layout::Grid)
    }
}

impl Input for Changed {}
