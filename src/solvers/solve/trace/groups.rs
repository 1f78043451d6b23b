//! The nodes of `groups`, with a reason for each removal.
//!
//! Its prune keeps no record, since that would slow it. But the basic techniques are the same prune,
//! a need at a time, so a trace follows them from the matrix before the prune to the one after.

use pearl_derivation::grid::{Choices, Marks, Matrix};
use pearl_derivation::walk::{Step, Visit};

use super::frame::{Change, Event};
use super::tree::{NodeChanges, Nodes};
use crate::engine::{self, Board, Decision, Rules};
use crate::solve::dead_end::dead_ends;
use crate::solve::solver::flat_choices;
use crate::techniques::{Position, Technique};

pub(super) fn groups_nodes(rules: &Rules, marks: &Marks) -> Nodes {
    let (shape, blank) = (rules.shape(), Position::blank_for_engine(rules));
    let note = move |branch: Decision, board: &Board| (branch, board.marks(shape));
    let (visits, rules) =
        (engine::visits_without_restarts(rules, flat_choices(marks), |_| 0, note), rules.clone());
    Box::new(visits.map(move |visit| {
        let Visit { depth, step, note: (branch, pruned) } = visit.map(drop);
        let node = Node { branch, pruned, fails: step == Step::Fail };
        let (rules, blank) = (rules.clone(), blank.clone());
        let note: NodeChanges = Box::new(move |parent| node.changes(&rules, blank, parent));
        Visit { depth, step, note }
    }))
}

/// What the engine did at one node.
struct Node {
    branch: Decision,
    /// If the prune fails, as far as it had got.
    pruned: Marks,
    fails: bool,
}

impl Node {
    fn changes(&self, rules: &Rules, blank: Position, parent: &Marks) -> Vec<Change> {
        let mut changes = vec![self.entry(parent)];
        // Givens that clash are shown as they are, before they strike each other out.
        if !self.fails || dead_ends(rules, &changes[0].1).is_empty() {
            self.add_removals(blank, &mut changes);
        }
        changes.push((Event::Settled { fails: self.fails }, latest(&changes).clone()));
        changes
    }

    /// How the node differs from its parent.
    fn entry(&self, parent: &Marks) -> Change {
        let (Decision::Place(guess) | Decision::Remove(guess)) = self.branch else {
            return (Event::Choices, parent.clone());
        };
        let (cell, digit) = (parent.shape().cell(guess.cell()), guess.digit());
        match self.branch {
            Decision::Place(_) => {
                (Event::Guess(cell, digit), parent.update(cell, Choices::only(digit)))
            }
            _ => (
                Event::Exclude(cell, digit),
                parent.update(cell, parent[cell] - Choices::only(digit)),
            ),
        }
    }

    /// The steps from the entry to the engine's matrix or, if the prune fails, to a dead end.
    fn add_removals(&self, blank: Position, changes: &mut Vec<Change>) {
        let (entry, start) = &changes[0];
        let mut position = blank.with_marks(start);
        let fixed = match *entry {
            // Either branch of a split may leave its cell with one digit.
            Event::Guess(cell, _) | Event::Exclude(cell, _) => {
                start[cell].single().map_or(vec![], |digit| vec![(cell, digit)])
            }
            _ => position.grid().givens().collect(),
        };
        position = position.changed(&fixed, &[]);
        add_change(changes, Event::Fixed(fixed), position.marks());
        while let Some((step, after)) = position.next_step(Technique::BASIC) {
            let marks = after.marks();
            // A propagator of one's own may say more to the techniques than it did to the engine.
            if !self.fails && intersection(&marks, &self.pruned) != self.pruned {
                break;
            }
            add_change(changes, Event::Deduced(Box::new(step)), marks);
            position = after;
        }
        if !position.is_contradictory() {
            let marks = intersection(latest(changes), &self.pruned);
            add_change(changes, Event::Remainder, marks);
        }
    }
}

fn latest(changes: &[Change]) -> &Marks {
    &changes[changes.len() - 1].1
}

/// A step that removes nothing, such as filling a cell that no other can see, is not shown.
fn add_change(changes: &mut Vec<Change>, event: Event, after: Marks) {
    if after != *latest(changes) {
        changes.push((event, after));
    }
}

fn intersection(a: &Marks, b: &Marks) -> Marks {
    let cells: Vec<Choices> =
        flat_choices(a).iter().zip(flat_choices(b)).map(|(&a, b)| a & b).collect();
    Matrix::from_cells(a.shape(), &cells)
}
