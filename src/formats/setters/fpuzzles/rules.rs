//! The keys of f-puzzles' JSON that are rules.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Clue, Edge, Mark};
use serde_json::Value;

use super::values::{cell, cells, edge, list, optional, position, text};
use crate::Puzzle;
use crate::setters::fault::{Fault, require};
use crate::setters::geometry::{
    PILLS, Room, are_neighbours, cage, diagonal, digit, extremes, negative, pieces,
};

/// In the order of reading. The negative rules spare the dots, so they are last.
#[rustfmt::skip]
pub(crate) const RULES: [&str; 33] = [
    "diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "killercage", "extraregion",
    "thermometer", "palindrome", "betweenline", "renban", "regionsumline", "entropicline", "zipperline",
    "whispers", "arrow", "littlekillersum", "sandwichsum", "xsum", "skyscraper", "difference", "ratio",
    "xv", "odd", "even", "minimum", "maximum", "quadruple", "clone", "rowindexer", "columnindexer",
    "nonconsecutive", "negative",
];

pub struct Reading<'a> {
    pub json: &'a Value,
    pub puzzle: Puzzle,
    /// Each cell's region, as the file numbers it.
    pub regions: Vec<Option<usize>>,
    pub usual: Shape,
    pub notices: Vec<&'static str>,
}

impl Reading<'_> {
    pub fn clues(&mut self, key: &str, room: &mut Room) -> Result<Vec<Clue>, Fault> {
        let value = &self.json[key];
        let clues = match key {
            "diagonal+" | "diagonal-" | "antiknight" | "antiking" | "disjointgroups"
            | "nonconsecutive" => {
                let is_on =
                    value.as_bool().ok_or_else(|| Fault::word(&text(value), "true or false"))?;
                Vec::from_iter(is_on.then(|| self.switch(key)).transpose()?)
            }
            "negative" => self.negatives(list(value)?)?,
            "minimum" | "maximum" => {
                let cells: Vec<_> =
                    list(value)?.iter().map(|it| cell(self.usual, &it["cell"])).try_collect()?;
                extremes(self.usual, &cells, key == "maximum")
            }
            _ => {
                let each = list(value)?.iter().map(|entry| room.admit(self.entry(key, entry)?));
                return each.flatten_ok().collect();
            }
        };
        room.admit(clues)
    }

    fn switch(&mut self, key: &str) -> Result<Clue, Fault> {
        Ok(match key {
            "diagonal+" => Clue::RisingDiagonal,
            "diagonal-" => Clue::FallingDiagonal,
            "antiknight" => Clue::AntiKnight,
            "antiking" => Clue::AntiKing,
            "nonconsecutive" => negative(Mark::White(1), &self.puzzle.clues),
            _ if self.puzzle.shape.height() > 1 => Clue::Disjoint(self.puzzle.shape),
            _ => {
                require(
                    self.usual.height() > 1,
                    "this rule needs boxes, and a grid of this side has none",
                )?;
                self.notices.push(
                    "the disjoint groups were taken from the usual boxes, not from the regions",
                );
                Clue::Disjoint(self.usual)
            }
        })
    }

    fn negatives(&mut self, names: &[Value]) -> Result<Vec<Clue>, Fault> {
        let names = names.iter().map(text).unique().collect_vec();
        Fault::refuse(
            names.iter().map(|it| &**it).filter(|it| !["ratio", "xv", "foglight"].contains(it)),
        )?;
        let has = |name: &str| names.iter().any(|it| it == name);
        let is_unusual =
            |clue: &Clue| matches!(clue, Clue::Marked(Mark::Black(ratio), _) if *ratio != 2);
        if has("ratio") && self.puzzle.clues.iter().any(is_unusual) {
            self.notices.push(
                "the negative rule was taken to ban only 1:2, though some dots have other ratios",
            );
        }
        let marks = [("ratio", Mark::Black(2)), ("xv", Mark::Total(10)), ("xv", Mark::Total(5))];
        Ok(marks
            .into_iter()
            .filter(|it| has(it.0))
            .map(|it| negative(it.1, &self.puzzle.clues))
            .collect())
    }

    fn entry(&mut self, key: &str, entry: &Value) -> Result<Vec<Clue>, Fault> {
        require(entry.is_object(), "each clue is an object")?;
        let (shape, value) = (self.usual, || optional(&entry["value"]));
        let own = || cells(shape, &entry["cells"]);
        let lines = |kind: &dyn Fn(Vec<Cell>) -> Clue| {
            Ok(lines(shape, entry)?.into_iter().map(kind).collect())
        };
        let each = |kind: fn(Cell) -> Clue| Ok(own()?.into_iter().map(kind).collect());
        let outside = |kind: fn(usize, Edge) -> Clue| {
            value()?
                .into_iter()
                .map(|value| Ok(kind(value, edge(shape, &entry["cell"])?)))
                .collect()
        };
        let marked = |mark: Mark| {
            let pair = own()?.try_into().ok().filter(|&pair| are_neighbours(pair));
            Ok(vec![Clue::Marked(
                mark,
                pair.ok_or(Fault::Said("a mark is between two neighbours"))?,
            )])
        };
        match key {
            "killercage" => Ok(vec![cage(value()?, own()?)]),
            "extraregion" => Ok(vec![Clue::Region(own()?)]),
            "thermometer" => lines(&Clue::Thermo),
            "palindrome" => lines(&Clue::Palindrome),
            "betweenline" => lines(&Clue::Between),
            "renban" => lines(&Clue::Renban),
            "zipperline" => lines(&Clue::Zipper),
            "regionsumline" => {
                let region = |cell| self.regions[shape.index(cell)];
                lines(&|mut line| {
                    line.retain(|&cell| region(cell).is_some());
                    Clue::RegionSum(pieces(&region, &line))
                })
            }
            "entropicline" => {
                require(
                    shape.side().is_multiple_of(3),
                    "the digits of this grid do not fall into thirds",
                )?;
                lines(&Clue::Entropic)
            }
            "whispers" => {
                let gap = value()?.unwrap_or(shape.side().div_ceil(2));
                lines(&|line| Clue::Whisper(gap, line))
            }
            "arrow" => self.arrows(entry),
            "littlekillersum" => value()?
                .into_iter()
                .map(|total| Ok(Clue::LittleKiller(total, little_killer(shape, entry)?)))
                .collect(),
            "sandwichsum" => outside(Clue::Sandwich),
            "xsum" => outside(Clue::XSum),
            "skyscraper" => outside(Clue::Skyscraper),
            "difference" => marked(Mark::White(value()?.unwrap_or(1))),
            "ratio" => marked(Mark::Black(value()?.unwrap_or(2))),
            "xv" => match &*text(&entry["value"]) {
                "" => Ok(vec![]),
                "X" | "x" => marked(Mark::Total(10)),
                "V" | "v" => marked(Mark::Total(5)),
                other => Err(Fault::word(other, "X or V")),
            },
            "odd" => Ok(vec![Clue::Odd(cell(shape, &entry["cell"])?)]),
            "even" => Ok(vec![Clue::Even(cell(shape, &entry["cell"])?)]),
            "quadruple" => quadruple(shape, own()?, list(&entry["values"])?),
            "clone" => {
                let (own, others) = (own()?, cells(shape, &entry["cloneCells"])?);
                require(own.len() == others.len(), "a clone has as many cells as its original")?;
                Ok(own.into_iter().zip(others).map(|(a, b)| Clue::Clones(vec![a, b])).collect())
            }
            "rowindexer" => each(Clue::RowIndex),
            "columnindexer" => each(Clue::ColumnIndex),
            _ => Err(Fault::Unknown(vec![key.into()])),
        }
    }

    /// Each line starts in the bulb, and makes the total by itself.
    fn arrows(&mut self, entry: &Value) -> Result<Vec<Clue>, Fault> {
        let listed = cells(self.usual, &entry["cells"])?;
        require(listed.len() <= 3, "a pill has at most three cells")?;
        require(listed.len() == 1 || self.usual.side() <= 9, PILLS)?;
        if !listed.is_sorted() {
            self.notices
                .push("a pill is listed out of order, and was read left to right or top to bottom");
        }
        let bulb = listed.into_iter().sorted().collect_vec();
        let arrow = |line: Vec<Cell>| {
            require(bulb.contains(&line[0]), "each line starts in the bulb")?;
            Ok(Clue::Arrow { bulb: bulb.clone(), shaft: line[1..].into() })
        };
        lines(self.usual, entry)?.into_iter().filter(|line| line.len() > 1).map(arrow).collect()
    }
}

fn lines(shape: Shape, entry: &Value) -> Result<Vec<Vec<Cell>>, Fault> {
    require(entry["lines"].is_array(), "a clue has no lines")?;
    let drawn = list(&entry["lines"])?
        .iter()
        .filter(|line| line.as_array().is_none_or(|it| !it.is_empty()));
    drawn.map(|line| cells(shape, line)).collect()
}

fn little_killer(shape: Shape, entry: &Value) -> Result<Vec<Cell>, Fault> {
    let (row, col) = position(&entry["cell"])?;
    let (down, right) = match &*text(&entry["direction"]) {
        "UL" => (-1, -1),
        "UR" => (-1, 1),
        "DL" => (1, -1),
        "DR" => (1, 1),
        other => return Err(Fault::word(other, "UL, UR, DL or DR")),
    };
    let at = |down: isize, right: isize| {
        Cell::new(row.wrapping_add_signed(down - 1), col.wrapping_add_signed(right - 1))
    };
    let enters = !shape.contains(at(0, 0)) && shape.contains(at(down, right));
    require(enters, "a little killer stands outside the grid, and points into it")?;
    Ok(diagonal(shape, at(down, right), (down, right)))
}

fn quadruple(shape: Shape, mut cells: Vec<Cell>, values: &[Value]) -> Result<Vec<Clue>, Fault> {
    require(values.len() <= 4, "a quadruple lists at most four digits")?;
    cells.sort();
    let clue =
        Clue::Quadruple(cells[0], values.iter().map(|it| digit(shape, &text(it))).try_collect()?);
    require(clue.cells(shape) == cells, "a quadruple's cells are a 2x2")?;
    Ok(if values.is_empty() { vec![] } else { vec![clue] })
}
