use std::sync::Arc;

use itertools::Itertools;

use super::Deduction;
use crate::engine::{Board, Candidate, Need, Plan};
use crate::grid::{Cell, Choices, Digit, Grid, Matrix, Shape};
use crate::rules::{Rules, RulesError};

/// A puzzle as a player has it: some cells filled in, and pencil marks in the others.
///
/// Unlike in Bird's matrix, a cell with one candidate is not yet filled. Seeing that is a step.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) board: Board,
    pub(super) filled: Vec<bool>,
    /// How sentences write each digit.
    labels: Arc<[String]>,
}

impl Position {
    /// The position with these choices.
    ///
    /// A cell with one choice counts as filled, and is rubbed out of the blanks that see it, unless a
    /// pencil mark still conflicts with it: then it is a naked single that is yet to be filled in.
    pub fn new(rules: &Rules, marks: &Matrix<Choices>) -> Result<Position, RulesError> {
        rules.fit(marks.shape())?;
        let (shape, plan) = (rules.shape(), rules.plan());
        let each = |set: fn(Choices, Choices) -> Choices| {
            let cells = marks.cells().enumerate();
            cells.flat_map(move |(cell, &own)| {
                set(shape.digits(), own).into_iter().map(move |it| Candidate::new(cell, it))
            })
        };
        let board = Board::full(plan).without(plan, each(|all, own| all - own));
        let is_marked = |it: Candidate| (2..shape.side()).contains(&board.choices(it.cell()).len());
        let singles = each(|all, own| if own.len() == 1 { own & all } else { Choices::NONE });
        let givens = singles.filter(|&it| !board.rivals(plan, it).any(is_marked)).collect_vec();
        let labels = shape.digits().into_iter().map(|digit| digit.to_string()).collect();
        let position =
            Position { rules: rules.clone(), board, filled: vec![false; shape.area()], labels };
        Ok(position.changed(&givens, &[]))
    }

    pub(crate) fn with_labels(self, label: impl Fn(Digit) -> String) -> Position {
        Position { labels: self.shape().digits().into_iter().map(label).collect(), ..self }
    }

    /// The candidates of each cell. A filled cell has just its digit.
    pub fn marks(&self) -> Matrix<Choices> {
        self.board.marks(self.shape())
    }

    /// The filled cells.
    pub fn grid(&self) -> Grid {
        Matrix::from_fn(self.shape(), |cell| {
            let index = self.shape().index(cell);
            self.board.choices(index).single().filter(|_| self.filled[index])
        })
    }

    /// Whether every cell is filled, and no rule is broken.
    pub fn is_solved(&self) -> bool {
        !self.filled.contains(&false) && !self.is_contradictory()
    }

    /// Whether a cell has no candidate, or a digit has no place in a group that needs it.
    pub fn is_contradictory(&self) -> bool {
        self.unmet().is_some()
    }

    /// The position after a step. Filling a cell also rubs out the marks that conflict with it.
    pub fn after(&self, step: &Deduction) -> Position {
        let here = |pairs: &[(Cell, Digit)]| {
            pairs.iter().filter_map(|&(cell, digit)| self.candidate(cell, digit)).collect_vec()
        };
        self.changed(&here(step.placed()), &here(step.removed()))
    }

    pub(super) fn changed(&self, placed: &[Candidate], removed: &[Candidate]) -> Position {
        let rivals = placed.iter().flat_map(|&it| self.board.rivals(self.plan(), it));
        let board = self.board.clone().without(self.plan(), rivals.chain(removed.iter().copied()));
        let mut filled = self.filled.clone();
        placed.iter().for_each(|it| filled[it.cell()] = true);
        let board = self.rules.watched(board, |cell| filled[cell]);
        Position { board, filled, ..self.clone() }
    }

    pub(super) fn shape(&self) -> Shape {
        self.rules.shape()
    }

    pub(super) fn plan(&self) -> &Plan {
        self.rules.plan()
    }

    pub(super) fn label(&self, digit: Digit) -> &str {
        &self.labels[digit.index()]
    }

    pub(super) fn cell(&self, candidate: Candidate) -> Cell {
        self.shape().cell(candidate.cell())
    }

    pub(super) fn candidate(&self, cell: Cell, digit: Digit) -> Option<Candidate> {
        let shape = self.shape();
        (shape.contains(cell) && shape.digits().contains(digit))
            .then(|| Candidate::new(shape.index(cell), digit))
    }

    pub(super) fn options(&self, need: usize) -> impl Iterator<Item = Candidate> + Clone {
        self.board.options(self.plan(), need)
    }

    /// The needs whose number of options passes a test, each with its own number.
    pub(super) fn needs_with(
        &self,
        options: impl Fn(u32) -> bool,
    ) -> impl Iterator<Item = (usize, Need)> {
        self.plan()
            .needs()
            .enumerate()
            .filter(move |&(number, _)| options(self.board.open(number).count_ones()))
    }

    pub(super) fn unmet(&self) -> Option<Need> {
        self.needs_with(|options| options == 0).map(|(_, need)| need).next()
    }

    /// The candidates of the cells that are not filled.
    pub(super) fn unplaced(&self) -> impl Iterator<Item = Candidate> {
        self.filled.iter().positions(|filled| !filled).flat_map(|cell| self.options(cell))
    }
}
