//! The laws of `prune` and `stable`, which tie the second and third rungs to the first.

use itertools::Itertools;

use crate::grid::{Choices, Filled, Matrix, View, boxs, cols, rows};
use crate::laws::cases::knots::{Deep, Slight, needs_a_second_pass};
use crate::laws::cases::puzzles::Knotted;
use crate::laws::cases::shrink::narrower;
use crate::laws::cases::{Case, FewBlanks, Midgame};
use crate::laws::own::prune::{makes_progress, only_deletes, size};
use crate::laws::runner::Law;
use crate::laws::show::Show;
use crate::laws::verdict::{Verdict, each, equal, require, told_if};
use crate::list::{passes, stable};
use crate::{
    blocked, choices, complete, expand, prune, prune_by, solve_naive, solve_prune, solve_stable,
};

type Marks = Matrix<Choices>;

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new("prune-deletes", "prune m <= m, cell by cell", |Midgame(m)| {
            only_deletes(&prune, m)
        }),
        Law::new(
            "prune-keeps",
            "filter complete . expand . prune = filter complete . expand",
            |Case(m)| {
                let by_rows = prune_by(rows, m);
                keeps(solutions(m), solutions(&prune(m)), prune(m) != by_rows)
            },
        ),
        Law::new(
            "prune-progress",
            "in stable prune m, no open cell holds a digit that is fixed in a peer",
            |Midgame(m)| makes_progress(&prune, m),
        ),
        Law::new(
            "stable-ends",
            "prune m /= m ==> size (prune m) < size m, so a 9x9 settles within 729 passes",
            |Midgame(m)| {
                let sizes = passes(prune, m.clone()).take(730).map(|m| size(&m)).collect_vec();
                require(sizes.is_sorted_by(|a, b| a > b), || sizes.show())?;
                told_if(sizes.len() > 1)
            },
        ),
        Law::new("naive-prune", "solveNaive = solvePrune", |FewBlanks(g)| {
            keeps(solve_naive(g).collect(), solve_prune(g).collect(), g.cells().contains(&None))
        }),
        Law::new("prune-stable", "solvePrune = solveStable", |Knotted(g)| {
            let again = needs_a_second_pass(&choices(g));
            keeps(solve_prune(g).collect(), solve_stable(g).collect(), again)
        }),
        Law::new("naive-stable", "solveNaive = solveStable", |FewBlanks(g)| {
            keeps(solve_naive(g).collect(), solve_stable(g).collect(), g.cells().contains(&None))
        }),
        Law::new(
            "stable-keeps",
            "filter complete . expand . stable prune = filter complete . expand",
            |Deep(m)| {
                keeps(solutions(m), solutions(&stable(prune, m.clone())), needs_a_second_pass(m))
            },
        ),
        Law::new(
            "settle-monotone",
            "m <= n ==> settle m <= settle n, where settle is stable prune, or Nothing if blocked",
            |Slight(n)| {
                let wide = settle(prune, n);
                each(narrower(n).map(|m| {
                    let Some(narrow) = settle(prune, &m) else { return told_if(false) };
                    let inside = wide.as_ref().is_some_and(|wide| within(&narrow, wide));
                    require(inside, || format!("narrowed to:\n{}", m.show()))?;
                    told_if(narrow != m)
                }))
            },
        ),
        Law::new(
            "settle-any-order",
            "settle is the same for any order of rows, cols and boxs",
            |Case(m)| {
                let settled = settle(prune, m);
                each([rows, cols, boxs].into_iter().permutations(3).skip(1).map(|views| {
                    let reordered = settle(|m| prune_in_order(&views, m), m);
                    equal(("reordered", reordered), ("settle m", settled.clone()))?;
                    told_if(settled.is_some() && prune_in_order(&views, m) != prune(m))
                }))
            },
        ),
    ]
}

/// The specification, starting from a matrix: `filter complete . expand`.
pub(super) fn solutions(m: &Marks) -> Vec<Filled> {
    expand(m.clone()).filter(complete).collect()
}

/// It tells if there was a solution to lose, and the pruning in question did something.
fn keeps(plainer: Vec<Filled>, pruned: Vec<Filled>, did_something: bool) -> Verdict {
    let told = did_something && !plainer.is_empty();
    equal(("with less pruning", plainer), ("with more", pruned))?;
    told_if(told)
}

/// The fixed point, with every contradiction counted as the same one.
fn settle(prune: impl Fn(&Marks) -> Marks, m: &Marks) -> Option<Marks> {
    Some(stable(prune, m.clone())).filter(|m| !blocked(m))
}

pub(super) fn prune_in_order(views: &[View<Choices>], m: &Marks) -> Marks {
    views.iter().fold(m.clone(), |m, &view| prune_by(view, &m))
}

pub(super) fn within(narrow: &Marks, wide: &Marks) -> bool {
    narrow.cells().zip(wide.cells()).all(|(a, &b)| a.is_subset(b))
}
