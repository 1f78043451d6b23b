//! Random rule sets, each with a matrix of choices made from a grid that keeps them.

use itertools::Itertools;
use pearl_check::runner::Input;
use pearl_check::show::Show;
use pearl_derivation::cases::knots::loosened;
use pearl_derivation::cases::random::{
    Origin, below, one_in, pick, seed, shape_among, shuffled, usual_shape,
};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Grid, Matrix, Shape};
use pearl_derivation::naive::expand;
use pearl_derivation::walk::Visit;
use pearl_formats::areas::areas;
use pearl_solvers::engine::{self, Candidate, RestartPolicy, Rules};
use pearl_solvers::rules::{
    Blocks, Columns, Constraint, Diagonals, Group, Regions, Relative, Rows,
};
use quickcheck::{Arbitrary, Gen};

use super::sum::Sum;

/// A constraint as data, so that a counterexample can print it.
#[derive(Clone, Debug)]
pub enum Rule {
    Rows,
    Columns,
    Blocks,
    Diagonals,
    KnightsMove,
    KingsMove,
    DiagonallyAdjacent,
    NonConsecutive,
    /// At one offset, given one way only, the second digit may not be the first plus `step`.
    OneSided {
        offset: (isize, isize),
        step: usize,
    },
    /// Each cell's region.
    Regions(Vec<usize>),
    /// A group with fewer cells than digits, which must make no hidden single.
    Cage(Vec<Cell>),
    Sum(Sum),
    /// The same rule with all that it lists kept from the solver.
    CheckOnly(Box<Rule>),
}

impl Rule {
    pub fn constraint(&self) -> Box<dyn Constraint> {
        match self.clone() {
            Rule::Rows => Box::new(Rows),
            Rule::Columns => Box::new(Columns),
            Rule::Blocks => Box::new(Blocks),
            Rule::Diagonals => Box::new(Diagonals),
            Rule::KnightsMove => Box::new(Relative::knights_move()),
            Rule::KingsMove => Box::new(Relative::kings_move()),
            Rule::DiagonallyAdjacent => Box::new(Relative::diagonally_adjacent()),
            Rule::NonConsecutive => Box::new(Relative::non_consecutive()),
            Rule::OneSided { offset, step } => Box::new(
                Relative::new("one-sided", [offset]).forbidding(|a, b| a.get() + step == b.get()),
            ),
            Rule::Regions(labels) => Box::new(Regions::new(labels).expect("of equal size")),
            Rule::Cage(cells) => Box::new(Cage(Group::new("a cage", cells))),
            Rule::Sum(sum) => Box::new(sum),
            Rule::CheckOnly(rule) => Box::new(CheckOnly(rule.constraint())),
        }
    }

    fn arbitrary(g: &mut Gen, shape: Shape) -> Rule {
        match below(g, 13) {
            0 => Rule::Diagonals,
            1 => Rule::KnightsMove,
            2 => Rule::KingsMove,
            3 => Rule::DiagonallyAdjacent,
            4 => Rule::NonConsecutive,
            5 | 6 => Rule::OneSided { offset: (pick(g, -2..3), pick(g, -2..3)), step: below(g, 3) },
            7 => Rule::Cage(shuffled(g, shape.cells())[..shape.side() - 1].to_vec()),
            8..=10 => {
                let cells =
                    shuffled(g, shape.cells()).into_iter().take(pick(g, 2..6)).collect_vec();
                let total = cells.iter().map(|_| 1 + below(g, shape.side())).sum();
                Rule::Sum(Sum { cells, total, propagates: !one_in(g, 3) })
            }
            // Asking a check about every candidate is slow on a larger grid, and no different.
            _ if shape.side() > 6 => Rule::arbitrary(g, shape),
            _ => Rule::CheckOnly(Box::new(Rule::arbitrary(g, shape))),
        }
    }
}

/// Each cell's box, after two trades of cells across a wall. The regions stay in one piece, so that
/// walls can draw them.
pub fn jigsaw(g: &mut Gen, shape: Shape) -> Vec<usize> {
    const TRIES: usize = 8;
    let side = shape.side();
    let are_in_one_piece = |labels: &[usize]| {
        let joined = |a, b| labels[shape.index(a)] == labels[shape.index(b)];
        areas(&vec![side; side], joined).concat().into_iter().unique().count() == side
    };
    let mut labels = shape.cells().map(|cell| shape.box_of(cell)).collect_vec();
    for _ in 0..2 {
        for _ in 0..TRIES {
            // A cell and one of its neighbours corner to corner.
            let (mut traded, cell) = (labels.clone(), below(g, shape.area()));
            traded.swap(cell, (cell + pick(g, [side - 1, side + 1])) % shape.area());
            if traded != labels && are_in_one_piece(&traded) {
                labels = traded;
                break;
            }
        }
    }
    labels
}

/// One group, as a constraint.
#[derive(Clone)]
struct Cage(Group);

impl Constraint for Cage {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit)
    }

    fn groups(&self, _shape: Shape) -> Vec<Group> {
        vec![self.0.clone()]
    }

    fn is_listed(&self) -> bool {
        true
    }
}

/// A constraint's `allows`, and nothing else of it.
#[derive(Clone)]
pub struct CheckOnly(pub Box<dyn Constraint>);

impl Constraint for CheckOnly {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.0.allows(grid, cell, digit)
    }
}

/// The same rules twice: as data to print and shrink, and prepared for the solver.
#[derive(Clone)]
pub struct RuleSet {
    pub list: Vec<Rule>,
    pub rules: Rules,
}

/// Rules, and a matrix small enough to expand.
#[derive(Clone)]
pub struct Ruled {
    pub set: RuleSet,
    pub marks: Matrix<Choices>,
}

impl RuleSet {
    pub fn new(shape: Shape, list: Vec<Rule>) -> RuleSet {
        let constraints = list.iter().map(Rule::constraint).collect_vec();
        let rules = Rules::new(shape, constraints).expect("the rules were made for this shape");
        RuleSet { list, rules }
    }

    /// With each rule in turn left out.
    pub fn fewer(&self) -> impl Iterator<Item = RuleSet> + use<> {
        let (shape, list) = (self.rules.shape(), self.list.clone());
        (0..list.len()).map(move |at| RuleSet::new(shape, [&list[..at], &list[at + 1..]].concat()))
    }

    /// The rules and a matrix, as a counterexample prints them.
    pub(crate) fn show_with(&self, marks: &Matrix<Choices>) -> String {
        format!("rules = {:?}\nm:\n{}", self.list, marks.show())
    }
}

/// Mostly up to 9x9, since preparing rules takes long for more.
pub(crate) fn ruled_shape(g: &mut Gen) -> Shape {
    if g.size() >= 12 && one_in(g, 40) {
        shape_among(g, &[(5, 2), (2, 5), (4, 3), (3, 4)])
    } else {
        usual_shape(g)
    }
}

/// Rows and columns, usually boxes or regions, and up to two more.
fn rule_list(g: &mut Gen, shape: Shape) -> Vec<Rule> {
    let mut list = vec![Rule::Rows, Rule::Columns];
    match below(g, 6) {
        0 => {}
        1 => list.push(Rule::Regions(jigsaw(g, shape))),
        _ => list.push(Rule::Blocks),
    }
    for _ in 0..1 + usize::from(one_in(g, 3)) {
        list.push(Rule::arbitrary(g, shape));
    }
    list
}

/// A few grids that keep the rules and are close to one another, if a short search finds them.
///
/// This leans on the solver, but only to choose cases: the laws judge by the constraints' own
/// checks.
pub(crate) fn some_solutions(g: &mut Gen, rules: &Rules, most: usize) -> Vec<Origin> {
    let (shape, salt) = (rules.shape(), seed(g));
    let rank = |option: Candidate| (option.index() as u64 ^ salt).wrapping_mul(salt | 1) % 97;
    let blank = vec![shape.digits(); shape.area()];
    let visits = engine::visits_with(rules, blank, RestartPolicy::NEVER, rank, |_, _| ());
    // A node may ask an unlisted constraint about every candidate.
    let nodes = if rules.unlisted().is_some() { shape.area() } else { 5 * shape.area() };
    let boards = visits.take(nodes).filter_map(Visit::answer).take(most);
    boards.map(|board| Origin::of(&board.filled(shape))).collect()
}

/// Rules and some of their solutions. Many rule sets admit no small grid, so it tries a few.
pub(crate) fn playable(g: &mut Gen, shape: Shape) -> (RuleSet, Vec<Origin>) {
    let attempts = (0..5).map(|_| {
        let set = RuleSet::new(shape, rule_list(g, shape));
        let found = some_solutions(g, &set.rules, 3);
        (set, found)
    });
    attempts.find_or_last(|(_, found)| !found.is_empty()).expect("there were five attempts")
}

impl Ruled {
    pub fn rules(&self) -> &Rules {
        &self.set.rules
    }

    /// With a sum over cells in which the solutions differ, if they do. A sum anywhere else is settled
    /// at the root, and would not show whether a guess wakes it.
    fn with_a_sum(self, g: &mut Gen) -> Ruled {
        let (shape, found) = (self.marks.shape(), self.specified());
        let differing =
            shape.cells().filter(|&cell| !found.iter().map(|grid| grid[cell]).all_equal());
        let cells = shuffled(g, differing).into_iter().take(pick(g, 2..4)).collect_vec();
        if cells.is_empty() {
            return self;
        }
        let total = cells.iter().map(|&cell| pick(g, self.marks[cell]).get()).sum();
        let sum = Rule::Sum(Sum { cells, total, propagates: !one_in(g, 4) });
        Ruled { set: RuleSet::new(shape, [self.set.list, vec![sum]].concat()), ..self }
    }

    /// The specification: `filter (satisfies rules) . expand`.
    pub(crate) fn specified(&self) -> Vec<Filled> {
        expand(self.marks.clone()).filter(|grid| self.rules().satisfied_by(grid)).collect()
    }
}

impl Arbitrary for Ruled {
    fn arbitrary(g: &mut Gen) -> Ruled {
        let shape = ruled_shape(g);
        let (set, found) = playable(g, shape);
        let origin = found.first().cloned().unwrap_or_else(|| Origin::new(g, shape));
        let twin = found.iter().skip(1).find(|twin| origin.distance(twin) <= 6 && one_in(g, 2));
        let case = Ruled { set, marks: loosened(g, &origin, twin, 128) };
        if one_in(g, 2) { case.with_a_sum(g) } else { case }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Ruled>> {
        let Ruled { set, marks } = self.clone();
        let narrow = narrower(&marks).map(move |marks| Ruled { set: set.clone(), marks });
        Box::new(self.set.fewer().map(move |set| Ruled { set, marks: marks.clone() }).chain(narrow))
    }
}

impl Show for Ruled {
    fn show(&self) -> String {
        self.set.show_with(&self.marks)
    }
}

impl Input for Ruled {
    fn solutions(&self) -> Option<usize> {
        Some(engine::solutions(self.rules(), &self.marks).take(2).count())
    }
}
