//! The open part of a position, numbered, for the techniques that search far: chains and assumptions.

use pearl_derivation::grid::Shape;

use super::bitset::{BitMatrix, insert, insert_all, remove, set_of, unite};
use super::lists::transposed;
use super::meter::Meter;
use super::position::Position;
use super::reason::{Candidate, Need, Owner, in_cell};
use crate::lists::Lists;

/// The conflicts take the square of the number of candidates, so there is no graph with more than this.
pub(super) const MOST_CANDIDATES: usize = 4096;

/// From here on, candidates and needs are known by their numbers.
pub(super) struct Graph<'a> {
    pub position: &'a Position,
    pub meter: Meter,
    /// The candidates of the open cells, in order.
    pub candidates: Vec<Candidate>,
    /// For each candidate, those that it conflicts with.
    pub conflicts: BitMatrix,
    /// The owner of each need that no filled cell meets, the cells first.
    pub owners: Vec<Owner>,
    /// For each need, its candidates.
    pub options: Lists<usize>,
    /// For each candidate, the needs that it would meet. The first is that of its cell.
    pub needs_of: Lists<usize>,
    /// For each cell and digit, its number if it has one.
    numbers: Vec<Option<u16>>,
}

impl<'a> Graph<'a> {
    pub fn new(position: &'a Position, meter: Meter) -> Option<Graph<'a>> {
        let (shape, candidates) = (position.shape(), position.open_candidates());
        let count = candidates.len();
        if count > MOST_CANDIDATES {
            return None;
        }
        let mut numbers = vec![None; shape.area() * shape.side()];
        for (number, &candidate) in candidates.iter().enumerate() {
            numbers[index(shape, candidate)] = Some(number as u16);
        }
        // Under the classic rules, each candidate meets four needs.
        let mut graph = Graph {
            position,
            meter,
            candidates,
            conflicts: BitMatrix::new(count, count),
            owners: Vec::with_capacity(4 * shape.area()),
            options: Lists::with_capacity(4 * shape.area(), 4 * count),
            needs_of: Lists::new(),
            numbers,
        };
        graph.list_needs();
        graph.needs_of = transposed(&graph.options, count);
        graph.list_conflicts();
        graph.meter.charge(count * (500 + graph.words()));
        Some(graph)
    }

    fn list_needs(&mut self) {
        let (position, mut options) = (self.position, vec![]);
        for cell in position.all_open_cells() {
            options.extend(in_cell(cell, position.marks[cell]).filter_map(|at| self.number(at)));
            if !options.is_empty() {
                self.options.push(options.drain(..));
                self.owners.push(Owner::Cell(cell));
            }
        }
        for group in &position.tables().full_groups {
            for digit in position.shape().digits() {
                options.extend(group.cells().iter().filter_map(|&cell| self.number((cell, digit))));
                if !options.is_empty() {
                    self.options.push(options.drain(..));
                    self.owners.push(Owner::Group(group.clone(), digit));
                }
            }
        }
    }

    fn list_conflicts(&mut self) {
        let (marks, tables) = (&self.position.marks, self.position.tables());
        if tables.has_pairs() || tables.full_groups.len() < tables.groups.len() {
            for number in 0..self.len() {
                for other in marks.conflicts(self.candidates[number]) {
                    if let Some(other) = self.number(other) {
                        insert(&mut self.conflicts[number], other);
                    }
                }
            }
            return;
        }
        // Without pairs or small groups, a conflict is just a shared need, and that is quicker to list.
        let mut shared = set_of(self.len(), &[]);
        for options in self.options.iter() {
            shared.fill(0);
            insert_all(&mut shared, options);
            for &option in options {
                unite(&mut self.conflicts[option], &shared);
            }
        }
        for number in 0..self.len() {
            remove(&mut self.conflicts[number], number);
        }
    }

    /// `None` for a candidate that is gone, and for the digit of a filled cell.
    pub fn number(&self, candidate: Candidate) -> Option<usize> {
        self.numbers[index(self.position.shape(), candidate)].map(usize::from)
    }

    /// How many candidates it has.
    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// The words that a set of its candidates takes.
    pub fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    pub(crate) fn is_of_a_cell(&self, need: usize) -> bool {
        matches!(self.owners[need], Owner::Cell(_))
    }

    /// The candidates with these numbers.
    pub(crate) fn candidates_at(&self, numbers: &[usize]) -> Vec<Candidate> {
        numbers.iter().map(|&number| self.candidates[number]).collect()
    }

    pub fn need(&self, need: usize) -> Need {
        Need { owner: self.owners[need].clone(), options: self.candidates_at(&self.options[need]) }
    }
}

fn index(shape: Shape, (cell, digit): Candidate) -> usize {
    shape.index(cell) * shape.side() + digit.index()
}
