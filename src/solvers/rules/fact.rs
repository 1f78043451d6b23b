//! The few shapes that every clue is made of.

use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Grid, Shape};
use rustc_hash::FxHashSet;

use super::prunes::{Diagram, Linear, Machine, MoveLimits, StretchSum, TotalBounds};
use super::{Group, GroupName, Pair, Propagator, Relation};

/// Something that a clue says.
pub(super) enum Fact {
    /// These cells repeat no digit.
    Distinct(Vec<Cell>),
    /// These two cells do not stand in this relation.
    Related([Cell; 2], Relation),
    /// An equation.
    Sum(Linear),
    /// This machine accepts the digits of its cells.
    Read(Machine),
    /// The same, with a rougher prune for when its diagram would be too large.
    Stretch(Machine, StretchSum),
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
            Fact::Sum(linear) => linear.as_pair(self.shape.side()),
            _ => None,
        };
        let named = |(cells, forbidden)| Pair::of_clue(self.name.clone(), cells, forbidden);
        self.facts.iter().filter_map(pair).map(named).collect()
    }

    pub fn propagators(self) -> Vec<Box<dyn Propagator>> {
        self.prepared().into_iter().map(|it| Box::new(it) as Box<dyn Propagator>).collect()
    }

    fn prepared(self) -> Vec<PreparedFact> {
        let (groups, Facts { name, shape, facts }) = (self.groups(), self);
        let groups: Vec<FxHashSet<&Cell>> =
            groups.iter().map(|it| it.cells().iter().collect()).collect();
        let differ = |a, b| groups.iter().any(|it| it.contains(&a) && it.contains(&b));
        let prepare = |fact| match fact {
            Fact::Related([a, b], forbidden) if a == b => {
                let digits = shape.digits().into_iter().filter(|&it| !forbidden.forbids(it, it));
                let digits = digits.map(|digit| digit.get() as i64).collect_vec();
                let step = move |state, _, digit| digits.contains(&digit).then_some(state);
                Some(PreparedFact::reading(&name, shape, Machine::new(vec![a], step)))
            }
            Fact::Distinct(_) | Fact::Related(..) => None,
            Fact::Sum(linear) => Some(PreparedFact::equation(&name, shape, linear, &differ)),
            Fact::Read(machine) => Some(PreparedFact::reading(&name, shape, machine)),
            Fact::Stretch(machine, sum) => Some(PreparedFact::stretch(&name, shape, machine, sum)),
        };
        facts.into_iter().filter_map(prepare).collect()
    }

    /// Whether no one of them is broken, if each blank could be any digit.
    pub fn admit(self, grid: &Grid) -> bool {
        let held = |cell: &Cell| *grid.get(*cell)?;
        let choices = |cell: &Cell| held(cell).map_or(grid.shape().digits(), Choices::only);
        let repeats = |group: &Group| {
            let digits = group.cells().iter().filter_map(held);
            digits.clone().count() > digits.collect::<Choices>().len()
        };
        let clashes = |pair: &Pair| match pair.cells().each_ref().map(held) {
            [Some(first), Some(second)] => pair.relation().forbids(first, second),
            _ => false,
        };
        let fails = |it: &PreparedFact| {
            it.narrowed(&it.watched().iter().map(choices).collect_vec()).is_none()
        };
        !self.groups().iter().any(repeats)
            && !self.pairs().iter().any(clashes)
            && !self.prepared().iter().any(fails)
    }
}

/// A fact that no table of conflicts can hold, with its prune.
#[derive(Clone)]
pub struct PreparedFact {
    name: Arc<str>,
    cells: Vec<Cell>,
    prune: Prune,
    /// So that the engine can unroll it again, once it knows more.
    pub(crate) machine: Machine,
    /// If it is an equation, the engine can derive more from it.
    pub(crate) linear: Option<Linear>,
}

#[derive(Clone)]
enum Prune {
    Exact(Arc<Diagram>),
    Rough(TotalBounds),
    Stretch(StretchSum),
}

/// Remembering the digits used takes at most 2,500 moves for any cage of a 9x9. A sum of more
/// than 20,000 is too slow to read for one board at a time, and is pruned only by its bounds.
const LIMITS: MoveLimits = MoveLimits { remembering: 2500, forgetting: 20_000 };

impl PreparedFact {
    pub(crate) fn reading(name: &Arc<str>, shape: Shape, machine: Machine) -> PreparedFact {
        let diagram =
            machine.diagram(&|_| shape.digits(), MoveLimits { forgetting: usize::MAX, ..LIMITS });
        PreparedFact::of(name, machine, Prune::Exact(Arc::new(diagram.expect("there is no limit"))))
    }

    /// Above 9x9, a diagram that forgets the digits used lets a search try far too many repeats.
    fn stretch(name: &Arc<str>, shape: Shape, machine: Machine, sum: StretchSum) -> PreparedFact {
        let limits = if shape.side() > 9 { MoveLimits { forgetting: 0, ..LIMITS } } else { LIMITS };
        let diagram = machine.diagram(&|_| shape.digits(), limits);
        let prune = diagram.map_or(Prune::Stretch(sum), |diagram| Prune::Exact(Arc::new(diagram)));
        PreparedFact::of(name, machine, prune)
    }

    fn of(name: &Arc<str>, machine: Machine, prune: Prune) -> PreparedFact {
        PreparedFact {
            name: name.clone(),
            cells: machine.cells.clone(),
            prune,
            machine,
            linear: None,
        }
    }

    pub(crate) fn equation(
        name: &Arc<str>,
        shape: Shape,
        linear: Linear,
        differ: &dyn Fn(Cell, Cell) -> bool,
    ) -> PreparedFact {
        let (runs, choices) = (linear.runs(differ), |_| shape.digits());
        let machine = linear.machine(&runs, &choices);
        let (cells, prune) = match machine.diagram(&choices, LIMITS) {
            Some(diagram) => (machine.cells.clone(), Prune::Exact(Arc::new(diagram))),
            None => {
                let mut cells = Vec::new();
                for (_, run) in &runs {
                    cells.extend_from_slice(run);
                }
                (cells, Prune::Rough(TotalBounds::new(&runs, linear.total)))
            }
        };
        PreparedFact { name: name.clone(), cells, prune, machine, linear: Some(linear) }
    }

    /// The same fact, pruning by which cells other rules keep apart, if that tells it more.
    pub(crate) fn knowing(
        &self,
        shape: Shape,
        differ: &dyn Fn(Cell, Cell) -> bool,
    ) -> PreparedFact {
        match &self.linear {
            Some(linear) if self.machine.runs.len() > linear.runs(differ).len() => {
                PreparedFact::equation(&self.name, shape, linear.clone(), differ)
            }
            _ => self.clone(),
        }
    }

    /// A bound on the moves of a diagram that is yet to be made. An equation has, for each cell and
    /// digit, one for each total so far.
    pub(crate) fn size_at_most(&self, side: usize) -> usize {
        let linear = match (self.diagram(), &self.linear) {
            (Some(_), _) => return 0,
            (None, Some(linear)) => linear,
            (None, None) => return usize::MAX,
        };
        let weight =
            linear.terms.iter().fold(0, |all, term| term.1.unsigned_abs().saturating_add(all));
        let totals = usize::try_from(weight).unwrap_or(usize::MAX).saturating_mul(side);
        totals.saturating_mul(side * linear.terms.len())
    }

    pub(crate) fn diagram(&self) -> Option<&Arc<Diagram>> {
        match &self.prune {
            Prune::Exact(diagram) => Some(diagram),
            Prune::Rough(_) | Prune::Stretch(_) => None,
        }
    }

    /// `None` if it cannot hold.
    pub(crate) fn narrowed(&self, choices: &[Choices]) -> Option<Vec<Choices>> {
        if choices.len() != self.cells.len() || choices.contains(&Choices::NONE) {
            return None;
        }
        match &self.prune {
            Prune::Exact(diagram) => diagram.narrow(choices),
            Prune::Rough(bounds) => bounds.narrow(choices),
            Prune::Stretch(sum) => sum.narrow(choices),
        }
    }
}

impl Propagator for PreparedFact {
    fn watched(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn narrow(&self, choices: &[Choices]) -> Vec<Choices> {
        self.narrowed(choices).unwrap_or_default()
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn prepared(&self) -> Option<&PreparedFact> {
        Some(self)
    }
}
