//! Racing a typed pipeline, which unlike our own rungs may meet a fault on the way.

use std::cell::Cell;
use std::rc::Rc;

use pearl_calc::pipeline::{Checked, Fault, Pipeline};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::Rung;

use super::measure::Measurement;
use super::timing::End;

/// Bird's functions can be applied to a puzzle only if it has no other rules.
pub fn suits_pipelines(rules: &Rules) -> Result<(), &'static str> {
    if rules.is_classic() {
        Ok(())
    } else {
        Err("Bird's functions know only rows, columns and boxes")
    }
}

/// The last fault that the pipelines of one race have met.
#[derive(Default)]
pub struct Faults(Rc<Cell<Option<Fault>>>);

impl Faults {
    pub fn watching(&self, pipeline: &Pipeline) -> Checked<Rung> {
        let last = self.0.clone();
        let report = move |fault| last.set(Some(fault));
        let (visiting, sizing) = (pipeline.clone(), pipeline.clone());
        Ok(Rung::from_visits(
            pipeline.name_as_rung()?,
            move |puzzle| Box::new(visiting.visits(puzzle, report.clone())),
            move |puzzle| sizing.log10_space(puzzle),
            pipeline.enumerates(),
        ))
    }

    /// Any since this was last asked. The figures of that run then mean nothing.
    pub fn take(&self) -> Option<Fault> {
        self.0.take()
    }
}

/// The row of a pipeline whose list this fault cut short.
pub fn stopped_by(fault: &Fault, mut row: Measurement) -> Measurement {
    row.enumerates = false;
    row.run.end = match fault {
        Fault::GaveUp => End::GaveUp,
        Fault::Circular | Fault::Undefined(_) => End::Wrong(fault.to_string()),
    };
    row
}
