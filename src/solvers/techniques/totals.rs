//! The rule of 45. A full group has a known total, so the cages that lie in some groups leave a known
//! total for their other cells, and the cages that cover them leave one for the cells that stick out.

use itertools::Itertools;
use pearl_derivation::grid::Cell;

use crate::engine::Rules;
use crate::rules::{Clue, Group, GroupName};

/// A total over more cells than this says little, unless they all differ.
const MOST_CELLS: usize = 5;

/// Sums that follow from the cages, each with what messages call it.
pub(super) fn totals(rules: &Rules) -> Vec<(String, Clue)> {
    let (cages, side) = (cages(rules), rules.shape().side());
    if cages.is_empty() {
        return vec![];
    }
    let sums = areas(rules).into_iter().flat_map(|(name, area)| {
        let whole = area.len() * (side + 1) / 2;
        [inside(&cages, &area, whole), outside(&cages, &area, whole)]
            .map(|it| Some((name.clone(), it?)))
    });
    let clue = |(name, (total, cells)): (String, (usize, Vec<Cell>))| {
        let holds = |group: &Group| cells.iter().all(|cell| group.cells().contains(cell));
        let name = format!(
            "the rule of {} in {name} ({}={total})",
            side * (side + 1) / 2,
            cells.iter().format("+")
        );
        match rules.groups().iter().any(holds) {
            true => (cells.len() < side).then_some((name, Clue::Cage(total, cells))),
            false => (cells.len() <= MOST_CELLS).then_some((name, Clue::Sum(total, cells))),
        }
    };
    let is_new = |(_, (_, cells)): &(String, (usize, Vec<Cell>))| {
        !cells.is_empty() && cages.iter().all(|(_, cage)| cage != cells)
    };
    sums.flatten().filter(is_new).unique_by(|(_, sum)| sum.clone()).filter_map(clue).collect()
}

/// A total, and its cells in order.
type Sum = (usize, Vec<Cell>);

/// Of two that overlap, only the first.
fn cages(rules: &Rules) -> Vec<Sum> {
    let most = rules.shape().area() * rules.shape().side();
    let all = rules.clues().into_iter().filter_map(|clue| match clue {
        Clue::Cage(total, cells) | Clue::Sum(total, cells) if *total <= most => {
            Some((*total, cells.iter().copied().sorted().collect_vec()))
        }
        _ => None,
    });
    all.filter(|(_, cells)| cells.iter().all_unique()).fold(vec![], |mut kept: Vec<Sum>, cage| {
        let is_apart = kept.iter().all(|(_, other)| other.iter().all(|it| !cage.1.contains(it)));
        kept.extend(is_apart.then_some(cage));
        kept
    })
}

/// Each full group, then each run of rows or of columns, and each two boxes.
fn areas(rules: &Rules) -> Vec<(String, Vec<Cell>)> {
    let side = rules.shape().side();
    let full = rules.groups().iter().filter(|group| group.cells().len() == side);
    let of = |is: fn(&GroupName) -> bool| full.clone().filter(|it| is(it.name())).collect_vec();
    let lines =
        [of(|it| matches!(it, GroupName::Row(_))), of(|it| matches!(it, GroupName::Column(_)))];
    let runs = (2..side).flat_map(|length| lines.iter().flat_map(move |it| it.windows(length)));
    let boxes = of(|it| matches!(it, GroupName::Box(_) | GroupName::Region(_)));
    let named = |groups: &[&Group], joiner: &str| {
        let ends = [groups[0], groups[groups.len() - 1]].into_iter().map(Group::name).dedup();
        let cells = groups.iter().flat_map(|it| it.cells()).copied().sorted().collect_vec();
        (ends.format(joiner).to_string(), cells)
    };
    let singly = full.clone().map(|group| named(&[group], ""));
    let pairs = boxes.iter().copied().array_combinations().map(|two: [_; 2]| named(&two, " and "));
    let all = singly.chain(runs.map(|run| named(run, " to "))).chain(pairs);
    all.filter(|(_, cells)| cells.is_sorted_by(|a, b| a < b)).collect()
}

/// What the cages that lie in an area leave of it.
fn inside(cages: &[Sum], area: &[Cell], whole: usize) -> Option<Sum> {
    let within = cages.iter().filter(|(_, cells)| cells.iter().all(|it| area.contains(it)));
    let (totals, taken): (Vec<usize>, Vec<Vec<Cell>>) = within.cloned().unzip();
    let (taken, total) = (taken.concat(), whole.checked_sub(totals.iter().sum())?);
    Some((total, area.iter().copied().filter(|it| !taken.contains(it)).collect()))
}

/// What sticks out of an area, if the cages that touch it cover it.
fn outside(cages: &[Sum], area: &[Cell], whole: usize) -> Option<Sum> {
    let touching = cages.iter().filter(|(_, cells)| cells.iter().any(|it| area.contains(it)));
    let (totals, cells): (Vec<usize>, Vec<Vec<Cell>>) = touching.cloned().unzip();
    let (covered, beyond): (Vec<_>, Vec<_>) =
        cells.concat().into_iter().sorted().partition(|it| area.contains(it));
    let total = totals.iter().sum::<usize>().checked_sub(whole)?;
    (covered == area).then_some((total, beyond))
}
