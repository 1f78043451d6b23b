//! The few shapes that every clue is made of.

use std::sync::Arc;

use itertools::Itertools;

use super::prunes::{Case, Cases, Linear, Prune};
use super::{Group, GroupName, Pair, Propagator, Relation};
use crate::grid::{Cell, Choices, Grid, Shape};

/// Something that a clue says.
pub(super) enum Fact {
    /// These cells repeat no digit.
    Distinct(Vec<Cell>),
    /// These two cells do not stand in this relation.
    Related([Cell; 2], Relation),
    /// An equation.
    Sum(Linear),
    /// Whatever this prune says of these cells.
    Pruned(Vec<Cell>, Prune),
}

impl Fact {
    pub fn prune(cells: &[Cell], prune: impl Into<Prune>) -> Fact {
        Fact::Pruned(cells.to_vec(), prune.into())
    }
}

/// The facts of one clue, sorted into the three things that a constraint can list.
pub(super) struct Facts {
    name: Arc<str>,
    shape: Shape,
    facts: Vec<Fact>,
}

impl Facts {
    pub fn new(name: String, shape: Shape, facts: Vec<Fact>) -> Facts {
        Facts { name: name.into(), shape, facts }
    }

    pub fn groups(&self) -> Vec<Group> {
        let name = || GroupName::Other(self.name.to_string());
        let group = |fact: &Fact| match fact {
            Fact::Distinct(cells) => Some(Group::new(name(), cells.iter().copied())),
            _ => None,
        };
        self.facts.iter().filter_map(group).collect()
    }

    pub fn pairs(&self) -> Vec<Pair> {
        let pair = |fact: &Fact| match fact {
            Fact::Related([a, b], forbidden) if a != b => Some(([*a, *b], forbidden.clone())),
            Fact::Sum(linear) => linear.as_pair(),
            _ => None,
        };
        let named = |(cells, forbidden)| Pair::of_clue(self.name.clone(), cells, forbidden);
        self.facts.iter().filter_map(pair).map(named).collect()
    }

    pub fn propagators(self) -> Vec<Box<dyn Propagator>> {
        self.prepared().into_iter().map(|it| Box::new(it) as Box<dyn Propagator>).collect()
    }

    fn prepared(self) -> Vec<Prepared> {
        let (groups, Facts { name, shape, facts }) = (self.groups(), self);
        let differ =
            |a, b| groups.iter().any(|it| it.cells().contains(&a) && it.cells().contains(&b));
        let prepare = |fact| {
            let (linear, (cells, prune)) = match fact {
                Fact::Related([a, b], forbidden) if a == b => {
                    let left = shape.digits().into_iter().filter(|&it| !forbidden.forbids(it, it));
                    (None, (vec![a], Cases::new(vec![Case::new([left.collect()])]).into()))
                }
                Fact::Distinct(_) | Fact::Related(..) => return None,
                Fact::Sum(linear) => (Some(linear.clone()), linear.prune(shape, &differ)),
                Fact::Pruned(cells, prune) => (None, (cells, prune)),
            };
            Some(Prepared { name: name.clone(), cells, prune, linear })
        };
        facts.into_iter().filter_map(prepare).collect()
    }

    /// Whether no one of them is broken, if each blank could be any digit.
    pub fn admit(self, grid: &Grid) -> bool {
        let held = |cell: &Cell| *grid.get(*cell)?;
        let choices = |cell: &Cell| held(cell).map_or(grid.shape().digits(), Choices::only);
        let repeats = |group: &Group| !group.cells().iter().filter_map(held).all_unique();
        let clashes = |pair: &Pair| match pair.cells().each_ref().map(held) {
            [Some(first), Some(second)] => pair.relation().forbids(first, second),
            _ => false,
        };
        let fails =
            |it: &Prepared| it.narrowed(&it.cells.iter().map(choices).collect_vec()).is_none();
        !self.groups().iter().any(repeats)
            && !self.pairs().iter().any(clashes)
            && !self.prepared().iter().any(fails)
    }
}

/// A fact that no table of conflicts can hold, with its prune.
#[derive(Clone)]
pub struct Prepared {
    pub(crate) name: Arc<str>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) prune: Prune,
    /// If it is an equation, the engine can sharpen it by the other rules, and derive more from it.
    pub(crate) linear: Option<Linear>,
}

impl Prepared {
    fn narrowed(&self, choices: &[Choices]) -> Option<Vec<Choices>> {
        let mut cells = choices.iter().map(|it| it.bits()).collect_vec();
        (cells.len() == self.cells.len() && !cells.contains(&0)).then_some(())?;
        self.prune.narrow(fearless_simd::Level::new(), &mut cells)?;
        Some(cells.into_iter().map(Choices::from_bits).collect())
    }
}

impl Propagator for Prepared {
    fn watched(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn narrow(&self, choices: &[Choices]) -> Vec<Choices> {
        self.narrowed(choices).unwrap_or_default()
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn prepared(&self) -> Option<&Prepared> {
        Some(self)
    }
}
