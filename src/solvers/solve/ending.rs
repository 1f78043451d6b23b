//! Cutting a trace short, and closing it with what it found.

use std::iter::from_fn;

use pearl_derivation::grid::Marks;

use super::trace::{Event, Frame, Frames};

/// The most of a trace to show.
#[derive(Clone, Copy)]
pub struct Extent {
    pub steps: usize,
    pub nodes: u64,
}

/// What a trace came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    /// The step and the node of each solution, from 0.
    pub solutions: Vec<(usize, usize)>,
    pub steps: usize,
    pub nodes: usize,
    pub dead_ends: usize,
    /// Why there may be more solutions.
    pub cut: Option<Cut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Steps,
    Nodes,
    /// An enumerating rung spent its budget.
    Grids,
}

/// The frames within `extent`, and then an [`Event::End`] that shows the first solution, or else `start`.
pub fn closed(mut frames: Frames, start: &Marks, extent: Extent) -> Frames {
    let mut state = Some((Ending::default(), start.clone()));
    Box::new(from_fn(move || {
        let (mut ending, shown) = state.take()?;
        match frames.next() {
            None => {}
            Some(_) if ending.steps == extent.steps => ending.cut = Some(Cut::Steps),
            Some(frame) if frame.node as u64 >= extent.nodes => ending.cut = Some(Cut::Nodes),
            Some(frame) => {
                let is_first = frame.event == Event::Solution && ending.solutions.is_empty();
                let shown = if is_first { frame.after.clone() } else { shown };
                state = Some((ending.after(&frame), shown));
                return Some(frame);
            }
        }
        let (event, before) = (Event::End(ending), shown.clone());
        Some(Frame { node: 0, depth: 0, back_to: None, event, before, after: shown })
    }))
}

impl Ending {
    fn after(mut self, frame: &Frame) -> Ending {
        match frame.event {
            Event::Solution => self.solutions.push((self.steps, frame.node)),
            Event::Blocked(_) => self.dead_ends += 1,
            Event::GaveUp(_) => self.cut = Some(Cut::Grids),
            _ => {}
        }
        Ending { steps: self.steps + 1, nodes: frame.node + 1, ..self }
    }
}
