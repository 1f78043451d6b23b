//! Where a search puts what it finds. Each search goes from the easiest instance up, and stops as
//! soon as it is told that there are enough.

use std::ops::ControlFlow::{self, Break};

use rustc_hash::FxHashSet;

use super::meter::Meter;
use super::reason::{Candidate, Inference};

/// `Break` once enough has been found, or the work has run out, so that `?` ends the search.
pub(super) type Flow = ControlFlow<()>;

/// What an inference places and removes.
pub(super) type Effect = (Option<Candidate>, Vec<Candidate>);

pub(super) fn effect(inference: &Inference) -> Effect {
    (inference.placed, inference.removed.clone())
}

/// The first inference with each different effect.
pub(super) struct Found {
    /// Each with how many tenths it rates above the easiest instance of its search.
    pub inferences: Vec<(u8, Inference)>,
    effects: FxHashSet<Effect>,
    wanted: usize,
    pub meter: Meter,
}

impl Found {
    pub(crate) fn wanting(wanted: usize, meter: Meter) -> Found {
        Found { inferences: vec![], effects: FxHashSet::default(), wanted, meter }
    }

    pub fn add(&mut self, inference: Inference) -> Flow {
        self.add_harder(0, inference)
    }

    pub(crate) fn add_harder(&mut self, tenths: u8, inference: Inference) -> Flow {
        self.meter.charge(1000 * inference.reason.length());
        if self.effects.insert(effect(&inference)) {
            self.inferences.push((tenths, inference));
        }
        if self.inferences.len() < self.wanted { self.meter.flow() } else { Break(()) }
    }
}
