//! Reading ISS's text, strictly: what is not understood is refused by name.

use itertools::Itertools;

use crate::grid::{Cell, Choices, Shape};
use crate::rules::{Clue, Edge, Mark, Regions};
use crate::text::Puzzle;
use crate::text::puzzle::Source;
use crate::text::setters::fault::{Fault, require};
use crate::text::setters::geometry::{
    PILLS, Room, are_neighbours, cage, cell_at, diagonal, digit, negative, number, pieces,
    usual_shape, windows,
};

/// A coordinate is one character, and the last is `g`.
pub const LARGEST_SIDE: usize = 16;

const NAMES: &str = "Shape Given NoBoxes Jigsaw Diagonal AntiKnight AntiKing AntiConsecutive \
    DisjointSets Windoku Cage AllDifferent Sum Arrow PillArrow Thermo Renban Palindrome Zipper \
    Between RegionSumLine Entropic Whisper WhiteDot BlackDot X V GreaterThan StrictKropki StrictXV \
    Quad SameValues Indexing Sandwich XSum Skyscraper LittleKiller";

fn is_known(name: &str) -> bool {
    name.is_empty() || NAMES.split(' ').any(|known| known == name)
}

struct Item<'a> {
    text: &'a str,
    name: &'a str,
    args: Vec<&'a str>,
}

pub fn read(text: &str) -> Result<Puzzle, Fault> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    let text: String = lines.flat_map(str::split_whitespace).collect();
    let text = text.strip_prefix('.').ok_or(Fault::Said("ISS's text starts with a dot"))?;
    require(
        text.matches(['.', '~']).count() <= 100_000,
        "ISS's text may have at most 100,000 words",
    )?;
    let item = |text| {
        let mut words = str::split(text, '~');
        Item { text, name: words.next().unwrap_or(""), args: words.collect() }
    };
    let items = text.split('.').map(item).collect_vec();
    Fault::refuse(items.iter().map(|item| item.name).filter(|name| !is_known(name)))?;

    let mut reading = Reading::new(&items)?;
    // The order is free, so what other items depend on goes first, and the negative rules last.
    let turn = |item: &&Item| match item.name {
        "Jigsaw" => 0,
        "StrictKropki" | "StrictXV" => 2,
        _ => 1,
    };
    for item in items.iter().sorted_by_key(turn) {
        reading.add(item).map_err(|fault| fault.within(&format!(".{}", item.text)))?;
    }
    Ok(Puzzle { source: Source::Iss, states_rules: true, ..with_parities(reading.puzzle) })
}

/// ISS writes an odd or an even cell as its candidates, but it is a clue and no pencil mark.
fn with_parities(mut puzzle: Puzzle) -> Puzzle {
    let shape = puzzle.shape;
    for (rest, kind) in [(1, Clue::Odd as fn(Cell) -> Clue), (0, Clue::Even)] {
        let digits = parity(shape, rest);
        for (cell, choices) in
            shape.cells().zip(&mut puzzle.cells).filter(|it| *it.1 == digits && digits.len() > 1)
        {
            *choices = shape.digits();
            puzzle.clues.push(kind(cell));
        }
    }
    puzzle
}

/// The digits that leave this rest when halved.
pub fn parity(shape: Shape, rest: usize) -> Choices {
    shape.digits().into_iter().filter(|digit| digit.get() % 2 == rest).collect()
}

struct Reading {
    puzzle: Puzzle,
    /// The usual boxes for the side, whether or not the puzzle keeps them.
    usual: Shape,
    room: Room,
}

impl Reading {
    fn new(items: &[Item]) -> Result<Reading, Fault> {
        let side =
            |item: &Item| side(&item.args).map_err(|it| it.within(&format!(".{}", item.text)));
        let sides: Vec<usize> =
            items.iter().filter(|it| it.name == "Shape").map(side).try_collect()?;
        require(sides.iter().all_equal(), "the puzzle has two different Shapes")?;
        let usual = usual_shape(sides.first().copied().unwrap_or(9))?;
        let has_boxes = items.iter().all(|item| item.name != "NoBoxes");
        let shape = if has_boxes { usual } else { Shape::new(usual.side(), 1)? };
        Ok(Reading {
            puzzle: Puzzle::new(shape, vec![shape.digits(); shape.area()]),
            usual,
            room: Room::new(shape),
        })
    }

    fn add(&mut self, item: &Item) -> Result<(), Fault> {
        let clues = match (item.name, &item.args[..]) {
            ("Shape", _) | ("NoBoxes", []) => vec![],
            ("" | "Given", givens) => return givens.iter().try_for_each(|it| self.give(it)),
            ("Jigsaw", [layout] | [_, layout]) => self.jigsaw(layout)?,
            (name, args) => self.clues(name, args)?,
        };
        for clue in self.room.admit(clues)? {
            if matches!(clue, Clue::Quadruple(..) | Clue::Sandwich(..) | Clue::XSum(..))
                || matches!(clue, Clue::Skyscraper(..) | Clue::LittleKiller(..))
            {
                self.puzzle.clues.retain(|earlier| !replaces(&clue, earlier));
            }
            self.puzzle.clues.push(clue);
        }
        Ok(())
    }

    fn give(&mut self, given: &str) -> Result<(), Fault> {
        let shape = self.puzzle.shape;
        if given.is_empty() {
            return Ok(());
        }
        let (cell, values) =
            given.split_once('_').ok_or_else(|| Fault::word(given, "a given such as R1C1_5"))?;
        let values: Choices = values.split('_').map(|it| digit(shape, it)).try_collect()?;
        let index = shape.index(self.cell(cell)?);
        self.puzzle.cells[index] = self.puzzle.cells[index] & values;
        Ok(())
    }

    /// Regions take the place of boxes that are gone. Otherwise they are clues beside them.
    fn jigsaw(&mut self, layout: &str) -> Result<Vec<Clue>, Fault> {
        let shape = self.puzzle.shape;
        require(layout.chars().count() == shape.area(), "a layout has a character for each cell")?;
        let groups = layout.chars().zip(shape.cells()).into_group_map().into_values().sorted();
        let (whole, others): (Vec<_>, Vec<_>) = groups.partition(|it| it.len() == shape.side());
        if others.len() > 1 || others.is_empty() && !self.puzzle.has_regions() {
            self.puzzle.regions = Some(Regions::new(layout.chars())?);
            return Ok(vec![]);
        }
        Ok(whole.into_iter().map(Clue::Region).collect())
    }

    fn boxes(&self) -> Result<Shape, Fault> {
        require(
            self.usual.height() > 1,
            "this rule needs boxes, and a grid of this side has none",
        )?;
        Ok(self.usual)
    }

    fn clues(&self, name: &str, args: &[&str]) -> Result<Vec<Clue>, Fault> {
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
            ("GreaterThan", _) => self.marked(Mark::Greater, args),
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
            ("Renban", _) => Clue::Renban(self.cells(args)?),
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

    fn cell(&self, word: &str) -> Result<Cell, Fault> {
        let place = |it: u8| char::from(it).to_digit(36).map(|it| it as usize);
        let found = match *word.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', col] => place(row).zip(place(col)),
            _ => None,
        };
        let (row, col) = found.ok_or_else(|| Fault::word(word, "a cell such as R1C1"))?;
        cell_at(self.puzzle.shape, row, col, word)
    }
}

/// `6x6`, and then nothing but the usual digits.
fn side(args: &[&str]) -> Result<usize, Fault> {
    let size = args.first().copied().unwrap_or("");
    let (rows, cols) =
        size.split_once('x').ok_or_else(|| Fault::word(size, "a size such as 6x6"))?;
    let side = number(rows)?;
    require(side == number(cols)?, "a Shape that is not square cannot be solved here")?;
    require((1..=LARGEST_SIDE).contains(&side), "ISS's sides go from 1 to 16")?;
    let usual = [String::new(), side.to_string(), format!("1-{side}")];
    let has_usual_digits = args.get(1).is_none_or(|digits| usual.iter().any(|it| it == digits));
    require(has_usual_digits, "a Shape with other digits than usual cannot be solved here")?;
    let is_sudoku = args.iter().skip(2).all(|kind| matches!(*kind, "" | "Sudoku"));
    require(is_sudoku, "a Shape with another grid type cannot be solved here")?;
    Ok(side)
}

/// The diagonal that starts at a cell of the border, whose place implies the direction.
pub fn little_killer(shape: Shape, first: Cell) -> Option<Vec<Cell>> {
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

/// Of two clues of one kind at one corner, or at one place outside the grid, ISS keeps the later.
pub fn replaces(later: &Clue, earlier: &Clue) -> bool {
    use Clue::*;
    match (later, earlier) {
        (Quadruple(a, _), Quadruple(b, _)) => a == b,
        (Sandwich(_, a), Sandwich(_, b)) | (XSum(_, a), XSum(_, b)) => a == b,
        (Skyscraper(_, a), Skyscraper(_, b)) => a == b,
        (LittleKiller(_, a), LittleKiller(_, b)) => a == b,
        _ => false,
    }
}
