//! A puzzle as a player has it.

use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Matrix, Shape};

use super::clues::ClueRule;
use super::pencil_marks::PencilMarks;
use super::reason::{Candidate, in_cell};
use super::tables::RuleTables;
use crate::budget::Budget;
use crate::engine::{self, Rules, RulesError};
use crate::outcome::{Outcome, Tally};

/// A puzzle as a player has it: some cells filled in, and pencil marks in the others.
///
/// Unlike in Bird's matrix, a cell with one candidate is not yet filled. Seeing that is a step.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) marks: PencilMarks,
    filled: Vec<bool>,
    /// How sentences write each digit.
    pub(super) labels: Arc<[String]>,
    pub(super) budget: Budget,
    /// What is left of the work that its path may take.
    pub(super) work: u64,
    /// Whether its path takes steps that are quick to find, in place of the easiest.
    pub(super) is_hurried: bool,
    /// The only solution, if a caller has proved that already.
    known_solution: Option<Arc<[Digit]>>,
}

/// The default bound on the assumptions tried for one nested step. Each depth of nesting costs
/// hundreds of times the last, and only a classic grid up to 9x9 is sure to need few.
const NESTING_BUDGET: Budget = Budget::visits(50_000);

/// The work that a whole path may take, on the scale of the [`Meter`](super::meter::Meter). It grows
/// with a budget above the default.
fn work_for(budget: Budget) -> u64 {
    budget.most().max(NESTING_BUDGET.most()).saturating_mul(36_000)
}

impl Position {
    /// The position with these choices.
    ///
    /// A cell with one choice counts as filled, and is rubbed out of the blanks that see it, unless a
    /// pencil mark still conflicts with it: then it is a naked single that is yet to be filled in.
    pub fn new(rules: &Rules, marks: &Matrix<Choices>) -> Result<Position, RulesError> {
        rules.fit(marks.shape())?;
        Ok(Position::blank(RuleTables::for_player(rules)).with_marks(marks))
    }

    /// A blank grid, in which the basic techniques know just what the prune of `groups` does.
    pub(crate) fn blank_for_engine(rules: &Rules) -> Position {
        Position::blank(RuleTables::for_engine(rules))
    }

    fn blank(tables: RuleTables) -> Position {
        let shape = tables.shape;
        let is_plain = shape.side() <= 9 && tables.rules.is_classic();
        let budget = if is_plain { Budget::UNLIMITED } else { NESTING_BUDGET };
        let cells = vec![shape.digits(); shape.area()];
        Position {
            marks: PencilMarks { tables: Arc::new(tables), cells },
            filled: vec![false; shape.area()],
            labels: labels(shape.side(), &|digit| digit.to_string()),
            budget,
            work: work_for(budget),
            is_hurried: false,
            known_solution: None,
        }
    }

    /// This blank position with these choices, taken as [`new`](Position::new) says.
    pub(crate) fn with_marks(mut self, marks: &Matrix<Choices>) -> Position {
        let shape = self.shape();
        self.marks.cells = marks.cells().map(|&choices| choices & shape.digits()).collect();
        let is_marked =
            |&(cell, _): &Candidate| (2..shape.side()).contains(&self.marks[cell].len());
        let mut givens = vec![];
        for (cell, choices) in shape.cells().zip(marks.cells()) {
            if let Some(digit) = choices.single()
                && self.marks.holds((cell, digit))
                && !self.marks.conflicts((cell, digit)).iter().any(is_marked)
            {
                givens.push((cell, digit));
            }
        }
        self.changed(&givens, &[])
    }

    /// The same, with a bound on the assumptions tried for one nested step, and on the nodes visited
    /// to prove that there is one solution. The work of a whole path is bounded in proportion. For a
    /// classic grid up to 9x9 the default is no bound.
    pub fn with_budget(self, budget: Budget) -> Position {
        Position { budget, work: work_for(budget), ..self }
    }

    /// The same, with fresh work, and a path whose steps are quick to find and need not be the easiest.
    #[doc(hidden)]
    pub fn hurried(self) -> Position {
        Position { work: work_for(self.budget), is_hurried: true, ..self }
    }

    /// The same, with sentences that write each digit in this way.
    #[doc(hidden)]
    pub fn with_labels(self, label: &dyn Fn(Digit) -> String) -> Position {
        Position { labels: labels(self.shape().side(), label), ..self }
    }

    /// The same, taking the caller's word that these digits are the only solution.
    #[doc(hidden)]
    pub fn with_only_solution(self, digits: Vec<Digit>) -> Position {
        Position { known_solution: Some(digits.into()), ..self }
    }

    /// The candidates of each cell. A filled cell has just its digit.
    pub fn marks(&self) -> Matrix<Choices> {
        Matrix::from_cells(self.shape(), &self.marks.cells)
    }

    /// The filled cells.
    pub fn grid(&self) -> Grid {
        let digit = |cell| if self.is_open(cell) { None } else { self.marks[cell].single() };
        Matrix::from_cells(self.shape(), &self.shape().cells().map(digit).collect::<Vec<_>>())
    }

    /// Whether every cell is filled, and no rule is broken.
    pub fn is_solved(&self) -> bool {
        self.is_full() && !self.is_contradictory()
    }

    /// Whether a cell has no candidate, a digit has no place in a group that needs it, or the grid is
    /// full and breaks a clue.
    pub fn is_contradictory(&self) -> bool {
        let (marks, tables) = (&self.marks, self.tables());
        let lacks_a_digit = |cells: &[Cell]| {
            cells.iter().fold(Choices::NONE, |held, &cell| held | marks[cell])
                != tables.shape.digits()
        };
        let is_broken = |clue: &ClueRule| !clue.refused(&marks.choices_of(&clue.cells)).is_empty();
        marks.cells.contains(&Choices::NONE)
            || tables.full_groups.iter().any(|group| lacks_a_digit(group.cells()))
            || self.is_full() && tables.clues.iter().any(is_broken)
    }

    /// The position with some cells filled and some candidates removed.
    pub(crate) fn changed(&self, placed: &[Candidate], removed: &[Candidate]) -> Position {
        let (shape, mut filled) = (self.shape(), self.filled.clone());
        for &(cell, _) in placed {
            filled[shape.index(cell)] = true;
        }
        let mut marks = self.marks.changed(placed, removed);
        // What a constraint with only `allows` refuses cannot be told from a conflict, so it goes too.
        for clue in self.tables().clues.iter().filter(|clue| clue.is_unlisted()) {
            let is_filled = |cell| filled[shape.index(cell)];
            marks.remove(&clue.refused_given(&marks.choices_of(&clue.cells), &is_filled));
        }
        let is_kept = |digits: &Arc<[Digit]>| {
            marks.cells.iter().zip(digits.iter()).all(|(choices, &digit)| choices.contains(digit))
        };
        let known_solution = self.known_solution.clone().filter(is_kept);
        Position { marks, filled, known_solution, labels: self.labels.clone(), ..*self }
    }

    /// How many solutions there are, by the solver.
    pub(super) fn outcome(&self) -> Outcome<Vec<Digit>> {
        if let Some(digits) = &self.known_solution {
            return Outcome::Unique(digits.to_vec());
        }
        let visits = engine::nodes(&self.tables().rules, self.marks.cells.clone());
        Tally::of(self.budget.spend(visits), 2).outcome()
    }

    pub(super) fn has_one_solution(&self) -> bool {
        matches!(self.outcome(), Outcome::Unique(_))
    }

    pub(super) fn shape(&self) -> Shape {
        self.marks.tables.shape
    }

    pub(super) fn tables(&self) -> &RuleTables {
        &self.marks.tables
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        !self.filled[self.shape().index(cell)]
    }

    pub(super) fn is_full(&self) -> bool {
        !self.filled.contains(&false)
    }

    /// The cells that are not filled, in reading order.
    pub(super) fn all_open_cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.filled.len());
        for (index, &is_filled) in self.filled.iter().enumerate() {
            if !is_filled {
                cells.push(self.shape().cell(index));
            }
        }
        cells
    }

    /// The candidates of the cells that are not filled, in order.
    pub(super) fn open_candidates(&self) -> Vec<Candidate> {
        let mut candidates = Vec::with_capacity(4 * self.filled.len());
        for cell in self.all_open_cells() {
            candidates.extend(in_cell(cell, self.marks[cell]));
        }
        candidates
    }
}

/// How each of the first `side` digits is written.
pub(super) fn labels(side: usize, label: &dyn Fn(Digit) -> String) -> Arc<[String]> {
    (0..side).map(|index| label(Digit::at(index))).collect::<Vec<_>>().into()
}
