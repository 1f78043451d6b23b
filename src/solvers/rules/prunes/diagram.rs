//! A machine unrolled along its cells: each path from the start to an end is one accepted reading.
//!
//! This is a cage of 7 in two cells, with digits up to 5. Each node is a set of digits used.
//!
//! ```text
//!           ┌─2─ {2} ─5─┐
//!           ├─5─ {5} ─2─┴─ {2, 5}
//! start ────┤
//!           ├─3─ {3} ─4─┬─ {3, 4}
//!           └─4─ {4} ─3─┘
//! ```
//!
//! A digit is supported just when some path through it keeps to the choices. One pass forwards and
//! one back find them all, which is Pesant's `regular` constraint (2004). The passes use only "and"
//! and "or", so they serve for one board or for a bit of each of many.

use std::ops::{BitAnd, BitOr};

use pearl_derivation::grid::{Choices, Digit};

use crate::lists::Lists;

/// True or false, for each of some boards.
pub trait Truth: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    const FALSE: Self;
    const TRUE: Self;

    /// Whether it is true of any.
    fn any(self) -> bool;
}

impl Truth for bool {
    const FALSE: bool = false;
    const TRUE: bool = true;

    fn any(self) -> bool {
        self
    }
}

pub(super) struct Move {
    pub from: u32,
    pub digit: Digit,
    pub to: u32,
}

/// Its nodes are numbered from the start, 0, to the ends, which come last.
#[derive(Clone)]
pub struct Diagram {
    /// The place of a cell and a digit, for each that some path takes, in order.
    pub steps: Vec<(usize, Digit)>,
    /// For each step, the nodes that it leads from and to.
    arcs: Lists<(u32, u32)>,
    nodes: usize,
    /// For each end, digits that every path to it takes.
    pub ends: Vec<Choices>,
}

/// What the passes have found of each node. It is kept between calls only to save allocating.
pub struct NodeFlags<T> {
    reached: Vec<T>,
    accepted: Vec<T>,
}

impl<T> Default for NodeFlags<T> {
    fn default() -> NodeFlags<T> {
        NodeFlags { reached: Vec::new(), accepted: Vec::new() }
    }
}

impl Diagram {
    /// From the number of states before each cell, and the moves from them.
    pub(super) fn new(
        layers: impl Iterator<Item = (usize, Vec<Move>)>,
        ends: Vec<Choices>,
    ) -> Diagram {
        let (mut steps, mut arcs, mut first) = (Vec::new(), Lists::new(), 0);
        for (at, (states, moves)) in layers.enumerate() {
            let next = first + states as u32;
            let numbered =
                moves.iter().map(|it| (it.digit.index(), (first + it.from, next + it.to)));
            for (digit, own) in Lists::grouped(32, numbered).iter().enumerate() {
                if !own.is_empty() {
                    steps.push((at, Digit::at(digit)));
                    arcs.push(own.iter().copied());
                }
            }
            first = next;
        }
        Diagram { steps, arcs, nodes: first as usize + ends.len(), ends }
    }

    /// The number of its arcs, which is the cost of a pass.
    pub fn size(&self) -> usize {
        self.arcs.total()
    }

    /// Given whether each step is `open`, leaves whether it is supported. Gives whether each end is reached.
    #[inline(always)]
    pub fn read<'a, T: Truth>(&self, open: &mut [T], flags: &'a mut NodeFlags<T>) -> &'a [T] {
        let NodeFlags { reached, accepted } = flags;
        let inner = self.nodes - self.ends.len();
        reached.clear();
        reached.resize(self.nodes, T::FALSE);
        if let Some(start) = reached.first_mut() {
            *start = T::TRUE;
        }
        let reached = &mut reached[..];
        for (step, &open) in open.iter().enumerate() {
            if open.any() {
                for &(from, to) in &self.arcs[step] {
                    reached[to as usize] = reached[to as usize] | (reached[from as usize] & open);
                }
            }
        }
        accepted.clear();
        accepted.resize(self.nodes, T::FALSE);
        let accepted = &mut accepted[..reached.len()];
        accepted[inner..].fill(T::TRUE);
        for (step, open) in open.iter_mut().enumerate().rev() {
            if open.any() {
                let (mut supported, before) = (T::FALSE, *open);
                for &(from, to) in &self.arcs[step] {
                    let onward = accepted[to as usize];
                    supported = supported | (reached[from as usize] & onward);
                    accepted[from as usize] = accepted[from as usize] | (onward & before);
                }
                *open = before & supported;
            }
        }
        &reached[inner..]
    }

    /// `support`, or `None` if there is no accepted reading.
    pub fn narrow(&self, choices: &[Choices]) -> Option<Vec<Choices>> {
        let is_open = |&(at, digit): &(usize, Digit)| choices[at].contains(digit);
        let mut open: Vec<bool> = self.steps.iter().map(is_open).collect();
        if !self.read(&mut open, &mut NodeFlags::default()).contains(&true) {
            return None;
        }
        let mut kept = vec![Choices::NONE; choices.len()];
        for (&(at, digit), _) in self.steps.iter().zip(open).filter(|(_, open)| *open) {
            kept[at] = kept[at] | Choices::only(digit);
        }
        Some(kept)
    }
}
