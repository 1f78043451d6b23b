//! When to take back the guesses that have led nowhere.
//!
//! One unlucky guess near the root can cost hours, though almost any other would find a solution at
//! once (Gomes, Selman and Kautz, 1998). So after a run of failures the search goes back to its
//! earliest guess that has yielded no solution, and splits that board afresh, keeping its blame.
//!
//! No solution comes twice, since only barren work is done again. None is lost, since the board
//! that is tried again holds all that was abandoned. And it ends, since its patience grows.

use crate::random::Random;

/// Failures without a solution before a search that has kept to its order gives that order up.
const LONG: u64 = 5000;

/// Failures before the next restart. Each later one waits half as long again.
const SHORT: u64 = 100;

/// A search is stuck if this many barren guesses have stood throughout a run of failures. With fewer
/// it is getting through a hard proof, which a restart would only throw away.
const STUCK: u32 = 4;

/// An accumulator threaded through the walk.
pub(super) struct Restarts {
    solutions: u64,
    /// The failures since the last solution, or since the patience last ran out.
    drought: u64,
    /// The drought that brings a restart, if the search is stuck.
    patience: u64,
    /// The patience after that restart.
    next_patience: u64,
    /// The fewest barren guesses that have stood at any time in the drought.
    standing: u32,
    /// How many it takes to be stuck.
    stuck: u32,
    /// Whether the restart under way has abandoned a node.
    abandoning: bool,
    /// What breaks ties between options, once the patience has run out. Its seed is fixed.
    lots: Option<Random>,
}

/// How many solutions had been found when two splits were made. If there are still as many, the
/// guess of that split has been barren.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    /// For a second child, the split that made it.
    own: Option<u64>,
    /// The nearest split above whose second child is yet to be visited.
    waiting: Option<u64>,
    /// How many such splits there are since the last solution before the nearest.
    guesses: u32,
}

impl Lineage {
    pub const ROOT: Lineage = Lineage { own: None, waiting: None, guesses: 0 };
}

/// What to do with a node.
pub(super) enum Turn {
    /// Take its branch.
    Proceed,
    /// Take its branch, whose guess is refuted, and drop the guesses that would fail alike.
    Generalise,
    /// Pass over it, since a board above is to be tried again.
    Abandon,
    /// Split its parent's board afresh, since the guess was abandoned and not refuted.
    Retry,
}

impl Restarts {
    fn after(patience: u64, next_patience: u64) -> Restarts {
        Restarts {
            solutions: 0,
            drought: 0,
            patience,
            next_patience,
            standing: u32::MAX,
            stuck: STUCK,
            abandoning: false,
            lots: None,
        }
    }

    pub fn never() -> Restarts {
        Restarts::after(u64::MAX, u64::MAX)
    }

    /// So late that a quick search gives its solutions in the plain order.
    pub fn late() -> Restarts {
        Restarts::after(LONG, SHORT)
    }

    pub fn early() -> Restarts {
        Restarts::after(SHORT, SHORT)
    }

    /// After every failure, so that a law can see many restarts in a small search.
    pub fn hasty() -> Restarts {
        Restarts { stuck: 1, ..Restarts::after(1, 1) }
    }

    pub fn failed(&mut self) {
        self.drought += 1;
    }

    pub fn solved(&mut self) {
        self.solutions += 1;
        self.standing = u32::MAX;
        self.drought = 0;
    }

    #[inline]
    pub fn tie_break(&mut self) -> u64 {
        self.lots.as_mut().map_or(0, Random::word)
    }

    /// The lineages of the two children of a node.
    #[inline]
    pub fn children(&self, parent: Lineage) -> [Lineage; 2] {
        let now = Some(self.solutions);
        let guesses = self.barren_guesses(parent) + 1;
        [Lineage { own: None, waiting: now, guesses }, Lineage { own: now, ..parent }]
    }

    /// A restart falls due just after a failure, so it meets only second children, deepest first.
    #[inline]
    pub fn turn(&mut self, node: Lineage) -> Turn {
        let barren = Some(self.solutions);
        if node.own.is_some() {
            self.standing = self.standing.min(self.barren_guesses(node));
        }
        if self.drought >= self.patience {
            if node.waiting == barren && (self.abandoning || self.standing >= self.stuck) {
                self.abandoning = true;
                return Turn::Abandon;
            }
            self.end_drought();
        }
        if std::mem::take(&mut self.abandoning) {
            Turn::Retry
        } else if self.lots.is_some() && node.own == barren {
            Turn::Generalise
        } else {
            Turn::Proceed
        }
    }

    fn barren_guesses(&self, node: Lineage) -> u32 {
        if node.waiting == Some(self.solutions) { node.guesses } else { 0 }
    }

    fn end_drought(&mut self) {
        self.standing = u32::MAX;
        self.drought = 0;
        if self.abandoning {
            self.patience = self.next_patience;
        }
        self.next_patience = self.patience.saturating_add(self.patience.div_ceil(2));
        self.lots.get_or_insert_with(|| Random::new(0));
    }
}
