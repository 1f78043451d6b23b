//! A constraint, checked against a shape and prepared for the search.

use std::fmt;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Filled, Grid, Shape};
use rustc_hash::FxHashSet;

use super::peers::Peers;
use super::plan::Plan;
use super::watch::Watchers;
use crate::rules::{Clash, Classic, Clue, Constraint, Group, Pair, Relation, clues};

/// A constraint prepared for grids of one shape.
///
/// Preparing takes longer than solving most puzzles, so make one and use it for all. It is cheap
/// to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Rules(Arc<SharedRules>);

struct SharedRules {
    shape: Shape,
    constraint: Box<dyn Constraint>,
    groups: Vec<Group>,
    pairs: Vec<Pair>,
    is_classic: bool,
    treats_digits_alike: bool,
    plan: Plan,
    peers: Peers,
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
        Rules::prepare(shape, Box::new(constraint))
    }

    fn prepare(shape: Shape, constraint: Box<dyn Constraint>) -> Result<Rules, RulesError> {
        // A clue has to lie inside the grid before it is asked for its groups and pairs.
        let clues = clues(&*constraint);
        for clue in &clues {
            check_inside(shape, &clue.cells(shape))?;
        }
        let (mut groups, pairs) = (constraint.groups(shape), constraint.pairs(shape));
        check_listed(shape, &groups, &pairs)?;
        if !clues.is_empty() {
            // A sandwich lists its row again.
            let mut seen = FxHashSet::default();
            groups.retain(|group| seen.insert(members(shape, group)));
        }
        let peers = Peers::new(shape, &groups, &pairs);
        let watchers = Watchers::new(shape, &peers, &*constraint).map_err(RulesError::Outside)?;
        let equality = Relation::default();
        let treats_digits_alike =
            watchers.is_empty() && pairs.iter().all(|pair| *pair.relation() == equality);
        let is_classic = watchers.is_empty()
            && pairs.is_empty()
            && layout(shape, &groups) == layout(shape, &Classic.groups(shape));
        Ok(Rules(Arc::new(SharedRules {
            shape,
            plan: Plan::new(shape, &groups, &pairs),
            constraint,
            groups,
            pairs,
            is_classic,
            treats_digits_alike,
            peers,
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
        let (mut leaves, mut stack) = (Vec::new(), vec![&*self.0.constraint]);
        while let Some(constraint) = stack.pop() {
            let parts = constraint.parts();
            if parts.is_empty() {
                leaves.push(constraint);
            }
            stack.extend(parts.into_iter().rev());
        }
        leaves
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

    /// The first clash among the givens, if there is one.
    pub fn clash(&self, grid: &Grid) -> Option<Clash> {
        Clash::among(grid, self.groups(), self.pairs(), self.unlisted())
    }

    /// The same rules, and these clues too.
    #[doc(hidden)]
    pub fn and(&self, clues: Vec<Clue>) -> Result<Rules, RulesError> {
        self.with(clues)
    }

    pub(super) fn with(
        &self,
        more: impl Constraint + Clone + 'static,
    ) -> Result<Rules, RulesError> {
        Rules::new(self.shape(), (self.0.constraint.clone(), more))
    }

    /// Whether a grid of this shape suits the rules.
    pub(crate) fn fit(&self, grid: Shape) -> Result<(), RulesError> {
        let rules = self.shape();
        if rules == grid { Ok(()) } else { Err(RulesError::Shape { rules, grid }) }
    }

    /// Whether they are rows, columns and boxes and nothing else, which is all that some rungs know.
    #[doc(hidden)]
    pub fn is_classic(&self) -> bool {
        self.0.is_classic
    }

    /// The constraint, if it has more than groups and pairs: a propagator, or a part that is not listed.
    #[doc(hidden)]
    pub fn unlisted(&self) -> Option<&(dyn Constraint + 'static)> {
        if self.watchers().is_empty() { None } else { Some(&*self.0.constraint) }
    }

    /// Whether renaming the digits of a solution always gives a solution.
    pub(super) fn treats_digits_alike(&self) -> bool {
        self.0.treats_digits_alike
    }

    pub(super) fn watchers(&self) -> &Watchers {
        &self.0.watchers
    }

    pub(super) fn peers(&self) -> &Peers {
        &self.0.peers
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }
}

fn check_inside(shape: Shape, cells: &[Cell]) -> Result<(), RulesError> {
    match cells.iter().find(|&&cell| !shape.contains(cell)) {
        Some(&cell) => Err(RulesError::Outside(cell)),
        None => Ok(()),
    }
}

fn check_listed(shape: Shape, groups: &[Group], pairs: &[Pair]) -> Result<(), RulesError> {
    for group in groups {
        check_inside(shape, group.cells())?;
    }
    for pair in pairs {
        check_inside(shape, &pair.cells())?;
    }
    match pairs.iter().map(Pair::cells).find(|[first, second]| first == second) {
        Some([cell, _]) => Err(RulesError::SelfPair(cell)),
        None => Ok(()),
    }
}

/// The groups as a set of sets, whatever their names and order.
fn layout(shape: Shape, groups: &[Group]) -> FxHashSet<Vec<bool>> {
    groups.iter().map(|group| members(shape, group)).collect()
}

/// For each cell, whether it is in the group.
fn members(shape: Shape, group: &Group) -> Vec<bool> {
    let mut members = vec![false; shape.area()];
    for &cell in group.cells() {
        members[shape.index(cell)] = true;
    }
    members
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, groups, pairs) = (self.shape(), self.groups().len(), self.pairs().len());
        write!(f, "Rules({shape} boxes, {groups} groups, {pairs} pairs)")
    }
}
