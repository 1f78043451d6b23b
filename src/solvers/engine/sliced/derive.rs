//! Equations that follow from the rules: what players call innies and outies.
//!
//! Every full group totals `1 + 2 + ... + n`. Adding and subtracting such equations and those of the
//! clues gives more, and one whose terms mostly cancel prunes where none of its parents can.
//!
//! ```text
//! row 1             r1c1 + r1c2 + ... + r1c9              = 45
//! less a 20 cage    r1c1 + ... + r1c4                     = 20
//! less a 26 cage    r1c5 + ... + r1c8 + r2c8              = 26
//! leaves            r1c9 - r2c8                           = -1
//! ```
//!
//! The left side of an equation can come to a range of values. Its *slack* is how far the total is
//! from the nearer end of that range, and the less slack it has, the more it prunes. Its *bias* is
//! how far the total is above the middle. The equations are found by local search: steepest descent
//! on slack, where a step adds or subtracts one equation of the rules, and then a kick out of the
//! best local minima.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::discriminant;
use std::ops::Range;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Shape};
use rustc_hash::FxHashSet;

use crate::engine::rules::Rules;
use crate::rules::prunes::Linear;

/// An equation with a larger weight or total than this is left alone, so that nothing overflows.
const LARGE: i64 = 10_000;

/// There is one kick for each so many equations that are wanted, since a kick finds many.
const EQUATIONS_A_KICK: usize = 10;

/// Up to `count` equations that hold in every solution within `choices`, the likeliest to prune
/// first.
pub fn derived_equations(
    rules: &Rules,
    choices: &dyn Fn(Cell) -> Choices,
    count: usize,
) -> Vec<Linear> {
    let (shape, premises) = (rules.shape(), Premises::new(rules, choices));
    let mut search = LocalSearch::new(&premises.all);
    search.descend_from_each(shape, &premises);
    for _ in 0..count / EQUATIONS_A_KICK {
        search.kick();
    }
    let mut found = tightest_biased_sums(rules, choices, &premises);
    let mut by_slack = BinaryHeap::from_iter(search.seen.into_iter().map(Reverse));
    while found.len() < count
        && let Some(Reverse(equation)) = by_slack.pop()
    {
        if !equation.is_trivial() {
            found.push(equation.linear(shape));
        }
    }
    found.truncate(count);
    found
}

/// An equation of the rules, over the cells that are open.
struct Premise {
    terms: Vec<Term>,
    total: i64,
    /// Twice its bias.
    bias: i64,
}

struct Term {
    cell: usize,
    weight: i64,
    /// The distance from the cell's lowest choice to its highest.
    width: i64,
}

impl Premise {
    fn new(shape: Shape, choices: &dyn Fn(Cell) -> Choices, linear: &Linear) -> Premise {
        let (mut terms, mut total, mut twice_middle) = (Vec::new(), linear.total, 0);
        for &(cell, weight) in &linear.terms {
            let values = || choices(cell).into_iter().map(|digit| digit.get() as i64);
            let (low, high) = (values().next().unwrap_or(0), values().last().unwrap_or(0));
            if low == high {
                total -= weight * low;
            } else {
                terms.push(Term { cell: shape.index(cell), weight, width: high - low });
                twice_middle += weight * (low + high);
            }
        }
        Premise { terms, total, bias: 2 * total - twice_middle }
    }
}

struct Premises {
    /// One for each full group, and then one for each sum of the clues.
    all: Vec<Premise>,
    /// The number of the first that comes from a clue.
    first_clue: usize,
    /// The numbers of the groups of each kind: the rows, the columns, the boxes and so on.
    families: Vec<Range<usize>>,
}

impl Premises {
    fn new(rules: &Rules, choices: &dyn Fn(Cell) -> Choices) -> Premises {
        let (shape, side) = (rules.shape(), rules.shape().side());
        let full = rules.groups().iter().filter(|group| group.cells().len() == side).collect_vec();
        let (mut all, mut families) = (Vec::new(), Vec::new());
        for family in full.chunk_by(|a, b| discriminant(a.name()) == discriminant(b.name())) {
            families.push(all.len()..all.len() + family.len());
            for group in family {
                let linear = Linear::total(group.cells(), side * (side + 1) / 2);
                all.push(Premise::new(shape, choices, &linear));
            }
        }
        for fact in rules.watchers().facts().unwrap_or_default() {
            if let Some(linear) = &fact.linear
                && linear.total <= LARGE
                && linear.terms.iter().all(|(_, weight)| weight.abs() <= LARGE)
            {
                all.push(Premise::new(shape, choices, linear));
            }
        }
        Premises { all, first_clue: full.len(), families }
    }
}

/// A sum of premises, each added or subtracted any number of times.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Equation {
    /// Twice its slack. It comes first, so that equations sort by it.
    slack: i64,
    /// The length of its range.
    span: i64,
    /// Twice its bias.
    bias: i64,
    total: i64,
    /// For each cell.
    weights: Vec<i16>,
}

impl Equation {
    /// `0 = 0`
    fn zero(shape: Shape) -> Equation {
        Equation { slack: 0, span: 0, bias: 0, total: 0, weights: vec![0; shape.area()] }
    }

    fn is_trivial(&self) -> bool {
        self.total == 0 && self.weights.iter().all(|&weight| weight == 0)
    }

    fn linear(&self, shape: Shape) -> Linear {
        Linear::new(shape.cells().zip(self.weights.iter().map(|&weight| weight.into())), self.total)
    }

    /// Its span with `premise` added, and with it subtracted.
    fn spans(&self, premise: &Premise) -> [i64; 2] {
        let (mut added, mut subtracted) = (self.span, self.span);
        for &Term { cell, weight, width } in &premise.terms {
            let own = i64::from(self.weights[cell]);
            added += ((own + weight).abs() - own.abs()) * width;
            subtracted += ((own - weight).abs() - own.abs()) * width;
        }
        [added, subtracted]
    }

    /// With `premise` added if `sign` is 1, and subtracted if it is -1, unless a weight grows too
    /// large.
    fn plus(&self, premise: &Premise, sign: i64) -> Option<Equation> {
        let mut weights = self.weights.clone();
        for term in &premise.terms {
            let weight = i64::from(weights[term.cell]) + sign * term.weight;
            if weight.abs() > LARGE {
                return None;
            }
            weights[term.cell] = weight as i16;
        }
        let span = self.spans(premise)[usize::from(sign < 0)];
        let (bias, total) = (self.bias + sign * premise.bias, self.total + sign * premise.total);
        Some(Equation { slack: span - bias.abs(), span, bias, total, weights })
    }

    /// Itself or its negation, whichever has a positive first weight.
    fn normalised(mut self) -> Equation {
        if self.weights.iter().find(|&&weight| weight != 0).is_some_and(|&first| first < 0) {
            for weight in &mut self.weights {
                *weight = -*weight;
            }
            (self.total, self.bias) = (-self.total, -self.bias);
        }
        self
    }
}

struct LocalSearch<'a> {
    premises: &'a [Premise],
    seen: FxHashSet<Equation>,
    /// The equations that no one step improves, the least slack first.
    minima: BinaryHeap<Reverse<Equation>>,
}

impl<'a> LocalSearch<'a> {
    fn new(premises: &'a [Premise]) -> LocalSearch<'a> {
        LocalSearch { premises, seen: FxHashSet::default(), minima: BinaryHeap::new() }
    }

    /// Sets out from each run of rows, of columns or of boxes, and from each clue.
    fn descend_from_each(&mut self, shape: Shape, premises: &Premises) {
        for family in &premises.families {
            for first in family.clone() {
                let mut sum = Some(Equation::zero(shape));
                for group in premises.all[first..family.end].iter().take(shape.side()) {
                    sum = sum.and_then(|sum| sum.plus(group, 1));
                    self.descend(sum.clone(), 0..premises.first_clue);
                }
            }
        }
        for clue in premises.first_clue..premises.all.len() {
            self.descend(Equation::zero(shape).plus(&premises.all[clue], 1), clue..clue + 1);
        }
    }

    /// Takes the steepest step again and again, until it comes to a minimum or to an equation that
    /// it has seen. The premises that are `tabu` would only lead back to where it came from.
    fn descend(&mut self, mut next: Option<Equation>, tabu: Range<usize>) {
        while let Some(equation) = next.take().map(Equation::normalised) {
            // With negative slack there is no solution, and nothing could prune more.
            if !self.seen.insert(equation.clone()) || equation.slack < 0 {
                return;
            }
            match self.steepest_step(&equation, &tabu) {
                Some((premise, sign)) => next = equation.plus(premise, sign),
                None => self.minima.push(Reverse(equation)),
            }
        }
    }

    /// The premise and the sign that leave the least slack, short of cancelling down to `0 = 0`.
    fn steepest_step(&self, from: &Equation, tabu: &Range<usize>) -> Option<(&'a Premise, i64)> {
        let (mut least, mut best) = (from.slack, None);
        for (number, premise) in self.premises.iter().enumerate() {
            if tabu.contains(&number) {
                continue;
            }
            let [added, subtracted] = from.spans(premise);
            for (span, sign) in [(added, 1), (subtracted, -1)] {
                let slack = span - (from.bias + sign * premise.bias).abs();
                if slack < least && (span > 0 || slack < 0) {
                    (least, best) = (slack, Some((premise, sign)));
                }
            }
        }
        best
    }

    /// Leaves the best minimum by each premise that cancels something, and descends again.
    fn kick(&mut self) {
        let Some(Reverse(minimum)) = self.minima.pop() else { return };
        for (number, premise) in self.premises.iter().enumerate() {
            let [added, subtracted] = minimum.spans(premise);
            if added != subtracted {
                let sign = if added < subtracted { 1 } else { -1 };
                self.descend(minimum.plus(premise, sign), number..number + 1);
            }
        }
    }
}

/// The two tightest of the [`biased_sums`], if their slack is within two cells' worth of digits.
fn tightest_biased_sums(
    rules: &Rules,
    choices: &dyn Fn(Cell) -> Choices,
    premises: &Premises,
) -> Vec<Linear> {
    let shape = rules.shape();
    let mut tight: Vec<(i64, Equation)> = Vec::new();
    for sum in biased_sums(shape, premises) {
        let slack = sum.linear(shape).slack(&|a, b| rules.peers().differ(a, b), choices);
        if slack <= 2 * shape.side() as i64 {
            tight.insert(tight.partition_point(|&(other, _)| other <= slack), (slack, sum));
        }
    }
    let tightest = tight.iter().take(2).filter(|(_, sum)| !sum.is_trivial());
    tightest.map(|(_, sum)| sum.linear(shape)).collect()
}

/// The sum of the clues that are biased one way, less the groups of one family that it mostly
/// covers.
///
/// Such clues may ask more of their cells than the groups can give. The sum is long, and tight only
/// once its repeats are ruled out, so no descent would find it.
fn biased_sums(shape: Shape, premises: &Premises) -> Vec<Equation> {
    let mut sums = Vec::new();
    for sign in [1, -1] {
        let clues = &premises.all[premises.first_clue..];
        let mut biased = clues.iter().filter(|clue| clue.bias.signum() == sign);
        let sum = biased.try_fold(Equation::zero(shape), |sum, clue| sum.plus(clue, 1));
        let Some(sum) = sum.filter(|sum| sum.span > 0) else { continue };
        for family in &premises.families {
            // Clues may overlap, and so cover a group twice.
            let groups = &premises.all[family.clone()];
            sums.push(less_groups(less_groups(sum.clone(), groups), groups));
        }
    }
    sums
}

/// Subtracts each group that shortens the range of the sum.
fn less_groups(mut sum: Equation, groups: &[Premise]) -> Equation {
    for group in groups {
        if let Some(less) = sum.plus(group, -1)
            && less.span < sum.span
        {
            sum = less;
        }
    }
    sum
}
