//! Putting the techniques together: the easiest step, the path of them, and how hard that is.

use std::iter::successors;

use itertools::{Either, Itertools};
use rustc_hash::FxHashSet;

use super::cache::{LazyGraph, SearchCache};
use super::deduction::Deduction;
use super::found::effect;
use super::graph::MOST_CANDIDATES;
use super::ladder::{LADDER, Search, shortcuts};
use super::lists::sort_by_key;
use super::nested::unrefuted;
use super::position::Position;
use super::reason::Inference;
use super::technique::{Level, Rating, Technique};
use super::trial::Strength;
use crate::budget::Budget;
use crate::outcome::Outcome;

/// How hard a position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of the hardest step on its path, or 0 if there is no step.
    pub rating: Rating,
    /// The technique of that step.
    pub technique: Option<Technique>,
    /// Whether the path ends in a full grid. If not, the rating is only a lower bound: that of the
    /// easiest technique that was not tried to the end, or of the hardest step if the work ran out.
    pub solved: bool,
    /// The level of the rating.
    pub level: Level,
    /// What cut the search short, if anything did.
    pub limit: Option<Limit>,
}

/// Why a search ended before it had tried everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// There are too many candidates for chains and assumptions.
    #[error("chains and assumptions stand aside with more than {MOST_CANDIDATES} candidates")]
    Size,
    /// The [budget](Position::with_budget) ran out.
    #[error("the budget ran out")]
    Budget,
}

impl Position {
    /// The instances of a technique here, easiest first, with one for each different effect.
    /// Where there is a [budget](Position::with_budget), they may be only the first.
    pub fn deductions(&self, technique: Technique) -> Vec<Deduction> {
        self.some_deductions(technique, usize::MAX)
    }

    /// [`deductions`](Position::deductions), with no more than so many from each search of the ladder.
    #[doc(hidden)]
    pub fn some_deductions(&self, technique: Technique, most: usize) -> Vec<Deduction> {
        let graph = LazyGraph::new();
        self.deductions_in(&SearchCache::new(self, &graph), technique, most)
    }

    /// The [`deductions`](Position::deductions) of each technique in turn, and the limit that may
    /// have hidden some.
    #[doc(hidden)]
    pub fn all_deductions(&self, techniques: &[Technique]) -> (Vec<Deduction>, Option<Limit>) {
        let graph = LazyGraph::new();
        let (cache, mut steps) = (SearchCache::new(self, &graph), vec![]);
        for &technique in techniques.iter().unique() {
            steps.extend(self.deductions_in(&cache, technique, usize::MAX));
        }
        let is_too_large = graph.get().is_some_and(Option::is_none);
        let limit = cache.meter.is_spent().then_some(Limit::Budget);
        (steps, limit.or(is_too_large.then_some(Limit::Size)))
    }

    fn deductions_in(
        &self,
        cache: &SearchCache,
        technique: Technique,
        most: usize,
    ) -> Vec<Deduction> {
        let mut steps = vec![];
        let searches = LADDER.iter().filter(|search| search.technique == technique);
        for search in searches.take_while(|_| !cache.meter.is_spent()) {
            for found in search.run(cache, most) {
                steps.push(self.rated(search, found));
            }
        }
        sort_by_key(&mut steps, &|step| usize::from(step.rating().0));
        let mut effects = FxHashSet::default();
        steps.retain(|step| effects.insert(effect(step.inference())));
        steps
    }

    fn rated(&self, search: &Search, (tenths, inference): (u8, Inference)) -> Deduction {
        Deduction::new(self, search.technique, Rating(search.floor.0 + tenths), inference)
    }

    /// The easiest step by any of these techniques. A contradictory position has none.
    pub fn easiest(&self, techniques: &[Technique]) -> Option<Deduction> {
        self.easiest_and_work_left(techniques).0
    }

    fn easiest_and_work_left(&self, techniques: &[Technique]) -> (Option<Deduction>, u64) {
        if self.is_full() || self.is_contradictory() {
            return (None, self.work);
        }
        let graph = LazyGraph::new();
        let (cache, mut best) = (SearchCache::new(self, &graph), None::<Deduction>);
        let searches =
            if self.is_hurried { Either::Left(shortcuts()) } else { Either::Right(LADDER.iter()) };
        for search in searches.filter(|search| techniques.contains(&search.technique)) {
            let to_beat = best.as_ref().map_or(Rating(u8::MAX), Deduction::rating);
            if to_beat <= search.floor {
                break;
            }
            if cache.meter.is_spent() && !Technique::BASIC.contains(&search.technique) {
                return (None, 0);
            }
            if let Some(found) = search.run(&cache, 1).pop() {
                let step = self.rated(search, found);
                if step.rating() < to_beat {
                    best = Some(step);
                }
            }
        }
        (best, cache.meter.left())
    }

    /// The easiest step, again and again until there is none, each with the position after it.
    pub fn path<'a>(
        &self,
        techniques: &'a [Technique],
    ) -> impl Iterator<Item = (Deduction, Position)> + use<'a> {
        successors(self.next_step(techniques), |(_, from)| from.next_step(techniques))
    }

    /// The easiest step, and the position after it.
    pub(crate) fn next_step(&self, techniques: &[Technique]) -> Option<(Deduction, Position)> {
        let (step, work) = self.easiest_and_work_left(techniques);
        let mut after = self.after(step.as_ref()?);
        after.work = work;
        Some((step?, after))
    }

    /// If these techniques find no step here, whether that is because a limit stopped them.
    pub fn limit(&self, techniques: &[Technique]) -> Option<Limit> {
        if self.is_full() || self.is_contradictory() {
            return None;
        }
        if self.lacks_work_below_nesting(techniques) {
            return Some(Limit::Budget);
        }
        if self.open_candidates().len() > MOST_CANDIDATES {
            return techniques.iter().any(|it| it.needs_the_graph()).then_some(Limit::Size);
        }
        // While there is a false candidate to refute, only the budget can stop the deepening.
        let is_unfinished = || match self.outcome() {
            Outcome::Unique(_) => {
                let graph = LazyGraph::new();
                let cache = SearchCache::new(self, &graph);
                cache.trials(Strength::Nets).is_some_and(|trials| !unrefuted(trials).is_empty())
            }
            other => other == Outcome::GaveUp,
        };
        let nests = techniques.contains(&Technique::NestedContradiction);
        (nests && is_unfinished()).then_some(Limit::Budget)
    }

    /// Whether the work runs out before every technique short of nesting has been tried.
    fn lacks_work_below_nesting(&self, techniques: &[Technique]) -> bool {
        let mut below = techniques.to_vec();
        below.retain(|&technique| technique != Technique::NestedContradiction);
        self.budget != Budget::UNLIMITED && matches!(self.easiest_and_work_left(&below), (None, 0))
    }

    /// How hard it is, by the hardest step on its path with every technique.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty_with(Technique::ALL)
    }

    /// [`difficulty`](Position::difficulty), with only these techniques.
    pub fn difficulty_with(&self, techniques: &[Technique]) -> Difficulty {
        let (mut steps, mut end) = (vec![], self.clone());
        while let Some((step, after)) = end.next_step(techniques) {
            steps.push(step);
            end = after;
        }
        end.difficulty_of_path(&steps, techniques)
    }

    /// Whether its difficulty has this level. It stops as soon as that is settled, long before any nesting.
    pub(crate) fn has_level(&self, level: Level) -> bool {
        let mut techniques = Technique::ALL.to_vec();
        techniques.retain(|technique| technique.rating().level() <= level.min(Level::Expert));
        let (mut hardest, mut end) = (Level::Easy, self.clone());
        end.work = u64::MAX;
        while let Some((step, after)) = end.next_step(&techniques) {
            (hardest, end) = (hardest.max(step.rating().level()), after);
            if hardest > level || hardest == Level::Extreme {
                return hardest == level;
            }
        }
        level == if end.is_solved() { hardest } else { Level::Extreme }
    }

    /// The difficulty of the steps that these techniques took to end here.
    #[doc(hidden)]
    pub fn difficulty_of_path(&self, steps: &[Deduction], techniques: &[Technique]) -> Difficulty {
        let (solved, limit) = (self.is_solved(), self.limit(techniques));
        let (rating, technique) = if solved {
            // Of equally hard steps, the first counts.
            let hardest = steps.iter().rev().max_by_key(|step| step.rating());
            (hardest.map(Deduction::rating), hardest.map(Deduction::technique))
        } else {
            let is_untried = |&technique: &Technique| match technique {
                Technique::Clue if self.tables().clues.is_empty() => false,
                Technique::NestedContradiction => true,
                _ if limit == Some(Limit::Size) && technique.needs_the_graph() => true,
                _ => !techniques.contains(&technique),
            };
            let untried = Technique::ALL.iter().copied().find(is_untried).map(Technique::rating);
            if self.lacks_work_below_nesting(techniques) {
                (untried.min(steps.iter().map(Deduction::rating).max()), None)
            } else {
                (untried, None)
            }
        };
        let rating = rating.unwrap_or_default();
        Difficulty { rating, technique, solved, level: rating.level(), limit }
    }
}

#[cfg(test)]
mod tests {
    use pearl_derivation::{Grid, choices};

    use super::*;
    use crate::engine::Rules;

    /// Arto Inkala's puzzle of 2012, which needs nested assumptions.
    const INKALA: &str =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

    /// It needs an X-wing and a skyscraper.
    const MIDDLING: &str =
        "4...6..9.......2....75...14.2.7..5.17.......3.6..4.98.8...73......1.......19....2";

    fn position(text: &str) -> Position {
        let grid: Grid = text.parse().unwrap();
        let position = Position::new(&Rules::classic(grid.shape()), &choices(&grid)).unwrap();
        position.with_budget(Budget::visits(50_000))
    }

    #[test]
    fn whenever_the_work_runs_out_the_rating_is_a_lower_bound() {
        let whole = position(MIDDLING).difficulty();
        let mut bounds = vec![];
        for work in (0..30).map(|power| 1 << power) {
            let mut start = position(MIDDLING);
            start.work = work;
            let found = start.difficulty();
            assert!(found == whole || (found.limit == Some(Limit::Budget) && !found.solved));
            bounds.push(found.rating);
        }
        assert!(bounds.is_sorted() && bounds[0] < whole.rating && bounds[29] == whole.rating);
    }

    #[test]
    fn a_hurried_path_fills_the_grid_by_steps_that_check() {
        let (mut at, mut deepest) = (position(INKALA).hurried(), 0);
        for (step, after) in at.clone().path(Technique::ALL) {
            assert_eq!(at.check(step.inference()), Ok(()));
            (at, deepest) = (after, deepest.max(step.reason().depth()));
        }
        assert!(at.is_solved() && deepest > 2);
    }
}
