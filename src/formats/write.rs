//! Writing a puzzle in its own labels.

use std::ops::Range;

use itertools::Itertools;
use pearl_derivation::grid::draw::boxed;
use pearl_derivation::grid::{Cell, Choices, Matrix};

use super::Puzzle;
use super::areas::areas;
use super::draw::{framed, walled};
use super::puzzle::Source;
use super::setters::iss::{self, IssError};
use super::setters::plain;
use super::svg::Board;
use super::table_row::TableRow;

/// A way to set a puzzle out as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// One line
    Line,
    /// Drawn, with its boxes or regions
    Grid,
    /// A row a line
    Compact,
    /// The input's own text, with the cells replaced
    Preserve,
    /// The text of Interactive Sudoku Solver
    Iss,
    /// A picture with every clue, for slides and handouts; it cannot be read back
    Svg,
}

/// Lines of cells, with clue lines under them.
fn under(cells: String, clues: &[String]) -> String {
    clues.iter().fold(cells, |text, clue| text + clue + "\n")
}

/// One line: the cells, and then the clues.
fn beside(cells: String, clues: &[String]) -> String {
    clues.iter().fold(cells, |text, clue| text + "; " + clue) + "\n"
}

impl Puzzle {
    /// The puzzle as text, ending in a newline.
    ///
    /// Reading that text gives the same cells and the same clues. Only [`Layout::Grid`],
    /// [`Layout::Preserve`] and [`Layout::Iss`] hold the irregular regions or unusual boxes of a puzzle
    /// that has no clues. What [`to_iss`](Puzzle::to_iss) refuses is written as [`Layout::Line`].
    /// [`Layout::Svg`] is the exception: it is only to be looked at.
    pub fn write(&self, layout: Layout) -> String {
        let lines = || if self.states_rules { self.clue_lines() } else { vec![] };
        // Rows of under four cells would be taken for titles.
        let is_too_small = self.states_rules && self.shape.side() < 4;
        match layout {
            Layout::Svg => self.pictured(self),
            Layout::Iss => self.iss_or_line(),
            Layout::Preserve => match &self.table_row {
                Some(row) => row.with_puzzle(&self.as_field(lines(), row)),
                None => self.preserved(&lines()),
            },
            Layout::Grid => self.drawn(&|_, text| text.to_owned()),
            Layout::Compact if !is_too_small => under(self.compact(), &lines()),
            _ => beside(self.one_line(), &lines()),
        }
    }

    fn preserved(&self, lines: &[String]) -> String {
        match &self.source {
            Source::Text(text, spots) if self.fits(text, spots) => {
                under(self.over(text, spots), lines)
            }
            Source::Text(..) | Source::Drawing => self.write(Layout::Grid),
            &Source::Triples { by_row } if !self.has_pencil_marks() => {
                under(self.triples(by_row), lines)
            }
            Source::Marks => beside(self.all_marks(), lines),
            Source::Iss => self.iss_or_line(),
            Source::Line | Source::Triples { .. } => beside(self.one_line(), lines),
        }
    }

    /// A spreadsheet would take the `+` of a drawing for a formula, so here a line stands in for one.
    fn as_field(&self, mut lines: Vec<String>, row: &TableRow) -> String {
        lines.retain(|line| !row.stated.contains(line));
        let text = match &self.source {
            Source::Text(text, spots) if self.fits(text, spots) && !text.contains('\n') => {
                beside(self.over(text, spots).trim_end_matches('\n').into(), &lines)
            }
            Source::Text(text, spots) if self.fits(text, spots) => self.preserved(&lines),
            Source::Text(..) | Source::Drawing => beside(self.one_line(), &lines),
            _ => self.preserved(&lines),
        };
        text.trim_end_matches('\n').into()
    }

    fn iss_or_line(&self) -> String {
        self.to_iss()
            .map_or_else(|_| beside(self.one_line(), &self.clue_lines()), |text| text + "\n")
    }

    /// The puzzle in the text of Interactive Sudoku Solver, unless that has no words for part of it.
    ///
    /// ```
    /// # use pearl_formats::read;
    /// let puzzle = read("1...............\ncage 5 r2c1 r2c2").next().unwrap()?;
    /// assert_eq!(puzzle.to_iss()?, ".Shape~4x4.~R1C1_1.Cage~5~R2C1~R2C2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_iss(&self) -> Result<String, IssError> {
        iss::write(self)
    }

    /// All that a line of its cells leaves unsaid.
    #[doc(hidden)]
    pub fn clue_lines(&self) -> Vec<String> {
        plain::lines(self, false)
    }

    /// [`Layout::Svg`], where the givens are those of `puzzle`. Clues that do not fit the grid cannot
    /// be drawn, so then it is a line.
    #[doc(hidden)]
    pub fn pictured(&self, puzzle: &Puzzle) -> String {
        match self.rules(&[]) {
            Ok(rules) => Board::new(puzzle, &rules).file(&self.marks()),
            Err(_) => self.write(Layout::Line),
        }
    }

    #[doc(hidden)]
    pub fn one_line(&self) -> String {
        if self.has_pencil_marks() { self.all_marks() } else { self.run(&self.cells) }
    }

    /// For each cell, each digit or a `.` in its place.
    #[doc(hidden)]
    pub fn all_marks(&self) -> String {
        let all = self.shape.digits();
        let slots = self.cells.iter().cartesian_product(all).map(|(cell, digit)| {
            if cell.contains(digit) { Choices::only(digit) } else { Choices::NONE }
        });
        self.run(&slots.collect_vec())
    }

    /// Cells one after another, with `.` for any that is not fixed.
    fn run(&self, cells: &[Choices]) -> String {
        let mut text = String::with_capacity(cells.len() + 1);
        for cell in cells {
            if self.labels.are_numbers() && !text.is_empty() {
                text.push(' ');
            }
            match cell.single() {
                Some(digit) => self.labels.push(digit, &mut text),
                None => text.push('.'),
            }
        }
        text
    }

    /// Each cell's text. Among pencil marks, a blank is spelled out too.
    fn texts(&self) -> Vec<String> {
        let marked = self.has_pencil_marks();
        let text = |&cell: &Choices| {
            if marked || cell.len() == 1 { self.labels.list(cell) } else { ".".into() }
        };
        self.cells.iter().map(text).collect()
    }

    fn compact(&self) -> String {
        let side = self.shape.side();
        if self.has_pencil_marks() {
            return self.texts().chunks(side).map(|row| row.join(" ") + "\n").collect();
        }
        self.cells.chunks(side).map(|row| self.run(row) + "\n").collect()
    }

    /// [`Layout::Grid`], where `paint` may colour a cell.
    #[doc(hidden)]
    pub fn drawn(&self, paint: &dyn Fn(Cell, &str) -> String) -> String {
        let texts = Matrix::from_cells(self.shape, &self.texts());
        if self.states_rules && self.shape.side() < 4 {
            return self.write(Layout::Line);
        }
        if !self.states_rules {
            return self.draw(&texts, paint);
        }
        let has_walls = self.can_be_walled();
        let drawing = if has_walls { self.draw(&texts, paint) } else { framed(&texts, paint) };
        under(drawing, &plain::lines(self, has_walls))
    }

    /// Whether walls would show its regions: each is in one piece, and they are not just lines.
    fn can_be_walled(&self) -> bool {
        let (side, region) = (self.shape.side(), |cell| self.region_of(cell));
        let pieces = areas(&vec![side; side], |a, b| region(a) == region(b)).concat();
        let is_one = |cell: &dyn Fn(usize) -> Cell| (0..side).map(cell).map(region).all_equal();
        let are_lines = (0..side).all(|row| is_one(&|col| Cell::new(row, col)))
            || (0..side).all(|col| is_one(&|row| Cell::new(row, col)));
        pieces.iter().unique().count() == side && !are_lines
    }

    /// Any texts, inside this puzzle's boxes or regions.
    #[doc(hidden)]
    pub fn draw(&self, texts: &Matrix<String>, paint: impl Fn(Cell, &str) -> String) -> String {
        match &self.regions {
            None => boxed(self.shape, &|cell| texts[cell].clone(), &paint),
            Some(regions) => walled(texts, |cell| regions.region_of(cell), paint),
        }
    }

    fn triples(&self, by_row: bool) -> String {
        let grid = self.grid();
        let triple = |(cell, digit): (Cell, pearl_derivation::Digit)| {
            let (x, y) = if by_row { (cell.row, cell.col) } else { (cell.col, cell.row) };
            format!("{},{},{}\n", x + 1, y + 1, digit.get())
        };
        grid.givens().map(triple).collect()
    }

    /// Longer lists of pencil marks would run together, or push the walls out of line.
    fn fits(&self, text: &str, spots: &[Range<usize>]) -> bool {
        let has_room = |(spot, new): (&Range<usize>, String)| new.len() <= text[spot.clone()].len();
        !self.has_pencil_marks() || spots.iter().zip(self.texts()).all(has_room)
    }

    /// The source text with each cell replaced. A blank that stays blank keeps its spelling.
    fn over(&self, text: &str, spots: &[Range<usize>]) -> String {
        let blank = spots.iter().map(|spot| &text[spot.clone()]).find(|old| self.spells_blank(old));
        let mut written = String::new();
        let mut from = 0;
        for (spot, new) in spots.iter().zip(self.texts()) {
            let (before, old) = (&text[from..spot.start], &text[spot.clone()]);
            let quoted = before.ends_with(['"', '\'']);
            let listed = text.trim_start_matches([' ', '=']).starts_with(['[', '{'])
                && !quoted
                && !before.is_empty();
            let new =
                if new == "." { blank.unwrap_or(if listed { "0" } else { "." }) } else { &new };
            // A cell takes up the spaces beside it, or leaves some, so that columns stay aligned.
            let (old_width, width) = (old.chars().count(), new.chars().count());
            let spare = before.len() - before.trim_end_matches(' ').len();
            let after = &text[spot.end..];
            let eaten = usize::from(old.is_empty() && !new.is_empty() && after.starts_with(' '));
            let taken = width.saturating_sub(old_width + eaten).min(spare.saturating_sub(1));
            written += &before[..before.len() - taken];
            let room = " ".repeat(old_width.saturating_sub(width));
            written += &match (quoted, old_width > 2) {
                (true, _) => new.into(),
                (false, true) => format!("{new}{room}"),
                (false, false) => format!("{room}{new}"),
            };
            from = spot.end + eaten;
        }
        (written + &text[from..]) + "\n"
    }

    fn spells_blank(&self, old: &str) -> bool {
        matches!(old, "" | "." | "_" | "*" | "-" | "·" | "-1" | "null" | "None")
            || old == "0" && self.labels.first() != 0
    }
}
