//! The links that chains run through.
//!
//! A *node* is some candidates, and is true if one of them is. Two nodes have a *strong* link if one of
//! them is true, and a *weak* link if one of them is false: all their candidates conflict. A *strong
//! set* is some nodes of which at most one is false, so any two of them have a strong link.
//!
//! | A strong set comes from | Its nodes |
//! |---|---|
//! | a need with two options | one candidate each |
//! | a need whose options lie in two other groups | the places in each group |
//! | an almost locked set: `n` cells of a group with `n + 1` digits, which can spare only one | the places of each digit |

use pearl_derivation::grid::{Cell, Choices, Digit};

use super::bitset::{BitMatrix, has, intersect, members};
use super::graph::Graph;
use super::lists::{sort_by_key, transposed};
use super::reason::{Link, Owner};
use super::subsets::{LineSet, line_sets};
use crate::bits::bits;
use crate::lists::Lists;
use crate::rules::Group;

/// Which links a chain may use.
#[derive(Clone, Copy)]
pub(super) struct LinkKinds {
    /// The two places of a digit in a group.
    pub two_places: bool,
    /// Nodes of several places of a digit.
    pub grouped: bool,
    /// Almost locked sets of up to so many cells. One of a single cell is its two candidates.
    pub set_cells: usize,
    /// Whether a weak link may join two digits.
    pub across_digits: bool,
}

/// A strong link, taken one way: if the node `from` is false, `to` is true.
#[derive(Clone, Copy)]
pub(super) struct StrongLink {
    pub from: usize,
    pub to: usize,
    /// The strong set that both are in.
    pub set: usize,
}

pub(super) struct Links<'a> {
    pub graph: &'a Graph<'a>,
    /// For each node, its candidates.
    pub nodes: Lists<usize>,
    /// For each node, the candidates that conflict with all of it.
    pub conflicts: BitMatrix,
    /// For each strong set, the needs that make it.
    pub set_needs: Lists<usize>,
    /// For each strong set, its nodes.
    pub set_nodes: Lists<usize>,
    /// For each node, the strong sets that it is in, the smallest first.
    sets_of: Lists<usize>,
    /// For each candidate, the nodes that start with it.
    nodes_from: Lists<usize>,
    across_digits: bool,
}

impl<'a> Links<'a> {
    pub fn new(graph: &'a Graph<'a>, kinds: LinkKinds) -> Links<'a> {
        let StrongSets { nodes, set_needs, set_nodes, .. } = StrongSets::new(graph, kinds);
        let mut conflicts = BitMatrix::new(nodes.len(), graph.len());
        for (node, candidates) in nodes.iter().enumerate() {
            conflicts[node].copy_from_slice(&graph.conflicts[candidates[0]]);
            for &candidate in &candidates[1..] {
                intersect(&mut conflicts[node], &graph.conflicts[candidate]);
            }
        }
        graph.meter.charge(nodes.len() * (200 + graph.words()) + 50 * set_nodes.total());
        let nodes_from = Lists::grouped(graph.len(), nodes.iter().map(|node| node[0]).zip(0..));
        let (sets_of, across_digits) = (transposed(&set_nodes, nodes.len()), kinds.across_digits);
        Links { graph, nodes, conflicts, set_needs, set_nodes, sets_of, nodes_from, across_digits }
    }

    /// For each node, the nodes that it has a weak link with.
    pub(crate) fn weak_links(&self) -> Lists<usize> {
        let mut all = Lists::with_capacity(self.nodes.len(), 8 * self.nodes.len());
        let mut linked = vec![];
        for node in 0..self.nodes.len() {
            let (conflicts, digit) = (&self.conflicts[node], self.digit(node));
            for first in members(conflicts) {
                if self.across_digits || self.graph.candidates[first].1 == digit {
                    for &other in &self.nodes_from[first] {
                        if self.nodes[other][1..].iter().all(|&rest| has(conflicts, rest)) {
                            linked.push(other);
                        }
                    }
                }
            }
            all.push(linked.drain(..));
        }
        self.graph.meter.charge(200 * all.len() + 20 * all.total());
        all
    }

    pub(crate) fn strong_links(&self, from: usize) -> impl Iterator<Item = StrongLink> {
        self.sets_of[from].iter().flat_map(move |&set| {
            let others = self.set_nodes[set].iter().filter(move |&&to| to != from);
            others.map(move |&to| StrongLink { from, to, set })
        })
    }

    pub fn digit(&self, node: usize) -> Digit {
        self.graph.candidates[self.nodes[node][0]].1
    }

    /// The cells of some nodes.
    pub fn cells(&self, nodes: &[usize]) -> Vec<Cell> {
        let mut cells = vec![];
        for &node in nodes {
            cells.extend(self.nodes[node].iter().map(|&number| self.graph.candidates[number].0));
        }
        cells
    }

    /// The owner of the first need that makes a link.
    pub fn owner(&self, link: &StrongLink) -> &Owner {
        &self.graph.owners[self.set_needs[link.set][0]]
    }

    /// A link as a reason has it.
    pub(crate) fn spelt_out(&self, link: &StrongLink) -> Link {
        let node = |node: usize| self.graph.candidates_at(&self.nodes[node]);
        let needs = self.set_needs[link.set].iter().map(|&need| self.graph.need(need)).collect();
        Link { from: node(link.from), to: node(link.to), needs }
    }
}

/// The strong sets and their nodes, as they are found.
struct StrongSets {
    nodes: Lists<usize>,
    set_needs: Lists<usize>,
    set_nodes: Lists<usize>,
    /// For each candidate, the last node that starts with it.
    last_node: Vec<Option<usize>>,
    /// For each node, the one before it that starts with the same candidate.
    earlier_node: Vec<Option<usize>>,
}

impl StrongSets {
    fn new(graph: &Graph, kinds: LinkKinds) -> StrongSets {
        // A guess at how many nodes there will be, which spares the lists most of their growing.
        let room = graph.len() * kinds.set_cells.clamp(1, 3);
        let mut sets = StrongSets {
            nodes: Lists::with_capacity(room, 3 * room),
            set_needs: Lists::with_capacity(room, 3 * room),
            set_nodes: Lists::with_capacity(room, 3 * room),
            last_node: vec![None; graph.len()],
            earlier_node: Vec::with_capacity(room),
        };
        for (need, options) in graph.options.iter().enumerate() {
            let is_wanted =
                if graph.is_of_a_cell(need) { kinds.set_cells > 0 } else { kinds.two_places };
            if is_wanted && options.len() == 2 {
                sets.add_pair(need, &options[..1], &options[1..]);
            }
        }
        if kinds.grouped {
            sets.add_grouped(graph);
        }
        if kinds.set_cells > 1 {
            sets.add_almost_locked(graph, kinds.set_cells);
        }
        sets
    }

    /// The number of the node with these candidates, which is added if it is new.
    fn node(&mut self, candidates: &[usize]) -> usize {
        let mut known = self.last_node[candidates[0]];
        while let Some(node) = known {
            if self.nodes[node].iter().eq(candidates) {
                return node;
            }
            known = self.earlier_node[node];
        }
        self.earlier_node.push(self.last_node[candidates[0]].replace(self.nodes.len()));
        self.nodes.push(candidates.iter().copied());
        self.nodes.len() - 1
    }

    fn add_pair(&mut self, need: usize, one: &[usize], other: &[usize]) {
        let nodes = [self.node(one), self.node(other)];
        self.set_needs.push([need]);
        self.set_nodes.push(nodes);
    }

    fn add_grouped(&mut self, graph: &Graph) {
        for (need, options) in graph.options.iter().enumerate() {
            if !graph.is_of_a_cell(need) && options.len() > 2 {
                let all = ((1u64 << options.len()) - 1) as u32;
                let node = |half: u32| bits(half).map(|at| options[at]).collect::<Vec<_>>();
                for half in halves(graph, options, all) {
                    self.add_pair(need, &node(half), &node(all & !half));
                }
            }
        }
    }

    /// Adds the almost locked sets of two cells or more and at most `most`, the smallest first.
    fn add_almost_locked(&mut self, graph: &Graph, most: usize) {
        let (marks, mut groups) = (&graph.position.marks, vec![]);
        let mut by_size: Vec<Vec<(usize, LineSet)>> = vec![vec![]; most + 1];
        for (number, group) in marks.tables.groups.iter().enumerate() {
            let cells = open_cells(graph, group);
            let table: Vec<u32> = cells.iter().map(|&(cell, _)| marks[cell].bits()).collect();
            for set in line_sets(&table, most, most + 1, 0) {
                if set.size > 1 && set.slots.count_ones() as usize == set.size + 1 {
                    by_size[set.size].push((number, set));
                }
            }
            groups.push(cells);
        }
        let (mut places, mut nodes) = (vec![], vec![]);
        for (group, set) in by_size.concat() {
            let cells = bits(set.lines).map(|at| groups[group][at]);
            for digit in Choices::from_bits(set.slots) {
                places.clear();
                places.extend(cells.clone().filter_map(|(cell, _)| graph.number((cell, digit))));
                nodes.push(self.node(&places));
            }
            self.set_needs.push(cells.map(|(_, need)| need));
            self.set_nodes.push(nodes.drain(..));
        }
    }
}

/// The ways to cut the places of a digit in two, so that each half is one place or lies in another
/// group. A half has a bit for each of its places, as `all` has. Of the two, the lesser is given.
fn halves(graph: &Graph, places: &[usize], all: u32) -> Vec<u32> {
    // Each need of the digit, with those of the places that would meet it.
    let mut parts: Vec<(usize, u32)> = Vec::with_capacity(16);
    for (at, &place) in places.iter().enumerate() {
        for &need in &graph.needs_of[place][1..] {
            match parts.iter_mut().find(|(known, _)| *known == need) {
                Some((_, part)) => *part |= 1 << at,
                None => parts.push((need, 1 << at)),
            }
        }
    }
    parts.retain(|&(_, part)| part != all);
    let mut halves = vec![];
    for &(_, part) in &parts {
        let rest = all & !part;
        let is_a_node =
            || rest.is_power_of_two() || parts.iter().any(|(_, other)| rest & !other == 0);
        if !part.is_power_of_two() && is_a_node() {
            halves.push(part.min(rest));
        }
    }
    sort_by_key(&mut halves, &|&half| half as usize);
    halves.dedup();
    halves
}

/// The cells of a group that are not filled, in reading order, each with its need.
fn open_cells(graph: &Graph, group: &Group) -> Vec<(Cell, usize)> {
    let mut cells = vec![];
    for &cell in group.cells() {
        if let Some(digit) = graph.position.marks[cell].into_iter().next()
            && let Some(number) = graph.number((cell, digit))
        {
            cells.push((cell, graph.needs_of[number][0]));
        }
    }
    // A larger group has no solution, and would not fit the bits of a word.
    cells.truncate(graph.position.shape().side());
    sort_by_key(&mut cells, &|&(_, need)| need);
    cells
}
