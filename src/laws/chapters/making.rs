//! The laws of `candidates`, of the generator and of traces.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, each, equal, require, told_if};
use pearl_derivation::cases::knots::Slight;
use pearl_derivation::cases::random::{pick, seed, shape_among};
use pearl_derivation::grid::{Choices, Grid, Matrix, Shape};
use pearl_derivation::naive::expand;
use pearl_derivation::pruned::prune;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::generate::{GenerateError, Generator, Symmetry};
use pearl_solvers::solve::trace::{Event, trace};
use quickcheck::{Arbitrary, Gen};

use crate::cases::ruled::{Rule, RuleSet, Ruled, playable};

/// What to ask of the generator.
#[derive(Clone, Debug)]
struct Order {
    shape: Shape,
    rules: Vec<Rule>,
    symmetry: Symmetry,
    seed: u64,
}

impl Arbitrary for Order {
    fn arbitrary(g: &mut Gen) -> Order {
        use Symmetry::{Diagonal, Mirror, Quarter, Rotational};
        let shape = shape_among(g, &[(2, 2), (2, 2), (3, 2), (2, 3)]);
        let symmetry = pick(g, [Symmetry::None, Rotational, Quarter, Mirror, Diagonal]);
        Order { shape, rules: playable(g, shape).0.list, symmetry, seed: seed(g) }
    }
}

impl Show for Order {
    fn show(&self) -> String {
        Plain(self).show()
    }
}

impl Input for Order {}

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "candidates",
            "candidates rules m = the union, cell by cell, of filter (satisfies rules) (expand m)",
            |case: &Ruled| {
                let solutions = case.specified();
                let union = Matrix::from_fn(case.marks.shape(), |cell| {
                    solutions.iter().map(|grid| grid[cell]).collect()
                });
                let found = Solver::Groups.candidates(case.rules(), &case.marks, Budget::UNLIMITED);
                equal(("candidates", found.ok().and_then(Result::ok)), ("the union", Some(union)))?;
                told_if(!solutions.is_empty())
            },
        ),
        Law::new(
            "generate",
            "a generated puzzle has one solution and its symmetry, and needs every given",
            is_minimal,
        ),
        Law::new(
            "generate-triads",
            "a classic 9x9 is generated the same by the triad prune as by groups",
            |order: &Order| {
                let quick =
                    Generator::new(&Rules::classic(Shape::CLASSIC)).with_symmetry(order.symmetry);
                // Any budget of its own leaves all the proofs to `groups`.
                let plain = quick.clone().with_budget(Budget::UNLIMITED);
                let made = |it: Generator| it.generate(order.seed).ok().map(|made| made.puzzle);
                let quick = made(quick);
                equal(("by triads", quick.clone()), ("by groups", made(plain)))?;
                told_if(quick.is_some())
            },
        ),
        Law::new(
            "trace",
            "a trace ends each pass where prune does, and shows its solver's solutions in order",
            |Slight(m)| {
                let rules = Rules::classic(m.shape());
                let solvers = [Solver::Stable, Solver::Search, Solver::Groups];
                each(solvers.map(|solver| is_traced(solver, &rules, m)))
            },
        ),
    ]
}

fn is_minimal(order: &Order) -> Verdict {
    let (shape, rules) = (order.shape, RuleSet::new(order.shape, order.rules.clone()).rules);
    let solutions = |grid: &Grid| rules.solve(grid).map_or(0, |found| found.take(2).count());
    let puzzle = match Generator::new(&rules).with_symmetry(order.symmetry).generate(order.seed) {
        Ok(made) => made.puzzle,
        Err(GenerateError::NoSolution) if solutions(&Grid::blank(shape)) == 0 => {
            return told_if(false);
        }
        Err(error) => return Err(error.to_string()),
    };
    let fault = |what: String| format!("{}{what}", puzzle.show());
    require(solutions(&puzzle) == 1, || fault("It has no single solution.".into()))?;
    puzzle.givens().try_for_each(|(cell, _)| {
        let images =
            std::iter::successors(Some(cell), |&cell| Some(order.symmetry.image(shape, cell)))
                .take(4);
        require(images.clone().all(|image| puzzle[image].is_some()), || {
            fault(format!("{cell} breaks the symmetry."))
        })?;
        let fewer = images.fold(puzzle.clone(), |grid, image| grid.update(image, None));
        require(solutions(&fewer) == 2, || fault(format!("{cell} could go.")))
    })?;
    told_if(true)
}

fn is_traced(solver: Solver, rules: &Rules, m: &Matrix<Choices>) -> Verdict {
    let frames =
        trace(solver, rules, m, Budget::UNLIMITED).map_err(|it| it.to_string())?.collect_vec();
    frames.iter().tuple_windows().try_for_each(|(first, _, last)| match last.event {
        Event::PruneBy { view: "boxs", .. } => {
            equal(("after three views", last.after.clone()), ("prune", prune(&first.before)))
        }
        _ => Ok(()),
    })?;
    let shown = frames.iter().filter(|frame| frame.event == Event::Solution);
    let shown: Vec<_> = shown.flat_map(|frame| expand(frame.after.clone())).collect();
    let found = solver.solutions(rules, m, Budget::UNLIMITED).map_err(|it| it.to_string())?;
    let told = !shown.is_empty();
    equal(("shown", shown), (solver.name(), found.flatten().collect()))?;
    told_if(told)
}
