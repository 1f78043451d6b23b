//! What the reader gives out, and the plain puzzles that it packs for the lanes.

use pearl_derivation::grid::{Choices, Digit, Shape};
use pearl_solvers::lanes::Packed;

use super::error::ReadError;
use crate::Puzzle;

/// The most puzzles in one run.
pub(super) const LONGEST_RUN: usize = 1024;

pub enum Entry {
    One(Result<Puzzle, ReadError>),
    Plain(PlainRun),
    /// The header of a table or a line above it, for whoever writes the table back.
    Heading(String),
}

impl Entry {
    pub(super) fn into_puzzles(self) -> Vec<Result<Puzzle, ReadError>> {
        match self {
            Entry::One(found) => vec![found],
            Entry::Plain(run) => run.puzzles().into_iter().map(Ok).collect(),
            Entry::Heading(_) => vec![],
        }
    }
}

/// Classic puzzles that came one after another, with nothing kept of their text but their lines.
#[derive(Clone, Default)]
pub struct PlainRun {
    pub lines: Vec<usize>,
    pub grids: Vec<Packed>,
}

impl PlainRun {
    #[inline]
    pub(super) fn push(&mut self, line: usize, grid: Packed) {
        // A run that has got this far is likely to go on.
        if self.grids.len() == 4 {
            self.grids.reserve_exact(LONGEST_RUN - 4);
            self.lines.reserve_exact(LONGEST_RUN - 4);
        }
        self.lines.push(line);
        self.grids.push(grid);
    }

    /// In runs of at most this many puzzles.
    pub fn cut(self, most: usize) -> Vec<PlainRun> {
        if self.grids.len() <= most {
            return vec![self];
        }
        let run =
            |(grids, lines): (&[_], &[_])| PlainRun { lines: lines.into(), grids: grids.into() };
        self.grids.chunks(most).zip(self.lines.chunks(most)).map(run).collect()
    }

    pub fn puzzles(&self) -> Vec<Puzzle> {
        (0..self.grids.len()).map(|index| self.puzzle(index)).collect()
    }

    pub fn puzzle(&self, index: usize) -> Puzzle {
        Puzzle { line: self.lines[index], ..unpacked(&self.grids[index]) }
    }
}

pub(super) fn unpacked(grid: &Packed) -> Puzzle {
    let choices =
        |&cell: &u8| Digit::new(cell.into()).map_or(Shape::CLASSIC.digits(), Choices::only);
    Puzzle::new(Shape::CLASSIC, grid.digits().iter().map(choices).collect())
}

/// The grid, if the bytes are 81 digits and dots, and no map of regions. No loop here has an early
/// exit, so that each vectorises.
#[inline]
pub(super) fn plain(bytes: &[u8]) -> Option<Packed> {
    let mut cells: [u8; 81] = bytes.try_into().ok()?;
    let are_cells = cells.iter().fold(true, |all, &it| all & (it.is_ascii_digit() | (it == b'.')));
    // `.` comes just before the digits, so it too goes to 0.
    for cell in &mut cells {
        *cell = cell.saturating_sub(b'0');
    }
    // In a puzzle, a digit can be the same as the next only where a row ends.
    let mut doubled = 0u8;
    for (cell, next) in bytes[..80].iter().zip(&bytes[1..81]) {
        doubled = doubled.wrapping_add(u8::from((cell == next) & (*cell > b'0')));
    }
    (are_cells && doubled <= 8).then_some(Packed(cells))
}
