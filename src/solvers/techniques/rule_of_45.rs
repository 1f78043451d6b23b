//! The rule of 45. A full group has a known total, so the cages that lie in some groups leave a known
//! total for their other cells (the innies), and the cages that cover them leave one for the cells
//! that stick out (the outies).

use itertools::Itertools;
use pearl_derivation::grid::Cell;

use super::lists::sorted_cells;
use crate::engine::Rules;
use crate::rules::{Clue, Group, GroupName};

/// A total over more cells than this says little, unless they all differ.
const MOST_CELLS: usize = 5;

#[derive(Clone, PartialEq)]
struct Sum {
    total: usize,
    /// In reading order.
    cells: Vec<Cell>,
}

/// Some full groups that do not overlap.
struct Area {
    name: String,
    sum: Sum,
}

/// The sums that follow from the cages, each with what messages call it.
pub(super) fn derived_sums(rules: &Rules) -> Vec<(String, Clue)> {
    let (cages, side) = (disjoint_cages(rules), rules.shape().side());
    if cages.is_empty() {
        return vec![];
    }
    let (mut seen, mut derived) = (vec![], vec![]);
    for area in areas(rules) {
        for sum in [innies(&cages, &area.sum), outies(&cages, &area.sum)] {
            let Some(sum) = sum else { continue };
            let is_a_cage = cages.iter().any(|cage| cage.cells == sum.cells);
            if sum.cells.is_empty() || is_a_cage || seen.contains(&sum) {
                continue;
            }
            if let Some(clue) = as_clue(rules, &sum) {
                let (rule, terms) = (side * (side + 1) / 2, sum.cells.iter().join("+"));
                let name = format!("the rule of {rule} in {} ({terms}={})", area.name, sum.total);
                derived.push((name, clue));
                seen.push(sum);
            }
        }
    }
    derived
}

/// `None` if the sum says too little to be worth a step.
fn as_clue(rules: &Rules, Sum { total, cells }: &Sum) -> Option<Clue> {
    let holds_all = |group: &Group| cells.iter().all(|cell| group.cells().contains(cell));
    if rules.groups().iter().any(holds_all) {
        (cells.len() < rules.shape().side()).then(|| Clue::Cage(*total, cells.clone()))
    } else {
        (cells.len() <= MOST_CELLS).then(|| Clue::Sum(*total, cells.clone()))
    }
}

/// The cages and sums of the rules. Of two that overlap, only the first is kept.
fn disjoint_cages(rules: &Rules) -> Vec<Sum> {
    // No grid reaches a larger total, and adding such totals up could overflow.
    let largest = rules.shape().area() * rules.shape().side();
    let (mut cages, mut taken) = (vec![], vec![]);
    for clue in rules.clues() {
        let (Clue::Cage(total, listed) | Clue::Sum(total, listed)) = clue else { continue };
        let cells = sorted_cells(listed.clone());
        let has_repeats = cells.len() < listed.len();
        if *total <= largest && !has_repeats && !cells.iter().any(|cell| taken.contains(cell)) {
            taken.extend_from_slice(&cells);
            cages.push(Sum { total: *total, cells });
        }
    }
    cages
}

/// Each full group, then each run of rows or of columns, and each two boxes.
fn areas(rules: &Rules) -> Vec<Area> {
    let side = rules.shape().side();
    let (mut areas, mut rows, mut columns, mut boxes) = (vec![], vec![], vec![], vec![]);
    for group in rules.groups().iter().filter(|group| group.cells().len() == side) {
        areas.extend(area(&[group], ""));
        match group.name() {
            GroupName::Row(_) => rows.push(group),
            GroupName::Column(_) => columns.push(group),
            GroupName::Box(_) | GroupName::Region(_) => boxes.push(group),
            GroupName::Other(_) => {}
        }
    }
    for length in 2..side {
        for lines in [&rows, &columns] {
            for run in lines.windows(length) {
                areas.extend(area(run, " to "));
            }
        }
    }
    for (index, &first) in boxes.iter().enumerate() {
        for &second in &boxes[index + 1..] {
            areas.extend(area(&[first, second], " and "));
        }
    }
    areas
}

/// `None` if the groups overlap. The name is that of the first and the last, with `joiner` between.
fn area(groups: &[&Group], joiner: &str) -> Option<Area> {
    let (first, last) = (groups[0].name(), groups[groups.len() - 1].name());
    let name = if first == last { first.to_string() } else { format!("{first}{joiner}{last}") };
    let (side, mut cells) = (groups[0].cells().len(), vec![]);
    for group in groups {
        cells.extend_from_slice(group.cells());
    }
    let sum = Sum { total: cells.len() * (side + 1) / 2, cells: sorted_cells(cells) };
    (sum.cells.len() == groups.len() * side).then_some(Area { name, sum })
}

/// What the cages that lie in an area leave of it.
fn innies(cages: &[Sum], area: &Sum) -> Option<Sum> {
    let mut left = area.clone();
    for cage in cages {
        if cage.cells.iter().all(|cell| area.cells.contains(cell)) {
            left.total = left.total.checked_sub(cage.total)?;
            left.cells.retain(|cell| !cage.cells.contains(cell));
        }
    }
    Some(left)
}

/// What sticks out of an area, if the cages that touch it cover it.
fn outies(cages: &[Sum], area: &Sum) -> Option<Sum> {
    let (mut total, mut covered, mut beyond) = (0, 0, vec![]);
    for cage in cages {
        let inside = cage.cells.iter().filter(|cell| area.cells.contains(cell)).count();
        if inside > 0 {
            total += cage.total;
            covered += inside;
            beyond.extend(cage.cells.iter().filter(|cell| !area.cells.contains(cell)));
        }
    }
    let total = total.checked_sub(area.total)?;
    (covered == area.cells.len()).then(|| Sum { total, cells: sorted_cells(beyond) })
}
