//! Any link that holds a puzzle's cells. Its page and its other parameters may name a rule.

use itertools::Itertools;

use super::{Decoded, solo, sudokuwiki};
use crate::Puzzle;
use crate::read::account::{Mention, is_ruleset, mention, rule_named_in};
use crate::read::error::Cause;
use crate::read::grid::cells;
use crate::read::grid::row::Row;
use crate::read::grid::words::characters;
use crate::read::maps;
use crate::read::options::ReadOptions;
use crate::setters::link::unescaped;
use crate::setters::{Fault, short};
use crate::variant::Variant;

pub(super) fn read(word: &str) -> Decoded {
    if !word.contains("://") && !word.starts_with("www.") {
        return None;
    }
    let link = unescaped(word);
    if let Some(game) = link.rsplit_once('#').and_then(|(_, id)| solo::read(id)) {
        return Some(game);
    }
    let parts = link.split(['/', '?', '&', '#']).collect_vec();
    let is_wiki = parts.iter().any(|part| part.ends_with("sudokuwiki.org"));
    // A killer's page packs its cages where a board would be.
    if is_wiki && link.contains("bd=") && link.to_lowercase().contains("killer") {
        return Some(Err(Cause::Said(
            "SudokuWiki's killer links are not read; give the cages as clue lines",
        )));
    }
    let (at, board) =
        parts.iter().enumerate().find_map(|(at, it)| Some((at, board(it, is_wiki)?)))?;
    let others = [&parts[..at], &parts[at + 1..]].concat();
    Some(board.and_then(|puzzle| with_rules(puzzle, &others, is_wiki)))
}

/// The puzzle in one part of a link, such as `bd=0030...`.
fn board(part: &str, is_wiki: bool) -> Decoded {
    let value = part.split_once('=').map_or(part, |it| it.1);
    let runs = value.split(|c: char| !c.is_ascii_digit() && c != '.');
    let run =
        runs.max_by_key(|run| run.len()).filter(|run| run.len() >= 40 && run.contains(['.', '0']));
    if let Some(found) = sudokuwiki::read(value) {
        return Some(found);
    }
    if is_wiki && part.starts_with("bd=") && value.len() > 100 {
        return Some(sudokuwiki::read_masks(value));
    }
    let run = run.filter(|run| !maps::is_text_of_map(run))?;
    let found = cells::line(&Row::new(1, run, &characters(&[run]), false), ReadOptions::default());
    Some(found.or(Err(Cause::CellCount { found: run.len(), needed: 81 })))
}

fn with_rules(mut puzzle: Puzzle, parts: &[&str], is_wiki: bool) -> Result<Puzzle, Cause> {
    let has_map = parts.iter().any(|part| part.starts_with("jigmap="));
    for part in parts {
        let (name, value) = part.split_once('=').unwrap_or((part, ""));
        let page = name.split('.').next().unwrap_or("").to_lowercase();
        let named = rule_named_in(name).or_else(|| mention(&value.replace('+', " ")));
        puzzle = match (&*page, named) {
            ("sudokux", _) if is_wiki => puzzle.with_clues(Variant::Diagonals.clues()),
            ("jigmap", _) => maps::read(puzzle, &characters(&[value]), &[])?,
            ("jigsaw", _) if has_map => puzzle,
            ("jigsaw", _) => {
                return Err(Fault::Missing("its regions, as jigmap=").within("this link").into());
            }
            (_, Some(Mention::Kind(_) | Mention::Rule(_))) if matches!(value, "0" | "false") => {
                puzzle
            }
            _ if named.is_some() || is_ruleset(name, value) => {
                return Err(Cause::UnreadField(short(part)));
            }
            _ if board(part, false).is_some() => return Err(Cause::SecondGrid(short(name))),
            _ => puzzle,
        };
    }
    Ok(puzzle)
}
