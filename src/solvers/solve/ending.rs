//! Cutting a trace short, and closing it with what it found.

use std::iter::from_fn;

use pearl_derivation::grid::Marks;

use super::trace::{Cut, Event, Frame, Frames, Summary};

/// The most of a trace to show.
#[derive(Clone, Copy)]
pub struct Extent {
    pub steps: usize,
    pub nodes: u64,
}

/// The frames within `extent`, and then an [`Event::End`] that shows the first solution, or else `start`.
pub fn closed(mut frames: Frames, start: &Marks, extent: Extent) -> Frames {
    let (mut so_far, mut shown) = (Some(Summary::default()), start.clone());
    Box::new(from_fn(move || {
        let summary = so_far.as_mut()?;
        match frames.next() {
            None => {}
            Some(_) if summary.steps == extent.steps => summary.cut = Some(Cut::Steps),
            Some(frame) if frame.node as u64 >= extent.nodes => summary.cut = Some(Cut::Nodes),
            Some(frame) => {
                if frame.event == Event::Solution && summary.solutions.is_empty() {
                    shown = frame.after.clone();
                }
                count(&frame, summary);
                return Some(frame);
            }
        }
        let (event, before, after) = (Event::End(so_far.take()?), shown.clone(), shown.clone());
        Some(Frame { node: 0, depth: 0, back_to: None, event, before, after })
    }))
}

fn count(frame: &Frame, summary: &mut Summary) {
    match frame.event {
        Event::Solution => summary.solutions.push((summary.steps, frame.node)),
        Event::Blocked(_) => summary.dead_ends += 1,
        Event::GaveUp(_) => summary.cut = Some(Cut::Grids),
        _ => {}
    }
    summary.steps += 1;
    summary.nodes = frame.node + 1;
}
