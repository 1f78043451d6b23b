//! Singles and locked candidates: the prune of the `groups` rung, a need at a time.

use itertools::Itertools;

use super::deduction::Finding;
use super::{Deduction, Position, Rating, Technique};
use crate::engine::{Candidate, Need};
use crate::rules::GroupName;

/// A single is harder to see along a line than in a box.
const IN_A_LINE: Rating = Rating(15);

/// Each need with one option, in a cell that is not filled yet.
fn singles(position: &Position) -> impl Iterator<Item = (Need, Candidate)> {
    let last = |(number, need)| Some((need, position.options(number).next()?));
    position
        .needs_with(|options| options == 1)
        .filter_map(last)
        .filter(|(_, it)| !position.filled[it.cell()])
}

fn is_in_a_box(position: &Position, need: Need) -> bool {
    let Need::Place(group, _) = need else { return true };
    matches!(position.rules.groups()[group].name(), GroupName::Box(_) | GroupName::Region(_))
}

pub(super) fn full_houses(position: &Position) -> impl Iterator<Item = Deduction> {
    let is_last = |&(need, _): &(Need, Candidate)| {
        let Need::Place(group, _) = need else { return false };
        let cells = position.rules.groups()[group].cells().iter();
        cells.filter(|&&cell| !position.filled[position.shape().index(cell)]).count() == 1
    };
    singles(position).filter(is_last).map(|(need, single)| {
        let group = position.owner(need);
        let finding = Finding::placing(single, format!("it is the last empty cell of {group}"));
        position.deduction(Technique::FullHouse, finding.at(group))
    })
}

pub(super) fn hidden_singles(position: &Position) -> impl Iterator<Item = Deduction> {
    let hidden = singles(position).filter(|(need, _)| matches!(need, Need::Place(..)));
    hidden.sorted_by_key(|&(need, _)| !is_in_a_box(position, need)).map(|(need, single)| {
        let (group, digit) = (position.owner(need), position.label(single.digit()));
        let finding =
            Finding::placing(single, format!("it is the only place for {digit} in {group}"));
        let step = position.deduction(Technique::HiddenSingle, finding.at(group));
        if is_in_a_box(position, need) { step } else { step.rated(IN_A_LINE) }
    })
}

pub(super) fn naked_singles(position: &Position) -> impl Iterator<Item = Deduction> {
    singles(position).filter(|(need, _)| matches!(need, Need::Cell(_))).map(|(_, single)| {
        position.deduction(
            Technique::NakedSingle,
            Finding::placing(single, "it is the cell's only candidate".into()),
        )
    })
}

/// Pointing starts from a box, and claiming from a line. Under a rule such as non-consecutive, a
/// cell's own candidates can point too.
pub(super) fn locked(position: &Position, technique: Technique) -> impl Iterator<Item = Deduction> {
    let needs = position.needs_with(|options| options > 1);
    let own = needs.filter(move |&(_, need)| {
        is_in_a_box(position, need) == (technique == Technique::Pointing)
    });
    own.filter_map(move |(number, need)| {
        let removed = Some(position.board.locked_out(position.plan(), number).collect_vec())
            .filter(|it| !it.is_empty())?;
        let (options, owner) = (position.options(number).collect_vec(), position.owner(need));
        let reason = match need {
            Need::Cell(_) => format!(
                "{owner} holds one of {}, and each rules this out",
                position.digits_of(&options)
            ),
            Need::Place(_, digit) => {
                let (digit, cells) = (position.label(digit), position.cells_of(&options));
                format!(
                    "in {owner}, {digit} can only be at {cells}, and each of those rules this out"
                )
            }
        };
        Some(position.deduction(technique, Finding::removing(removed, options, reason).at(owner)))
    })
}
