//! What the laws of clues are too small to reach: long searches, threads and the generator.

use itertools::Itertools;
use sudoku_pearl::rules::{Clash, Classic, Clue, Constraint, Custom, Edge, Mark, Rules};
use sudoku_pearl::text::read;
use sudoku_pearl::{
    Budget, Cell, Choices, Digit, Generator, Grid, Matrix, Shape, Solver, Symmetry, choices,
};

/// Each with its number of solutions. They take long enough to derive equations and to start again.
fn killers() -> impl Iterator<Item = (usize, &'static str)> {
    let rows = include_str!("../data/killers.tsv").lines().skip(1);
    rows.filter_map(|row| row.split_once('\t')).map(|(count, text)| (count.parse().unwrap(), text))
}

fn rules_of(text: &str) -> Rules {
    let puzzle = read(text).next().unwrap().unwrap();
    Rules::new(puzzle.shape(), puzzle.constraint()).unwrap()
}

fn six() -> Shape {
    Shape::new(3, 2).unwrap()
}

fn count(rules: &Rules, grid: &Grid) -> usize {
    rules.solve(grid).unwrap().take(2).count()
}

#[test]
fn a_long_search_loses_no_solution_and_repeats_none() {
    for (count, text) in killers() {
        let (rules, blank) = (rules_of(text), Grid::blank(Shape::CLASSIC));
        let found = rules.solve(&blank).unwrap().collect_vec();
        assert_eq!(found.len(), count);
        assert!(found.iter().map(|grid| grid.cells().copied().collect_vec()).all_unique());
        assert!(found.iter().step_by(count / 20).all(|grid| rules.satisfied_by(grid)));
        let used: Matrix<Choices> =
            Matrix::from_fn(Shape::CLASSIC, |cell| found.iter().map(|grid| grid[cell]).collect());
        assert_eq!(
            Solver::Groups.candidates(&rules, &choices(&blank), Budget::UNLIMITED),
            Ok(Ok(used))
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_threads_change_no_answer() {
    let (count, text) = killers().last().unwrap();
    let run = |command: &str, threads: usize| {
        crate::common::pearl(&format!("{command} --threads {threads}"), text).out
    };
    assert_eq!(run("count", 4), format!("{count}\n"));
    assert_eq!(run("count --limit 7000", 4), "7000+\n");
    assert_eq!(run("solve", 4), run("solve", 1));
}

#[test]
fn one_clue_on_a_large_blank_grid_takes_one_dive() {
    for shape in [Shape::new(4, 4).unwrap(), Shape::new(5, 5).unwrap()] {
        let rules = Rules::new(shape, (Classic, Clue::Odd(Cell::new(0, 0)))).unwrap();
        let found =
            Solver::Groups.outcome(&rules, &choices(&Grid::blank(shape)), Budget::visits(20_000));
        assert!(matches!(found, Ok(sudoku_pearl::Outcome::Multiple(_))));
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_clue_that_no_grid_keeps_is_named() {
    let run = crate::common::pearl("solve", "odd r5c5\nclone r1c1 r1c2\n");
    assert!(run.err.contains("keeps the clone at r1c1"), "{}", run.err);
}

#[test]
fn a_killer_covers_the_grid_and_needs_no_given() {
    for (seed, symmetry) in [(1, Symmetry::None), (2, Symmetry::Rotational), (3, Symmetry::Mirror)]
    {
        let generator = Generator::new(&Rules::classic(six())).with_symmetry(symmetry);
        let cages = generator.killer(seed).unwrap();
        assert!(cages.iter().flat_map(|cage| cage.cells(six())).sorted().eq(six().cells()));
        assert!(cages.len() < 18, "{cages:?}");
        assert_eq!(generator.killer(seed).as_ref(), Ok(&cages));
        assert_eq!(count(&Rules::new(six(), (Classic, cages)).unwrap(), &Grid::blank(six())), 1);
    }
}

#[test]
fn a_puzzle_made_for_clues_is_minimal() {
    for rules in [
        rules_of(".Shape~6x6.Thermo~R1C1~R2C2~R3C3.Sandwich~5~R4"),
        rules_of(killers().next().unwrap().1),
    ] {
        let puzzle = Generator::new(&rules).generate(1).unwrap().puzzle;
        assert_eq!(count(&rules, &puzzle), 1);
        assert!(puzzle.givens().all(|(cell, _)| count(&rules, &puzzle.update(cell, None)) == 2));
    }
}

#[test]
fn givens_that_break_a_clue_name_it() {
    let grid: Grid = "13..............".parse().unwrap();
    let [a, b, c] = [0, 1, 2].map(|col| Cell::new(0, col));
    let told = |clue: Clue| {
        Rules::new(grid.shape(), (Classic, clue))
            .unwrap()
            .clash(&grid)
            .as_ref()
            .map(Clash::to_string)
    };
    assert_eq!(
        told(Clue::Cage(9, vec![a, b, c])).unwrap(),
        "1 at r1c1 and 3 at r1c2 break the 9 cage at r1c1"
    );
    assert_eq!(
        told(Clue::Thermo(vec![b, a])).unwrap(),
        "3 at r1c2 and 1 at r1c1 break the thermometer at r1c2"
    );
    assert_eq!(told(Clue::Even(a)).unwrap(), "1 at r1c1 breaks the even cell r1c1");
    assert_eq!(
        told(Clue::Cage(2, vec![a, b, c])).unwrap(),
        "no digits can keep the 2 cage at r1c1"
    );
    assert_eq!(told(Clue::Cage(8, vec![a, b, c])), None);
}

#[test]
fn a_clue_with_no_cells_or_vast_numbers_is_still_just_true_or_false() {
    let (shape, cell) = (Shape::new(2, 2).unwrap(), Cell::new(0, 0));
    let solutions = |clue: Clue| {
        Rules::new(shape, (Classic, clue)).unwrap().solve(&Grid::blank(shape)).unwrap().count()
    };
    let pair = [cell, Cell::new(1, 2)];
    let possible = [
        Clue::Cage(0, vec![]),
        Clue::Renban(vec![]),
        Clue::Entropic(vec![]),
        Clue::RegionSum(vec![]),
    ];
    assert_eq!(possible.map(solutions), [288; 4]);
    let impossible = [
        Clue::Sum(1, vec![]),
        Clue::Sum(usize::MAX, pair.to_vec()),
        Clue::XSum(usize::MAX, Edge::Top(0)),
        Clue::Marked(Mark::Black(usize::MAX), pair),
        Clue::Arrow { bulb: shape.cells().cycle().take(99).collect(), shaft: vec![cell] },
        Clue::Quadruple(cell, vec![Digit::new(1).unwrap(); 70]),
    ];
    assert_eq!(impossible.map(solutions), [0; 6]);
    assert!(Rules::new(shape, Clue::Quadruple(Cell::new(usize::MAX, 3), vec![])).is_err());
    assert!(Rules::new(shape, Clue::Sandwich(0, Edge::Left(4))).is_err());
}

#[test]
fn a_sum_of_the_whole_grid_is_too_long_for_a_diagram_but_still_holds() {
    let shape = Shape::CLASSIC;
    let rest = Clue::Sum(405 - 7, shape.cells().skip(1).collect());
    let found =
        Rules::new(shape, (Classic, rest)).unwrap().solve(&Grid::blank(shape)).unwrap().next();
    assert_eq!(found.unwrap()[Cell::new(0, 0)].get(), 7);
}

#[test]
fn a_clue_of_ones_own_mixes_with_the_others() {
    let shape = Shape::new(2, 2).unwrap();
    let line = vec![Cell::new(0, 0), Cell::new(1, 2), Cell::new(2, 1)];
    let own = Custom::new("a slope", line.clone(), |ds| ds.is_sorted_by(|a, b| a < b));
    let cage = Clue::Cage(5, vec![Cell::new(3, 2), Cell::new(3, 3)]);
    let solutions = |rules: Rules| rules.solve(&Grid::blank(shape)).unwrap().sorted().collect_vec();
    let built_in =
        solutions(Rules::new(shape, (Classic, (Clue::Thermo(line), cage.clone()))).unwrap());
    assert!(!built_in.is_empty());
    assert_eq!(solutions(Rules::new(shape, (Classic, (own, cage))).unwrap()), built_in);
}

/// A wrapper that passes on no propagators.
#[derive(Clone)]
struct Wrapper(Box<dyn Constraint>);

impl Constraint for Wrapper {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit)
    }

    fn groups(&self, shape: Shape) -> Vec<sudoku_pearl::rules::Group> {
        self.0.groups(shape)
    }

    fn is_listed(&self) -> bool {
        self.0.is_listed()
    }
}

#[test]
fn a_wrapper_that_knows_no_propagators_drops_no_clue() {
    let puzzle = read(".Shape~4x4.Cage~3~R1C1~R1C2").next().unwrap().unwrap();
    let rules = Rules::new(puzzle.shape(), Wrapper(puzzle.constraint())).unwrap();
    assert_eq!(rules.solve(&puzzle.grid()).unwrap().count(), 48);
}
