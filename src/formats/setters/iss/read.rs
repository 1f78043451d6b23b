//! Reading ISS's text, strictly: what is not understood is refused by name.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Shape};
use pearl_solvers::rules::{Clue, Regions};

use super::items::Setting;
use crate::Puzzle;
use crate::puzzle::Source;
use crate::setters::fault::{Fault, require};
use crate::setters::geometry::{Room, digit, number, usual_shape};

/// A coordinate is one character, and the last is `g`.
pub(crate) const LARGEST_SIDE: usize = 16;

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

/// The puzzle of a text, whose items are added to `grid` if there is one above it.
pub fn read_over(grid: Option<Puzzle>, text: &str) -> Result<Puzzle, Fault> {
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

    let mut reading = Reading::new(grid, &items)?;
    // The order is free, so what other items depend on goes first, and the negative rules last.
    let turn = |item: &&Item| match item.name {
        "Jigsaw" => 0,
        "StrictKropki" | "StrictXV" => 2,
        _ => 1,
    };
    for item in items.iter().sorted_by_key(turn) {
        reading.add(item).map_err(|fault| fault.within(&format!(".{}", item.text)))?;
    }
    Ok(Puzzle { states_rules: true, ..with_parities(reading.puzzle) })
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
pub(crate) fn parity(shape: Shape, rest: usize) -> Choices {
    shape.digits().into_iter().filter(|digit| digit.get() % 2 == rest).collect()
}

struct Reading {
    puzzle: Puzzle,
    usual: Shape,
    room: Room,
}

impl Reading {
    fn new(grid: Option<Puzzle>, items: &[Item]) -> Result<Reading, Fault> {
        let side =
            |item: &Item| side(&item.args).map_err(|it| it.within(&format!(".{}", item.text)));
        let sides: Vec<usize> =
            items.iter().filter(|it| it.name == "Shape").map(side).try_collect()?;
        require(sides.len() <= 1, "the puzzle has two Shapes")?;
        let own = grid.as_ref().map(|it| it.shape.side());
        require(own.iter().chain(&sides).all_equal(), "the Shape is not that of the grid above")?;
        let usual = usual_shape(own.or(sides.first().copied()).unwrap_or(9))?;
        let mut puzzle = grid.unwrap_or(Puzzle { source: Source::Iss, ..Puzzle::blank(usual) });
        if items.iter().any(|item| item.name == "NoBoxes") {
            (puzzle.shape, puzzle.shape_assumed) = (Shape::new(usual.side(), 1)?, false);
        }
        Ok(Reading { puzzle, usual, room: Room::new(usual) })
    }

    fn add(&mut self, item: &Item) -> Result<(), Fault> {
        let clues = match (item.name, &item.args[..]) {
            ("Shape", _) | ("NoBoxes", []) => vec![],
            ("" | "Given", givens) => return givens.iter().try_for_each(|it| self.give(it)),
            ("Jigsaw", [layout] | [_, layout]) => self.jigsaw(layout)?,
            (name, args) => self.setting().clues(name, args)?,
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
        let index = shape.index(self.setting().cell(cell)?);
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

    fn setting(&self) -> Setting<'_> {
        Setting { puzzle: &self.puzzle, usual: self.usual }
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

/// Of two clues of one kind at one corner, or at one place outside the grid, ISS keeps the later.
pub(crate) fn replaces(later: &Clue, earlier: &Clue) -> bool {
    use Clue::*;
    match (later, earlier) {
        (Quadruple(a, _), Quadruple(b, _)) => a == b,
        (Sandwich(_, a), Sandwich(_, b)) | (XSum(_, a), XSum(_, b)) => a == b,
        (Skyscraper(_, a), Skyscraper(_, b)) => a == b,
        (LittleKiller(_, a), LittleKiller(_, b)) => a == b,
        _ => false,
    }
}
