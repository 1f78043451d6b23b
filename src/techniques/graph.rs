//! The open part of a position, numbered, for the techniques that search far: chains and assumptions.

use itertools::{Itertools, iproduct};

use super::sets::{Table, insert};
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
        let (marks, shape) = (&position.marks, position.shape());
        let candidates = Some(position.unplaced().collect_vec());
        let candidates = candidates.filter(|it| it.len() <= MOST_CANDIDATES)?;
        let count = candidates.len();
        let mut graph = Graph {
            position,
            candidates,
            rivals: Table::new(count, count),
            owners: vec![],
            options: Lists::new(),
            homes: Lists::new(),
            numbers: vec![None; shape.area() * shape.side()],
        };
        for number in 0..count {
            let slot = graph.slot(graph.candidates[number]);
            graph.numbers[slot] = Some(number as u16);
        }
        for number in 0..count {
            marks.rivals(graph.candidates[number]).for_each(|rival| {
                graph.number(rival).into_iter().for_each(|it| insert(&mut graph.rivals[number], it))
            });
        }
        for owner in position.layout().owners() {
            let options: Option<Vec<_>> =
                marks.options(&owner).map(|it| graph.number(it)).collect();
            if let Some(options) = options.filter(|it| !it.is_empty()) {
                graph.options.push(options);
                graph.owners.push(owner);
            }
        }
        let homes = graph.options.iter().zip(0..).flat_map(|(all, need)| iproduct!(all, [need]));
        graph.homes = Lists::grouped(count, homes.map(|(&option, need)| (option, need)));
        Some(graph)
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
