//! The dots, signs and small numbers of clues, each put where no earlier one is.

use itertools::Itertools;
use pearl_solvers::rules::Mark;

use super::ink::*;

/// How many places a label tries before it settles for the last.
const PLACES: i32 = 6;

#[derive(Default)]
pub(super) struct Labels {
    pub svg: String,
    /// The centre and the size of each so far.
    taken: Vec<(Point, Point)>,
}

impl Labels {
    /// The first place from `start`, going by `step`, that has room for something of this size.
    fn place(&mut self, start: Point, step: Point, size: Point) -> Point {
        let overlaps = |at: Point, (other, its): &(Point, Point)| {
            2 * (at.0 - other.0).abs() < size.0 + its.0
                && 2 * (at.1 - other.1).abs() < size.1 + its.1
        };
        let nth = |count: i32| (start.0 + count * step.0, start.1 + count * step.1);
        let is_free = |&at: &Point| !self.taken.iter().any(|other| overlaps(at, other));
        let at = (0..PLACES).map(nth).find(is_free).unwrap_or(nth(PLACES));
        self.taken.push((at, size));
        at
    }

    pub fn quadruple(&mut self, corner: Point, digits: &[String]) {
        let (x, y) = self.place(corner, (27, 0), (52, 52));
        let rows = digits.chunks(2).collect_vec();
        self.svg += &stroke(INK, 2).on(PAPER).circle((x, y), 26);
        for (row, at) in rows.iter().zip(0..) {
            let y = y + 19 * at - 19 * (rows.len() as i32 - 1) / 2;
            self.svg += &text(&row.join(" "), (x, y), 20, INK, "");
        }
    }

    pub fn mark(&mut self, mark: Mark, first: Point, second: Point) {
        let along_edge = if first.0 == second.0 { (16, 0) } else { (0, 16) };
        let at = self.place(midway(first, second), along_edge, (30, 30));
        let dot = |colour, number: usize, usual, ink| {
            let (plate, pen) = (fill(PLATE).square(at, 30), stroke(BLACK, 2).on(colour));
            if number == usual {
                return plate + &pen.circle(at, 10);
            }
            plate + &pen.circle(at, 14) + &text(&number.to_string(), at, 20, ink, BOLD)
        };
        // The box tells a V from an inequality.
        let boxed = |words: &str| {
            let size = if words.len() > 1 { 20 } else { 24 };
            stroke(INK, 2).on(PAPER).square(at, 28) + &text(words, at, size, INK, BOLD)
        };
        // Cells that do not touch are joined, or nobody could tell whose mark it is.
        if (first.0 - second.0).abs() + (first.1 - second.1).abs() > CELL {
            self.svg += &stroke(STEEL, 2).line(&[first, second]);
        }
        self.svg += &match mark {
            Mark::White(difference) => dot(WHITE, difference, 1, BLACK),
            Mark::Black(ratio) => dot(BLACK, ratio, 2, WHITE),
            Mark::Total(10) => boxed("X"),
            Mark::Total(5) => boxed("V"),
            Mark::Total(total) => boxed(&total.to_string()),
            Mark::Greater => {
                let ahead = (at.0 + second.0 - first.0, at.1 + second.1 - first.1);
                let (from, tip) = (towards(at, ahead, -CELL), towards(at, ahead, 9));
                fill(PAPER).circle(at, 15) + &stroke(ORANGE_INK, 5).head(from, tip, 19)
            }
        };
    }

    /// In the top left of a cell.
    pub fn total(&mut self, (x, y): Point, total: &str, tone: Tone) {
        let size = (3 + 13 * total.chars().count() as i32, 21);
        let (x, y) = self.place((x - 47 + size.0 / 2, y - 37), (12, 0), size);
        self.svg += &fill(PAPER).rectangle((x - size.0 / 2, y - 10), size);
        self.svg += &text(total, (x, y), 22, tone, BOLD);
    }

    /// In the bottom right of a cell.
    pub fn letter(&mut self, (x, y): Point, name: &str) {
        let width = 2 + 12 * name.len() as i32;
        let at = self.place((x + 45 - width / 2, y + 38), (-15, 0), (width, 20));
        self.svg += &text(name, at, 20, SOFT, BOLD);
    }
}
