//! The frames of a search, a node at a time.

use std::iter::from_fn;

use pearl_derivation::grid::Marks;
use pearl_derivation::walk::{Step, Visit};

use super::frame::{Change, Event, Frame, Frames, node_frames};
use crate::engine::Rules;
use crate::solve::dead_end::dead_ends;

/// Given the parent's pruned matrix: how a node differs from that, and then how it is pruned.
pub(super) type NodeChanges = Box<dyn FnOnce(&Marks) -> Vec<Change>>;

pub(super) type Nodes = Box<dyn Iterator<Item = Visit<(), NodeChanges>>>;

pub(super) fn search_frames(rules: &Rules, root: &Marks, nodes: Nodes) -> Frames {
    let mut path = Path { rules: rules.clone(), ancestors: vec![(0, root.clone())] };
    let frames: Frames =
        Box::new(nodes.enumerate().flat_map(move |(node, visit)| path.visit(node, visit)));
    let mut frames = frames.peekable();
    // A walk does not say where it splits, but its next node shows it.
    Box::new(from_fn(move || {
        let mut frame = frames.next()?;
        if let Event::Split(_, at) = &mut frame.event
            && let Some(Frame { event: Event::Guess(cell, _), .. }) = frames.peek()
        {
            *at = Some(*cell);
        }
        Some(frame)
    }))
}

/// The way down to the last node that was visited.
struct Path {
    rules: Rules,
    /// The number and the pruned matrix of each node on it. The puzzle stands first, as the root's parent.
    ancestors: Vec<(usize, Marks)>,
}

impl Path {
    fn visit(&mut self, node: usize, visit: Visit<(), NodeChanges>) -> Vec<Frame> {
        let has_backtracked = self.ancestors.len() > visit.depth + 1;
        self.ancestors.truncate(visit.depth + 1);
        let (parent, start) = self.ancestors[visit.depth].clone();
        let mut changes = (visit.note)(&start);
        let pruned = changes[changes.len() - 1].1.clone();
        self.ancestors.push((node, pruned.clone()));
        let verdict = match visit.step {
            Step::Fail => Event::Blocked(dead_ends(&self.rules, &pruned)),
            Step::Done(()) => Event::Solution,
            Step::Split(children) => Event::Split(children, None),
        };
        changes.push((verdict, pruned));
        let mut frames = node_frames(node, visit.depth, &start, changes);
        frames[0].back_to = has_backtracked.then_some(parent);
        frames
    }
}
