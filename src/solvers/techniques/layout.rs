//! The rules as a player reads them: which candidates conflict, and which clues can be asked.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::clues::Clue;
use super::{Candidate, Owner};
use crate::engine::Rules;
use crate::packed::Lists;
use crate::rules::{Group, Pair};

pub(super) struct Layout {
    pub rules: Rules,
    pub shape: Shape,
    pub groups: Vec<Arc<Group>>,
    pub clues: Vec<Clue>,
    /// For each cell, the numbers of its groups.
    groups_of: Lists<usize>,
    /// For each cell, the numbers of its pairs.
    pairs_of: Lists<usize>,
    /// For each cell, the others that share a group with it.
    peers: Lists<Cell>,
    /// The same, as a square table.
    is_peer: Vec<bool>,
    /// For each row, a bit for each row in which a digit can conflict with it, off its own row and
    /// column. Then the same for columns.
    pub near: [Vec<u32>; 2],
}

impl Layout {
    pub fn new(rules: &Rules) -> Layout {
        let (shape, area) = (rules.shape(), rules.shape().area());
        let by_cell = |members: Vec<(usize, Cell)>| {
            Lists::grouped(area, members.iter().map(|&(number, cell)| (shape.index(cell), number)))
        };
        let (groups, pairs) = (rules.groups().iter().enumerate(), rules.pairs().iter().enumerate());
        let in_groups = groups.flat_map(|(at, it)| iproduct!([at], it.cells().iter().copied()));
        let in_pairs = pairs.flat_map(|(at, it)| iproduct!([at], it.cells()));
        let mut is_peer = vec![false; area * area];
        for group in rules.groups() {
            for &a in group.cells() {
                let row = &mut is_peer[shape.index(a) * area..];
                group.cells().iter().for_each(|&b| row[shape.index(b)] = a != b);
            }
        }
        let peers = is_peer.chunks(area).map(|row| row.iter().positions(|&it| it));
        let peers: Lists<Cell> = peers.map(|row| row.map(|index| shape.cell(index))).collect();
        let grouped =
            shape.cells().zip(peers.iter()).flat_map(|(a, all)| all.iter().map(move |&b| [a, b]));
        let mut near = [vec![0; shape.side()], vec![0; shape.side()]];
        for [a, b] in grouped.chain(rules.pairs().iter().map(Pair::cells)) {
            if a.row != b.row && a.col != b.col {
                for (way, a, b) in [(0, a.row, b.row), (1, a.col, b.col)] {
                    near[way][a] |= 1 << b;
                    near[way][b] |= 1 << a;
                }
            }
        }
        Layout {
            rules: rules.clone(),
            shape,
            groups: rules.groups().iter().cloned().map(Arc::new).collect(),
            clues: Clue::all(rules),
            groups_of: by_cell(in_groups.collect()),
            pairs_of: by_cell(in_pairs.collect()),
            peers,
            near,
            is_peer,
        }
    }

    pub fn contains(&self, (cell, digit): Candidate) -> bool {
        self.shape.contains(cell) && self.shape.digits().contains(digit)
    }

    /// The groups with a cell for every digit. A smaller one can do without any digit, so has no need.
    pub fn full_groups(&self) -> impl Iterator<Item = &Arc<Group>> + Clone {
        self.groups.iter().filter(|group| group.cells().len() == self.shape.side())
    }

    /// The owner of each need: the cells, and then each full group's digits.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        let places = self.full_groups().flat_map(|group| {
            self.shape.digits().into_iter().map(|digit| Owner::Group(group.clone(), digit))
        });
        self.shape.cells().map(Owner::Cell).chain(places)
    }

    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = &Arc<Group>> {
        self.groups_of[self.shape.index(cell)].iter().map(|&number| &self.groups[number])
    }

    pub fn share_a_group(&self, a: Cell, b: Cell) -> bool {
        self.is_peer[self.shape.index(a) * self.shape.area() + self.shape.index(b)]
    }

    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.peers[self.shape.index(cell)]
    }

    /// Each pair of the candidate's cell, its other cell, and the digits that it rules out there.
    pub fn across(&self, (cell, digit): Candidate) -> impl Iterator<Item = (&Pair, Cell, Choices)> {
        self.pairs_of[self.shape.index(cell)].iter().map(move |&number| {
            let pair = &self.rules.pairs()[number];
            let ([first, second], relation) = (pair.cells(), pair.relation());
            let forbids = |&other: &Digit| relation.forbids(other, digit);
            match cell == first {
                true => (pair, second, relation.forbidden(digit)),
                false => (pair, first, self.shape.digits().into_iter().filter(forbids).collect()),
            }
        })
    }

    /// Whether two candidates cannot both be true.
    pub fn conflict(&self, a: Candidate, b: Candidate) -> bool {
        self.conflict_plainly(a, b) || self.pair_between(a, b).is_some()
    }

    /// Whether they share a cell, or a digit and a group.
    pub fn conflict_plainly(&self, a: Candidate, b: Candidate) -> bool {
        if a.1 == b.1 { self.share_a_group(a.0, b.0) } else { a.0 == b.0 }
    }

    /// A pair that forbids these two together.
    pub fn pair_between(&self, a: Candidate, b: Candidate) -> Option<&Pair> {
        let pairs = self.pairs_of[self.shape.index(a.0)].iter().map(|&it| &self.rules.pairs()[it]);
        pairs.into_iter().find(|pair| match pair.cells() {
            ends if ends == [a.0, b.0] => pair.relation().forbids(a.1, b.1),
            ends => ends == [b.0, a.0] && pair.relation().forbids(b.1, a.1),
        })
    }
}
