//! Putting the techniques together: the easiest step, the path of them, and how hard that is.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::cache::{LazyGraph, SearchCache};
use super::deduction::Deduction;
use super::forcing::Trials;
use super::found::effect;
use super::graph::{Graph, MOST_CANDIDATES};
use super::ladder::{LADDER, Search};
use super::lists::sort_by_key;
use super::nested::unrefuted;
use super::position::Position;
use super::reason::Inference;
use super::technique::{Level, Rating, Technique};
use super::trial::Strength;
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

    /// [`deductions`](Position::deductions), with no more than so many from each search of the ladder.
    #[doc(hidden)]
    pub fn some_deductions(&self, technique: Technique, most: usize) -> Vec<Deduction> {
        let graph = LazyGraph::new();
        let (cache, mut steps) = (SearchCache::new(self, &graph), vec![]);
        for search in LADDER.iter().filter(|search| search.technique == technique) {
            for found in search.run(&cache, most) {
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
        if self.is_full() || self.is_contradictory() {
            return None;
        }
        let graph = LazyGraph::new();
        let (cache, mut best) = (SearchCache::new(self, &graph), None::<Deduction>);
        for search in LADDER.iter().filter(|search| techniques.contains(&search.technique)) {
            let to_beat = best.as_ref().map_or(Rating(u8::MAX), Deduction::rating);
            if to_beat <= search.floor {
                break;
            }
            if let Some(found) = search.run(&cache, 1).pop() {
                let step = self.rated(search, found);
                if step.rating() < to_beat {
                    best = Some(step);
                }
            }
        }
        best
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
        let step = self.easiest(techniques)?;
        let after = self.after(&step);
        Some((step, after))
    }

    /// If these techniques find no step here, whether that is because a limit stopped them.
    pub fn limit(&self, techniques: &[Technique]) -> Option<Limit> {
        if self.is_full() || self.is_contradictory() {
            return None;
        }
        let Some(graph) = Graph::new(self) else {
            return techniques
                .iter()
                .copied()
                .any(Technique::needs_the_graph)
                .then_some(Limit::Size);
        };
        // While there is a false candidate to refute, only the budget can stop the deepening.
        let is_unfinished = || match self.outcome() {
            Outcome::Unique(_) => !unrefuted(&Trials::new(&graph, Strength::Nets)).is_empty(),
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
            (Technique::ALL.iter().copied().find(is_untried).map(Technique::rating), None)
        };
        let rating = rating.unwrap_or_default();
        Difficulty { rating, technique, solved, level: rating.level(), limit }
    }
}
