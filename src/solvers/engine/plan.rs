//! The rules as tables: which candidates meet each need, and which candidates conflict.

use itertools::{Itertools, iproduct};
use pearl_derivation::grid::{Cell, Digit, Shape};

use crate::packed::Lists;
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

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a need asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A digit for the cell with this index.
    Cell(usize),
    /// A place for a digit, in the group with this index among the rules' groups.
    Place(usize, Digit),
}

/// A need that a candidate meets, and the candidate's bit among that need's options.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub need: u32,
    pub bit: u32,
}

/// Candidates that conflict with every one of some options of a need.
pub(super) struct Lock {
    pub options: u32,
    pub victims: Box<[Candidate]>,
}

/// The needs are numbered cells first, then each full group's digits.
pub struct Plan {
    pub(super) shape: Shape,
    /// The indices of the groups that have a cell for every digit.
    full: Vec<usize>,
    /// For each need, a bit for each of its options.
    pub(super) all_open: Box<[u32]>,
    /// The options of each need, `side` of them a need.
    options: Vec<Candidate>,
    /// For each candidate, the needs that it meets.
    pub(super) homes: Lists<Home>,
    /// For each candidate, those that it conflicts with and shares no need with.
    pub(super) enemies: Lists<Candidate>,
    /// For each option of each need, the locks that it is part of and not the last of.
    locks: Lists<Lock>,
}

impl Plan {
    pub(super) fn new(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Plan {
        let needs = needs(shape, groups);
        let homes = homes(shape, &needs);
        let conflicts = conflicts(shape, groups, pairs);
        let enemies = conflicts.iter().zip(&homes).map(|(conflicts, own)| {
            let shared = |home: &Home| own.iter().any(|mine| mine.need == home.need);
            let apart = |other: &Candidate| !homes[other.index()].iter().any(shared);
            conflicts.iter().copied().filter(apart).collect_vec()
        });
        let mut all_open = vec![shape.digits().bits(); needs.len()];
        if groups.iter().any(|group| group.cells().len() > shape.side()) {
            // More cells than digits: a search would take for ever to see it.
            all_open.push(0);
        }
        let mut scratch = vec![0; conflicts.len()];
        Plan {
            shape,
            full: groups.iter().positions(|group| group.cells().len() == shape.side()).collect(),
            all_open: all_open.into(),
            enemies: enemies.collect(),
            locks: needs.iter().flat_map(|need| locks(need, &conflicts, &mut scratch)).collect(),
            homes: homes.into_iter().collect(),
            options: needs.concat(),
        }
    }

    /// Each need, in the order of their numbers.
    pub fn needs(&self) -> impl Iterator<Item = Need> + Clone {
        let places = iproduct!(&self.full, self.shape.digits())
            .map(|(&group, digit)| Need::Place(group, digit));
        (0..self.shape.area()).map(Need::Cell).chain(places)
    }

    #[inline]
    pub(super) fn option(&self, need: usize, index: usize) -> Candidate {
        self.options[need * self.shape.side() + index]
    }

    /// The locks that could hold a need whose lowest open option is `index`.
    #[inline]
    pub(super) fn locks(&self, need: usize, index: usize) -> &[Lock] {
        &self.locks[need * self.shape.side() + index]
    }
}

/// A group smaller than the side makes no need, since it can do without any one digit.
fn needs(shape: Shape, groups: &[Group]) -> Vec<Vec<Candidate>> {
    let at = |cell: Cell, digit| Candidate::new(shape.index(cell), digit);
    let of_cell = |cell| shape.digits().into_iter().map(|digit| at(cell, digit)).collect();
    let full = groups.iter().filter(|group| group.cells().len() == shape.side());
    let of_group = |(group, digit): (&Group, Digit)| {
        group.cells().iter().map(|&cell| at(cell, digit)).collect()
    };
    let in_groups = iproduct!(full, shape.digits()).map(of_group);
    shape.cells().map(of_cell).chain(in_groups).collect()
}

fn homes(shape: Shape, needs: &[Vec<Candidate>]) -> Vec<Vec<Home>> {
    let mut homes = vec![Vec::new(); shape.area() * Shape::MAX_SIDE];
    for (need, options) in (0..).zip(needs) {
        for (index, option) in options.iter().enumerate() {
            homes[option.index()].push(Home { need, bit: 1 << index });
        }
    }
    homes
}

/// For each candidate, those that cannot be true with it.
fn conflicts(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Vec<Vec<Candidate>> {
    let at = |cell: Cell, digit| Candidate::new(shape.index(cell), digit);
    let mut conflicts = vec![Vec::new(); shape.area() * Shape::MAX_SIDE];
    let mut add = |a: Candidate, b: Candidate| {
        conflicts[a.index()].push(b);
        conflicts[b.index()].push(a);
    };
    for (cell, [a, b]) in iproduct!(shape.cells(), shape.digits().into_iter().array_combinations())
    {
        add(at(cell, a), at(cell, b));
    }
    for [&a, &b] in groups.iter().flat_map(|group| group.cells().iter().array_combinations()) {
        shape.digits().into_iter().for_each(|digit| add(at(a, digit), at(b, digit)));
    }
    for (pair, first) in iproduct!(pairs, shape.digits()) {
        for second in pair.relation().forbidden(first) & shape.digits() {
            add(at(pair.cells()[0], first), at(pair.cells()[1], second));
        }
    }
    for list in &mut conflicts {
        list.sort_unstable();
        list.dedup();
    }
    conflicts
}

/// The locks of one need, listed under each of their options. `seen` is all zeros before and after.
fn locks(need: &[Candidate], conflicts: &[Vec<Candidate>], seen: &mut [u32]) -> Vec<Vec<Lock>> {
    let foes = |option: &Candidate| &conflicts[option.index()];
    for (index, option) in need.iter().enumerate() {
        foes(option).iter().for_each(|foe| seen[foe.index()] |= 1 << index);
    }
    need.iter().for_each(|option| seen[option.index()] = 0);
    let victims =
        need.iter().flat_map(foes).map(|&foe| (std::mem::take(&mut seen[foe.index()]), foe));
    let victims = victims.filter(|(options, _)| options.count_ones() > 1).sorted().collect_vec();
    let under = |index: usize| {
        let runs = victims.chunk_by(|a, b| a.0 == b.0);
        let runs = runs.filter(|run| run[0].0 >> index & 1 == 1 && run[0].0 >> index > 1);
        let lock = |run: &[(u32, Candidate)]| Lock {
            options: run[0].0,
            victims: run.iter().map(|&(_, victim)| victim).collect(),
        };
        runs.map(lock).collect()
    };
    (0..need.len()).map(under).collect()
}
