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

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::graph::Graph;
use super::sets::{Table, has, intersect, members};
use super::subsets::spreads;
use super::{Link, Owner};
use crate::grid::{Cell, Choices, Digit, bits};
use crate::packed::Lists;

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
    /// For each node, those that it has a weak link with.
    pub weak: Lists<usize>,
}

/// The nodes and bonds so far.
struct Draft {
    nodes: Lists<usize>,
    /// The number of each node that is one candidate, and of each other node.
    singles: Vec<Option<usize>>,
    numbers: HashMap<Vec<usize>, usize>,
    bonds: Lists<usize>,
    ends: Lists<usize>,
}

impl Draft {
    fn node(&mut self, candidates: &[usize]) -> usize {
        let next = self.nodes.len();
        let number =
            match (candidates, self.numbers.get(candidates).filter(|_| candidates.len() > 1)) {
                (_, Some(&known)) => known,
                (&[only], _) => *self.singles[only].get_or_insert(next),
                _ => *self.numbers.entry(candidates.into()).or_insert(next),
            };
        if number == next {
            self.nodes.push(candidates.iter().copied());
        }
        number
    }

    fn bond(&mut self, need: usize, ends: [&[usize]; 2]) {
        let ends = ends.map(|it| self.node(it));
        self.bonds.push([need]);
        self.ends.push(ends);
    }

    fn almost_locked(&mut self, graph: &Graph, cells: &[Cell], digits: Choices) {
        let (mut places, mut ends) = (vec![], vec![]);
        for digit in digits {
            places.clear();
            places.extend(cells.iter().filter_map(|&cell| graph.number((cell, digit))));
            ends.push(self.node(&places));
        }
        let number = |&cell: &Cell| digits.into_iter().find_map(|it| graph.number((cell, it)));
        self.bonds.push(cells.iter().filter_map(number).map(|it| graph.homes[it][0]));
        self.ends.push(ends);
    }
}

impl<'a> Links<'a> {
    pub fn new(graph: &'a Graph<'a>, kinds: Kinds) -> Links<'a> {
        let (singles, numbers) = (vec![None; graph.len()], HashMap::new());
        let [nodes, bonds, ends] = [(); 3].map(|()| Lists::new());
        let mut draft = Draft { nodes, singles, numbers, bonds, ends };
        for (need, options) in graph.options.iter().enumerate() {
            let is_wanted = if graph.is_of_a_cell(need) { kinds.cells > 0 } else { kinds.places };
            if is_wanted && options.len() == 2 {
                draft.bond(need, [&options[..1], &options[1..]]);
            }
        }
        for need in (0..graph.owners.len()).filter(|_| kinds.groups) {
            halves(graph, need).iter().for_each(|[one, other]| draft.bond(need, [one, other]));
        }
        for (cells, digits) in almost_locked_sets(graph, kinds.cells) {
            draft.almost_locked(graph, &cells, digits);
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
        let digit = |candidate: usize| graph.candidates[candidate].1;
        let weak = (0..nodes.len()).map(|node| {
            let (seen, nodes) = (&rivals[node], &nodes);
            let firsts =
                members(seen).filter(move |&it| across || digit(it) == digit(nodes[node][0]));
            let others = firsts.flat_map(|first| starting[first].iter().copied());
            others.filter(move |&other: &usize| nodes[other][1..].iter().all(|&it| has(seen, it)))
        });
        let weak = weak.collect();
        let homes = ends.iter().zip(0..).flat_map(|(ends, bond)| iproduct!(ends, [bond]));
        let bonds_of = Lists::grouped(nodes.len(), homes.map(|(&node, bond)| (node, bond)));
        Links { graph, nodes, rivals, bonds, ends, bonds_of, weak }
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
    let inside = |other: &usize| {
        options.iter().positions(|&it| graph.homes[it].contains(other)).map(|at| 1 << at).sum()
    };
    let others = options.iter().flat_map(|&it| &graph.homes[it][1..]);
    let parts: Vec<u32> = others.map(inside).filter(|&part| part != all).collect();
    let is_half = |half: u32| half.is_power_of_two() || parts.iter().any(|it| half & !it == 0);
    let cuts = parts.iter().filter(|&&part| is_half(all & !part)).map(|&it| it.min(all & !it));
    let half = |half: u32| bits(half).map(|at| options[at]).collect();
    cuts.sorted().dedup().map(|it| [half(it), half(all & !it)]).collect()
}

/// Those of two cells or more and at most `most`, the smallest first.
fn almost_locked_sets(graph: &Graph, most: usize) -> Vec<(Vec<Cell>, Choices)> {
    let (position, mut known, mut found) = (graph.position, HashSet::new(), vec![]);
    let groups = position.layout().groups.iter().filter(|_| most > 1);
    for group in groups.filter(|it| it.cells().len() <= position.shape().side()) {
        let table = group.cells().iter().map(|&cell| position.marks[cell].bits()).collect_vec();
        for (cells, digits) in spreads(&table, most, most + 1, 0) {
            if cells.count_ones() > 1 && digits.count_ones() == cells.count_ones() + 1 {
                let cells = bits(cells).map(|at| group.cells()[at]).sorted().collect_vec();
                if cells.len() > 3 || known.insert(cells.clone()) {
                    found.push((cells, Choices::from_bits(digits)));
                }
            }
        }
    }
    found.sort_by_key(|(cells, _)| cells.len());
    found
}
