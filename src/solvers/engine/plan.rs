//! The groups and pairs of the rules as tables: which candidates meet each need, and which conflict.
//!
//! Two candidates *conflict* if they cannot both be true: two digits in one cell, one digit twice
//! in a group, or two digits that a pair forbids. From here on the engine knows no rows, boxes or
//! relations.

use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Digit, Shape};

use super::neighbours::neighbours;
use crate::lists::Lists;
use crate::rules::{Group, Pair};

/// A digit in a cell: the cell's index, then five bits for the digit's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

impl Candidate {
    pub fn new(cell: usize, digit: Digit) -> Candidate {
        Candidate((cell * Shape::MAX_SIDE + digit.index()) as u16)
    }

    /// Its cell's index in reading order, which is also the number of that cell's need.
    pub fn cell(self) -> usize {
        self.index() / Shape::MAX_SIDE
    }

    pub fn digit(self) -> Digit {
        Digit::at(self.index() % Shape::MAX_SIDE)
    }

    /// Its bit among its cell's choices.
    pub fn bit(self) -> u32 {
        1 << (self.index() % Shape::MAX_SIDE)
    }

    /// Its place in a table of all candidates.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A need that a candidate is an option of, and the candidate's bit among that need's options.
#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub need: u32,
    pub bit: u32,
}

/// Locked candidates: once a need has none but these `options` left, the `eliminations` are false,
/// since each conflicts with all of them.
#[derive(Clone)]
pub(super) struct Lock {
    pub options: u32,
    pub eliminations: Arc<[Candidate]>,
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
        let (conflicts, other_conflicts) = conflicts(shape, groups, pairs);
        let mut all_open = vec![shape.digits().bits(); options.len() / shape.side()];
        if groups.iter().any(|group| group.cells().len() > shape.side()) {
            // More cells than digits: a search would take for ever to see it, so add a hopeless
            // need.
            all_open.push(0);
        }
        Plan {
            shape,
            all_open: all_open.into(),
            other_conflicts,
            locks: locks(shape, &options, &conflicts),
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

/// A lock applies to two or more open options, so it is listed under each of its options but the
/// last.
fn locks(shape: Shape, options: &[Candidate], conflicts: &Conflicts) -> Lists<Lock> {
    let (mut locks, mut masks) = (Lists::new(), vec![0; shape.area() * Shape::MAX_SIDE]);
    for need in options.chunks(shape.side()) {
        let outsiders = outsiders(need, conflicts, &mut masks);
        let lock = |alike: &[(u32, Candidate)]| Lock {
            options: alike[0].0,
            eliminations: alike.iter().map(|&(_, candidate)| candidate).collect(),
        };
        let own = outsiders.chunk_by(|a, b| a.0 == b.0).map(lock).collect_vec();
        for index in 0..need.len() {
            let is_listed =
                |lock: &&Lock| lock.options >> index & 1 == 1 && lock.options >> index > 1;
            locks.push(own.iter().filter(is_listed).cloned());
        }
    }
    locks
}

/// The candidates outside a need that conflict with two or more of its options, each with the bits
/// of those options, in order. `masks` is room to work in, and is all zeros before and after.
fn outsiders(
    need: &[Candidate],
    conflicts: &Conflicts,
    masks: &mut [u32],
) -> Vec<(u32, Candidate)> {
    for (index, option) in need.iter().enumerate() {
        for other in &conflicts[option.index()] {
            masks[other.index()] |= 1 << index;
        }
    }
    for option in need {
        masks[option.index()] = 0;
    }
    // Plain numbers sort fastest.
    let mut keys = Vec::with_capacity(4 * need.len());
    for option in need {
        for &other in &conflicts[option.index()] {
            let mask = std::mem::take(&mut masks[other.index()]);
            if mask & mask.wrapping_sub(1) != 0 {
                keys.push(u64::from(mask) << 16 | u64::from(other.0));
            }
        }
    }
    keys.sort_unstable();
    keys.into_iter().map(|key| ((key >> 16) as u32, Candidate(key as u16))).collect()
}

/// For each candidate, those that cannot be true with it, in order.
type Conflicts = Lists<Candidate>;

/// All the conflicts, and those between candidates that share no need. The prune finds the others
/// from a need's own bits.
fn conflicts(shape: Shape, groups: &[Group], pairs: &[Pair]) -> (Conflicts, Conflicts) {
    let count = shape.area() * Shape::MAX_SIDE;
    let mut all = Lists::with_capacity(count, 4 * shape.area() * shape.area());
    let mut others = Lists::with_capacity(count, 0);
    let (mut listed, mut unshared) = (Vec::new(), Vec::new());
    for (cell, neighbours) in neighbours(shape, groups, pairs).iter().enumerate() {
        for digit in (0..Shape::MAX_SIDE).map(Digit::at) {
            for neighbour in neighbours.iter().filter(|_| digit.index() < shape.side()) {
                let (shared, other) = neighbour.conflicts(cell, digit, shape.digits());
                for digit in shared | other {
                    listed.push(Candidate::new(neighbour.cell, digit));
                }
                for digit in other {
                    unshared.push(Candidate::new(neighbour.cell, digit));
                }
            }
            all.push(listed.drain(..));
            others.push(unshared.drain(..));
        }
    }
    (all, others)
}
