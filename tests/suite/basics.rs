//! Lists, box shapes, the matrix, and a grid as one line.

use sudoku_pearl::*;

#[test]
fn cp_reads_no_more_of_a_factor_than_it_needs() {
    let factor = (0..9).inspect(|&n| assert!(n < 2, "read too far"));
    let first: Vec<_> = cp([factor.clone(), factor]).take(2).collect();
    assert_eq!(first, [[0, 0], [0, 1]]);
}

#[test]
fn all_three_products_start_on_a_list_too_long_to_finish() {
    let factors = vec![vec![1, 2, 3]; 81];
    let first = Some(vec![1; 81]);
    assert_eq!(cp(factors.clone()).next(), first);
    assert_eq!(cp_rec(&factors).next(), first);
    assert_eq!(cp_fold(&factors).next(), first);
}

#[test]
fn cp_sees_a_late_empty_factor_at_once() {
    let factors = [vec![vec![1, 2, 3]; 80], vec![vec![]]].concat();
    assert_eq!(cp(factors).next(), None);
}

#[test]
fn stable_takes_a_million_passes_without_recursing() {
    assert_eq!(stable(|n: &u32| n.saturating_sub(1), 1_000_000), 0);
}

#[test]
fn nodups_finds_a_repeat_at_any_distance() {
    assert!(nodups([1, 2, 3]));
    assert!(!nodups([1, 2, 1]));
    assert!(!nodups([2, 1, 1]));
}

#[test]
fn an_update_changes_one_cell_of_a_new_matrix() {
    let old = Matrix::from_fn(Shape::CLASSIC, |_| 0);
    let new = old.update(Cell::new(2, 6), 7);
    assert_eq!(new[Cell::new(2, 6)], 7);
    assert_eq!(new.cells().sum::<i32>(), 7);
    assert_eq!(old.cells().sum::<i32>(), 0);
    assert_eq!(old.update(Cell::new(9, 0), 7), old);
}

#[test]
fn the_usual_box_is_the_squarest_wide_one() {
    let usual = |side| Shape::for_side(side).map(|shape| shape.to_string());
    for (side, shape) in [(4, "2x2"), (6, "3x2"), (12, "4x3"), (22, "11x2"), (32, "8x4")] {
        assert_eq!(usual(side).as_deref(), Ok(shape));
    }
    assert_eq!(usual(7), Err(ShapeError::Prime(7)));
    assert_eq!(usual(36), Err(ShapeError::Side));
}

#[test]
fn impossible_shapes_are_refused() {
    assert_eq!("0x3".parse::<Shape>(), Err(ShapeError::Side));
    assert_eq!("3".parse::<Shape>(), Err(ShapeError::Syntax));
    assert_eq!(Shape::new(usize::MAX, 2), Err(ShapeError::Side));
}

fn error(text: &str) -> String {
    text.parse::<Grid>().unwrap_err().to_string()
}

#[test]
fn zeros_and_white_space_are_read() {
    let grid: Grid = "1200\n34..\n.... ...4\n".parse().unwrap();
    assert_eq!(grid.to_string(), "12..34.........4");
}

#[test]
fn errors_say_what_is_wrong() {
    assert_eq!(error(&".".repeat(80)), "80 cells do not make a square grid");
    assert!(error("....5...........").starts_with("r2c1: '5' is neither"));
    assert!(error(&".".repeat(49)).contains("7x7 grid has no box shape"));
    assert!(error("").contains("from 1 to 32"));
}
