//! The notation that players write candidates, cells and groups in.

use std::fmt::Write;

use pearl_derivation::grid::{Cell, Choices, Digit};

use super::lists::{push_new, sorted_cells};
use super::reason::{Candidate, Inference, Owner, digit_set};
use crate::rules::GroupName;

/// It holds the label of each digit.
#[derive(Clone, Copy)]
pub(super) struct Notation<'a>(pub &'a [String]);

impl Notation<'_> {
    pub fn side(self) -> usize {
        self.0.len()
    }

    pub fn label(self, digit: Digit) -> String {
        self.0[digit.index()].clone()
    }

    pub fn labels(self, digits: Choices) -> Vec<String> {
        digits.into_iter().map(|digit| self.label(digit)).collect()
    }

    /// What a step places or removes.
    pub fn effect(self, step: &Inference) -> String {
        match step.placed {
            Some(placed) => self.is_true(&[placed]),
            None => self.are_false(&step.removed),
        }
    }

    /// `r2c4=5`, or `r2c46=5` if one of those cells holds it.
    pub fn is_true(self, node: &[Candidate]) -> String {
        format!("{}={}", self.cells_of(node), self.label(node[0].1))
    }

    /// `r2c4=5 or r3c1=8`
    pub fn either(self, candidates: &[Candidate]) -> String {
        let each: Vec<String> = candidates.chunks(1).map(|one| self.is_true(one)).collect();
        each.join(" or ")
    }

    /// `r2c467<>5, r3c1<>8`, and `r1c2<>3/4/5` where the same cells lose three digits or more.
    pub(crate) fn are_false(self, candidates: &[Candidate]) -> String {
        let mut by_digit = vec![];
        for digit in digit_set(candidates) {
            let mut places = candidates.to_vec();
            places.retain(|place| place.1 == digit);
            by_digit.push((self.cells_of(&places), digit));
        }
        let mut parts = vec![];
        for (cells, digit) in &by_digit {
            let alike = by_digit.iter().filter(|(other, _)| other == cells);
            let alike: Choices = alike.map(|&(_, digit)| digit).collect();
            let digits = if alike.len() > 2 { alike } else { Choices::only(*digit) };
            push_new(&mut parts, format!("{cells}<>{}", self.labels(digits).join("/")));
        }
        parts.join(", ")
    }

    pub(crate) fn cells_of(self, candidates: &[Candidate]) -> String {
        self.cells(candidates.iter().map(|&(cell, _)| cell).collect())
    }

    /// `r2c467,r3c1` or `r139c4`. Above 9x9 the numbers would run together, so each cell stands alone.
    pub fn cells(self, cells: Vec<Cell>) -> String {
        let (cells, mut text) = (sorted_cells(cells), String::new());
        let can_join = self.side() <= 9;
        if can_join && !cells.is_empty() && cells.iter().all(|cell| cell.col == cells[0].col) {
            for cell in &cells {
                let _ = write!(text, "{}", cell.row + 1);
            }
            return format!("r{text}c{}", cells[0].col + 1);
        }
        for (index, cell) in cells.iter().enumerate() {
            let _ = match index {
                0 => write!(text, "{cell}"),
                _ if can_join && cells[index - 1].row == cell.row => {
                    write!(text, "{}", cell.col + 1)
                }
                _ => write!(text, ",{cell}"),
            };
        }
        text
    }

    /// `3, 5 and 8`
    pub fn digits(self, candidates: &[Candidate]) -> String {
        listed(&self.labels(digit_set(candidates)))
    }
}

/// `r1c2` or `box 3`
pub(super) fn name(owner: &Owner) -> String {
    match owner {
        Owner::Cell(cell) => cell.to_string(),
        Owner::Group(group, _) => group.name().to_string(),
    }
}

/// `rows 3 and 8` if the owners are several lines, or else each by its name.
pub(super) fn names(owners: &[Owner]) -> String {
    let (mut names, mut rows, mut columns) = (vec![], vec![], vec![]);
    for owner in owners {
        push_new(&mut names, name(owner));
        let Owner::Group(group, _) = owner else { continue };
        match group.name() {
            GroupName::Row(index) => push_new(&mut rows, (index + 1).to_string()),
            GroupName::Column(index) => push_new(&mut columns, (index + 1).to_string()),
            _ => {}
        }
    }
    match names.len() {
        count @ 2.. if count == rows.len() => format!("rows {}", listed(&rows)),
        count @ 2.. if count == columns.len() => format!("columns {}", listed(&columns)),
        _ => listed(&names),
    }
}

/// `a, b and c`
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
