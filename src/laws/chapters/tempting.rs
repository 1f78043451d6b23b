//! Laws that look true and are not. Each is refuted, on a 4x4 so that one can see why.

use itertools::Itertools;
use pearl_calc::chapters::bird::false_law;
use pearl_check::runner::{Expect, Law, Report, run};
use pearl_check::verdict::{Verdict, require, told_if};
use pearl_derivation::cases::Case;
use pearl_derivation::grid::{Choices, Filled, Matrix};
use pearl_derivation::naive::choices;
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::techniques::{Position, Technique};

/// A name, a statement, and why it is false.
pub const TEMPTATIONS: [(&str, &str, &str); 7] = [
    (
        "prune-idempotent",
        "prune . prune = prune",
        "The first pass fixed a cell too late to use it. This is why we need stable.",
    ),
    (
        "prune-monotone",
        "map (meet (prune m) . prune) (expand1 m) = map prune (expand1 m)",
        "It says that a narrower matrix prunes to a narrower one. But prune spares a fixed cell, \
         even a wrong one. Law settle-monotone is the true version.",
    ),
    (
        "stable-any-order",
        "stable prune = stable (pruneBy rows . pruneBy cols . pruneBy boxs)",
        "m has no solution, and each order runs into a different contradiction. \
         Law settle-any-order is the true version.",
    ),
    (
        "stable-suffices",
        "expand . stable prune = filter complete . expand",
        "Pruning deletes only what it can rule out, and never compares two fixed cells. \
         This is why the final filter stays.",
    ),
    (
        "expand-cols-in-order",
        "map cols . expand = expand . cols",
        "The same grids in another order: expand changes the last open cell fastest, and \
         transposing changes which is last. Law expand-cols is the true version.",
    ),
    (
        "expand1-in-order",
        "expand = concat . map expand . expand1",
        "The same grids in another order: expand1 splits the smallest open cell, which \
         need not be the first. Law expand1 is the true version.",
    ),
    (
        "search-naive-in-order",
        "search = filter complete . expand",
        "The same solutions in another order. Random cases seldom show it: passing tests \
         are not a proof. Law search-naive is the true version.",
    ),
];

pub(super) fn laws() -> Vec<Law> {
    let mut laws = vec![];
    for (name, statement, lesson) in TEMPTATIONS {
        laws.push(false_law(name, statement, lesson));
    }
    laws.push(Law::checked_by(
        "unique-rectangle-prunes",
        "a unique rectangle keeps every solution",
        |config| {
            // Random cases seldom hold a rectangle, so one that does is tried first.
            let known = Case(choices(&"..343.......4...".parse().expect("a 4x4 grid")));
            let cases = [known].into_iter().chain(config.inputs());
            Report { expect: Expect::Fails, ..run(cases, |Case(m)| rectangles_prune(m)) }
        },
    ));
    laws
}

/// The technique is told that the first solution is the only one, as a player takes it to be.
fn rectangles_prune(marks: &Matrix<Choices>) -> Verdict {
    let rules = Rules::classic(marks.shape());
    let solutions = engine::solutions(&rules, marks).take(100).collect_vec();
    let Some(first) = solutions.first() else { return told_if(false) };
    let position = Position::new(&rules, marks).expect("the rules are for this shape");
    let misled = position.with_only_solution(first.cells().copied().collect());
    let steps = misled.deductions(Technique::UniqueRectangle);
    for step in &steps {
        let is_lost =
            |grid: &Filled| step.removed().iter().any(|&(cell, digit)| grid[cell] == digit);
        require(!solutions.iter().any(is_lost), || {
            format!(
                "{step}.\nBut there is a second solution, and this loses both.\n\
                 Law uniqueness-keeps is the true version."
            )
        })?;
    }
    told_if(!steps.is_empty())
}
