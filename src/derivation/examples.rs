//! What the laws leave open, by example: how lazy the rungs are, and which cell is split.

use itertools::Itertools;

use crate::*;

const TINY: &str = "1..4.41.2..3.3.1";

#[test]
fn search_starts_on_an_empty_grid() {
    assert!(complete(&solve_search(&Grid::blank(Shape::CLASSIC)).next().unwrap()));
}

#[test]
fn expand_starts_on_the_largest_empty_grid() {
    let shape = Shape::new(8, 4).unwrap();
    let second = expand(choices(&Grid::blank(shape))).nth(1).unwrap();
    assert_eq!(second.to_string(), "1".repeat(1023) + "2");
}

#[test]
fn expand1_splits_the_first_of_the_smallest_open_cells() {
    let marks = prune(&choices(&"1234............".parse().unwrap()));
    let parts = expand1(&marks);
    assert_eq!(parts.iter().map(|part| part[Cell::new(1, 0)]).join(" "), "3 4");
}

#[test]
fn an_empty_cell_or_a_repeat_in_any_one_view_blocks() {
    let blocks = |text: &str| blocked(&choices(&text.parse().unwrap()));
    assert!(blocks("1..1............") && blocks("1...........1...") && blocks("1....1.........."));
    assert!(!blocks(TINY));
    assert!(blocked(&choices(&TINY.parse().unwrap()).update(Cell::new(0, 1), Choices::NONE)));
}
