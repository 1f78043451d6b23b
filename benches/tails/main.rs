//! A hunt for heavy tails: the worst searches among random layouts, rule sets and sparse givens.
//!
//! Each case looks for two solutions, as `pearl solve` does, and many have none. `PEARL_CASES` sets
//! the number of jigsaws, which the slower families follow,
//! and `PEARL_BUDGET` the nodes that a case may take. With the argument `clues` it makes the
//! [sweep](clues) of setters' clues instead.

mod clues;

use std::time::{Duration, Instant};

use itertools::Itertools;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sudoku_pearl::rules::{
    Classic, Columns, Constraint, Diagonals, Regions, Relative, Rows, Rules,
};
use sudoku_pearl::{Budget, Cell, Digit, Grid, Outcome, Shape, Solver, choices};

struct Dice(SplitMix64);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(SplitMix64::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}

/// Rules, and how to write them down.
type Described = (Box<dyn Constraint>, String);

/// Whether the region of a cell is in one piece.
fn is_whole(labels: &[usize], start: usize) -> bool {
    let touch = |a: usize, b: usize| (a / 9).abs_diff(b / 9) + (a % 9).abs_diff(b % 9) == 1;
    let region = labels.iter().positions(|&label| label == labels[start]).collect_vec();
    let grown = |piece: Vec<usize>, _| {
        let joins = |&cell: &usize| piece.iter().any(|&it| it == cell || touch(it, cell));
        region.iter().copied().filter(joins).collect()
    };
    (0..8).fold(vec![start], grown).len() == 9
}

/// The boxes after 5 to 104 trades of two cells, each of which leaves the regions whole.
fn jigsaw(dice: &mut Dice) -> Described {
    let mut labels = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect_vec();
    let mut trades = 5 + dice.below(100);
    while trades > 0 {
        let (a, b) = (dice.below(81), dice.below(81));
        labels.swap(a, b);
        match labels[a] != labels[b] && is_whole(&labels, a) && is_whole(&labels, b) {
            true => trades -= 1,
            false => labels.swap(a, b),
        }
    }
    let text = format!("regions {}", labels.iter().join(""));
    (Box::new(((Rows, Columns), Regions::new(labels).unwrap())), text)
}

fn extras() -> [Described; 4] {
    [
        (Box::new(Diagonals), "diagonals".into()),
        (Box::new(Relative::knights_move()), "anti-knight".into()),
        (Box::new(Relative::kings_move()), "anti-king".into()),
        (Box::new(Relative::non_consecutive()), "non-consecutive".into()),
    ]
}

/// Boxes, and each extra rule at the toss of a coin.
fn variant(dice: &mut Dice) -> Described {
    let chosen = extras().into_iter().filter(|_| dice.below(2) == 0);
    let (rules, names): (Vec<_>, Vec<_>) = chosen.unzip();
    (Box::new((Classic, rules)), format!("rules {}", names.join(",")))
}

/// A jigsaw with one extra rule.
fn mixed(dice: &mut Dice) -> Described {
    let ((regions, layout), (extra, name)) = (jigsaw(dice), extras()[dice.below(4)].clone());
    (Box::new((regions, extra)), format!("{layout}, {name}"))
}

/// Up to twelve givens that do not clash.
fn givens(dice: &mut Dice, rules: &Rules) -> Grid {
    (0..dice.below(13)).fold(Grid::blank(Shape::CLASSIC), |grid, _| {
        let cell = Cell::new(dice.below(9), dice.below(9));
        let more = grid.update(cell, Digit::new(1 + dice.below(9)));
        if rules.clash(&more).is_none() { more } else { grid }
    })
}

struct Case {
    rules: Rules,
    grid: Grid,
    text: String,
    outcome: Outcome,
    time: Duration,
}

fn outcome(rules: &Rules, grid: &Grid, nodes: u64) -> Outcome {
    Solver::Groups.outcome(rules, &choices(grid), Budget::visits(nodes)).unwrap()
}

impl Case {
    fn run(family: fn(&mut Dice) -> Described, seed: u64, budget: u64) -> Case {
        let mut dice = Dice::new(seed);
        let (constraint, text) = family(&mut dice);
        let rules = Rules::new(Shape::CLASSIC, constraint).unwrap();
        let grid = givens(&mut dice, &rules);
        let start = Instant::now();
        let outcome = outcome(&rules, &grid, budget);
        Case { time: start.elapsed(), rules, grid, text, outcome }
    }

    fn needs_more_than(&self, nodes: u64) -> bool {
        outcome(&self.rules, &self.grid, nodes) == Outcome::GaveUp
    }

    /// The least budget that is enough, to within 2%, if that is more than `low`.
    fn nodes_above(&self, mut low: u64, mut high: u64) -> u64 {
        if !self.needs_more_than(low) {
            return low;
        }
        while high - low > 1 + high / 50 {
            let middle = (low * high).isqrt().max(low + 1);
            if self.needs_more_than(middle) { low = middle } else { high = middle }
        }
        high
    }
}

/// `cases` come slowest first.
fn report(label: &str, cases: &[&Case], budget: u64) {
    let Some(worst) = cases.first() else { return };
    let nodes = cases.iter().take(5).fold(1, |most, case| case.nodes_above(most, budget));
    let [median, slow] = [2, 100].map(|share| cases[cases.len() / share].time);
    let (count, time) = (cases.len(), worst.time);
    println!(
        "  {count} {label}: median {median:.1?}, 99% {slow:.1?}, worst {time:.1?}, {nodes} nodes"
    );
    println!("    {} under {}", worst.grid, worst.text);
}

fn main() {
    if std::env::args().any(|argument| argument == "clues") {
        return clues::sweep();
    }
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().expect(name));
    let (count, budget) = (setting("PEARL_CASES", 2000), setting("PEARL_BUDGET", 300_000));
    let families: [(_, fn(&mut _) -> _, _); 3] =
        [("jigsaws", jigsaw, count), ("variants", variant, count / 4), ("both", mixed, count / 20)];
    for (name, family, count) in families {
        println!("{name}");
        let cases = (0..count).map(|seed| Case::run(family, seed, budget));
        let cases = cases.sorted_by_key(|case| std::cmp::Reverse(case.time)).collect_vec();
        let (open, ended): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| case.outcome == Outcome::GaveUp);
        let (none, solved): (Vec<_>, Vec<_>) =
            ended.into_iter().partition(|case| case.outcome == Outcome::None);
        report("solved", &solved, budget);
        report("with no solution", &none, budget);
        println!("  {} undecided after {budget} nodes", open.len());
        open.iter().take(3).for_each(|case| println!("    {} under {}", case.grid, case.text));
    }
}
