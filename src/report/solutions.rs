//! Checking and comparing the solutions that rungs give, without keeping them.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Digit, Marks, Shape};

/// A digest of some solutions, which is the same whatever their order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Digest {
    pub count: u64,
    fingerprints: u64,
}

impl Digest {
    pub fn with(self, grid: &[Digit]) -> Digest {
        let fingerprints = self.fingerprints.wrapping_add(fingerprint(grid));
        Digest { count: self.count + 1, fingerprints }
    }
}

fn fingerprint(grid: &[Digit]) -> u64 {
    let mut hasher = DefaultHasher::new();
    grid.hash(&mut hasher);
    hasher.finish()
}

/// Holds each grid against the puzzle, and against its rows, columns and boxes.
pub(super) struct Referee {
    shape: Shape,
    cells: Vec<Choices>,
    seen: HashSet<u64>,
}

impl Referee {
    pub fn new(marks: &Marks) -> Referee {
        Referee {
            shape: marks.shape(),
            cells: marks.cells().copied().collect(),
            seen: HashSet::new(),
        }
    }

    /// What is wrong with giving this grid next, if anything.
    pub fn check(&mut self, grid: &[Digit]) -> Result<(), String> {
        let Some(fault) = self.fault(grid) else { return Ok(()) };
        let drawn = grid.chunks(self.shape.side()).map(|row| row.iter().join("")).join(" ");
        Err(format!("it gave {drawn}, {fault}"))
    }

    fn fault(&mut self, grid: &[Digit]) -> Option<String> {
        if grid.len() != self.cells.len() {
            return Some("which is not of the puzzle's size".into());
        }
        let mut used = [[Choices::NONE; Shape::MAX_SIDE]; 3];
        for ((cell, &digit), choices) in self.shape.cells().zip(grid).zip(&self.cells) {
            if !choices.contains(digit) {
                return Some(format!("but the puzzle does not allow {digit} at {cell}"));
            }
            let groups =
                [("row", cell.row), ("column", cell.col), ("box", self.shape.box_of(cell))];
            for (used, (group, index)) in used.iter_mut().zip(groups) {
                if used[index].contains(digit) {
                    return Some(format!("where {group} {} has {digit} twice", index + 1));
                }
                used[index] = used[index] | Choices::only(digit);
            }
        }
        (!self.seen.insert(fingerprint(grid))).then(|| "for the second time".into())
    }
}
