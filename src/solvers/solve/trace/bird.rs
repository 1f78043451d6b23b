//! What Bird's rungs do, and rungs of one's own that are made as his are.

use std::iter::from_fn;

use pearl_derivation::grid::{Choices, Marks, View, boxs, cols, rows};
use pearl_derivation::list::passes;
use pearl_derivation::pruned::prune_by;
use pearl_derivation::walk::{Visit, walk_noting};

use super::frame::{Change, Event, Frame, Frames, node_frames};
use super::tree::{NodeChanges, Nodes};
use crate::budget::Budget;
use crate::solve::solver::{SearchStep, solutions_among, tested_grids};

/// The views of one pass, in the order that `prune` takes them.
const VIEWS: [(&str, View<Choices>); 3] = [("rows", rows), ("cols", cols), ("boxs", boxs)];

/// One pass of `prune`, a view at a time.
pub(super) fn pass_by_views(pass: usize, marks: &Marks) -> Vec<Change> {
    let (mut marks, mut changes) = (marks.clone(), vec![]);
    for (name, view) in VIEWS {
        marks = prune_by(view, &marks);
        changes.push((Event::PruneBy { pass, view: name }, marks.clone()));
    }
    changes
}

/// The passes of `stable prune`. `shown` gives the changes of a pass, from its number and the
/// matrices before and after it.
pub(super) fn until_stable(
    prune: &dyn Fn(&Marks) -> Marks,
    marks: &Marks,
    shown: fn(usize, &Marks, &Marks) -> Vec<Change>,
) -> Vec<Change> {
    let (mut before, mut changes) = (marks.clone(), vec![]);
    for (pass, after) in passes(prune, marks.clone()).enumerate().skip(1) {
        changes.append(&mut shown(pass, &before, &after));
        before = after;
    }
    changes.push((Event::Stable, before));
    changes
}

/// The frames of a rung that prunes `marks` by these changes, and then tests every grid that is left.
pub(super) fn enumeration(marks: &Marks, mut pruning: Vec<Change>, budget: Budget) -> Frames {
    pruning.insert(0, (Event::Choices, marks.clone()));
    let left = pruning[pruning.len() - 1].1.clone();
    let mut found = solutions_among(tested_grids(left.clone()), left.shape(), budget);
    let mut has_ended = false;
    let testing = from_fn(move || {
        if has_ended {
            return None;
        }
        let (event, after) = match found.next() {
            Some(Ok(grid)) => (Event::Solution, grid.map(|&digit| Choices::only(digit))),
            Some(Err(gave_up)) => (Event::GaveUp(gave_up), left.clone()),
            None => (Event::Exhausted, left.clone()),
        };
        has_ended = event != Event::Solution;
        Some(Frame { node: 0, depth: 0, back_to: None, event, before: left.clone(), after })
    });
    Box::new(node_frames(0, 0, marks, pruning).into_iter().chain(testing))
}

/// Shows how a step of a search prunes a matrix.
type Pruning = Box<dyn Fn(&Marks) -> Vec<Change>>;

/// The nodes of a search that takes this step.
pub(super) fn search_nodes(marks: &Marks, step: SearchStep, pruning: Pruning) -> Nodes {
    let visits = walk_noting(marks.clone(), move |marks| (step(marks.clone()), marks));
    Box::new(visits.map(move |visit| {
        let Visit { depth, step, note: marks } = visit.map(drop);
        let mut changes = pruning(&marks);
        let note: NodeChanges = Box::new(move |parent| {
            // A child differs from its parent in the one cell that was split, and the root in none.
            let split = marks.shape().cells().find(|&cell| parent[cell] != marks[cell]);
            let guess = split.and_then(|cell| Some(Event::Guess(cell, marks[cell].single()?)));
            changes.insert(0, (guess.unwrap_or(Event::Choices), marks));
            changes
        });
        Visit { depth, step, note }
    }))
}
