//! The links that chains run through.
//!
//! A *node* is some candidates, and is true if one of them is. Two nodes have a *strong* link if one of
//! them is true, and a *weak* link if one of them is false: all their candidates conflict.
//!
//! | A strong link comes from | Its nodes |
//! |---|---|
//! | a need with two options | one candidate each |
//! | a need whose options lie in two other groups | the places in each group |
//! | an almost locked set: `n` cells of a group with `n + 1` digits, which can spare only one | the places of any two digits |

use std::iter::successors;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit};

use super::graph::{Graph, holders};
use super::sets::{Table, has, intersect, members};
use super::subsets::{Spread, spreads};
use super::{Link, Owner};
use crate::bits::bits;
use crate::packed::Lists;
use crate::rules::Group;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kinds {
    /// The two places of a digit.
    pub places: bool,
    /// Two groups of places.
    pub groups: bool,
    /// Almost locked sets of up to so many cells. One of a single cell is its two candidates.
    pub cells: usize,
    /// Whether a weak link may join two digits.
    pub across: bool,
}

/// A strong link, taken one way: if the node `from` is false, `to` is true.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Strong {
    pub from: usize,
    pub to: usize,
    /// The number of the needs that make it.
    pub bond: usize,
}

pub(super) struct Links<'a> {
    pub graph: &'a Graph<'a>,
    /// For each node, its candidates.
    pub nodes: Lists<usize>,
    /// For each node, the candidates that conflict with all of it.
    pub rivals: Table,
    /// For each bond, its needs.
    pub bonds: Lists<usize>,
    /// For each bond, nodes of which at most one is false.
    pub ends: Lists<usize>,
    /// For each node, the bonds that it is an end of, the smallest first.
    bonds_of: Lists<usize>,
    /// For each candidate, the nodes that start with it.
    starting: Lists<usize>,
    across: bool,
}

/// The nodes and bonds so far.
struct Draft {
    nodes: Lists<usize>,
    /// For each candidate the last node that starts with it, and for each node the one before.
    last: Vec<Option<usize>>,
    earlier: Vec<Option<usize>>,
    bonds: Lists<usize>,
    ends: Lists<usize>,
}

impl Draft {
    fn node(&mut self, candidates: &[usize]) -> usize {
        let known = successors(self.last[candidates[0]], |&node| self.earlier[node])
            .find(|&it| self.nodes[it].iter().eq(candidates));
        known.unwrap_or_else(|| {
            self.earlier.push(self.last[candidates[0]].replace(self.nodes.len()));
            self.nodes.push(candidates.iter().copied());
            self.nodes.len() - 1
        })
    }

    fn bond(&mut self, need: usize, ends: [&[usize]; 2]) {
        let ends = ends.map(|it| self.node(it));
        self.bonds.push([need]);
        self.ends.push(ends);
    }

    /// Those of two cells or more and at most `most`, the smallest first.
    fn almost_locked_sets(&mut self, graph: &Graph, most: usize) {
        let (mut places, mut ends) = (vec![], vec![]);
        let groups = graph.position.layout().groups.iter().map(|it| open_cells(graph, it));
        let groups = groups.collect_vec();
        let sets = groups.iter().flat_map(|group| almost_locked(graph, group, most));
        for (_, group, (cells, digits)) in sets.sorted_by_key(|&(size, ..)| size) {
            ends.clear();
            for digit in Choices::from_bits(digits) {
                places.clear();
                places.extend(bits(cells).filter_map(|at| graph.number((group[at].0, digit))));
                ends.push(self.node(&places));
            }
            self.bonds.push(bits(cells).map(|at| group[at].1));
            self.ends.push(ends.iter().copied());
        }
    }
}

impl<'a> Links<'a> {
    pub fn new(graph: &'a Graph<'a>, kinds: Kinds) -> Links<'a> {
        let room = graph.len() * kinds.cells.clamp(1, 3);
        let [nodes, bonds, ends] = [(); 3].map(|()| Lists::with_capacity(room, 3 * room));
        let mut draft = Draft {
            nodes,
            last: vec![None; graph.len()],
            earlier: Vec::with_capacity(room),
            bonds,
            ends,
        };
        for (need, options) in graph.options.iter().enumerate() {
            let is_wanted = if graph.is_of_a_cell(need) { kinds.cells > 0 } else { kinds.places };
            if is_wanted && options.len() == 2 {
                draft.bond(need, [&options[..1], &options[1..]]);
            }
        }
        for need in (0..graph.owners.len()).filter(|_| kinds.groups) {
            halves(graph, need).iter().for_each(|[one, other]| draft.bond(need, [one, other]));
        }
        if kinds.cells > 1 {
            draft.almost_locked_sets(graph, kinds.cells);
        }
        Links::joined(graph, draft, kinds.across)
    }

    fn joined(graph: &'a Graph<'a>, draft: Draft, across: bool) -> Links<'a> {
        let Draft { nodes, bonds, ends, .. } = draft;
        let mut rivals = Table::new(nodes.len(), graph.len());
        for (node, own) in nodes.iter().enumerate() {
            rivals[node].copy_from_slice(&graph.rivals[own[0]]);
            own[1..].iter().for_each(|&it| intersect(&mut rivals[node], &graph.rivals[it]));
        }
        let starting = Lists::grouped(graph.len(), nodes.iter().map(|it| it[0]).zip(0..));
        let bonds_of = holders(&ends, nodes.len());
        Links { graph, nodes, rivals, bonds, ends, bonds_of, starting, across }
    }

    /// The nodes that this one has a weak link with.
    pub fn weak(&self, node: usize) -> impl Iterator<Item = usize> {
        let (seen, digit) = (&self.rivals[node], self.digit(node));
        let firsts =
            members(seen).filter(move |&it| self.across || self.graph.candidates[it].1 == digit);
        let others = firsts.flat_map(|first| self.starting[first].iter().copied());
        others.filter(|&other| self.nodes[other][1..].iter().all(|&it| has(seen, it)))
    }

    pub fn all_weak(&self) -> Lists<usize> {
        let (mut all, mut own) =
            (Lists::with_capacity(self.nodes.len(), 8 * self.nodes.len()), vec![]);
        for node in 0..self.nodes.len() {
            self.weak(node).for_each(|it| own.push(it));
            all.push(own.drain(..));
        }
        all
    }

    pub fn strong(&self, from: usize) -> impl Iterator<Item = Strong> {
        self.bonds_of[from].iter().flat_map(move |&bond| {
            let others = self.ends[bond].iter().filter(move |&&to| to != from);
            others.map(move |&to| Strong { from, to, bond })
        })
    }

    pub fn digit(&self, node: usize) -> Digit {
        self.graph.candidates[self.nodes[node][0]].1
    }

    pub fn cells(&self, node: usize) -> impl Iterator<Item = Cell> + Clone {
        self.nodes[node].iter().map(|&it| self.graph.candidates[it].0)
    }

    /// The owner of a link's need, or of the first.
    pub fn owner(&self, link: &Strong) -> &Owner {
        &self.graph.owners[self.bonds[link.bond][0]]
    }

    pub fn named(&self, link: &Strong) -> Link {
        let node = |node: usize| self.graph.named(self.nodes[node].iter().copied());
        let needs = self.bonds[link.bond].iter().map(|&need| self.graph.need(need)).collect();
        Link { from: node(link.from), to: node(link.to), needs }
    }
}

/// The ways to cut three or more places of a digit in two, so that each half is one place or lies in
/// another group.
fn halves(graph: &Graph, need: usize) -> Vec<[Vec<usize>; 2]> {
    let options = &graph.options[need];
    if graph.is_of_a_cell(need) || options.len() < 3 {
        return vec![];
    }
    let all = ((1u64 << options.len()) - 1) as u32;
    // Each other need of the digit, with the places that it shares.
    let mut parts: Vec<(usize, u32)> = Vec::with_capacity(16);
    for (at, &option) in options.iter().enumerate() {
        for &other in &graph.homes[option][1..] {
            match parts.iter_mut().find(|it| it.0 == other) {
                Some((_, part)) => *part |= 1 << at,
                None => parts.push((other, 1 << at)),
            }
        }
    }
    let parts = parts.iter().map(|it| it.1).filter(|&part| part != all);
    let is_half = |half: u32| half.is_power_of_two() || parts.clone().any(|it| half & !it == 0);
    let cuts = parts.clone().filter(|&it| !it.is_power_of_two() && is_half(all & !it));
    let half = |half: u32| bits(half).map(|at| options[at]).collect();
    cuts.map(|it| it.min(all & !it))
        .sorted()
        .dedup()
        .map(|it| [half(it), half(all & !it)])
        .collect()
}

/// The cells of a group that are not filled, in reading order, each with its need.
fn open_cells(graph: &Graph, group: &Group) -> Vec<(Cell, usize)> {
    let number = |cell| graph.number((cell, graph.position.marks[cell].into_iter().next()?));
    let with_need = |&cell: &Cell| Some((cell, graph.homes[number(cell)?][0]));
    let cells = group.cells().iter().filter_map(with_need).take(graph.position.shape().side());
    cells.sorted_unstable().collect()
}

/// The almost locked sets among these cells, each with its size.
fn almost_locked<'a>(
    graph: &Graph,
    group: &'a [(Cell, usize)],
    most: usize,
) -> impl Iterator<Item = (u32, &'a [(Cell, usize)], Spread)> + use<'a> {
    let table = group.iter().map(|&(cell, _)| graph.position.marks[cell].bits()).collect_vec();
    let sized = spreads(&table, most, most + 1, 0).map(move |it| (it.0.count_ones(), group, it));
    sized.filter(|&(size, _, (_, digits))| size > 1 && digits.count_ones() == size + 1)
}
