//! Algorithm X on the shared walk: take the item with the fewest options left, the first on a tie,
//! and try those options in order. Two representations make that same step.

use std::sync::Arc;

use pearl_derivation::walk::{Step, Visit, walk};

pub(super) trait Representation: Send + Sync + 'static {
    /// A partial solution, with the move that it is about to make.
    type Node: Send + 'static;
    type Children: ExactSizeIterator<Item = Self::Node> + Send + 'static;

    fn root(&self) -> Self::Node;

    /// The option that this node adds to its parent's.
    fn adds(&self, node: &Self::Node) -> Option<usize>;

    fn step(&self, node: Self::Node) -> Step<(), Self::Children>;

    /// A step that may go on through forced moves, for a caller who only counts.
    fn leap(&self, node: Self::Node) -> Step<(), Self::Children> {
        self.step(node)
    }

    /// The solutions below `root`.
    fn count(&self, root: Self::Node) -> u64;
}

/// Says whether to go on from a partial solution.
pub(crate) type Keep<'a> = Box<dyn Fn(&[usize]) -> bool + 'a>;

/// A subtree whose solutions can be counted on any thread.
pub struct Share {
    /// Roughly how much of the whole tree it is.
    pub fraction: f64,
    pub count: Box<dyn FnOnce() -> u64 + Send>,
}

/// A `Representation` with its types hidden.
pub trait CoverSearch: Send + Sync {
    /// Every node. A solution lists its options in the order chosen.
    fn visits<'a>(
        self: Arc<Self>,
        keep: Keep<'a>,
    ) -> Box<dyn Iterator<Item = Visit<Vec<usize>>> + 'a>;

    /// Disjoint subtrees that hold all the solutions, each at most about `1 / ways` of the tree.
    fn shares(self: Arc<Self>, ways: f64) -> Box<dyn Iterator<Item = Share> + Send>;
}

impl<R: Representation> CoverSearch for R {
    fn visits<'a>(
        self: Arc<Self>,
        keep: Keep<'a>,
    ) -> Box<dyn Iterator<Item = Visit<Vec<usize>>> + 'a> {
        // Each node knows how many options are chosen above it, so one list serves the whole walk.
        let mut chosen = Vec::new();
        Box::new(walk((self.root(), 0), move |(node, above)| {
            chosen.truncate(above);
            chosen.extend(self.adds(&node));
            let length = chosen.len();
            if length > above && !keep(&chosen) {
                return Step::Fail;
            }
            match self.step(node) {
                Step::Fail => Step::Fail,
                Step::Done(()) => Step::Done(chosen.clone()),
                Step::Split(children) => Step::Split(children.map(move |child| (child, length))),
            }
        }))
    }

    fn shares(self: Arc<Self>, ways: f64) -> Box<dyn Iterator<Item = Share> + Send> {
        let visits = walk((self.root(), 1.0), move |(node, fraction): (R::Node, f64)| {
            let this = self.clone();
            if fraction * ways <= 1.0 {
                return Step::Done(Share { fraction, count: Box::new(move || this.count(node)) });
            }
            match self.leap(node) {
                Step::Fail => Step::Done(Share { fraction, count: Box::new(|| 0) }),
                Step::Done(()) => Step::Done(Share { fraction, count: Box::new(|| 1) }),
                Step::Split(children) => {
                    let each = fraction / children.len() as f64;
                    Step::Split(children.map(move |child| (child, each)))
                }
            }
        });
        Box::new(visits.filter_map(Visit::answer))
    }
}
