//! Random numbers, choices and box shapes.

use itertools::{Itertools, iproduct};
use quickcheck::Gen;

use crate::grid::{Cell, Shape};

pub use super::solved::Origin;

/// A number in `0..n`, where `n` is not 0.
pub fn below(g: &mut Gen, n: usize) -> usize {
    // QuickCheck's own integers favour 0 and the extremes, but its choice from a slice is fair.
    static NUMBERS: [u16; 1024] = {
        let (mut numbers, mut n) = ([0; 1024], 0);
        while n < numbers.len() {
            numbers[n] = n as u16;
            n += 1;
        }
        numbers
    };
    match NUMBERS.get(..n) {
        Some(numbers) => g.choose(numbers).copied().expect("there is a number below n").into(),
        None => (seed(g) % n as u64) as usize,
    }
}

/// One of the items, of which there must be some.
pub fn pick<T: Clone>(g: &mut Gen, items: impl IntoIterator<Item = T>) -> T {
    let items = items.into_iter().collect_vec();
    g.choose(&items).expect("there is something to pick").clone()
}

/// True once in `n` times.
pub fn one_in(g: &mut Gen, n: usize) -> bool {
    below(g, n) == 0
}

/// The items in a random order.
pub fn shuffled<T>(g: &mut Gen, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = items.into_iter().collect_vec();
    for last in (1..items.len()).rev() {
        items.swap(last, below(g, last + 1));
    }
    items
}

/// 30 random bits.
pub fn seed(g: &mut Gen) -> u64 {
    (0..3).fold(0, |seed, _| seed << 10 | below(g, 1024) as u64)
}

/// One of these box shapes that is no larger than the generator's size, or else the first.
pub fn shape_among(g: &mut Gen, boxes: &[(usize, usize)]) -> Shape {
    let most = g.size().max(boxes[0].0 * boxes[0].1);
    let shapes = boxes.iter().filter_map(|&(w, h)| Shape::new(w, h).ok());
    pick(g, shapes.filter(|shape| shape.side() <= most))
}

/// Any box shape up to side 9, and most often the classic one.
pub fn usual_shape(g: &mut Gen) -> Shape {
    let others = [(2, 2), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4)];
    shape_among(g, &[&others[..], &[(3, 3); 5]].concat())
}

/// Any box shape up to side 16. Those above 9 are slow, so they are one in twelve.
pub fn shape(g: &mut Gen) -> Shape {
    let large = iproduct!(2..=8, 2..=8).filter(|(w, h)| (10..=16).contains(&(w * h)));
    match g.size() >= 10 && one_in(g, 12) {
        true => shape_among(g, &large.sorted_by_key(|(w, h)| w * h).collect_vec()),
        false => usual_shape(g),
    }
}

/// Half the time the 4x4, where a case is cheapest and most faults already show, and else any shape.
pub fn mostly_small_shape(g: &mut Gen) -> Shape {
    if one_in(g, 2) { shape_among(g, &[(2, 2)]) } else { shape(g) }
}

/// By arithmetic, so that the laws do not lean on the views that they test.
pub fn share_a_group(shape: Shape, a: Cell, b: Cell) -> bool {
    a.row == b.row || a.col == b.col || shape.box_of(a) == shape.box_of(b)
}
