//! Why a node of a trace loses its choices.
//!
//! The prune of `groups` keeps no record, since that would slow it. So a trace does the same work
//! again, one reason at a time.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Marks};

use super::dead_end::is_plainly_dead;
use super::part::Part;
use crate::engine::Rules;
use crate::engine::{Board, Candidate, Need};
use crate::rules::{Group, GroupName};

/// One reason for some removals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Because {
    pub cause: Cause,
    /// The cells of the groups or the clue in question.
    pub area: Vec<Cell>,
    /// The fixed digits, the singles or the locked candidates.
    pub grounds: Vec<(Cell, Digit)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Fixed digits rule out their rivals under these rules.
    Fixed(Family),
    /// Digits have one place left in some of these groups.
    Hidden(Family),
    /// What is removed conflicts with every place for a digit in this group, or else with every
    /// choice of one cell.
    Locked(Option<GroupName>),
    /// The clue of this name cannot be kept with what is removed.
    Clue(String),
    /// Each digit that is removed would take from this clue some digit that it needs.
    Needed(String),
    /// No one rule says so, but several do together.
    Together,
}

/// The groups or pairs that are told in one step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Rows, columns, boxes and regions at once.
    Units,
    Rows,
    Columns,
    Boxes,
    Regions,
    Named(String),
}

/// Some rules, and those of their parts that are more than groups.
pub(super) struct Replayer {
    rules: Rules,
    parts: Vec<Part>,
}

impl Replayer {
    pub fn new(rules: &Rules) -> Replayer {
        Replayer {
            rules: rules.clone(),
            parts: rules
                .parts()
                .into_iter()
                .filter_map(|it| Part::new(it, rules.shape()))
                .collect(),
        }
    }

    /// The reasons that lead from `start` to `pruned`, each with the matrix after it. If the prune
    /// `fails`, they lead to the first dead end instead.
    pub fn replayed(&self, start: &Marks, pruned: &Marks, fails: bool) -> Vec<(Because, Marks)> {
        let Replayer { rules, parts } = self;
        let mut replay =
            Replay { rules, parts, now: start.clone(), pruned, fails, told: Vec::new() };
        while !replay.is_over() {
            let before = replay.told.len();
            let stages = [
                Replay::fixed,
                Replay::hidden,
                Replay::clues,
                Replay::locked,
                Replay::needed,
                Replay::rest,
            ];
            let mut tried = stages.into_iter().map(|stage| {
                stage(&mut replay);
                replay.told.len()
            });
            if tried.all(|told| told == before) {
                break;
            }
        }
        replay.told
    }
}

struct Replay<'a> {
    rules: &'a Rules,
    parts: &'a [Part],
    now: Marks,
    pruned: &'a Marks,
    fails: bool,
    told: Vec<(Because, Marks)>,
}

/// More removals than this are told a view at a time, as Bird's prune makes them.
const AT_A_GLANCE: usize = 40;

/// A digit in a cell.
type Spot = (Cell, Digit);

impl Replay<'_> {
    fn is_over(&self) -> bool {
        match self.fails {
            true => is_plainly_dead(self.rules, &self.now),
            false => self.now == *self.pruned,
        }
    }

    /// Whether it is still there, and the solver did not keep it.
    fn may_go(&self, (cell, digit): Spot) -> bool {
        self.now[cell].contains(digit) && (self.fails || !self.pruned[cell].contains(digit))
    }

    /// Tells a reason, if it removes anything. Each removal comes with its ground, if it has one.
    fn tell(&mut self, cause: Cause, area: Vec<Cell>, removals: Vec<(Vec<Spot>, Spot)>) -> bool {
        let (grounds, removed): (Vec<_>, Vec<_>) =
            removals.into_iter().filter(|(_, spot)| self.may_go(*spot)).unzip();
        if removed.is_empty() || self.is_over() {
            return false;
        }
        for (cell, digit) in removed {
            self.now = self.now.update(cell, self.now[cell] - Choices::only(digit));
        }
        let grounds = grounds.into_iter().flatten().sorted().dedup().collect();
        self.told.push((Because { cause, area, grounds }, self.now.clone()));
        true
    }

    fn fixed(&mut self) {
        let (rules, then) = (self.rules, self.now.clone());
        let fixed = |cell: Cell| Some((cell, then[cell].single()?));
        let rivals = |replay: &Replay, groups: &[&Group]| {
            let within = |group: &&Group| {
                let pairs = group
                    .cells()
                    .iter()
                    .filter_map(|&it| fixed(it))
                    .cartesian_product(group.cells());
                let rivals =
                    pairs.filter(|&(from, &cell)| cell != from.0 && replay.may_go((cell, from.1)));
                rivals.map(|(from, &cell)| (vec![from], (cell, from.1))).collect_vec()
            };
            groups.iter().flat_map(within).collect_vec()
        };
        let is_unit = |group: &&Group| !matches!(group.name(), GroupName::Other(_));
        let at_once = rivals(self, &rules.groups().iter().filter(is_unit).collect_vec());
        if at_once.len() <= AT_A_GLANCE {
            self.tell(Cause::Fixed(Family::Units), vec![], at_once);
        }
        for (family, groups) in families(rules) {
            let area = if matches!(family, Family::Named(_)) { cells_of(&groups) } else { vec![] };
            self.tell(Cause::Fixed(family), area, rivals(self, &groups));
        }
        for Part { name, pairs, .. } in self.parts {
            let mut removals = Vec::new();
            for (pair, (from, to)) in pairs.iter().cartesian_product([(0, 1), (1, 0)]) {
                let (Some(ground), cell) = (fixed(pair.cells()[from]), pair.cells()[to]) else {
                    continue;
                };
                let is_out = |&digit: &Digit| {
                    let digits = [ground.1, digit];
                    pair.relation().forbids(digits[from], digits[to])
                };
                removals.extend(
                    then[cell].into_iter().filter(is_out).map(|it| (vec![ground], (cell, it))),
                );
            }
            self.tell(Cause::Fixed(Family::Named(name.clone())), vec![], removals);
        }
    }

    fn hidden(&mut self) {
        let digits = self.now.shape().digits();
        for (family, groups) in families(self.rules) {
            let full = groups.into_iter().filter(|group| group.cells().len() == digits.len());
            let single = |(group, digit): (&'_ Group, Digit)| {
                let places = group.cells().iter().filter(|&&cell| self.now[cell].contains(digit));
                let cell = *places.exactly_one().ok().filter(|&&cell| self.now[cell].len() > 1)?;
                Some((group.cells().to_vec(), (cell, digit)))
            };
            let singles = full.cartesian_product(digits).filter_map(single);
            let (areas, singles): (Vec<_>, Vec<Spot>) = singles.unique_by(|(_, it)| it.0).unzip();
            let others = |(cell, digit): Spot| {
                (digits - Choices::only(digit))
                    .into_iter()
                    .map(move |it| (vec![(cell, digit)], (cell, it)))
            };
            if self.tell(
                Cause::Hidden(family),
                areas.concat(),
                singles.into_iter().flat_map(others).collect(),
            ) {
                return;
            }
        }
    }

    fn clues(&mut self) {
        for part in self.parts {
            let removals =
                spots(&self.now, &part.pruned(&self.now)).map(|it| (vec![], it)).collect();
            // To shade the whole grid would say nothing.
            let area = if part.cells.len() < self.now.shape().area() {
                part.cells.clone()
            } else {
                vec![]
            };
            self.tell(Cause::Clue(part.name.clone()), area, removals);
        }
    }

    fn locked(&mut self) {
        let (rules, board) = (self.rules, self.board());
        let spot = |it: Candidate| (rules.shape().cell(it.cell()), it.digit());
        for (number, need) in rules.plan().needs().enumerate() {
            let options = || board.options(rules.plan(), number).map(spot).collect_vec();
            let removals = board.locked_out(rules.plan(), number).map(|it| (options(), spot(it)));
            let (owner, area) = match need {
                Need::Cell(cell) => (None, vec![rules.shape().cell(cell)]),
                Need::Place(group, _) => {
                    let group = &rules.groups()[group];
                    (Some(group.name().clone()), group.cells().to_vec())
                }
            };
            if self.tell(Cause::Locked(owner), area, removals.collect()) {
                return;
            }
        }
    }

    fn needed(&mut self) {
        let groups = self.rules.groups();
        for part in self.parts.iter().filter(|it| it.cells.len() < self.rules.shape().area()) {
            let spoils = |&(cell, digit): &Spot| {
                let own = groups.iter().map(Group::cells).filter(|it| it.contains(&cell));
                let seen = own.flatten().filter(|&&it| it != cell && part.cells.contains(&it));
                let strike =
                    |marks: Marks, &it: &Cell| marks.update(it, marks[it] - Choices::only(digit));
                let supposed = seen.fold(self.now.update(cell, Choices::only(digit)), strike);
                let left = part.pruned(&supposed);
                part.cells.iter().any(|&it| left[it].is_empty())
            };
            let removals =
                spots(&self.now, self.pruned).filter(spoils).map(|it| (vec![], it)).collect();
            if self.tell(Cause::Needed(part.name.clone()), part.cells.clone(), removals) {
                return;
            }
        }
    }

    /// What the solver derives from several rules, or asks of a rule that lists nothing.
    fn rest(&mut self) {
        let removals = spots(&self.now, self.pruned).map(|it| (vec![], it)).collect();
        self.tell(Cause::Together, vec![], removals);
    }

    fn board(&self) -> Board {
        let (plan, shape) = (self.rules.plan(), self.now.shape());
        let all = self.now.map(|_| shape.digits());
        let gone =
            spots(&all, &self.now).map(|(cell, digit)| Candidate::new(shape.index(cell), digit));
        Board::full(plan).without(plan, gone)
    }
}

/// The choices in `more` and not in `fewer`.
fn spots<'a>(more: &'a Marks, fewer: &'a Marks) -> impl Iterator<Item = Spot> + 'a {
    more.entries()
        .flat_map(|(cell, &own)| (own - fewer[cell]).into_iter().map(move |it| (cell, it)))
}

fn families(rules: &Rules) -> Vec<(Family, Vec<&Group>)> {
    let family = |group: &&Group| match group.name() {
        GroupName::Row(_) => Family::Rows,
        GroupName::Column(_) => Family::Columns,
        GroupName::Box(_) => Family::Boxes,
        GroupName::Region(_) => Family::Regions,
        GroupName::Other(name) => Family::Named(name.clone()),
    };
    let runs = rules.groups().iter().chunk_by(family);
    runs.into_iter().map(|(family, groups)| (family, groups.collect())).collect()
}

fn cells_of(groups: &[&Group]) -> Vec<Cell> {
    groups.iter().flat_map(|group| group.cells()).copied().collect()
}
