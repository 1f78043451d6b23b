//! One search for every chain.
//!
//! Along a chain that goes strong, weak, strong and so on, if the first node is false then the last is
//! true. So whatever conflicts with both is false. The search tabulates, for every node at once, which
//! candidates are ruled out within `k` strong links of it. Chains are read off those tables.

use std::cell::OnceCell;
use std::ops::ControlFlow::{Break, Continue};

use super::bitset::{
    BitMatrix, BitSet, has, insert, intersect, intersection, overlap, set_of, subtract, take_first,
};
use super::found::Flow;
use super::links::{Links, StrongLink};
use super::reason::{Inference, Reason};
use crate::lists::Lists;

/// Strong links, each with a weak link to the next.
pub(super) type Chain = Vec<StrongLink>;

/// Some links, and their tables by length. Each table is made from the one before when first needed.
pub(super) struct ChainSearch<'a> {
    pub links: Links<'a>,
    weak_links: OnceCell<Lists<usize>>,
    if_false: Vec<OnceCell<Box<BitMatrix>>>,
    if_true: Vec<OnceCell<Box<BitMatrix>>>,
}

impl<'a> ChainSearch<'a> {
    pub fn new(links: Links<'a>) -> ChainSearch<'a> {
        // A shortest chain meets no node twice, and a search of fixed length looks four links ahead.
        let unmade = || vec![OnceCell::new(); links.nodes.len() + 5];
        ChainSearch { weak_links: OnceCell::new(), if_false: unmade(), if_true: unmade(), links }
    }

    /// Charges for work on so many sets of candidates.
    fn charge(&self, sets: usize) {
        self.links.graph.meter.charge(sets * (4 + self.links.graph.words() / 2));
    }

    fn weak_links(&self) -> &Lists<usize> {
        self.weak_links.get_or_init(|| self.links.weak_links())
    }

    /// For each node, the candidates that are ruled out within `length` strong links if it is false.
    fn if_false(&self, length: usize) -> &BitMatrix {
        self.if_false[length].get_or_init(|| {
            let mut table = BitMatrix::new(self.links.nodes.len(), self.links.graph.len());
            if length > 0 {
                self.charge(3 * self.links.set_nodes.total());
                for nodes in self.links.set_nodes.iter() {
                    table.add_to_each_the_others(nodes, self.if_true(length - 1));
                }
            }
            Box::new(table)
        })
    }

    /// For each node, the candidates that are ruled out within `length` strong links if it is true.
    fn if_true(&self, length: usize) -> &BitMatrix {
        if length == 0 {
            return &self.links.conflicts;
        }
        self.if_true[length].get_or_init(|| {
            let (mut table, further) = (self.links.conflicts.clone(), self.if_false(length));
            self.charge(self.weak_links().total());
            for (node, linked) in self.weak_links().iter().enumerate() {
                table.add_rows(node, linked, further);
            }
            Box::new(table)
        })
    }

    /// Whether chains of this length reach anything that shorter ones do not.
    pub(crate) fn reaches_further(&self, length: usize) -> bool {
        self.if_false(length) != self.if_false(length - 1)
    }

    /// Whether a chain from this node, of at most this length, removes anything.
    fn removes_any(&self, start: usize, length: usize) -> bool {
        overlap(&self.links.conflicts[start], &self.if_false(length)[start])
    }

    /// Visits each way to add `more` links to `chain`, with no strong set twice running, so that the
    /// last node conflicts with one of the `targets`.
    fn extend(
        &self,
        chain: &mut Chain,
        more: usize,
        targets: &BitSet,
        visit: &mut dyn FnMut(&Chain) -> Flow,
    ) -> Flow {
        if more == 0 {
            return visit(chain);
        }
        let last = chain[chain.len() - 1];
        let (if_false, if_true) = (self.if_false(more), self.if_true(more - 1));
        self.charge(4 + 2 * self.weak_links()[last.to].len());
        self.links.graph.meter.flow()?;
        for &from in &self.weak_links()[last.to] {
            if !overlap(&if_false[from], targets) {
                continue;
            }
            for link in self.links.strong_links(from) {
                if link.set != last.set && overlap(&if_true[link.to], targets) {
                    chain.push(link);
                    self.extend(chain, more - 1, targets, visit)?;
                    chain.pop();
                }
            }
        }
        Continue(())
    }

    /// The first chain of this length from a node to one that conflicts with `target`.
    fn first_chain(&self, start: usize, length: usize, target: usize) -> Option<Chain> {
        let targets = set_of(self.links.graph.len(), &[target]);
        for link in self.links.strong_links(start) {
            if has(&self.if_true(length - 1)[link.to], target) {
                let mut chain = vec![link];
                let _ = self.extend(&mut chain, length - 1, &targets, &mut |_| Break(()));
                if chain.len() == length {
                    return Some(chain);
                }
            }
        }
        None
    }

    /// Chains of this length that between them remove, from each node, all that such a chain can and one
    /// of length `shorter` cannot.
    pub(crate) fn covering(&self, length: usize, shorter: usize) -> Vec<Chain> {
        let (links, mut chains) = (&self.links, vec![]);
        for start in (0..links.nodes.len()).filter(|&node| self.removes_any(node, length)) {
            let mut targets = links.conflicts[start].to_vec();
            intersect(&mut targets, &self.if_false(length)[start]);
            subtract(&mut targets, &self.if_false(shorter)[start]);
            while let Some(target) = take_first(&mut targets) {
                if let Some(chain) = self.first_chain(start, length, target) {
                    subtract(&mut targets, &links.conflicts[chain[length - 1].to]);
                    chains.push(chain);
                }
            }
        }
        chains
    }

    /// Every chain of this length whose first link `may_start`, that starts and ends on one digit, and
    /// that removes something. Of an open chain and its reverse, only one is given.
    pub fn all(&self, length: usize, may_start: fn(&Links, &StrongLink) -> bool) -> Vec<Chain> {
        let (links, mut chains) = (&self.links, vec![]);
        let mut keep = |chain: &Chain| {
            let (first, last) = (chain[0], chain[length - 1]);
            let is_new = first.from < last.to || !may_start(links, &last) || links.is_closed(chain);
            let ends_match = links.digit(first.from) == links.digit(last.to);
            if ends_match && is_new && !links.eliminations(chain).is_empty() {
                chains.push(chain.clone());
            }
            Continue(())
        };
        let mut chain = Vec::with_capacity(length);
        let has_almost_locked_sets = links.set_nodes.iter().any(|nodes| nodes.len() > 2);
        for (set, nodes) in links.set_nodes.iter().enumerate() {
            if !may_start(links, &StrongLink { from: nodes[0], to: nodes[1], set }) {
                continue;
            }
            // What a loop locks in a set is what one link more removes, from a digit of it to the same.
            let may_lock = || nodes.iter().any(|&node| self.removes_any(node, length + 1));
            let seeks_loops = has_almost_locked_sets && (nodes.len() == 2 || may_lock());
            for &from in nodes.iter().filter(|&&node| seeks_loops || self.removes_any(node, length))
            {
                let mut targets = links.conflicts[from].to_vec();
                // A chain that comes back to conflict with its start is a loop.
                if seeks_loops {
                    insert(&mut targets, links.nodes[from][0]);
                }
                for &to in nodes.iter().filter(|&&to| to != from) {
                    chain.clear();
                    chain.push(StrongLink { from, to, set });
                    let _ = self.extend(&mut chain, length - 1, &targets, &mut keep);
                }
            }
        }
        chains
    }
}

impl Links<'_> {
    /// Whether the two ends of a chain conflict, so that it is a loop.
    pub(crate) fn is_closed(&self, chain: &Chain) -> bool {
        let (first, last) = (chain[0].from, chain[chain.len() - 1].to);
        self.nodes[first].iter().all(|&candidate| has(&self.conflicts[last], candidate))
    }

    /// The candidates that a chain removes, some perhaps twice.
    pub(crate) fn eliminations(&self, chain: &Chain) -> Vec<usize> {
        self.graph.meter.charge(50 + 2 * self.graph.words());
        let mut removed = vec![];
        let mut one_is_true = |a: usize, b: usize| {
            removed.extend(intersection(&self.conflicts[a], &self.conflicts[b]));
        };
        one_is_true(chain[0].from, chain[chain.len() - 1].to);
        // In a loop every weak link is strong too, and each almost locked set keeps its other digits.
        if self.is_closed(chain) {
            for two in chain.windows(2) {
                one_is_true(two[0].to, two[1].from);
            }
            for link in chain {
                for &node in &self.set_nodes[link.set] {
                    if node != link.from && node != link.to {
                        one_is_true(node, node);
                    }
                }
            }
        }
        removed
    }

    /// With `may_place`, a chain from a candidate to itself fills its cell, where it would otherwise
    /// remove what conflicts with that candidate.
    pub fn inference(&self, chain: &Chain, may_place: bool) -> Inference {
        let (first, last) = (chain[0].from, chain[chain.len() - 1].to);
        let links = chain.iter().map(|link| self.spelt_out(link)).collect();
        let reason = Reason::Chain { links, closed: self.is_closed(chain) };
        match self.nodes[first] {
            [only] if may_place && first == last => {
                Inference::placing(self.graph.candidates[only], reason)
            }
            _ => Inference::removing(self.graph.candidates_at(&self.eliminations(chain)), reason),
        }
    }
}
