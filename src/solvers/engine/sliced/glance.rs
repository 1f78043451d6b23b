//! The plain search goes first, for as long as it seldom fails.
//!
//! A sweep costs the same for one board as for 512. So a loose grid, which one dive can fill, is
//! far quicker a board at a time, and only a search that keeps failing needs the lanes.

use pearl_derivation::grid::{Choices, Digit};
use pearl_derivation::walk::{Step, Visit};

use super::search::{Round, Search};
use crate::engine::board::Board;
use crate::engine::rules::Rules;
use crate::engine::search::restless;

/// After this many solutions there are likely to be many more, and the lanes count them faster.
const SOME: usize = 16;

/// The failures that the plain search may yet have.
#[derive(Clone, Copy)]
pub struct Glance {
    left: usize,
    whole: usize,
}

impl Glance {
    pub const ENDLESS: Glance = Glance { left: usize::MAX, whole: usize::MAX };

    /// A dive in the lanes costs far more on a larger grid. This is 14 for a 9x9, and 339 for a 16x16.
    pub fn new(rules: &Rules) -> Glance {
        let whole = rules.shape().area().pow(3) / 50_000 + 4;
        if Search::takes(rules) { Glance { left: whole, whole } } else { Glance::ENDLESS }
    }

    /// A solution shows that the plain search is doing well, and gives it all its failures back.
    pub fn note<Answer>(&mut self, visit: &Visit<Answer>) {
        match visit.step {
            Step::Fail => self.left = self.left.saturating_sub(1),
            Step::Done(_) => self.left = self.whole,
            Step::Split(_) => {}
        }
    }

    /// A search that finds nothing is dear even if it fails at once, since it starts from the root.
    pub fn note_refutation(&mut self) {
        if self.whole < usize::MAX {
            self.left = self.left.saturating_sub(self.whole / 4);
        }
    }

    pub fn is_over(self) -> bool {
        self.left == 0
    }
}

/// The whole search under clues, as an iterator over rounds.
pub enum Hunt {
    Plain(Box<Plain>),
    Sliced(Box<Search>),
}

pub struct Plain {
    rules: Rules,
    cells: Vec<Choices>,
    visits: Box<dyn Iterator<Item = Visit<Board>> + Send + Sync>,
    glance: Glance,
    found: Vec<Vec<Digit>>,
}

impl Hunt {
    /// `None` unless the lanes could take these rules.
    pub fn new(rules: &Rules, cells: &[Choices]) -> Option<Hunt> {
        Search::takes(rules).then(|| {
            Hunt::Plain(Box::new(Plain {
                visits: Box::new(restless(rules, cells.to_vec(), |_| 0)),
                glance: Glance::new(rules),
                rules: rules.clone(),
                cells: cells.to_vec(),
                found: Vec::new(),
            }))
        })
    }

    /// Gives away half of the work that is left, if it can.
    pub fn share(&mut self) -> Option<Hunt> {
        match self {
            Hunt::Plain(_) => None,
            Hunt::Sliced(search) => Some(Hunt::Sliced(Box::new(search.share()?))),
        }
    }
}

impl Iterator for Hunt {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        match self {
            Hunt::Sliced(search) => search.next(),
            Hunt::Plain(plain) if plain.glance.is_over() || plain.found.len() == SOME => {
                let found = std::mem::take(&mut plain.found);
                *self = Hunt::Sliced(Box::new(Search::new(&plain.rules, &plain.cells, found)));
                self.next()
            }
            Hunt::Plain(plain) => {
                let visit = plain.visits.next()?;
                plain.glance.note(&visit);
                let solution = visit.answer().map(|board| board.digits(plain.cells.len()));
                plain.found.extend(solution.clone());
                Some(Round { nodes: 1, solutions: solution.into_iter().collect() })
            }
        }
    }
}
