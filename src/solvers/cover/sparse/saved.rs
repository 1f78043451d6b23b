//! How open branches share their subproblems.
//!
//! A branch must be able to give each child its subproblem. A copy at every branch would take the
//! square of the problem's size. So a branch may keep only the way to it from a copy further up,
//! and a new copy is made when the options removed since the last have paid for it. Copying with
//! recomputation is from Schulte's constraint solvers.

use std::iter::successors;
use std::sync::Arc;

use super::index::Index;
use super::subproblem::{Move, Reach, Subproblem};

/// The subproblem at a branch, once its options are on offer.
#[derive(Clone)]
pub(super) struct Saved {
    copy: Arc<Subproblem>,
    since: Option<Arc<Leg>>,
}

/// From one branch to the next: a choice, the forced moves, and then an item to branch on.
struct Leg {
    before: Option<Arc<Leg>>,
    choice: Option<u32>,
    item: u32,
}

impl Saved {
    pub fn copy(subproblem: &Subproblem) -> Saved {
        Saved { copy: Arc::new(subproblem.clone()), since: None }
    }

    /// The branch on `item` that comes after this choice.
    pub fn then(self, choice: Option<u32>, item: usize) -> Saved {
        let leg = Leg { before: self.since, choice, item: item as u32 };
        Saved { copy: self.copy, since: Some(Arc::new(leg)) }
    }

    /// About how many entries have been removed between the copy and this subproblem.
    pub(crate) fn entries_above(&self, index: &Index, subproblem: &Subproblem) -> usize {
        (self.copy.options_left - subproblem.options_left) * index.width
    }

    /// The subproblem, and itself again unless it was the last to need its copy and has given that
    /// up.
    pub(crate) fn restored(self, index: &Index) -> (Subproblem, Option<Saved>) {
        let (mut subproblem, copy) = match Arc::try_unwrap(self.copy) {
            Ok(subproblem) => (subproblem, None),
            Err(copy) => (Subproblem::clone(&copy), Some(copy)),
        };
        let legs = Vec::from_iter(successors(self.since.as_deref(), |leg| leg.before.as_deref()));
        for leg in legs.into_iter().rev() {
            // This cannot fail, since it has been done before.
            let _ = subproblem.make(index, Move::Chosen(leg.choice), Reach::AllForced);
            subproblem.offer(index, leg.item as usize);
        }
        (subproblem, copy.map(|copy| Saved { copy, since: self.since }))
    }
}

/// In a loop, since a long way would overflow the stack.
impl Drop for Leg {
    fn drop(&mut self) {
        while let Some(mut leg) = self.before.take().and_then(Arc::into_inner) {
            self.before = leg.before.take();
        }
    }
}
