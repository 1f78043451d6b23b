//! Counting work, so that a long path stops at the same step on every machine.
//!
//! The dear searches charge for their inner loops, in units of roughly a nanosecond. Singles, locked
//! candidates and the clues of the position itself are free, since there are only so many.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::found::Flow;

/// The work that is left. Its clones share it.
#[derive(Clone)]
pub(super) struct Meter(Rc<Cell<u64>>);

impl Meter {
    pub fn new(work: u64) -> Meter {
        Meter(Rc::new(Cell::new(work)))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn charge(&self, work: usize) {
        self.0.set(self.left().saturating_sub(work as u64));
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// `Break` once it is spent, so that `?` ends a search.
    pub fn flow(&self) -> Flow {
        if self.is_spent() { Break(()) } else { Continue(()) }
    }
}
