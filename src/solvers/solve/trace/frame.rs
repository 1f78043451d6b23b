//! What a trace is made of.

use pearl_derivation::grid::{Cell, Digit, Marks};

use crate::budget::GaveUp;
use crate::solve::dead_end::DeadEnd;
use crate::techniques::{Candidate, Deduction};

#[derive(Clone, Debug)]
pub struct Frame {
    /// The node of the search that it belongs to, numbered from 0 in the order of the walk.
    pub node: usize,
    pub depth: usize,
    /// The node that the search has had to go back to, to come here.
    pub back_to: Option<usize>,
    pub event: Event,
    pub before: Marks,
    pub after: Marks,
}

pub type Frames = Box<dyn Iterator<Item = Frame>>;

/// An event, and the matrix after it.
pub(super) type Change = (Event, Marks);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The matrix that it all starts from.
    Choices,
    /// One view of a pass of `prune`. Passes count from 1 at each node.
    PruneBy {
        pass: usize,
        view: &'static str,
    },
    /// A whole pass of a prune that is not ours.
    Pass(usize),
    /// One more pass would change nothing.
    Stable,
    /// A child of a split, in which this cell holds this digit.
    Guess(Cell, Digit),
    /// A child of a split, in which it does not.
    Exclude(Cell, Digit),
    /// The prune of `groups` removes what conflicts with these givens, or with this guess.
    Fixed(Vec<Candidate>),
    /// It removes what a single, some locked candidates or a clue rules out.
    Deduced(Box<Deduction>),
    /// It removes these too, though no one such deduction does.
    Remainder,
    /// The prune of `groups` ends, because it fails or because it has no more to remove.
    Settled {
        fails: bool,
    },
    /// With what is wrong, if that can be pointed at.
    Blocked(Vec<DeadEnd>),
    /// The node splits into this many, at this cell.
    Split(usize, Option<Cell>),
    Solution,
    /// `filter complete . expand` has tested every grid.
    Exhausted,
    GaveUp(GaveUp),
    /// The last frame of a trace that has been [`closed`](crate::solve::ending::closed).
    End(Summary),
}

/// What a trace came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The step and the node of each solution, from 0.
    pub solutions: Vec<(usize, usize)>,
    pub steps: usize,
    pub nodes: usize,
    pub dead_ends: usize,
    /// Why there may be more solutions.
    pub cut: Option<Cut>,
}

/// What a trace ran out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Steps,
    Nodes,
    /// An enumerating rung spent its budget.
    Grids,
}

/// The frames of one node, each of which starts from the matrix that the last one left.
pub(super) fn node_frames(
    node: usize,
    depth: usize,
    start: &Marks,
    changes: Vec<Change>,
) -> Vec<Frame> {
    let mut frames: Vec<Frame> = vec![];
    for (event, after) in changes {
        let before = frames.last().map_or(start, |last| &last.after).clone();
        frames.push(Frame { node, depth, back_to: None, event, before, after });
    }
    frames
}
