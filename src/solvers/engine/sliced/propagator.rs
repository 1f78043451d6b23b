//! A clue's diagram, tied to the slots of a network, so that a sweep can prune by it.

use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit};

use super::network::{FALSE, Locks, Network, Slot, SlotLock};
use crate::bits::bits;
use crate::rules::PreparedFact;
use crate::rules::prunes::{Diagram, Linear, MoveLimits};

/// For a diagram that has to be made, or is sure to be used. One pass over it serves 512 boards, so
/// it repays a far larger size than the plain search allows.
pub(super) const LARGE_DIAGRAM: usize = 30_000;

pub(super) struct SlicedPropagator {
    pub diagram: Arc<Diagram>,
    /// The slot of each step of the diagram.
    pub step_slots: Vec<Slot>,
    /// The slots of its cells that no step takes, and which are therefore false.
    pub unsupported: Vec<Slot>,
    /// The needs of its open cells, which share the blame when it fails.
    pub needs: Vec<usize>,
    pub pointing: Vec<Pointing>,
}

/// Pointing, for one digit of a cage: if the cage must hold a 7, and every place left for it is a
/// peer of some cell outside, then that cell is no 7.
pub(super) struct Pointing {
    /// The ends of the diagram that do without the digit. If none is reached, the cage must hold it.
    pub ends_without: Vec<usize>,
    /// The locks that then apply.
    pub locks: Locks,
}

/// Cells outside a clue that are peers of the same two or more of its cells.
struct CommonPeers {
    /// A bit for each cell of the clue that is not their peer.
    unseen: u32,
    cells: Vec<Cell>,
}

impl SlicedPropagator {
    pub(crate) fn for_fact(network: &Network, fact: &PreparedFact) -> SlicedPropagator {
        if let Some(diagram) = fact.diagram() {
            return SlicedPropagator::new(network, &fact.machine.cells, diagram.clone());
        }
        let equation = fact.linear.as_ref().expect("only an equation can lack a diagram");
        let limits = MoveLimits { remembering: LARGE_DIAGRAM, forgetting: usize::MAX };
        SlicedPropagator::for_equation(network, equation, limits).expect("there is no limit")
    }

    /// `None` if its diagram would pass the limits.
    pub(crate) fn for_equation(
        network: &Network,
        equation: &Linear,
        limits: MoveLimits,
    ) -> Option<SlicedPropagator> {
        let choices = |cell| network.choices(cell);
        let runs = equation.runs(&|a, b| network.rules.peers().differ(a, b));
        let machine = equation.machine(&runs, &choices);
        let diagram = machine.diagram(&choices, limits)?;
        Some(SlicedPropagator::new(network, &machine.cells, Arc::new(diagram)))
    }

    /// For a diagram that reads these cells in turn.
    pub fn new(network: &Network, cells: &[Cell], diagram: Arc<Diagram>) -> SlicedPropagator {
        let (mut step_slots, mut taken) = (Vec::new(), vec![Choices::NONE; cells.len()]);
        for &(place, digit) in &diagram.steps {
            step_slots.push(network.slot(cells[place], digit));
            taken[place] = taken[place] | Choices::only(digit);
        }
        let (mut unsupported, mut needs) = (Vec::new(), Vec::new());
        for (&cell, &taken) in cells.iter().zip(&taken) {
            for digit in network.choices(cell) - taken {
                unsupported.push(network.slot(cell, digit));
            }
            if let Some(need) = network.need_of[network.rules.shape().index(cell)] {
                needs.push(need);
            }
        }
        let pointing = pointing(network, cells, &diagram.ends);
        SlicedPropagator { diagram, step_slots, unsupported, needs, pointing }
    }
}

/// One for each digit that some end is known to use. A full group has its own locks already.
fn pointing(network: &Network, cells: &[Cell], ends: &[Choices]) -> Vec<Pointing> {
    let used = ends.iter().fold(Choices::NONE, |all, &end| all | end);
    if used.is_empty() || cells.len() >= network.rules.shape().side() {
        return Vec::new();
    }
    let (common_peers, mut pointing) = (common_peers(network, cells), Vec::new());
    for digit in used {
        let mut locks = Vec::new();
        for peers in &common_peers {
            let guards = slots(network, &mut bits(peers.unseen).map(|place| cells[place]), digit);
            let eliminations = slots(network, &mut peers.cells.iter().copied(), digit);
            locks.push(SlotLock { guards, eliminations });
        }
        let ends_without = (0..ends.len()).filter(|&end| !ends[end].contains(digit)).collect();
        pointing.push(Pointing { ends_without, locks: Locks::new(locks) });
    }
    pointing
}

/// The slots of a digit in those of some cells that may hold it.
fn slots(network: &Network, cells: &mut dyn Iterator<Item = Cell>, digit: Digit) -> Vec<Slot> {
    cells.map(|cell| network.slot(cell, digit)).filter(|&slot| slot != FALSE).collect()
}

/// In the order of their `unseen`.
fn common_peers(network: &Network, cells: &[Cell]) -> Vec<CommonPeers> {
    let mut found: Vec<CommonPeers> = Vec::new();
    for outside in network.rules.shape().cells() {
        let mut unseen = 0u32;
        for (place, &cell) in cells.iter().enumerate() {
            unseen |= u32::from(!network.rules.peers().differ(cell, outside)) << place;
        }
        if cells.contains(&outside) || cells.len() - (unseen.count_ones() as usize) < 2 {
            continue;
        }
        match found.binary_search_by_key(&unseen, |peers| peers.unseen) {
            Ok(index) => found[index].cells.push(outside),
            Err(index) => found.insert(index, CommonPeers { unseen, cells: vec![outside] }),
        }
    }
    found
}
