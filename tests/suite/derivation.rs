//! The derivation as a downstream program sees it.

use itertools::Itertools;
use sudoku_pearl::rules::Rules;
use sudoku_pearl::*;

const TINY: &str = "1..4.41.2..3.3.1";

#[test]
fn the_two_pipelines_find_the_solution() -> Result<(), ParseGridError> {
    let grid: Grid = TINY.parse()?;
    let naive = expand(choices(&grid)).filter(complete);
    let pruned = expand(stable(prune, choices(&grid))).filter(complete);
    assert_eq!(naive.map(|g| g.to_string()).collect_vec(), ["1234341221434321"]);
    assert_eq!(pruned.map(|g| g.to_string()).collect_vec(), ["1234341221434321"]);
    Ok(())
}

#[test]
fn every_rung_finds_it() {
    let grid: Grid = TINY.parse().unwrap();
    let found = [
        solve_naive(&grid).join(" "),
        solve_prune(&grid).join(" "),
        solve_stable(&grid).join(" "),
        solve_search(&grid).join(" "),
        solve_groups(&grid).join(" "),
    ];
    assert_eq!(found, ["1234341221434321"; 5]);
}

#[test]
fn groups_starts_on_the_largest_empty_grid() {
    let largest = Grid::blank(Shape::new(8, 4).unwrap());
    assert!(complete(&solve_groups(&largest).next().unwrap()));
}

#[test]
fn running_out_of_budget_is_not_having_no_solution() {
    let marks = choices(&TINY.parse().unwrap());
    let rules = Rules::classic(marks.shape());
    let refusal = Solver::Lanes.outcome(&rules, &marks, Budget::UNLIMITED);
    assert_eq!(refusal, Err(Unsupported::Size));
    for solver in Solver::ALL.iter().filter(|&&solver| solver != Solver::Lanes) {
        assert_eq!(solver.outcome(&rules, &marks, Budget::visits(0)), Ok(Outcome::GaveUp));
        let outcome = solver.outcome(&rules, &marks, Budget::UNLIMITED);
        assert!(matches!(outcome, Ok(Outcome::Unique(_))), "{solver}");
    }
}

/// The budget is in nodes, so this holds on any machine.
#[test]
fn groups_has_no_heavy_tail_on_sparse_grids() {
    let rules = Rules::classic(Shape::CLASSIC);
    for row in include_str!("../data/adversarial.tsv").lines().skip(1) {
        let (name, puzzle, solutions) = row.split('\t').next_tuple().unwrap();
        let marks = choices(&puzzle.parse().unwrap());
        let found = Solver::Groups.solutions(&rules, &marks, Budget::visits(5000)).unwrap();
        let count = found.take(1001).process_results(|grids| grids.count());
        assert_eq!(count, Ok(solutions.parse().unwrap_or(1001)), "{name}");
    }
}

type Marks = Matrix<Choices>;

const NEEDS_SEARCH: &str =
    ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8";

fn marks(text: &str) -> Marks {
    choices(&text.parse().unwrap())
}

#[test]
fn a_matrix_of_any_shape_reads_back_as_it_prints() {
    let sizes = (1..=32).cartesian_product(1..=32);
    for shape in sizes.filter_map(|(width, height)| Shape::new(width, height).ok()) {
        let some = |Cell { row, col }| {
            let kept = |digit: &Digit| (digit.get() * (col + 1) + row).is_multiple_of(row % 5 + 2);
            shape.digits().into_iter().filter(kept).collect()
        };
        let blank = choices(&Grid::blank(shape));
        for m in [Matrix::from_fn(shape, some), blank.map(|_| Choices::NONE), blank] {
            assert_eq!(parse_choices(&m.to_string()), Ok(m.clone()));
            assert_eq!(parse_choices(&m.to_string().replace('?', "-")), Ok(m));
        }
    }
}

#[test]
fn a_text_that_is_not_one_matrix_says_why() {
    let error = |text: &str| parse_choices(text).unwrap_err().to_string();
    let drawn = marks(TINY).to_string();
    assert_eq!(error(""), "the text holds no matrix");
    assert_eq!(error(&format!("{drawn}\n\n{drawn}")), "the text holds more than one matrix");
    assert!(error(&drawn.replacen("| 1 ", "| 5 ", 1)).starts_with("2:3: \"5\" is neither"));
}

#[test]
fn no_solution_holds_a_digit_too_large_for_the_shape() {
    let corner = Cell::new(0, 0);
    for text in [TINY, NEEDS_SEARCH] {
        let solution = solve_search(&text.parse().unwrap()).next().unwrap();
        let (shape, rules) = (solution.shape(), Rules::classic(solution.shape()));
        let large = Digit::new(shape.side() + 1).unwrap();

        let filled = solution.update(corner, large);
        assert!(!complete(&filled) && !rules.satisfied_by(&filled));

        let grid = Grid::from(&filled).update(Cell::new(1, 1), None);
        assert_eq!(choices_map(&grid), choices_comp(&grid));
        let found = solve_naive(&grid).chain(solve_stable(&grid)).chain(solve_search(&grid));
        assert_eq!(found.chain(solve_groups(&grid)).count(), 0);
        assert_eq!(Generator::new(&rules).reduce(&grid), Err(GenerateError::NoSolution));
        assert_eq!(rules.clash(&grid), Some(rules::Clash::Disallowed(corner, large)));
        assert_eq!(lanes::Packed::new(&grid), None);

        let solved = solution.map(|&digit| Choices::only(digit));
        let alone = solved.update(corner, Choices::only(large));
        let among = solved.update(corner, Choices::only(large) | solved[corner]);
        assert!(blocked(&alone) && !blocked(&among));
        for solver in Solver::ALL.iter().filter(|&&it| it != Solver::Lanes || shape.side() == 9) {
            let outcome = |m| solver.outcome(&rules, m, Budget::UNLIMITED).unwrap();
            assert_eq!(outcome(&alone), Outcome::None, "{solver}");
            assert_eq!(outcome(&among), Outcome::Unique(solution.clone()), "{solver}");
            let candidates = |m| solver.candidates(&rules, m, Budget::UNLIMITED).unwrap().unwrap();
            assert_eq!(candidates(&alone), solved.map(|_| Choices::NONE), "{solver}");
            assert_eq!(candidates(&among), solved, "{solver}");
        }
    }
}
