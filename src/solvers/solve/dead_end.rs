//! What shows that a matrix holds no solution.

use pearl_derivation::grid::{Cell, Choices, Digit, Marks};

use crate::engine::Rules;
use crate::rules::{Clash, Group};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    NoChoice(Cell),
    Clash(Clash),
    NoPlace(Group, Digit),
}

/// The dead ends of the plainest kind that the matrix has.
pub fn dead_ends(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    for kind in [empty_cells, repeats, other_clash, digit_with_no_place] {
        let found = kind(rules, marks);
        if !found.is_empty() {
            return found;
        }
    }
    vec![]
}

fn empty_cells(_: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let shape = marks.shape();
    let empty = shape.cells().filter(|&cell| (marks[cell] & shape.digits()).is_empty());
    empty.map(DeadEnd::NoChoice).collect()
}

/// In each group, each fixed digit with the next cell that has the same.
fn repeats(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let (mut found, mut seen) = (vec![], vec![]);
    for group in rules.groups() {
        let choices: Vec<Choices> = group.cells().iter().map(|&cell| marks[cell]).collect();
        for digit in marks.shape().digits() {
            let mut earlier: Option<Cell> = None;
            for (&cell, &held) in group.cells().iter().zip(&choices) {
                if held == Choices::only(digit)
                    && let Some(other) = earlier.replace(cell)
                {
                    // Two cells may share a box as well as a row.
                    let cells = [other.min(cell), other.max(cell)];
                    if !seen.contains(&cells) {
                        seen.push(cells);
                        found.push(DeadEnd::Clash(Clash::Repeat(
                            cells,
                            digit,
                            group.name().clone(),
                        )));
                    }
                }
            }
        }
    }
    found
}

fn other_clash(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let clash = rules.clash(&marks.map(|choices| choices.single()));
    clash.map_or(vec![], |clash| vec![DeadEnd::Clash(clash)])
}

/// One is enough, since it marks a whole group.
fn digit_with_no_place(rules: &Rules, marks: &Marks) -> Vec<DeadEnd> {
    let digits = marks.shape().digits();
    for group in rules.groups().iter().filter(|group| group.cells().len() == digits.len()) {
        let held = group.cells().iter().fold(Choices::NONE, |all, &cell| all | marks[cell]);
        if let Some(digit) = (digits - held).into_iter().next() {
            return vec![DeadEnd::NoPlace(group.clone(), digit)];
        }
    }
    vec![]
}
