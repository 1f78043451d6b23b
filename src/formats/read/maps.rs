//! A map: a label for each cell, which names its cage or its region.
//!
//! With totals such as `a=14 b=28`, it is a killer's cages. Without, it is a jigsaw's layout.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::Regions;

use super::error::Cause;
use super::grid::words::{characters, is_digits, is_square};
use crate::Puzzle;
use crate::setters::Fault;
use crate::setters::geometry::{cage, number};

/// More text than the map of the largest grid needs.
const LONGEST: usize = 8 * Shape::MAX_SIDE.pow(2);

pub const NO_TOTALS: &str = "this is a killer's map of cages, whose totals are missing or in a form that is not read; \
    write them under it as a=14 b=28";

/// A label for each cell: the words of a map if they are short, and otherwise its characters.
pub fn labels(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.take(LONGEST).collect_vec();
    let are_short = words.iter().all(|word| word.len() <= 2);
    if are_short && is_square(words.len()) { words } else { characters(&words) }
}

/// No label is more frequent than a digit, and many are beside their like, as no digit is.
pub fn is_map(labels: &[&str]) -> bool {
    let side = labels.len().isqrt();
    let is_label = |label: &&str| label.starts_with(|c: char| c.is_ascii_alphanumeric());
    let has_its_like = |&at: &usize| {
        ((at + 1) % side > 0 && labels[at + 1] == labels[at])
            || labels.get(at + side) == Some(&labels[at])
    };
    (4..=Shape::MAX_SIDE).contains(&side)
        && is_square(labels.len())
        && labels.iter().all(is_label)
        && 3 * (0..labels.len()).filter(has_its_like).count() > labels.len()
        && labels.iter().sorted_unstable().dedup_with_count().all(|(count, _)| count <= side)
}

pub fn is_text_of_map(text: &str) -> bool {
    if !(16..LONGEST).contains(&text.len()) || text.contains(['.', '-', '=']) {
        return false;
    }
    let labels = labels(text);
    // A long word with so many doubled letters is a map, even if it has a few too many or too few.
    if labels.len() >= 36
        && text.bytes().all(|it| it.is_ascii_alphabetic())
        && !text.contains("xxxxxx")
    {
        return 4 * labels.windows(2).filter(|pair| pair[0] == pair[1]).count() > labels.len();
    }
    // A short id or a time may have that many doubled digits by chance.
    let may_be_an_id = labels.len() < 81 && !text.contains(' ') && text.contains(char::is_numeric);
    is_map(&labels) && !(may_be_an_id && labels.iter().unique().count().pow(2) != labels.len())
}

/// Whether a map has too many labels to be regions, even with a slip in it.
pub fn has_cages(labels: &[&str]) -> bool {
    labels.iter().unique().count() > labels.len().isqrt() + 1
}

/// The label and the number of each `a=14` or `a: 14`, if the line has nothing else.
pub fn totals(line: &str) -> Option<Vec<(&str, &str)>> {
    let signs = line.bytes().filter(|byte| b"=:".contains(byte)).count();
    let words = || line.split([' ', '\t', ',', ';', '=', ':']).filter(|word| !word.is_empty());
    let is_total =
        |(label, total): (&str, &str)| label.len() <= 2 && total.len() <= 3 && is_digits(total);
    (signs > 0 && words().count() == 2 * signs && words().tuples().all(is_total))
        .then(|| words().tuples().collect())
}

/// The puzzle with the cages or the regions of a map.
pub fn read(puzzle: Puzzle, labels: &[&str], totals: &[(&str, &str)]) -> Result<Puzzle, Cause> {
    let (shape, found) = (puzzle.shape, labels.len());
    if found != shape.area() {
        return Err(Cause::Said(
            "a map of cages or regions has one label for each cell of its grid",
        ));
    }
    if totals.is_empty() {
        if has_cages(labels) {
            return Err(Cause::Said(NO_TOTALS));
        }
        return with_regions(puzzle, labels);
    }
    let mut cages = Vec::new();
    for &label in labels.iter().chain(totals.iter().map(|(label, _)| label)).unique() {
        let cells = members(shape, labels, &label);
        match totals.iter().filter(|total| total.0 == label).exactly_one() {
            Ok((_, total)) if !cells.is_empty() => cages.push(cage(Some(number(total)?), cells)),
            _ => return Err(Cause::CageTotal(label.into())),
        }
    }
    let clues = [puzzle.clues.clone(), cages].concat();
    Ok(puzzle.with_clues(clues))
}

/// The cells that have this label.
pub fn members<Label: PartialEq>(shape: Shape, labels: &[Label], label: &Label) -> Vec<Cell> {
    shape.cells().zip(labels).filter(|it| it.1 == label).map(|it| it.0).collect()
}

/// The puzzle with these regions in place of its boxes.
pub fn with_regions(puzzle: Puzzle, labels: &[impl Eq + std::hash::Hash]) -> Result<Puzzle, Cause> {
    let shape = Shape::new(puzzle.shape.side(), 1)?;
    let regions = Some(Regions::new(labels).map_err(Fault::from)?);
    Ok(Puzzle { shape, regions, shape_assumed: false, states_rules: true, ..puzzle })
}
