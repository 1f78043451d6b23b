use std::ops::Range;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Matrix, Shape};
use pearl_solvers::rules::{Classic, Clue, Columns, Constraint, Regions, Rows};

use super::Labels;
use super::table_row::TableRow;

/// A puzzle as it was read: its cells, its regions if they are irregular, its clues, and how it was
/// written.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub shape: Shape,
    /// The choices of each cell, in reading order.
    #[doc(hidden)]
    pub cells: Vec<Choices>,
    pub regions: Option<Regions>,
    pub clues: Vec<Clue>,
    /// Whether it is written with lines for any regions or boxes that its layout cannot show.
    #[doc(hidden)]
    pub states_rules: bool,
    #[doc(hidden)]
    pub labels: Labels,
    pub line: usize,
    /// Whether the shape is only the usual one for the side, with nothing to confirm it.
    #[doc(hidden)]
    pub shape_assumed: bool,
    pub notice: Option<String>,
    #[doc(hidden)]
    pub source: Source,
    #[doc(hidden)]
    pub table_row: Option<Arc<TableRow>>,
    /// Whether several lines of ISS's text made it, each of which may have been meant as a puzzle.
    #[doc(hidden)]
    pub is_joined: bool,
    #[doc(hidden)]
    pub doubt: Option<Doubt>,
}

/// A sign that a setter's puzzle has a rule that was not read.
#[derive(Clone, Debug)]
pub enum Doubt {
    /// These words or marks may hold one. They do, unless the puzzle has just one solution without.
    Unread(String),
    /// The solution that is stored with the puzzle breaks what was read.
    StoredSolution,
}

/// What is needed to write other cells in the form that a puzzle came in.
#[derive(Clone, Debug)]
pub enum Source {
    /// It was not read, or was one plain line.
    Line,
    /// The text, and where in it each cell stands.
    Text(Arc<str>, Arc<[Range<usize>]>),
    /// One given a line, as `x,y,v`.
    Triples { by_row: bool },
    /// A character for each digit of each cell.
    Marks,
    /// ISS's text.
    Iss,
    /// A format that is not written, for which a drawing stands in.
    Drawing,
}

impl Puzzle {
    /// The shape of its boxes. With irregular regions that is one row, which adds no rule.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The choices of each cell: `choices` of the grid, less whatever pencil marks rule out.
    pub fn marks(&self) -> Matrix<Choices> {
        Matrix::from_cells(self.shape, &self.cells)
    }

    /// Its givens. This drops pencil marks, so solve [`marks`](Puzzle::marks) instead.
    pub fn grid(&self) -> Grid {
        Matrix::from_fn(self.shape, |cell| self.cells[self.shape.index(cell)].single())
    }

    /// Its irregular regions, if it was drawn with any.
    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_ref()
    }

    /// Its cages, lines, dots and other rules, beyond rows, columns and boxes or regions.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The same puzzle with these clues in place of its own.
    pub fn with_clues(self, clues: impl IntoIterator<Item = Clue>) -> Puzzle {
        let clues = Vec::from_iter(clues);
        Puzzle { states_rules: self.states_rules || !clues.is_empty(), clues, ..self }
    }

    /// Its cells alone, as an answer is written.
    #[doc(hidden)]
    pub fn without_clues(self) -> Puzzle {
        Puzzle { states_rules: false, clues: vec![], ..self }
    }

    /// Rows, columns, its boxes or regions, and its clues.
    pub fn constraint(&self) -> Box<dyn Constraint> {
        let units: Box<dyn Constraint> = match &self.regions {
            None => Box::new(Classic),
            Some(regions) => Box::new(((Rows, Columns), regions.clone())),
        };
        if self.clues.is_empty() { units } else { Box::new((units, self.clues.clone())) }
    }

    /// The line that it starts on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// An assumption made in reading it, which its owner should be told.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Whether its file may hold a rule that was not read: in words, in marks that are only drawn, or
    /// as a stored solution that breaks what was read. Trust no answer then but a unique solution.
    pub fn may_lack_a_rule(&self) -> bool {
        self.doubt.is_some()
    }

    /// The same puzzle holding other cells, such as its solution, to write in the same labels and
    /// form. `None` if the side differs.
    pub fn with_marks(&self, marks: &Matrix<Choices>) -> Option<Puzzle> {
        let cells = marks.cells().map(|&cell| cell & self.shape.digits());
        (marks.shape().side() == self.shape.side()).then(|| self.with_cells(cells))
    }

    #[doc(hidden)]
    pub fn with_cells(&self, cells: impl IntoIterator<Item = Choices>) -> Puzzle {
        let cells = cells.into_iter().collect();
        Puzzle { cells, ..self.clone() }
    }

    #[doc(hidden)]
    pub fn solved(&self, digits: &[Digit]) -> Puzzle {
        self.with_cells(digits.iter().copied().map(Choices::only))
    }

    #[doc(hidden)]
    pub fn new(shape: Shape, cells: Vec<Choices>) -> Puzzle {
        Puzzle {
            shape,
            cells,
            regions: None,
            clues: vec![],
            states_rules: false,
            labels: Labels::default(),
            line: 1,
            shape_assumed: false,
            notice: None,
            source: Source::Line,
            table_row: None,
            is_joined: false,
            doubt: None,
        }
    }

    #[doc(hidden)]
    pub fn blank(shape: Shape) -> Puzzle {
        Puzzle::new(shape, vec![shape.digits(); shape.area()])
    }

    pub(crate) fn add_notice(&mut self, notice: &str) {
        match &mut self.notice {
            Some(told) if told.contains(notice) => {}
            Some(told) => *told += &format!("; {notice}"),
            None => self.notice = Some(notice.into()),
        }
    }

    /// The number of a cell's box or region, if the grid has such a cell.
    #[doc(hidden)]
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        match &self.regions {
            Some(regions) => regions.region_of(cell),
            None => self.shape.contains(cell).then(|| self.shape.box_of(cell)),
        }
    }

    /// Whether it has boxes or irregular regions, beside its rows and columns.
    #[doc(hidden)]
    pub fn has_regions(&self) -> bool {
        self.regions.is_some() || self.shape.height() > 1
    }

    /// Whether its shape alone says what its rules are.
    #[doc(hidden)]
    pub fn has_only_boxes(&self) -> bool {
        self.regions.is_none() && self.clues.is_empty()
    }

    /// Whether some cell is neither given nor blank.
    pub(crate) fn has_pencil_marks(&self) -> bool {
        let all = self.shape.digits();
        self.cells.iter().any(|&cell| cell != all && cell.single().is_none())
    }
}

impl From<&Matrix<Choices>> for Puzzle {
    fn from(marks: &Matrix<Choices>) -> Puzzle {
        let shape = marks.shape();
        Puzzle::new(shape, marks.cells().map(|&cell| cell & shape.digits()).collect())
    }
}

impl From<&Grid> for Puzzle {
    fn from(grid: &Grid) -> Puzzle {
        Puzzle::from(&pearl_derivation::choices(grid))
    }
}
