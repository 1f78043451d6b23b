//! Equations that follow from the rules: what players call innies and outies.
//!
//! Every full group totals `1 + 2 + ... + n`. Adding and subtracting such equations and those of the
//! clues gives more, and one whose terms mostly cancel prunes where none of its parents can. They are
//! found by walking downhill on *slack*: how far the total is from the nearer end of its range.
//!
//! ```text
//! row 1             r1c1 + r1c2 + ... + r1c9              = 45
//! less a 20 cage    r1c1 + ... + r1c4                     = 20
//! less a 26 cage    r1c5 + ... + r1c8 + r2c8              = 26
//! leaves            r1c9 - r2c8                           = -1
//! ```
//!
//! A walk ends in a *hollow*, where no one step lessens the slack. A clue *leans* high if its total is
//! above the middle of its range.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{Discriminant, discriminant};

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit};
use rustc_hash::FxHashSet;

use crate::engine::rules::Rules;
use crate::rules::prunes::Linear;
use crate::rules::{Group, GroupName};

/// An equation with a larger weight or total than this is left alone, so that nothing overflows.
const LARGE: i64 = 10_000;

/// An equation of the rules, over the cells that are open.
struct Premise {
    /// The index of a cell, its weight, and the distance from its lowest choice to its highest.
    terms: Vec<(usize, i64, i64)>,
    total: i64,
    lean: i64,
}

/// A sum of those.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Equation {
    /// Twice its slack. It comes first, so that equations sort by it.
    slack: i64,
    /// The distance from its least total to its most.
    span: i64,
    /// Twice the distance from the middle of that range to its total.
    lean: i64,
    total: i64,
    /// For each cell.
    weights: Vec<i16>,
}

impl Equation {
    fn zero(area: usize) -> Equation {
        Equation { slack: 0, span: 0, lean: 0, total: 0, weights: vec![0; area] }
    }

    /// Its span with `premise` added, and with it subtracted.
    fn spans(&self, premise: &Premise) -> [i64; 2] {
        premise.terms.iter().fold([self.span; 2], |[added, subtracted], &(cell, weight, width)| {
            let own = i64::from(self.weights[cell]);
            let change = |now: i64| (now.abs() - own.abs()) * width;
            [added + change(own + weight), subtracted + change(own - weight)]
        })
    }

    fn plus(&self, premise: &Premise, sign: i64) -> Option<Equation> {
        let mut weights = self.weights.clone();
        for &(cell, weight, _) in &premise.terms {
            weights[cell] = (i64::from(weights[cell]) + sign * weight).try_into().ok()?;
            (i64::from(weights[cell]).abs() <= LARGE).then_some(())?;
        }
        let (span, lean) =
            (self.spans(premise)[usize::from(sign < 0)], self.lean + sign * premise.lean);
        let total = self.total + sign * premise.total;
        Some(Equation { slack: span - lean.abs(), span, lean, total, weights })
    }

    /// Itself or its negation, whichever has a positive first weight.
    fn upright(mut self) -> Equation {
        if self.weights.iter().find(|&&weight| weight != 0).is_some_and(|&first| first < 0) {
            self.weights.iter_mut().for_each(|weight| *weight = -*weight);
            (self.total, self.lean) = (-self.total, -self.lean);
        }
        self
    }
}

struct Walk<'a> {
    /// Those of the full groups, and then those of the clues.
    premises: &'a [Premise],
    met: FxHashSet<Equation>,
    /// Where a walk has ended, the least slack first.
    hollows: BinaryHeap<Reverse<Equation>>,
}

impl Walk<'_> {
    /// Takes the steepest step by a premise that is not barred, again and again, on ground that is new.
    fn descend(&mut self, mut from: Option<Equation>, is_barred: &dyn Fn(usize) -> bool) {
        while let Some(at) = from.take().map(Equation::upright) {
            if !self.met.insert(at.clone()) || at.slack < 0 {
                return;
            }
            let mut best = (at.slack, None);
            for (_, premise) in self.premises.iter().enumerate().filter(|it| !is_barred(it.0)) {
                for (span, sign) in at.spans(premise).into_iter().zip([1, -1]) {
                    let slack = span - (at.lean + sign * premise.lean).abs();
                    if slack < best.0 && (span > 0 || slack < 0) {
                        best = (slack, Some((premise, sign)));
                    }
                }
            }
            match best.1 {
                Some((premise, sign)) => from = at.plus(premise, sign),
                None => self.hollows.push(Reverse(at)),
            }
        }
    }

    /// Climbs out of the deepest hollow by each premise that cancels something, and descends again.
    fn explore(&mut self) {
        let Some(Reverse(at)) = self.hollows.pop() else { return };
        for (number, premise) in self.premises.iter().enumerate() {
            let spans = at.spans(premise);
            if spans[0] != spans[1] {
                let sign = if spans[0] < spans[1] { 1 } else { -1 };
                self.descend(at.plus(premise, sign), &|it| it == number);
            }
        }
    }
}

/// Up to `count` equations that hold in every solution within `choices`, the likeliest first.
pub fn derived(rules: &Rules, choices: &dyn Fn(Cell) -> Choices, count: usize) -> Vec<Linear> {
    let (shape, side) = (rules.shape(), rules.shape().side());
    let full = rules.groups().iter().filter(|group| group.cells().len() == side).collect_vec();
    let of_groups = full.iter().map(|it| Linear::total(it.cells(), side * (side + 1) / 2));
    let of_clues =
        rules.watchers().facts().into_iter().flatten().filter_map(|it| it.linear.clone());
    let is_small = |it: &Linear| it.terms.iter().all(|it| it.1.abs() <= LARGE) && it.total <= LARGE;
    let premises =
        of_groups.chain(of_clues.filter(is_small)).map(|it| premise(rules, choices, &it));
    let premises = premises.collect_vec();
    let mut walk =
        Walk { premises: &premises, met: FxHashSet::default(), hollows: BinaryHeap::new() };
    let zero = Equation::zero(shape.area());
    // It sets out from each run of rows, of columns or of boxes, and from each clue.
    for first in 0..full.len() {
        let mut run =
            (first..full.len()).take(side).take_while(|&it| kind(full[it]) == kind(full[first]));
        run.try_fold(zero.clone(), |sum, group| {
            let sum = sum.plus(&premises[group], 1);
            walk.descend(sum.clone(), &|it| it < full.len());
            sum
        });
    }
    for (number, clue) in premises.iter().enumerate().skip(full.len()) {
        walk.descend(zero.plus(clue, 1), &|it| it == number);
    }
    (0..count / 10).for_each(|_| walk.explore());
    let linear = |it: Equation| {
        Linear::new(shape.cells().zip(it.weights.into_iter().map(i64::from)), it.total)
    };
    let (groups, clues) = premises.split_at(full.len());
    let families = (0..full.len()).chunk_by(|&it| kind(full[it]));
    let families = families
        .into_iter()
        .map(|(_, family)| family.map(|it| &groups[it]).collect())
        .collect_vec();
    let slack = |it: &Linear| it.slack(&|a, b| rules.sight().differ(a, b), choices);
    let tight = leaning(&zero, clues, &families).map(linear).map(|it| (slack(&it), it));
    let tight = tight.filter(|it| it.0 <= 2 * side as i64).sorted_by_key(|it| it.0).take(2);
    let found = tight.map(|it| it.1).chain(walk.met.into_iter().sorted_unstable().map(linear));
    found.filter(|it| !it.terms.is_empty() || it.total != 0).take(count).collect()
}

fn kind(group: &Group) -> Discriminant<GroupName> {
    discriminant(group.name())
}

/// The sum of the clues that lean one way, less the groups of one family that it mostly covers.
///
/// Such clues may ask more of their cells than the groups can give. The sum is long, and tight only
/// once its repeats are ruled out, so no walk would find it.
fn leaning<'a>(
    zero: &Equation,
    clues: &'a [Premise],
    families: &'a [Vec<&Premise>],
) -> impl Iterator<Item = Equation> {
    let sums = [1, -1].into_iter().filter_map(|sign| {
        let mut alike = clues.iter().filter(|clue| clue.lean.signum() == sign);
        alike.try_fold(zero.clone(), |sum, clue| sum.plus(clue, 1)).filter(|sum| sum.span > 0)
    });
    sums.cartesian_product(families).map(|(sum, family)| {
        let twice = family.iter().chain(family);
        twice.fold(sum, |sum, group| {
            sum.plus(group, -1).filter(|less| less.span < sum.span).unwrap_or(sum)
        })
    })
}

fn premise(rules: &Rules, choices: &dyn Fn(Cell) -> Choices, linear: &Linear) -> Premise {
    let (mut terms, mut total, mut middle) = (Vec::new(), linear.total, 0);
    for &(cell, weight) in &linear.terms {
        let values = choices(cell).into_iter().map(|digit: Digit| digit.get() as i64);
        match values.minmax().into_option().unwrap_or_default() {
            (low, high) if low == high => total -= weight * low,
            (low, high) => {
                terms.push((rules.shape().index(cell), weight, high - low));
                middle += weight * (low + high);
            }
        }
    }
    Premise { terms, total, lean: 2 * total - middle }
}
