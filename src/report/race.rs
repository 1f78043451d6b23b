//! Racing a typed pipeline, which unlike our own rungs may meet a fault on the way.

use std::cell::Cell;
use std::rc::Rc;

use crate::calc::eval::value::Fault;
use crate::calc::mistake::Mistake;
use crate::calc::pipeline::Pipeline;
use crate::solve::Rung;

/// The last fault that the pipelines of one race have met.
#[derive(Default)]
pub(crate) struct Faults(Rc<Cell<Option<Fault>>>);

impl Faults {
    pub fn watching(&self, pipeline: &Pipeline) -> Result<Rung, Mistake> {
        let last = self.0.clone();
        pipeline.rung(move |fault| last.set(Some(fault)))
    }

    /// Any since this was last asked. The figures of that run then mean nothing.
    pub fn take(&self) -> Option<Fault> {
        self.0.take()
    }
}
