//! Putting the techniques together: the easiest step, the path of them, and how hard that is.

use std::iter::successors;

use itertools::Itertools;

use super::forcing::Trials;
use super::graph::{Graph, MOST_CANDIDATES};
use super::ladder::{LADDER, Search};
use super::nested::stubborn;
use super::survey::{Ground, Survey};
use super::trial::Strength;
use super::{Deduction, Inference, Level, Position, Rating, Technique};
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
    /// easiest technique that was not tried, or not tried to the end.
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
    #[error("the budget for nested assumptions ran out")]
    Budget,
}

impl Position {
    /// The instances of a technique here, easiest first, with one for each different effect.
    pub fn deductions(&self, technique: Technique) -> Vec<Deduction> {
        self.some_deductions(technique, usize::MAX)
    }

    /// No more than so many from each of its searches.
    #[doc(hidden)]
    pub fn some_deductions(&self, technique: Technique, most: usize) -> Vec<Deduction> {
        let ground = Ground::new();
        let survey = Survey::new(self, &ground);
        let searches = LADDER.iter().filter(|search| search.technique == technique);
        let found = searches.flat_map(|search| {
            let effect = |(_, it): &(u8, Inference)| (it.placed, it.removed.clone());
            (search.find)(&survey).unique_by(effect).take(most).map(|it| self.rated(search, it))
        });
        let effect = |it: &Deduction| (it.inference().placed, it.removed().to_vec());
        found.sorted_by_key(Deduction::rating).unique_by(effect).collect()
    }

    fn rated(&self, search: &Search, (tenths, inference): (u8, Inference)) -> Deduction {
        Deduction::new(self, search.technique, Rating(search.floor.0 + tenths), inference)
    }

    /// The easiest step by any of these techniques. A contradictory position has none.
    pub fn easiest(&self, techniques: &[Technique]) -> Option<Deduction> {
        if self.is_full() || self.is_contradictory() {
            return None;
        }
        let ground = Ground::new();
        let (survey, mut best) = (Survey::new(self, &ground), None::<Deduction>);
        for search in LADDER.iter().filter(|search| techniques.contains(&search.technique)) {
            if best.as_ref().is_some_and(|best| best.rating() <= search.floor) {
                break;
            }
            let found = (search.find)(&survey).next().map(|it| self.rated(search, it));
            best = best.into_iter().chain(found).min_by_key(Deduction::rating);
        }
        best
    }

    /// The easiest step, again and again until there is none, each with the position after it.
    pub fn path<'a>(
        &self,
        techniques: &'a [Technique],
    ) -> impl Iterator<Item = (Deduction, Position)> + use<'a> {
        let step = |from: &Position| {
            let step = from.easiest(techniques)?;
            let after = from.after(&step);
            Some((step, after))
        };
        successors(step(self), move |(_, from)| step(from))
    }

    /// If these techniques find no step here, whether that is because a limit stopped them.
    pub fn limit(&self, techniques: &[Technique]) -> Option<Limit> {
        if self.is_full() || self.is_contradictory() {
            return None;
        }
        let Some(graph) = Graph::new(self) else {
            return techniques.iter().any(|it| it.searches_far()).then_some(Limit::Size);
        };
        // While there is a false candidate to refute, only the budget can stop the deepening.
        let is_unfinished = || match self.outcome() {
            Outcome::Unique(_) => !stubborn(&Trials::new(&graph, Strength::Nets)).is_empty(),
            other => other == Outcome::GaveUp,
        };
        let nests = techniques.contains(&Technique::NestedContradiction);
        (nests && is_unfinished()).then_some(Limit::Budget)
    }

    /// How hard it is, by the hardest step on its path with every technique.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty_with(Technique::ALL)
    }

    /// [`difficulty`](Position::difficulty), with only these techniques.
    pub fn difficulty_with(&self, techniques: &[Technique]) -> Difficulty {
        let (steps, end) =
            self.path(techniques).fold((vec![], self.clone()), |(mut steps, _), it| {
                steps.push(it.0);
                (steps, it.1)
            });
        end.reached_by(&steps, techniques)
    }

    /// Whether its difficulty has this level. It stops as soon as that is settled, long before any nesting.
    pub(crate) fn has_level(&self, level: Level) -> bool {
        let is_quick = |it: &Technique| it.rating().level() <= level.min(Level::Expert);
        let techniques = Technique::ALL.iter().copied().filter(is_quick).collect_vec();
        let (mut hardest, mut solved) = (Level::Easy, self.is_solved());
        for (step, after) in self.path(&techniques) {
            (hardest, solved) = (hardest.max(step.rating().level()), after.is_solved());
            if hardest > level || hardest == Level::Extreme {
                return hardest == level;
            }
        }
        level == if solved { hardest } else { Level::Extreme }
    }

    /// The difficulty of a path that ends here.
    #[doc(hidden)]
    pub fn reached_by(&self, steps: &[Deduction], techniques: &[Technique]) -> Difficulty {
        let (solved, limit) = (self.is_solved(), self.limit(techniques));
        let hardest = steps.iter().rev().max_by_key(|step| step.rating()).filter(|_| solved);
        let is_untried = |&it: &Technique| match it {
            Technique::Clue if self.layout().clues.is_empty() => false,
            Technique::NestedContradiction => true,
            _ => !techniques.contains(&it) || limit == Some(Limit::Size) && it.searches_far(),
        };
        let untried = Technique::ALL.iter().copied().find(is_untried).filter(|_| !solved);
        let rating = hardest.map(Deduction::rating).or(untried.map(Technique::rating));
        let (rating, technique) = (rating.unwrap_or_default(), hardest.map(Deduction::technique));
        Difficulty { rating, technique, solved, level: rating.level(), limit }
    }
}
