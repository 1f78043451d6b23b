//! Which cells are peers: those that the rules never let hold the same digit.

use pearl_derivation::grid::{Cell, Shape};

use crate::rules::{Group, Pair};

pub(super) struct Peers {
    shape: Shape,
    /// A row for each cell, with an entry for each cell.
    table: Vec<bool>,
}

impl Peers {
    pub fn new(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Peers {
        let mut peers = Peers { shape, table: vec![false; shape.area() * shape.area()] };
        for group in groups {
            for (index, &a) in group.cells().iter().enumerate() {
                for &b in &group.cells()[..index] {
                    peers.add([a, b]);
                }
            }
        }
        for pair in pairs {
            if shape.digits().into_iter().all(|digit| pair.relation().forbids(digit, digit)) {
                peers.add(pair.cells());
            }
        }
        peers
    }

    /// Whether two cells must hold different digits.
    pub fn differ(&self, a: Cell, b: Cell) -> bool {
        self.table[self.entry(a, b)]
    }

    fn add(&mut self, [a, b]: [Cell; 2]) {
        for entry in [self.entry(a, b), self.entry(b, a)] {
            self.table[entry] = true;
        }
    }

    fn entry(&self, a: Cell, b: Cell) -> usize {
        self.shape.index(a) * self.shape.area() + self.shape.index(b)
    }
}
