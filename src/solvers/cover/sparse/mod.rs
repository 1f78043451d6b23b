//! Large problems, and those with multiplicities: a count for each item.
//!
//! A `Subproblem` is moved through a forced step. At a real branch the first child takes it, and
//! the others get theirs from what is `Saved`.

mod compact;
mod index;
mod saved;
mod subproblem;
mod ways;

use std::sync::Arc;

use pearl_derivation::walk::{Step, Visit, walk};

use self::compact::compacted;
use self::index::Index;
use self::saved::Saved;
use self::subproblem::{DeadEnd, Move, Reach, Subproblem};
use super::search::{CoverSearch, Representation};
use super::table::{Bounds, OptionTable};

/// The bytes of copies that the search may keep for each entry of the problem. With this many, to
/// find a subproblem again takes about as long as the copy that it starts from, and memory
/// stays in proportion to the problem.
const BYTES_AN_ENTRY: usize = 64;

struct Sparse {
    index: Arc<Index>,
    bytes_an_entry: usize,
}

/// The search of a table of any size.
pub fn sparse(table: &Arc<OptionTable>) -> Arc<dyn CoverSearch> {
    sparse_keeping(BYTES_AN_ENTRY, table)
}

pub fn sparse_keeping(bytes_an_entry: usize, table: &Arc<OptionTable>) -> Arc<dyn CoverSearch> {
    let index = Arc::new(Index::new(table.clone()));
    Arc::new(Sparse { index, bytes_an_entry })
}

struct State {
    index: Arc<Index>,
    subproblem: Subproblem,
    /// The branch above, and the choice that was made there.
    origin: Option<(Saved, Option<u32>)>,
    /// The product of the sizes of the branches above, since the index was made.
    breadth: u32,
}

/// A state at a branch, as its later children get it.
#[derive(Clone)]
struct Fork {
    index: Arc<Index>,
    saved: Saved,
    breadth: u32,
}

/// A state, and the move that it is about to make.
enum Node {
    /// The only child of a forced step, or the first of a branch.
    First(Box<State>, Move),
    Later(Fork, Option<u32>),
}

impl Node {
    fn moved(self, reach: Reach) -> Result<Box<State>, DeadEnd> {
        let (mut state, made) = match self {
            Node::First(state, made) => (state, made),
            Node::Later(Fork { index, saved, breadth }, choice) => {
                let (subproblem, saved) = saved.restored(&index);
                let origin = saved.map(|saved| (saved, choice));
                (Box::new(State { index, subproblem, origin, breadth }), Move::Chosen(choice))
            }
        };
        state.subproblem.make(&state.index, made, reach).map(|()| state)
    }
}

impl Sparse {
    fn branch(&self, mut state: Box<State>) -> Step<(), Children> {
        let State { index, subproblem, origin, breadth } = &mut *state;
        if let Some(option) = subproblem.forced(index) {
            return Step::Split(Children {
                first: Some(Node::First(state, Move::Forced(option))),
                later: None,
            });
        }
        let Some(item) = subproblem.tightest() else { return Step::Done(()) };
        let wanted = subproblem.wanted(index, item);
        let mut offered = subproblem.offer(index, item);
        *breadth = breadth.saturating_mul(offered.len().max(2) as u32);
        if compact::pays(index, subproblem, *breadth) {
            *index = Arc::new(compacted(index, subproblem, &offered));
            (*subproblem, *origin, *breadth) = (Subproblem::new(index), None, 1);
            offered = (index.in_play as u32..).take(offered.len()).collect();
        }
        let saved = match origin.take() {
            Some((above, choice))
                if above.entries_above(index, subproblem) * self.bytes_an_entry
                    < subproblem.size() =>
            {
                above.then(choice, item)
            }
            _ => Saved::copy(subproblem),
        };
        let mut offered = offered.into_iter();
        let first = offered.next();
        *origin = Some((saved.clone(), first));
        let may_decline = wanted != Bounds::ONCE;
        let fork = Fork { index: index.clone(), saved, breadth: *breadth };
        let later = Box::new(Later { fork, offered, may_decline });
        Step::Split(Children {
            first: Some(Node::First(state, Move::Chosen(first))),
            later: Some(later),
        })
    }
}

struct Children {
    first: Option<Node>,
    /// `None` as soon as the last has gone, so that the last can have the copy for itself.
    later: Option<Box<Later>>,
}

struct Later {
    fork: Fork,
    offered: std::vec::IntoIter<u32>,
    /// Whether there is a last child, which takes none of the options.
    may_decline: bool,
}

impl Later {
    fn len(&self) -> usize {
        self.offered.len() + usize::from(self.may_decline)
    }
}

impl Iterator for Children {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        self.first.take().or_else(|| {
            if let Some(mut last) = self.later.take_if(|later| later.len() == 1) {
                return Some(Node::Later(last.fork, last.offered.next()));
            }
            let later = self.later.as_mut()?;
            Some(Node::Later(later.fork.clone(), later.offered.next()))
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::from(self.first.is_some()) + self.later.as_deref().map_or(0, Later::len);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Children {}

impl Representation for Sparse {
    type Node = Node;
    type Children = Children;

    fn root(&self) -> Node {
        let (index, subproblem) = (self.index.clone(), Subproblem::new(&self.index));
        Node::First(
            Box::new(State { index, subproblem, origin: None, breadth: 1 }),
            Move::Chosen(None),
        )
    }

    fn adds(&self, node: &Node) -> Option<usize> {
        let (index, option) = match node {
            Node::First(state, made) => (&state.index, made.option()?),
            Node::Later(fork, choice) => (&fork.index, (*choice)?),
        };
        Some(index.origins.numbers[option as usize] as usize)
    }

    fn step(&self, node: Node) -> Step<(), Children> {
        node.moved(Reach::OneMove).map_or(Step::Fail, |state| self.branch(state))
    }

    fn leap(&self, node: Node) -> Step<(), Children> {
        node.moved(Reach::AllForced).map_or(Step::Fail, |state| self.branch(state))
    }

    fn count(&self, root: Node) -> u64 {
        let step = |node: Node| {
            let Ok(state) = node.moved(Reach::AllForced) else { return Step::Fail };
            if let Some(dense) = &state.index.dense {
                let subproblem = &state.subproblem;
                return Step::Done(
                    dense.count_from(&mut subproblem.open_items(), &mut subproblem.options()),
                );
            }
            match self.branch(state) {
                Step::Fail => Step::Fail,
                Step::Done(()) => Step::Done(1),
                Step::Split(children) => Step::Split(children),
            }
        };
        walk(root, step).filter_map(Visit::answer).sum()
    }
}
