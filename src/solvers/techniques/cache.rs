//! What the searches of one position share. Each part is built when it is first asked for.

use std::cell::OnceCell;

use super::chains::ChainSearch;
use super::forcing::Trials;
use super::graph::Graph;
use super::links::{LinkKinds, Links};
use super::meter::Meter;
use super::position::Position;
use super::trial::Strength;

/// The families of chains, by the links that they may use.
#[derive(Clone, Copy)]
pub(super) enum ChainFamily {
    /// The two places of a digit: X-chains.
    OneDigit,
    OneDigitGrouped,
    /// Cells with two candidates: XY-chains.
    Cells,
    /// Links of both those kinds: alternating inference chains.
    Alternating,
    AlternatingGrouped,
    /// Almost locked sets of up to four cells, as in a wing.
    SmallSets,
    /// Almost locked sets.
    Sets,
    Everything,
}

/// Holds the graph, if the position is small enough to have one. A [`SearchCache`] cannot, since its
/// other parts borrow from the graph.
pub(super) type LazyGraph<'a> = OnceCell<Option<Graph<'a>>>;

pub(super) struct SearchCache<'a> {
    pub position: &'a Position,
    pub meter: Meter,
    graph: &'a LazyGraph<'a>,
    /// One for each [`ChainFamily`].
    chains: [OnceCell<ChainSearch<'a>>; 8],
    /// One for each [`Strength`].
    trials: [OnceCell<Trials<'a>>; 2],
}

impl<'a> SearchCache<'a> {
    pub fn new(position: &'a Position, graph: &'a LazyGraph<'a>) -> SearchCache<'a> {
        let meter = Meter::new(position.work);
        SearchCache {
            position,
            meter,
            graph,
            chains: Default::default(),
            trials: Default::default(),
        }
    }

    pub fn graph(&self) -> Option<&'a Graph<'a>> {
        self.graph.get_or_init(|| Graph::new(self.position, self.meter.clone())).as_ref()
    }

    pub(crate) fn chains(&self, family: ChainFamily) -> Option<&ChainSearch<'a>> {
        // Above 9x9 a group has too many subsets to try them all, so a set has at most four cells.
        let largest = if self.position.shape().side() <= 9 { 8 } else { 4 };
        let (two_places, grouped, set_cells, across_digits) = match family {
            ChainFamily::OneDigit => (true, false, 0, false),
            ChainFamily::OneDigitGrouped => (true, true, 0, false),
            ChainFamily::Cells => (false, false, 1, true),
            ChainFamily::Alternating => (true, false, 1, true),
            ChainFamily::AlternatingGrouped => (true, true, 1, true),
            ChainFamily::SmallSets => (false, false, 4, false),
            ChainFamily::Sets => (false, false, largest, false),
            ChainFamily::Everything => (true, true, largest, true),
        };
        let (graph, kinds) =
            (self.graph()?, LinkKinds { two_places, grouped, set_cells, across_digits });
        Some(
            self.chains[family as usize].get_or_init(|| ChainSearch::new(Links::new(graph, kinds))),
        )
    }

    pub fn trials(&self, strength: Strength) -> Option<&Trials<'a>> {
        let graph = self.graph()?;
        Some(self.trials[strength as usize].get_or_init(|| Trials::new(graph, strength)))
    }
}
