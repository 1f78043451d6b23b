//! How open branches share their positions.
//!
//! A branch must be able to give each child its position. A copy at every branch would take the
//! square of the problem's size. So a branch may keep only the way to it from a copy further up,
//! and a new copy is made when the options removed since the last have paid for it. Copying with
//! recomputation is from Schulte's constraint solvers.

use std::iter::successors;
use std::sync::Arc;

use super::index::Index;
use super::position::{Move, Position, Reach};

/// The position at a branch, once its options are on offer.
#[derive(Clone)]
pub(super) struct Saved {
    copy: Arc<Position>,
    since: Option<Arc<Leg>>,
}

/// From one branch to the next: a choice, the forced moves, and then an item to branch on.
struct Leg {
    before: Option<Arc<Leg>>,
    choice: Option<u32>,
    item: u32,
}

impl Saved {
    pub fn copy(position: &Position) -> Saved {
        Saved { copy: Arc::new(position.clone()), since: None }
    }

    /// The branch on `item` that comes after this choice.
    pub fn then(self, choice: Option<u32>, item: usize) -> Saved {
        let leg = Leg { before: self.since, choice, item: item as u32 };
        Saved { copy: self.copy, since: Some(Arc::new(leg)) }
    }

    /// About how many entries have been removed between the copy and this position.
    pub fn entries_above(&self, index: &Index, position: &Position) -> usize {
        (self.copy.options_left - position.options_left) * index.width
    }

    /// The position, and itself again unless it was the last to need its copy and has given that up.
    pub fn restored(self, index: &Index) -> (Position, Option<Saved>) {
        let (mut position, copy) = match Arc::try_unwrap(self.copy) {
            Ok(position) => (position, None),
            Err(copy) => (Position::clone(&copy), Some(copy)),
        };
        let legs = Vec::from_iter(successors(self.since.as_deref(), |leg| leg.before.as_deref()));
        for leg in legs.into_iter().rev() {
            // This cannot fail, since it has been done before.
            let _ = position.make(index, Move::Chosen(leg.choice), Reach::AllForced);
            position.offer(index, leg.item as usize);
        }
        (position, copy.map(|copy| Saved { copy, since: self.since }))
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
