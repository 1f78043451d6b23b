//! Where a rule may be besides its own key: in metadata, in words, or in marks that are only drawn.

use itertools::Itertools;
use pearl_derivation::grid::{Digit, Matrix};
use pearl_solvers::rules::Clue;
use serde_json::Value;

use super::values::{list, text};
use crate::Puzzle;
use crate::puzzle::Doubt;
use crate::read::rule_named_in;
use crate::setters::fault::Fault;
use crate::setters::geometry::digit;

pub const DRAWN: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];

/// A drawing with one of these is the picture of a rule that is stored under another key.
const PICTURES: [&str; 4] =
    ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// Each name, in lower case, and its value.
type Metadata = [(String, String)];

/// SudokuPad keeps these under `metadata`, or each in a cage whose value is `name: value`.
pub fn metadata(json: &Value) -> Vec<(String, String)> {
    let own = json["metadata"].as_object().into_iter().flatten();
    let own = own.map(|(name, value)| (name.to_lowercase(), text(value)));
    own.chain(list(&json["cage"]).unwrap_or_default().iter().filter_map(as_metadata)).collect()
}

fn as_metadata(cage: &Value) -> Option<(String, String)> {
    let (name, value) = cage["value"].as_str()?.split_once(':')?;
    let is_name = name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic());
    is_name.then(|| (name.to_lowercase(), value.trim().into()))
}

/// The rules that the metadata switches on.
pub fn rules_in(metadata: &Metadata) -> Result<Vec<Clue>, Fault> {
    let mut clues = Vec::new();
    for (name, value) in metadata {
        match (&**name, &**value) {
            (_, "" | "false") => {}
            ("antiknight", "true") => clues.push(Clue::AntiKnight),
            ("antiking", "true") => clues.push(Clue::AntiKing),
            _ if rule_named_in(name).is_some() => Fault::refuse([&**name].into_iter())?,
            _ => {}
        }
    }
    Ok(clues)
}

/// How many marks of each kind are only drawn. Their colour is no safe guide to what they mean.
pub fn drawn(json: &Value) -> Option<String> {
    let counted = |key: &str| {
        let is_mark = |entry: &&Value| {
            let is_metadata = key == "cage" && as_metadata(entry).is_some();
            !is_metadata && PICTURES.iter().all(|tag| entry.get(tag).is_none())
        };
        let count = list(&json[key]).map_or(1, |entries| entries.iter().filter(is_mark).count());
        (count > 0).then(|| format!("{count} {key}{}", if count > 1 { "s" } else { "" }))
    };
    Some(DRAWN.into_iter().filter_map(counted).join(", ")).filter(|it| !it.is_empty())
}

pub fn doubt(json: &Value, metadata: &Metadata, puzzle: &Puzzle) -> Option<Doubt> {
    let said = |key: &str, name: &str| {
        let others = metadata.iter().filter(|it| it.0 == name).map(|it| it.1.clone());
        [text(&json[key])].into_iter().chain(others).find(|it| !it.is_empty())
    };
    if said("solution", "solution").is_some_and(|solution| breaks(&solution, puzzle)) {
        return Some(Doubt::StoredSolution);
    }
    let words = said("ruleset", "rules").map(|_| "its ruleset");
    let marks = drawn(json).map(|_| "what is only drawn");
    Some(words.into_iter().chain(marks).join(" or ")).filter(|it| !it.is_empty()).map(Doubt::Unread)
}

/// A solution with a cell missing, or in other digits, shows nothing.
fn breaks(solution: &str, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape;
    let mut words =
        solution.split(['[', ']', ',', '"', ' ']).filter(|it| !it.is_empty()).collect_vec();
    if let [only] = words[..] {
        words = only.split_inclusive(|_| true).collect();
    }
    let digits: Option<Vec<Digit>> = words.iter().map(|word| digit(shape, word).ok()).collect();
    let Some(digits) = digits.filter(|it| it.len() == shape.area()) else { return false };
    let keeps_givens = puzzle.cells.iter().zip(&digits).all(|(cell, &digit)| cell.contains(digit));
    !keeps_givens || !puzzle.constraint().check(&(&Matrix::from_cells(shape, &digits)).into())
}
