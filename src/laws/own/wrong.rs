//! Wrong prunes and a wrong search, each of which the laws must catch.

use super::{PruneReport, check_prune, check_search};
use crate::laws::runner::Config;
use crate::derivation::pruned::fixed;
use crate::derivation::search::{extract, smallest_open};
use crate::grid::{Choices, Filled, Matrix, Row, Shape, boxs, cols, rows};
use crate::{blocked, expand1, prune, prune_by, prune_row, stable};

type Marks = Matrix<Choices>;

fn check(prune: impl Fn(&Marks) -> Marks) -> PruneReport {
    check_prune(prune, Config::default())
}

#[test]
fn the_right_prune_passes() {
    let report = check(prune);
    assert!(report.ok(), "{report}");
}

#[test]
fn removing_singletons_is_caught() {
    let row = |row: &Row<Choices>| row.iter().map(|&cell| cell - fixed(row).collect()).collect();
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
    let turn = |m: &Marks| m.with_shape(m.shape().turned()).unwrap();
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
    assert!(report.keeps_solutions.ok() && !report.makes_progress.ok());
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
    fn search(m: &Marks) -> Vec<Filled> {
        let pruned = stable(prune, m.clone());
        match smallest_open(&pruned) {
            _ if blocked(m) => vec![],
            None => extract(&pruned).into_iter().collect(),
            Some(_) => expand1(&pruned).iter().flat_map(search).collect(),
        }
    }
    assert!(check_search(search, Config::default()).to_string().contains("no solution of m"));
}
