//! The law of the rough prune that an equation gets when it is too long for the exact one.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, require, told_if};
use pearl_derivation::cases::random::{below, pick};
use pearl_derivation::grid::{Cell, Choices, Digit};
use pearl_derivation::list::{cp, nodups};
use pearl_solvers::rules::{TotalBounds, support};
use quickcheck::{Arbitrary, Gen};

pub(super) fn laws() -> Vec<Law> {
    let statement =
        "the bounds of a sum only delete, contain support ok, and are ok once its cells are fixed";
    vec![Law::new("bounds-support", statement, keeps_support)]
}

/// Runs of cells that repeat no digit, each with its weight, and the total that they must come to.
#[derive(Clone)]
struct Equation {
    runs: Vec<(i64, Vec<Choices>)>,
    total: i64,
}

impl Equation {
    fn choices(&self) -> Vec<Choices> {
        self.runs.iter().flat_map(|it| it.1.clone()).collect()
    }

    /// What the digits come to, unless a run repeats one.
    fn sum(&self, mut digits: &[Digit]) -> Option<i64> {
        let mut sum = 0;
        for (weight, cells) in &self.runs {
            let run = digits.split_off(..cells.len()).filter(|run| nodups(run.iter()))?;
            sum += weight * run.iter().map(|digit| digit.get() as i64).sum::<i64>();
        }
        Some(sum)
    }
}

fn keeps_support(equation: &Equation) -> Verdict {
    let runs =
        equation.runs.iter().map(|(weight, cells)| (*weight, vec![Cell::new(0, 0); cells.len()]));
    let (bounds, choices) =
        (TotalBounds::new(&runs.collect_vec(), equation.total), equation.choices());
    let ok = |digits: &[Digit]| equation.sum(digits) == Some(equation.total);
    let (needed, left) = (
        support(&ok, &choices),
        bounds.narrow(&choices).unwrap_or(vec![Choices::NONE; choices.len()]),
    );
    let is_between = (0..choices.len())
        .all(|at| needed[at].is_subset(left[at]) && left[at].is_subset(choices[at]));
    require(is_between, || {
        format!("support ok = {}\nbut it leaves {}", needed.show(), left.show())
    })?;
    for digits in cp(choices.clone()).filter(|it| equation.sum(it).is_some()).take(20) {
        let passes =
            bounds.narrow(&digits.iter().map(|&it| Choices::only(it)).collect_vec()).is_some();
        require(passes == ok(&digits), || format!("It is wrong about {}.", digits.show()))?;
    }
    told_if(left != choices && !needed[0].is_empty())
}

impl Arbitrary for Equation {
    fn arbitrary(g: &mut Gen) -> Equation {
        let side = pick(g, [4, 9, 9, 32]);
        let cell = |g: &mut Gen| (0..=below(g, 3)).map(|_| Digit::at(below(g, side))).collect();
        let run = |g: &mut Gen| {
            (pick(g, [1, 1, -1, 2, -3, 10]), (0..=below(g, 3)).map(|_| cell(g)).collect())
        };
        let equation = Equation { runs: (0..=below(g, 2)).map(|_| run(g)).collect(), total: 0 };
        let sums = cp(equation.choices()).filter_map(|digits| equation.sum(&digits)).chain([0]);
        Equation { total: pick(g, sums.collect_vec()), ..equation }
    }
}

impl Show for Equation {
    fn show(&self) -> String {
        let runs =
            self.runs.iter().map(|(weight, cells)| format!("{weight} * sum {}", cells.show()));
        format!("{} = {}", runs.format(" + "), self.total)
    }
}

impl Input for Equation {}
