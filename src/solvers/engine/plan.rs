//! The groups and pairs of the rules as tables: which candidates meet each need, and which conflict.
//!
//! Two candidates *conflict* if they cannot both be true: two digits in one cell, one digit twice
//! in a group, or two digits that a pair forbids. From here on the engine knows no rows, boxes or
//! relations.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::candidate::Candidate;
use super::locks::{Lock, locks};
use super::neighbours::{Neighbour, neighbours};
use crate::lists::Lists;
use crate::rules::{Group, Pair};

/// A need that a candidate is an option of, and the candidate's bit among that need's options.
#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub need: u32,
    pub bit: u32,
}

/// The needs are numbered cells first, then each full group's digits.
pub struct Plan {
    pub(super) shape: Shape,
    /// For each need, a bit for each of its options.
    pub(super) all_open: Box<[u32]>,
    /// The options of each need, `side` of them a need.
    options: Vec<Candidate>,
    /// For each candidate, the needs that it meets.
    pub(super) occurrences: Lists<Occurrence>,
    /// For each candidate, those that it conflicts with and shares no need with.
    pub(super) other_conflicts: Lists<Candidate>,
    /// For each option of each need, the locks that it is part of and not the last of.
    locks: Lists<Lock>,
}

impl Plan {
    pub(super) fn new(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Plan {
        // A smaller group makes no need, since it can do without any one digit.
        let is_full = |group: &Group| group.cells().len() == shape.side();
        let full_groups = groups.iter().positions(is_full).collect_vec();
        let options = options(shape, groups, &full_groups);
        let occurrences = occurrences(shape, &options);
        let neighbours = neighbours(shape, groups, pairs);
        let other_conflicts = other_conflicts(shape, &neighbours);
        let mut all_open = vec![shape.digits().bits(); options.len() / shape.side()];
        if groups.iter().any(|group| group.cells().len() > shape.side()) {
            // More cells than digits: a search would take for ever to see it, so add a hopeless
            // need.
            all_open.push(0);
        }
        Plan {
            shape,
            all_open: all_open.into(),
            locks: locks(shape, &options, &neighbours, &other_conflicts),
            other_conflicts,
            occurrences,
            options,
        }
    }

    /// The candidate that a bit of a need stands for.
    #[inline]
    pub(super) fn option(&self, need: usize, index: usize) -> Candidate {
        self.options[need * self.shape.side() + index]
    }

    /// The locks that could apply to a need whose lowest open option is `index`.
    #[inline]
    pub(super) fn locks(&self, need: usize, index: usize) -> &[Lock] {
        &self.locks[need * self.shape.side() + index]
    }
}

/// The options of each need in turn.
fn options(shape: Shape, groups: &[Group], full_groups: &[usize]) -> Vec<Candidate> {
    let mut options = Vec::new();
    for cell in 0..shape.area() {
        for digit in shape.digits() {
            options.push(Candidate::new(cell, digit));
        }
    }
    for &group in full_groups {
        for digit in shape.digits() {
            for &cell in groups[group].cells() {
                options.push(Candidate::new(shape.index(cell), digit));
            }
        }
    }
    options
}

fn occurrences(shape: Shape, options: &[Candidate]) -> Lists<Occurrence> {
    let side = shape.side();
    let pairs = options.iter().enumerate().map(|(index, option)| {
        (option.index(), Occurrence { need: (index / side) as u32, bit: 1 << (index % side) })
    });
    Lists::grouped(shape.area() * Shape::MAX_SIDE, pairs)
}

/// Leaves out the conflicts within a need, which the prune finds from the need's own bits.
fn other_conflicts(shape: Shape, neighbours: &[Vec<Neighbour>]) -> Lists<Candidate> {
    let (mut others, mut list) = (Lists::with_capacity(shape.area() * Shape::MAX_SIDE, 0), vec![]);
    for neighbours in neighbours {
        let tied = neighbours.iter().filter(|it| it.has_other_conflicts()).collect_vec();
        for digit in shape.digits() {
            for neighbour in &tied {
                for digit in neighbour.other_conflicts(digit) {
                    list.push(Candidate::new(neighbour.cell, digit));
                }
            }
            others.push(list.drain(..));
        }
        (shape.side()..Shape::MAX_SIDE).for_each(|_| others.push([]));
    }
    others
}
