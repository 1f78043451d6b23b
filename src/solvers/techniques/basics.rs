//! Singles, locked candidates and clues: the prune of the `groups` rung, a need at a time.

use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::Choices;

use super::{Inference, Owner, Position, Reason};
use crate::rules::{Group, GroupName};

pub(super) fn is_a_box(group: &Group) -> bool {
    matches!(group.name(), GroupName::Box(_) | GroupName::Region(_))
}

/// The digits that have a place in a group, and those that have more than one.
fn placeable(position: &Position, group: &Group) -> (Choices, Choices) {
    let marks = group.cells().iter().map(|&cell| position.marks[cell]);
    marks.fold((Choices::NONE, Choices::NONE), |(once, twice), it| (once | it, twice | once & it))
}

fn single(position: &Position, owner: Owner) -> Inference {
    let need = position.marks.need(owner);
    Inference::placing(need.options[0], Reason::Needs(vec![need]))
}

/// The hidden singles of the groups that pass a test.
pub(super) fn hidden_singles(
    position: &Position,
    wanted: impl Fn(&Group) -> bool,
) -> impl Iterator<Item = Inference> {
    let in_group = |group: &Arc<Group>| {
        let (once, twice) = placeable(position, group);
        let open = group.cells().iter().filter(|&&cell| position.is_open(cell));
        let open = open.fold(Choices::NONE, |all, &cell| all | position.marks[cell]);
        let group = group.clone();
        ((once - twice) & open).into_iter().map(move |digit| Owner::Group(group.clone(), digit))
    };
    let groups = position.layout().full_groups().filter(move |group| wanted(group));
    groups.flat_map(in_group).map(|owner| single(position, owner))
}

pub(super) fn full_houses(position: &Position) -> impl Iterator<Item = Inference> {
    let open = |group: &Group| group.cells().iter().filter(|&&it| position.is_open(it)).count();
    hidden_singles(position, move |group| open(group) == 1)
}

pub(super) fn naked_singles(position: &Position) -> impl Iterator<Item = Inference> {
    let cells = position.open().filter(|&cell| position.marks[cell].len() == 1);
    cells.map(|cell| single(position, Owner::Cell(cell)))
}

/// Pointing starts from a box, and claiming from a line. Under a rule such as non-consecutive, a
/// cell's own candidates can point too, but what one clue says alone is left to that clue.
pub(super) fn locked(position: &Position, pointing: bool) -> impl Iterator<Item = Inference> {
    let cells_point = pointing && !position.layout().rules.pairs().is_empty();
    let cells = position.open().filter(move |&it| cells_point && position.marks[it].len() > 1);
    let groups = position.layout().full_groups().filter(move |it| is_a_box(it) == pointing);
    let places = groups.flat_map(|group| {
        placeable(position, group).1.into_iter().map(|digit| Owner::Group(group.clone(), digit))
    });
    cells.map(Owner::Cell).chain(places).filter_map(|owner| {
        let need = position.marks.need(owner);
        let mut removed = position.marks.against(&need.options);
        if let (Owner::Cell(cell), false) = (&need.owner, removed.is_empty()) {
            let clues = position.layout().clues.iter();
            let own = clues.filter(|it| it.is_a_pair() && it.cells.contains(cell));
            let said = own.flat_map(|it| it.refused(&position.marks.of(&it.cells))).collect_vec();
            removed.retain(|it| !said.contains(it));
        }
        (!removed.is_empty()).then(|| Inference::removing(removed, Reason::Needs(vec![need])))
    })
}

/// What each clue rules out on its own.
pub(super) fn clues(position: &Position) -> impl Iterator<Item = Inference> {
    position.layout().clues.iter().filter_map(|clue| {
        let choices = position.marks.of(&clue.cells);
        let removed = Some(clue.refused(&choices)).filter(|it| !it.is_empty())?;
        let cells = clue.cells.iter().copied().zip(choices).collect();
        Some(Inference::removing(removed, Reason::Clue { name: clue.name.clone(), cells }))
    })
}

/// A cell holds x, y or z. If x, one wing is z, and if y, the other is. So one of the three is z.
pub(super) fn xyz_wings(position: &Position) -> impl Iterator<Item = Inference> {
    let marks = &position.marks;
    position.open().filter(|&cell| marks[cell].len() == 3).flat_map(move |pivot| {
        let is_a_wing = |&cell: &_| {
            marks[cell].len() == 2
                && marks[cell].is_subset(marks[pivot])
                && marks[cell].into_iter().all(|it| marks.layout.conflict((pivot, it), (cell, it)))
        };
        let wings = position.open().filter(is_a_wing).collect_vec();
        wings.into_iter().array_combinations().filter_map(move |[left, right]| {
            let (z, cells) = ((marks[left] & marks[right]).single()?, [pivot, left, right]);
            let removed = marks.against(&cells.map(|cell| (cell, z)));
            let needs = || cells.map(|cell| marks.need(Owner::Cell(cell))).into();
            (!removed.is_empty()).then(|| Inference::removing(removed, Reason::Needs(needs())))
        })
    })
}
