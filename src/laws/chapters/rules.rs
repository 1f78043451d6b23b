//! The laws of the `groups` rung and of constraints.

use itertools::Itertools;
use pearl_check::runner::{Input, Law, run};
use pearl_check::search::is_a_search;
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, equal, require, same_items, told_if};
use pearl_derivation::cases::knots::{Slight, loosened};
use pearl_derivation::cases::random::{Origin, one_in, shape_among, shuffled};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::cases::{Case, ManyBlanks, Midgame};
use pearl_derivation::grid::{Choices, Digit, Filled, Grid, Marks, Matrix, Shape, boxs};
use pearl_derivation::naive::{complete, expand};
use pearl_derivation::search::solve_search;
use pearl_solvers::engine::Rules;
use pearl_solvers::engine::{self, solve_groups};
use pearl_solvers::rules::{Classic, Constraint, Relative};
use quickcheck::{Arbitrary, Gen};

use crate::cases::games::Game;
use crate::cases::ruled::{Rule, RuleSet, Ruled, some_solutions};

/// A matrix around a grid that keeps the king's move, and a near twin that need not.
#[derive(Clone)]
struct Kingly(Marks);

impl Arbitrary for Kingly {
    fn arbitrary(g: &mut Gen) -> Kingly {
        let shape = shape_among(g, &[(3, 2), (2, 3), (4, 2), (3, 3)]);
        let rules = Rules::new(shape, (Classic, Relative::kings_move())).expect("it fits");
        let origin = some_solutions(g, &rules, 1).pop().unwrap_or_else(|| Origin::new(g, shape));
        let twin = origin.near_twin(g, 8);
        Kingly(loosened(g, &origin, twin.as_ref(), 256))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Kingly>> {
        Box::new(narrower(&self.0).map(Kingly))
    }
}

impl Show for Kingly {
    fn show(&self) -> String {
        Case(self.0.clone()).show()
    }
}

impl Input for Kingly {}

/// A 6x6 with cells traded between its boxes and three givens, so that the search fails often and
/// three digits are alike, unless a rule tells them apart.
#[derive(Clone)]
struct Sparse(Ruled);

impl Arbitrary for Sparse {
    fn arbitrary(g: &mut Gen) -> Sparse {
        let shape = Shape::new(3, 2).expect("it is a shape");
        let (mut labels, places) =
            (shape.cells().map(|it| shape.box_of(it)).collect_vec(), shuffled(g, 0..36));
        places.iter().tuples().take(6).for_each(|(&a, &b)| labels.swap(a, b));
        let given = |cell| places[20..23].iter().position(|&it| it == shape.index(cell));
        let marks = Matrix::from_fn(shape, |it| {
            given(it).map_or(shape.digits(), |it| Choices::only(Digit::at(it)))
        });
        let steps = one_in(g, 2).then_some(Rule::OneSided { offset: (0, 1), step: 1 });
        let list = [Rule::Rows, Rule::Columns, Rule::Regions(labels)].into_iter().chain(steps);
        Sparse(Ruled { set: RuleSet::new(shape, list.collect()), marks })
    }
}

impl Show for Sparse {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for Sparse {}

/// It tells if a restart changed the number of nodes.
fn restarts_keep_solutions(Sparse(case): &Sparse) -> Verdict {
    let cells = || case.marks.cells().copied().collect();
    let plain = engine::steered(case.rules(), cells(), |_| 0, |_, _| ()).collect_vec();
    let hasty = engine::hasty(case.rules(), cells()).collect_vec();
    let told = plain.len() != hasty.len();
    let [plain, hasty] = [plain, hasty].map(|visits| {
        visits.into_iter().filter_map(|it| Some(it.answer()?.digits(36))).sorted().collect_vec()
    });
    require(plain == hasty, || {
        format!("It finds {} solutions, not {}.", hasty.len(), plain.len())
    })?;
    told_if(told)
}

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
        Law::new("satisfies-classic", "satisfies classic = complete", |Slight(m)| {
            // Few grids near a solution break one kind of group alone, but its rearrangements do.
            let rearranged = |grid: Filled| [boxs(&grid), rolled(&grid), grid];
            each(expand(m.clone()).flat_map(rearranged).map(|grid| {
                let satisfies = Classic.check(&Grid::from(&grid));
                equal(("satisfies", satisfies), ("complete", complete(&grid)))?;
                told_if(satisfies)
            }))
        }),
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
            |game: &Game| keeps_origin(engine::pruned, game),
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
            |case: &Ruled| {
                let grid = guessed(case);
                let pairs = case.set.list.iter().map(Rule::constraint).array_combinations();
                each(pairs.map(|[a, b]| {
                    let (first, second) = (a.check(&grid), b.check(&grid));
                    // Cell by cell, which goes through the composite's own `allows`.
                    let by_cell = |all: &dyn Constraint| {
                        grid.shape().cells().all(|cell| all.check_cell(&grid, cell))
                    };
                    let (pair, list) = ((a.clone(), b.clone()), vec![a, b]);
                    let composed =
                        vec![pair.check(&grid), by_cell(&pair), list.check(&grid), by_cell(&list)];
                    equal(("composed", composed), ("conjunction", vec![first && second; 4]))?;
                    told_if(first != second)
                }))
            },
        ),
        Law::new("compose-order", "groups (reverse rules) ~ groups rules", |case: &Ruled| {
            let reversed = case.set.list.iter().rev().cloned().collect();
            let reversed = solve(&RuleSet::new(case.marks.shape(), reversed).rules, &case.marks);
            same_solutions(("reversed", reversed), ("as given", solve(case.rules(), &case.marks)))
        }),
        Law::new(
            "king-diagonal",
            "groups (classic, kingsMove) ~ groups (classic, diagonallyAdjacent)",
            |Kingly(m)| {
                let [king, corners] = [Relative::kings_move(), Relative::diagonally_adjacent()]
                    .map(|rule| {
                        solve(&Rules::new(m.shape(), (Classic, rule)).expect("it fits"), m)
                    });
                same_solutions(("king's move", king), ("diagonally adjacent", corners))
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

/// Locked candidates have work only in a matrix too loose to expand. So this follows a solution that
/// is known beforehand, from the game down to a full grid, revealing a cell at a time.
fn keeps_origin(prune: impl Fn(&Rules, &Marks) -> Marks, game: &Game) -> Verdict {
    let origin = game.origin.map(|&digit| Choices::only(digit));
    if !game.rules().satisfied_by(&game.origin) || !within(&origin, &game.marks) {
        return told_if(false);
    }
    let step = |m: &Marks| (m.clone(), prune(game.rules(), m));
    let reveal = |(_, pruned): &(Marks, Marks)| {
        let (cell, _) = pruned.entries().find(|(_, set)| set.len() > 1)?;
        Some(step(&pruned.update(cell, origin[cell])))
    };
    each(std::iter::successors(Some(step(&game.marks)), reveal).map(|(m, pruned)| {
        require(within(&origin, &pruned), || {
            format!("From\n{}it loses the solution {}.", m.show(), game.origin.show())
        })?;
        told_if(pruned != m)
    }))
}

fn within(narrow: &Marks, wide: &Marks) -> bool {
    narrow.cells().zip(wide.cells()).all(|(a, &b)| a.is_subset(b))
}

/// With the first row moved to the end.
fn rolled(grid: &Filled) -> Filled {
    Matrix::from_rows(grid.shape(), grid.iter().skip(1).chain(grid.iter().take(1)).cloned())
}

/// The fixed cells and one guess, which may break any one rule alone.
fn guessed(case: &Ruled) -> Grid {
    let grid = case.marks.map(|cell| cell.single());
    let open = case.marks.entries().find(|(_, set)| set.len() > 1);
    open.map_or(grid.clone(), |(cell, set)| grid.update(cell, set.into_iter().next()))
}
