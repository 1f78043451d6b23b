//! The laws of `search`.

use itertools::Itertools;

use super::pruning::solutions;
use crate::grid::{Choices, Filled, Matrix};
use crate::laws::cases::Case;
use crate::laws::cases::knots::Slight;
use crate::laws::cases::puzzles::Knotted;
use crate::laws::runner::Law;
use crate::laws::show::Show;
use crate::laws::verdict::{Verdict, each, equal, require, same_items, told_if};
use crate::{
    blocked, choices, expand, expand1, prune, search, search_rec, search_with, solve_search,
    solve_stable, stable,
};

type Marks = Matrix<Choices>;

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new("expand1", "expand ~ concat . map expand . expand1", |Slight(m)| {
            let in_parts = expand1(m).into_iter().flat_map(expand).collect();
            same_items(("expand m", expand(m.clone()).collect()), ("in parts", in_parts))?;
            told_if(expand1(m).len() > 1)
        }),
        Law::new("blocked", "blocked m ==> filter complete (expand m) = []", |Slight(m)| {
            // A wrong guess is how a search comes to be blocked.
            each(expand1(m).iter().flat_map(|m| [m.clone(), prune(m)]).map(|m| {
                require(!blocked(&m) || solutions(&m).is_empty(), || solutions(&m).show())?;
                told_if(blocked(&m))
            }))
        }),
        Law::new("search-stable", "solveSearch ~ solveStable", |Knotted(g)| {
            let searched = solve_search(g).collect();
            same_items(("solveSearch g", searched), ("solveStable g", solve_stable(g).collect()))?;
            told_by_a_split(&choices(g))
        }),
        Law::new("search-naive", "search ~ filter complete . expand", |Case(m)| {
            is_specified(search(m.clone()).collect(), m)?;
            told_by_a_split(m)
        }),
        Law::new("search-rec", "searchRec = search", |Case(m)| {
            let recursive = search_rec(m.clone()).collect_vec();
            equal(("searchRec m", recursive), ("search m", search(m.clone()).collect()))?;
            told_by_a_split(m)
        }),
        Law::new(
            "search-in-order",
            "search = filter complete . expand, if it splits the first open cell",
            |Case(m)| {
                let first_open = |m: &Marks| m.entries().find(|it| it.1.len() > 1).map(|it| it.0);
                let found = search_with(prune, first_open, m.clone()).collect();
                equal(("search m", found), ("the specification", solutions(m)))?;
                told_by_a_split(m)
            },
        ),
    ]
}

pub(super) fn is_specified(found: Vec<Filled>, m: &Marks) -> Result<(), String> {
    same_items(("found", found), ("the specification", solutions(m)))
}

/// Where pruning alone settles the matter, a search is only `stable`.
fn told_by_a_split(m: &Marks) -> Verdict {
    let pruned = stable(prune, m.clone());
    told_if(!blocked(&pruned) && pruned.cells().any(|cell| cell.len() > 1))
}
