//! The laws of the `groups` rung and of constraints.

use itertools::Itertools;
use pearl_check::runner::{Input, Law, run};
use pearl_check::search::is_a_search;
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, equal, require, same_items, told_if};
use pearl_derivation::cases::knots::{Slight, loosened};
use pearl_derivation::cases::random::{Origin, one_in, shape_among, shuffled};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::cases::{Case, ManyBlanks, Midgame};
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Grid, Marks, Matrix, Shape, boxs};
use pearl_derivation::naive::{complete, expand};
use pearl_derivation::search::solve_search;
use pearl_solvers::engine::{self, RestartPolicy, Rules, solve_groups};
use pearl_solvers::rules::{Classic, Constraint, Relative};
use quickcheck::{Arbitrary, Gen};

use crate::cases::games::Game;
use crate::cases::ruled::{Rule, RuleSet, Ruled, some_solutions};

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new("groups-search", "solveGroups ~ solveSearch", |ManyBlanks(g)| {
            same_solutions(
                ("solveGroups g", solve_groups(g).collect()),
                ("solveSearch g", solve_search(g).collect()),
            )
        }),
        Law::new("groups-naive", "groups classic ~ filter complete . expand", |Case(m)| {
            let found = solve(&Rules::classic(m.shape()), m);
            let specified = expand(m.clone()).filter(complete).collect();
            same_solutions(("groups classic m", found), ("the specification", specified))
        }),
        Law::new(
            "groups-midgames",
            "groups classic ~ a plain backtracking solver",
            |Midgame(m)| is_a_search(|m| engine::solutions(&Rules::classic(m.shape()), m), m),
        ),
        Law::new("satisfies-classic", "satisfies classic = complete", classic_is_complete),
        Law::new(
            "groups-rules",
            "groups rules ~ filter (satisfies rules) . expand",
            |case: &Ruled| {
                let found = solve(case.rules(), &case.marks);
                same_solutions(("groups rules m", found), ("the specification", case.specified()))
            },
        ),
        Law::new(
            "groups-keeps",
            "the prune of groups keeps every solution, under any rules",
            keeps_origin,
        ),
        Law::checked_by(
            "groups-restarts",
            "groups, restarting at every failure ~ groups",
            |config| {
                run(config.with_cases(config.cases().div_ceil(4)).inputs(), restarts_keep_solutions)
            },
        ),
        Law::new(
            "compose-and",
            "check (a, b) g = check [a, b] g = check a g && check b g",
            composes_by_and,
        ),
        Law::new("compose-order", "groups (reverse rules) ~ groups rules", |case: &Ruled| {
            let reversed = case.set.list.iter().rev().cloned().collect();
            let reversed = solve(&RuleSet::new(case.marks.shape(), reversed).rules, &case.marks);
            same_solutions(("reversed", reversed), ("as given", solve(case.rules(), &case.marks)))
        }),
        Law::new(
            "king-diagonal",
            "groups (classic, kingsMove) ~ groups (classic, diagonallyAdjacent)",
            |KingsMoveCase(m)| {
                let with = |rule| solve(&classic_and(m.shape(), rule), m);
                same_solutions(
                    ("king's move", with(Relative::kings_move())),
                    ("diagonally adjacent", with(Relative::diagonally_adjacent())),
                )
            },
        ),
        Law::new("clash", "isNothing (clash rules g) = check rules g", |case: &Ruled| {
            let grid = guessed(case);
            let checks = case.set.list.iter().all(|rule| rule.constraint().check(&grid));
            equal(("no clash", case.rules().clash(&grid).is_none()), ("check", checks))?;
            told_if(!checks)
        }),
    ]
}

fn solve(rules: &Rules, marks: &Marks) -> Vec<Filled> {
    engine::solutions(rules, marks).collect()
}

/// `left ~ right`, which tells if there was a solution to find.
pub(super) fn same_solutions(left: (&str, Vec<Filled>), right: (&str, Vec<Filled>)) -> Verdict {
    let told = !right.1.is_empty();
    same_items(left, right)?;
    told_if(told)
}

fn classic_and(shape: Shape, rule: Relative) -> Rules {
    Rules::new(shape, (Classic, rule)).expect("a relative rule fits any shape")
}

fn classic_is_complete(Slight(m): &Slight) -> Verdict {
    let mut told = false;
    for grid in expand(m.clone()) {
        // Few grids near a solution break one kind of group alone, but its rearrangements do.
        for grid in [boxs(&grid), rolled(&grid), grid] {
            let satisfies = Classic.check(&Grid::from(&grid));
            equal(("satisfies", satisfies), ("complete", complete(&grid)))?;
            told |= satisfies;
        }
    }
    told_if(told)
}

/// Locked candidates have work only in a matrix too loose to expand. So this follows a solution that
/// is known beforehand, from the game down to a full grid, revealing a cell at a time.
fn keeps_origin(game: &Game) -> Verdict {
    let origin = game.origin.map(|&digit| Choices::only(digit));
    if !game.rules().satisfied_by(&game.origin) || !within(&origin, &game.marks) {
        return told_if(false);
    }
    let (mut m, mut told) = (game.marks.clone(), false);
    loop {
        let pruned = engine::pruned(game.rules(), &m);
        require(within(&origin, &pruned), || {
            format!("From\n{}it loses the solution {}.", m.show(), game.origin.show())
        })?;
        told |= pruned != m;
        let Some(cell) = first_open(&pruned) else { return told_if(told) };
        m = pruned.update(cell, origin[cell]);
    }
}

/// It tells if a restart changed the number of nodes.
fn restarts_keep_solutions(SparseJigsaw(case): &SparseJigsaw) -> Verdict {
    let search = |policy| {
        let (cells, mut nodes, mut found) = (case.marks.cells().copied().collect(), 0, Vec::new());
        for visit in engine::visits_with(case.rules(), cells, policy, |_| 0, |_, _| ()) {
            nodes += 1;
            if let Some(board) = visit.answer() {
                found.push(board.digits(case.marks.shape().area()));
            }
        }
        found.sort_unstable();
        (nodes, found)
    };
    let (plain_nodes, plain) = search(RestartPolicy::NEVER);
    let (nodes, found) =
        search(RestartPolicy { first_limit: 1, second_limit: 1, stuck_guesses: 1 });
    require(found == plain, || {
        format!("It finds {} solutions, not {}.", found.len(), plain.len())
    })?;
    told_if(nodes != plain_nodes)
}

/// For each two of the rules. It tells if the grid keeps just one of some two.
fn composes_by_and(case: &Ruled) -> Verdict {
    let (grid, mut told) = (guessed(case), false);
    // Cell by cell, which goes through the composite's own `allows`.
    let by_cell =
        |all: &dyn Constraint| grid.shape().cells().all(|cell| all.check_cell(&grid, cell));
    for [a, b] in case.set.list.iter().array_combinations() {
        let (a, b) = (a.constraint(), b.constraint());
        let (first, second) = (a.check(&grid), b.check(&grid));
        let (pair, list) = ((a.clone(), b.clone()), vec![a, b]);
        let composed = vec![pair.check(&grid), by_cell(&pair), list.check(&grid), by_cell(&list)];
        equal(("composed", composed), ("conjunction", vec![first && second; 4]))?;
        told |= first != second;
    }
    told_if(told)
}

fn first_open(m: &Marks) -> Option<Cell> {
    m.shape().cells().find(|&cell| m[cell].len() > 1)
}

/// Whether each cell's choices in `narrow` are among those in `wide`.
fn within(narrow: &Marks, wide: &Marks) -> bool {
    narrow.cells().zip(wide.cells()).all(|(a, &b)| a.is_subset(b))
}

/// With the first row moved to the end.
fn rolled(grid: &Filled) -> Filled {
    Matrix::from_fn(grid.shape(), |at| grid[Cell::new((at.row + 1) % grid.shape().side(), at.col)])
}

/// The fixed cells and one guess, which may break any one rule alone.
fn guessed(case: &Ruled) -> Grid {
    let grid = case.marks.map(|cell| cell.single());
    match first_open(&case.marks) {
        Some(cell) => grid.update(cell, case.marks[cell].into_iter().next()),
        None => grid,
    }
}

/// A matrix around a grid that keeps the king's move, and a near twin that need not.
#[derive(Clone)]
struct KingsMoveCase(Marks);

impl Arbitrary for KingsMoveCase {
    fn arbitrary(g: &mut Gen) -> KingsMoveCase {
        let shape = shape_among(g, &[(3, 2), (2, 3), (4, 2), (3, 3)]);
        let rules = classic_and(shape, Relative::kings_move());
        let origin = some_solutions(g, &rules, 1).pop().unwrap_or_else(|| Origin::new(g, shape));
        let twin = origin.near_twin(g, 8);
        KingsMoveCase(loosened(g, &origin, twin.as_ref(), 256))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = KingsMoveCase>> {
        Box::new(narrower(&self.0).map(KingsMoveCase))
    }
}

impl Show for KingsMoveCase {
    fn show(&self) -> String {
        Case(self.0.clone()).show()
    }
}

impl Input for KingsMoveCase {}

/// A 6x6 with cells traded between its boxes and three givens, so that the search fails often and
/// three digits are alike, unless a rule tells them apart.
#[derive(Clone)]
struct SparseJigsaw(Ruled);

impl Arbitrary for SparseJigsaw {
    fn arbitrary(g: &mut Gen) -> SparseJigsaw {
        let shape = Shape::new(3, 2).expect("it is a shape");
        let mut labels = shape.cells().map(|cell| shape.box_of(cell)).collect_vec();
        let places = shuffled(g, 0..shape.area());
        for trade in places[..12].chunks(2) {
            labels.swap(trade[0], trade[1]);
        }
        let mut cells = vec![shape.digits(); shape.area()];
        for (index, &place) in places[20..23].iter().enumerate() {
            cells[place] = Choices::only(Digit::at(index));
        }
        let mut list = vec![Rule::Rows, Rule::Columns, Rule::Regions(labels)];
        if one_in(g, 2) {
            list.push(Rule::OneSided { offset: (0, 1), step: 1 });
        }
        let marks = Matrix::from_cells(shape, &cells);
        SparseJigsaw(Ruled { set: RuleSet::new(shape, list), marks })
    }
}

impl Show for SparseJigsaw {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for SparseJigsaw {}
