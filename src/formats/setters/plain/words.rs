//! The words of a clue line after its name.

use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Edge, Mark};

use crate::setters::fault::{Fault, require};
use crate::setters::geometry::{cell_at, diagonal, digit, number, place};

pub(crate) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("down-right", (1, 1)), ("down-left", (1, -1)), ("up-right", (-1, 1)), ("up-left", (-1, -1))];

/// The clues on one line, which semicolons part, without any comment.
pub fn clauses(line: &str) -> impl Iterator<Item = &str> {
    let said = line.split('#').next().and_then(|it| it.split("//").next()).unwrap_or(line);
    said.split(';').map(without_markup).filter(|clause| !clause.is_empty())
}

/// Without Markdown, quotes, a spreadsheet's empty fields, or a label such as `Rules:`.
fn without_markup(clause: &str) -> &str {
    let is_markup = |c: char| c.is_whitespace() || "*_`\"',>|[]()".contains(c);
    let clause = without_bullet(clause.trim()).trim_start_matches(is_markup);
    let is_label =
        |word: &str| ["rule", "rules", "clues"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let clause = clause.split_once(':').filter(|it| is_label(it.0)).map_or(clause, |it| it.1);
    clause.trim_start_matches(is_markup).trim_end_matches(|c| is_markup(c) || c == '.')
}

/// Clues are often pasted as a list, with `-` or `1.` before each.
fn without_bullet(clause: &str) -> &str {
    let number = clause.bytes().take(3).take_while(u8::is_ascii_digit).count();
    let bullets: &[char] = if number > 0 { &['.', ')'] } else { &['-', '*', '•'] };
    let rest = clause[number..].strip_prefix(bullets).and_then(|it| it.strip_prefix(' '));
    rest.map(str::trim_start).filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or(clause)
}

pub fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Words that are taken one by one from the front.
pub struct Words<'a> {
    shape: Shape,
    /// The last first.
    left: Vec<&'a str>,
}

impl<'a> Words<'a> {
    pub fn new(shape: Shape, text: &'a str) -> Words<'a> {
        let mut left: Vec<_> = split(text).collect();
        left.reverse();
        Words { shape, left }
    }

    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    pub fn end(&self) -> Result<(), Fault> {
        self.left.last().map_or(Ok(()), |word| Err(Fault::word(word, "part of such a clue")))
    }

    pub fn word(&mut self, wanted: &'static str) -> Result<&'a str, Fault> {
        self.left.pop().ok_or(Fault::Missing(wanted))
    }

    /// Takes `word` if it is next.
    pub fn has(&mut self, word: &str) -> bool {
        self.left.pop_if(|next| next.eq_ignore_ascii_case(word)).is_some()
    }

    pub fn number(&mut self) -> Result<usize, Fault> {
        number(self.word("a number")?)
    }

    /// Takes a number if one is next.
    pub fn optional(&mut self) -> Result<Option<usize>, Fault> {
        self.left
            .pop_if(|next| next.starts_with(|c: char| c.is_ascii_digit()))
            .map(number)
            .transpose()
    }

    pub fn boxes(&mut self) -> Result<Shape, Fault> {
        let boxes: Shape = self.word("a box shape such as 3x2")?.parse()?;
        require(boxes.side() == self.shape.side(), "such boxes do not fit this grid")?;
        Ok(boxes)
    }

    pub fn cell(&mut self) -> Result<Cell, Fault> {
        let word = self.word("a cell such as r1c1")?;
        self.parse(word)
    }

    fn parse(&self, word: &str) -> Result<Cell, Fault> {
        let (row, col) = place(word).ok_or_else(|| Fault::word(word, "a cell such as r1c1"))?;
        cell_at(self.shape, row, col, word)
    }

    /// Cells, as far as the next word with no digit in it. `r1c1-r1c4` is a straight run of them.
    pub fn cells(&mut self) -> Result<Vec<Cell>, Fault> {
        let mut cells = Vec::new();
        loop {
            let word = self.word("a cell such as r1c1")?;
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            cells.extend(run(self.parse(first)?, self.parse(last)?)?);
            require(cells.len() <= 8192, "it has more than 8,192 cells")?;
            if !self.left.last().is_some_and(|next| next.contains(|c: char| c.is_ascii_digit())) {
                return Ok(cells);
            }
        }
    }

    /// `left r3` or `bottom c2`. If `is_either`, the side may be left out.
    pub fn edge(&mut self, is_either: bool) -> Result<Edge, Fault> {
        const WANTED: &str = "a place such as left r3, right r3, top c3 or bottom c3";
        let side = ["left", "right", "top", "bottom"].into_iter().find(|side| self.has(side));
        let word = self.word(WANTED)?;
        let (axis, index) = word.split_at_checked(1).unwrap_or_default();
        let index = digit(self.shape, index).map(|it| it.index());
        match (side.or(is_either.then_some("")), &*axis.to_ascii_lowercase(), index) {
            (Some("left" | ""), "r", Ok(row)) => Ok(Edge::Left(row)),
            (Some("right"), "r", Ok(row)) => Ok(Edge::Right(row)),
            (Some("top" | ""), "c", Ok(col)) => Ok(Edge::Top(col)),
            (Some("bottom"), "c", Ok(col)) => Ok(Edge::Bottom(col)),
            _ => Err(Fault::word(format!("{} {word}", side.unwrap_or("")).trim(), WANTED)),
        }
    }

    /// The marks that `name` stands for, with the number after it if it takes one.
    pub fn marks(&mut self, name: &str) -> Result<Vec<Mark>, Fault> {
        Ok(match &*name.to_ascii_lowercase() {
            "white" => vec![Mark::White(self.optional()?.unwrap_or(1))],
            "black" => vec![Mark::Black(self.optional()?.unwrap_or(2))],
            "x" => vec![Mark::Total(10)],
            "v" => vec![Mark::Total(5)],
            "total" => vec![Mark::Total(self.number()?)],
            "greater" => vec![Mark::Greater],
            "kropki" => vec![Mark::White(1), Mark::Black(2)],
            "xv" => vec![Mark::Total(10), Mark::Total(5)],
            _ => return Err(Fault::word(name, "kropki, xv, white, black, x, v or total")),
        })
    }
}

/// From one cell to another along a row, a column or a diagonal.
fn run(first: Cell, last: Cell) -> Result<impl Iterator<Item = Cell>, Fault> {
    let (down, across) = (first.row.abs_diff(last.row), first.col.abs_diff(last.col));
    require(down == 0 || across == 0 || down == across, "a run of cells is straight")?;
    let towards =
        |from: usize, to: usize, steps: usize| to.clamp(from.saturating_sub(steps), from + steps);
    let cell = move |steps| {
        Cell::new(towards(first.row, last.row, steps), towards(first.col, last.col, steps))
    };
    Ok((0..=down.max(across)).map(cell))
}

/// Which way a line runs, if it is a diagonal from edge to edge.
pub fn direction(shape: Shape, line: &[Cell]) -> Option<&'static str> {
    let first = *line.first()?;
    let runs = |&(_, (down, right)): &(&str, (isize, isize))| {
        diagonal(shape, first, (down, right)) == line
            && diagonal(shape, first, (-down, -right)).len() == 1
    };
    DIRECTIONS.into_iter().find(runs).map(|(name, _)| name)
}
