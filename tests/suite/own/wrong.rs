//! Wrong prunes, searches and constraints, each of which the laws must catch.

use sudoku_pearl::laws::{
    Config, ConstraintReport, PruneReport, check_constraint, check_prune, check_search,
};
use sudoku_pearl::rules::{Classic, Constraint, Diagonals, Group, Relative};
use sudoku_pearl::*;

type Marks = Matrix<Choices>;

fn check(prune: impl Fn(&Marks) -> Marks) -> PruneReport {
    check_prune(prune, Config::default().with_cases(60))
}

#[test]
fn the_right_prune_passes() {
    let report = check(prune);
    assert!(report.ok(), "{report}");
}

#[test]
fn removing_singletons_is_caught() {
    let row = |row: &Row<Choices>| {
        row.iter().map(|&cell| cell - row.iter().filter_map(|it| it.single()).collect()).collect()
    };
    assert!(!check(|m| prune(m).map_rows(row)).keeps_solutions.ok());
}

#[test]
fn forgetting_to_undo_the_view_is_caught() {
    assert!(!check(|m| boxs(&prune(m)).map_rows(prune_row)).only_deletes.ok());
}

#[test]
fn treating_a_pair_as_fixed_is_caught() {
    let row = |row: &Row<Choices>| {
        let pairs: Choices = row.iter().filter(|cell| cell.len() == 2).copied().flatten().collect();
        row.iter().map(|&cell| if cell.len() > 2 { cell - pairs } else { cell }).collect()
    };
    assert!(!check(|m| prune(&m.map_rows(row))).keeps_solutions.ok());
}

#[test]
fn guessing_a_candidate_is_caught() {
    let report = check(|m| expand1(&prune(m)).remove(0));
    assert!(report.only_deletes.ok() && !report.keeps_solutions.ok());
}

#[test]
fn turning_the_box_the_wrong_way_is_caught() {
    let turn = |m: &Marks| {
        m.with_shape(Shape::new(m.shape().height(), m.shape().width()).unwrap()).unwrap()
    };
    assert!(!check(|m| turn(&prune(&turn(m)))).keeps_solutions.ok());
}

#[test]
fn pruning_the_diagonal_too_is_caught() {
    let diagonal = |m: &Marks| {
        let on_it = m.entries().filter(|(cell, _)| cell.row == cell.col);
        let pruned = prune_row(&on_it.map(|(_, &set)| set).collect());
        Matrix::from_fn(m.shape(), |c| if c.row == c.col { pruned[c.row] } else { m[c] })
    };
    assert!(!check(|m| prune(&diagonal(m))).keeps_solutions.ok());
}

#[test]
fn doing_nothing_is_caught() {
    let report = check(Marks::clone);
    assert!(report.keeps_solutions.counterexample.is_none() && !report.makes_progress.ok());
    assert!(!report.keeps_solutions.ok(), "no case told");
}

#[test]
fn skipping_the_boxes_is_caught() {
    assert!(!check(|m| prune_by(cols, &prune_by(rows, m))).makes_progress.ok());
}

#[test]
fn a_function_that_never_settles_or_changes_size_is_reported() {
    assert!(check(cols).to_string().contains("never settles"));
    let classic = |_: &Marks| Matrix::from_fn(Shape::CLASSIC, |_| Choices::NONE);
    assert!(check(classic).to_string().contains("The shape has changed"));
}

#[test]
fn a_counterexample_is_shrunk() {
    let drawing = check(Marks::clone).makes_progress.counterexample.unwrap();
    let open = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
    assert_eq!(drawing.split_whitespace().filter(open).count(), 1, "{drawing}");
    assert_eq!(drawing.lines().filter(|line| line.starts_with('|')).count(), 4, "{drawing}");
}

#[test]
fn checking_safety_only_before_pruning_is_caught() {
    fn hasty(m: &Marks) -> Vec<Filled> {
        let pruned = stable(prune, m.clone());
        match smallest_open(&pruned) {
            _ if blocked(m) => vec![],
            None => expand(pruned).collect(),
            Some(_) => expand1(&pruned).iter().flat_map(hasty).collect(),
        }
    }
    assert!(check_search(hasty, Config::default()).to_string().contains("no solution of m"));
}

#[test]
fn a_search_that_repeats_itself_for_ever_is_caught() {
    let endless = |m: &Marks| search(m.clone()).take(1).collect::<Vec<_>>().into_iter().cycle();
    assert!(check_search(endless, Config::default()).to_string().contains("a solution twice"));
}

#[test]
fn a_panic_is_a_counterexample_and_is_drawn_once() {
    let ninth = |m: &Marks| m.update(Cell::new(0, 0), m[Cell::new(8, 8)] | m[Cell::new(0, 0)]);
    let report = check(ninth).to_string();
    assert_eq!(report.matches("It panicked: ").count(), 1, "{report}");
    assert_eq!(report.matches("NO, as above").count(), 2, "{report}");
}

#[test]
fn a_fault_above_side_9_is_found() {
    let nine_rows = |m: &Marks| {
        let pruned = prune(m);
        Matrix::from_fn(m.shape(), |cell| if cell.row < 9 { pruned[cell] } else { m[cell] })
    };
    assert!(!check_prune(nine_rows, Config::default()).makes_progress.ok());
}

/// Two cells that differ and sum to 5, with one mistake or none.
#[derive(Clone, Copy, PartialEq)]
enum Cage {
    Right,
    CountsBlanksAsZero,
    CountsItself,
    AllowsRepeats,
    ClaimsToBeListed,
}

const CAGE: [Cell; 2] = [Cell::new(1, 1), Cell::new(1, 2)];

impl Constraint for Cage {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let Some(at) = CAGE.iter().position(|&it| it == cell) else { return true };
        match (self, grid[CAGE[1 - at]]) {
            (Cage::CountsItself, _) if grid[cell] == Some(digit) => false,
            (Cage::AllowsRepeats, Some(other)) if other == digit => true,
            (_, Some(other)) => other.get() + digit.get() == 5,
            (_, None) => *self != Cage::CountsBlanksAsZero,
        }
    }

    fn groups(&self, _shape: Shape) -> Vec<Group> {
        vec![Group::new("the cage", CAGE)]
    }

    fn is_listed(&self) -> bool {
        *self == Cage::ClaimsToBeListed
    }
}

fn checked(constraint: impl Constraint + Clone + 'static) -> ConstraintReport {
    let config = Config::default().with_cases(60);
    check_constraint(Shape::new(3, 2).unwrap(), &constraint, config).unwrap()
}

#[test]
fn right_constraints_pass() {
    let built_in = checked((Classic, (Diagonals, Relative::kings_move())));
    let uneven = checked(Relative::new("up", [(0, 1)]).forbidding(|a, b| a.get() + 1 == b.get()));
    assert!(uneven.lists_all.told > 30, "{uneven}");
    for report in [built_in, uneven, checked(Cage::Right), checked((Classic, Cage::Right))] {
        assert!(report.ok(), "{report}");
    }
}

#[test]
fn each_wrong_constraint_fails_its_part() {
    assert!(!checked(Cage::CountsBlanksAsZero).waits_for_blanks.ok());
    assert!(!checked(Cage::CountsItself).ignores_own_cell.ok());
    assert!(!checked(Cage::AllowsRepeats).lists_truly.ok());
    assert!(!checked((Classic, Cage::ClaimsToBeListed)).lists_all.ok());
}
