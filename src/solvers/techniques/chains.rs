//! One search for every chain.
//!
//! Along a chain that goes strong, weak, strong and so on, if the first node is false then the last is
//! true. So whatever conflicts with both is false. The search tabulates, for every node at once, which
//! candidates fall within `k` strong links of it. Chains are read off those tables.

use std::cell::OnceCell;
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::links::{Links, Strong};
use super::sets::{Set, Table, common, has, insert, intersect, meet, set_of, subtract, take_first};
use super::{Inference, Reason};
use crate::packed::Lists;

pub(super) type Chain = Vec<Strong>;

/// Some links, and their tables. Each table is made from the one before when it is first needed.
pub(super) struct Chains<'a> {
    pub links: Links<'a>,
    weak: OnceCell<Lists<usize>>,
    if_false: Vec<OnceCell<Box<Table>>>,
    if_true: Vec<OnceCell<Box<Table>>>,
}

impl<'a> Chains<'a> {
    pub fn new(links: Links<'a>) -> Chains<'a> {
        // A shortest chain meets no node twice, and the named ones have three links at most.
        let unmade = || vec![OnceCell::new(); links.nodes.len() + 5];
        Chains { weak: OnceCell::new(), if_false: unmade(), if_true: unmade(), links }
    }

    /// For each node, what falls within `length` strong links of its being false.
    fn if_false(&self, length: usize) -> &Table {
        self.if_false[length].get_or_init(|| {
            let mut table = Table::new(self.links.nodes.len(), self.links.graph.len());
            for ends in self.links.ends.iter().filter(|_| length > 0) {
                table.give_each_the_others(ends, self.if_true(length - 1));
            }
            Box::new(table)
        })
    }

    /// The same, of its being true.
    fn if_true(&self, length: usize) -> &Table {
        let links = &self.links;
        if length == 0 {
            return &links.rivals;
        }
        self.if_true[length].get_or_init(|| {
            let weak = self.weak.get_or_init(|| links.all_weak());
            let (mut table, further) = (links.rivals.clone(), self.if_false(length));
            weak.iter().enumerate().for_each(|(node, others)| table.gather(node, others, further));
            Box::new(table)
        })
    }

    /// Whether a chain from this node, of at most this length, removes anything.
    fn is_fruitful(&self, start: usize, length: usize) -> bool {
        meet(&self.links.rivals[start], &self.if_false(length)[start])
    }

    /// Visits each way to add `left` more links to `chain`, with no bond twice running, so that the
    /// last node conflicts with something `wanted`.
    fn extend(
        &self,
        chain: &mut Chain,
        left: usize,
        wanted: &Set,
        visit: &mut dyn FnMut(&Chain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if left == 0 {
            return visit(chain);
        }
        let (last, if_false, if_true) =
            (chain[chain.len() - 1], self.if_false(left), self.if_true(left - 1));
        for from in self.links.weak(last.to).filter(|&it| meet(&if_false[it], wanted)) {
            for link in self.links.strong(from) {
                if link.bond != last.bond && meet(&if_true[link.to], wanted) {
                    chain.push(link);
                    self.extend(chain, left - 1, wanted, visit)?;
                    chain.pop();
                }
            }
        }
        Continue(())
    }

    /// Chains of this length that between them remove, from each node, all that such a chain can and one
    /// of length `known` cannot.
    pub fn covering(&self, length: usize, known: usize) -> Vec<Chain> {
        let (links, mut found) = (&self.links, vec![]);
        for start in (0..links.nodes.len()).filter(|&it| self.is_fruitful(it, length)) {
            let mut wanted = links.rivals[start].to_vec();
            intersect(&mut wanted, &self.if_false(length)[start]);
            subtract(&mut wanted, &self.if_false(known)[start]);
            while let Some(victim) = take_first(&mut wanted) {
                let only = set_of(links.graph.len(), [victim]);
                let leads = |it: &Strong| has(&self.if_true(length - 1)[it.to], victim);
                let _ = links.strong(start).filter(leads).try_for_each(|first| {
                    self.extend(&mut vec![first], length - 1, &only, &mut |chain| {
                        subtract(&mut wanted, &links.rivals[chain[length - 1].to]);
                        found.push(chain.clone());
                        Break(())
                    })
                });
            }
        }
        found
    }

    /// The shortest chains, for each length from two links up. One link alone is locked candidates.
    pub fn shortest(&self) -> impl Iterator<Item = Vec<Chain>> {
        let lengths = (2..).take_while(|&it| self.if_false(it) != self.if_false(it - 1));
        lengths.map(|length| self.covering(length, length - 1))
    }

    /// Every chain of this length whose first link `opens`, that starts and ends on one digit, and that
    /// removes something. Of an open chain and its reverse, only one.
    pub fn all(&self, length: usize, opens: fn(&Links, &Strong) -> bool) -> Vec<Chain> {
        let (links, mut found) = (&self.links, vec![]);
        let mut keep = |chain: &Chain| {
            let (first, last) = (chain[0], chain[length - 1]);
            let is_new = first.from < last.to || !opens(links, &last) || links.is_closed(chain);
            let is_alike = links.digit(first.from) == links.digit(last.to);
            if is_alike && is_new && links.victims(chain).next().is_some() {
                found.push(chain.clone());
            }
            Continue(())
        };
        let mut chain = Vec::with_capacity(length);
        let has_sets = links.ends.iter().any(|ends| ends.len() > 2);
        for (bond, ends) in links.ends.iter().enumerate() {
            if !opens(links, &Strong { from: ends[0], to: ends[1], bond }) {
                continue;
            }
            // What a loop locks in a set is what one link more removes, from a digit of it to the same.
            let may_lock = || ends.iter().any(|&it| self.is_fruitful(it, length + 1));
            let seeks_loops = has_sets && (ends.len() == 2 || may_lock());
            for &from in ends.iter().filter(|&&it| seeks_loops || self.is_fruitful(it, length)) {
                let mut wanted = links.rivals[from].to_vec();
                // A chain that comes back to conflict with its start is a loop.
                if seeks_loops {
                    insert(&mut wanted, links.nodes[from][0]);
                }
                for &to in ends.iter().filter(|&&to| to != from) {
                    chain.clear();
                    chain.push(Strong { from, to, bond });
                    let _ = self.extend(&mut chain, length - 1, &wanted, &mut keep);
                }
            }
        }
        found
    }
}

impl Links<'_> {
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

    /// How far a chain takes the puzzle on: whether it leaves a single, and how much it removes.
    pub fn progress(&self, chain: &Chain) -> (bool, usize) {
        let graph = self.graph;
        let frees = |it: usize| graph.homes[it].iter().any(|&need| graph.options[need].len() == 2);
        self.victims(chain).fold((false, 0), |(any, count), it| (any || frees(it), count + 1))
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
