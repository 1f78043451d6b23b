//! Rows of nine digits and dots with nothing between them, kept as bytes, since a file may have millions.

use itertools::Itertools;
use pearl_solvers::lanes::Packed;

use super::packed::unmistakable;
use super::rows::plain_row;
use super::stack::{GRIDS_IN_DOUBT, is_out_of_step};
use crate::read::grid::row::Row;

#[derive(Default)]
pub struct PlainRows {
    /// The line of the first row, and the empty lines above it.
    pub line: usize,
    pub gap: usize,
    /// Whether a space or a comma stood between the cells.
    pub is_spaced: bool,
    pub rows: Vec<[u8; 9]>,
}

impl PlainRows {
    /// The rows from this one on, as a stack has them.
    pub fn unpacked(&self, start: usize) -> impl Iterator<Item = Row> {
        (start..self.rows.len()).filter_map(|at| {
            let row = plain_row(self.line + at, str::from_utf8(&self.rows[at]).ok()?)?;
            Some(Row { gap: if at == 0 { self.gap } else { 0 }, is_spaced: self.is_spaced, ..row })
        })
    }

    /// Takes out the grids that an unfinished stack would give, each with its line. `None` if the
    /// stack has more to say about them.
    pub fn settled_grids(&mut self) -> Option<Vec<(usize, Packed)>> {
        let last = self.unpacked(9 * (self.rows.len() / 9 - GRIDS_IN_DOUBT)).collect_vec();
        if is_out_of_step(&last.iter().collect_vec(), 9) {
            return None;
        }
        let end = 9 * (self.rows.len().div_ceil(9) - GRIDS_IN_DOUBT);
        let grids = self.rows[..end].as_flattened().chunks(81).zip((self.line..).step_by(9));
        let grids = grids.map(|(cells, line)| Some((line, unmistakable(cells)?)));
        let grids = grids.collect::<Option<_>>()?;
        self.rows.drain(..end);
        self.line += end;
        Some(grids)
    }
}
