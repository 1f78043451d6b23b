//! The laws of the derivation as QuickCheck properties, in the order of `NOTES.md`.
//!
//! `=` is the same list, and `~` the same items in any order. `cargo test -p pearl-derivation` runs
//! them all, and with a name after it just that one. `PEARL_SEED=7 PEARL_CASES=1000` tries other cases.
//!
//! A [`Case`] is a matrix of choices that is small enough to expand, [`FewBlanks`] a puzzle that
//! `naive` can finish, and [`Factors`] a list of lists.

use itertools::Itertools;

use crate::cases::seeded::laws;
use crate::cases::{Case, Factors, FewBlanks, ManyBlanks, Midgame};
use crate::grid::Marks;
use crate::*;

/// `solutions = filter complete . expand`
fn solutions(m: Marks) -> impl Iterator<Item = Filled> {
    expand(m).filter(complete)
}

/// `xs ~ ys`
fn same_items<T: Ord>(xs: impl Iterator<Item = T>, ys: impl Iterator<Item = T>) -> bool {
    xs.sorted().eq(ys.sorted())
}

// 1. The specification.
laws! {
    /// `choicesComp = choicesMap`
    fn choices_two_ways(ManyBlanks(g): ManyBlanks) -> bool {
        choices_comp(&g) == choices_map(&g)
    }

    /// `cpRec = cp`
    fn cp_is_its_recursion(Factors(xss): Factors) -> bool {
        cp_rec(&xss).eq(cp(xss.clone()))
    }

    /// `cpFold = cpRec`
    fn cp_is_a_fold(Factors(xss): Factors) -> bool {
        cp_fold(&xss).eq(cp_rec(&xss))
    }

    /// `length . cp = product . map length`
    fn cp_length(Factors(xss): Factors) -> bool {
        cp(&xss).count() == xss.iter().map(Vec::len).product()
    }
}

// 2. Delete before you expand.
laws! {
    /// `filter (all p) . cp = cp . map (filter p)`, where `p` rules out a few numbers.
    fn cp_filter((Factors(xss), out): (Factors, [u8; 2])) -> bool {
        let p = |x: &&u8| out.iter().all(|n| n % 6 != **x);
        cp(&xss).filter(|xs| xs.iter().all(p)).eq(cp(xss.iter().map(|xs| xs.iter().filter(p))))
    }

    /// `v . v = id`, for each view `v`.
    fn a_view_is_its_own_inverse(Midgame(m): Midgame) -> bool {
        rows(&rows(&m)) == m && cols(&cols(&m)) == m && boxs(&boxs(&m)) == m
    }

    /// `map cols . expand ~ expand . cols`
    fn expand_cols(Case(m): Case) -> bool {
        same_items(expand(m.clone()).map(|g| cols(&g)), expand(cols(&m)))
    }

    /// `map boxs . expand ~ expand . boxs`
    fn expand_boxs(Case(m): Case) -> bool {
        same_items(expand(m.clone()).map(|g| boxs(&g)), expand(boxs(&m)))
    }

    /// `filter nodups . cp = filter nodups . cp . pruneRow`
    fn prune_row_keeps_every_pick(Case(m): Case) -> bool {
        let picks = |row: Row<Choices>| cp(row).filter(|pick| nodups(pick));
        m.iter().all(|row| picks(row.clone()).eq(picks(prune_row(row))))
    }

    /// `solutions . pruneBy v = solutions`, for each view `v`.
    fn prune_by_keeps_every_solution(Case(m): Case) -> bool {
        let keeps = |v: View<Choices>| solutions(prune_by(v, &m)).eq(solutions(m.clone()));
        keeps(rows) && keeps(cols) && keeps(boxs)
    }

    /// `solutions . prune = solutions`
    fn prune_keeps_every_solution(Case(m): Case) -> bool {
        solutions(prune(&m)).eq(solutions(m))
    }

    /// `solveNaive = solvePrune`
    fn naive_is_prune(FewBlanks(g): FewBlanks) -> bool {
        solve_naive(&g).eq(solve_prune(&g))
    }
}

// 3. Prune until nothing changes.
laws! {
    /// No cell gains a choice, which is why `stable prune` ends.
    fn prune_only_deletes(Midgame(m): Midgame) -> bool {
        prune(&m).cells().zip(m.cells()).all(|(after, &before)| after.is_subset(before))
    }

    /// At the end, no view has anything left to prune: `pruneBy v . stable prune = stable prune`.
    fn stable_leaves_nothing_to_prune(Midgame(m): Midgame) -> bool {
        let p = stable(prune, m);
        prune_by(rows, &p) == p && prune_by(cols, &p) == p && prune_by(boxs, &p) == p
    }

    /// `solutions . stable prune = solutions`
    fn stable_keeps_every_solution(Case(m): Case) -> bool {
        solutions(stable(prune, m.clone())).eq(solutions(m))
    }

    /// `solveNaive = solveStable`
    fn naive_is_stable(FewBlanks(g): FewBlanks) -> bool {
        solve_naive(&g).eq(solve_stable(&g))
    }
}

// 4. Expand one cell at a time.
laws! {
    /// `expand ~ concat . map expand . expand1`
    fn expand1_loses_no_grid_and_repeats_none(Case(m): Case) -> bool {
        same_items(expand1(&m).into_iter().flat_map(expand), expand(m))
    }

    /// A blocked matrix has no solution.
    fn blocked_has_no_solution(Case(m): Case) -> bool {
        !blocked(&m) || solutions(m).next().is_none()
    }

    /// `search ~ solutions`
    fn search_is_naive_up_to_order(Case(m): Case) -> bool {
        same_items(search(m.clone()), solutions(m))
    }

    /// `solveSearch ~ solveStable`
    fn solve_search_is_stable_up_to_order(FewBlanks(g): FewBlanks) -> bool {
        same_items(solve_search(&g), solve_stable(&g))
    }
}
