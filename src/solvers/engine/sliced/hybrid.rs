//! The whole search under clues: the plain search for as long as it seldom fails, and then the
//! sliced.
//!
//! A sweep costs the same for one board as for 512. So a loose grid, which one dive can fill, is
//! far quicker a board at a time, and only a search that keeps failing needs the lanes. Above
//! 9x9 the lanes come late or never, so there the plain search first starts again with derived equations.

use pearl_derivation::grid::{Choices, Digit};
use pearl_derivation::walk::{Step, Visit};

use super::equations::{is_large, with_derived_equations};
use super::search::{Round, SlicedSearch};
use crate::engine::board::Board;
use crate::engine::rules::Rules;
use crate::engine::search::visits_with_early_restarts;

/// After this many solutions there are likely to be many more, and the lanes count them faster.
const MOST_PLAIN_SOLUTIONS: usize = 16;

/// The failures of a plain search on a large grid, after which equations are worth deriving.
const FAILURES_BEFORE_DERIVING: usize = 50;

/// The failures that the plain search may have before the sliced search takes over.
#[derive(Clone, Copy)]
pub struct FailureBudget {
    left: usize,
    whole: usize,
}

impl FailureBudget {
    /// For a plain search that goes on to the end.
    pub(crate) const ENDLESS: FailureBudget = FailureBudget { left: usize::MAX, whole: usize::MAX };

    /// A dive in the lanes costs far more on a larger grid. This is 160 for a 9x9, and 485 for a
    /// 16x16.
    pub fn new(rules: &Rules) -> FailureBudget {
        if !SlicedSearch::takes(rules) {
            return FailureBudget::ENDLESS;
        }
        FailureBudget::of(rules.shape().area().pow(3) / 50_000 + 150)
    }

    fn of(whole: usize) -> FailureBudget {
        FailureBudget { left: whole, whole }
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
    pub(crate) fn note_refutation(&mut self) {
        if self.whole < usize::MAX {
            self.left = self.left.saturating_sub(self.whole / 4);
        }
    }

    pub fn is_over(self) -> bool {
        self.left == 0
    }
}

/// An iterator over rounds. While the search is plain, a round is one node.
pub struct HybridSearch(Phase);

enum Phase {
    Plain(Box<PlainPhase>),
    Sliced(Box<SlicedSearch>),
}

struct PlainPhase {
    rules: Rules,
    cells: Vec<Choices>,
    visits: Box<dyn Iterator<Item = Visit<Board>> + Send + Sync>,
    failures: FailureBudget,
    /// Whether equations are derived once the failures are over.
    may_derive: bool,
    /// Whether the sliced search takes over after that.
    may_slice: bool,
    /// The first solutions. A later search starts from the root, and must not give them again.
    found: Vec<Vec<Digit>>,
}

impl HybridSearch {
    /// `None` unless the rules have clues, and nothing of the user's own.
    pub fn new(rules: &Rules, cells: &[Choices]) -> Option<HybridSearch> {
        rules.watchers().facts().filter(|_| !rules.clues().is_empty())?;
        let may_derive = is_large(rules);
        let failures = if may_derive {
            FailureBudget::of(FAILURES_BEFORE_DERIVING)
        } else {
            FailureBudget::new(rules)
        };
        Some(HybridSearch(Phase::Plain(Box::new(PlainPhase {
            rules: rules.clone(),
            cells: cells.to_vec(),
            visits: Box::new(visits_with_early_restarts(rules, cells.to_vec(), |_| 0)),
            failures,
            may_derive,
            may_slice: SlicedSearch::takes(rules),
            found: Vec::new(),
        }))))
    }

    /// Gives away half of the work that is left, for another thread, if it can.
    pub fn share(&mut self) -> Option<HybridSearch> {
        let Phase::Sliced(search) = &mut self.0 else { return None };
        Some(HybridSearch(Phase::Sliced(Box::new(search.share()?))))
    }
}

impl Iterator for HybridSearch {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        if let Phase::Plain(plain) = &mut self.0
            && plain.may_slice
            && (plain.failures.is_over() || plain.found.len() == MOST_PLAIN_SOLUTIONS)
        {
            let found = std::mem::take(&mut plain.found);
            self.0 = Phase::Sliced(Box::new(SlicedSearch::new(&plain.rules, &plain.cells, found)));
        }
        match &mut self.0 {
            Phase::Plain(plain) => plain.round(),
            Phase::Sliced(search) => search.next(),
        }
    }
}

impl PlainPhase {
    fn round(&mut self) -> Option<Round> {
        let visit = self.visits.next()?;
        self.failures.note(&visit);
        let mut round = Round { nodes: 1, solutions: Vec::new() };
        let solution = visit.answer().map(|board| board.digits(self.cells.len()));
        if let Some(solution) = solution.filter(|solution| !self.found.contains(solution)) {
            if self.found.len() < MOST_PLAIN_SOLUTIONS {
                self.found.push(solution.clone());
            } else {
                self.may_derive = false;
            }
            round.solutions.push(solution);
        }
        if self.may_derive && self.failures.is_over() {
            self.derive();
        }
        Some(round)
    }

    fn derive(&mut self) {
        (self.may_derive, self.failures) = (false, FailureBudget::new(&self.rules));
        if let Some(rules) = with_derived_equations(&self.rules, &self.cells) {
            self.visits = Box::new(visits_with_early_restarts(&rules, self.cells.clone(), |_| 0));
        }
    }
}
