//! Finding the locks of each need.
//!
//! An *outsider* is a candidate that conflicts with two or more options of a need, and is none of
//! them. The outsiders of the same options make one lock.

use std::sync::Arc;

use itertools::{Itertools, chain};
use pearl_derivation::grid::Shape;

use super::candidate::Candidate;
use super::neighbours::Neighbour;
use crate::lists::Lists;

/// Locked candidates: once a need has none but these `options` left, the `eliminations` are false,
/// since each conflicts with all of them.
#[derive(Clone)]
pub(super) struct Lock {
    pub options: u32,
    pub eliminations: Arc<[Candidate]>,
}

struct LockFinder<'a> {
    /// For each candidate, those that it conflicts with and shares no need with.
    other_conflicts: &'a Lists<Candidate>,
    /// For each candidate, a bit for each option in hand that it conflicts with. Zeros between needs.
    masks: Vec<u32>,
    locks: Lists<Lock>,
}

/// For each option of each need, the locks that it is part of and not the last of. `options` has
/// those of the cells' needs, and then of each full group's.
pub(super) fn locks(
    shape: Shape,
    options: &[Candidate],
    neighbours: &[Vec<Neighbour>],
    other_conflicts: &Lists<Candidate>,
) -> Lists<Lock> {
    let (side, masks) = (shape.side(), vec![0; other_conflicts.len()]);
    let mut finder =
        LockFinder { other_conflicts, masks, locks: Lists::with_capacity(options.len(), 0) };
    let (of_cells, of_groups) = options.split_at(shape.area() * side);
    for (need, neighbours) in of_cells.chunks(side).zip(neighbours) {
        let shared = |other: Candidate| {
            let at = neighbours.partition_point(|neighbour| neighbour.cell < other.cell());
            if neighbours[at].shares_a_full_group { other.bit() } else { 0 }
        };
        finder.add(need, &[], &shared);
    }
    for needs in of_groups.chunks(side * side) {
        finder.add_group(shape, needs, neighbours);
    }
    finder.locks
}

impl LockFinder<'_> {
    /// Which cells see which of the group's is the same for every digit, so it is worked out once.
    fn add_group(&mut self, shape: Shape, needs: &[Candidate], neighbours: &[Vec<Neighbour>]) {
        let (mut own, mut seen) = (vec![0u32; shape.area()], vec![0u32; shape.area()]);
        for (index, option) in needs[..shape.side()].iter().enumerate() {
            own[option.cell()] = 1 << index;
            for peer in neighbours[option.cell()].iter().filter(|it| it.shares_a_full_group) {
                seen[peer.cell] |= 1 << index;
            }
        }
        let crossing = (0..shape.area()).filter(|&it| own[it] == 0 && seen[it].count_ones() > 1);
        let crossing = crossing.collect_vec();
        for (need, digit) in needs.chunks(shape.side()).zip(shape.digits()) {
            let shared = |other: Candidate| {
                if other.digit() == digit { seen[other.cell()] } else { own[other.cell()] }
            };
            let known = crossing.iter().map(|&cell| Candidate::new(cell, digit)).collect_vec();
            self.add(need, &known, &shared);
        }
    }

    /// `shared` gives the options that a candidate shares a need with, and those that are `known` are
    /// outsiders by that alone.
    fn add(&mut self, need: &[Candidate], known: &[Candidate], shared: &dyn Fn(Candidate) -> u32) {
        let mut touched = Vec::new();
        for (index, option) in need.iter().enumerate() {
            for &other in &self.other_conflicts[option.index()] {
                if self.masks[other.index()] == 0 {
                    touched.push(other);
                }
                self.masks[other.index()] |= 1 << index;
            }
        }
        let untouched = known.iter().filter(|it| self.masks[it.index()] == 0);
        let with_mask = |&it: &Candidate| (self.masks[it.index()] | shared(it), it);
        let mut outsiders = chain(untouched, &touched).map(with_mask).collect_vec();
        outsiders.retain(|(mask, _)| mask.count_ones() > 1);
        outsiders.sort_unstable();
        for other in touched {
            self.masks[other.index()] = 0;
        }
        self.list(need.len(), &outsiders);
    }

    /// A lock applies to two or more open options, so it is listed under each of its options but the
    /// last.
    fn list(&mut self, options: usize, outsiders: &[(u32, Candidate)]) {
        let lock = |alike: &[(u32, Candidate)]| Lock {
            options: alike[0].0,
            eliminations: alike.iter().map(|&(_, candidate)| candidate).collect(),
        };
        let own = outsiders.chunk_by(|a, b| a.0 == b.0).map(lock).collect_vec();
        for index in 0..options {
            let is_listed =
                |lock: &&Lock| lock.options >> index & 1 == 1 && lock.options >> index > 1;
            self.locks.push(own.iter().filter(is_listed).cloned());
        }
    }
}
