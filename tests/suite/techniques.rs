//! The techniques and the questions about a position, as a downstream program sees them.

use itertools::Itertools;
use sudoku_pearl::rules::{Classic, Clue, GroupName, Mark, Rules};
use sudoku_pearl::techniques::{Inference, Level, Limit, Position, Reason, Technique, WhatIf};
use sudoku_pearl::{Budget, Cell, Digit, Generator, Grid, Shape, choices};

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

/// Arto Inkala's puzzle, which is `--example hard`.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn an_assumption_is_nested_only_where_none_alone_would_do() {
    let (mut at, mut nested) = (position(HARD), 0);
    while let Some(step) = at.easiest(Technique::ALL) {
        assert_eq!(at.check(step.inference()), Ok(()), "{step}");
        if step.reason().depth() > 1 {
            assert_eq!(step.reason().depth(), 2);
            assert_eq!(at.deductions(Technique::Contradiction), []);
            nested += 1;
        }
        at = at.after(&step);
    }
    assert!(at.is_solved() && nested > 0);
}

#[test]
fn a_limit_is_told_from_having_no_step() {
    assert_eq!(
        position(HARD).with_budget(Budget::visits(5)).difficulty().limit,
        Some(Limit::Budget)
    );
    assert_eq!(position(HARD).difficulty_with(&[Technique::Aic]).limit, None);
    let large = position(&".".repeat(625));
    assert_eq!(large.limit(&[Technique::Aic]), Some(Limit::Size));
    assert_eq!(large.limit(&[Technique::NakedPair]), None);
}

#[test]
fn every_technique_finds_something_that_the_checker_accepts() {
    let mut unseen = Technique::ALL.to_vec();
    unseen.retain(|it| ![Technique::Clue, Technique::NestedContradiction].contains(it));
    let generator = Generator::new(&Rules::classic(Shape::CLASSIC));
    for seed in 0..100 {
        let start = position(&generator.generate(seed).unwrap().puzzle.to_string());
        for (_, at) in start.path(Technique::ALL).step_by(4) {
            unseen.retain(|&technique| {
                let steps = at.deductions(technique);
                steps.iter().take(5).for_each(|it| assert_eq!(at.check(it.inference()), Ok(())));
                steps.is_empty()
            });
        }
        if unseen.is_empty() {
            return;
        }
    }
    panic!("{unseen:?} found nothing");
}

fn with_clue(clue: Clue, text: &str) -> Position {
    let grid: Grid = text.parse().unwrap();
    Position::new(&Rules::new(grid.shape(), (Classic, clue)).unwrap(), &choices(&grid)).unwrap()
}

#[test]
fn a_removal_names_its_clue() {
    let [a, b, c] = [0, 1, 2].map(|col| Cell::new(0, col));
    let caged = with_clue(Clue::Cage(6, vec![a, b, c]), &".".repeat(16));
    let step = caged.easiest(Technique::ALL).unwrap();
    assert_eq!(step.to_string(), "r1c123<>4: the 6 cage at r1c1 does not allow it");
    assert!(matches!(step.reason(), Reason::Clue { .. }) && caged.check(step.inference()).is_ok());
    assert!(position(&".".repeat(16)).check(step.inference()).is_err());
    let dotted = with_clue(Clue::Marked(Mark::Black(2), [a, b]), &".".repeat(16));
    let step = dotted.easiest(Technique::ALL).unwrap().to_string();
    assert_eq!(step, "r1c12<>3: the black dot between r1c1 and r1c2 does not allow it");
}

#[test]
fn no_rectangle_is_swapped_under_a_clue() {
    // Only the clue tells r1c12 and r3c12 from their swap, so the rectangle is the solution.
    let [a, b] = [0, 1].map(|col| Cell::new(0, col));
    for clue in [Clue::Marked(Mark::Greater, [a, b]), Clue::Sum(5, vec![b, Cell::new(0, 3)])] {
        let marks = position("..34 3412 ...3 4..1").marks();
        let marks = marks.update(Cell::new(2, 1), [1, 2, 3].map(digit).into_iter().collect());
        let rules = Rules::new(marks.shape(), (Classic, clue)).unwrap();
        let at = Position::new(&rules, &marks).unwrap();
        assert!(at.difficulty().solved);
        assert_eq!(at.deductions(Technique::UniqueRectangle), []);
    }
}

#[test]
fn the_checker_asks_for_uniqueness_too() {
    let several = position("..34 3... .... 4...");
    let [a, b, c, d] = [(0, 0), (0, 1), (2, 0), (2, 1)].map(|(row, col)| Cell::new(row, col));
    let pattern = [a, b, c, d].into_iter().cartesian_product([1, 2].map(digit)).collect();
    let reason = Reason::Uniqueness { pattern, extras: vec![(d, digit(3))], needs: vec![] };
    let step = Inference { placed: Some((d, digit(3))), removed: vec![], reason };
    assert!(several.check(&step).unwrap_err().to_string().contains("only one"));
}

#[test]
fn the_rule_of_45_holds_in_the_solution() {
    let solutions = include_str!("../data/minimal.solutions").lines();
    let mut derived = 0;
    for (number, line) in solutions.take(6).enumerate() {
        let solution: Grid = line.parse().unwrap();
        // Sums along a snake, of which some are left out.
        let turned = |it: Cell| {
            Cell::new(it.row, if it.row.is_multiple_of(2) { it.col } else { 8 - it.col })
        };
        let snake = Shape::CLASSIC.cells().map(turned).collect_vec();
        let total = |cells: &[Cell]| cells.iter().map(|&it| solution[it].unwrap().get()).sum();
        let runs = snake.chunks(2 + number % 3).enumerate().filter(|(at, _)| at % 7 != number);
        let sums = runs.map(|(_, cells)| Clue::Sum(total(cells), cells.into())).collect_vec();
        let rules = Rules::new(Shape::CLASSIC, (Classic, sums)).unwrap();
        let start = Position::new(&rules, &choices(&Grid::blank(Shape::CLASSIC))).unwrap();
        for (step, _) in start.path(&Technique::ALL[..6]) {
            assert!(step.removed().iter().all(|&(cell, it)| solution[cell] != Some(it)), "{step}");
            derived += usize::from(step.to_string().contains("the rule of 45"));
        }
    }
    assert!(derived > 6);
}
