//! A record, which is a grid and the text that goes with it, and how it is read as one puzzle.

use std::sync::Arc;

use itertools::Itertools;
use pearl_derivation::grid::{Shape, ShapeError};
use pearl_solvers::lanes::Packed;

use super::account::{Mention, is_only_a_kind, mention, title_mention};
use super::entries::unpacked;
use super::error::{Cause, Found, ReadError};
use super::maps;
use super::options::ReadOptions;
use crate::Puzzle;
use crate::puzzle::Doubt;
use crate::setters::geometry::usual_shape;
use crate::setters::{iss, plain, short};
use crate::table_row::TableRow;

#[derive(Clone)]
pub struct Record {
    pub line: usize,
    pub grid: Givens,
    pub notes: Vec<Note>,
    /// The row of a table that it came from, if that is to be written back.
    pub table_row: Option<Box<TableRow>>,
}

#[derive(Clone)]
pub enum Givens {
    Plain(Packed),
    Read(Box<Puzzle>),
    Damaged(ReadError),
    /// There is no grid, so the notes are on an empty one.
    Absent,
}

/// Text that goes with a grid, and is not harmless.
#[derive(Clone)]
pub struct Note {
    pub line: usize,
    pub text: String,
    pub mention: Mention,
    /// Whether it stands as a title does, and so is not read as a clue.
    pub is_title: bool,
}

impl Note {
    /// `None` if the text is harmless.
    pub fn new(line: usize, text: &str) -> Option<Note> {
        Some(Note::of(mention(text)?, line, text))
    }

    /// The same for a text that is known to be a title or an id.
    pub fn title(line: usize, text: &str) -> Option<Note> {
        Note::of(title_mention(text)?, line, text).into_title()
    }

    pub fn of(mention: Mention, line: usize, text: &str) -> Note {
        Note { line, text: text.trim().into(), mention, is_title: mention == Mention::Ruleset }
    }

    /// The note in the place of a title, where the name of a kind of clue is harmless.
    pub fn into_title(self) -> Option<Note> {
        let is_title = self.mention.is_a_name();
        (!matches!(self.mention, Mention::Kind(_))).then_some(Note { is_title, ..self })
    }

    /// The kind of clue, if the note is only a heading such as `Cages:`.
    fn heading(&self) -> Option<&'static str> {
        let Mention::Kind(kind) = self.mention else { return None };
        (is_only_a_kind(&self.text)
            && !self.text.contains(char::is_numeric)
            && !plain::is_clue(&self.text))
        .then_some(kind)
    }
}

impl Record {
    pub fn new(line: usize, grid: Givens) -> Record {
        Record { line, grid, notes: vec![], table_row: None }
    }

    pub fn of(line: usize, found: Found) -> Record {
        Record::new(line, found.map_or_else(Givens::Damaged, |it| Givens::Read(it.into())))
    }

    pub fn damaged(error: ReadError) -> Record {
        Record::new(error.line(), Givens::Damaged(error))
    }

    /// The first error stays, since later ones often follow from it.
    pub fn spoil(&mut self, error: ReadError) {
        if !self.is_damaged() {
            self.grid = Givens::Damaged(error);
        }
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.grid, Givens::Damaged(_))
    }

    /// Whether it has a grid that could be read, or ISS's text in place of one.
    pub fn has_grid(&self) -> bool {
        match self.grid {
            Givens::Plain(_) | Givens::Read(_) => true,
            Givens::Damaged(_) => false,
            Givens::Absent => self.notes.iter().any(|note| note.mention == Mention::Iss),
        }
    }

    /// Adds the notes of a line under the record.
    pub fn add_below(&mut self, notes: Vec<Note>) {
        if let Some(row) = &mut self.table_row {
            row.has_clues_beside = false;
        }
        self.notes.extend(notes);
    }

    /// Whether every cell is given, so that it may be only the solution of a puzzle.
    pub fn is_full(&self) -> bool {
        match &self.grid {
            Givens::Plain(grid) => !grid.digits().contains(&0),
            Givens::Read(puzzle) => puzzle.cells.iter().all(|cell| cell.len() == 1),
            Givens::Damaged(_) | Givens::Absent => false,
        }
    }

    pub fn add_notice(&mut self, notice: &str) {
        if let Givens::Plain(grid) = &self.grid {
            self.grid = Givens::Read(unpacked(grid).into());
        }
        if let Givens::Read(puzzle) = &mut self.grid {
            puzzle.add_notice(notice);
        }
    }

    pub fn read(mut self, options: ReadOptions) -> Found {
        let (line, row) = (self.line, self.table_row.take());
        match (self.with_notes(options), row) {
            (Ok(puzzle), None) => Ok(Puzzle { line, ..puzzle }),
            (Ok(puzzle), Some(row)) => {
                let table_row = Some(Arc::new(row.stating(&puzzle)));
                Ok(Puzzle { line, table_row, ..puzzle })
            }
            (Err(mut error), row) => {
                error.table_row = row.map(|row| row.unchanged());
                Err(error)
            }
        }
    }

    fn with_notes(self, options: ReadOptions) -> Found {
        let Record { line, grid, notes, .. } = self;
        let (titles, notes): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.is_title);
        let of_kind = |kind| notes.iter().copied().filter(|it| it.mention == kind).collect_vec();
        let (iss_lines, map_lines) = (of_kind(Mention::Iss), of_kind(Mention::Map));
        let map = map_lines.iter().map(|note| &note.text).join("\n");
        let (labels, mut totals, mut clues) = (maps::labels(&map), Vec::new(), Vec::new());
        for note in notes.iter().filter(|it| !matches!(it.mention, Mention::Iss | Mention::Map)) {
            match maps::totals(&note.text).filter(|_| !labels.is_empty()) {
                Some(more) => totals.extend(more),
                None => clues.push(*note),
            }
        }
        let grid = match grid {
            Givens::Plain(grid) => Some(unpacked(&grid)),
            Givens::Read(puzzle) => Some(*puzzle),
            // What stands above such a map is likely its totals, and no grid of givens.
            Givens::Damaged(_) if totals.is_empty() && maps::has_cages(&labels) => {
                return Err(Cause::Said(maps::NO_TOTALS).on(map_lines[0].line));
            }
            Givens::Damaged(error) => return Err(error),
            Givens::Absent => None,
        };
        let mut puzzle = match grid {
            _ if !iss_lines.is_empty() => with_iss(grid, &iss_lines)?,
            Some(puzzle) => puzzle,
            None => Puzzle::blank(empty_shape(labels.len().isqrt(), options)),
        };
        if let Some(first) = map_lines.first() {
            puzzle = maps::read(puzzle, &labels, &totals).map_err(|it| it.on(first.line))?;
        }
        let puzzle = with_titles(with_clue_lines(puzzle, &clues)?, &titles);
        check_boxes(&puzzle, options).map_err(|cause| cause.on(line))?;
        Ok(puzzle)
    }
}

/// The boxes of a puzzle that has no grid: those of `--box`, or of its map's side, or the classic ones.
fn empty_shape(side_of_map: usize, options: ReadOptions) -> Shape {
    options.shape.or(usual_shape(side_of_map).ok()).unwrap_or(Shape::CLASSIC)
}

fn with_iss(grid: Option<Puzzle>, lines: &[&Note]) -> Found {
    let starts = lines.iter().filter(|note| iss::starts(&note.text)).count();
    let is_joined = starts + usize::from(grid.is_some()) > 1;
    let cause = |fault| if is_joined { Cause::IssLines(fault) } else { Cause::Setter(fault) };
    let text = lines.iter().map(|note| &note.text).join("\n");
    let puzzle = iss::read_over(grid, &text).map_err(|fault| cause(fault).on(lines[0].line))?;
    Ok(Puzzle { is_joined, ..puzzle })
}

/// A heading such as `Cages:` is accounted for if the puzzle has such clues.
fn with_clue_lines(mut puzzle: Puzzle, notes: &[&Note]) -> Found {
    let (headings, lines): (Vec<&Note>, Vec<_>) =
        notes.iter().partition(|it| it.heading().is_some());
    if !lines.is_empty() {
        let texts = lines.iter().map(|note| &*note.text).collect_vec();
        let on_its_line = |(at, fault): (usize, _)| Cause::ClueLine(fault).on(lines[at].line);
        puzzle = plain::read(puzzle, &texts).map_err(on_its_line)?;
    }
    let mut kinds = headings.iter().unique_by(|note| note.heading());
    match kinds.find(|note| !note.heading().is_some_and(|kind| states(&puzzle, kind))) {
        Some(note) => Err(Cause::NoSuchClue(short(&note.text)).on(note.line)),
        None => Ok(puzzle),
    }
}

/// A title that names a rule may be the only record of it.
fn with_titles(mut puzzle: Puzzle, titles: &[&Note]) -> Puzzle {
    for title in titles {
        let is_stated = matches!(title.mention, Mention::Rule(rule) if states(&puzzle, rule));
        if puzzle.doubt.is_none() && !is_stated {
            let what = format!("the words {:?}", short(&title.text));
            puzzle.add_notice(&format!("{what} were not taken as a rule"));
            puzzle.doubt = Some(Doubt::Unread(what));
        }
    }
    puzzle
}

fn states(puzzle: &Puzzle, name: &str) -> bool {
    puzzle.clue_lines().iter().any(|line| line.starts_with(name))
}

fn check_boxes(puzzle: &Puzzle, options: ReadOptions) -> Result<(), Cause> {
    match options.shape {
        Some(asked) if asked != puzzle.shape || puzzle.regions.is_some() => {
            Err(Cause::BoxConflict(asked))
        }
        None if puzzle.shape_assumed && !puzzle.has_regions() => {
            Err(ShapeError::Prime(puzzle.shape.side()).into())
        }
        _ => Ok(()),
    }
}
