//! The candidates of each cell, under some rules.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices};

use super::reason::{Candidate, Need, Owner, in_cell};
use super::tables::RuleTables;

#[derive(Clone)]
pub(super) struct PencilMarks {
    pub tables: Arc<RuleTables>,
    /// In reading order.
    pub cells: Vec<Choices>,
}

impl PencilMarks {
    pub fn holds(&self, (cell, digit): Candidate) -> bool {
        self.tables.shape.contains(cell) && self[cell].contains(digit)
    }

    pub(crate) fn choices_of(&self, cells: &[Cell]) -> Vec<Choices> {
        cells.iter().map(|&cell| self[cell]).collect()
    }

    /// The candidates that are left of a cell's digits, or of a digit's places in a group.
    pub fn options(&self, owner: &Owner) -> Vec<Candidate> {
        let mut options = vec![];
        match *owner {
            Owner::Cell(cell) => options.extend(in_cell(cell, self[cell])),
            Owner::Group(ref group, digit) => {
                for &cell in group.cells() {
                    if self[cell].contains(digit) {
                        options.push((cell, digit));
                    }
                }
            }
        }
        options
    }

    pub fn need(&self, owner: Owner) -> Need {
        Need { options: self.options(&owner), owner }
    }

    /// The candidates that conflict with this one. Some may come twice.
    pub fn conflicts(&self, candidate: Candidate) -> Vec<Candidate> {
        self.common_conflicts(&[candidate])
    }

    /// The candidates that conflict with every one of these, of which there must be some.
    pub(crate) fn common_conflicts(&self, candidates: &[Candidate]) -> Vec<Candidate> {
        let (tables, (cell, digit), mut found) = (&*self.tables, candidates[0], vec![]);
        let mut consider = |other: Cell, digits: Choices| {
            for candidate in in_cell(other, self[other] & digits) {
                if candidates[1..].iter().all(|&one| tables.conflict(one, candidate)) {
                    found.push(candidate);
                }
            }
        };
        consider(cell, self[cell] - Choices::only(digit));
        for &peer in tables.peers(cell) {
            if self[peer].contains(digit) {
                consider(peer, Choices::only(digit));
            }
        }
        for pair in tables.pairs_of(cell) {
            let (other, forbidden) = tables.across(pair, (cell, digit));
            consider(other, forbidden);
        }
        found
    }

    /// The marks less what is removed, and less what conflicts with what is placed.
    pub fn changed(&self, placed: &[Candidate], removed: &[Candidate]) -> PencilMarks {
        let mut after = self.clone();
        for &candidate in placed {
            after.remove(&self.conflicts(candidate));
        }
        after.remove(removed);
        after
    }

    pub fn remove(&mut self, candidates: &[Candidate]) {
        for &(cell, digit) in candidates {
            let choices = &mut self.cells[self.tables.shape.index(cell)];
            *choices = *choices - Choices::only(digit);
        }
    }
}

impl Index<Cell> for PencilMarks {
    type Output = Choices;

    #[inline]
    fn index(&self, cell: Cell) -> &Choices {
        &self.cells[self.tables.shape.index(cell)]
    }
}

impl fmt::Debug for PencilMarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} under {:?}", self.cells, self.tables.rules)
    }
}
