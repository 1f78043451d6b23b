use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Filled, Grid, Shape};
use pearl_derivation::naive::choices;

use super::plan::Plan;
use super::search::solutions;
use super::sight::Sight;
use super::watch::Watchers;
use crate::rules::{Clash, Classic, Clue, Constraint, Group, Pair, Relation, clues};

/// A constraint prepared for grids of one shape.
///
/// Preparing takes longer than solving most puzzles, so make one and use it for all. It is cheap
/// to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Rules(Arc<Prepared>);

struct Prepared {
    shape: Shape,
    constraint: Box<dyn Constraint>,
    groups: Vec<Group>,
    pairs: Vec<Pair>,
    classic: bool,
    digits_alike: bool,
    plan: Plan,
    sight: Sight,
    watchers: Watchers,
}

/// A constraint or a grid does not fit the shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A group, a pair, a propagator or a scope has a cell that the grid has not.
    #[error("the rules name {0}, which is outside the grid")]
    Outside(Cell),
    /// A pair has the same cell at both ends.
    #[error("the rules pair {0} with itself")]
    SelfPair(Cell),
    /// The grid's boxes are not those that the rules were prepared for.
    #[error("the rules are for {rules} boxes, but the grid has {grid} boxes")]
    Shape {
        /// The shape of the rules.
        rules: Shape,
        /// The shape of the grid.
        grid: Shape,
    },
}

impl Rules {
    /// Prepares `constraint`, which is all the rules: include [`Classic`] if it is to hold.
    pub fn new(shape: Shape, constraint: impl Constraint + 'static) -> Result<Rules, RulesError> {
        let mut in_clues = clues(&constraint).into_iter().flat_map(|clue| clue.cells(shape));
        if let Some(cell) = in_clues.find(|&cell| !shape.contains(cell)) {
            return Err(RulesError::Outside(cell));
        }
        drop(in_clues);
        let (mut groups, pairs) = (constraint.groups(shape), constraint.pairs(shape));
        if !clues(&constraint).is_empty() {
            // A sandwich lists its row again.
            groups = groups.into_iter().unique_by(members).collect();
        }
        let in_groups = groups.iter().flat_map(Group::cells);
        let mut named = in_groups.copied().chain(pairs.iter().flat_map(Pair::cells));
        if let Some(cell) = named.find(|&cell| !shape.contains(cell)) {
            return Err(RulesError::Outside(cell));
        }
        if let Some(pair) = pairs.iter().find(|pair| pair.cells()[0] == pair.cells()[1]) {
            return Err(RulesError::SelfPair(pair.cells()[0]));
        }
        let sight = Sight::new(shape, &groups, &pairs);
        let watchers = Watchers::new(&sight, &constraint).map_err(RulesError::Outside)?;
        let equality = Relation::default();
        let digits_alike =
            watchers.is_empty() && pairs.iter().all(|pair| *pair.relation() == equality);
        let classic = watchers.is_empty()
            && pairs.is_empty()
            && layout(&groups) == layout(&Classic.groups(shape));
        Ok(Rules(Arc::new(Prepared {
            shape,
            plan: Plan::new(shape, &groups, &pairs),
            constraint: Box::new(constraint),
            groups,
            pairs,
            classic,
            digits_alike,
            sight,
            watchers,
        })))
    }

    /// The default rules: rows, columns and boxes.
    pub fn classic(shape: Shape) -> Rules {
        Rules::new(shape, Classic).expect("rows, columns and boxes lie inside the grid")
    }

    /// The shape that they are prepared for.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// Every group of the constraint.
    pub fn groups(&self) -> &[Group] {
        &self.0.groups
    }

    /// Every pair of the constraint.
    pub fn pairs(&self) -> &[Pair] {
        &self.0.pairs
    }

    /// The setters' clues in the constraint.
    pub fn clues(&self) -> Vec<&Clue> {
        clues(&*self.0.constraint)
    }

    /// The smallest constraints that they join.
    #[doc(hidden)]
    pub fn parts(&self) -> Vec<&(dyn Constraint + 'static)> {
        fn leaves<'a>(it: &'a (dyn Constraint + 'static)) -> Vec<&'a (dyn Constraint + 'static)> {
            match it.parts() {
                parts if parts.is_empty() => vec![it],
                parts => parts.into_iter().flat_map(leaves).collect(),
            }
        }
        leaves(&*self.0.constraint)
    }

    /// Whether a filled grid keeps the rules: `complete`, for any rules.
    ///
    /// It asks only the constraint's own check, so the solver's laws can use it as their
    /// specification: `filter (satisfies rules) . expand . choices`.
    pub fn satisfied_by(&self, grid: &Filled) -> bool {
        grid.shape() == self.shape()
            && grid.has_own_digits()
            && self.0.constraint.check(&grid.into())
    }

    /// The solutions, lazily, by the `groups` rung. To set a budget, use [`Solver`](crate::Solver).
    pub fn solve(&self, grid: &Grid) -> Result<impl Iterator<Item = Filled> + use<>, RulesError> {
        self.fit(grid.shape())?;
        Ok(solutions(self, &choices(grid)))
    }

    /// The first clash among the givens, if there is one.
    pub fn clash(&self, grid: &Grid) -> Option<Clash> {
        Clash::among(grid, self.groups(), self.pairs(), self.unlisted())
    }

    /// The same rules, and these clues too.
    #[doc(hidden)]
    pub fn and(&self, clues: Vec<Clue>) -> Result<Rules, RulesError> {
        Rules::new(self.shape(), (self.0.constraint.clone(), clues))
    }

    pub(crate) fn fit(&self, grid: Shape) -> Result<(), RulesError> {
        let rules = self.shape();
        if rules == grid { Ok(()) } else { Err(RulesError::Shape { rules, grid }) }
    }

    /// Whether they are rows, columns and boxes and nothing else, which is all that some rungs know.
    #[doc(hidden)]
    pub fn is_classic(&self) -> bool {
        self.0.classic
    }

    /// The constraint, if it has more than groups and pairs: a propagator, or a part that is not listed.
    #[doc(hidden)]
    pub fn unlisted(&self) -> Option<&(dyn Constraint + 'static)> {
        Some(&*self.0.constraint).filter(|_| !self.watchers().is_empty())
    }

    /// Whether renaming the digits of a solution always gives a solution.
    pub(super) fn treats_digits_alike(&self) -> bool {
        self.0.digits_alike
    }

    pub(super) fn watchers(&self) -> &Watchers {
        &self.0.watchers
    }

    pub(super) fn sight(&self) -> &Sight {
        &self.0.sight
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }
}

/// The groups as a set of sets, whatever their names and order.
fn layout(groups: &[Group]) -> Vec<Vec<Cell>> {
    groups.iter().map(members).sorted().dedup().collect()
}

fn members(group: &Group) -> Vec<Cell> {
    group.cells().iter().copied().sorted().collect()
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, groups, pairs) = (self.shape(), self.groups().len(), self.pairs().len());
        write!(f, "Rules({shape} boxes, {groups} groups, {pairs} pairs)")
    }
}
