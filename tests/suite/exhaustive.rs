//! `search` and `groups` on every subset of the givens of a 4x4 grid, and on every 4x4 with up to
//! three givens, solvable or not. There is no randomness.

use itertools::Itertools;
use sudoku_pearl::rules::Rules;
use sudoku_pearl::{Filled, Grid, Matrix, Shape, complete, cp, solve_search};

/// Every solved 4x4, found without a solver: four permutations for rows, and a filter.
fn all_grids(shape: Shape) -> Vec<Filled> {
    let rows = shape.digits().into_iter().permutations(4).collect_vec();
    let grids = cp(vec![rows; 4]).map(|rows| Matrix::from_fn(shape, |c| rows[c.row][c.col]));
    grids.filter(complete).sorted().collect()
}

fn check_every_subset(solve: impl Fn(&Grid) -> Vec<Filled>) {
    let shape = Shape::new(2, 2).unwrap();
    let grids = all_grids(shape);
    assert_eq!(grids.len(), 288);
    let origin = &grids[100];
    let agreement = |grid: &Filled| -> u32 {
        let same = grid.cells().zip(origin.cells()).positions(|(a, b)| a == b);
        same.map(|index| 1 << index).sum()
    };
    let agreements = grids.iter().map(agreement).collect_vec();
    for givens in 0..1 << 16 {
        let given = |row: usize, col: usize| givens >> (4 * row + col) & 1 == 1;
        let puzzle = Matrix::from_fn(shape, |c| given(c.row, c.col).then(|| origin[c]));
        let fitting = agreements.iter().positions(|agrees| agrees & givens == givens);
        let expected = fitting.map(|index| &grids[index]);
        assert!(solve(&puzzle).iter().sorted().eq(expected), "{puzzle}");
    }
}

/// Three givens are enough to leave no solution without any two of them clashing.
fn check_every_few(solve: impl Fn(&Grid) -> Vec<Filled>) {
    let shape = Shape::new(2, 2).unwrap();
    let (grids, rules) = (all_grids(shape), Rules::classic(shape));
    let mut hidden_contradictions = 0;
    for cells in (1..=3).flat_map(|count| shape.cells().combinations(count)) {
        // Relabelling changes nothing, so the first given is always 1.
        let digits = cp(vec![shape.digits(); cells.len()]).filter(|digits| digits[0].get() == 1);
        for givens in digits.map(|digits| cells.iter().copied().zip(digits).collect_vec()) {
            let puzzle = givens.iter().fold(Grid::blank(shape), |g, it| g.update(it.0, Some(it.1)));
            let fits = |grid: &&Filled| givens.iter().all(|&(cell, digit)| grid[cell] == digit);
            let found = solve(&puzzle);
            assert!(found.iter().sorted().eq(grids.iter().filter(fits)), "{puzzle}");
            hidden_contradictions +=
                usize::from(found.is_empty() && rules.clash(&puzzle).is_none());
        }
    }
    assert!(hidden_contradictions > 100, "{hidden_contradictions}");
}

#[test]
fn search_agrees_with_a_filter_over_the_288_grids() {
    check_every_subset(|puzzle| solve_search(puzzle).collect());
    check_every_few(|puzzle| solve_search(puzzle).collect());
}

#[test]
fn groups_agrees_with_a_filter_over_the_288_grids() {
    let rules = Rules::classic(Shape::new(2, 2).unwrap());
    check_every_subset(|puzzle| rules.solve(puzzle).unwrap().collect());
    check_every_few(|puzzle| rules.solve(puzzle).unwrap().collect());
}
