//! Singles, locked candidates and clues: the prune of the `groups` rung, a need at a time.

use std::ops::ControlFlow::Continue;

use pearl_derivation::grid::{Cell, Choices};

use super::clues::ClueRule;
use super::found::{Flow, Found};
use super::position::Position;
use super::reason::{Candidate, Inference, Need, Owner, Reason};
use crate::rules::{Group, GroupName};

pub(super) fn is_a_box(group: &Group) -> bool {
    matches!(group.name(), GroupName::Box(_) | GroupName::Region(_))
}

/// The digits that have more than one place in a group.
fn repeated_digits(position: &Position, group: &Group) -> Choices {
    let (mut once, mut twice) = (Choices::NONE, Choices::NONE);
    for &cell in group.cells() {
        twice = twice | once & position.marks[cell];
        once = once | position.marks[cell];
    }
    twice
}

fn single(position: &Position, owner: Owner) -> Inference {
    let need = position.marks.need(owner);
    Inference::placing(need.options[0], Reason::Needs(vec![need]))
}

/// The hidden singles of the groups that are wanted.
pub(super) fn hidden_singles(
    position: &Position,
    is_wanted: &dyn Fn(&Group) -> bool,
    found: &mut Found,
) -> Flow {
    for group in position.tables().full_groups.iter().filter(|group| is_wanted(group)) {
        let open = group.cells().iter().filter(|&&cell| position.is_open(cell));
        let unplaced = open.fold(Choices::NONE, |digits, &cell| digits | position.marks[cell]);
        for digit in unplaced - repeated_digits(position, group) {
            found.add(single(position, Owner::Group(group.clone(), digit)))?;
        }
    }
    Continue(())
}

pub(super) fn full_houses(position: &Position, found: &mut Found) -> Flow {
    let has_one_open_cell =
        |group: &Group| group.cells().iter().filter(|&&cell| position.is_open(cell)).count() == 1;
    hidden_singles(position, &has_one_open_cell, found)
}

pub(super) fn naked_singles(position: &Position, found: &mut Found) -> Flow {
    for cell in position.all_open_cells() {
        if position.marks[cell].len() == 1 {
            found.add(single(position, Owner::Cell(cell)))?;
        }
    }
    Continue(())
}

/// Locked candidates that start from a box. Under a rule such as non-consecutive, a cell's own
/// candidates can point too, but what one clue says alone is left to that clue.
pub(super) fn pointing(position: &Position, found: &mut Found) -> Flow {
    let (marks, tables) = (&position.marks, position.tables());
    let cells = if tables.has_pairs() { position.all_open_cells() } else { vec![] };
    for cell in cells.into_iter().filter(|&cell| marks[cell].len() > 1) {
        let need = marks.need(Owner::Cell(cell));
        let mut removed = marks.common_conflicts(&need.options);
        for clue in &tables.clues {
            if !removed.is_empty() && clue.is_a_pair() && clue.cells.contains(&cell) {
                let refused = clue.refused(&marks.choices_of(&clue.cells));
                let repeats = repeats(position, clue);
                removed.retain(|it| !refused.contains(it) && !repeats.contains(it));
            }
        }
        add_removals(removed, need, found)?;
    }
    locked_in_groups(position, true, found)
}

/// Locked candidates that start from any group but a box.
pub(super) fn claiming(position: &Position, found: &mut Found) -> Flow {
    locked_in_groups(position, false, found)
}

fn locked_in_groups(position: &Position, in_boxes: bool, found: &mut Found) -> Flow {
    for group in position.tables().full_groups.iter().filter(|group| is_a_box(group) == in_boxes) {
        for digit in repeated_digits(position, group) {
            let need = position.marks.need(Owner::Group(group.clone(), digit));
            add_removals(position.marks.common_conflicts(&need.options), need, found)?;
        }
    }
    Continue(())
}

fn add_removals(removed: Vec<Candidate>, need: Need, found: &mut Found) -> Flow {
    if removed.is_empty() {
        return Continue(());
    }
    found.add(Inference::removing(removed, Reason::Needs(vec![need])))
}

/// What each clue rules out on its own.
pub(super) fn clues(position: &Position, found: &mut Found) -> Flow {
    for clue in &position.tables().clues {
        let removed = clue.refused(&position.marks.choices_of(&clue.cells));
        if !removed.is_empty() {
            let cells = clue.cells.iter().map(|&cell| (cell, position.marks[cell])).collect();
            found.add(Inference::removing(
                removed,
                Reason::Clue { name: clue.name.clone(), cells },
            ))?;
        }
        for (cell, digit) in repeats(position, clue) {
            let partner = clue.cells[usize::from(clue.cells[0] == cell)];
            add_removals(vec![(cell, digit)], position.marks.need(Owner::Cell(partner)), found)?;
        }
    }
    Continue(())
}

/// The candidates that a clue on two cells allows only in both, where another rule forbids that: a
/// cage of 10 cannot be 5 and 5.
fn repeats(position: &Position, clue: &ClueRule) -> Vec<Candidate> {
    let (marks, mut repeats) = (&position.marks, vec![]);
    let (true, &[a, b]) = (clue.is_a_pair(), &clue.cells[..]) else { return repeats };
    for digit in marks[a] & marks[b] {
        for (cell, partner) in [(a, b), (b, a)] {
            if marks[partner].len() > 1
                && marks.tables.conflict((a, digit), (b, digit))
                && clue.partners(cell, digit) & marks[partner] == Choices::only(digit)
            {
                repeats.push((cell, digit));
            }
        }
    }
    repeats
}

/// A pivot holds x, y or z. If x, one wing is z, and if y, the other is. So one of the three is z.
pub(super) fn xyz_wings(position: &Position, found: &mut Found) -> Flow {
    let (marks, open) = (&position.marks, position.all_open_cells());
    for &pivot in open.iter().filter(|&&cell| marks[cell].len() == 3) {
        let is_a_wing = |&cell: &Cell| {
            let sees_the_pivot = |digit| marks.tables.conflict((pivot, digit), (cell, digit));
            marks[cell].len() == 2
                && marks[cell].is_subset(marks[pivot])
                && marks[cell].into_iter().all(sees_the_pivot)
        };
        let mut wings = open.clone();
        wings.retain(is_a_wing);
        for (index, &left) in wings.iter().enumerate() {
            for &right in &wings[index + 1..] {
                let Some(z) = (marks[left] & marks[right]).single() else { continue };
                let removed = marks.common_conflicts(&[(pivot, z), (left, z), (right, z)]);
                if !removed.is_empty() {
                    let needs = [pivot, left, right].map(|cell| marks.need(Owner::Cell(cell)));
                    found.add(Inference::removing(removed, Reason::Needs(needs.into())))?;
                }
            }
        }
    }
    Continue(())
}
