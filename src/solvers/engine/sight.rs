use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};

use crate::rules::{Group, Pair};

/// Which cells see each other: those that can never hold the same digit.
pub(super) struct Sight {
    pub shape: Shape,
    /// For each two cells, by their indices.
    differ: Vec<bool>,
}

impl Sight {
    pub fn new(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Sight {
        let grouped = groups.iter().flat_map(|it| it.cells().iter().copied().array_combinations());
        let unequal =
            |pair: &&Pair| shape.digits().into_iter().all(|it| pair.relation().forbids(it, it));
        let mut differ = vec![false; shape.area() * shape.area()];
        for cells in grouped.chain(pairs.iter().filter(unequal).map(Pair::cells)) {
            let [a, b] = cells.map(|cell| shape.index(cell));
            differ[a * shape.area() + b] = true;
            differ[b * shape.area() + a] = true;
        }
        Sight { shape, differ }
    }

    pub fn differ(&self, a: Cell, b: Cell) -> bool {
        self.differ[self.shape.index(a) * self.shape.area() + self.shape.index(b)]
    }
}
