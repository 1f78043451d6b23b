//! The one walk, and budgets on it.

use itertools::Itertools;

use crate::budget::*;
use crate::walk::*;

/// A binary tree numbered like a heap, whose odd leaves are answers.
fn heap(n: u32) -> Step<u32, [u32; 2]> {
    match n {
        ..4 => Step::Split([2 * n, 2 * n + 1]),
        _ if n % 2 == 1 => Step::Done(n),
        _ => Step::Fail,
    }
}

#[test]
fn parents_come_first_and_children_in_order() {
    let visits = walk_noting(1, |n| (heap(n), n)).map(|visit| (visit.note, visit.depth));
    let expected = [(1, 0), (2, 1), (4, 2), (5, 2), (3, 1), (6, 2), (7, 2)];
    assert_eq!(visits.collect_vec(), expected);
}

#[test]
fn a_state_is_stepped_only_on_demand() {
    let step = |n| {
        assert_ne!(n, 3, "walked past the first answer");
        heap(n)
    };
    assert_eq!(walk(1, step).find_map(Visit::answer), Some(5));
}

#[test]
fn depth_does_not_overflow_the_stack() {
    let step = |n: u32| match n {
        0 => Step::Done(()),
        _ => Step::Split([n - 1]),
    };
    assert_eq!(walk(1_000_000, step).last().unwrap().depth, 1_000_000);
}

#[test]
fn the_share_done_rises_at_each_leaf() {
    let shares = with_share_done(walk(1, heap)).map(|(_, done)| done);
    assert_eq!(shares.collect_vec(), [0.0, 0.0, 0.25, 0.5, 0.5, 0.75, 1.0]);
}

#[test]
fn a_budget_gives_up_only_if_a_visit_is_left() {
    let spend = |n| Budget::visits(n).spend(walk(1, heap));
    assert_eq!(spend(7).collect_vec(), [Ok(5), Ok(7)]);
    assert_eq!(spend(6).collect_vec(), [Ok(5), Err(GaveUp { visited: 6 })]);
    assert_eq!(spend(0).collect_vec(), [Err(GaveUp { visited: 0 })]);
}
