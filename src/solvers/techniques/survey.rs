//! What the searches of one position share. Each part is built when it is first asked for.

use std::cell::OnceCell;

use super::Position;
use super::chains::Chains;
use super::forcing::Trials;
use super::graph::Graph;
use super::links::{Kinds, Links};
use super::trial::Strength;

/// The sets of links that the techniques use.
#[derive(Clone, Copy)]
pub(super) enum Web {
    OneDigit,
    OneDigitGrouped,
    Cells,
    Plain,
    Grouped,
    SmallSets,
    Sets,
    Everything,
}

/// Holds the graph, which everything in a [`Survey`] borrows.
pub(super) type Ground<'a> = OnceCell<Option<Graph<'a>>>;

pub(super) struct Survey<'a> {
    pub position: &'a Position,
    ground: &'a Ground<'a>,
    chains: [OnceCell<Chains<'a>>; 8],
    trials: [OnceCell<Trials<'a>>; 2],
}

impl<'a> Survey<'a> {
    pub fn new(position: &'a Position, ground: &'a Ground<'a>) -> Survey<'a> {
        Survey { position, ground, chains: Default::default(), trials: Default::default() }
    }

    fn graph(&self) -> Option<&'a Graph<'a>> {
        self.ground.get_or_init(|| Graph::new(self.position)).as_ref()
    }

    pub fn chains(&self, web: Web) -> Option<&Chains<'a>> {
        // A large group has too many subsets to try them all.
        let largest = if self.position.shape().side() <= 9 { 8 } else { 4 };
        let (places, groups, cells, across) = match web {
            Web::OneDigit => (true, false, 0, false),
            Web::OneDigitGrouped => (true, true, 0, false),
            Web::Cells => (false, false, 1, true),
            Web::Plain => (true, false, 1, true),
            Web::Grouped => (true, true, 1, true),
            Web::SmallSets => (false, false, 4, false),
            Web::Sets => (false, false, largest, false),
            Web::Everything => (true, true, largest, true),
        };
        let (graph, kinds) = (self.graph()?, Kinds { places, groups, cells, across });
        Some(self.chains[web as usize].get_or_init(|| Chains::new(Links::new(graph, kinds))))
    }

    pub fn trials(&self, strength: Strength) -> Option<&Trials<'a>> {
        let graph = self.graph()?;
        Some(self.trials[strength as usize].get_or_init(|| Trials::new(graph, strength)))
    }
}
