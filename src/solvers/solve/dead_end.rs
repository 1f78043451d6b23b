//! What shows that a matrix holds no solution.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Marks};

use crate::engine::Rules;
use crate::rules::{Clash, Group};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    NoChoice(Cell),
    Clash(Clash),
    NoPlace(Group, Digit),
}

/// All those of the plainest kind that there is.
pub fn dead_ends(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let kinds = [empty_cells, repeats, other_clash, homeless_digits].into_iter();
    kinds.map(|kind| kind(rules, marks)).find(|found| !found.is_empty()).unwrap_or_default()
}

/// Whether there is one that can be seen without asking the clues, which is slow.
pub(super) fn is_plainly_dead(rules: &Rules, marks: &Marks) -> bool {
    [empty_cells, repeats, homeless_digits].iter().any(|kind| !kind(rules, marks).is_empty())
}

fn empty_cells(_: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let empty = marks.entries().filter(|(_, it)| (**it & marks.shape().digits()).is_empty());
    empty.map(|(cell, _)| DeadEnd::NoChoice(cell)).collect()
}

fn repeats(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let mut found = Vec::new();
    for group in rules.groups() {
        let fixed = group.cells().iter().filter_map(|&cell| Some((marks[cell].single()?, cell)));
        let pairs = fixed.sorted().tuple_windows().filter(|(a, b)| a.0 == b.0);
        found.extend(pairs.map(|((digit, a), (_, b))| ([a, b], digit, group.name())));
    }
    // Two cells may share a box as well as a row.
    let distinct = found.into_iter().unique_by(|(cells, ..)| *cells);
    distinct
        .map(|(cells, digit, name)| DeadEnd::Clash(Clash::Repeat(cells, digit, name.clone())))
        .collect()
}

fn other_clash(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    rules.clash(&marks.map(|cell| cell.single())).map(DeadEnd::Clash).into_iter().collect()
}

fn homeless_digits(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let digits = marks.shape().digits();
    let homeless = |group: &Group| {
        let held = group.cells().iter().fold(Choices::NONE, |all, &cell| all | marks[cell]);
        Some(DeadEnd::NoPlace(group.clone(), (digits - held).into_iter().next()?))
    };
    // One is enough, since it marks a whole group.
    let mut full = rules.groups().iter().filter(|group| group.cells().len() == digits.len());
    full.find_map(homeless).into_iter().collect()
}
