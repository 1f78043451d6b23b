//! Laws that look true and are not. Each is refuted, on a 4x4 so that one can see why.

use quickcheck::{Arbitrary, Gen};

use super::pruning::{prune_in_order, solutions, within};
use crate::grid::{Choices, Digit, Matrix, Shape, boxs, cols, rows};
use crate::laws::cases::Case;
use crate::laws::cases::random::seed;
use crate::laws::cases::shrink::narrower;
use crate::laws::runner::{Input, Law};
use crate::laws::show::{Show, side_by_side};
use crate::laws::verdict::{equal, require, told_if};
use crate::{expand, expand1, prune, search, stable};

/// A 4x4 [`Case`].
#[derive(Clone)]
struct Small(Case);

impl Arbitrary for Small {
    fn arbitrary(g: &mut Gen) -> Small {
        Small(Case::arbitrary(&mut Gen::from_size_and_seed(4, seed(g))))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Small>> {
        Box::new(self.0.shrink().map(Small))
    }
}

impl Show for Small {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for Small {
    fn solutions(&self) -> Option<usize> {
        self.0.solutions()
    }
}

type Property = fn(&Matrix<Choices>) -> Result<(), String>;

/// A false law, why it is false, and sixteen cells on which it is known to be.
struct Temptation {
    name: &'static str,
    statement: &'static str,
    lesson: &'static str,
    pinned: &'static str,
    /// Whether to look only among matrices with a solution, where no contradiction distracts.
    solvable: bool,
    property: Property,
}

const TEMPTATIONS: [Temptation; 7] = [
    Temptation {
        name: "prune-idempotent",
        statement: "prune . prune = prune",
        lesson: "The first pass fixed a cell too late to use it. This is why we need stable.",
        pinned: "3 14 2 14  2 4 13 13  4 2 13 13  1 3 4 2",
        solvable: true,
        property: |m| equal(("prune (prune m)", prune(&prune(m))), ("prune m", prune(m))),
    },
    Temptation {
        name: "prune-monotone",
        statement: "n <= m ==> prune n <= prune m",
        lesson: "prune spares a fixed cell, even a wrong one, and would take that digit from an \
                 open cell. Law settle-monotone is the true version.",
        pinned: "12 2 3 4  3 4 1 2  2 1 4 3  4 3 2 1",
        solvable: true,
        property: |m| {
            narrower(m).try_for_each(|ref n| {
                require(within(&prune(n), &prune(m)), || {
                    let pruned = side_by_side(("prune n", &prune(n)), ("prune m", &prune(m)));
                    format!("n:\n{}{pruned}{}", n.show(), prune(n).contrast(&prune(m)))
                })
            })
        },
    },
    Temptation {
        name: "stable-any-order",
        statement: "stable prune = stable (pruneBy rows . pruneBy cols . pruneBy boxs)",
        lesson: "m has no solution, and each order runs into a different contradiction. \
                 Law settle-any-order is the true version.",
        pinned: "2 3 3 4  13 4 1 2  1 2 4 3  4 3 2 1",
        solvable: false,
        property: |m| {
            let backwards = stable(|m| prune_in_order(&[boxs, cols, rows], m), m.clone());
            equal(("rows first", stable(prune, m.clone())), ("boxs first", backwards))
        },
    },
    Temptation {
        name: "stable-suffices",
        statement: "expand . stable prune = filter complete . expand",
        lesson: "Pruning deletes only what it can rule out, and never compares two fixed cells. \
                 This is why the final filter stays.",
        pinned: "12 12 3 4  3 4 12 12  12 12 4 3  4 3 12 12",
        solvable: true,
        property: |m| {
            let unfiltered = expand(stable(prune, m.clone())).collect();
            equal(("unfiltered", unfiltered), ("filtered", solutions(m)))
        },
    },
    Temptation {
        name: "expand-cols-in-order",
        statement: "map cols . expand = expand . cols",
        lesson: "The same grids in another order: expand changes the last open cell fastest, and \
                 transposing changes which is last. Law expand-cols is the true version.",
        pinned: "1 12 3 4  13 4 1 2  2 1 4 3  4 3 2 1",
        solvable: true,
        property: |m| {
            let after: Vec<_> = expand(m.clone()).map(|grid| cols(&grid)).collect();
            equal(("map cols . expand", after), ("expand . cols", expand(cols(m)).collect()))
        },
    },
    Temptation {
        name: "expand1-in-order",
        statement: "expand = concat . map expand . expand1",
        lesson: "The same grids in another order: expand1 splits the smallest open cell, which \
                 need not be the first. Law expand1 is the true version.",
        pinned: "123 2 3 4  3 4 1 2  2 1 4 3  4 3 2 12",
        solvable: true,
        property: |m| {
            let in_parts: Vec<_> = expand1(m).into_iter().flat_map(expand).collect();
            equal(("expand m", expand(m.clone()).collect()), ("in parts", in_parts))
        },
    },
    Temptation {
        name: "search-naive-in-order",
        statement: "search = filter complete . expand",
        lesson: "The same solutions in another order. Random cases seldom show it: passing tests \
                 are not a proof. Law search-naive is the true version.",
        pinned: "234 24 34 1  34 1 34 2  1 3 2 4  24 24 1 3",
        solvable: true,
        property: |m| {
            let found = search(m.clone()).collect();
            equal(("search m", found), ("filter complete . expand", solutions(m)))
        },
    },
];

fn pinned(cells: &str) -> Small {
    let set = |cell: &str| cell.chars().filter_map(Digit::from_label).collect();
    let cells: Vec<Choices> = cells.split_whitespace().map(set).collect();
    let shape = Shape::new(2, 2).expect("2x2 is a box shape");
    Small(Case(Matrix::from_cells(shape, &cells)))
}

pub(super) fn laws() -> Vec<Law> {
    let law = |it: Temptation| {
        Law::fails(it.name, it.statement, pinned(it.pinned), move |Small(Case(m))| {
            if it.solvable && solutions(m).is_empty() {
                return told_if(false);
            }
            (it.property)(m).map_err(|sides| sides + &it.lesson.replace(". ", ".\n"))?;
            told_if(true)
        })
    };
    TEMPTATIONS.map(law).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::laws::Config;

    #[test]
    fn each_pinned_case_refutes_its_law_unaided() {
        for law in laws() {
            assert!(law.check(Config::default().with_cases(0)).ok(), "{}", law.name());
        }
    }
}
