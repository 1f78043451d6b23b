//! The rules as tables: which candidates conflict, and which clues can be asked.

use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::clues::{ClueRule, engines_clues, players_clues};
use super::lists::transposed;
use super::reason::Candidate;
use crate::engine::Rules;
use crate::lists::Lists;
use crate::rules::{Group, Pair};

pub(super) struct RuleTables {
    pub rules: Rules,
    pub shape: Shape,
    pub groups: Vec<Arc<Group>>,
    /// The groups with a cell for every digit. A smaller one can do without any digit, so has no need.
    pub full_groups: Vec<Arc<Group>>,
    pub clues: Vec<ClueRule>,
    /// For each cell, the numbers of its groups.
    groups_of: Lists<usize>,
    /// For each cell, the numbers of its pairs.
    pairs_of: Lists<usize>,
    /// For each cell, the others that share a group with it.
    peers: Lists<Cell>,
    /// `peers`, as a square table.
    is_peer: Vec<bool>,
    /// For each cell, a bit for each row in which it sees a cell off its own row and column.
    /// Finned fish use it to skip the rows that no fin can see.
    pub rows_seen: Vec<u32>,
    /// The same for columns.
    pub columns_seen: Vec<u32>,
}

impl RuleTables {
    pub(crate) fn for_player(rules: &Rules) -> RuleTables {
        RuleTables { clues: players_clues(rules), ..RuleTables::without_clues(rules) }
    }

    /// With these tables, the basic techniques remove what the prune of `groups` does.
    pub(crate) fn for_engine(rules: &Rules) -> RuleTables {
        let tables = RuleTables::without_clues(rules);
        let differ = |a, b| {
            tables.shape.digits().into_iter().all(|digit| tables.conflict((a, digit), (b, digit)))
        };
        RuleTables { clues: engines_clues(rules, &differ), ..tables }
    }

    fn without_clues(rules: &Rules) -> RuleTables {
        let (shape, area) = (rules.shape(), rules.shape().area());
        let (mut groups, mut full_groups) = (vec![], vec![]);
        let (mut group_cells, mut pair_cells) = (Lists::new(), Lists::new());
        let mut is_peer = vec![false; area * area];
        for group in rules.groups() {
            let shared = Arc::new(group.clone());
            if group.cells().len() == shape.side() {
                full_groups.push(shared.clone());
            }
            groups.push(shared);
            group_cells.push(group.cells().iter().map(|&cell| shape.index(cell)));
            for &a in group.cells() {
                for &b in group.cells() {
                    is_peer[shape.index(a) * area + shape.index(b)] = a != b;
                }
            }
        }
        let (mut rows_seen, mut columns_seen) = (vec![0; area], vec![0; area]);
        let mut note_sight = |a: Cell, b: Cell| {
            if a.row != b.row && a.col != b.col {
                rows_seen[shape.index(a)] |= 1 << b.row;
                columns_seen[shape.index(a)] |= 1 << b.col;
            }
        };
        let mut peers = Lists::new();
        for (index, cell) in shape.cells().enumerate() {
            let numbers = (0..area).filter(|other| is_peer[index * area + other]);
            peers.push(numbers.map(|other| shape.cell(other)));
            for &peer in &peers[index] {
                note_sight(cell, peer);
            }
        }
        for [a, b] in rules.pairs().iter().map(Pair::cells) {
            pair_cells.push([shape.index(a), shape.index(b)]);
            note_sight(a, b);
            note_sight(b, a);
        }
        RuleTables {
            rules: rules.clone(),
            shape,
            groups,
            full_groups,
            clues: vec![],
            groups_of: transposed(&group_cells, area),
            pairs_of: transposed(&pair_cells, area),
            peers,
            is_peer,
            rows_seen,
            columns_seen,
        }
    }

    /// Whether the grid has this cell and this digit.
    pub fn contains(&self, (cell, digit): Candidate) -> bool {
        self.shape.contains(cell) && self.shape.digits().contains(digit)
    }

    pub(crate) fn has_pairs(&self) -> bool {
        !self.rules.pairs().is_empty()
    }

    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = &Arc<Group>> {
        self.groups_of[self.shape.index(cell)].iter().map(|&number| &self.groups[number])
    }

    pub(crate) fn pairs_of(&self, cell: Cell) -> impl Iterator<Item = &Pair> {
        self.pairs_of[self.shape.index(cell)].iter().map(|&number| &self.rules.pairs()[number])
    }

    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.peers[self.shape.index(cell)]
    }

    /// The other cell of a pair, and the digits that a candidate in this cell rules out there.
    pub fn across(&self, pair: &Pair, (cell, digit): Candidate) -> (Cell, Choices) {
        let ([first, second], relation) = (pair.cells(), pair.relation());
        if cell == first {
            return (second, relation.forbidden(digit));
        }
        let is_forbidden = |&other: &Digit| relation.forbids(other, digit);
        (first, self.shape.digits().into_iter().filter(is_forbidden).collect())
    }

    /// Whether two candidates cannot both be true.
    pub(crate) fn conflict(&self, a: Candidate, b: Candidate) -> bool {
        self.conflict_without_pairs(a, b) || self.pair_between(a, b).is_some()
    }

    /// Whether two candidates share a cell, or a digit and a group.
    pub(crate) fn conflict_without_pairs(&self, a: Candidate, b: Candidate) -> bool {
        if a.1 != b.1 {
            return a.0 == b.0;
        }
        self.is_peer[self.shape.index(a.0) * self.shape.area() + self.shape.index(b.0)]
    }

    /// A pair that forbids two candidates together.
    pub(crate) fn pair_between(&self, a: Candidate, b: Candidate) -> Option<&Pair> {
        self.pairs_of(a.0).find(|pair| {
            pair.cells() == [a.0, b.0] && pair.relation().forbids(a.1, b.1)
                || pair.cells() == [b.0, a.0] && pair.relation().forbids(b.1, a.1)
        })
    }
}
