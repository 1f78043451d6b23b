//! What the reader gives out, and the queue that it waits in.

use std::collections::VecDeque;

use pearl_derivation::grid::{Choices, Digit, Shape};
use pearl_solvers::lanes::Packed;

use super::error::ReadError;
use crate::Puzzle;
use crate::setters::plain::Likeness;

/// The most puzzles in one run.
pub(super) const LONGEST_RUN: usize = 1024;

pub enum Entry {
    One(Result<Puzzle, ReadError>),
    Plain(PlainRun),
    /// The header row of a table, for whoever writes the table back.
    Heading(String),
}

/// What the reader finds, before clue lines are joined to their puzzles.
pub(super) enum Part {
    Entry(Entry),
    /// A grid of prime side, and its error unless a clue line gives it regions or says it has none.
    Boxless(Puzzle, ReadError),
    /// A line of ISS's text, and its number.
    Iss(usize, String),
    Clue(ClueLine),
    /// An empty line after a clue line that stood directly under its grid, and so was no title.
    Gap,
}

pub(super) struct ClueLine {
    pub line: usize,
    pub text: String,
    pub likeness: Likeness,
}

/// Classic puzzles that came one after another, with nothing kept of their text but their lines.
#[derive(Default)]
pub struct PlainRun {
    pub lines: Vec<usize>,
    pub grids: Vec<Packed>,
}

impl PlainRun {
    /// In runs of at most this many puzzles.
    pub fn cut(self, most: usize) -> Vec<PlainRun> {
        if self.grids.len() <= most {
            return vec![self];
        }
        let run =
            |(grids, lines): (&[_], &[_])| PlainRun { lines: lines.into(), grids: grids.into() };
        self.grids.chunks(most).zip(self.lines.chunks(most)).map(run).collect()
    }

    /// Takes out the last puzzle. A run is never empty.
    pub(super) fn pop(&mut self) -> Puzzle {
        let last = self.puzzle(self.grids.len() - 1);
        self.grids.pop();
        self.lines.pop();
        last
    }

    pub fn puzzles(&self) -> Vec<Puzzle> {
        (0..self.grids.len()).map(|index| self.puzzle(index)).collect()
    }

    pub fn puzzle(&self, index: usize) -> Puzzle {
        let choices =
            |&cell: &u8| Digit::new(cell.into()).map_or(Shape::CLASSIC.digits(), Choices::only);
        let cells = self.grids[index].digits().iter().map(choices).collect();
        Puzzle { line: self.lines[index], ..Puzzle::new(Shape::CLASSIC, cells) }
    }
}

#[derive(Default)]
pub(super) struct Entries {
    pub queue: VecDeque<Part>,
    /// How many puzzles and errors there have been.
    pub count: u64,
    pub last_failed: bool,
}

impl Entries {
    pub fn push(&mut self, result: Result<Puzzle, ReadError>) {
        self.last_failed = result.is_err();
        self.push_part(Part::Entry(Entry::One(result)));
    }

    pub(crate) fn push_part(&mut self, part: Part) {
        self.count += u64::from(!matches!(part, Part::Clue(_) | Part::Gap));
        self.queue.push_back(part);
    }

    pub(crate) fn push_heading(&mut self, row: Option<String>) {
        self.queue.extend(row.map(Entry::Heading).map(Part::Entry));
    }

    /// Adds 81 digits and dots to the run at the back.
    #[inline]
    pub(crate) fn push_plain(&mut self, line: usize, cells: &[u8; 81]) {
        if !matches!(self.queue.back(), Some(Part::Entry(Entry::Plain(run))) if run.grids.len() < LONGEST_RUN)
        {
            self.queue.push_back(Part::Entry(Entry::Plain(PlainRun::default())));
        }
        if let Some(Part::Entry(Entry::Plain(run))) = self.queue.back_mut() {
            // A run that has got this far is likely to go on.
            if run.grids.len() == 4 {
                run.grids.reserve_exact(LONGEST_RUN - 4);
                run.lines.reserve_exact(LONGEST_RUN - 4);
            }
            run.lines.push(line);
            run.grids.push(Packed(*cells));
            // `.` comes just before the digits, so it too goes to 0.
            let last = run.grids.len() - 1;
            run.grids[last].0.iter_mut().for_each(|it| *it = it.saturating_sub(b'0'));
        }
        (self.count, self.last_failed) = (self.count + 1, false);
    }

    /// Whether the first entry can grow no more.
    pub(crate) fn is_ripe(&self) -> bool {
        self.queue.len() > 1
            || !matches!(self.queue.front(), None | Some(Part::Entry(Entry::Plain(_))))
    }
}
