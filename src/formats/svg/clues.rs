//! Each clue as setters draw it, and so that none hides another.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Clue, Edge};

use super::bands::{self, Band};
use super::ink::*;
use super::labels;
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
    bands: Vec<Band>,
    /// Rings and other outlines, which go above the lines.
    outlines: String,
    labels: labels::Labels,
    /// The centre of each ring, disc and square so far, since those of one cell are nested.
    shapes: Vec<Point>,
    /// The cells of the cages so far, since cages that overlap are nested too.
    caged: Vec<Cell>,
    clones: usize,
}

/// Clues are drawn in this order. The earlier get the outer ring of a cell, and the usual place for a label.
fn precedence(clue: &Clue) -> u8 {
    match clue {
        Clue::Quadruple(..) => 0,
        Clue::Arrow { bulb, .. } if bulb.len() > 1 => 0,
        Clue::Arrow { .. } | Clue::Between(_) | Clue::Marked(..) => 1,
        Clue::Even(_) | Clue::Odd(_) => 3,
        _ => 2,
    }
}

impl Layers {
    pub fn new(clues: &[Clue], shape: Shape, labels: Labels) -> Layers {
        let (mut layers, mut bulbs) = (Layers::default(), vec![]);
        for clue in (0..4).flat_map(|rank| clues.iter().filter(move |it| precedence(it) == rank)) {
            layers.add(clue, shape, labels, &mut bulbs);
        }
        layers.under += &(bands::drawn(std::mem::take(&mut layers.bands)) + &layers.outlines);
        layers.over += &layers.labels.svg;
        layers
    }

    /// `bulbs` are those drawn so far, since several arrows may share one.
    fn add(&mut self, clue: &Clue, shape: Shape, labels: Labels, bulbs: &mut Vec<Vec<Point>>) {
        use Clue::*;
        let cells = clue.cells(shape);
        let path = cells.iter().copied().map(centre).collect_vec();
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return };
        let band = |tone| Band::new(tone, 20, &path);
        let shade = |tone| path.iter().map(|&at| fill(tone).sheer().square(at, CELL)).join("");
        let shaded = stroke(SOFT, 2).on(STEEL).sheer();
        match clue {
            Cage(total, _) => self.cage(&cells, &total.to_string(), SOFT),
            Sum(total, _) => self.cage(&cells, &format!("Σ{total}"), FOUND),
            Region(_) if cells.len() < shape.side() => self.cage(&cells, "", SOFT),
            Region(_) => {
                self.shades += &shade(GREY);
                self.cage(&cells, "", STEEL);
            }
            LittleKiller(total, _) => self.little_killer(*total, &path, shape),
            Arrow { bulb, .. } => {
                let (bulb, shaft) = path.split_at(bulb.len());
                if !bulbs.iter().any(|it| it == bulb) {
                    self.bulb(bulb);
                    bulbs.push(bulb.into());
                }
                self.shaft(bulb, shaft);
            }
            Thermo(_) => {
                let disc = Some((first, self.radius(first) - 5));
                self.bands.push(Band { disc, ..Band::new(GREY, 26, &path) });
            }
            Whisper(gap, _) => self.bands.push(band(whisper(*gap, shape).0)),
            Renban(_) => self.bands.push(band(PINK)),
            Palindrome(_) => self.bands.push(band(GREY)),
            Zipper(_) => {
                let middle = midway(path[path.len() / 2], path[(path.len() - 1) / 2]);
                self.bands.push(Band { disc: Some((middle, 21)), ..band(LILAC) });
            }
            Between(_) => self.between(path),
            RegionSum(_) => self.bands.push(band(SKY)),
            Entropic(_) => self.bands.push(band(PEACH)),
            Marked(mark, _) => self.labels.mark(*mark, first, last),
            Quadruple(_, digits) => {
                let words = digits.iter().map(|&digit| labels.label(digit)).collect_vec();
                self.labels.quadruple(midway(first, last), &words);
            }
            Clones(_) => {
                let letter = char::from(b'a' + (self.clones % 26) as u8);
                let name = letter.to_string().repeat(1 + self.clones / 26);
                self.shades += &shade(PEACH);
                path.iter().for_each(|&at| self.labels.letter(at, &name));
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
            ColumnIndex(_) => self.shades += &fill(SERIES[4]).sheer().square(first, CELL),
            RowIndex(_) => self.outlines += &stroke(SKY, 7).square(first, CELL - 10),
            Odd(_) => {
                let radius = self.radius(first) - 4;
                self.outlines += &shaded.circle(first, radius);
            }
            Even(_) => {
                let radius = self.radius(first) - 6;
                self.outlines += &shaded.square(first, 2 * radius);
            }
            FallingDiagonal | RisingDiagonal => {
                let end = shape.side() as i32 * CELL;
                let start = if *clue == FallingDiagonal { 0 } else { end };
                let corners = [(start, 0), (end - start, end)];
                let whole = [&corners[..1], &path, &corners[1..]].concat().into_iter().sorted();
                self.bands.push(Band::new(SKY, 6, &whole.collect_vec()));
            }
            Unmarked(..) | Disjoint(_) | AntiKnight | AntiKing => {}
        }
    }

    /// The room for another shape in a cell, inside those that it has.
    fn radius(&mut self, at: Point) -> i32 {
        let earlier = self.shapes.iter().filter(|&&it| it == at).take(3).count() as i32;
        self.shapes.push(at);
        43 - 7 * earlier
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
            self.labels.total(centre(cell), total, tone);
            self.corners.push(cell);
        }
    }

    fn bulb(&mut self, bulb: &[Point]) {
        let radius = bulb.iter().map(|&at| self.radius(at)).min().unwrap_or(0);
        match bulb {
            &[only] => self.outlines += &stroke(SOFT, 4).circle(only, radius),
            // A pill is the edge of a wide line, so it goes under every other.
            _ => {
                let pens = [stroke(SOFT, 2 * radius + 4), stroke(PAPER, 2 * radius - 4)];
                self.under += &pens.map(|pen| pen.line(bulb)).concat();
            }
        }
    }

    /// It starts at the rim of its bulb.
    fn shaft(&mut self, bulb: &[Point], shaft: &[Point]) {
        let distance = |a: Point, b: Point| (a.0 - b.0).abs() + (a.1 - b.1).abs();
        let root = shaft.first().and_then(|&to| bulb.iter().min_by_key(|&&it| distance(it, to)));
        let Some(&root) = root else { return };
        let mut line = [&[towards(root, shaft[0], 43)], shaft].concat();
        let (from, end) = (line[line.len() - 2], line[line.len() - 1]);
        let tip = towards(end, from, -20);
        line.push(tip);
        self.bands.push(Band::new(SOFT, 4, &line));
        self.outlines += &stroke(SOFT, 4).head(from, tip, 20);
    }

    fn between(&mut self, mut path: Vec<Point>) {
        let last = path.len() - 1;
        for (end, next) in [(0, last.min(1)), (last, last.saturating_sub(1))] {
            let radius = self.radius(path[end]);
            self.outlines += &stroke(LINK, 4).circle(path[end], radius);
            path[end] = towards(path[end], path[next], radius);
        }
        self.bands.push(Band::new(LINK, 5, &path));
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
