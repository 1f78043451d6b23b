//! From clue lines to clues.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Clue, Mark, Regions};

use super::names::{first_word, is_list, named, nearest};
use super::words::{DIRECTIONS, Words, clauses, direction, split};
use crate::Puzzle;
use crate::setters::fault::{Fault, require, short};
use crate::setters::geometry::{
    Room, are_neighbours, cage, diagonal, digit, extremes, negative, pieces, windows,
};

/// The puzzle with the clues of these lines added, or the first fault and the index of its line.
pub fn read(puzzle: Puzzle, lines: &[&str]) -> Result<Puzzle, (usize, Fault)> {
    let parts = |clause| if is_list(clause) { split(clause).collect() } else { vec![clause] };
    let numbered = lines
        .iter()
        .enumerate()
        .flat_map(|(at, line)| clauses(line).flat_map(parts).map(move |it| (at, it)));
    let name = |(at, clause)| {
        named(clause).map(|(name, rest)| (at, name, rest)).ok_or_else(|| (at, unknown(clause)))
    };
    let mut clauses: Vec<_> = numbered.map(name).try_collect()?;
    // The order is free, so what others depend on goes first, and what depends on the others last.
    clauses.sort_by_key(|&(_, name, _)| match name {
        "boxes" | "no-boxes" | "jigsaw" => 0,
        "negative" => 2,
        _ => 1,
    });
    let mut room = Room::new(puzzle.shape);
    let mut reading = Reading { puzzle, extremes: [vec![], vec![]] };
    for (at, name, rest) in clauses {
        let clues = reading.line(name, rest).and_then(|clues| room.admit(clues));
        reading.puzzle.clues.extend(clues.map_err(|fault| (at, fault.within(name)))?);
    }
    let Reading { mut puzzle, extremes: [minima, maxima] } = reading;
    puzzle.clues.extend(
        [extremes(puzzle.shape, &minima, false), extremes(puzzle.shape, &maxima, true)].concat(),
    );
    Ok(Puzzle { states_rules: true, ..puzzle })
}

fn unknown(clause: &str) -> Fault {
    let words = || split(clause).take_while(|it| !it.contains(|c: char| c.is_ascii_digit()));
    let (name, count) = (words().take(3).join(" "), words().count());
    match nearest(first_word(clause).0) {
        _ if count == 0 || count > 3 => {
            Fault::word(clause, "a clue line, which starts with its kind, such as cage")
        }
        Some(meant) => Fault::Misspelt { found: short(first_word(clause).0), meant },
        None => Fault::Unknown(vec![short(&name)]),
    }
}

struct Reading {
    puzzle: Puzzle,
    /// The minimum and the maximum cells. One that is next to another of its kind says nothing of it.
    extremes: [Vec<Cell>; 2],
}

impl Reading {
    fn line(&mut self, name: &str, rest: &str) -> Result<Vec<Clue>, Fault> {
        let shape = self.puzzle.shape;
        let words = &mut Words::new(shape, rest);
        let clues = match name {
            "jigsaw" => {
                let layout = rest.chars().filter(|c| !c.is_whitespace()).take(2048).collect_vec();
                require(layout.len() == shape.area(), "a layout has a character for each cell")?;
                return Ok(self.frame(Shape::new(shape.side(), 1)?, Some(Regions::new(layout)?)));
            }
            "no-boxes" => self.frame(Shape::new(shape.side(), 1)?, self.puzzle.regions.clone()),
            "boxes" => {
                require(self.puzzle.regions.is_none(), "the grid has irregular regions")?;
                self.frame(words.boxes()?, None)
            }
            "minimum" | "maximum" => {
                let cells = &mut self.extremes[usize::from(name == "maximum")];
                *cells = cells.iter().copied().chain(words.cells()?).unique().collect();
                vec![]
            }
            _ => self.clues(name, words)?,
        };
        words.end().map(|()| clues)
    }

    fn frame(&mut self, shape: Shape, regions: Option<Regions>) -> Vec<Clue> {
        (self.puzzle.shape, self.puzzle.regions, self.puzzle.shape_assumed) =
            (shape, regions, false);
        vec![]
    }

    /// Its own boxes, or if it has none the usual ones.
    fn boxes(&self) -> Result<Shape, Fault> {
        let shape = self.puzzle.shape;
        Ok(if shape.height() > 1 { shape } else { Shape::for_side(shape.side())? })
    }

    fn clues(&self, name: &str, words: &mut Words) -> Result<Vec<Clue>, Fault> {
        let each = |kind: fn(Cell) -> Clue, words: &mut Words| {
            Ok(words.cells()?.into_iter().map(kind).collect())
        };
        match name {
            "odd" => each(Clue::Odd, words),
            "even" => each(Clue::Even, words),
            "column-index" => each(Clue::ColumnIndex, words),
            "row-index" => each(Clue::RowIndex, words),
            "diagonals" => Ok(vec![Clue::FallingDiagonal, Clue::RisingDiagonal]),
            "windoku" => Ok(windows(self.boxes()?)),
            "white" | "black" | "x" | "v" | "total" | "greater" => {
                marked(words.marks(name)?[0], words)
            }
            "negative" | "never" => {
                let mark = words.word("a mark such as kropki or xv")?;
                let marks = words.marks(mark)?.into_iter();
                if name == "negative" {
                    return Ok(marks.map(|mark| negative(mark, &self.puzzle.clues)).collect());
                }
                let cells = if words.has("except") { words.cells()? } else { vec![] };
                let (pairs, odd) = cells.as_chunks();
                require(odd.is_empty(), "the exceptions are pairs of cells")?;
                Ok(marks.map(|mark| Clue::Unmarked(mark, pairs.into())).collect())
            }
            _ => Ok(vec![self.clue(name, words)?]),
        }
    }

    fn clue(&self, name: &str, words: &mut Words) -> Result<Clue, Fault> {
        let shape = self.puzzle.shape;
        Ok(match name {
            "cage" => cage(words.optional()?, words.cells()?),
            "region" => Clue::Region(words.cells()?),
            "sum" => Clue::Sum(words.number()?, words.cells()?),
            "little-killer" => Clue::LittleKiller(words.number()?, whole_diagonal(shape, words)?),
            "arrow" => {
                let mut bulb = words.cells()?;
                let shaft = if words.has("=") { words.cells()? } else { bulb.split_off(1) };
                require(!shaft.is_empty(), "an arrow needs a shaft")?;
                require(bulb.len() <= 3, "a pill has at most three cells")?;
                Clue::Arrow { bulb, shaft }
            }
            "thermo" => Clue::Thermo(words.cells()?),
            "whisper" => {
                Clue::Whisper(words.optional()?.unwrap_or(shape.side().div_ceil(2)), words.cells()?)
            }
            "renban" => Clue::Renban(words.cells()?),
            "palindrome" => Clue::Palindrome(words.cells()?),
            "zipper" => Clue::Zipper(words.cells()?),
            "between" => Clue::Between(words.cells()?),
            "entropic" => Clue::Entropic(words.cells()?),
            "region-sum" => Clue::RegionSum(self.pieces(words)?),
            "clone" => Clue::Clones(words.cells()?),
            "quadruple" => {
                let corner = words.cell()?;
                require(corner.row.max(corner.col) + 1 < shape.side(), "its 2x2 leaves the grid")?;
                let mut digits = vec![digit(shape, words.word("a digit")?)?];
                while !words.is_empty() && digits.len() < 4 {
                    digits.push(digit(shape, words.word("a digit")?)?);
                }
                Clue::Quadruple(corner, digits)
            }
            "sandwich" => Clue::Sandwich(words.number()?, words.edge(true)?),
            "x-sum" => Clue::XSum(words.number()?, words.edge(false)?),
            "skyscraper" => Clue::Skyscraper(words.number()?, words.edge(false)?),
            "diagonal" if words.has("falling") => Clue::FallingDiagonal,
            "diagonal" if words.has("rising") => Clue::RisingDiagonal,
            "diagonal" => {
                return Err(Fault::Said("say falling or rising, or write diagonals for both"));
            }
            "disjoint" => {
                Clue::Disjoint(if words.is_empty() { self.boxes()? } else { words.boxes()? })
            }
            "anti-knight" => Clue::AntiKnight,
            "anti-king" => Clue::AntiKing,
            "non-consecutive" => Clue::Unmarked(Mark::White(1), vec![]),
            _ => return Err(Fault::Unknown(vec![name.into()])),
        })
    }

    /// A line is cut at each `/`, or if it has none wherever it changes region.
    fn pieces(&self, words: &mut Words) -> Result<Vec<Vec<Cell>>, Fault> {
        let mut cut = vec![words.cells()?];
        while words.has("/") {
            require(cut.len() < 1024, "it has more than 1,024 pieces")?;
            cut.push(words.cells()?);
        }
        let [line] = &cut[..] else { return Ok(cut) };
        require(self.puzzle.has_regions(), "with no boxes or regions, cut the line with /")?;
        Ok(pieces(&|cell| self.puzzle.region_of(cell), line))
    }
}

/// A mark between each cell and the next. Cells that do not touch are likelier a slip than a rule.
fn marked(mark: Mark, words: &mut Words) -> Result<Vec<Clue>, Fault> {
    let pairs = words.cells()?.into_iter().tuple_windows().map(|(a, b)| [a, b]).collect_vec();
    require(!pairs.is_empty(), "a mark is between two cells")?;
    let may_touch = words.has("apart") || pairs.iter().all(|&pair| are_neighbours(pair));
    require(may_touch, "its cells are not neighbours; if that is meant, end the line with apart")?;
    Ok(pairs.into_iter().map(|pair| Clue::Marked(mark, pair)).collect())
}

/// Its first cell and a direction, or all its cells.
fn whole_diagonal(shape: Shape, words: &mut Words) -> Result<Vec<Cell>, Fault> {
    let listed = words.cells()?;
    let line = match (DIRECTIONS.into_iter().find(|(name, _)| words.has(name)), &listed[..]) {
        (Some((_, step)), &[first]) => diagonal(shape, first, step),
        _ => listed,
    };
    require(
        direction(shape, &line).is_some(),
        "give the cell at the edge and a direction such as down-right, or the whole diagonal",
    )?;
    Ok(line)
}
