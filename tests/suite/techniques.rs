//! The techniques and the questions about a position, as a downstream program sees them.

use itertools::Itertools;
use sudoku_pearl::rules::{GroupName, Rules};
use sudoku_pearl::techniques::{Level, Position, Technique, WhatIf};
use sudoku_pearl::{Cell, Digit, Generator, Grid, Shape, choices};

fn position(text: &str) -> Position {
    let grid: Grid = text.parse().unwrap();
    Position::new(&Rules::classic(grid.shape()), &choices(&grid)).unwrap()
}

fn digit(value: usize) -> Digit {
    Digit::new(value).unwrap()
}

#[test]
fn the_questions_have_their_answers() {
    let position = position("1... ..2. .3.. ...4");
    let groups = position.groups_of(Cell::new(0, 1)).collect_vec();
    let [row, column, block] = groups[..] else { panic!("{groups:?}") };
    assert_eq!(block.name(), &GroupName::Box(0));
    assert!(
        !position.is_possible(Cell::new(0, 1), digit(3))
            && position.is_possible(Cell::new(0, 1), digit(4))
    );
    assert!(position.is_possible_in(row, Cell::new(0, 1), digit(3)));
    assert!(!position.is_possible_in(column, Cell::new(0, 1), digit(3)));
    assert_eq!(position.open_cells(row).iter().join(" "), "r1c2 r1c3 r1c4");
    assert_eq!(position.filled_cells(row), [Cell::new(0, 0)]);
    assert_eq!(position.places(row, digit(4)).iter().join(" "), "r1c2 r1c3");
    assert_eq!(
        position.seen_from(Cell::new(0, 0)).iter().join(" "),
        "r1c2 r1c3 r1c4 r2c1 r2c2 r3c1 r4c1"
    );
    let fewest = position.by_fewest_candidates();
    assert!(fewest.len() == 12 && fewest.is_sorted_by_key(|(_, choices)| choices.len()));
    assert!(
        !position.is_possible(Cell::new(9, 9), digit(1))
            && !position.is_possible(Cell::new(0, 1), digit(32))
    );
}

#[test]
fn what_if_is_solved_contradicted_or_stuck() {
    let puzzle = position("1... ..2. .3.. ...4");
    assert!(
        matches!(puzzle.what_if(Cell::new(0, 1), digit(2)), WhatIf::Solved(end) if end.grid().givens().count() == 16)
    );
    for wrong in [4, 1, 32] {
        assert!(matches!(puzzle.what_if(Cell::new(0, 1), digit(wrong)), WhatIf::Contradicted(_)));
    }
    assert!(matches!(
        position(&".".repeat(16)).what_if(Cell::new(0, 0), digit(1)),
        WhatIf::Stuck(_)
    ));
}

#[test]
fn a_branch_that_fills_the_grid_does_not_solve_an_ambiguous_puzzle() {
    assert_eq!(position("..34 3412 ..43 4321").easiest(Technique::ALL), None);
}

#[test]
fn a_hidden_single_is_found_in_a_row() {
    let blank = Grid::blank(Shape::CLASSIC);
    let givens =
        [(0, 0, 2), (0, 1, 3), (0, 2, 4), (0, 3, 5), (0, 4, 6), (0, 5, 7), (4, 6, 1), (7, 7, 1)];
    let grid = givens.iter().fold(blank, |grid, &(row, col, value)| {
        grid.update(Cell::new(row, col), Some(digit(value)))
    });
    let step = position(&grid.to_string()).easiest(Technique::ALL).unwrap();
    assert_eq!(step.to_string(), "r1c9=1: it is the only place for 1 in row 1");
}

#[test]
fn the_generator_reaches_every_level() {
    let rules = Rules::classic(Shape::CLASSIC);
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Extreme] {
        let made = Generator::new(&rules).with_level(level).generate(1).unwrap();
        assert_eq!(position(&made.puzzle.to_string()).difficulty().level, level);
    }
}
