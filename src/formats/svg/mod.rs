//! Drawing a puzzle as SVG, for `--format svg`, the pages and the playground alike.
//!
//! A [`Board`] is what never changes: the grid, its rules and its clues. A [`Scene`] is what is on it.

// Each module uses only those above it.
pub mod ink;

mod bands;
mod labels;

mod clues;

mod legend;
mod scene;

use itertools::Itertools;

use self::clues::{Layers, RING};
pub use self::ink::dark_style;
use self::ink::*;
pub use self::scene::{Piece, Scene, Sign, Spot};
use crate::{Labels, Puzzle};
use pearl_derivation::grid::{Cell, Choices, Marks, Shape};
use pearl_solvers::engine::Rules;
use pearl_solvers::rules::{Clue, Group, GroupName, Mark, Pair};

/// The room for the numbers of the rows and columns.
const RULER: i32 = 36;

/// The room for the outer half of the frame.
const BLEED: i32 = 6;

#[derive(Clone)]
pub struct Board {
    shape: Shape,
    labels: Labels,
    givens: Vec<Choices>,
    /// Each rule beyond rows, columns and boxes, in words.
    pub rules: Vec<String>,
    shades: String,
    grid: String,
    /// The top left and bottom right of all that is drawn.
    bounds: [Point; 2],
    /// Whether pencil marks have to keep clear of the totals of cages.
    is_caged: bool,
}

impl Board {
    pub fn new(puzzle: &Puzzle, rules: &Rules) -> Board {
        let (shape, (clues, unknown)) = (puzzle.shape(), pictured(rules));
        let layers = Layers::new(&clues, shape, puzzle.labels);
        let end = shape.side() as i32 * CELL;
        let grow = |[low, high]: [Point; 2], &(x, y): &Point| {
            let room = RING / 2;
            [
                (low.0.min(x - room), low.1.min(y - room)),
                (high.0.max(x + room), high.1.max(y + room)),
            ]
        };
        let frame = [(-BLEED, -BLEED), (end + BLEED, end + BLEED)];
        Board {
            shape,
            labels: puzzle.labels,
            givens: puzzle.cells.clone(),
            rules: clues.iter().map(|it| legend::rule(it, shape)).chain(unknown).unique().collect(),
            grid: [layers.under, lines(rules), layers.over].concat(),
            shades: layers.shades,
            bounds: layers.outside.iter().fold(frame, grow),
            is_caged: !layers.corners.is_empty(),
        }
    }

    /// For a bare matrix: its boxes, and its fixed cells as the givens.
    pub fn plain(marks: &Marks) -> Board {
        Board::new(&Puzzle::from(marks), &Rules::classic(marks.shape()))
    }

    /// With its rows and columns numbered.
    pub fn numbered(self) -> Board {
        let [(left, top), corner] = self.bounds;
        let number = |index: usize| {
            let (words, along) = ((index + 1).to_string(), centre(Cell::new(index, index)).0);
            let places = [(along, top - RULER / 2), (left - RULER / 2, along)];
            places.map(|at| text(&words, at, 26, STEEL, r#" class="ruler""#)).concat()
        };
        let grid = self.grid + &(0..self.shape.side()).map(number).join("");
        Board { grid, bounds: [(left - RULER, top - RULER), corner], ..self }
    }

    /// A scene, as an element of a page.
    pub fn svg(&self, scene: &Scene) -> String {
        svg(self.bounds[0], self.size(), &self.body(scene))
    }

    /// The element with nothing in it, for a page to put [`Piece`]s in.
    pub fn empty(&self) -> String {
        svg(self.bounds[0], self.size(), "")
    }

    /// A puzzle, a solution or a matrix as a file, with the rules written below it.
    pub fn file(&self, marks: &Marks) -> String {
        const LEADING: i32 = 30;
        let ([(left, top), (_, bottom)], (width, height)) = (self.bounds, self.size());
        let columns = (width / 12) as usize;
        let lines = self.rules.iter().flat_map(|rule| wrapped(rule, columns)).collect_vec();
        let line = |(words, at): (&String, i32)| {
            text(words, (left + BLEED, bottom + LEADING * at), 22, INK, FROM_LEFT)
        };
        let below = if lines.is_empty() { 0 } else { LEADING * (lines.len() as i32 + 1) };
        let (corner, size) = ((left, top), (width, height + below));
        let caption = lines.iter().zip(1..).map(line).join("");
        let body =
            [fill(PAPER).rectangle(corner, size), self.body(&Scene::printed(marks)), caption];
        svg(corner, size, &body.concat()) + "\n"
    }

    /// How wide the drawing must be, in pixels, for its pencil marks to be ten high.
    pub fn legible_width(&self) -> i32 {
        10 * self.size().0 / self.mark_size()
    }

    /// How sentences name cells and removals, by example.
    pub fn notation(&self) -> [(&'static str, &'static str); 2] {
        let removal = match self.shape.side() {
            ..=9 => ("r4c13<>2", "no 2 in row 4, columns 1 and 3"),
            _ => ("r9c13<>2", "no 2 in row 9, column 13"),
        };
        [("r2c4=1", "1 in row 2, column 4"), removal]
    }

    fn size(&self) -> Point {
        let [(left, top), (right, bottom)] = self.bounds;
        (right - left, bottom - top)
    }

    fn body(&self, scene: &Scene) -> String {
        scene.pieces(self).into_iter().map(|piece| piece.svg(self)).collect()
    }

    fn paper(&self) -> String {
        let end = self.shape.side() as i32 * CELL;
        fill(PAPER).rectangle((0, 0), (end, end)) + &self.shades
    }

    fn is_given(&self, (cell, digit): Spot) -> bool {
        self.givens[self.shape.index(cell)] == Choices::only(digit)
    }

    /// How many pencil marks go across a cell and down it, and the room that they have each way.
    fn slots(&self) -> (Point, Point) {
        let side = self.shape.side() as i32;
        let across = (1..).find(|it| it * it >= side).unwrap_or(1);
        let room = if self.is_caged {
            (80, 70)
        } else if side > 9 {
            (96, 96)
        } else {
            (90, 90)
        };
        ((across, (side + across - 1) / across), room)
    }

    fn mark_size(&self) -> i32 {
        let ((across, down), (width, height)) = self.slots();
        (width / across).min(height / down).min(38) + i32::from(across > 3) * 2
            - i32::from(across < 4)
    }

    /// Where a pencil mark goes.
    fn place(&self, (cell, digit): Spot) -> Point {
        let (((across, down), (width, height)), (x, y)) = (self.slots(), centre(cell));
        let (column, row) = (digit.index() as i32 % across, digit.index() as i32 / across);
        let lowered = if self.is_caged { 8 } else { 0 };
        (
            x + (2 * column + 1 - across) * width / (2 * across),
            y + (2 * row + 1 - down) * height / (2 * down) + lowered,
        )
    }
}

/// The rules as clues that can be drawn, and a sentence for each of those that cannot.
fn pictured(rules: &Rules) -> (Vec<Clue>, Vec<String>) {
    let (shape, mut clues, mut unknown) = (rules.shape(), vec![], vec![]);
    for part in rules.parts() {
        if let Some(clue) = part.clue() {
            clues.push(clue.clone());
            continue;
        }
        let is_extra = |group: &Group| matches!(group.name(), GroupName::Other(_));
        clues.extend(part.groups(shape).into_iter().filter(is_extra).map(|group| {
            let diagonals = [Clue::FallingDiagonal, Clue::RisingDiagonal];
            let diagonal = diagonals.into_iter().find(|it| it.cells(shape) == group.cells());
            diagonal.unwrap_or_else(|| Clue::Region(group.cells().into()))
        }));
        for name in part.pairs(shape).iter().map(Pair::name).unique() {
            match name.as_str() {
                "the anti-knight rule" => clues.push(Clue::AntiKnight),
                "the anti-king rule" => clues.push(Clue::AntiKing),
                "the non-consecutive rule" => clues.push(Clue::Unmarked(Mark::White(1), vec![])),
                _ => unknown.push(format!("Also {name}.")),
            }
        }
        if !part.is_listed() || !part.propagators(shape).is_empty() {
            unknown.push("A further rule, which has no picture.".into());
        }
    }
    (clues, unknown)
}

/// The lines between the cells, and the walls of the boxes and regions that the rules have.
fn lines(rules: &Rules) -> String {
    let end = rules.shape().side() as i32 * CELL;
    let both_ways = |at| [vec![(at, 0), (at, end)], vec![(0, at), (end, at)]];
    let thin = stroke(FAINT, 2).lines((CELL..end).step_by(CELL as usize).flat_map(both_ways));
    let walls = |wanted: fn(&GroupName) -> bool| {
        let groups = rules.groups().iter().filter(|group| wanted(group.name()));
        groups
            .flat_map(|group| outline(group.cells(), 0))
            .unique_by(|edge| midway(edge[0], edge[1]))
            .collect_vec()
    };
    let boxes = walls(|name| matches!(name, GroupName::Box(_)));
    let regions = walls(|name| matches!(name, GroupName::Region(_)));
    let for_boxes = stroke(if regions.is_empty() { INK } else { STEEL }, 5);
    let frame = stroke(INK, 6).rectangle((0, 0), (end, end));
    [thin, for_boxes.lines(boxes), stroke(INK, 5).lines(regions), frame].concat()
}

/// SVG has no wrapping of its own.
fn wrapped(sentence: &str, columns: usize) -> Vec<String> {
    let join = |line: String, word: String| match line.len() + word.len() < columns {
        true => Ok(format!("{line} {word}")),
        false => Err((line, word)),
    };
    sentence.split(' ').map(String::from).coalesce(join).collect()
}
