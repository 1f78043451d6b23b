//! The records of an input, as they are cut.

use pearl_solvers::lanes::Packed;

use super::entries::{LONGEST_RUN, PlainRun};
use super::record::{Givens, Record};

/// The last is open, since clue lines may follow it.
#[derive(Default)]
pub struct Records {
    pub closed: Vec<Closed>,
    pub open: Option<Record>,
    /// Whether a plain grid with no notes joins a run when it is closed.
    pub makes_runs: bool,
}

pub enum Closed {
    One(Record),
    Run(PlainRun),
}

impl Records {
    #[inline]
    pub fn push(&mut self, record: Record) {
        self.close();
        self.open = Some(record);
    }

    /// The same for a plain grid, without moving a whole record.
    #[inline]
    pub fn push_plain(&mut self, line: usize, grid: Packed) {
        if let Some(Record { line: last_line, grid: Givens::Plain(last), notes, table_row: None }) =
            &mut self.open
            && notes.is_empty()
            && self.makes_runs
        {
            add_to_run(&mut self.closed, *last_line, *last);
            (*last_line, *last) = (line, grid);
        } else {
            self.push(Record::new(line, Givens::Plain(grid)));
        }
    }

    #[inline]
    pub fn close(&mut self) {
        match self.open.take() {
            Some(Record { line, grid: Givens::Plain(grid), notes, table_row: None })
                if notes.is_empty() && self.makes_runs =>
            {
                add_to_run(&mut self.closed, line, grid);
            }
            last => self.closed.extend(last.map(Closed::One)),
        }
    }

    /// Every record, where no runs were made.
    pub fn into_all(self) -> Vec<Record> {
        let one = |closed| if let Closed::One(record) = closed { Some(record) } else { None };
        self.closed.into_iter().filter_map(one).chain(self.open).collect()
    }
}

#[inline]
fn add_to_run(closed: &mut Vec<Closed>, line: usize, grid: Packed) {
    match closed.last_mut() {
        Some(Closed::Run(run)) if run.grids.len() < LONGEST_RUN => run.push(line, grid),
        _ => closed.push(Closed::Run(PlainRun { lines: vec![line], grids: vec![grid] })),
    }
}
