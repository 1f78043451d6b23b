//! Questions about a position. A cell or digit that the grid does not have is never possible.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit};

use super::{Position, Technique};
use crate::rules::Group;

const BASIC: &[Technique] = {
    use Technique::*;
    &[HiddenSingle, NakedSingle, Pointing, Claiming, Clue]
};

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
        if !self.layout().contains((cell, digit)) {
            return WhatIf::Contradicted(self.clone());
        }
        let start = self.changed(&[(cell, digit)], &[]);
        match start.path(BASIC).last().map_or(start, |(_, end)| end) {
            end if end.is_contradictory() => WhatIf::Contradicted(end),
            end if end.is_solved() => WhatIf::Solved(end),
            end => WhatIf::Stuck(end),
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
        self.layout().contains((cell, digit)) && group.allows(&self.grid(), cell, digit)
    }

    /// The cells of a group that are not filled.
    pub fn open_cells(&self, group: &Group) -> Vec<Cell> {
        group.cells().iter().copied().filter(|&cell| self.is_filled(cell) == Some(false)).collect()
    }

    /// The cells of a group that are filled.
    pub fn filled_cells(&self, group: &Group) -> Vec<Cell> {
        group.cells().iter().copied().filter(|&cell| self.is_filled(cell) == Some(true)).collect()
    }

    /// The open cells of a group where `digit` is possible.
    pub fn places(&self, group: &Group, digit: Digit) -> Vec<Cell> {
        self.open_cells(group).into_iter().filter(|&cell| self.is_possible(cell, digit)).collect()
    }

    /// The groups that `cell` is in.
    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = &Group> {
        self.layout().rules.groups().iter().filter(move |group| group.cells().contains(&cell))
    }

    /// The other cells that share a group or a pair with `cell`, in reading order.
    pub fn seen_from(&self, cell: Cell) -> Vec<Cell> {
        let in_groups = self.groups_of(cell).flat_map(Group::cells).copied();
        let pairs = self
            .layout()
            .rules
            .pairs()
            .iter()
            .map(|pair| pair.cells())
            .filter(|ends| ends.contains(&cell));
        in_groups.chain(pairs.flatten()).filter(|&other| other != cell).sorted().dedup().collect()
    }

    /// The open cells with their candidates, those with the fewest first.
    pub fn by_fewest_candidates(&self) -> Vec<(Cell, Choices)> {
        let open = self.shape().cells().filter(|&cell| self.is_filled(cell) == Some(false));
        open.map(|cell| (cell, self.candidates(cell)))
            .sorted_by_key(|(_, choices)| choices.len())
            .collect()
    }

    fn is_filled(&self, cell: Cell) -> Option<bool> {
        self.shape().contains(cell).then(|| !self.is_open(cell))
    }
}
