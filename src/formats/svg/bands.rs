//! The lines of clues. Those that run together are drawn one inside another, each with an edge.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::ink::*;

/// How much wider a line is than one that runs inside it, and the most that it may grow to.
const MARGIN: i32 = 14;
const WIDEST: i32 = 64;

/// Lines under this width need no edge.
const THIN: i32 = 10;

pub(super) struct Band {
    pub tone: Tone,
    pub width: i32,
    pub path: Vec<Point>,
    /// A disc that is part of it, such as a bulb, and its radius.
    pub disc: Option<(Point, i32)>,
}

impl Band {
    pub fn new(tone: Tone, width: i32, path: &[Point]) -> Band {
        Band { tone, width, path: path.into(), disc: None }
    }

    /// The edges and corners between cells that it crosses.
    fn crossings(&self) -> Vec<(Point, bool)> {
        let cell = |(x, y): Point| (x.div_euclid(CELL), y.div_euclid(CELL));
        let crossing = |(a, b): (Point, Point)| {
            ((a.0 + b.0, a.1 + b.1), (a.0 < b.0) == (a.1 < b.1) && a.0 != b.0 && a.1 != b.1)
        };
        self.path.iter().copied().map(cell).dedup().tuple_windows().map(crossing).collect()
    }

    fn svg(&self) -> String {
        let layer = |tone, extra: i32| {
            let disc = self.disc.map(|(at, radius)| fill(tone).circle(at, radius + extra));
            stroke(tone, self.width + 2 * extra).line(&self.path) + &disc.unwrap_or_default()
        };
        let edge = if self.width < THIN { String::new() } else { layer(STEEL, 2) };
        edge + &layer(self.tone, 0)
    }
}

pub(super) fn drawn(mut bands: Vec<Band>) -> String {
    bands.sort_by_key(|band| Reverse(band.width));
    let mut widest_above = HashMap::new();
    for band in bands.iter_mut().rev() {
        let crossings = band.crossings();
        let inner = crossings.iter().filter_map(|it| widest_above.get(it)).max();
        band.width = inner.map_or(band.width, |inner| band.width.max(WIDEST.min(inner + MARGIN)));
        widest_above.extend(crossings.into_iter().map(|it| (it, band.width)));
    }
    bands.iter().map(Band::svg).collect()
}
