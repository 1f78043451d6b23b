//! The clues that each item of ISS's text stands for.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Clue, Edge, Mark};

use crate::Puzzle;
use crate::setters::fault::{Fault, require};
use crate::setters::geometry::{
    PILLS, are_neighbours, cage, cell_at, diagonal, digit, negative, number, pieces, windows,
};

/// What an item's meaning depends on.
pub struct Setting<'a> {
    /// As far as it has been read.
    pub puzzle: &'a Puzzle,
    /// The usual boxes for the side, whether or not the puzzle keeps them.
    pub usual: Shape,
}

impl Setting<'_> {
    fn boxes(&self) -> Result<Shape, Fault> {
        require(
            self.usual.height() > 1,
            "this rule needs boxes, and a grid of this side has none",
        )?;
        Ok(self.usual)
    }

    pub fn clues(&self, name: &str, args: &[&str]) -> Result<Vec<Clue>, Fault> {
        let negatives = |marks: [Mark; 2]| marks.map(|it| negative(it, &self.puzzle.clues)).into();
        let each =
            |kind: fn(Cell) -> Clue, cells| Ok(self.cells(cells)?.into_iter().map(kind).collect());
        match (name, args) {
            ("Windoku", []) => Ok(windows(self.boxes()?)),
            ("StrictKropki", []) => Ok(negatives([Mark::White(1), Mark::Black(2)])),
            ("StrictXV", []) => Ok(negatives([Mark::Total(10), Mark::Total(5)])),
            ("WhiteDot", _) => self.marked(Mark::White(1), args),
            ("BlackDot", _) => self.marked(Mark::Black(2), args),
            ("X", _) => self.marked(Mark::Total(10), args),
            ("V", _) => self.marked(Mark::Total(5), args),
            ("GreaterThan", _) => {
                self.distinct(args).and_then(|_| self.marked(Mark::Greater, args))
            }
            ("Indexing", ["C", cells @ ..]) => each(Clue::ColumnIndex, cells),
            ("Indexing", ["R", cells @ ..]) => each(Clue::RowIndex, cells),
            ("Sandwich", [total, line]) => self.outside(Clue::Sandwich, line, &[total]),
            ("XSum", [line, ends @ ..]) => self.outside(Clue::XSum, line, ends),
            ("Skyscraper", [line, ends @ ..]) => self.outside(Clue::Skyscraper, line, ends),
            _ => Ok(vec![self.clue(name, args)?]),
        }
    }

    fn clue(&self, name: &str, args: &[&str]) -> Result<Clue, Fault> {
        let shape = self.puzzle.shape;
        Ok(match (name, args) {
            ("Diagonal", ["1"]) => Clue::RisingDiagonal,
            ("Diagonal", ["-1"]) => Clue::FallingDiagonal,
            ("AntiKnight", []) => Clue::AntiKnight,
            ("AntiKing", []) => Clue::AntiKing,
            ("AntiConsecutive", []) => Clue::Unmarked(Mark::White(1), vec![]),
            ("DisjointSets", []) => Clue::Disjoint(self.boxes()?),
            ("Cage", ["", cells @ ..]) | ("AllDifferent", cells) => {
                Clue::Region(self.cells(cells)?)
            }
            ("Cage", [total, cells @ ..]) => cage(Some(number(total)?), self.cells(cells)?),
            ("Sum", [total, cells @ ..]) => {
                require(!total.contains('_'), "a Sum with weights cannot be solved here")?;
                Clue::Sum(number(total)?, self.cells(cells)?)
            }
            ("Arrow", _) => self.arrow(1, args)?,
            ("PillArrow", [size @ ("2" | "3"), cells @ ..]) => self.arrow(number(size)?, cells)?,
            ("Thermo", _) => Clue::Thermo(self.cells(args)?),
            ("Renban", _) => Clue::Renban(self.distinct(args)?),
            ("Palindrome", _) => Clue::Palindrome(self.cells(args)?),
            ("Zipper", _) => Clue::Zipper(self.cells(args)?),
            ("Between", _) => Clue::Between(self.cells(args)?),
            ("RegionSumLine", _) => {
                require(self.puzzle.has_regions(), "this line needs boxes or a whole jigsaw")?;
                Clue::RegionSum(pieces(&|it| self.puzzle.region_of(it), &self.cells(args)?))
            }
            ("Entropic", _) => {
                require(shape.side() == 9, "ISS has entropic lines only on a 9x9")?;
                Clue::Entropic(self.cells(args)?)
            }
            ("Whisper", [gap, cells @ ..]) if !gap.starts_with(['R', 'r']) => {
                Clue::Whisper(number(gap)?, self.cells(cells)?)
            }
            ("Whisper", _) => Clue::Whisper(5, self.cells(args)?),
            ("Quad", [corner, digits @ ..]) if (1..=4).contains(&digits.len()) => {
                let corner = self.cell(corner)?;
                require(corner.row.max(corner.col) + 1 < shape.side(), "its 2x2 leaves the grid")?;
                Clue::Quadruple(corner, digits.iter().map(|it| digit(shape, it)).try_collect()?)
            }
            ("SameValues", [sets, cells @ ..]) => {
                let is_clone = number(sets)? == cells.len();
                require(is_clone, "SameValues can be solved here only with one cell in each set")?;
                Clue::Clones(self.cells(cells)?)
            }
            ("LittleKiller", [total, first]) => {
                let line = little_killer(shape, self.cell(first)?);
                Clue::LittleKiller(
                    number(total)?,
                    line.ok_or(Fault::Said("no diagonal starts at this cell"))?,
                )
            }
            _ => return Err(Fault::Said("these are not the arguments that it takes")),
        })
    }

    fn arrow(&self, size: usize, cells: &[&str]) -> Result<Clue, Fault> {
        require(size == 1 || self.puzzle.shape.side() <= 9, PILLS)?;
        require(cells.len() > size, "an arrow needs a shaft")?;
        let (bulb, shaft) = cells.split_at(size);
        Ok(Clue::Arrow {
            bulb: self.cells(bulb)?.into_iter().sorted().collect(),
            shaft: self.cells(shaft)?,
        })
    }

    /// A mark between each two neighbours in the list.
    fn marked(&self, mark: Mark, cells: &[&str]) -> Result<Vec<Clue>, Fault> {
        let pairs = self.cells(cells)?.into_iter().array_combinations();
        let pairs = pairs.filter(|&pair| are_neighbours(pair)).unique().collect_vec();
        require(!pairs.is_empty(), "no two of its cells are neighbours")?;
        Ok(pairs.into_iter().map(|pair| Clue::Marked(mark, pair)).collect())
    }

    /// The clues at the near and the far end of a line such as `R3` or `C10`.
    fn outside(
        &self,
        kind: fn(usize, Edge) -> Clue,
        line: &str,
        ends: &[&str],
    ) -> Result<Vec<Clue>, Fault> {
        let wrong = || Fault::word(line, "a row or column of this grid, such as R3");
        let (axis, index) = line.split_at_checked(1).ok_or_else(wrong)?;
        let index = digit(self.puzzle.shape, index).map_err(|_| wrong())?.index();
        let edges = match axis {
            "R" | "r" => [Edge::Left(index), Edge::Right(index)],
            "C" | "c" => [Edge::Top(index), Edge::Bottom(index)],
            _ => return Err(wrong()),
        };
        require(matches!(ends.len(), 1 | 2), "a line has a clue for one end or for both")?;
        let given = ends.iter().zip(edges).filter(|(value, _)| !value.is_empty());
        given.map(|(value, edge)| Ok(kind(number(value)?, edge))).collect()
    }

    fn cells(&self, words: &[&str]) -> Result<Vec<Cell>, Fault> {
        require(!words.is_empty(), "it has no cells")?;
        require(words.len() <= 1024, "it has more than 1,024 cells")?;
        words.iter().map(|word| self.cell(word)).collect()
    }

    /// For the items to which ISS gives a meaning that no clue has, if a cell is listed twice.
    fn distinct(&self, words: &[&str]) -> Result<Vec<Cell>, Fault> {
        let cells = self.cells(words)?;
        require(cells.iter().all_unique(), "with a cell listed twice, it cannot be solved here")?;
        Ok(cells)
    }

    pub fn cell(&self, word: &str) -> Result<Cell, Fault> {
        let place = |it: u8| char::from(it).to_digit(36).map(|it| it as usize);
        let found = match *word.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', col] => place(row).zip(place(col)),
            _ => None,
        };
        let (row, col) = found.ok_or_else(|| Fault::word(word, "a cell such as R1C1"))?;
        cell_at(self.puzzle.shape, row, col, word)
    }
}

/// The diagonal that starts at a cell of the border, whose place implies the direction.
pub(crate) fn little_killer(shape: Shape, first: Cell) -> Option<Vec<Cell>> {
    let last = shape.side() - 1;
    let step = match (first.row, first.col) {
        (row, 0) if row < last => (1, 1),
        (0, col) if col > 0 => (1, -1),
        (row, col) if col == last && row < last => (-1, -1),
        (row, col) if row == last && 0 < col && col < last => (-1, 1),
        _ => return None,
    };
    Some(diagonal(shape, first, step))
}
