//! For each cell, the cells that the groups and pairs tie it to, and how.

use pearl_derivation::grid::{Choices, Digit, Shape};

use crate::rules::{Group, Pair};

/// A cell that has a candidate in conflict with one of some other cell.
#[derive(Clone, Default)]
pub(super) struct Neighbour {
    pub cell: usize,
    shares_a_group: bool,
    /// Whether such a group has a cell for every digit, and so makes needs.
    pub shares_a_full_group: bool,
    /// For each digit of the other cell, those that pairs forbid here. It is empty if there is no pair.
    forbidden: Vec<Choices>,
}

impl Neighbour {
    pub fn has_other_conflicts(&self) -> bool {
        self.shares_a_group != self.shares_a_full_group || !self.forbidden.is_empty()
    }

    /// Its digits that conflict with `digit` in the other cell, and share no need with it.
    #[inline]
    pub fn other_conflicts(&self, digit: Digit) -> Choices {
        let same = |holds: bool| if holds { Choices::only(digit) } else { Choices::NONE };
        let by_pairs = self.forbidden.get(digit.index()).copied().unwrap_or_default();
        (same(self.shares_a_group) | by_pairs) - same(self.shares_a_full_group)
    }
}

/// The neighbours of each cell, in reading order.
pub(super) fn neighbours(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Vec<Vec<Neighbour>> {
    let mut all = vec![Vec::new(); shape.area()];
    for group in groups {
        let cells: Vec<usize> = group.cells().iter().map(|&cell| shape.index(cell)).collect();
        for (&a, &b) in itertools::iproduct!(&cells, &cells).filter(|(a, b)| a != b) {
            let neighbour = entry(&mut all[a], b);
            neighbour.shares_a_group = true;
            neighbour.shares_a_full_group |= cells.len() == shape.side();
        }
    }
    for pair in pairs {
        let [a, b] = pair.cells().map(|cell| shape.index(cell));
        let mut forbid = |from: usize, to, digit: Digit, digits| {
            let forbidden = &mut entry(&mut all[from], to).forbidden;
            forbidden.resize(shape.side(), Choices::NONE);
            forbidden[digit.index()] = forbidden[digit.index()] | digits;
        };
        for first in shape.digits() {
            let seconds = pair.relation().forbidden(first) & shape.digits();
            forbid(a, b, first, seconds);
            for second in seconds {
                forbid(b, a, second, Choices::only(first));
            }
        }
    }
    all
}

fn entry(neighbours: &mut Vec<Neighbour>, cell: usize) -> &mut Neighbour {
    let index = neighbours.partition_point(|neighbour| neighbour.cell < cell);
    if neighbours.get(index).is_none_or(|neighbour| neighbour.cell != cell) {
        neighbours.insert(index, Neighbour { cell, ..Neighbour::default() });
    }
    &mut neighbours[index]
}
