//! Questions about a position. A cell or digit that the grid does not have is never possible.

use pearl_derivation::grid::{Cell, Choices, Digit};

use super::lists::{sort_by_key, sorted_cells};
use super::position::Position;
use super::technique::Technique;
use crate::rules::{Group, Pair};

/// Where an assumption leads, with the position that it leads to.
#[derive(Clone, Debug)]
pub enum WhatIf {
    /// The grid is full. There may be other solutions.
    Solved(Position),
    /// A cell has no candidate or a digit no place, so the assumption is false.
    Contradicted(Position),
    /// Neither, and the basic techniques find nothing more.
    Stuck(Position),
}

impl Position {
    /// Fills `cell` with `digit`, and follows singles, locked candidates and clues as far as they go.
    pub fn what_if(&self, cell: Cell, digit: Digit) -> WhatIf {
        if !self.tables().contains((cell, digit)) {
            return WhatIf::Contradicted(self.clone());
        }
        let mut end = self.changed(&[(cell, digit)], &[]);
        while let Some((_, after)) = end.next_step(Technique::BASIC) {
            end = after;
        }
        if end.is_contradictory() {
            WhatIf::Contradicted(end)
        } else if end.is_solved() {
            WhatIf::Solved(end)
        } else {
            WhatIf::Stuck(end)
        }
    }

    /// The marks of a cell, or its digit if it is filled.
    pub fn candidates(&self, cell: Cell) -> Choices {
        if self.shape().contains(cell) { self.marks[cell] } else { Choices::NONE }
    }

    /// Whether `digit` is still possible at `cell`, all things considered.
    pub fn is_possible(&self, cell: Cell, digit: Digit) -> bool {
        self.candidates(cell).contains(digit)
    }

    /// Whether `digit` is possible at `cell` as far as the filled cells of one group say.
    pub fn is_possible_in(&self, group: &Group, cell: Cell, digit: Digit) -> bool {
        self.tables().contains((cell, digit)) && group.allows(&self.grid(), cell, digit)
    }

    /// The cells of a group that are not filled.
    pub fn open_cells(&self, group: &Group) -> Vec<Cell> {
        self.cells_where(group, &|cell| self.is_open(cell))
    }

    /// The cells of a group that are filled.
    pub fn filled_cells(&self, group: &Group) -> Vec<Cell> {
        self.cells_where(group, &|cell| !self.is_open(cell))
    }

    /// The open cells of a group where `digit` is possible.
    pub fn places(&self, group: &Group, digit: Digit) -> Vec<Cell> {
        self.cells_where(group, &|cell| self.is_open(cell) && self.is_possible(cell, digit))
    }

    /// The groups that `cell` is in.
    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = &Group> {
        self.tables().rules.groups().iter().filter(move |group| group.cells().contains(&cell))
    }

    /// The other cells that share a group or a pair with `cell`, in reading order.
    pub fn seen_from(&self, cell: Cell) -> Vec<Cell> {
        if !self.shape().contains(cell) {
            return vec![];
        }
        let mut seen = self.tables().peers(cell).to_vec();
        for [first, second] in self.tables().pairs_of(cell).map(Pair::cells) {
            seen.push(if first == cell { second } else { first });
        }
        sorted_cells(seen)
    }

    /// The open cells with their candidates, those with the fewest first.
    pub fn by_fewest_candidates(&self) -> Vec<(Cell, Choices)> {
        let mut cells = self.all_open_cells();
        sort_by_key(&mut cells, &|&cell| self.marks[cell].len());
        cells.iter().map(|&cell| (cell, self.marks[cell])).collect()
    }

    /// The cells of a group that are in the grid and pass a test.
    fn cells_where(&self, group: &Group, test: &dyn Fn(Cell) -> bool) -> Vec<Cell> {
        let mut cells = group.cells().to_vec();
        cells.retain(|&cell| self.shape().contains(cell) && test(cell));
        cells
    }
}
