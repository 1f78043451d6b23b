//! Each clue as setters draw it.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Clue, Edge, Mark};

use super::ink::*;
use crate::Labels;

/// How much room each ring of clues outside the grid takes.
pub(super) const RING: i32 = 70;

/// The clues of a puzzle, drawn.
#[derive(Default)]
pub(super) struct Layers {
    /// Shading, which goes below the lines.
    pub shades: String,
    /// Lines and bulbs, which go below the grid.
    pub under: String,
    /// Cages, dots and numbers.
    pub over: String,
    /// The centre of each number outside the grid.
    pub outside: Vec<Point>,
    /// The cells that have a total in the corner, once for each.
    pub corners: Vec<Cell>,
    /// The cells of the cages so far, since cages that overlap are drawn one inside another.
    caged: Vec<Cell>,
    clones: usize,
}

impl Layers {
    pub fn new(clues: &[Clue], shape: Shape, labels: Labels) -> Layers {
        let mut layers = Layers::default();
        clues.iter().for_each(|clue| layers.add(clue, shape, labels));
        layers
    }

    fn add(&mut self, clue: &Clue, shape: Shape, labels: Labels) {
        use Clue::*;
        let cells = clue.cells(shape);
        let path = cells.iter().copied().map(centre).collect_vec();
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return };
        let band = |tone| stroke(tone, 22).line(&path);
        let shade = |tone| path.iter().map(|&at| fill(tone).square(at, CELL)).join("");
        match clue {
            Cage(total, _) => self.cage(&cells, &total.to_string(), SOFT),
            Sum(total, _) => self.cage(&cells, &format!("Σ{total}"), FOUND),
            Region(_) if cells.len() < shape.side() => self.cage(&cells, "", SOFT),
            Region(_) => {
                self.shades += &shade(GREY);
                self.cage(&cells, "", STEEL);
            }
            LittleKiller(total, _) => self.little_killer(*total, &path, shape),
            Arrow { bulb, .. } => self.arrow(path.split_at(bulb.len())),
            Thermo(_) => {
                self.under += &(stroke(GREY, 28).line(&path) + &fill(GREY).circle(first, 40))
            }
            Whisper(gap, _) => self.under += &band(whisper(*gap, shape).0),
            Renban(_) => self.under += &band(PINK),
            Palindrome(_) => self.under += &band(GREY),
            Zipper(_) => {
                let middle = midway(path[path.len() / 2], path[(path.len() - 1) / 2]);
                self.under += &(band(LILAC) + &fill(LILAC).circle(middle, 22));
            }
            Between(_) => {
                self.under += &stroke(STEEL, 5).line(&path);
                self.under +=
                    &[first, last].map(|end| stroke(STEEL, 5).on(PAPER).circle(end, 41)).concat();
            }
            RegionSum(_) => self.under += &band(SKY),
            Entropic(_) => self.under += &band(PEACH),
            Marked(mark, _) => self.over += &marked(*mark, first, last),
            Quadruple(_, digits) => {
                let words = digits.iter().map(|&digit| labels.label(digit)).collect_vec();
                self.over += &quadruple(midway(first, last), &words);
            }
            Clones(_) => {
                let letter = char::from(b'a' + (self.clones % 26) as u8);
                let name = letter.to_string().repeat(1 + self.clones / 26);
                self.shades += &shade(PEACH);
                self.over += &path
                    .iter()
                    .map(|&(x, y)| text(&name, (x + 39, y + 38), 20, SOFT, BOLD))
                    .join("");
                self.clones += 1;
            }
            Sandwich(number, edge) | XSum(number, edge) | Skyscraper(number, edge) => {
                let at = self.place(first, outwards(*edge));
                self.over += &match clue {
                    XSum(..) => stroke(INK, 2).circle(at, 29),
                    Skyscraper(..) => stroke(INK, 2).square(at, 52),
                    _ => String::new(),
                };
                self.over += &text(&number.to_string(), at, 36, INK, "");
            }
            ColumnIndex(_) => self.shades += &fill(PINK).square(first, CELL),
            RowIndex(_) => self.under += &stroke(SKY, 10).square(first, CELL - 12),
            Odd(_) => self.under += &fill(GREY).circle(first, 40),
            Even(_) => self.under += &fill(GREY).square(first, 78),
            FallingDiagonal | RisingDiagonal => {
                let end = shape.side() as i32 * CELL;
                let start = if *clue == FallingDiagonal { 0 } else { end };
                self.under += &stroke(SKY, 6).line(&[(start, 0), (end - start, end)]);
            }
            Unmarked(..) | Disjoint(_) | AntiKnight | AntiKing => {}
        }
    }

    fn cage(&mut self, cells: &[Cell], total: &str, tone: Tone) {
        let deepest =
            self.caged.iter().filter(|it| cells.contains(it)).counts().into_values().max();
        let inset = 6 + 4 * deepest.unwrap_or(0).min(4) as i32;
        self.over += &stroke(tone, 2).dashed(6).lines(outline(cells, inset));
        self.caged.extend(cells.iter().unique());
        let in_order = || cells.iter().copied().sorted();
        let free = in_order().find(|cell| !self.corners.contains(cell));
        if let Some(cell) = free.or(in_order().next()).filter(|_| !total.is_empty()) {
            let earlier = self.corners.iter().filter(|&&it| it == cell).count() as i32;
            let (x, y) = (centre(cell).0 - 47 + 32 * earlier, centre(cell).1 - 47);
            self.over +=
                &fill(PAPER).rectangle((x, y), (3 + 13 * total.chars().count() as i32, 21));
            self.over += &text(total, (x + 1, y + 10), 22, tone, &[BOLD, FROM_LEFT].concat());
            self.corners.push(cell);
        }
    }

    fn arrow(&mut self, (bulb, shaft): (&[Point], &[Point])) {
        let distance = |a: Point, b: Point| (a.0 - b.0).abs() + (a.1 - b.1).abs();
        let root = shaft.first().and_then(|&to| bulb.iter().min_by_key(|&&it| distance(it, to)));
        if let Some(&root) = root {
            // It starts at the rim, so that a later shaft of the same bulb does not cross it.
            let line = [&[towards(root, shaft[0], 40)], shaft].concat();
            let (from, end) = (line[line.len() - 2], line[line.len() - 1]);
            let pen = stroke(STEEL, 5);
            let tip = towards(end, from, -20);
            self.under += &(pen.line(&[&line[..], &[tip]].concat()) + &pen.head(from, tip, 20));
        }
        self.under += &(stroke(STEEL, 84).line(bulb) + &stroke(PAPER, 74).line(bulb));
    }

    fn little_killer(&mut self, total: usize, path: &[Point], shape: Shape) {
        let ((x, y), half) = (path[0], shape.side() as i32 * CELL / 2);
        let back = match path.get(1) {
            Some(next) => ((x - next.0).signum(), (y - next.1).signum()),
            // A corner alone, which the diagonal cuts across.
            None => ((half - x).signum(), (y - half).signum()),
        };
        let at = self.place((x, y), back);
        let (pen, corner) = (stroke(INK, 3), (x + back.0 * CELL / 2, y + back.1 * CELL / 2));
        let tip = towards(corner, at, 4);
        self.over += &(pen.line(&[towards(at, corner, 25), tip]) + &pen.head(at, tip, 10));
        self.over += &text(&total.to_string(), at, 32, INK, "");
    }

    /// The nearest free place outside the grid, going this way from a cell at its edge.
    fn place(&mut self, (x, y): Point, (across, down): Point) -> Point {
        let is_near = |a: Point, b: &Point| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < RING * 2 / 3;
        let places = (0..).map(|ring| CELL / 2 + RING / 2 + ring * RING);
        let mut places = places.map(|far| (x + across * far, y + down * far)).take(8);
        let free = places.find(|&at| !self.outside.iter().any(|it| is_near(at, it)));
        self.outside.extend(free);
        free.unwrap_or((x + across * CELL, y + down * CELL))
    }
}

fn outwards(edge: Edge) -> Point {
    match edge {
        Edge::Left(_) => (-1, 0),
        Edge::Right(_) => (1, 0),
        Edge::Top(_) => (0, -1),
        Edge::Bottom(_) => (0, 1),
    }
}

/// German whispers are green, and Dutch ones orange.
pub(super) fn whisper(gap: usize, shape: Shape) -> (Tone, &'static str) {
    match gap.checked_add(1) == Some(shape.side().div_ceil(2)) {
        true => (ORANGE, "Orange"),
        false => (GREEN, "Green"),
    }
}

fn marked(mark: Mark, first: Point, second: Point) -> String {
    let at = midway(first, second);
    let dot = |colour, number: usize, usual, ink| match number == usual {
        true => stroke(INK, 2).on(colour).circle(at, 11),
        false => {
            stroke(INK, 2).on(colour).circle(at, 14) + &text(&number.to_string(), at, 20, ink, BOLD)
        }
    };
    let sign = |words: &str| fill(PAPER).circle(at, 14) + &text(words, at, 28, INK, BOLD);
    // Cells that do not touch are joined, or nobody could tell whose mark it is.
    let apart = (first.0 - second.0).abs() + (first.1 - second.1).abs() > CELL;
    let thread = if apart { stroke(STEEL, 2).line(&[first, second]) } else { String::new() };
    thread
        + &match mark {
            Mark::White(difference) => dot(WHITE, difference, 1, BLACK),
            Mark::Black(ratio) => dot(BLACK, ratio, 2, WHITE),
            Mark::Total(10) => sign("X"),
            Mark::Total(5) => sign("V"),
            Mark::Total(total) => sign(&total.to_string()),
            Mark::Greater => sign("") + &stroke(INK, 4).head(first, towards(at, second, 8), 16),
        }
}

fn quadruple((x, y): Point, digits: &[String]) -> String {
    let rows = digits.chunks(2).collect_vec();
    let row = |(at, row): (usize, &&[String])| {
        text(
            &row.join(" "),
            (x, y + 19 * at as i32 - 19 * (rows.len() as i32 - 1) / 2),
            20,
            INK,
            "",
        )
    };
    stroke(INK, 2).on(PAPER).circle((x, y), 26) + &rows.iter().enumerate().map(row).join("")
}
