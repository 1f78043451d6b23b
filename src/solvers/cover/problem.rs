use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use pearl_derivation::walk::Visit;

use super::dense::dense;
use super::naive;
use super::search::{CoverSearch, Keep, Share};
use super::sparse::sparse;
use super::table::OptionTable;
use crate::budget::{Budget, GaveUp};

/// An exact cover problem whose actions are `A`s. A [`Builder`](super::Builder) makes one.
///
/// A solution is a set of actions, listed in the order chosen. The search takes the requirement
/// with the fewest actions left, the first declared on a tie, and tries its actions in order. Where
/// requirements have other bounds than one, it tries first the actions that those are most short of.
#[derive(Clone)]
pub struct Problem<A> {
    pub(crate) actions: Vec<A>,
    #[doc(hidden)]
    pub table: Arc<OptionTable>,
    search: Arc<dyn CoverSearch>,
}

/// One of some disjoint parts of a search. It parses from `K/N`, with `K` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    index: u32,
    of: u32,
}

/// The text is not a [`Part`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a part is K/N, with K from 1 to N")]
#[non_exhaustive]
pub struct ParsePartError;

impl<A> Problem<A> {
    #[doc(hidden)]
    pub fn new(table: OptionTable, actions: Vec<A>) -> Problem<A> {
        let table = Arc::new(table);
        Problem { actions, search: best_search(&table), table }
    }

    /// The specification, `filter exact . subsets`, which tries all `2^n` sets of `n` actions.
    pub fn solutions_naive(&self) -> impl Iterator<Item = Vec<&A>> {
        naive::solve(&self.table).map(|options| self.named(&options))
    }

    /// Every solution, lazily, so that stopping early is `take` or `find`.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&A>> {
        self.solutions_within(Budget::UNLIMITED).map_while(Result::ok)
    }

    /// The solutions, and then [`GaveUp`] if the budget of nodes ends them early.
    pub fn solutions_within(
        &self,
        budget: Budget,
    ) -> impl Iterator<Item = Result<Vec<&A>, GaveUp>> {
        self.named_solutions(budget, Box::new(|_| true))
    }

    /// Like [`solutions_within`](Problem::solutions_within), but each partial solution is shown to
    /// `keep` as it gains an action, and is cut off with all that extends it if `keep` says no.
    pub fn solutions_where<'a>(
        &'a self,
        budget: Budget,
        keep: impl Fn(&[&A]) -> bool + 'a,
    ) -> impl Iterator<Item = Result<Vec<&'a A>, GaveUp>> {
        self.named_solutions(budget, Box::new(move |options| keep(&self.named(options))))
    }

    /// The number of solutions, without building them.
    pub fn count(&self) -> u64 {
        self.search.clone().shares(1.0).map(|share| (share.count)()).sum()
    }

    /// The solutions in one part of the search. The parts depend on nothing but the problem and
    /// their number, and they add up to the whole.
    pub fn count_part(&self, part: Part) -> u64 {
        self.shares(part).map(|share| (share.count)()).sum()
    }

    /// How many nodes the search has at each depth. The root, dead ends and solutions all count.
    pub fn nodes_per_depth(&self) -> Vec<u64> {
        self.visits().fold(Vec::new(), |nodes, visit| count_at_depth(nodes, visit.depth))
    }

    #[doc(hidden)]
    pub fn visits(&self) -> impl Iterator<Item = Visit<Vec<usize>>> + use<A> {
        self.search.clone().visits(Box::new(|_| true))
    }

    /// The subtrees of one part, to count on any threads.
    #[doc(hidden)]
    pub fn shares(&self, part: Part) -> impl Iterator<Item = Share> + Send + use<A> {
        shares_of(self.search.clone(), part)
    }

    fn named_solutions<'a>(
        &'a self,
        budget: Budget,
        keep: Keep<'a>,
    ) -> impl Iterator<Item = Result<Vec<&'a A>, GaveUp>> {
        solutions_of(self.search.clone(), budget, keep).map(|found| Ok(self.named(&found?)))
    }

    fn named(&self, options: &[usize]) -> Vec<&A> {
        options.iter().map(|&option| &self.actions[option]).collect()
    }
}

// These three stand outside `Problem`, so as not to be compiled again for each type of action.

fn best_search(table: &Arc<OptionTable>) -> Arc<dyn CoverSearch> {
    match dense(table) {
        Some(small) => small,
        None => sparse(table),
    }
}

fn solutions_of<'a>(
    search: Arc<dyn CoverSearch>,
    budget: Budget,
    keep: Keep<'a>,
) -> Box<dyn Iterator<Item = Result<Vec<usize>, GaveUp>> + 'a> {
    Box::new(budget.spend(search.visits(keep)))
}

/// Many small subtrees are dealt out in turn, so that each part gets some of every kind.
fn shares_of(search: Arc<dyn CoverSearch>, part: Part) -> Box<dyn Iterator<Item = Share> + Send> {
    let all = search.shares(f64::from(part.of.max(16)) * 256.0);
    let own = all.skip(part.index as usize).step_by(part.of as usize);
    Box::new(own.map(move |share| Share { fraction: share.fraction * f64::from(part.of), ..share }))
}

/// The counts of nodes at each depth, with one more at `depth`.
pub fn count_at_depth(mut nodes: Vec<u64>, depth: usize) -> Vec<u64> {
    nodes.resize(nodes.len().max(depth + 1), 0);
    nodes[depth] += 1;
    nodes
}

impl<A> fmt::Debug for Problem<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Problem({} requirements, {} actions)", self.table.items, self.actions.len())
    }
}

impl Part {
    /// The whole search.
    pub const WHOLE: Part = Part { index: 0, of: 1 };

    /// Part `k` of `n`, if `k` is from 1 to `n`.
    pub fn new(k: u32, n: u32) -> Option<Part> {
        (1..=n).contains(&k).then(|| Part { index: k - 1, of: n })
    }
}

impl FromStr for Part {
    type Err = ParsePartError;

    fn from_str(text: &str) -> Result<Part, ParsePartError> {
        let part = |(k, n): (&str, &str)| Part::new(k.parse().ok()?, n.parse().ok()?);
        text.split_once('/').and_then(part).ok_or(ParsePartError)
    }
}
