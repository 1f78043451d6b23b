//! The open part of a position, numbered, for the techniques that search far: chains and assumptions.

use itertools::Itertools;

use super::sets::{Table, insert, remove, set_of, unite};
use super::{Candidate, Need, Owner, Position};
use crate::packed::Lists;

/// The conflicts take the square of the number of candidates, so there is no graph with more than this.
pub(super) const MOST_CANDIDATES: usize = 4096;

pub(super) struct Graph<'a> {
    pub position: &'a Position,
    /// The candidates of the open cells, in order.
    pub candidates: Vec<Candidate>,
    /// For each candidate, those that it conflicts with.
    pub rivals: Table,
    /// The needs that no filled cell meets, those of the cells first.
    pub owners: Vec<Owner>,
    /// For each need, its candidates.
    pub options: Lists<usize>,
    /// For each candidate, its needs. The first is that of its cell.
    pub homes: Lists<usize>,
    /// For each cell and digit, its number if it has one.
    numbers: Vec<Option<u16>>,
}

impl<'a> Graph<'a> {
    pub fn new(position: &'a Position) -> Option<Graph<'a>> {
        let shape = position.shape();
        let candidates = Some(position.unplaced().collect_vec());
        let candidates = candidates.filter(|it| it.len() <= MOST_CANDIDATES)?;
        let count = candidates.len();
        let mut graph = Graph {
            position,
            candidates,
            rivals: Table::new(count, count),
            owners: Vec::with_capacity(4 * shape.area()),
            options: Lists::with_capacity(4 * shape.area(), 4 * count),
            homes: Lists::new(),
            numbers: vec![None; shape.area() * shape.side()],
        };
        for number in 0..count {
            let slot = graph.slot(graph.candidates[number]);
            graph.numbers[slot] = Some(number as u16);
        }
        graph.list_needs();
        graph.homes = holders(&graph.options, count);
        graph.list_rivals();
        Some(graph)
    }

    fn list_needs(&mut self) {
        let (position, mut options) = (self.position, vec![]);
        for owner in position.layout().owners() {
            position.marks.options(&owner).for_each(|it| options.extend(self.number(it)));
            if !options.is_empty() {
                self.options.push(options.drain(..));
                self.owners.push(owner);
            }
        }
    }

    /// Without pairs or small groups, a conflict is just a shared need, and that is quicker to list.
    fn list_rivals(&mut self) {
        let (marks, layout) = (&self.position.marks, self.position.layout());
        if layout.rules.pairs().is_empty() && layout.full_groups().count() == layout.groups.len() {
            let mut shared = set_of(self.len(), []);
            for options in self.options.iter() {
                shared.fill(0);
                options.iter().for_each(|&it| insert(&mut shared, it));
                options.iter().for_each(|&it| unite(&mut self.rivals[it], &shared));
            }
            (0..self.len()).for_each(|it| remove(&mut self.rivals[it], it));
        } else {
            for number in 0..self.len() {
                let rivals = marks.rivals(self.candidates[number]).filter_map(|it| self.number(it));
                let rivals = set_of(self.len(), rivals);
                self.rivals[number].copy_from_slice(&rivals);
            }
        }
    }

    fn slot(&self, (cell, digit): Candidate) -> usize {
        let shape = self.position.shape();
        shape.index(cell) * shape.side() + digit.index()
    }

    /// `None` for the digit of a filled cell.
    pub fn number(&self, candidate: Candidate) -> Option<usize> {
        self.numbers[self.slot(candidate)].map(usize::from)
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn is_of_a_cell(&self, need: usize) -> bool {
        matches!(self.owners[need], Owner::Cell(_))
    }

    pub fn named(&self, numbers: impl IntoIterator<Item = usize>) -> Vec<Candidate> {
        numbers.into_iter().map(|it| self.candidates[it]).collect()
    }

    pub fn need(&self, need: usize) -> Need {
        let options = self.named(self.options[need].iter().copied());
        Need { owner: self.owners[need].clone(), options }
    }
}

/// For each of `count` numbers, the lists that hold it.
pub(super) fn holders(lists: &Lists<usize>, count: usize) -> Lists<usize> {
    let pairs = lists.iter().zip(0..).flat_map(|(all, list)| all.iter().map(move |&it| (it, list)));
    Lists::grouped(count, pairs)
}
