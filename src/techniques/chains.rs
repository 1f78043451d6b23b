//! One search for every chain.
//!
//! Along a chain that goes strong, weak, strong and so on, if the first node is false then the last is
//! true. So whatever conflicts with both is false. The search first tabulates, for every node at once,
//! which candidates fall within `k` strong links of its being false. Chains are read off those tables.

use std::iter::from_fn;
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::links::{Links, Strong};
use super::sets::{
    Set, Table, common, has, insert, intersect, meet, members, set_of, subtract, unite,
};
use super::{Inference, Reason};

pub(super) type Chain = Vec<Strong>;

/// Table `k` has, for each node, what falls within `k` strong links of its being false.
struct Reach<'a> {
    links: &'a Links<'a>,
    tables: Vec<Table>,
}

impl<'a> Reach<'a> {
    fn new(links: &'a Links<'a>, length: usize) -> Reach<'a> {
        let nothing = Table::new(links.nodes.len(), links.graph.len());
        let mut reach = Reach { links, tables: vec![nothing] };
        (0..length).for_each(|_| reach.grow());
        reach
    }

    fn length(&self) -> usize {
        self.tables.len() - 1
    }

    fn grow(&mut self) {
        let (links, if_false) = (self.links, &self.tables[self.length()]);
        let mut if_true = links.rivals.clone();
        for (node, weak) in links.weak.iter().enumerate().filter(|_| self.length() > 0) {
            weak.iter().for_each(|&other| unite(&mut if_true[node], &if_false[other]));
        }
        let mut further = if_false.clone();
        for ends in links.ends.iter() {
            for &from in ends {
                let others = ends.iter().filter(|&&to| to != from);
                others.for_each(|&to| unite(&mut further[from], &if_true[to]));
            }
        }
        self.tables.push(further);
    }

    /// Visits each way to go on from `chain` at the node `from`, to the full length, and with no bond
    /// twice running, so that the last node conflicts with something `wanted`.
    fn extend(
        &self,
        chain: &mut Chain,
        from: usize,
        wanted: &Set,
        visit: &mut dyn FnMut(&Chain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (links, left) = (self.links, self.length() - chain.len() - 1);
        for link in links.strong(from) {
            if chain.last().is_some_and(|last| last.bond == link.bond) {
                continue;
            }
            chain.push(link);
            if left == 0 && meet(&links.rivals[link.to], wanted) {
                visit(chain)?;
            }
            let onward = links.weak[link.to].iter().filter(|_| left > 0);
            for &next in onward.filter(|&&next| meet(&self.tables[left][next], wanted)) {
                self.extend(chain, next, wanted, visit)?;
            }
            chain.pop();
        }
        Continue(())
    }

    /// Chains from `start` that between them remove all that one can, but for what is `known`.
    fn covering(&self, start: usize, known: &Set) -> Vec<Chain> {
        let (links, table) = (self.links, &self.tables[self.length()]);
        if !meet(&links.rivals[start], &table[start]) {
            return vec![];
        }
        let (mut wanted, mut found) = (links.rivals[start].to_vec(), vec![]);
        intersect(&mut wanted, &table[start]);
        subtract(&mut wanted, known);
        for victim in members(&wanted.clone()) {
            if has(&wanted, victim) {
                let only = set_of(links.graph.len(), [victim]);
                let _ = self.extend(&mut vec![], start, &only, &mut |chain| {
                    subtract(&mut wanted, &links.rivals[chain[chain.len() - 1].to]);
                    found.push(chain.clone());
                    Break(())
                });
            }
        }
        found
    }
}

impl<'a> Links<'a> {
    /// For each length from two links up, the shortest chains from each node to all that it can remove.
    /// One strong link alone is locked candidates.
    pub fn shortest(&'a self) -> impl Iterator<Item = Vec<Chain>> + 'a {
        let mut reach = Reach::new(self, 1);
        from_fn(move || {
            reach.grow();
            let [.., before, now] = &reach.tables[..] else { return None };
            let from = |start| reach.covering(start, &before[start]);
            (!now.same(before)).then(|| (0..self.nodes.len()).flat_map(from).collect())
        })
    }

    /// Chains of just this length from each node to all that such a chain can remove.
    pub fn some_of_length(&'a self, length: usize) -> Vec<Chain> {
        let reach = Reach::new(self, length);
        (0..self.nodes.len()).flat_map(|it| reach.covering(it, &reach.tables[0][it])).collect()
    }

    /// Every chain of this length that starts and ends on one digit, `fits`, and removes something. Of
    /// a chain and its reverse, only one.
    pub fn all_of_length(&'a self, length: usize, fits: &dyn Fn(&Chain) -> bool) -> Vec<Chain> {
        let (reach, mut found) = (Reach::new(self, length), vec![]);
        for start in 0..self.nodes.len() {
            // A chain that comes back to conflict with its start is a loop.
            let mut wanted = self.rivals[start].to_vec();
            insert(&mut wanted, self.nodes[start][0]);
            if meet(&wanted, &reach.tables[length][start]) {
                let _ = reach.extend(&mut vec![], start, &wanted, &mut |chain| {
                    let end = chain[length - 1].to;
                    let is_new = start < end && self.digit(start) == self.digit(end);
                    if is_new && fits(chain) && self.victims(chain).next().is_some() {
                        found.push(chain.clone());
                    }
                    Continue(())
                });
            }
        }
        found
    }

    pub fn is_closed(&self, chain: &Chain) -> bool {
        let (first, last) = (chain[0].from, chain[chain.len() - 1].to);
        self.nodes[first].iter().all(|&it| has(&self.rivals[last], it))
    }

    /// In a loop every weak link is strong too, and each almost locked set is locked on its other digits.
    fn victims(&self, chain: &Chain) -> impl Iterator<Item = usize> {
        let closed = self.is_closed(chain);
        let joints = chain.iter().rev().take(1).chain(chain).tuple_windows();
        let joints = joints.take(if closed { chain.len() } else { 1 }).map(|(a, b)| (a.to, b.from));
        let locked = chain.iter().filter(move |_| closed).flat_map(|link| {
            let others =
                self.ends[link.bond].iter().filter(|&&it| it != link.from && it != link.to);
            others.map(|&node| (node, node))
        });
        joints.chain(locked).flat_map(|(a, b)| common(&self.rivals[a], &self.rivals[b]))
    }

    /// With `placing`, a chain from a candidate to itself fills its cell. Else it removes its rivals.
    pub fn inference(&self, chain: &Chain, placing: bool) -> Inference {
        let (first, last) = (chain[0].from, chain[chain.len() - 1].to);
        let links = chain.iter().map(|link| self.named(link)).collect();
        let reason = Reason::Chain { links, closed: self.is_closed(chain) };
        match self.nodes[first] {
            [only] if placing && first == last => {
                Inference::placing(self.graph.candidates[only], reason)
            }
            _ => Inference::removing(self.graph.named(self.victims(chain)), reason),
        }
    }
}
