use std::iter::repeat;
use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Matrix, Shape};

use super::layout::Layout;
use super::marks::Marks;
use super::{Candidate, Deduction};
use crate::budget::Budget;
use crate::engine;
use crate::engine::{Rules, RulesError};
use crate::outcome::{Outcome, Tally};

/// A puzzle as a player has it: some cells filled in, and pencil marks in the others.
///
/// Unlike in Bird's matrix, a cell with one candidate is not yet filled. Seeing that is a step.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) marks: Marks,
    filled: Vec<bool>,
    /// How sentences write each digit.
    pub(super) labels: Arc<[String]>,
    pub(super) budget: Budget,
    /// The only solution, if a caller has proved that already.
    proved: Option<Arc<[Digit]>>,
}

impl Position {
    /// The position with these choices.
    ///
    /// A cell with one choice counts as filled, and is rubbed out of the blanks that see it, unless a
    /// pencil mark still conflicts with it: then it is a naked single that is yet to be filled in.
    pub fn new(rules: &Rules, marks: &Matrix<Choices>) -> Result<Position, RulesError> {
        rules.fit(marks.shape())?;
        let (shape, layout) = (rules.shape(), Arc::new(Layout::new(rules)));
        let singles = marks.entries().filter_map(|(cell, own)| Some((cell, own.single()?)));
        let cells = marks.cells().map(|&own| own & shape.digits()).collect();
        let marks = Marks { layout, cells };
        let is_marked = |(cell, _): Candidate| (2..shape.side()).contains(&marks[cell].len());
        let givens = singles.filter(|&it| marks.holds(it) && !marks.rivals(it).any(is_marked));
        let givens = givens.collect_vec();
        let position = Position {
            budget: default_budget(&marks.layout),
            marks,
            filled: vec![false; shape.area()],
            labels: shape.digits().into_iter().map(|digit| digit.to_string()).collect(),
            proved: None,
        };
        Ok(position.changed(&givens, &[]))
    }

    /// The same, with a bound on the assumptions tried for one nested step, and on the nodes visited
    /// to prove that there is one solution. Up to 9x9 and without clues, the default is no bound.
    pub fn with_budget(self, budget: Budget) -> Position {
        Position { budget, ..self }
    }

    #[doc(hidden)]
    pub fn with_labels(self, label: impl Fn(Digit) -> String) -> Position {
        Position { labels: self.shape().digits().into_iter().map(label).collect(), ..self }
    }

    /// The same, taking the caller's word that these digits are the only solution.
    #[doc(hidden)]
    pub fn with_only_solution(self, digits: Vec<Digit>) -> Position {
        Position { proved: Some(digits.into()), ..self }
    }

    /// The candidates of each cell. A filled cell has just its digit.
    pub fn marks(&self) -> Matrix<Choices> {
        Matrix::from_cells(self.shape(), &self.marks.cells)
    }

    /// The filled cells.
    pub fn grid(&self) -> Grid {
        Matrix::from_fn(self.shape(), |cell| {
            self.marks[cell].single().filter(|_| !self.is_open(cell))
        })
    }

    /// Whether every cell is filled, and no rule is broken.
    pub fn is_solved(&self) -> bool {
        self.is_full() && !self.is_contradictory()
    }

    /// Whether a cell has no candidate, a digit has no place in a group that needs it, or the grid is
    /// full and breaks a clue.
    pub fn is_contradictory(&self) -> bool {
        let held =
            |cells: &[Cell]| cells.iter().fold(Choices::NONE, |all, &it| all | self.marks[it]);
        let mut clues = self.layout().clues.iter();
        self.marks.cells.contains(&Choices::NONE)
            || self.layout().full_groups().any(|it| held(it.cells()) != self.shape().digits())
            || self.is_full() && clues.any(|it| !it.refused(&self.marks.of(&it.cells)).is_empty())
    }

    /// The position after a step. Filling a cell also rubs out the marks that conflict with it.
    pub fn after(&self, step: &Deduction) -> Position {
        let here = |all: &[Candidate]| {
            all.iter().copied().filter(|&it| self.layout().contains(it)).collect_vec()
        };
        self.changed(&here(step.placed()), &here(step.removed()))
    }

    /// A constraint that has only `allows` cannot be told from a conflict, so it rubs out unasked.
    pub(super) fn changed(&self, placed: &[Candidate], removed: &[Candidate]) -> Position {
        let (shape, mut filled) = (self.shape(), self.filled.clone());
        placed.iter().for_each(|&(cell, _)| filled[shape.index(cell)] = true);
        let mut marks = self.marks.changed(placed, removed);
        for check in self.layout().clues.iter().filter(|it| it.is_a_check()) {
            let refused = check.refused_with(&marks.of(&check.cells), |it| filled[shape.index(it)]);
            marks = marks.changed(&[], &refused);
        }
        let is_kept = |digits: &Arc<[Digit]>| {
            marks.cells.iter().zip(digits.iter()).all(|(own, &digit)| own.contains(digit))
        };
        let proved = self.proved.clone().filter(is_kept);
        Position { marks, filled, proved, labels: self.labels.clone(), budget: self.budget }
    }

    /// How many solutions there are, by the solver.
    pub(super) fn outcome(&self) -> Outcome<Arc<[Digit]>> {
        self.proved.clone().map(Outcome::Unique).unwrap_or_else(|| {
            let visits = engine::nodes(&self.layout().rules, self.marks.cells.clone());
            let found = self.budget.spend(visits);
            Tally::of(found.map_ok(Into::into), 2).outcome()
        })
    }

    pub(super) fn only_solution(&self) -> Option<Arc<[Digit]>> {
        if let Outcome::Unique(digits) = self.outcome() { Some(digits) } else { None }
    }

    pub(super) fn shape(&self) -> Shape {
        self.marks.layout.shape
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.marks.layout
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        !self.filled[self.shape().index(cell)]
    }

    pub(super) fn is_full(&self) -> bool {
        !self.filled.contains(&false)
    }

    /// The cells that are not filled.
    pub(super) fn open(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape().cells().filter(|&cell| self.is_open(cell))
    }

    /// Their candidates.
    pub(super) fn unplaced(&self) -> impl Iterator<Item = Candidate> {
        self.open().flat_map(|cell| repeat(cell).zip(self.marks[cell]))
    }
}

/// Each depth of assumption costs hundreds of times the last, and only a plain 9x9 is sure to need few.
fn default_budget(layout: &Layout) -> Budget {
    match layout.shape.side() <= 9 && layout.clues.is_empty() {
        true => Budget::UNLIMITED,
        false => Budget::visits(50_000),
    }
}
