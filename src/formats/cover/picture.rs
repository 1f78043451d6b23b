//! A Sudoku as `pearl cover sudoku` reads it: `.` and `0` are blanks, any other ASCII letter or digit
//! is a label, a space is floor, and everything else is wall.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};
use pearl_solvers::rules::Regions;

use super::{Cause, Fault};
use crate::areas::areas;
use crate::draw::canvas;
use crate::{Layout, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Style {
    /// The input's text, with the cells replaced
    Preserve,
    /// Drawn, with walls round the regions
    Default,
    /// A row a line
    Compact,
    /// One line
    Oneline,
}

pub struct Picture {
    pub puzzle: Puzzle,
    /// The walls made irregular areas that were not regions, so ordinary boxes are used.
    pub walls_ignored: bool,
    lines: Vec<Vec<char>>,
    /// The label of each value.
    labels: Vec<char>,
}

pub(super) fn is_cell(c: char) -> bool {
    c == '.' || c.is_ascii_alphanumeric()
}

pub(super) fn is_label(c: char) -> bool {
    c != '0' && c.is_ascii_alphanumeric()
}

impl Picture {
    pub fn read(line: usize, text: &[String]) -> Result<Picture, Fault> {
        let lines = text.iter().map(|line| line.chars().collect_vec()).collect_vec();
        let symbols = lines.iter().flatten().copied().filter(|&c| is_cell(c)).collect_vec();
        let side = symbols.len().isqrt();
        let read = || {
            if side == 0 || side * side != symbols.len() {
                return Err(Cause::NotSquare(symbols.len()));
            }
            let rows_only = Shape::new(side, 1)?;
            let (labels, areas) = (labels(&symbols, side)?, area_of_each_cell(&lines));
            let regions = Regions::new(&areas).ok();
            let shape = if regions.is_some() { rows_only } else { Shape::for_side(side)? };
            let given = |c| labels.iter().position(|label| label == c).map(Digit::at);
            let cells =
                symbols.iter().map(|c| given(c).map_or(shape.digits(), Choices::only)).collect();
            let walls_ignored = regions.is_none() && !are_equal_rectangles(shape, &areas);
            Ok((Puzzle { regions, line, ..Puzzle::new(shape, cells) }, walls_ignored, labels))
        };
        let (puzzle, walls_ignored, labels) = read().map_err(|cause| cause.on(line))?;
        Ok(Picture { puzzle, walls_ignored, lines, labels })
    }

    pub fn label(&self, digit: Digit) -> char {
        self.labels[digit.index()]
    }

    /// `grid`, which is this picture's puzzle holding other cells, as lines that each end in a newline.
    pub fn write(&self, grid: &Puzzle, style: Style) -> String {
        let mut cells = grid.cells.iter().map(|cell| cell.single());
        match style {
            Style::Oneline => grid.write(Layout::Line),
            Style::Compact => grid.write(Layout::Compact),
            Style::Default => drawn(grid),
            Style::Preserve => {
                let mut replace = |&c: &char| match is_cell(c) {
                    true => cells.next().flatten().map_or('.', |digit| self.label(digit)),
                    false if c.is_control() && c != '\t' => char::REPLACEMENT_CHARACTER,
                    false => c,
                };
                self.lines
                    .iter()
                    .map(|line| line.iter().map(&mut replace).chain(['\n']).collect::<String>())
                    .collect()
            }
        }
    }
}

/// Those in use, made up to `side` from the classes that occur and then from the others, in order.
fn labels(symbols: &[char], side: usize) -> Result<Vec<char>, Cause> {
    let used = symbols.iter().copied().filter(|&c| is_label(c)).unique().collect_vec();
    if used.len() > side {
        return Err(Cause::Labels { found: used.len(), side });
    }
    let classes = ['1'..='9', 'A'..='Z', 'a'..='z'].into_iter();
    let spare = classes.sorted_by_key(|class| !used.iter().any(|c| class.contains(c))).flatten();
    Ok(used.iter().copied().chain(spare).unique().take(side).sorted().collect())
}

fn area_of_each_cell(lines: &[Vec<char>]) -> Vec<usize> {
    let is_open = |at: Cell| lines[at.row][at.col] == ' ' || is_cell(lines[at.row][at.col]);
    let numbers = areas(&lines.iter().map(Vec::len).collect_vec(), |a, b| is_open(a) && is_open(b));
    let places = lines.iter().flatten().zip(numbers.into_iter().flatten());
    places.filter(|&(&c, _)| is_cell(c)).map(|(_, number)| number).collect()
}

/// True of a grid with no walls, or with only some of the walls of its boxes.
fn are_equal_rectangles(shape: Shape, areas: &[usize]) -> bool {
    let members = areas.iter().zip(shape.cells()).into_group_map();
    let is_rectangle = |cells: &Vec<Cell>| {
        let count = |of: fn(&Cell) -> usize| cells.iter().map(of).unique().count();
        count(|cell| cell.row) * count(|cell| cell.col) == cells.len()
    };
    members.values().all(is_rectangle) && members.values().map(Vec::len).all_equal()
}

/// The canvas of walls, less the lines and columns on which nothing happens.
fn drawn(grid: &Puzzle) -> String {
    let shape = grid.shape;
    let mut canvas = canvas(shape.side(), |cell| grid.region_of(cell));
    for (cell, choices) in shape.cells().zip(&grid.cells) {
        canvas[2 * cell.row + 1][2 * cell.col + 1] = choices.single().map_or('.', Digit::label);
    }
    canvas.retain(|line| line.iter().any(|c| !" |".contains(*c)));
    let kept = (0..=2 * shape.side())
        .filter(|&x| canvas.iter().any(|line| !" -".contains(line[x])))
        .collect_vec();
    canvas
        .iter()
        .map(|line| kept.iter().map(|&x| line[x]).chain(['\n']).collect::<String>())
        .collect()
}
