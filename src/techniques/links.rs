//! The graph that chains run through.
//!
//! Two candidates have a *strong* link if one of them is true: they are all that a need has left. They
//! have a *weak* link if one of them is false: they conflict. Along a chain that goes strong, weak,
//! strong and so on, if the first is false then the last is true. So one of its ends is true, and
//! whatever conflicts with both is false.

use itertools::Itertools;

use super::deduction::Finding;
use super::{Deduction, Position, Technique};
use crate::engine::{Candidate, Need};
use crate::grid::{Shape, bits};

/// A strong link, taken one way: if `from` is false, `to` is true. Both are numbers of nodes.
#[derive(Clone, Copy)]
pub(super) struct Strong {
    pub from: usize,
    pub to: usize,
    pub need: Need,
}

pub(super) struct Links<'a> {
    pub position: &'a Position,
    /// The candidates of the open cells.
    pub nodes: Vec<Candidate>,
    /// For each node, the strong links from it.
    pub strong: Vec<Vec<Strong>>,
    /// For each node, `words` words with a bit for each node that it conflicts with.
    weak: Vec<u64>,
    pub words: usize,
}

impl<'a> Links<'a> {
    /// The weak links take the square of the number of candidates, so with too many the graph is empty.
    pub fn new(position: &'a Position) -> Links<'a> {
        let nodes = Some(position.unplaced().collect_vec())
            .filter(|nodes| nodes.len() <= 4096)
            .unwrap_or_default();
        let mut numbers = vec![None; position.shape().area() * Shape::MAX_SIDE];
        nodes.iter().zip(0u16..).for_each(|(node, number)| numbers[node.index()] = Some(number));
        let number = |candidate: Candidate| numbers[candidate.index()].map(usize::from);
        let words = nodes.len().div_ceil(64);
        let mut weak = vec![0; words * nodes.len()];
        for (node, &candidate) in nodes.iter().enumerate() {
            let rivals = position.board.rivals(position.plan(), candidate).filter_map(number);
            rivals.for_each(|rival| weak[node * words + rival / 64] |= 1 << (rival % 64));
        }
        let mut strong = vec![Vec::new(); nodes.len()];
        for (need_number, need) in position.needs_with(|options| options == 2) {
            if let Some((a, b)) = position.options(need_number).filter_map(number).collect_tuple() {
                strong[a].push(Strong { from: a, to: b, need });
                strong[b].push(Strong { from: b, to: a, need });
            }
        }
        Links { position, nodes, strong, weak, words }
    }

    pub fn weak(&self, node: usize) -> &[u64] {
        &self.weak[node * self.words..][..self.words]
    }

    /// The nodes that conflict with every one of these.
    pub fn against<const N: usize>(&self, nodes: [usize; N]) -> impl Iterator<Item = usize> {
        let shared = move |word: usize| {
            nodes.iter().fold(u64::MAX, |all, &node| all & self.weak(node)[word])
        };
        (0..self.words).flat_map(move |word| bits(shared(word)).map(move |bit| 64 * word + bit))
    }

    /// The step that a chain of strong links makes, where each is weakly linked to the next.
    pub fn deduction(&self, technique: Technique, chain: &[Strong]) -> Deduction {
        let (position, ends) = (self.position, [chain[0].from, chain[chain.len() - 1].to]);
        let (is, is_not) = (
            |node: usize| position.is(self.nodes[node]),
            |node: usize| position.are_not(&[self.nodes[node]]),
        );
        let link = |link: &Strong| match link.need {
            Need::Cell(_) => is(link.to),
            Need::Place(..) => format!("{} ({})", is(link.to), position.owner(link.need)),
        };
        let follows = chain[1..]
            .iter()
            .map(|next| format!(", {}, {}", is_not(next.from), link(next)))
            .join("");
        let story = format!("if {} then {}{follows}", is_not(ends[0]), link(&chain[0]));
        let pattern = chain
            .iter()
            .flat_map(|link| [link.from, link.to])
            .map(|node| self.nodes[node])
            .collect();
        let finding = if ends[0] == ends[1] {
            let reason = format!("{story}, which contradicts itself");
            Finding { pattern, ..Finding::placing(self.nodes[ends[0]], reason) }
        } else {
            let [first, last] = ends.map(is);
            let reason = format!("{story}; so {first} or {last}, and either rules this out");
            let removed = self.against(ends).map(|node| self.nodes[node]).collect();
            Finding::removing(removed, pattern, reason)
        };
        position.deduction(technique, finding)
    }
}
