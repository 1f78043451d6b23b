//! Pencil marks under some rules, and the two things that can be done to them.

use std::fmt;
use std::iter::repeat;
use std::ops::Index;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices};

use super::layout::Layout;
use super::{Candidate, Need, Owner};

#[derive(Clone)]
pub(super) struct Marks {
    pub layout: Arc<Layout>,
    /// In reading order.
    pub cells: Vec<Choices>,
}

impl Marks {
    pub fn holds(&self, (cell, digit): Candidate) -> bool {
        self.layout.shape.contains(cell) && self[cell].contains(digit)
    }

    pub fn of(&self, cells: &[Cell]) -> Vec<Choices> {
        cells.iter().map(|&cell| self[cell]).collect()
    }

    pub fn options(&self, owner: &Owner) -> impl Iterator<Item = Candidate> {
        let digits = match owner {
            Owner::Cell(_) => self.layout.shape.digits(),
            Owner::Group(_, digit) => Choices::only(*digit),
        };
        owner.cells().iter().flat_map(move |&cell| repeat(cell).zip(self[cell] & digits))
    }

    pub fn need(&self, owner: Owner) -> Need {
        Need { options: self.options(&owner).collect(), owner }
    }

    /// The candidates that conflict with this one. Some may come twice.
    pub fn rivals(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        let own = repeat(cell).zip(self[cell] - Choices::only(digit));
        let peers = self.layout.peers(cell).iter().filter(move |&&peer| self[peer].contains(digit));
        let paired = self.layout.across((cell, digit));
        let paired = paired.flat_map(|(_, other, digits)| repeat(other).zip(self[other] & digits));
        own.chain(peers.map(move |&peer| (peer, digit))).chain(paired)
    }

    /// The candidates that conflict with every one of these, of which there must be some.
    pub fn against(&self, all: &[Candidate]) -> Vec<Candidate> {
        let is_rival = |&it: &Candidate| all[1..].iter().all(|&one| self.layout.conflict(one, it));
        self.rivals(all[0]).filter(is_rival).collect()
    }

    /// Less these candidates, and the rivals of those that are placed.
    pub fn changed(&self, placed: &[Candidate], removed: &[Candidate]) -> Marks {
        let mut cells = self.cells.clone();
        let rivals = placed.iter().flat_map(|&it| self.rivals(it));
        rivals.chain(removed.iter().copied()).for_each(|(cell, digit)| {
            let own = &mut cells[self.layout.shape.index(cell)];
            *own = *own - Choices::only(digit);
        });
        Marks { layout: self.layout.clone(), cells }
    }
}

impl Index<Cell> for Marks {
    type Output = Choices;

    #[inline]
    fn index(&self, cell: Cell) -> &Choices {
        &self.cells[self.layout.shape.index(cell)]
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} under {:?}", self.cells, self.layout.rules)
    }
}
